import random
from itertools import combinations, permutations

import pytest

from pairwright.model import Refusal
from pairwright.model.berger import schedule_of
from pairwright.model.brackets.layout import bracket_size, seed_lines
from pairwright.model.groups import snake_groups
from pairwright.model.phases import next_phase
from pairwright.solver import pair
from tests.stories import opponents, refusal_of, section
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


def test_a_tie_on_the_cut_line_is_settled_by_naming_who_goes_through():
    group = section("A B C D", "A 1-0 D, B 1-0 C")
    assert [p.id for p in next_phase(group, 3, "knockout", through=["D"]).players] == [*"ABD"]
    for through, code in ((["C", "D"], "tie-at-the-cut"), (["D", "A"], "not-on-the-cut-line")):
        assert (
            refusal_of(lambda t=through: next_phase(group, 3, "knockout", through=t)).code == code
        )


def finished_groups(count):
    """In group `a`, a1 is first and a4 last."""
    rounds = (
        "{0}1 1-0 {0}4, {0}2 1-0 {0}3",
        "{0}3 1-0 {0}4, {0}1 1-0 {0}2",
        "{0}2 1-0 {0}4, {0}1 1-0 {0}3",
    )
    return [
        section([f"{g}{n}" for n in "1234"], *(r.format(g) for r in rounds), name=g)
        for g in "abcdefgh"[:count]
    ]


def meetings(seeds):
    """How many pairs of group-mates can first meet in round 1, in round 2, and so on."""
    size = bracket_size(len(seeds))
    blocks = [[seeds[n - 1][0]] if n <= len(seeds) else [] for n in seed_lines(size)]
    counts = []
    while len(blocks) > 1:
        halves = list(zip(blocks[::2], blocks[1::2], strict=True))
        counts.append(sum(a == b for upper, lower in halves for a in upper for b in lower))
        blocks = [upper + lower for upper, lower in halves]
    return counts


@pytest.mark.parametrize(
    ("count", "top"), [(2, 2), (2, 4), (3, 2), (3, 3), (3, 4), (4, 3), (5, 2), (6, 2)]
)
def test_group_mates_meet_as_late_as_any_seeding_by_place_allows(count, top):
    seeds = [player.id for player in next_phase(finished_groups(count), top, "knockout").players]
    pots = [seeds[n : n + count] for n in range(0, len(seeds), count)]
    assert [{id[1] for id in pot} for pot in pots] == [{str(n + 1)} for n in range(top)]
    draws = [pots[0]]
    for pot in pots[1:]:
        draws = [[*draw, *order] for draw in draws for order in permutations(pot)]
    assert meetings(seeds) == min(map(meetings, draws))


def test_the_four_of_each_of_eight_groups_are_in_four_quarters():
    seeds = [player.id for player in next_phase(finished_groups(8), 4, "knockout").players]
    assert meetings(seeds)[:3] == [0, 0, 0]


@pytest.mark.parametrize("system", ["round-robin", "weighted", "dutch"])
@pytest.mark.parametrize("count", [2, 3, 4])
def test_no_group_mates_open_a_round_robin_or_a_swiss(system, count):
    phase = next_phase(finished_groups(count), 2, system, total_rounds=3)
    assert all(a[0] != b[0] for a, b in opponents(pair(phase)))


def test_in_a_final_pool_of_four_group_mates_meet_after_round_one():
    schedule = schedule_of(next_phase(finished_groups(2), 2, "round-robin"))
    assert [all(a[0] == b[0] for a, b in schedule.pairs(n)) for n in (1, 2, 3)] == [0, 0, 1]


def test_groups_that_share_ids_keep_everyone():
    group = section([{"id": "1", "name": "Ana"}, "2"], "1 1-0 2")
    other = section([{"id": "1", "name": "Bo"}, "2"], "1 1-0 2")
    assert next_phase([group, other], 1, "knockout").names == {"1": "Ana", "bo": "Bo"}


def test_a_preset_goes_on_into_the_top_cut():
    cut = next_phase(section("A B C D", *ROUNDS, preset="magic"), 2, "knockout")
    assert (cut.preset, cut.scoring.win, len(pair(cut).games)) == ("magic", 3, 1)


def test_seeds_snake_through_the_groups_by_rating():
    players = [{"id": str(n), "rating": 2000 - n} for n in range(10, 0, -1)]
    groups, _ = snake_groups(section(players), 3)
    assert {group.name: " ".join(group.names) for group in groups} == {
        "Group A": "1 6 7",
        "Group B": "2 5 8",
        "Group C": "3 4 9 10",
    }
    assert refusal_of(lambda: snake_groups(section(5), 3)).code == "too-many-groups"


@pytest.mark.parametrize("seed", range(10))
def test_clubs_are_spread_as_well_as_the_pots_allow(seed):
    rng = random.Random(seed)
    club = {n: rng.choice("XYZW") for n in range(12)}
    groups, _ = snake_groups(section([{"id": str(n), "club": c} for n, c in club.items()]), 3)
    drawn = [[int(id) for id in group.names] for group in groups]
    assert all([n // 3 for n in group] == [0, 1, 2, 3] for group in drawn)

    def clashes(groups):
        return sum(club[a] == club[b] for group in groups for a, b in combinations(group, 2))

    draws = [[(0, 1, 2)]]
    for pot in (3, 6, 9):
        draws = [[*draw, order] for draw in draws for order in permutations(range(pot, pot + 3))]
    assert clashes(drawn) == min(clashes(zip(*draw, strict=True)) for draw in draws)


def test_players_are_not_sent_into_a_system_for_teams():
    played = section("A B C D", *ROUNDS)
    assert refusal_of(lambda: next_phase(played, 2, "team-swiss")).code == "needs-teams"
    assert refusal_of(lambda: snake_groups(section(8), 2, "team-swiss")).code == "needs-teams"
