"""What a check says about the edition by which it judged."""

import json

import pytest

from pairwright.exports import write
from pairwright.service.tasks import run_task
from pairwright.solver import check
from pairwright.solver.analysis.generator import Recipe, entry_list, rounds_played
from tests.stories import section


@pytest.mark.parametrize(
    ("options", "said"), [({}, ["trf-edition-by-date"]), ({"system": "dutch"}, [])]
)
def test_the_date_is_given_as_the_reason_only_where_it_decided(options, said):
    event = section(4, "1 1-0 3, 4 0-1 2", system="dutch", seeding="entry", total_rounds=3)
    data = b"042 2024/03/03\n" + write(event, "trf26").data
    answer = json.loads(run_task("check", data, options | {"format": "json"}).data)
    assert [warning["code"] for warning in answer["warnings"]] == said


def test_faults_that_only_the_new_edition_finds_are_told_as_such():
    recipe = Recipe(system="dutch-2017", players=13, rounds=7, forfeit_rate=4)
    *_, old = rounds_played(entry_list(recipe, 2), recipe, 2)
    found = check(old, system="dutch")
    assert (found.ok, [w.code for w in found.warnings]) == (False, ["fits-earlier-edition"])
    wrong_by_both = check(section(4, "1 1-0 2, 3 1-0 4", system="dutch", seeding="entry"))
    assert (wrong_by_both.ok, wrong_by_both.warnings) == (False, [])
