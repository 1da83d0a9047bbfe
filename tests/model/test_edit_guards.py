"""Edits that once left an event wrong or stuck."""

from fractions import Fraction
from functools import partial
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from pairwright.exports import read
from pairwright.model import Player, Tournament, edits
from pairwright.model.brackets import bracket_of
from pairwright.model.course import has_round_to_pair, is_finished, level_matches
from pairwright.model.document import consistency
from pairwright.model.seeding import seeded
from pairwright.solver import check, pair
from tests.go_events import go_section
from tests.model.test_edits import after, kept
from tests.stories import boards, refusal_of, section
from tests.team_events import team_event

CASES = Path(__file__).parents[1] / "cases"


def case(name):
    return read((CASES / f"{name}.json").read_bytes()).tournament


def refused(event, *changes):
    return refusal_of(lambda: after(event, *changes)).code


def said(event, edit):
    return [notice.code for notice in edit.warnings(event, edit.apply(event))]


def test_pairing_numbers_stay_once_round_four_is_paired():
    correction = edits.ChangeEntrant(player="9", fields={"rating": 2090})
    event = case("renumber-after-round-4")
    round = " ".join("-".join(board) for board in boards(pair(after(event, correction))))
    assert round == "4-12 6-2 1-9 10-8 7-11 5-3"
    assert seeded(after(event.replace(rounds=event.rounds[:3]), correction))[1].id == "9"
    assert said(event, edits.Reseed(order=["9"])) == ["renumbered-late"]


def test_a_second_half_point_bye_is_pointed_out():
    event = case("second-half-bye")
    assert said(event, edits.BookBye(player="3", round=2)) == ["another-half-bye"]
    assert said(event, edits.BookBye(player="1", round=2)) == []


@pytest.mark.parametrize(
    "order", ["1500 2000 1654 1600", "1500 1654 1600", "1700 1654 1600 2000", "2000 1600 1654 1500"]
)
def test_a_late_entry_follows_its_neighbour_whoever_was_dragged(order):
    players = [{"id": rating, "rating": rating} for rating in order.split()]
    event = after(section(players, system="dutch"), edits.Reseed(order=order.split()))
    event = after(event, edits.EnterPlayer(player=Player(id="new", rating=1650)))
    assert "1654 new" in " ".join(entrant.id for entrant in seeded(event))


def test_slips_in_an_entry_are_caught():
    ana = {"id": "a", "name": "Soto, Ana", "federation_id": "17", "birth_date": "2001-02-03"}
    event = section([ana, "b"], total_rounds=1)

    def entering(**fields):
        return edits.EnterPlayer(player=Player(id="new", **fields))

    assert refused(event, entering(rating=19900)) == "rating-out-of-range"
    assert refused(event, edits.ChangeEntrant(player="b", fields={"rating": 19900}))
    assert after(event.replace(game="other"), entering(rating=19900)).players[-1].rating == 19900
    assert refused(event, entering(federation_id="17")) == "already-entered"
    assert refused(event, entering(name="ana soto", birth_date="2001-02-03")) == "already-entered"
    assert said(event, entering(name="Ana Soto")) == ["same-name-entered"]
    assert said(kept(event), entering()) == ["entered-in-last-round"]
    over = after(kept(event), edits.EnterResult(table=1, result="1-0"))
    assert refused(over, entering()) == "event-over"
    assert refused(over, edits.BookBye(player="b")) == "event-complete"


@pytest.mark.parametrize("system", ["round-robin", "knockout", "double-elimination"])
def test_a_fixed_schedule_refuses_at_once_what_would_block_it(system):
    event = kept(section(4, system=system))
    assert refused(event, edits.Swap(players=("1", "2"))) == "draw-is-fixed"
    assert refused(event, edits.BookBye(player="1")) in ("against-schedule", "bye-in-knockout")
    assert refused(event, edits.ForcePair(players=("1", "4"))) == "against-schedule"
    assert refused(event, edits.EnterPlayer(player=Player(id="late"))) == "not-in-draw"
    assert refused(event, edits.ChangeSettings(settings={"system": "dutch"})) == "system-is-fixed"
    to_fixed = edits.ChangeSettings(settings={"system": system})
    assert refused(kept(section(4)), to_fixed) == "system-is-fixed"
    assert boards(after(event, edits.Swap(players=("1", "4"))).rounds[0])[0] == ("4", "1")
    results = edits.EnterResults(results=[{"table": n, "result": "1-0"} for n in (1, 2)])
    again = edits.KeepRound(pairing=section(4, "1 * 4, 2 * 3").rounds[0])
    assert refused(event, results, again) == "leaves-schedule"


def test_a_setting_that_the_system_would_pass_over_is_refused():
    edit = edits.ChangeSettings(settings={"schedule": {"third_place": True}})
    assert refused(section(4), edit) == "setting-not-honoured"


def test_a_corrected_knockout_result_is_pointed_out_where_it_is_entered():
    event = section(4, "1 1-0 4, 2 1-0 3", "1 * 2", system="knockout")
    correction = edits.EnterResult(round=1, table=1, result="0-1")
    assert said(event, correction) == ["result-overtaken"]
    assert [m.is_overtaken for m in bracket_of(after(event, correction)).matches] == [1, 0, 0]


@pytest.mark.parametrize(
    "rounds",
    [("1 -- 4, 3 0-1 2", "2 1-0 1"), ("1 0-1 8, 7 -- 2, 3 -- 6, 5 -- 4", "8 1-0 7")],
)
def test_a_result_corrected_to_a_double_forfeit_leaves_the_bracket_readable(rounds):
    event = section(2 * len(rounds[0].split(",")), *rounds, system="knockout")
    assert [notice.code for notice in bracket_of(event).warnings] == ["result-overtaken"]
    assert check(event).rounds[1].criterion == "schedule"


def test_a_drawn_final_waits_for_its_winner():
    event = section(2, "1 =-= 2", system="knockout")
    assert (len(level_matches(event)), is_finished(event), has_round_to_pair(event)) == (1, 0, 0)
    assert is_finished(after(event, edits.EnterResult(table=1, result="1/2-1/2", winner="2")))
    assert refused(event, edits.EnterResult(table=1, result="1-0", winner="2")) == "winner-has-lost"


def test_a_forfeited_match_takes_no_board_results_and_an_empty_seat_no_win():
    event = kept(after(team_event(2), edits.SetLineUp(team="1", players=["1", None])))
    forfeit = edits.EnterResult(table=1, result="+-")
    on_board = edits.EnterResult(table=1, board=1, result="0-1")
    assert refused(event, forfeit, on_board) == "match-awarded"
    for result in ("1-0", "0-1", "1/2-1/2", "-+"):
        assert refused(event, edits.EnterResult(table=1, board=2, result=result)) == "empty-seat"
    filled = after(event, edits.ChangeGame(table=1, board=2, fields={"black": "2"}))
    assert filled.rounds[0].games[0].boards[1].result is None


def stones(game):
    return game.white, game.black, game.handicap, game.komi


def test_another_player_on_a_go_board_brings_their_own_stones():
    teams = [{"id": "T", "players": ["A", "R"]}, {"id": "U", "players": ["C"]}]
    event = kept(go_section("A:15k R:1d C:7k", teams=teams))
    assert stones(event.rounds[0].games[0].boards[0]) == ("C", "A", 7, 0.5)
    change = edits.ChangeGame(table=1, board=1, fields={"black": "R"})
    assert stones(after(event, change).rounds[0].games[0].boards[0]) == ("R", "C", 6, 0.5)
    assert said(event, change) == ["stones-set"]


def test_komi_and_colours_follow_an_edited_handicap():
    event = kept(go_section("Ana:5k Bo:1k"))
    assert refused(event, edits.Swap(players=("Ana", "Bo"))) == "black-takes-stones"
    event = after(event, edits.ChangeGame(table=1, fields={"handicap": 0}))
    event = after(event, edits.Swap(players=("Ana", "Bo")))
    assert stones(event.rounds[0].games[0]) == ("Ana", "Bo", 0, 6.5)
    event = after(event, edits.ChangeGame(table=1, fields={"handicap": 2}))
    assert stones(event.rounds[0].games[0]) == ("Bo", "Ana", 2, 0.5)


@pytest.mark.parametrize(
    ("size", "rows"),
    [
        (9, {1: (1, 4), 5: (1, -4), 6: (2, 4), 9: (2, -2), 11: (3, 4), 15: (3, -4)}),
        (13, {1: (1, 2), 3: (2, 4), 5: (2, -4), 6: (3, 2), 9: (4, 0), 15: (6, -4)}),
    ],
)
def test_small_boards_follow_tim_hunt_s_table(size, rows):
    go = {"board_size": size, "komi": 6, "handicap": {"correction": 0}}
    for difference, expected in rows.items():
        (game,) = pair(go_section(f"Ana:{1 + difference}k Bo:1k", go=go)).games
        assert stones(game) == ("Bo", "Ana", *expected)
    (game,) = pair(go_section("Ana:10k Bo:1k", go={"board_size": 9})).games
    assert (game.handicap, game.komi) == (2, Fraction(1, 2))


def test_a_round_s_results_go_in_together_by_table_or_by_player():
    event = section(6, "1 * 4, 5 * 2, 3 * 6", game="other")
    results = [{"table": 1, "result": "1-0"}, {"player": "2", "score": [3, 1]}]
    games = after(event, edits.EnterResults(results=results)).rounds[0].games
    assert [(g.result, g.score) for g in games] == [("1-0", None), ("0-1", (1, 3)), (None, None)]
    for wrong, code in (({"table": 9}, "no-such-table"), ({"player": "4"}, "two-results")):
        edit = edits.EnterResults(results=[*results, wrong | {"result": "1-0"}])
        assert refused(event, edit) == code


def test_a_correction_replaces_the_score_and_naming_the_winner_keeps_it():
    event = section(2, "1 * 2", game="other", system="knockout")
    event = after(event, edits.EnterResult(table=1, score=(2, 2)))
    named = after(event, edits.EnterResult(table=1, result="1/2-1/2", winner="2"))
    assert named.rounds[0].games[0].score == (2, 2)
    (game,) = after(named, edits.EnterResult(table=1, result="+-")).rounds[0].games
    assert (game.score, game.winner) == (None, None)


def test_a_penalty_can_be_taken_back_once():
    penalty = {"player": "1", "points": -1, "reason": "Late"}
    removal = edits.RemoveAdjustment(adjustment=penalty)
    event = after(section(2), edits.Adjust(adjustment=penalty), removal)
    assert (event.adjustments, refused(event, removal)) == ([], "no-such-adjustment")


def test_an_edit_with_endless_fields_is_refused_before_they_are_read():
    labels = dict.fromkeys(map(str, range(2000)))
    refusal = refusal_of(lambda: edits.ChangeEntrant(player="1", fields={"labels": labels}))
    assert refusal.code == "limit-exceeded"


def test_a_run_of_edits_looks_each_name_up_once(monkeypatch):
    looked_up, require = [], consistency._require_known

    def counting(ids, *rest):
        looked_up.extend(ids)
        require(ids, *rest)

    event = section(20)
    ids = list(event.names)
    monkeypatch.setattr(consistency, "_require_known", counting)
    event = after(event, *[edits.ForbidPairs(players=ids)] * 50)
    TypeAdapter(list[Tournament]).validate_python([event])
    assert len(looked_up) == 50 * 20


def test_a_changed_copy_is_refused_exactly_as_the_same_document_sent_whole():
    event = team_event(4, 2)
    first, second = event.teams[:2]
    event = event.replace(
        forbidden_pairs=[{"players": [first.id, second.id]}],
        line_ups=[{"team": first.id, "round": 1, "players": first.players}],
    )
    traded = [first.replace(players=second.players), second.replace(players=first.players)]
    for changes in (
        {"teams": event.teams[1:]},
        {"teams": []},
        {"teams": [*traded, *event.teams[2:]]},
        {"forbidden_pairs": [*event.forbidden_pairs, {"players": [first.id, "nobody"]}]},
    ):
        whole = refusal_of(partial(Tournament.model_validate, event.model_dump() | changes))
        copied = refusal_of(partial(event.replace, **changes))
        assert (copied.notice, copied.field) == (whole.notice, whole.field)


def test_nobody_is_said_to_be_kept_apart_who_will_meet():
    apart = edits.ForbidPairs(players=["1", "4"])
    assert refused(section(4, system="round-robin"), apart) == "draw-decides"
    assert refused(section(4), edits.ForbidPairs(players=["1", "1"])) == "only-one-named"
    forced = after(section(4), edits.ForcePair(players=("1", "4")))
    assert said(forced, apart) == ["forced-all-the-same"]


def test_a_rank_or_rule_that_changes_under_a_posted_handicap_is_pointed_out():
    players = [{"id": "a", "rank": "1k"}, {"id": "b", "rank": "6k"}]
    event = section(2).replace(game="go", players=players, go={"handicap": {}})
    event = after(event, edits.KeepRound(pairing=pair(event).as_round()))
    correction = edits.ChangeEntrant(player="b", fields={"rank": "2k"})
    for edit in (correction, edits.ChangeSettings(settings={"go": {"board_size": 9}})):
        assert said(event, edit) == ["stones-stand"]
    assert said(after(event, edits.EnterResult(table=1, result="1-0")), correction) == []
