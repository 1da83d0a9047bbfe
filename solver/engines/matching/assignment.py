"""One large stage as an OR-Tools assignment model, in which every vertex is on both sides.

It gives duals such that no edge costs less than the duals of its two ends together.
"""

import numpy as np

from pairwright.model.history import Ints
from pairwright.solver.engines.duals import assignment_duals
from pairwright.solver.engines.matching.bitsets import Edges, members, union

_NO_EDGE = 2**60


def assign_classes(edges: Edges, classes: list[int], costs: Ints) -> Ints:
    """Twice each class's dual, where a class stands for all its vertices and has all their edges.

    Its size does not depend on the number of vertices.
    """
    from ortools.graph.python import min_cost_flow

    reaches = [union(edges[vertex] for vertex in members(part)) for part in classes]
    allowed = np.array([[reach & part != 0 for part in classes] for reach in reaches])
    sizes = np.array([part.bit_count() for part in classes])
    rows, columns = allowed.nonzero()
    model = min_cost_flow.SimpleMinCostFlow()
    arcs = model.add_arcs_with_capacity_and_unit_cost(
        rows, len(classes) + columns, sizes[rows], costs[allowed]
    )
    model.set_nodes_supplies(np.arange(2 * len(classes)), np.concatenate([sizes, -sizes]))
    if (status := model.solve()) != model.OPTIMAL:
        raise RuntimeError(f"the assignment model of a pairable bracket is {status.name}")
    used = model.flows(arcs) > 0
    return _duals(np.where(allowed, costs, _NO_EDGE), rows[used], columns[used])


def _duals(costs: Ints, rows: Ints, columns: Ints) -> Ints:
    """The sum of both sides' duals, from the arcs used. A row counts once for each of its own."""
    by_use = costs[rows]
    left, right = (by_use < _NO_EDGE).nonzero()
    of_rows, of_columns = assignment_duals(left, right, by_use[left, right], columns, 0 * rows)
    duals: Ints = of_columns[: len(costs)].copy()
    duals[rows] = of_columns[rows] + of_rows
    return duals
