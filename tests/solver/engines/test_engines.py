"""The engines on bare graphs, against exhaustive search and against rustworkx."""

import itertools
from dataclasses import replace

import numpy as np
import pytest
import rustworkx
from ortools.linear_solver import pywraplp
from ortools.sat.python import cp_model

from pairwright.model.notices import Refusal
from pairwright.solver.engines import best_matching, blossom, dispatch, limited, run
from pairwright.solver.engines.blocks import cheapest, in_blocks
from pairwright.solver.engines.odd_sets import broken_odd_sets
from pairwright.solver.engines.problem import MAX_COST, Limit, LimitPerGroup
from pairwright.solver.errors import OutOfTime
from tests.exhaustive import best_of_all
from tests.solver.engines.graphs import (
    SOLVERS,
    lookup,
    pairs_of,
    problem_of,
    random_problem,
)


@pytest.fixture(params=[0, 600], ids=["large", "medium"])
def in_stages(request, monkeypatch):
    """Small problems are solved as larger ones are."""
    monkeypatch.setattr(dispatch, "_SMALL", 0)
    monkeypatch.setattr(dispatch, "_MEDIUM", request.param)


def test_every_size_of_field_has_an_exact_method(in_stages):
    for seed in range(150):
        problem = random_problem(seed, worst=0.25)
        assert pairs_of(problem, "auto") == best_of_all(problem), seed


def everyone(size):
    return np.ones((size, size), dtype=bool)


def distances(seed, size, dimensions):
    points = np.random.default_rng(seed).random((size, dimensions))
    return (1000 * np.linalg.norm(points[:, None] - points, axis=2)).astype(np.int64)


@pytest.mark.parametrize(
    ("solver", "count"), [("auto", 100), ("blossom", 150), ("cpsat", 50), ("milp", 50)]
)
def test_sums_and_worst_pairs_of_any_sign_and_size_equal_exhaustive_search(solver, count):
    impossible = 0
    for seed in range(count):
        problem = random_problem(seed, worst=0.25)
        expected = best_of_all(problem)
        assert pairs_of(problem, solver) == expected, seed
        impossible += expected is None
    assert count / 20 < impossible < count / 2


def test_our_own_blossom_alone_equals_exhaustive_search(monkeypatch):
    monkeypatch.setattr(blossom, "_MAX_SIZE", 0)
    for seed in range(150):
        problem = random_problem(seed)
        assert pairs_of(problem, "blossom") == best_of_all(problem), seed


@pytest.mark.parametrize(("solver", "count"), [("auto", 120), ("cpsat", 30), ("milp", 30)])
def test_the_optimum_under_limits_is_proved(solver, count):
    for seed in range(count):
        problem = random_problem(seed, limits=1 + seed % 2, worst=0.2)
        assert pairs_of(problem, solver) == best_of_all(problem), seed


def test_trying_a_sample_of_the_pairs_first_leaves_the_optimum(monkeypatch):
    monkeypatch.setattr(limited, "_MANY_PAIRS_A_VERTEX", 0.25)
    for seed in range(40):
        problem = random_problem(seed, size=10, limits=2)
        assert pairs_of(problem, "auto") == best_of_all(problem), seed


def test_blossom_keeps_a_limit_or_says_that_it_cannot():
    outcomes = set()
    for seed in range(80):
        problem = random_problem(seed, limits=1, worst=0.2)
        try:
            assert pairs_of(problem, "blossom") == best_of_all(problem), seed
            outcomes.add("kept")
        except Refusal as refusal:
            outcomes.add(refusal.code)
    assert outcomes == {"kept", "blossom-has-no-limits"}


def test_a_limit_for_each_vertex_only_removes_pairs():
    far, size = distances(0, 120, 1), 120
    family = LimitPerGroup("near", lookup(1 * (far < 30)), np.arange(size), np.zeros(size, int))
    matching = best_matching(problem_of(everyone(size), far, limits=[family]), "blossom")
    assert matching.pairs.tolist() == pairs_of(problem_of(far >= 30, far), "auto")


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize("worst", [(), (0,)])
@pytest.mark.parametrize("cost", [MAX_COST + 1, -MAX_COST - 1, 2**63 - 1, -(2**63)])
def test_a_cost_beyond_the_limit_is_refused(solver, worst, cost):
    costs = np.where(np.eye(4, k=1), cost, 0)
    with pytest.raises(Refusal, match="too large"):
        best_matching(problem_of(everyone(4), costs, worst=worst), solver)


@pytest.mark.parametrize(
    ("solver", "method", "owner", "call"),
    [
        ("cpsat", "cpsat", cp_model.CpSolver, "solve"),
        ("milp", "cbc", pywraplp.Solver, "Solve"),
        ("blossom", "blossom", rustworkx, "max_weight_matching"),
    ],
)
@pytest.mark.parametrize("size", [6, 120])
def test_a_named_solver_really_runs(monkeypatch, solver, method, owner, call, size):
    real, calls = getattr(owner, call), []
    monkeypatch.setattr(owner, call, lambda *a, **k: calls.append(1) or real(*a, **k))
    problem = problem_of(everyone(size), distances(0, size, 2))
    assert best_matching(problem, solver).method[-1] == method
    assert len(calls) == 1


def test_auto_lists_only_what_ran():
    halves = np.square(np.arange(200) - np.arange(200)[:, None] - 100)
    assert best_matching(problem_of(everyone(200), halves)).method == ["assignment"]
    problem = problem_of(everyone(200), distances(0, 200, 2))
    assert best_matching(problem).method == ["assignment", "blossom"]
    assert best_matching(problem_of(everyone(6), halves)).method == ["blossom"]


def test_a_cbc_that_cannot_start_is_a_refusal(monkeypatch):
    monkeypatch.setattr(pywraplp.Solver, "CreateSolver", lambda name: None)
    with pytest.raises(Refusal, match="CBC, which cannot start"):
        best_matching(problem_of(everyone(4)), "milp")


@pytest.mark.parametrize("top", [10**14, 10**15 - 10**12])
def test_one_weighted_criterion_is_exact_to_the_unit(in_stages, top):
    for seed in range(6):
        rng, shape = np.random.default_rng(seed), (60, 60)
        group = np.sort(rng.integers(0, 9, 60))
        cost = np.square(group[:, None] - group) * (top // 64)
        cost += rng.integers(0, 3, shape) * 10**8 + rng.integers(0, 3, shape)
        problem = problem_of(rng.random(shape) < 0.5, np.abs(group[:, None] - group), cost)
        assert pairs_of(problem, "auto") == pairs_of(problem, "blossom"), seed


def test_duals_beyond_64_bits_are_exact(in_stages):
    # Along a path whose only matching takes every dear pair, each dual exceeds the one before.
    size = 80
    path, dear = np.eye(size, k=1, dtype=bool), MAX_COST * (np.arange(size) % 2 == 0)
    path[-4:, -4:] = True
    costs = dear[:, None] - np.arange(size) % 3
    problem = problem_of(path, costs)
    assert pairs_of(problem, "auto") == pairs_of(problem, "blossom")


@pytest.mark.parametrize("dimensions", [1, 2])
def test_distances_need_nested_odd_sets(dimensions):
    for seed in range(5):
        distance = distances(seed, 120, dimensions)
        problem = problem_of(everyone(120), distance // 50, distance)
        assert pairs_of(problem, "auto") == pairs_of(problem, "blossom"), seed


@pytest.mark.parametrize(("hubs", "is_possible"), [(6, False), (8, True)])
def test_odd_cliques_that_meet_only_through_a_few_hubs(hubs, is_possible):
    clique = np.random.default_rng(0).permutation(np.repeat(np.arange(9), [hubs] + [31] * 8))
    allowed = (clique[:, None] == clique) | (clique[:, None] * clique == 0)
    problem = problem_of(allowed, np.abs(np.arange(len(clique))[:, None] - np.arange(len(clique))))
    found = pairs_of(problem, "auto")
    assert (found is not None) == is_possible
    assert found == pairs_of(problem, "blossom")


@pytest.mark.parametrize(("solver", "limits"), [("auto", 0), ("blossom", 0), ("auto", 1)])
def test_a_search_cut_short_anywhere_is_legal_and_its_bound_is_true(monkeypatch, solver, limits):
    outcomes = set()
    for seed in range(10):
        problem = random_problem(seed, size=10, limits=limits, worst=0.3)
        if (best := best_of_all(problem)) is None:
            continue
        for ticks in [1, 2, 3, 5, 8, 13, 21, 34, 9999]:
            monkeypatch.setattr(run, "monotonic", itertools.count(step=60).__next__)
            try:
                matching = best_matching(problem, solver, 60 * ticks)
            except OutOfTime:
                assert limits
                continue
            assert sorted(matching.pairs.ravel()) == list(range(10))
            assert problem.allowed(*matching.pairs.T).all()
            assert all(limit.holds(matching.pairs) for limit in problem.limits)
            outcomes.add("feasible" if matching.bound else "optimal")
            for objective in problem.objectives:
                optimum = objective.value(np.array(best))
                if objective.name in (matching.bound or {}):
                    assert matching.bound[objective.name] <= optimum
                    break
                assert objective.value(matching.pairs) == optimum
    assert outcomes == {"feasible", "optimal"}


def test_blossom_starts_no_pass_of_rustworkx_that_could_outlast_the_limit(monkeypatch):
    monkeypatch.setattr(run, "monotonic", lambda: 0)
    problem = problem_of(everyone(200), distances(0, 200, 2))
    expected = pairs_of(problem, "blossom")
    monkeypatch.delattr(rustworkx, "max_weight_matching")
    assert best_matching(problem, "blossom", 0.01).pairs.tolist() == expected


def test_out_of_time_is_not_impossible():
    far = distances(0, 12, 2)
    problem = problem_of(everyone(12), far, limits=[Limit("far", lookup(-1 * (far > 600)), -4)])
    assert best_of_all(problem)
    with pytest.raises(OutOfTime):
        best_matching(problem, time_limit=1e-9)


@pytest.mark.parametrize("solver", SOLVERS)
def test_without_objectives_any_perfect_matching_will_do(solver):
    path = np.eye(6, k=1, dtype=bool)
    assert pairs_of(replace(problem_of(path), objectives=[]), solver) == [[0, 1], [2, 3], [4, 5]]


def test_ties_go_to_other_columns_in_each_block():
    vertices, drawn = np.arange(3000), set()
    for a in in_blocks(vertices):
        live = np.ones((len(a), len(vertices)), dtype=bool)
        drawn.update(cheapest((a, vertices[None, :], live), 0 * live, 4)[:, 1].tolist())
    # Four independent draws for each column would miss one in e⁴.
    assert len(drawn) > 0.9 * len(vertices)


def test_two_triangles_thinly_joined_are_cut_apart():
    triangles = [(0, 1), (1, 2), (0, 2), (3, 4), (4, 5), (3, 5)]
    pairs, shares = np.array([*triangles, (0, 3), (1, 4), (2, 5)]), [0.4] * 6 + [0.2] * 3
    [members] = broken_odd_sets(6, pairs, np.array(shares))
    assert np.flatnonzero(members).tolist() in ([0, 1, 2], [3, 4, 5])
