import pytest

from pairwright.model import Refusal
from pairwright.model.rating_changes import rating_changes
from tests.stories import section


def rated(**ratings):
    return [{"id": id, "rating": rating} for id, rating in ratings.items()]


def by_id(event, **options):
    return {player.id: player for player in rating_changes(event, **options).players}


def test_fide_changes_are_summed_from_the_starting_ratings_and_rounded_once():
    rounds = ["A 1-0 B", "A =-= C", "A +- D", "A bye, B 1-0 C", "A 1-0 E", "A * B"]
    event = section(rated(A=2000, B=1900, C=2450, D=2000, E=None), *rounds)
    a = by_id(event)["A"]
    # 100 above B gives 64%; 450 below C counts as 400 and gives 8%.
    assert [(g.opponent, g.expected, g.change) for g in a.games] == [
        ("B", 0.64, 7.2),
        ("C", 0.08, 8.4),
    ]
    assert (a.k_factor, a.score, a.change, a.new_rating) == (20, 1.5, 15.6, 2016)
    assert a.performance == 2175 + 193
    assert by_id(event, round=1)["A"].change == 7.2
    assert [w.code for w in rating_changes(event).warnings] == [
        "results-missing",
        "k-factor-estimated",
    ]


def test_k_is_the_players_own_else_the_events_else_estimated():
    players = [
        {"id": "own", "rating": 2000, "k_factor": 15},
        {"id": "eighteen", "rating": 2299, "birth_date": "2008-01-01"},
        {"id": "nineteen", "rating": 2299, "birth_date": "2007"},
        {"id": "master", "rating": 2400, "birth_date": "2010"},
    ]
    event = section(players, details={"start_date": "2026-12-01"})
    assert [p.k_factor for p in by_id(event).values()] == [15, 40, 20, 10]
    assert [p.k_factor for p in by_id(event, k_factor=30).values()] == [15, 30, 30, 30]


def test_k_times_games_is_at_most_700():
    event = section(rated(A=2000, B=2000), *["A =-= B"] * 18)
    assert by_id(event, k_factor=40)["A"].k_factor == 38


def test_an_unrated_player_earns_a_first_rating_and_changes_nobodys():
    event = section(rated(N=None, A=1600), *["N 1-0 A"] * 3, *["N 0-1 A"] * 2)
    players = by_id(event)
    assert (players["N"].change, players["N"].new_rating) == (None, 1707)
    assert (players["A"].games, players["A"].new_rating) == ([], 1600)


def test_a_game_marked_unrated_changes_nothing():
    games = [{"white": "A", "black": "B", "result": "1-0", "rated": False}]
    event = section(rated(A=2000, B=2000)).replace(rounds=[{"games": games}])
    assert by_id(event)["A"].change == 0


def test_other_games_use_the_logistic_curve_with_a_chosen_k():
    players = by_id(section(rated(A=1900, B=None), "A 0-1 B", game="other"), k_factor=22)
    assert (players["A"].change, players["B"].rating, players["B"].new_rating) == (-20, 1500, 1520)


def test_a_gor_tournament_is_rated_from_the_ratings_before_it():
    # As published with Jonii/go-record-parser.
    games = [
        (2268.985, 4, "1-0", 1.588, -3.651),
        (2167.087, 5, "1-0", 1.566, -4.026),
        (2184.591, 6, "1-0", 3.347, -8.833),
        (2188.993, 6, "0-1", -2.287, 6.552),
        (2057.534, 6, "0-1", -4.252, 14.462),
    ]
    players = rated(W=2705.840, **{str(n): game[0] for n, game in enumerate(games)})
    rounds = [
        {"games": [{"white": "W", "black": str(n), "handicap": stones, "result": result}]}
        for n, (_, stones, result, *_) in enumerate(games)
    ]
    white, *others = by_id(section(players, game="go").replace(rounds=rounds)).values()
    assert white.new_rating == pytest.approx(2705.801, abs=0.001)
    assert [g.change for g in white.games] == pytest.approx([g[3] for g in games], abs=0.001)
    assert [p.change for p in others] == pytest.approx([g[4] for g in games], abs=0.001)


def test_gor_starts_newcomers_at_their_rank_and_has_a_floor_and_an_optional_cap():
    players = [{"id": "A", "rank": "30k"}, {"id": "B", "rating": -900}, *rated(C=0, D=0), "E"]
    event = section(players, *["A 0-1 B, C 0-1 D"] * 5, "E 1-0 A", game="go")
    changes = by_id(event)
    assert (changes["A"].rating, changes["A"].new_rating) == (-900, -900)
    assert changes["C"].new_rating < -100
    assert by_id(event.replace(ratings={"loss_cap": 100}))["C"].new_rating == -100
    assert rating_changes(event).warnings[0].params["ids"] == ["E"]


@pytest.mark.parametrize("options", [{"method": "glicko"}, {"k_factor": 0}, {"round": 3}])
def test_bad_options_are_refused_by_name(options):
    with pytest.raises(Refusal) as caught:
        rating_changes(section(2), **options)
    assert caught.value.field in options
