"""Edmonds' blossom algorithm on every allowed pair. It shares nothing with the relaxation."""

import numpy as np
import rustworkx

from pairwright.model.history import Ints
from pairwright.model.notices import Phrase, Refusal
from pairwright.solver.problem import TIE_BREAK, Matching, Problem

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
    """Packs the objectives into one weight, each as a digit too wide for the next to carry into."""
    if problem.limits:
        raise BlossomHasNoLimits(field="solver")
    if problem.size > _MAX_SIZE:
        raise TooLargeForBlossom(field="solver")
    pairs = problem.pairs()
    packed, ceiling, warnings = np.zeros(len(pairs), dtype=object), 1, []
    for objective in problem.objectives:
        cost = objective.cost(*pairs.T)
        base = _most_in_all(problem.size, pairs, cost) + 1
        if ceiling * base <= _MAX_WEIGHT:
            packed, ceiling = packed * base + cost.astype(object), ceiling * base
        elif objective.name == TIE_BREAK:
            warnings.append(TIE_BREAK_DROPPED())
        else:
            raise TooLargeForBlossom(field="solver")
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.add_nodes_from([None] * problem.size)
    graph.add_edges_from(list(zip(*pairs.T.tolist(), (ceiling - packed).tolist(), strict=True)))
    chosen = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    if 2 * len(chosen) < problem.size:
        return None
    ordered = np.array(sorted(sorted(pair) for pair in chosen), dtype=np.int64)
    return Matching(ordered.reshape(-1, 2), warnings=warnings)


def _most_in_all(size: int, pairs: Ints, cost: Ints) -> int:
    """No matching costs more: each pair is charged to its larger vertex, of which half are used."""
    dearest = np.zeros(size, dtype=np.int64)
    np.maximum.at(dearest, pairs[:, 1], cost)
    return sum(np.sort(dearest)[size // 2 :].tolist())
