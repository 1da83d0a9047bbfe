import pytest

from pairwright.model.acceleration import BakuNeedsRounds, virtual_points
from pairwright.model.history import history_of
from tests.stories import section


def baku(players, rounds, **settings):
    event = section(players, total_rounds=rounds, pairing={"baku": True}, **settings)
    return virtual_points(history_of(event), rounds or 1)


@pytest.mark.parametrize(("players", "group_a"), [(161, 82), (10, 6), (8, 4)])
def test_group_a_is_the_top_half_rounded_up_to_even(players, group_a):
    assert baku(players, 9)[0].tolist() == [100] * group_a + [0] * (players - group_a)


def test_virtual_points_halve_and_then_end():
    assert baku(8, 9)[:, 0].tolist() == [100, 100, 100, 50, 50, 0, 0, 0, 0]
    assert baku(8, 7)[:, 0].tolist() == [100, 100, 50, 50, 0, 0, 0]


def test_a_late_entry_joins_group_a_without_pushing_anyone_out():
    players = ["a", {"id": "late", "first_round": 2}, "b", "c", "d"]
    assert baku(players, 9)[1].tolist() == [100, 100, 100, 0, 0]


def test_points_by_hand_replace_baku():
    given = [{"players": ["4"], "points": 2, "last_round": 1}]
    assert baku(4, 2, virtual_points=given).tolist() == [[0, 0, 0, 200], [0, 0, 0, 0]]


def test_baku_needs_the_number_of_rounds():
    with pytest.raises(BakuNeedsRounds):
        baku(8, None)
