import random
from collections import Counter

import pytest

from pairwright.model import Refusal, Round
from pairwright.model.brackets import bracket_of
from pairwright.model.edits import EnterResult, Withdraw
from pairwright.model.standings import standings
from pairwright.solver import check, pair
from tests.stories import opponents, section


def cup(players, *rounds, system="knockout", **settings):
    return section(players, *rounds, system=system, **settings)


def advanced(tournament, decide):
    pairing = pair(tournament)
    games = [game.replace(**decide(game)) for game in pairing.games]
    assert games
    return tournament.replace(rounds=[*tournament.rounds, Round(games=games, byes=pairing.byes)])


def played_out(tournament, decide):
    while not bracket_of(tournament).is_finished:
        tournament = advanced(tournament, decide)
    return tournament


def by_seed(game):
    return {"result": "1-0" if int(game.white) < int(game.black) else "0-1"}


def refusal_of(tournament):
    with pytest.raises(Refusal) as refusal:
        pair(tournament)
    return refusal.value.code


@pytest.mark.parametrize("players", [*range(2, 35), 48, 63, 64, 65])
@pytest.mark.parametrize(
    ("system", "reset"),
    [("knockout", True), ("double-elimination", True), ("double-elimination", False)],
)
def test_a_bracket_played_at_random_has_one_winner(players, system, reset):
    rng, losses, losers = random.Random(players), Counter(), []
    lives = 1 if system == "knockout" else 2

    def decide(game):
        assert max(losses[game.white], losses[game.black]) < lives
        winner, loser = rng.sample([game.white, game.black], 2)
        losses[loser] += 1
        losers.append(loser)
        if rng.random() < 0.2:
            return {"result": "1/2-1/2", "winner": winner}
        return {"result": "1-0" if winner == game.white else "0-1"}

    start = cup(players, system=system, schedule={"grand_final_reset": reset})
    tournament = played_out(start, decide)
    bracket = bracket_of(tournament)
    standing = {id for id in bracket.seeds if losses[id] < lives}
    assert standing - (set() if reset else {losers[-1]}) == {bracket.champion}
    assert list(bracket.places().items())[:2] == [(bracket.champion, 1), (losers[-1], 2)]
    assert refusal_of(tournament) == "schedule-complete"


def test_the_top_seeds_have_the_byes():
    pairing = pair(cup(6))
    assert opponents(pairing) == {("3", "6"), ("4", "5")}
    assert [(bye.player, bye.kind) for bye in pairing.byes] == [("1", "pairing"), ("2", "pairing")]


@pytest.mark.parametrize(
    ("settings", "places"),
    [
        ({}, [1, 2, 3, 3, 5, 5, 5, 5]),
        ({"schedule": {"third_place": True}}, [1, 2, 3, 4, 5, 5, 5, 5]),
        ({"system": "double-elimination"}, [1, 2, 3, 4, 5, 5, 7, 7]),
    ],
)
def test_places_follow_the_seeding_when_favourites_win(settings, places):
    tournament = played_out(cup(8, **settings), by_seed)
    assert bracket_of(tournament).places() == dict(zip("12345678", places, strict=True))
    assert check(tournament).ok


def test_the_next_round_needs_a_winner_from_every_match():
    assert refusal_of(cup(4, "1 1-0 4, 2 =-= 3")) == "winner-missing"
    assert refusal_of(cup(4, "1 1-0 4, 2 * 3")) == "round-not-finished"


def test_after_a_double_forfeit_neither_goes_on():
    tournament = cup(8, "1 -- 8, 2 1-0 7, 3 1-0 6, 4 1-0 5")
    pairing = pair(tournament)
    assert opponents(pairing) == {("2", "3")}
    assert [bye.player for bye in pairing.byes] == ["4"]
    assert bracket_of(tournament).seeds_still_in() == ["2", "3", "4"]


@pytest.mark.parametrize("system", ["knockout", "double-elimination"])
@pytest.mark.parametrize("seed", range(20))
def test_withdrawals_never_stall_a_bracket_or_change_its_past(system, seed):
    rng = random.Random(seed)
    tournament = cup(
        rng.randint(4, 12), system=system, schedule={"third_place": system == "knockout"}
    )
    gone = set()
    while not bracket_of(tournament).is_finished:
        tournament = advanced(tournament, lambda _: {"result": rng.choice(["1-0", "0-1"])})
        assert not gone & {id for g in tournament.rounds[-1].games for id in (g.white, g.black)}
        leaver = rng.choice(tournament.players)
        if leaver.id not in gone:
            gone.add(leaver.id)
            left = leaver.replace(away=[{"first_round": len(tournament.rounds) + 1}])
            players = [left if player is leaver else player for player in tournament.players]
            tournament = tournament.replace(players=players)
    assert len(bracket_of(tournament).seeds_still_in()) <= 1
    assert not bracket_of(tournament).warnings
    assert check(tournament).ok


@pytest.mark.parametrize("players", [5, 6, 13, 16])
def test_reseeding_and_late_entries_move_nobody(players):
    tournament = advanced(cup(players), by_seed)
    for seed in range(10):
        shuffled = random.Random(seed).sample([*tournament.players, {"id": "late"}], players + 1)
        pairing = pair(tournament.replace(players=shuffled))
        assert opponents(pairing) == opponents(pair(tournament))
        assert [warning.code for warning in pairing.warnings] == ["not-drawn"]


def test_rounds_that_fit_no_bracket_are_refused():
    assert refusal_of(cup(4, "1 0-1 4, 2 1-0 3", "1 1-0 4")) == "off-bracket"
    assert refusal_of(cup(6, "1 1-0 4, 2 1-0 5, 3 1-0 6")) == "not-a-bracket"
    booked = [{"player": "1", "round": 1, "kind": "half"}]
    assert refusal_of(cup(4, booked_byes=booked)) == "bye-in-knockout"


def with_game(tournament, row, board, **fields):
    rounds, games = list(tournament.rounds), list(tournament.rounds[row].games)
    games[board] = games[board].replace(**fields)
    rounds[row] = rounds[row].replace(games=games)
    return tournament.replace(rounds=rounds)


def test_scenario_23_a_posted_round_of_a_knockout_outlives_a_correction():
    corrected = cup(8, "1 0-1 8, 2 1-0 7, 3 1-0 6, 4 1-0 5", "1 1-0 4, 2 1-0 3")
    pairing = pair(corrected)
    assert opponents(pairing) == {("1", "2")}
    assert [(w.code, w.params["ids"]) for w in pairing.warnings] == [
        ("result-overtaken", ["1", "8"])
    ]
    unpaired = corrected.replace(rounds=corrected.rounds[:1])
    assert opponents(pair(unpaired)) == {("4", "8"), ("2", "3")}
    assert check(corrected).rounds[1].criterion == "schedule"
    assert {row.id for row in standings(corrected).rows[:2]} == {"1", "2"}


@pytest.mark.parametrize("system", ["knockout", "double-elimination"])
@pytest.mark.parametrize("players", [3, 4, 5, 11])
def test_no_correction_moves_anyone_who_was_paired_on(system, players):
    rng = random.Random(players)
    start = cup(players, system=system, schedule={"third_place": system == "knockout"})
    tournament = played_out(start, lambda _: {"result": rng.choice(["1-0", "0-1"])})
    seated = [match.entrants for match in bracket_of(tournament).matches]
    for row, round in enumerate(tournament.rounds[:-1]):
        for board, game in enumerate(round.games):
            for result in (game.result[::-1], "--", "1/2-1/2", None):
                bracket = bracket_of(with_game(tournament, row, board, result=result))
                assert [match.entrants for match in bracket.matches] == seated
                assert len(bracket.warnings) == (result not in ("1/2-1/2", None))


@pytest.mark.parametrize("system", ["knockout", "double-elimination"])
@pytest.mark.parametrize("have_left", [False, True])
def test_correcting_a_double_forfeit_warns_unless_both_have_left(system, have_left):
    tournament = cup(8, "1 -- 8, 2 1-0 7, 3 1-0 6, 4 1-0 5", system=system)
    for id in ("1", "8") if have_left else ():
        tournament = Withdraw(player=id).apply(tournament)
    tournament = advanced(tournament, by_seed)
    edit = EnterResult(round=1, table=1, result="1-0")
    warnings = edit.warnings(tournament, edit.apply(tournament))
    expected = [] if have_left else [("result-overtaken", ["1", "8"])]
    assert [(w.code, w.params["ids"]) for w in warnings] == expected


@pytest.mark.parametrize("system", ["knockout", "double-elimination"])
def test_later_rounds_show_who_went_on_after_a_draw(system):
    """A TRF has no place for the winner."""
    tournament = played_out(cup(7, system=system), by_seed)
    *earlier, final = tournament.rounds
    drawn = [r.replace(games=[g.replace(result="1/2-1/2") for g in r.games]) for r in earlier]
    level = tournament.replace(rounds=[*drawn, final])
    assert bracket_of(level).places() == bracket_of(tournament).places()
    assert {verdict.verdict for verdict in check(level).rounds} == {"identical"}


def test_whoever_is_away_gets_no_bye():
    """With 4 away and 2 and 7 out, no semi-final is played, and 4 is third without a game."""
    players = [{"id": str(n), "away": [{"first_round": 2}] * (n == 4)} for n in range(1, 9)]
    start = cup(players, "1 1-0 8, 2 -- 7, 3 1-0 6, 4 1-0 5", schedule={"third_place": True})
    assert not pair(start).byes
    assert list(bracket_of(played_out(start, by_seed)).places())[:3] == ["1", "3", "4"]
