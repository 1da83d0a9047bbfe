"""The Burstein system, by hand."""

import pytest

from pairwright.solver import check, explain, pair
from pairwright.solver.systems.burstein.index import index_of
from pairwright.solver.systems.registry import position_of
from tests.stories import boards, section

ROUNDS = (
    "1 1-0 6, 7 =-= 2, 3 =-= 8, 9 1-0 4, 5 0-1 10",
    "2 0-1 9, 10 =-= 1, 4 1-0 3, 8 1-0 7, 6 0-1 5",
    "9 1-0 10, 1 0-1 8, 5 1-0 4, 3 1-0 2, 7 1-0 6",
)


def burstein(players, *rounds, **settings):
    return section(players, *rounds, system="burstein", seeding="entry", **settings)


def test_the_strongest_opposition_meets_the_weakest():
    # On 1½, by Index: 10, 3, 1, 7, then 5 from above. 10 has met 5 and takes 7, and 1 floats.
    event = burstein(10, *ROUNDS, total_rounds=6)
    expected = {("8", "9"), ("5", "3"), ("10", "7"), ("4", "1"), ("2", "6")}
    assert set(boards(pair(event))) == expected
    [note] = [n for n in explain(event, player="3").players[0].sentences if "burstein" in n.code]
    told = [note.params[name] for name in ("place", "count", "buchholz", "sonneborn_berger")]
    assert told == [2, 5, "4", 1.75]


@pytest.mark.parametrize(("total_rounds", "is_seeding"), [(7, False), (8, True), (None, True)])
def test_half_the_rounds_and_at_most_four_are_dutch(total_rounds, is_seeding):
    event = burstein(10, *ROUNDS, total_rounds=total_rounds)
    pairing = pair(event)
    assert (boards(pairing) == boards(pair(event, system="dutch"))) == is_seeding
    assert ("burstein-open-ended" in [w.code for w in pairing.warnings]) == (not total_rounds)


@pytest.mark.parametrize(("kind", "buchholz"), [("zero", 200), ("half", 150), (None, 150)])
def test_unplayed_rounds_in_the_index(kind, buchholz):
    # 1 has 1 point. The half-point bye counts 1's own score, and the draw counts 2's ½...
    booked = [{"player": "2", "round": 3, "kind": kind}] * bool(kind)
    event = burstein(4, "1 =-= 2, 3 =-= 4", "1 half, 2 zero, 4 1-0 3", booked_byes=booked)
    # ...which is ½ more for as long as 2 stays away without points.
    assert index_of(position_of(event)).buchholz[0] == buchholz


def test_opponents_out_of_order_are_named():
    event = burstein(10, *ROUNDS, "8 * 9, 10 * 3, 5 * 7, 4 * 1, 2 * 6", total_rounds=6)
    verdict = check(event, round=4).rounds[0]
    assert (verdict.criterion, verdict.reasons[0].params["ids"]) == ("pairing-order", ["3", "10"])
