import pytest

from pairwright.model import Player, Refusal, edits
from pairwright.model.errors import UnknownChoice
from pairwright.model.results import parse_result
from pairwright.model.seeding import seeded
from pairwright.model.tables import number_tables
from pairwright.solver import pair
from tests.stories import boards, opponents, pairing_bye, refusal_of, section


def after(tournament, *changes):
    for change in changes:
        tournament = change.apply(tournament)
    return tournament


def kept(tournament):
    return after(tournament, edits.KeepRound(pairing=pair(tournament).as_round()))


def seated(pairing):
    return {id for board in boards(pairing) for id in board} | {pairing_bye(pairing)} - {None}


def test_scenario_18_decisions_survive_unpairing_and_the_allocated_bye_does_not():
    decisions = edits.BookBye(player="8", kind="half"), edits.ForcePair(players=("1", "2"))
    event = kept(after(section(8), *decisions))
    assert [(bye.player, bye.kind) for bye in event.rounds[0].byes] == [
        ("7", "pairing"),
        ("8", "half"),
    ]

    again = pair(after(event, edits.Unpair(), edits.BookBye(player="3", kind="pairing")))
    assert [(bye.player, bye.kind) for bye in again.byes] == [("3", "pairing"), ("8", "half")]
    assert ("1", "2") in opponents(again)


def test_unpairing_an_imported_round_keeps_its_requested_byes():
    event = after(section(4, "1 * 2, 3 bye, 4 half"), edits.Unpair())
    assert [(bye.player, bye.kind) for bye in event.bookings(1)] == [("4", "half")]


def test_unpairing_is_guarded_once_there_are_results():
    event = section(4, "1 1-0 3, 4 * 2")
    assert refusal_of(lambda: after(event, edits.Unpair())).code == "round-has-results"
    assert after(event, edits.Unpair(discard_results=True)).rounds == []


def test_scenario_10_a_withdrawal_keeps_its_history_until_nobody_is_left():
    event = after(section(4, "1 1-0 3, 4 0-1 2"), edits.Withdraw(player="3"))
    assert seated(pair(event)) == {"1", "2", "4"}
    assert event.rounds[0].games[0].black == "3"
    empty = after(event, *(edits.Withdraw(player=id) for id in "124"))
    assert refusal_of(lambda: pair(empty)).code == "nobody-to-pair"


def test_reinstating_keeps_the_rounds_missed_as_absences():
    event = after(section(4, "1 1-0 3, 4 0-1 2"), edits.Withdraw(player="3"))
    event = after(
        kept(event), edits.EnterResult(table=1, result="1-0"), edits.Reinstate(player="3")
    )
    assert [(span.first_round, span.last_round) for span in event.players[2].away] == [(2, 2)]
    assert "3" in seated(pair(event))


def test_a_late_entry_takes_a_fitting_seed_among_numbered_players():
    players = [{"id": id, "seed": n, "rating": 2400 - 100 * n} for n, id in enumerate("abcd", 1)]
    event = section(players, "a 1-0 c, d 0-1 b", system="dutch")
    event = after(event, edits.EnterPlayer(player=Player(id="new", rating=2150)))
    assert [entrant.id for entrant in seeded(event)] == ["a", "b", "new", "c", "d"]
    assert event.players[-1].first_round == 2


def test_reseeding_changes_round_one():
    event = after(section(4), edits.Reseed(order=["4", "3"]))
    assert boards(pair(event)) == [("4", "1"), ("2", "3")]
    assert boards(pair(after(event, edits.Reseed(order=[])))) == [("1", "3"), ("4", "2")]


def test_only_someone_without_a_round_can_be_struck_out():
    event = after(section(3, "1 1-0 2"), edits.BookBye(player="3"))
    assert refusal_of(lambda: after(event, edits.RemoveEntrant(player="1"))).code == "has-played"
    assert after(event, edits.RemoveEntrant(player="3")).booked_byes == []


def test_swapping_with_the_bye_and_with_the_opponent():
    event = section(3, "1 * 2, 3 bye")
    swapped = after(event, edits.Swap(players=("2", "3"))).rounds[0]
    assert (boards(swapped), pairing_bye(swapped)) == ([("1", "3")], "2")
    assert boards(after(event, edits.Swap(players=("1", "2"))).rounds[0]) == [("2", "1")]


def test_settings_merge_and_null_restores_the_default():
    event = section(2, scoring={"win": 3, "draw": 1}, name="Open")
    event = after(event, edits.ChangeSettings(settings={"scoring": {"draw": 1.5}, "name": None}))
    assert (event.scoring.win, event.scoring.draw, event.name) == (3, 1.5, "")
    assert (
        refusal_of(lambda: after(event, edits.ChangeSettings(settings={"colour": 1}))).field
        == "colour"
    )


def test_a_game_cannot_move_to_a_table_in_use():
    event = kept(section(4))
    move = edits.ChangeGame(table=1, fields={"table": 2})
    assert refusal_of(lambda: after(event, move)).code == "table-in-use"


@pytest.mark.parametrize(
    ("typed", "result"),
    [("½-½", "1/2-1/2"), ("0,5:0,5", "1/2-1/2"), ("1 – 0", "1-0"), ("-/+", "-+"), ("*", None)],
)
def test_results_read_as_arbiters_type_them(typed, result):
    assert parse_result(typed) == result


def test_scenario_17_two_fixed_tables_meet_and_one_is_used():
    players = [{"id": "1", "table": 30}, "2", "3", {"id": "4", "table": 21}, "5", "6"]
    event = section(players, tables={"first": 21, "excluded": [22]})
    pairing = pair(event)
    assert boards(pairing) == boards(pair(section(6)))
    assert [game.table for game in pairing.games] == [30, 21, 23]
    assert [warning.code for warning in pairing.warnings] == ["fixed-table-not-used"]


def test_a_range_that_is_too_small_is_refused():
    event = section(4, "1 * 3, 4 * 2", tables={"first": 5, "last": 5})
    assert refusal_of(lambda: number_tables(event, event.rounds[0].games)).code == "too-few-tables"


@pytest.mark.parametrize(("total", "code"), [(1, "event-complete"), (2, "no-such-round")])
def test_a_booking_past_the_end_offers_only_rounds_that_exist(total, code):
    event = kept(section(4, total_rounds=total))
    bye = edits.BookBye(player=event.players[0].id, round=3, kind="half")
    with pytest.raises(Refusal) as refusal:
        bye.apply(event)
    assert refusal.value.code == code


def test_rounds_are_kept_and_removed_in_order():
    event = section(4, "1 1-0 3, 4 0-1 2", "2 * 1, 3 * 4")
    early = refusal_of(lambda: edits.Unpair(round=1).apply(event))
    assert early.notice.message.endswith("Un-pair round 2 before round 1.")
    late = refusal_of(lambda: edits.KeepRound(round=4, pairing=event.rounds[1]).apply(event))
    assert late.notice.message.endswith("Pair round 3 before round 4.")


def test_a_refusal_lists_more_choices_than_names():
    sheets = list("abcdefghijkl")
    assert UnknownChoice(option="sheet", value="x", choices=sheets).notice.message.endswith("k, l.")
