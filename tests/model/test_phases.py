import random

import pytest

from pairwright.model import Refusal
from pairwright.model.phases import next_phase
from pairwright.solver.pipeline import pair
from tests.stories import opponents, section
from tests.team_events import played, team_event

ROUNDS = ("A 0-1 D, B 0-1 C", "D 1-0 C, A 0-1 B", "B 0-1 D, C 1-0 A")


def test_the_top_go_on_seeded_by_place():
    group = section("A B C D", *ROUNDS, system="round-robin", total_rounds=3, game="other")
    final = next_phase(group, 3, "knockout", name="Final")
    assert [(player.id, player.seed) for player in final.players] == [("D", 1), ("C", 2), ("B", 3)]
    assert (final.name, final.game, final.rounds, final.total_rounds) == (
        "Final",
        "other",
        [],
        None,
    )
    assert opponents(pair(final)) == {("B", "C")}


def test_whoever_has_withdrawn_is_passed_over():
    group = section(["A", "B", "C", {"id": "D", "away": [{"first_round": 4}]}], *ROUNDS)
    assert [player.id for player in next_phase(group, 2, "knockout").players] == ["C", "B"]


def test_teams_bring_their_rosters():
    group = team_event(4, standings={"ties": "lots"})
    final = next_phase(played(group, pair(group), random.Random(1)), 2, "knockout")
    assert {player.id for player in final.players} == {id for t in final.teams for id in t.players}
    assert len(pair(final).games[0].boards) == 2


@pytest.mark.parametrize(
    ("round", "top", "code"),
    [
        ("A 1-0 D, B * C", 2, "phase-not-finished"),
        ("A 1-0 D, B 1-0 C", 3, "tie-at-the-cut"),
        ("A 1-0 D, B 1-0 C", 5, "too-few-qualifiers"),
    ],
)
def test_a_cut_that_is_not_clear_is_refused(round, top, code):
    with pytest.raises(Refusal) as refusal:
        next_phase(section("A B C D", round), top, "knockout")
    assert refusal.value.code == code
