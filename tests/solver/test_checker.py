from pairwright.solver import check, pair
from tests.stories import refusal_of, section

FIRST = "1 1-0 4, 5 0-1 2, 3 1-0 6"


def verdict(*rounds, **settings):
    return check(section(6, *rounds, **settings)).rounds[-1]


def test_the_system_s_own_round_is_identical_in_any_order_of_boards():
    assert check(section(6, "3 1-0 6, 1 1-0 4, 5 * 2")).ok


def test_a_rematch_is_illegal_and_names_the_players():
    found = verdict(FIRST, "4 1-0 1, 2 1-0 3, 6 1-0 5")
    assert (found.verdict, found.rules) == ("illegal", ["rematch"])
    assert found.reasons[0].message == "4 and 1 already met in round 1."


def test_a_forced_rematch_is_no_fault():
    forced = [{"round": 2, "players": ["1", "4"]}]
    assert verdict(FIRST, "4 1-0 1, 2 1-0 3, 6 1-0 5", forced_pairs=forced).verdict == "identical"


def test_a_second_pairing_bye_is_illegal():
    found = check(section(3, "1 1-0 2, 3 bye", "2 +- 1, 3 bye")).rounds[1]
    assert "second-bye" in found.rules


def test_a_third_white_running_is_illegal():
    found = verdict(FIRST, "1 1-0 2, 4 1-0 5, 6 1-0 3", "1 1-0 5, 2 1-0 6, 3 1-0 4")
    assert found.rules == ["colour-limit"]
    assert found.reasons[0].params["ids"] == ["1"]


def test_a_legal_round_names_the_first_criterion_on_which_it_is_worse():
    # Three winners meet three losers, where one such game would do.
    found = verdict(FIRST, "6 1-0 1, 2 1-0 4, 5 1-0 3")
    assert (found.verdict, found.criterion) == ("different", "score-gap")


def test_reversed_colours_are_a_difference():
    found = verdict("1 1-0 4, 2 0-1 5, 3 1-0 6")
    assert (found.criterion, found.played, found.expected) == (
        "colour-allocation",
        [("2", "5")],
        [("5", "2")],
    )


def test_scenario_11_players_left_out_of_a_round_are_reported():
    event = section(6, "1 1-0 3, 4 0-1 2")
    for warnings in (check(event).warnings, pair(event).warnings):
        assert [(w.code, w.params["ids"]) for w in warnings] == [("left-out", ["5", "6"])]


def test_a_pending_game_holds_up_the_next_round_unless_it_counts_as_a_draw():
    rounds = "1 1-0 3, 4 * 2"
    refusal = refusal_of(lambda: pair(section(4, rounds)))
    assert (refusal.code, refusal.notice.params["table"]) == ("round-not-finished", 2)
    assert pair(section(4, rounds, pairing={"pending_as_draw": True})).round == 2
