"""rustworkx's blossom algorithm on every allowed pair. It shares no search with the stages."""

import numpy as np

from pairwright.model.history import Ints
from pairwright.solver.engines.blocks import Table
from pairwright.solver.engines.packing import packed
from pairwright.solver.engines.problem import Incumbent, Problem
from pairwright.solver.engines.run import Run

# rustworkx works in signed 128-bit integers, and adds and doubles weights.
MAX_WEIGHT = 2**124
# The graph grows with the square of the size, and the search with its cube.
_MAX_SIZE = 3_000
# Ten times what was measured, for each vertex and pair, since a pass cannot be interrupted.
_SECONDS_A_STEP = 1e-7


class DoesNotFit(Exception):
    """The problem is too large for rustworkx's integers, or for the time that is left."""


def solve(problem: Problem, run: Run) -> Incumbent | None:
    if problem.size > _MAX_SIZE:
        raise DoesNotFit
    return solve_on(problem, pairs, [], run) if len(pairs := problem.pairs()) else None


def solve_on(problem: Problem, pairs: Ints, values: list[int], run: Run) -> Incumbent | None:
    """On pairs that hold the best matching, whose first `values` are known.

    Where the objectives do not all fit one weight, solving the first makes room for more.
    """
    size, objectives = problem.size, problem.objectives
    while True:
        if not run.has(_SECONDS_A_STEP * size * len(pairs)):
            raise DoesNotFit
        a, b = np.ascontiguousarray(pairs.T)
        costs = (objective.cost(a, b) for objective in objectives)
        weights, count = packed(size, pairs, costs, MAX_WEIGHT, values)
        if values and count <= len(values):
            raise DoesNotFit
        run.uses("blossom")
        if (chosen := cheapest_matching(size, pairs, weights)) is None:
            return None
        values = [objective.value(chosen) for objective in objectives[:count]]
        if count == len(objectives):
            return Incumbent(chosen, values)
        for objective, value in zip(objectives, values, strict=False):
            cost = objective.cost(*pairs.T)
            pairs = pairs[cost <= value - int(cost.min()) * (size // 2 - 1)]


def cheapest_matching(size: int, pairs: Ints, costs: Table) -> Ints | None:
    import rustworkx

    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.add_nodes_from([None] * size)
    weights = (costs.max() + 1 - costs).tolist()
    graph.add_edges_from(list(zip(*pairs.T.tolist(), weights, strict=True)))
    chosen = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return np.array(sorted(map(sorted, chosen))) if 2 * len(chosen) == size else None
