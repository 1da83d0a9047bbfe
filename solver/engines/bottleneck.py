"""Objectives that count the worst pair, by the threshold method for bottleneck problems.

The least threshold is sought under which the earlier objectives can still reach their best
values. Pairs above it are then forbidden, which leaves a problem with one objective fewer.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from pairwright.model.history import Ints
from pairwright.solver.engines.problem import Incumbent, PairCost, Problem, refuse_too_large
from pairwright.solver.errors import OutOfTime

Engine = Callable[[Problem], Incumbent | None]
"""It takes only sums. None means that there is no matching."""


def solve(problem: Problem, probe: Engine, last: Engine) -> Incumbent | None:
    """`probe` finds the thresholds, and `last` solves the problem that they leave."""
    objectives = problem.objectives
    at = next((n for n, objective in enumerate(objectives) if objective.is_worst), None)
    if at is None:
        return last(problem)
    earlier, worst = replace(problem, objectives=objectives[:at]), objectives[at]
    if (best := probe(earlier)) is None or best.bounds[:at] != earlier.values(best.pairs):
        return best
    pairs, settled, thresholds = best.pairs, best.bounds[:at], _thresholds(problem, worst.cost)
    low = middle = 0
    try:
        while low < (high := int(np.searchsorted(thresholds, worst.value(pairs)))):
            # The first threshold is often the answer.
            middle = (low + high) // 2 if low else 0
            found = probe(_up_to(earlier, worst.cost, thresholds[middle]))
            if found and earlier.values(found.pairs) == settled:
                pairs = found.pairs
            elif found is None or found.bounds > settled:
                low = middle + 1
            else:
                break
        bounds = [*settled, int(thresholds[low])]
        if low < high:
            return Incumbent(pairs, bounds)
        others = replace(problem, objectives=objectives[:at] + objectives[at + 1 :])
        rest = solve(_up_to(others, worst.cost, thresholds[low]), probe, last)
    except OutOfTime:
        return Incumbent(pairs, [*settled, int(thresholds[low])])
    assert rest is not None, "the matching at hand keeps the threshold"
    later = rest.bounds[at:] if rest.bounds[:at] == settled else []
    return Incumbent(min(rest.pairs, pairs, key=problem.values), bounds + later)


def _up_to(problem: Problem, cost: PairCost, threshold: int) -> Problem:
    return replace(problem, allowed=lambda a, b: problem.allowed(a, b) & (cost(a, b) <= threshold))


def _thresholds(problem: Problem, cost: PairCost) -> Ints:
    """The costs that occur, rising from the least that leaves every vertex a pair."""
    none = np.iinfo(np.int64).max
    cheapest, found = np.full(problem.size, none), []
    for a, b, allowed in problem.blocks():
        cells = np.where(allowed, cost(a, b), np.int64(none))
        np.minimum.at(cheapest, a[:, 0], cells.min(axis=1))
        np.minimum.at(cheapest, b[0], cells.min(axis=0))
        found.append(np.unique(cells[allowed]))
    costs = np.unique(np.concatenate(found))
    refuse_too_large(int(costs[0]), int(costs[-1]))
    thresholds: Ints = costs[costs >= cheapest.max()]
    return thresholds
