"""One stage as an OR-Tools assignment model, in which every vertex is on both sides."""

import numpy as np

from pairwright.model.history import Flags, Ints
from pairwright.solver.matching.bitsets import Cost, Edges, as_flags, as_sets, lowest, members

_NO_EDGE = 2**60


def relax(edges: Edges, within: int, cost: Cost) -> tuple[Edges, dict[int, int]]:
    """The edges that the best prices leave without slack, and twice each vertex's price."""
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
    prices = _prices(costs, _assign(allowed, costs))
    flags[:size, columns] = 2 * costs == prices + prices[:, None]
    tight = {v: s << start for v, s in zip(vertices, as_sets(flags[:size]), strict=True)}
    return tight, dict(zip(vertices, prices.tolist(), strict=True))


def _assign(allowed: Flags, costs: Ints) -> Ints:
    from ortools.graph.python import linear_sum_assignment  # type: ignore[import-untyped]

    model = linear_sum_assignment.SimpleLinearSumAssignment()
    rows, columns = allowed.nonzero()
    model.add_arcs_with_cost(rows, columns, costs[allowed])
    if (status := model.solve()) != model.OPTIMAL:
        raise RuntimeError(f"the assignment model of a pairable bracket is {status.name}")
    return np.array(list(map(model.right_mate, range(len(costs)))))


def _prices(costs: Ints, assigned: Ints) -> Ints:
    """The sum of both sides' duals. OR-Tools does not give them, so they are found as distances."""
    paid = costs[np.arange(len(costs)), assigned]
    detour = costs - paid[:, None]
    column = detour.min(axis=0)
    while ((shorter := (detour + column[assigned, None]).min(axis=0)) < column).any():
        column = shorter
    prices: Ints = paid - column[assigned] + column
    return prices
