"""The back ends on bare graphs, against exhaustive search and against each other."""

import itertools
from dataclasses import replace

import networkx as nx
import numpy as np
import pytest

from pairwright.model.notices import Refusal
from pairwright.solver.engines import best_matching, relaxation, run
from pairwright.solver.engines.cardinality import largest_matching
from pairwright.solver.engines.odd_sets import broken_odd_sets
from pairwright.solver.engines.problem import Limit, Objective, Problem, tie_break
from pairwright.solver.errors import OutOfTime
from tests.exhaustive import SOLVERS, best_by_search


@pytest.fixture
def unpacked(monkeypatch):
    """Small problems take a stage for each objective, as large ones do."""


def lookup(table):
    return lambda a, b: table[a, b]


def problem_of(allowed, *costs, limits=()):
    objectives = [Objective(f"cost-{n}", lookup(cost)) for n, cost in enumerate(costs)]
    hashed = tie_break(np.arange(len(allowed)))
    return Problem(len(allowed), lookup(allowed), [*objectives, hashed], list(limits))


def random_problem(seed, size=None, limits=0):
    rng = np.random.default_rng(seed)
    shape = (size or 2 * rng.integers(1, 7),) * 2
    allowed = rng.random(shape) < rng.choice([0.35, 0.6, 1])
    costs = [rng.integers(0, rng.choice([2, 4, 100]), shape) for _ in range(rng.integers(1, 4))]
    loads = [lookup(rng.integers(-1, 3, shape)) for _ in range(limits)]
    rows = [Limit("limit", load, int(rng.integers(-1, 2))) for load in loads]
    return problem_of(allowed, *costs, limits=rows)


def pairs_of(problem, solver):
    matching = best_matching(problem, solver)
    assert matching is None or matching.bound is None
    return matching and matching.pairs.tolist()


@pytest.mark.parametrize(("solver", "count"), [("cpsat", 400), ("blossom", 400), ("milp", 60)])
def test_random_graphs_equal_exhaustive_search(unpacked, solver, count):
    impossible = 0
    for seed in range(count):
        problem = random_problem(seed)
        expected = best_by_search(problem)
        assert pairs_of(problem, solver) == expected, seed
        impossible += expected is None
    assert count / 20 < impossible < count / 2


def test_cpsat_proves_the_optimum_under_limits():
    for seed in range(100):
        problem = random_problem(seed, limits=1 + seed % 2)
        assert pairs_of(problem, "cpsat") == best_by_search(problem), seed


def test_milp_under_limits_claims_only_what_the_bound_proves():
    unproved = 0
    for seed in range(40):
        problem = random_problem(seed, size=10, limits=1)
        matching, expected = best_matching(problem, "milp"), best_by_search(problem)
        assert (matching and matching.pairs.tolist()) == expected, seed
        if matching and matching.bound:
            [(name, bound)] = matching.bound.items()
            objective = next(o for o in problem.objectives if o.name == name)
            assert bound < objective.value(matching.pairs)
            unproved += 1
    assert unproved


@pytest.mark.parametrize("solver", ["cpsat", "milp"])
@pytest.mark.parametrize("top", [10**14, 10**15 - 10**12])
def test_one_weighted_criterion_is_exact_to_the_unit(solver, top):
    for seed in range(6):
        rng, shape = np.random.default_rng(seed), (60, 60)
        group = np.sort(rng.integers(0, 9, 60))
        cost = np.square(group[:, None] - group) * (top // 64)
        cost += rng.integers(0, 3, shape) * 10**8 + rng.integers(0, 3, shape)
        problem = problem_of(rng.random(shape) < 0.5, cost)
        assert pairs_of(problem, solver) == pairs_of(problem, "blossom"), seed


def test_points_in_a_plane_need_nested_odd_sets():
    for seed in range(8):
        points = np.random.default_rng(seed).random((80, 2))
        distance = (1000 * np.linalg.norm(points[:, None] - points, axis=2)).astype(np.int64)
        problem = problem_of(np.ones((80, 80), dtype=bool), distance // 50, distance)
        assert pairs_of(problem, "cpsat") == pairs_of(problem, "blossom"), seed


def test_cpsat_takes_over_where_the_duals_cannot_be_made_whole(unpacked, monkeypatch):
    monkeypatch.setattr(relaxation, "_SCALE", 1)
    for seed in range(80):
        problem = random_problem(seed)
        assert pairs_of(problem, "cpsat") == best_by_search(problem), seed


@pytest.mark.parametrize(("hubs", "is_possible"), [(6, False), (8, True)])
def test_odd_cliques_that_meet_only_through_a_few_hubs(hubs, is_possible):
    clique = np.random.default_rng(0).permutation(np.repeat(np.arange(9), [hubs] + [31] * 8))
    allowed = (clique[:, None] == clique) | (clique[:, None] * clique == 0)
    problem = problem_of(allowed, np.abs(np.arange(len(clique))[:, None] - np.arange(len(clique))))
    found = pairs_of(problem, "cpsat")
    assert (found is not None) == is_possible
    assert found == pairs_of(problem, "blossom")


@pytest.mark.parametrize(("limits", "small"), [(0, 0), (0, 64), (1, 0)])
def test_a_search_cut_short_anywhere_is_legal_and_its_bound_is_true(monkeypatch, limits, small):
    outcomes = set()
    for seed, ticks in itertools.product(range(12), [1, 2, 3, 5, 8, 13, 99]):
        problem = random_problem(seed, size=12, limits=limits)
        if (best := best_by_search(problem)) is None:
            continue
        monkeypatch.setattr(run, "monotonic", itertools.count(step=60).__next__)
        try:
            matching = best_matching(problem, "cpsat", 60 * ticks)
        except OutOfTime:
            assert limits
            outcomes.add("out of time")
            continue
        assert sorted(matching.pairs.ravel()) == list(range(12))
        assert problem.allowed(*matching.pairs.T).all()
        assert all(limit.holds(matching.pairs) for limit in problem.limits)
        outcomes.add("feasible" if matching.bound else "optimal")
        for objective in problem.objectives:
            optimum = objective.value(np.array(best))
            if objective.name in (matching.bound or {}):
                assert matching.bound[objective.name] <= optimum
                break
            assert objective.value(matching.pairs) == optimum
    assert outcomes >= {"feasible", "optimal"} | ({"out of time"} if limits else set())


@pytest.mark.parametrize("top", [1, 10**6, 10**13])
def test_a_head_start_changes_no_answer(unpacked, monkeypatch, top):
    monkeypatch.setattr(relaxation, "_LARGE", 2)
    monkeypatch.setattr(relaxation, "_DENSE", 0)
    for seed in range(8):
        rng, places = np.random.default_rng(seed), np.arange(40)
        group, distance = np.sort(rng.integers(0, 5, 40)), places - places[:, None]
        costs = np.square(group[:, None] - group), top * np.square(np.abs(distance) % 9 - 4)
        problem = problem_of(rng.random((40, 40)) < rng.choice([0.1, 0.5]), *costs)
        assert pairs_of(problem, "cpsat") == pairs_of(problem, "blossom"), seed


def test_blossom_makes_room_by_solving_the_first_objectives_first():
    for seed in range(20):
        rng = np.random.default_rng(seed)
        costs = [rng.choice([0, 1, 10**15], (10, 10), p=[0.5, 0.4, 0.1]) for _ in range(4)]
        problem = problem_of(np.ones((10, 10), dtype=bool), *costs)
        assert pairs_of(problem, "blossom") == best_by_search(problem), seed


def test_blossom_drops_the_tie_break_when_it_has_no_room_and_says_so():
    rng = np.random.default_rng(0)
    costs = [rng.integers(0, 10**15, (8, 8)) for _ in range(3)]
    problem = problem_of(np.ones((8, 8), dtype=bool), *costs[:2])
    matching = best_matching(problem, "blossom")
    assert [warning.code for warning in matching.warnings] == ["tie-break-dropped"]
    assert matching.pairs.tolist() == best_by_search(problem)
    with pytest.raises(Refusal, match="too large for the blossom solver"):
        best_matching(problem_of(np.ones((8, 8), dtype=bool), *costs), "blossom")


@pytest.mark.parametrize("solver", SOLVERS)
def test_without_objectives_any_perfect_matching_will_do(solver):
    path = np.eye(6, k=1, dtype=bool)
    assert pairs_of(replace(problem_of(path), objectives=[]), solver) == [[0, 1], [2, 3], [4, 5]]


def test_the_largest_matching_comes_with_its_proof():
    for seed in range(300):
        graph = nx.gnm_random_graph(24, 12 + seed % 30, seed)
        found = largest_matching(24, np.array(graph.edges))
        assert nx.is_matching(graph, {tuple(pair) for pair in found.pairs.tolist()})
        assert len(found.odd_sets) - len(found.barrier) == 24 - 2 * len(found.pairs)
        graph.remove_nodes_from(found.barrier)
        components = [sorted(part) for part in nx.connected_components(graph) if len(part) % 2]
        assert sorted(components) == sorted(sorted(part) for part in found.odd_sets)


def test_two_triangles_thinly_joined_are_cut_apart():
    triangles = [(0, 1), (1, 2), (0, 2), (3, 4), (4, 5), (3, 5)]
    pairs, shares = np.array([*triangles, (0, 3), (1, 4), (2, 5)]), [0.4] * 6 + [0.2] * 3
    [members] = broken_odd_sets(6, pairs, np.array(shares))
    assert np.flatnonzero(members).tolist() in ([0, 1, 2], [3, 4, 5])
