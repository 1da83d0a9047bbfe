"""Edmonds' blossom algorithm on every allowed pair. It shares nothing with the relaxation."""

from itertools import accumulate
from operator import mul

import numpy as np
import rustworkx

from pairwright.model.history import Ints
from pairwright.model.notices import Phrase, Refusal
from pairwright.solver.engines.problem import TIE_BREAK, Matching, Problem

# rustworkx works in signed 128-bit integers, and adds and doubles weights.
_MAX_WEIGHT = 2**124
# The graph grows with the square of the size, and the search with its cube.
_MAX_SIZE = 3_000

TIE_BREAK_DROPPED = Phrase(
    "tie-break-dropped",
    "The blossom solver had no room for the tie-break. This round is optimal, but another "
    "solver may choose an equally good one.",
)


class BlossomHasNoLimits(Refusal):
    code = "blossom-has-no-limits"
    message = "The blossom solver cannot keep limits over the whole round. Use cpsat or milp."


class TooLargeForBlossom(Refusal):
    code = "too-large-for-blossom"
    message = "This round is too large for the blossom solver. Use cpsat or milp."
    kind = "limit"


def solve(problem: Problem) -> Matching | None:
    """Packs the objectives into one weight, each as a digit too wide for the next to carry into.

    A digit need only be wider than its value in the best matching. So where they do not all fit,
    the first ones are solved, which makes room for more.
    """
    if problem.limits:
        raise BlossomHasNoLimits(field="solver")
    if problem.size > _MAX_SIZE:
        raise TooLargeForBlossom(field="solver")
    pairs, objectives = problem.pairs(), problem.objectives
    values: list[int] = []
    while True:
        costs = [objective.cost(*pairs.T) for objective in objectives]
        most = values + [_most_in_all(problem.size, pairs, cost) for cost in costs[len(values) :]]
        count = sum(room <= _MAX_WEIGHT for room in accumulate((m + 1 for m in most), mul))
        if (chosen := _cheapest(problem.size, pairs, costs[:count], most[:count])) is None:
            return None
        if count == len(objectives):
            return Matching(chosen)
        if count == len(values):
            if objectives[count].name != TIE_BREAK:
                raise TooLargeForBlossom(field="solver")
            return Matching(chosen, warnings=[TIE_BREAK_DROPPED()])
        values = [objective.value(chosen) for objective in objectives[:count]]
        pairs = pairs[np.all([cost <= v for cost, v in zip(costs, values, strict=False)], axis=0)]


def _cheapest(size: int, pairs: Ints, costs: list[Ints], most: list[int]) -> Ints | None:
    packed, ceiling = np.zeros(len(pairs), dtype=object), 1
    for cost, digit in zip(costs, most, strict=True):
        if digit:
            packed, ceiling = packed * (digit + 1) + cost.astype(object), ceiling * (digit + 1)
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.add_nodes_from([None] * size)
    graph.add_edges_from(list(zip(*pairs.T.tolist(), (ceiling - packed).tolist(), strict=True)))
    chosen = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    if 2 * len(chosen) < size:
        return None
    return np.array(sorted(sorted(pair) for pair in chosen), dtype=np.int64).reshape(-1, 2)


def _most_in_all(size: int, pairs: Ints, cost: Ints) -> int:
    """No matching costs more: each pair is charged to its larger vertex, of which half are used."""
    dearest = np.zeros(size, dtype=np.int64)
    np.maximum.at(dearest, pairs[:, 1], cost)
    return sum(np.sort(dearest)[size // 2 :].tolist())
