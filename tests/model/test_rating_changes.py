from datetime import date
from pathlib import Path

import pytest

from pairwright.exports import read
from pairwright.exports.tables import ratings_table
from pairwright.model import Refusal
from pairwright.model.rating_changes import rating_changes
from pairwright.model.time_control import Period, minutes_for_60_moves, periods_of, speed_of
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


def test_a_junior_has_k_40_in_an_event_without_a_date():
    junior = {"id": "A", "rating": 1700, "birth_date": str(date.today().year - 12)}
    event = section([junior, *rated(B=1700)], "A 1-0 B")
    assert by_id(event)["A"].k_factor == 40
    assert "event-year-assumed" in [w.code for w in rating_changes(event).warnings]
    later = event.replace(details={"round_dates": [f"{date.today().year + 7}-01-01"]})
    assert by_id(later)["A"].k_factor == 20


def test_whoever_falls_below_1400_is_unrated():
    event = read((Path(__file__).parents[1] / "cases/below-1400.json").read_bytes()).tournament
    changes = rating_changes(event)
    assert [(p.change, p.new_rating) for p in changes.players] == [(-9.8, None), (9.8, 1420)]
    assert "unrated" in next(ratings_table(changes).texts())
    assert by_id(section(rated(A=1100, B=1100), "A 0-1 B"))["A"].new_rating == 1090


@pytest.mark.parametrize(
    ("written", "minutes", "speed"),
    [
        ("3+2", 5, "blitz"),
        ("10+0", 10, "blitz"),
        ("10+5", 15, "rapid"),
        ("45+15", 60, "standard"),
        ("180+2", 5, "blitz"),
        ("40/5400+30:1800+30", 150, "standard"),
        ("15' + 10\"", 25, "rapid"),
        ("90'/40+30'+30\"", 150, "standard"),
        ("90/40 + 30 + 30 sec/move", 150, "standard"),
        (
            "90 minutes for 40 moves, then 30 minutes, 30 seconds a move from move 1",
            150,
            "standard",
        ),
        ("G/25 d5", 30, "rapid"),
        ("G/180", 180, "standard"),
        ("40/2, SD/1", 180, "standard"),
        ("1h30 + 30s", 120, "standard"),
        ("2 x 15 min", 15, "rapid"),
        ("25 minutos con 10 segundos por jugada", 35, "rapid"),
        ("每方15分鐘,每步加10秒", 25, "rapid"),
        ("5:00+3", 8, "blitz"),
        ("1:30+30", 120, "standard"),
        ("9 rounds of 10+0", 10, "blitz"),
        ("Blitz", None, "blitz"),
        ("", None, "standard"),
    ],
)
def test_the_speed_follows_from_the_time_control(written, minutes, speed):
    event = section(2, details={"time_control": written})
    assert (minutes_for_60_moves(written), speed_of(event)) == (minutes, speed)


@pytest.mark.parametrize(
    "written",
    [
        "40/5400+30:1800+30",
        "40/90+30, 30+30",
        "90'/40 + 30' + 30\"",
        "90 min for 40 moves, then 30 min, with 30 sec a move",
        "40 moves in 1h30, 30 minutes to finish, 30 seconds from move 1",
    ],
)
def test_periods(written):
    assert periods_of(written) == [Period(40, 5400, 30), Period(None, 1800, 30)]


def at(time_control, players, *rounds):
    return section(players, *rounds, details={"time_control": time_control})


def test_rapid_caps_every_gap_at_400_and_leaves_out_600_above_2600():
    players, rounds = rated(A=2700, B=2200, C=2100, D=2600, E=2000), ("A 1-0 B, D 1-0 E", "A 1-0 C")
    assert [g.expected for g in by_id(at("90+30", players, *rounds))["A"].games] == [0.96, 0.98]
    rapid = by_id(at("15+10", players, *rounds))
    assert {id: [g.expected for g in p.games] for id, p in rapid.items()} == {
        "A": [0.92],
        "B": [0.08],
        "C": [],
        "D": [0.92],
        "E": [0.08],
    }


def test_a_standard_rating_stands_in_at_rapid_and_blitz_only():
    players = [*rated(A=1800), {"id": "B", "standard_rating": 1800}]
    assert [p.change for p in by_id(at("3+2", players, "A 1-0 B")).values()] == [10, -10]
    assert [p.change for p in by_id(at("90+30", players, "A 1-0 B")).values()] == [0, None]


def test_games_too_fast_for_their_players_are_not_rated_and_the_answer_says_so():
    players = rated(A=1799, B=1700, C=1800, D=1700)
    event = at("45+15", players, "A 1-0 B, C 1-0 D")
    assert [len(p.games) for p in by_id(event).values()] == [1, 1, 0, 0]
    assert rating_changes(event).warnings[-1].code == "too-fast-to-rate"
    assert by_id(at("3+0", players, "A 1-0 B"))["A"].games == []
    assert by_id(event.replace(ratings={"speed": "standard"}))["C"].games
    assert rating_changes(at("as usual", players)).warnings[-1].code == "time-control-unread"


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
