"""Any legal matching, quickly: to start a large search from, or to end one that is out of time."""

import numpy as np

from pairwright.model.history import Ints
from pairwright.solver.engines.cardinality import largest_matching
from pairwright.solver.engines.face import Face
from pairwright.solver.engines.matching.bitsets import as_sets
from pairwright.solver.engines.matching.trees import perfect_matching
from pairwright.solver.engines.problem import Problem


def completion(problem: Problem, whole: Face, at_hand: Ints) -> Ints | None:
    """Keeps as many of the first pairs at hand as it can. Without limits, None means there is none.

    Under limits it also tries the pairs at hand that add to no limit.
    """
    size = problem.size
    pairs = largest_matching(size, at_hand).pairs
    if not problem.limits:
        return pairs if 2 * len(pairs) == size else _with_any_pairs(size, whole, pairs)
    if not problem.is_solved_by(pairs):
        for limit in problem.limits:
            at_hand = at_hand[limit.load(*at_hand.T) <= 0]
        pairs = largest_matching(size, at_hand).pairs
    return pairs if problem.is_solved_by(pairs) else None


def _with_any_pairs(size: int, whole: Face, start: Ints) -> Ints | None:
    allowed = np.zeros((size, size), dtype=bool)
    for a, b, live in whole.blocks:
        allowed[a, b] = live
    edges = dict(enumerate(as_sets(allowed | allowed.T)))
    hint = dict(np.vstack([start, start[:, ::-1]]).tolist())
    mate = perfect_matching(edges, (1 << size) - 1, hint)
    return None if mate is None else np.array([pair for pair in mate.items() if pair[0] < pair[1]])
