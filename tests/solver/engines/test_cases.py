"""Documents that once stalled the search, or lost digits in a model file."""

import gzip
import json
import re
from pathlib import Path

import pytest

from pairwright.model import parse_tournament
from pairwright.solver import export_model, pair
from pairwright.solver.systems.registry import position_of

CASES = Path(__file__).parents[2] / "cases"


@pytest.mark.parametrize(
    ("system", "values"),
    # As rustworkx finds them, on every pair.
    [("weighted", [0, 12, 0, 12, 13766]), ("mcmahon", [0, 4, 200, 10, 0, 4877])],
)
def test_a_club_of_nearly_half_the_field_needs_no_integer_solver(system, values):
    document = json.loads(gzip.decompress((CASES / f"big-club-{system}.json.gz").read_bytes()))
    pairing = pair(parse_tournament(document))
    assert (pairing.status, pairing.method) == ("optimal", ["assignment", "blossom"])
    assert list(pairing.criteria.values()) == values


def test_our_round_keeps_every_row_of_its_lp_file():
    event = parse_tournament(json.loads((CASES / "lp-rounding.json").read_bytes()))
    pairing, index = pair(event), position_of(event).history.index
    seats = [(index[game.white] + 1, index[game.black] + 1) for game in pairing.games]
    seats += [(index[bye.player] + 1, 0) for bye in pairing.byes]
    chosen = {f"x_{a}_{b}" for game in seats for a, b in (game, game[::-1])}
    text = export_model(event, "lp", criterion="tie-break").decode("ascii")
    rows = re.findall(r"^row_\w+: ([^<]*)<= (\d+)", text, re.MULTILINE)
    for terms, bound in rows:
        weights = re.findall(r"(?:(\d+) )?(x_\d+_\d+)", terms)
        assert sum(int(weight or 1) for weight, name in weights if name in chosen) == int(bound)
    assert max(int(bound) for _, bound in rows) > 10**12
