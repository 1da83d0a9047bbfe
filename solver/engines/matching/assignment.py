"""One stage as an OR-Tools assignment model, in which every vertex is on both sides.

Both models give duals such that no edge costs less than the duals of its two ends together.
"""

from typing import Any

import numpy as np

from pairwright.model.history import Flags, Ints
from pairwright.solver.engines.duals import assignment_duals
from pairwright.solver.engines.matching.bitsets import (
    Cost,
    Edges,
    as_flags,
    as_sets,
    lowest,
    members,
    union,
)

_NO_EDGE = 2**60


def assign_vertices(edges: Edges, within: int, cost: Cost) -> tuple[Edges, dict[int, int]]:
    """The edges that are tight under the best duals, and twice each vertex's dual."""
    vertices, start = members(within), lowest(within)
    sets = [edges[vertex] & within for vertex in vertices]
    sets += [term.payers for term in cost] + [term.partners for term in cost]
    columns = np.array(vertices) - start
    flags = as_flags([s >> start for s in sets], within.bit_length() - start)
    size, terms = len(vertices), len(cost)
    compact = flags[:, columns]
    allowed, payers, partners = compact[:size], compact[size:-terms], compact[-terms:]
    paid = (payers.T * [term.weight for term in cost]) @ partners
    costs = np.where(allowed, paid + paid.T, _NO_EDGE)
    duals = _duals(costs, np.arange(size), _assign(allowed, costs))
    flags[:size, columns] = 2 * costs == duals + duals[:, None]
    tight = {v: s << start for v, s in zip(vertices, as_sets(flags[:size]), strict=True)}
    return tight, dict(zip(vertices, duals.tolist(), strict=True))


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
    _solve(model)
    used = model.flows(arcs) > 0
    return _duals(np.where(allowed, costs, _NO_EDGE), rows[used], columns[used])


def _assign(allowed: Flags, costs: Ints) -> Ints:
    from ortools.graph.python import linear_sum_assignment

    model = linear_sum_assignment.SimpleLinearSumAssignment()
    model.add_arcs_with_cost(*allowed.nonzero(), costs[allowed])
    _solve(model)
    return np.array(list(map(model.right_mate, range(len(costs)))))


def _solve(model: Any) -> None:
    if (status := model.solve()) != model.OPTIMAL:
        raise RuntimeError(f"the assignment model of a pairable bracket is {status.name}")


def _duals(costs: Ints, rows: Ints, columns: Ints) -> Ints:
    """The sum of both sides' duals, from the arcs used. A row counts once for each of its own."""
    by_use = costs[rows]
    left, right = (by_use < _NO_EDGE).nonzero()
    of_rows, of_columns = assignment_duals(left, right, by_use[left, right], columns, 0 * rows)
    duals: Ints = of_columns[: len(costs)].copy()
    duals[rows] = of_columns[rows] + of_rows
    return duals
