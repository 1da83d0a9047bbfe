"""Pairs that would break a limit by themselves. Forbidding them often disposes of the limit."""

from dataclasses import replace

import numpy as np

from pairwright.model.history import Flags, Ints
from pairwright.solver.engines.face import Face
from pairwright.solver.engines.problem import Limit, LimitPerGroup, PairTest, Problem

_TRIES = 4


def without_overloads(problem: Problem, pairs: Ints) -> Problem | None:
    """The same problem with fewer pairs allowed. None unless that rules out this matching."""
    broken = [limit for limit in problem.limits if not limit.holds(pairs)]
    tests = [test for limit in broken if not (test := _bearable(problem, limit))(*pairs.T).all()]
    return _only(problem, tests) if tests else None


def unloaded_matching(problem: Problem, pairs: Ints) -> Ints | None:
    """A last try for a legal matching: without the pairs that add to the limits that it breaks."""
    for _ in range(_TRIES):
        broken = [limit for limit in problem.limits if not limit.holds(pairs)]
        problem = _only(problem, list(map(_adds_nothing, broken)))
        if (face := Face.whole(problem)) is None:
            return None
        if problem.is_solved_by(pairs := face.pairs):
            return pairs
    return None


def _bearable(problem: Problem, limit: Limit | LimitPerGroup) -> PairTest:
    """A pair must fit under the limit even if all the others are as light as can be."""
    lightest, _ = problem.extremes(limit.load)
    if isinstance(limit, Limit):
        most = limit.at_most - lightest * (problem.size // 2 - 1)
        return lambda a, b: limit.load(a, b) <= most
    others = np.bincount(limit.group + 1, minlength=len(limit.at_most) + 1)[1:] - 1
    room = limit.at_most.astype(object) - min(lightest, 0) * others.astype(object)
    ends = np.iinfo(np.int64)
    by_vertex = np.append(room, ends.max).clip(ends.min, ends.max).astype(np.int64)[limit.group]
    return lambda a, b: limit.load(a, b) <= np.minimum(by_vertex[a], by_vertex[b])


def _adds_nothing(limit: Limit | LimitPerGroup) -> PairTest:
    return lambda a, b: limit.load(a, b) <= 0


def _only(problem: Problem, tests: list[PairTest]) -> Problem:
    def allowed(a: Ints, b: Ints) -> Flags:
        cells = problem.allowed(a, b)
        for test in tests:
            cells = cells & test(a, b)
        return cells

    return replace(problem, allowed=allowed)
