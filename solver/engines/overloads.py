"""Pairs that would break a limit by themselves. Forbidding them often disposes of the limit."""

from dataclasses import replace

import numpy as np

from pairwright.model.history import Flags, Ints
from pairwright.solver.engines.problem import Limit, LimitPerGroup, PairCost, PairTest, Problem
from pairwright.solver.engines.run import Run


def without_overloads(problem: Problem, run: Run) -> Problem:
    """The same problem with fewer pairs allowed."""
    tests, every_pair = [], replace(problem, allowed=np.less)
    for limit in problem.linear_limits:
        if isinstance(limit, Limit) and limit.family:
            continue
        # Loads mostly count pairs. Only where that would rule some out is a pass worth its time.
        counts = (-1, 0) if np.any(limit.at_most < 0) else (0, 1)
        is_worth_a_pass = run.has(0) and _bearable(problem, limit, *counts)
        if is_worth_a_pass and (
            test := _bearable(problem, limit, *every_pair.extremes(limit.load))
        ):
            tests.append(test)
    return only(problem, tests)


def unloaded(problem: Problem, pairs: Ints) -> Problem | None:
    """A stricter problem, without the pairs that add to the limits that this matching breaks.

    None unless that rules the matching out.
    """
    loads = dict.fromkeys(limit.envelope for limit in problem.limits if not limit.holds(pairs))
    tests = [_adds_nothing(load) for load in loads if load(*pairs.T).max() > 0]
    return only(problem, tests) if tests else None


def _bearable(
    problem: Problem, limit: Limit | LimitPerGroup, lightest: int, heaviest: int
) -> PairTest | None:
    """A pair must fit under the limit even if all the others are as light as can be.

    None where all do.
    """
    if isinstance(limit, Limit):
        most = limit.at_most - lightest * (problem.size // 2 - 1)
        return None if heaviest <= most else lambda a, b: limit.load(a, b) <= most
    others = np.bincount(limit.group + 1, minlength=len(limit.at_most) + 1)[1:] - 1
    room = limit.at_most.astype(object) - min(lightest, 0) * others.astype(object)
    ends = np.iinfo(np.int64)
    by_vertex = np.append(room, ends.max).clip(ends.min, ends.max).astype(np.int64)[limit.group]
    if heaviest <= by_vertex.min():
        return None
    return lambda a, b: limit.load(a, b) <= np.minimum(by_vertex[a], by_vertex[b])


def _adds_nothing(load: PairCost) -> PairTest:
    return lambda a, b: load(a, b) <= 0


def only(problem: Problem, tests: list[PairTest]) -> Problem:
    def allowed(a: Ints, b: Ints) -> Flags:
        cells = problem.allowed(a, b)
        for test in tests:
            cells = cells & test(a, b)
        return cells

    return replace(problem, allowed=allowed) if tests else problem
