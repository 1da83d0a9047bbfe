"""Every reference round, as bbpPairings and gacrux paired it."""

import pytest

from benchmarks.dutch_peers import boards_of
from pairwright.exports import read
from pairwright.exports.pairs import pairs_text
from pairwright.solver import NoLegalPairing
from pairwright.solver.pipeline.pairing import pair_round
from pairwright.solver.systems.procedure import Search
from pairwright.solver.systems.registry import model_of, position_of


def next_round(path):
    event = read(path.read_bytes()).tournament
    try:
        return pairs_text(event, pair_round(model_of(position_of(event)), Search())).split()
    except NoLegalPairing:
        return ["none"]


@pytest.mark.parametrize(
    "pattern",
    [
        *(f"dutch/{kind}-*.trf" for kind in ("baku", "club", "open", "points310", "tight")),
        "dutch-large/*.trf",
        "trf-wild/blitz-88-crlf.trf",
    ],
)
def test_every_round_has_the_same_pairs_and_colours(reference, pattern):
    paths = sorted(reference.glob(pattern))
    assert paths
    for path in paths:
        event = read(path.read_bytes()).tournament
        for number, played in enumerate(event.rounds, 1):
            ours = pair_round(model_of(position_of(event, number)), Search()).as_round()
            assert boards_of(ours) == boards_of(played), (path.name, number)


def test_prohibited_groups_give_the_same_boards_in_order(reference):
    paths = sorted(reference.glob("dutch-prohibited/*.trf"))
    assert paths
    for path in paths:
        assert next_round(path) == path.with_suffix(".pairs").read_text("ascii").split(), path.name


@pytest.mark.parametrize("case", ["dutch_2025_C5", "dutch_2025_C9", "issue_7"])
def test_regression_cases_give_the_same_boards_in_order(reference, case):
    expected = reference / "bbp-cases" / f"{case}.output.expected"
    assert next_round(expected.with_name(f"{case}.input")) == expected.read_text("ascii").split()
