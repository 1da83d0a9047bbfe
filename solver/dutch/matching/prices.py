"""One stage: the cheapest perfect matchings, and the prices that prove them cheapest.

The stage is first solved as an OR-Tools assignment model. That is a relaxation, which may use
half of every edge of an odd cycle. Where no real matching costs as little, odd sets get prices
too (Edmonds, "Maximum matching and a polyhedron with 0,1-vertices", 1965). Either way, the
cheapest matchings are exactly those that use only edges without slack and leave each priced set
once. All of it is in whole numbers.
"""

from collections import defaultdict
from itertools import compress

import numpy as np

from pairwright.model.history import Flags, Ints
from pairwright.solver.dutch.matching.bitsets import (
    Cost,
    Edges,
    Mates,
    Term,
    as_flags,
    members,
    union,
)
from pairwright.solver.dutch.matching.nests import Nest
from pairwright.solver.dutch.matching.trees import still_matched

# An assignment model has an arc for every edge. Above this many vertices it is quicker to start
# from no prices at all, and move them for whole classes of vertices at once.
LARGEST_ASSIGNMENT = 64
# Prices are halved twice: between the assignment's two sides, and between two outer vertices.
_SCALE = 4
_NO_EDGE = 2**60


class Slack:
    """What each edge costs above its prices, by classes of vertices that pay alike."""

    def __init__(self, within: int) -> None:
        self.classes = [within]
        self.table: Ints = np.zeros((1, 1), dtype=np.int64)

    def tabulate(self, cost: Cost) -> Ints:
        """A cost laid out as `table` is, with the classes split as finely as it needs."""
        sets = {vertices for term in cost for vertices in term[:2]}
        parts = list(enumerate(self.classes))
        for vertices in sets:
            parts = [
                (old, piece)
                for old, part in parts
                for piece in (part & vertices, part & ~vertices)
                if piece
            ]
        origin = [old for old, _ in parts]
        self.classes = [part for _, part in parts]
        self.table = self.table.take(origin, 0).take(origin, 1)
        inside = {
            vertices: np.array([p & vertices != 0 for p in self.classes]) for vertices in sets
        }
        paid = np.zeros_like(self.table)
        for payers, partners, weight in cost:
            paid[inside[payers]] += weight * inside[partners]
        return paid + paid.T

    def add(self, cost: Cost) -> None:
        change = self.tabulate(cost)
        self.table += change

    def tight(self, edges: Edges) -> Edges:
        found = {}
        for part, is_tight in zip(self.classes, (self.table == 0).tolist(), strict=True):
            partners = union(compress(self.classes, is_tight))
            found |= {vertex: edges[vertex] & partners for vertex in members(part)}
        return found

    def longest_step(self, edges: Edges, rate: Ints) -> int:
        """How far slack can change at this rate before some edge has none."""
        step = _NO_EDGE
        limits = np.where(rate < 0, self.table // np.maximum(-rate, 1), _NO_EDGE)
        for part, row in zip(self.classes, limits.tolist(), strict=True):
            if min(row) < step:
                reach = union(edges[vertex] for vertex in members(part))
                for other, limit in zip(self.classes, row, strict=True):
                    if limit < step and reach & other:
                        step = limit
        return step


def cheapest(edges: Edges, within: int, best: Mates, cost: Cost) -> tuple[Edges, Mates, list[int]]:
    """The edges without slack, one cheapest matching, and the priced odd sets.

    `best` is the best perfect matching so far. Often it only needs proving.
    """
    slack = Slack(within)
    slack.add([term._replace(weight=term.weight * _SCALE) for term in cost])
    if within.bit_count() <= LARGEST_ASSIGNMENT:
        slack.add(_assignment_prices(edges, within, slack))
    prices: dict[int, int] = {}
    hint = best
    while True:
        tight = slack.tight(edges)
        if len(still_matched(tight, best, list(best), within)) == len(best):
            hint = best
        nest = Nest(tight, hint, within, prices)
        hint = nest.matching()
        if not nest.stuck:
            return tight, hint, list(prices)
        prices = _raise_prices(edges, nest, slack, prices)


def _assignment_prices(edges: Edges, within: int, slack: Slack) -> Cost:
    """The vertex prices of the assignment relaxation, as a cost to add to the slack."""
    classes = [members(part) for part in slack.classes]
    vertices = [vertex for part in classes for vertex in part]
    sizes = [len(part) for part in classes]
    allowed = as_flags([edges[v] & within for v in vertices], within.bit_length())[:, vertices]
    costs = np.where(allowed, slack.table.repeat(sizes, 0).repeat(sizes, 1), _NO_EDGE)
    payers: dict[int, int] = defaultdict(int)
    for vertex, price in zip(vertices, _duals(costs, _assign(allowed, costs)), strict=True):
        payers[price] |= 1 << vertex
    return [Term(part, within, -price) for price, part in payers.items()]


def _assign(allowed: Flags, costs: Ints) -> Ints:
    from ortools.graph.python.linear_sum_assignment import SimpleLinearSumAssignment

    model = SimpleLinearSumAssignment()
    model.add_arcs_with_cost(*allowed.nonzero(), costs[allowed])
    if (status := model.solve()) != model.OPTIMAL:
        raise RuntimeError(f"the assignment model of a pairable bracket is {status.name}")
    return np.array([model.right_mate(row) for row in range(len(costs))])


def _duals(costs: Ints, assigned: Ints) -> list[int]:
    """OR-Tools keeps its duals to itself, so they are found again as shortest paths."""
    paid = costs[np.arange(len(costs)), assigned]
    detour = costs - paid[:, None]
    column = detour.min(axis=0)
    while ((shorter := (detour + column[assigned, None]).min(axis=0)) < column).any():
        column = shorter
    prices: list[int] = ((paid - column[assigned] + column) // 2).tolist()
    return prices


def _raise_prices(edges: Edges, nest: Nest, slack: Slack, prices: dict[int, int]) -> dict[int, int]:
    """Outer nodes get dearer and inner ones cheaper, until an edge or a priced set gives way."""
    outer, inner = union(t.outer for t in nest.stuck), union(t.inner for t in nest.stuck)
    blossoms = [blossom for tree in nest.stuck for blossom in tree.blossoms.values()]
    moves = {nest.expand(blossom): 1 for blossom in blossoms}
    alone = outer & ~union(blossoms)
    for node, child in nest.children.items():
        if (alone | inner) >> node & 1:
            moves[child.within] = 1 if alone >> node & 1 else -1
    rate = slack.tabulate(
        [Term(nest.expand(outer), nest.within, -1), Term(nest.expand(inner), nest.within)]
        + [Term(odd_set, odd_set, move) for odd_set, move in moves.items()]
    )
    falling = [prices[odd_set] for odd_set, move in moves.items() if move < 0]
    step = min([slack.longest_step(edges, rate), *falling])
    slack.table += step * rate
    moved = {odd_set: prices.get(odd_set, 0) + step * move for odd_set, move in moves.items()}
    return {odd_set: price for odd_set, price in (prices | moved).items() if price}
