"""The Dubov system, against py4swiss's answers and by hand."""

import pytest

from benchmarks.dutch_peers import boards_of
from pairwright.exports import read
from pairwright.solver import explain, pair
from tests.stories import boards, opponents, pairing_bye, refusal_of, section


def dubov(count, *rounds, **settings):
    players = [{"id": n, "rating": 2400 - 50 * n} for n in range(1, count + 1)]
    return section(players, *rounds, **{"system": "dubov", "total_rounds": 5} | settings)


def test_every_reference_position(reference):
    paths = sorted(reference.glob("dubov/*.trf"))
    assert len(paths) == 30
    for path in paths:
        numbers = path.with_suffix(".pairs").read_text("ascii").split()[1:]
        ours = pair(read(path.read_bytes()).tournament, system="dubov").as_round()
        assert boards_of(ours) == set(zip(numbers[::2], numbers[1::2], strict=True)), path.name


def test_round_one_is_the_top_half_against_the_lower_half():
    pairing = pair(dubov(7))
    assert (boards(pairing), pairing_bye(pairing)) == ([("1", "4"), ("5", "2"), ("3", "6")], "7")


def test_whoever_has_had_the_weakest_opponent_meets_the_highest_seed():
    # 2 and 4 are due White. 4 has met 8, who is rated below the 6 whom 2 met, so 4 gets 1.
    event = dubov(8, "1 1-0 5, 6 0-1 2, 3 1-0 7, 8 0-1 4")
    assert boards(pair(event))[:2] == [("4", "1"), ("2", "3")]
    [note] = [n for n in explain(event, player="4").players[0].sentences if "dubov" in n.code]
    assert (note.params["aro"], note.params["place"]) == (2000, 1)
    assert explain(event, player="4", against="3").why_not.criterion == "transposition-order"


def test_the_lowest_upfloater_is_as_high_as_can_be():
    # 1 and 3 have met, and need two upfloaters. 5 and 8, on 1 each, beat 2 on 1½ with 4 on 0.
    event = dubov(
        8,
        "1 1-0 5, 6 =-= 2, 3 1-0 7, 8 1-0 4",
        "3 1-0 1, 4 0-1 6, 5 0-1 7, 2 1-0 8",
        "6 1-0 3, 1 1-0 2, 7 1-0 8, 5 1-0 4",
    )
    assert set(boards(pair(event))) == {("7", "6"), ("3", "5"), ("8", "1"), ("2", "4")}


@pytest.mark.parametrize(("total_rounds", "upfloater"), [(4, "3"), (3, "2")])
def test_a_maximum_upfloater_is_spared_except_in_the_last_round(total_rounds, upfloater):
    # 2 has floated up twice, to 5 and 6, who have left. All else is equal between 2 and 3.
    leads = {"1": 5, "5": 3, "6": 3}
    event = dubov(
        8,
        "2 =-= 5, 3 =-= 7, 1 zero, 4 zero, 6 zero, 8 zero",
        "6 =-= 2, 8 =-= 3, 1 zero, 4 zero, 5 zero, 7 zero",
        total_rounds=total_rounds,
        adjustments=[{"player": id, "points": points} for id, points in leads.items()],
        booked_byes=[{"player": id, "round": 3, "kind": "zero"} for id in "5678"],
    )
    assert ("1", upfloater) in opponents(pair(event))


def test_an_unrated_player_is_named_and_must_be_rated_once_that_matters():
    players = [{"id": "1", "rating": 2000}, {"id": "2", "rating": 1900}, "3", "4"]
    [warning] = pair(section(players, system="dubov")).warnings
    assert (warning.code, warning.params["ids"]) == ("dubov-will-need-ratings", ["3", "4"])
    refusal = refusal_of(lambda: pair(section(players, "1 1-0 3, 2 half, 4 half", system="dubov")))
    assert (refusal.code, refusal.notice.params["ids"]) == ("dubov-needs-ratings", ["3"])
