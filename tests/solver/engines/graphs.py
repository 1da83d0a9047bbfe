"""Seeded problems on bare graphs."""

import numpy as np

from pairwright.solver.engines import best_matching
from pairwright.solver.engines.problem import (
    MAX_COST,
    Limit,
    LimitPerGroup,
    Objective,
    Problem,
    tie_break,
)

SOLVERS = ("auto", "cpsat", "milp", "blossom")


def lookup(table):
    return lambda a, b: table[a, b]


def problem_of(allowed, *costs, limits=(), worst=()):
    objectives = [Objective(f"cost-{n}", lookup(cost), n in worst) for n, cost in enumerate(costs)]
    hashed = tie_break(np.arange(len(allowed)))
    return Problem(len(allowed), lookup(allowed), [*objectives, hashed], list(limits))


def random_costs(rng, shape):
    """Of either sign, from nearly all alike to as large as is allowed."""
    top = int(rng.choice([1, 3, 100, MAX_COST]))
    if top == MAX_COST and rng.random() < 0.5:
        return rng.integers(-1, 2, shape) * (top - 2) + rng.integers(-2, 3, shape)
    return rng.integers(-top * rng.integers(2), top + 1, shape)


def random_limit(rng, size):
    loads = lookup(rng.integers(-rng.integers(2), 3, (size, size)))
    if rng.random() < 0.5:
        return Limit("limit", loads, int(rng.integers(-1, 4)))
    groups = int(rng.choice([2, 3, size]))
    group = rng.integers(-1, groups, size) if groups < size else np.arange(size)
    return LimitPerGroup("family", loads, group, rng.integers(0, 3, groups) + (groups == size))


def random_problem(seed, size=None, limits=0, worst=0.0):
    rng = np.random.default_rng(seed)
    size = size or 2 * int(rng.integers(1, 7))
    allowed = rng.random((size, size)) < rng.choice([0.35, 0.6, 1])
    costs = [random_costs(rng, allowed.shape) for _ in range(rng.integers(1, 4))]
    rows = [random_limit(rng, size) for _ in range(limits)]
    worsts = [n for n in range(len(costs)) if rng.random() < worst]
    return problem_of(allowed, *costs, limits=rows, worst=worsts)


def pairs_of(problem, solver):
    """The solver's proved matching as a list of pairs, or None."""
    matching = best_matching(problem, solver)
    assert matching is None or matching.bound is None
    return matching and matching.pairs.tolist()
