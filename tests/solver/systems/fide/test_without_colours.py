import re

import pytest

from pairwright.solver import explain, measures
from tests.simulation import entry_list, simulate


@pytest.mark.parametrize("sides", ["none", "home-away"])
@pytest.mark.parametrize("system", ["dutch", "dutch-2017", "dubov", "burstein"])
def test_no_criterion_or_explanation_speaks_of_colours(system, sides):
    start = entry_list(10, game="other", system=system, sides=sides, total_rounds=5)
    *_, (event, pairing) = simulate(start, 4, byes=0, withdrawals=0)
    first, *others = event.names
    said = [*measures(event, 4), *(explain(event, player=first, against=id) for id in others)]
    messages = re.findall(r'"message":"(.*?)"', "".join(s.model_dump_json() for s in said))
    assert messages
    assert [m for m in messages if re.search("colour|White|Black", m)] == []
    assert ("colour-preferences" in pairing.criteria) == (sides == "home-away")
