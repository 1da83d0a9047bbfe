"""Dutch rounds small enough to work out by hand."""

import subprocess
import sys

import pytest

from benchmarks import dutch_differential
from pairwright.solver import NoLegalPairing, check, pair
from pairwright.solver.rules.position import DOWN, UP
from pairwright.solver.rules.seating import seating_of
from pairwright.solver.systems.procedure import PairedBracket
from pairwright.solver.systems.registry import model_of, position_of, procedure_of
from tests.stories import boards, opponents, pairing_bye, section

ROUND_1 = "1 1-0 4, 5 0-1 2, 3 1-0 6"


def dutch(players, *rounds, **settings):
    return section(players, *rounds, system="dutch", seeding="entry", **settings)


def written(pairing):
    return " ".join(f"{white}-{black}" for white, black in boards(pairing))


def codes(pairing):
    return [warning.code for warning in pairing.warnings]


def clubs(*names):
    return [{"id": str(number), "club": name} for number, name in enumerate(names, 1)]


def apart(strength, **options):
    return {"separations": [{"label": "club", "strength": strength, **options}]}


@pytest.mark.parametrize("solver", ["cpsat", "milp", "blossom"])
def test_scenario_1_dutch_pairs_round_3_into_a_dead_end(solver):
    rounds = ["1 0-1 4, 5 =-= 2, 3 =-= 6", "2 0-1 1, 4 0-1 3, 6 1-0 5"]
    pairing = pair(dutch(6, *rounds, total_rounds=5), solver=solver)
    assert opponents(pairing) == {("1", "6"), ("2", "3"), ("4", "5")}
    with pytest.raises(NoLegalPairing):
        pair(dutch(6, *rounds, "1 =-= 6, 3 =-= 2, 5 =-= 4", total_rounds=5), solver=solver)


def test_colours_in_round_1_count_only_those_who_are_paired():
    absent = [{"player": id, "round": 1, "kind": "zero"} for id in ("1", "10")]
    assert written(pair(dutch(10, booked_byes=absent))) == "2-6 7-3 4-8 9-5"
    assert written(pair(dutch(4, initial_colour="black"))) == "3-1 2-4"


def test_baku_splits_round_1_into_two_groups():
    # Group A is 2 * ceil(10 / 4) = 6 players.
    pairing = pair(dutch(10, total_rounds=9, pairing={"baku": True}))
    assert written(pairing) == "1-4 5-2 3-6 7-9 10-8"


def test_baku_under_other_scoring_is_warned_of():
    event = dutch(4, total_rounds=3, pairing={"baku": True}, scoring={"win": 3, "draw": 1})
    assert codes(pair(event)) == ["baku-scoring"]


def test_virtual_points_by_hand_make_a_scoregroup():
    event = dutch(4, virtual_points=[{"players": ["3", "4"], "points": 1, "last_round": 1}])
    assert written(pair(event)) == "3-4 1-2"


def test_a_topscorer_may_meet_someone_who_needs_the_same_colour():
    rounds = ["1 1-0 3, 2 1-0 4", "1 1-0 4, 2 1-0 3"]
    # 1 and 2 may meet in the last round, but 3 and 4 both need White and have no points.
    with pytest.raises(NoLegalPairing):
        pair(dutch(4, *rounds, total_rounds=3))
    rounds = ["1 1-0 3, 2 0-1 4", "1 1-0 4, 2 0-1 3"]
    ahead = [{"player": "3", "points": 0.5}]
    pairing = pair(dutch(4, *rounds, total_rounds=3, adjustments=ahead))
    assert opponents(pairing) == {("1", "2"), ("3", "4")}
    assert pairing.criteria["topscorer-colour-difference"] == 2
    assert pairing.criteria["topscorer-third-colour"] == 2
    with pytest.raises(NoLegalPairing):
        pair(dutch(4, *rounds, total_rounds=4, adjustments=ahead))


def test_the_arbiters_pairs_and_bye_stand_and_the_rest_are_paired_among_themselves():
    forced = [{"round": 1, "players": ["1", "2"], "white": "2"}]
    bye = [{"round": 1, "player": "3", "kind": "pairing"}]
    pairing = pair(dutch(7, forced_pairs=forced, booked_byes=bye))
    assert (written(pairing), pairing_bye(pairing)) == ("2-1 6-4 5-7", "3")


def test_a_round_may_leave_the_system_one_player_or_none():
    forced = [{"round": 1, "players": ["1", "2"]}]
    assert written(pair(dutch(2, forced_pairs=forced))) == "1-2"
    assert pairing_bye(pair(dutch(3, forced_pairs=forced))) == "3"


def test_clubs_meet_unless_the_organiser_keeps_them_apart():
    players = clubs("A", "B", "A", "B")
    assert written(pair(dutch(players))) == "1-3 4-2"
    assert written(pair(dutch(players, pairing=apart("never")))) == "1-4 3-2"
    assert written(pair(dutch(players, pairing=apart("unless-impossible")))) == "1-4 3-2"


def test_scenario_19_dutch_says_when_siblings_meet_as_exempt_leaders():
    players = [{"id": n, "labels": {"family": "Soto" * (n in (1, 2))}} for n in range(1, 5)]
    rule = {"separations": [{"label": "family", "exempt_leaders": True}]}
    pairing = pair(dutch(players, "1 1-0 3, 4 0-1 2", pairing=rule))
    assert (written(pairing), codes(pairing)) == ("2-1 3-4", ["exempt-from-separation"])


def test_a_misspelt_label_is_reported():
    rule = {"separations": [{"label": "famly"}]}
    assert codes(pair(dutch(4, pairing=rule))) == ["unused-label"]


def test_a_first_round_without_games_leaves_the_initial_colour_to_the_second():
    # 2 has been paired before, so 1 is the first of those counted, and had Black.
    event = dutch(4, "2 bye, 1 half, 3 half, 4 zero", "3 1-0 1, 4 bye, 2 zero")
    assert written(pair(event, round=2)) == "3-1"


def test_scenario_22_dutch_has_the_fewest_club_games_and_reports_each():
    players = clubs(*["Big"] * 12, *[""] * 8)
    with pytest.raises(NoLegalPairing):
        pair(dutch(players, pairing=apart("never")))
    pairing = pair(dutch(players, pairing=apart("unless-impossible")))
    # The first transposition, 1-11, 2-12, 3-13 and so on, has just the two that are unavoidable.
    assert boards(pairing) == boards(pair(dutch(players)))
    assert [warning.params["ids"] for warning in pairing.warnings] == [["1", "11"], ["12", "2"]]


def test_a_club_game_that_could_be_avoided_is_legal_but_worse():
    event = dutch(clubs("A", "B", "A", "B"), "1 * 3, 4 * 2", pairing=apart("unless-impossible"))
    verdict = check(event).rounds[0]
    assert (verdict.verdict, verdict.criterion) == ("different", "separations")


def test_brackets_and_floats_can_be_read_back():
    event = dutch(6, ROUND_1)
    pairing, position = pair(event), position_of(event)
    assert written(pairing) == "2-1 4-3 6-5"
    assert procedure_of(model_of(position)).brackets(seating_of(position, pairing.as_round())) == [
        PairedBracket(score=100, residents=[0, 1, 2], moved_down=[], downfloaters=[2]),
        PairedBracket(score=0, residents=[3, 4, 5], moved_down=[2], downfloaters=[]),
    ]
    assert {name: n for name, n in pairing.criteria.items() if n} == {"downfloaters": 1}
    later = position_of(dutch(6, ROUND_1, "2 1-0 1, 4 0-1 3, 6 half, 5 zero"))
    assert procedure_of(model_of(later)).floats().tolist() == [[0] * 6, [0, 0, DOWN, UP, 0, DOWN]]


@pytest.mark.parametrize(
    ("round_2", "criterion", "ids"),
    [
        ("6 * 1, 2 * 4, 5 * 3", "downfloaters", ["1", "2", "3"]),
        ("1 * 3, 2 * 4, 6 * 5", "colour-preferences", ["1", "3"]),
        ("2 * 3, 6 * 1, 4 * 5", "exchange-order", ["1", "2"]),
    ],
)
def test_a_worse_round_is_given_its_first_criterion_and_players(round_2, criterion, ids):
    verdict = check(dutch(6, ROUND_1, round_2), round=2).rounds[0]
    assert (verdict.verdict, verdict.criterion) == ("different", criterion)
    assert verdict.reasons[0].params["ids"] == ids
    assert verdict.reasons[0].params["score"] == "1"


def test_a_large_bracket_that_an_assignment_would_split():
    # Three can meet only each other and 200. A relaxation pairs them by halves, without him.
    camp = ["1", "2", "3"]
    groups = [{"players": [member, str(other)]} for member in camp for other in range(4, 200)]
    pairs = opponents(pair(dutch(200, forbidden_pairs=groups)))
    # One of them must leave S1, and the last is the one to go. 101 takes that place.
    others = {tuple(sorted((str(n), str(n + 98)))) for n in range(4, 102)}
    assert pairs == {("1", "3"), ("2", "200")} | others


def test_pairing_loads_no_general_solver():
    script = (
        "import sys; from pairwright.solver import pair; from tests.stories import section;"
        f"pair(section(6, {ROUND_1!r}, system='dutch'));"
        "print([m for m in ('ortools', 'rustworkx') if m in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"


def test_fresh_events_agree_with_gacrux():
    tally = dutch_differential.compared("dutch", None, range(20))
    assert tally.rounds > 100
    assert tally.unexplained == []
