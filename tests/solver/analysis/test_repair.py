import random

import pytest

from pairwright.model.document import Bye, Game, Player, Round
from pairwright.model.edits import EnterPlayer, KeepRound
from pairwright.solver import NoLegalPairing, check, pair
from pairwright.solver.analysis.repair import repair
from pairwright.solver.checking.legality import breaches
from pairwright.solver.checking.replay import round_warnings
from pairwright.solver.rules.seating import seating_of
from tests.simulation import entry_list
from tests.solver.analysis.fields import SYSTEMS, awkward, before_next_round, legal_rounds, meets
from tests.stories import boards, opponents, pairing_bye, refusal_of, section


def posted(event):
    return KeepRound(pairing=pair(event).as_round()).apply(event)


def kept(event, found):
    for edit in found.edits:
        event = edit.apply(event)
    return event


def tables(round):
    return {game.table: {game.white, game.black} for game in round.games}


@pytest.mark.parametrize("system", SYSTEMS)
def test_repairs_are_minimal_against_exhaustive_search(system):
    changes = []
    for seed in range(45):
        rng, before = random.Random(seed), awkward(seed, system, rounds=(1, 3), players=(6, 9))
        ids = rng.sample([player.id for player in before.players], len(before.players))
        late = [ids.pop() for _ in range(rng.randint(0, 2))]
        absent = rng.sample(ids[2:], rng.randint(0, 2))
        games = [Game(white=a, black=b) for a, b in zip(ids[::2], ids[1::2], strict=False)]
        byes = [Bye(player=id, kind="pairing") for id in ids[2 * len(games) :]]
        round = Round(games=games, byes=byes + [Bye(player=id, kind="half") for id in late])
        event, locked = before.replace(rounds=[*before.rounds, round]), [1] * (seed % 2)

        number = len(event.rounds)
        position, model = before_next_round(
            before.replace(
                booked_byes=[{"player": id, "round": number, "kind": "zero"} for id in absent],
                forced_pairs=[{"players": ids[:2], "round": number} for _ in locked],
            )
        )
        seating = seating_of(position, round)
        found = [b for b in breaches(model, seating) if not b.is_forced]
        wrong = {
            position.history.index[b.notice.params["ids"][0]] for b in found if b.is_wrong_colour
        }
        may_stay = [game for game in seating.games.tolist() if wrong.isdisjoint(game)]
        stay = [sum(meets(r, *game) for game in may_stay) for r in legal_rounds(position, model)]
        if not stay:
            with pytest.raises(NoLegalPairing):
                repair(event, absent=absent, arrivals=late, locked=locked)
            continue
        mended = repair(event, absent=absent, arrivals=late, locked=locked)
        assert mended.boards_changed == len(games) - max(stay)
        after = kept(event, mended).rounds[-1]
        assert all(b.is_forced for b in breaches(model, seating_of(position, after)))
        stayed = [
            (g.table, g.white, g.black) for g in mended.games if g.replace(table=None) in games
        ]
        assert all(games[table - 1] == Game(white=w, black=b) for table, w, b in stayed)
        assert len(tables(mended)) == len(mended.games)
        changes.append(mended.boards_changed)
    assert len(changes) > 20
    assert max(changes) > 2


@pytest.mark.parametrize("system", SYSTEMS)
def test_scenario_17_latecomers_leave_the_posted_boards_alone(system):
    event = posted(entry_list(20, system=system))
    for id, table in (("Ana", 30), ("Bo", 31)):
        event = EnterPlayer(player=Player(id=id, table=table)).apply(event)
    found = repair(event, arrivals=["Ana", "Bo"])
    assert found.games[:10] == event.rounds[0].games
    assert {move.player for move in found.tell} == {"Ana", "Bo"}
    assert found.games[10].table in (30, 31)
    assert [warning.code for warning in found.warnings] == ["fixed-table-not-used"]
    after = kept(event, found)
    assert [player.first_round for player in after.players] == [1] * 22
    assert repair(after).edits == []


def test_the_opponents_of_two_no_shows_meet_where_one_of_them_sat():
    found = repair(section(8, "1 * 5, 6 * 2, 3 * 7, 8 * 4"), absent=["2", "4"])
    assert boards(found) == [("1", "5"), ("3", "7"), ("8", "6")]
    assert list(tables(found)) == [1, 3, 4]
    assert [move.player for move in found.tell][2:] == ["2", "4"]
    assert {(bye.player, bye.kind) for bye in found.byes} == {("2", "zero"), ("4", "zero")}


@pytest.mark.parametrize("system", ["weighted", "dutch"])
def test_those_displaced_are_paired_by_the_systems_own_criteria(system):
    first = "1 1-0 5, 6 0-1 2, 3 1-0 7, 8 0-1 4"
    event = section(8, first, "2 * 1, 4 * 3, 5 * 6, 7 * 8", system=system)
    # Two winners and two losers are left, and like meets like.
    assert opponents(repair(event, absent=list("1458"))) == {("2", "3"), ("6", "7")}


def test_a_latecomer_meets_whoever_had_the_bye_and_two_leave_it_alone():
    event = section(5, "1 * 2, 3 bye, 4 half, 5 half")
    assert opponents(repair(event, arrivals=["4"])) == {("1", "2"), ("3", "4")}
    assert pairing_bye(repair(event, arrivals=["4", "5"])) == "3"


def test_a_rematch_and_those_left_out_are_mended_unasked_but_finished_games_stay():
    event = section(8, "1 1-0 2, 3 1-0 4, 5 1-0 6, 7 1-0 8", "2 * 1, 4 1-0 3, 6 * 7")
    found = repair(event)
    assert found.boards_changed == 1
    assert boards(found)[1:3] == [("4", "3"), ("6", "7")]
    assert [warning.code for warning in round_warnings(kept(event, found))] == ["rematch"]


def test_a_wrong_pair_is_parted_and_wrong_colours_are_turned():
    event = section(6, "1 * 4, 5 * 2, 3 * 6")
    found = repair(event, apart=[("4", "1")], locked=[2])
    assert (found.boards_changed, boards(found)[1]) == (2, ("5", "2"))
    thrice = section(4, "1 1-0 2, 3 1-0 4", "1 1-0 3, 4 1-0 2", "1 * 4, 2 * 3")
    assert boards(repair(thrice)) == [("4", "1"), ("2", "3")]


def test_a_finished_event_stays_as_it_is():
    sound = repair(section(3, "1 1-0 2, 3 bye", total_rounds=1))
    assert (sound.summary.code, sound.edits, sound.tell) == ("round-is-sound", [], [])
    faulty = repair(section(3, "1 1-0 2, 3 bye", "2 1-0 1, 3 bye", total_rounds=2))
    assert (faulty.summary.code, faulty.edits) == ("past-repair", [])
    assert [warning.code for warning in faulty.warnings] == ["rematch", "second-bye"]


def test_a_round_that_is_over_seats_only_those_named():
    event = section(4, "1 1-0 2, 3 bye")
    found = repair(event)
    assert (found.summary.code, found.edits) == ("past-repair", [])
    assert [warning.code for warning in found.warnings] == ["left-out"]
    assert opponents(repair(event, arrivals=["4"])) == {("1", "2"), ("3", "4")}


def test_a_repair_keeps_the_limits_over_the_round():
    players = [{"id": str(n), "club": "AABBCC"[n - 1]} for n in range(1, 7)]
    event = section(players, "1 * 2, 3 * 4, 5 * 6", pairing={"limits": [{"at_most": 1}]})
    found = repair(event)
    assert found.boards_changed == 2
    assert check(kept(event, found)).rounds[0].verdict != "illegal"


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"absent": ["1"], "locked": [1]}, "board-is-locked"),
        ({"absent": ["5"], "arrivals": ["5"]}, "absent-and-arriving"),
        ({"absent": ["Zed"]}, "unknown-player"),
        ({"absent": list("1234")}, "nobody-to-pair"),
        ({"locked": [9]}, "no-such-table"),
        ({"apart": [("1", "1")]}, "same-entrant-twice"),
        ({"apart": [("1", "2")], "locked": [2]}, "no-legal-pairing"),
    ],
)
def test_what_cannot_be_done_is_refused(options, code):
    event = section(5, "1 * 2, 3 * 4, 5 half")
    assert refusal_of(lambda: repair(event, **options)).code == code


def test_decisions_that_a_repair_overtakes_are_taken_back():
    booked = [
        {"player": "5", "round": 1, "kind": "pairing"},
        {"player": "1", "round": 2, "kind": "half"},
    ]
    forced = [{"round": 1, "players": ["1", "2"]}]
    event = posted(section(5, booked_byes=booked, forced_pairs=forced))
    after = kept(event, repair(event, absent=["2"]))
    assert (after.forced_pairs, after.booked_byes) == ([], event.booked_byes[1:])
    assert round_warnings(after) == []
