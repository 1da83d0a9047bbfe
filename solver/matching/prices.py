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

from pairwright.model.history import Ints
from pairwright.solver.matching.assignment import relax
from pairwright.solver.matching.bitsets import Cost, Edges, Mates, Term, members, union
from pairwright.solver.matching.nests import Nest
from pairwright.solver.matching.trees import perfect_matching

# An assignment model has an arc for every edge. Above this many vertices it is quicker to start
# from no prices at all, and move them for whole classes of vertices at once.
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
    if within.bit_count() <= LARGEST_ASSIGNMENT:
        tight, doubled = relax(edges, within, cost)
        if mate := perfect_matching(tight, within, best):
            return tight, mate, []
        payers: dict[int, int] = defaultdict(int)
        for vertex, price in doubled.items():
            payers[price * _SCALE // 2] |= 1 << vertex
        charges += [Term(part, within, -price) for price, part in payers.items()]
    slack = Slack(within, charges)
    prices: dict[int, int] = {}
    tight = slack.tight(edges)
    nest = Nest(tight, best, within, prices)
    while not nest.is_perfect:
        prices = _raise_prices(edges, nest, slack, prices)
        tight = slack.tight(edges)
        if all(tight[vertex] >> partner & 1 for vertex, partner in best.items()):
            nest = Nest(tight, best, within, prices)
        elif prices or nest.children:
            nest = Nest(tight, nest.matching(), within, prices)
        else:
            nest.forest.rewire(tight)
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
