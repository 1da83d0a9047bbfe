"""The Dutch rules of 2017, against bbpPairings 5.0.1 and by hand."""

import pytest

from benchmarks.dutch_peers import boards_of
from pairwright.exports import read
from pairwright.solver import check, explain, pair
from tests.stories import opponents, pairing_bye, section


@pytest.mark.parametrize("block", range(2))
def test_every_reference_round_has_the_same_pairs_and_colours(reference, block):
    paths = sorted(reference.glob("dutch-2017/*.trf"))
    assert len(paths) == 80
    for path in paths[block::2]:
        verdicts = check(read(path.read_bytes()).tournament, system="dutch-2017").rounds
        assert {verdict.verdict for verdict in verdicts} == {"identical"}, path.name


def test_a_zero_point_bye_is_a_downfloat():
    # One of 4, 5 and 6 must float down to 7, who is alone on -1. 6 did so by missing round 1.
    penalty = [{"player": "7", "points": -1}]
    event = section(8, "1 1-0 4, 5 0-1 2, 3 1-0 7, 6 zero, 8 full", adjustments=penalty)
    assert ("6", "7") in opponents(pair(event, system="dutch"))
    assert ("6", "7") not in opponents(pair(event, system="dutch-2017"))


def test_a_full_point_bye_does_not_bar_the_pairing_bye():
    apart = [{"players": ["1", "3"]}, {"players": ["2", "3"]}]
    event = section(3, "1 -- 2, 3 full", forbidden_pairs=apart)
    assert pairing_bye(pair(event, system="dutch-2017")) == "3"


def test_a_collapse_is_explained_to_those_in_the_last_bracket():
    # 5 and 6 may not meet, so the leaders cannot be left to pair among themselves.
    leads = {"1": 3, "2": 3, "3": 2, "4": 2, "5": 1, "6": 0}
    event = section(
        6,
        system="dutch-2017",
        adjustments=[{"player": id, "points": points} for id, points in leads.items() if points],
        forbidden_pairs=[{"players": ["3", "5", "6"]}, {"players": ["4", "5", "6"]}],
    )
    assert {frozenset(board) for board in boards_of(pair(event).as_round())} == {
        frozenset(board) for board in ("15", "26", "34")
    }
    explanation = explain(event, player="6")
    assert [bracket.residents for bracket in explanation.brackets] == [["1", "2"], list("3456")]
    assert "dutch-2017-collapsed" in [notice.code for notice in explanation.players[0].sentences]
