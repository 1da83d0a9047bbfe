"""One stage: the cheapest perfect matchings, and the prices that prove them cheapest.

The stage is first solved as an OR-Tools assignment model. That is a relaxation, which may use
half of every edge of an odd cycle. Where no real matching costs as little, odd sets get prices
too (Edmonds, "Maximum matching and a polyhedron with 0,1-vertices", 1965). Either way, the
cheapest matchings are exactly those that use only edges without slack and leave each priced set
once. All of it is in whole numbers.
"""

from collections import defaultdict
from collections.abc import Iterable
from itertools import compress

import numpy as np

from pairwright.model.history import Ints
from pairwright.solver.engines.matching.assignment import assign_classes, assign_vertices
from pairwright.solver.engines.matching.bitsets import Cost, Edges, Mates, Term, members, union
from pairwright.solver.engines.matching.nests import Nest

# Assigning single vertices takes an arc for every edge. Above this many it is quicker to assign
# whole classes of vertices that pay alike.
LARGEST_ASSIGNMENT = 64
# Prices are halved twice: between the assignment's two sides, and between two outer vertices.
_SCALE = 4
_NO_LIMIT = 2**60


class Slack:
    """What each edge costs above its prices, by classes of vertices that pay alike."""

    def __init__(self, within: int, cost: Cost) -> None:
        self.classes = [within]
        self.table: Ints = np.zeros((1, 1), dtype=np.int64)
        self.table = self.tabulate(cost)

    def split(self, sets: Iterable[int]) -> None:
        """Leave no class partly inside one of these sets."""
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

    def tabulate(self, cost: Cost) -> Ints:
        """A cost laid out as `table` is, with the classes split as finely as it needs."""
        sets = {vertices for term in cost for vertices in term[:2]}
        self.split(sets)
        inside = {
            vertices: np.array([p & vertices != 0 for p in self.classes]) for vertices in sets
        }
        paid = np.zeros_like(self.table)
        for payers, partners, weight in cost:
            paid[inside[payers]] += weight * inside[partners]
        return paid + paid.T

    def tight(self, edges: Edges) -> Edges:
        found: Edges = {}
        for part, is_tight in zip(self.classes, (self.table == 0).tolist(), strict=True):
            partners = union(compress(self.classes, is_tight))
            found |= {vertex: edges[vertex] & partners for vertex in members(part)}
        return found

    def longest_step(self, edges: Edges, rate: Ints) -> int:
        """How far slack can change at this rate before some edge has none."""
        step = _NO_LIMIT
        limits = np.where(rate < 0, self.table // np.maximum(-rate, 1), _NO_LIMIT)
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
    charges = [term._replace(weight=term.weight * _SCALE) for term in cost]
    if within.bit_count() > LARGEST_ASSIGNMENT:
        return _with_odd_sets(edges, best, *_assign_by_class(edges, within, best, charges))
    tight, doubled = assign_vertices(edges, within, cost)
    nest = Nest(tight, best, within, ())
    if nest.is_perfect:
        return tight, nest.matching(), []
    payers: dict[int, int] = defaultdict(int)
    for vertex, price in doubled.items():
        payers[price * _SCALE // 2] |= 1 << vertex
    charges += [Term(part, within, -price) for price, part in payers.items()]
    return _with_odd_sets(edges, best, Slack(within, charges), nest)


def _assign_by_class(edges: Edges, within: int, hint: Mates, cost: Cost) -> tuple[Slack, Nest]:
    """The assignment model's best prices, and a largest matching without slack under them.

    The model takes the vertices of a class to be alike. If some then have too few partners
    between them, the trees show who, and the classes are split along that line.
    """
    slack = Slack(within, cost)
    while True:
        costs = slack.table
        doubled = assign_classes(edges, slack.classes, costs)
        slack.table = costs - (doubled + doubled[:, None]) // 2
        nest = Nest(slack.tight(edges), hint, within, ())
        forest = nest.forest
        if len(forest.trees) <= len(forest.blossoms):
            return slack, nest
        slack.table, hint = costs, nest.matching()
        slack.split([forest.outer & ~union(forest.blossoms.values()), forest.inner])


def _with_odd_sets(
    edges: Edges, best: Mates, slack: Slack, nest: Nest
) -> tuple[Edges, Mates, list[int]]:
    """The exact model. It goes on from the assignment's prices until a matching has no slack."""
    tight, within = nest.edges, nest.within
    prices: dict[int, int] = {}
    while not nest.is_perfect:
        prices = _raise_prices(edges, nest, slack, prices)
        tight = slack.tight(edges)
        if all(tight[vertex] >> partner & 1 for vertex, partner in best.items()):
            nest = Nest(tight, best, within, prices)
        else:
            nest = Nest(tight, nest.matching(), within, prices)
    return tight, nest.matching(), list(prices)


def _raise_prices(edges: Edges, nest: Nest, slack: Slack, prices: dict[int, int]) -> dict[int, int]:
    """Outer nodes get dearer and inner ones cheaper, until an edge or a priced set gives way."""
    outer, inner, blossoms = nest.forest.outer, nest.forest.inner, nest.forest.blossoms.values()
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
