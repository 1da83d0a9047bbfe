"""One stage: the cheapest perfect matchings, and the duals that prove them cheapest.

A large stage is first solved as an OR-Tools assignment model. That is a relaxation, which may use
half of every edge of an odd cycle. Where no real matching costs as little, odd sets get duals too
(Edmonds, "Maximum matching and a polyhedron with 0,1-vertices", 1965). Either way, the cheapest
matchings are exactly those that use only tight edges, whose reduced cost is 0, and leave each
odd set with a dual once. All of it is in whole numbers.

The odd-set steps are written here because no library gives their duals, which the next stage
needs, and because rustworkx takes over ten times as long at 1,000 vertices
(`python -m benchmarks.dutch_matching`).
"""

from collections.abc import Iterable
from itertools import compress

import numpy as np

from pairwright.model.history import Ints
from pairwright.solver.engines.matching.assignment import assign_classes
from pairwright.solver.engines.matching.bitsets import Cost, Edges, Mates, Term, members, union
from pairwright.solver.engines.matching.shrinking import ShrunkenGraph

# Up to so many vertices, raising the duals from 0 is quicker than setting up an assignment.
MOST_FROM_ZERO = 64
# Duals are halved twice: between the assignment's two sides, and between two outer vertices.
_SCALE = 4
_NO_LIMIT = 2**60


class ReducedCosts:
    """What each edge costs above the duals of its ends, by classes of vertices that pay alike."""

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
        """How far the reduced costs can change at this rate before another edge is tight."""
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
    """The tight edges, one cheapest matching, and the odd sets that have duals.

    `best` is the best perfect matching so far. Often it only needs proving.
    """
    charges = [term._replace(weight=term.weight * _SCALE) for term in cost]
    if within.bit_count() > MOST_FROM_ZERO:
        return _with_odd_sets(edges, best, *_assign_by_class(edges, within, best, charges))
    reduced = ReducedCosts(within, charges)
    shrunken = ShrunkenGraph(reduced.tight(edges), best, within, ())
    return _with_odd_sets(edges, best, reduced, shrunken)


def _assign_by_class(
    edges: Edges, within: int, hint: Mates, cost: Cost
) -> tuple[ReducedCosts, ShrunkenGraph]:
    """The assignment model's best duals, and a largest matching of the tight edges.

    The model takes the vertices of a class to be alike. If some then have too few partners
    between them, the trees show who, and the classes are split along that line.
    """
    reduced = ReducedCosts(within, cost)
    while True:
        costs = reduced.table
        doubled = assign_classes(edges, reduced.classes, costs)
        reduced.table = costs - (doubled + doubled[:, None]) // 2
        shrunken = ShrunkenGraph(reduced.tight(edges), hint, within, ())
        forest = shrunken.forest
        if len(forest.trees) <= len(forest.blossoms):
            return reduced, shrunken
        reduced.table, hint = costs, shrunken.matching()
        reduced.split([forest.outer & ~union(forest.blossoms.values()), forest.inner])


def _with_odd_sets(
    edges: Edges, best: Mates, reduced: ReducedCosts, shrunken: ShrunkenGraph
) -> tuple[Edges, Mates, list[int]]:
    """The exact model. It goes on from the duals so far until tight edges suffice."""
    tight, within = shrunken.edges, shrunken.within
    duals: dict[int, int] = {}
    while not shrunken.is_perfect:
        duals = _change_duals(edges, shrunken, reduced, duals)
        tight = reduced.tight(edges)
        if all(tight[vertex] >> partner & 1 for vertex, partner in best.items()):
            shrunken = ShrunkenGraph(tight, best, within, duals)
        else:
            shrunken = ShrunkenGraph(tight, shrunken.matching(), within, duals)
    return tight, shrunken.matching(), list(duals)


def _change_duals(
    edges: Edges, shrunken: ShrunkenGraph, reduced: ReducedCosts, duals: dict[int, int]
) -> dict[int, int]:
    """Outer nodes' duals rise and inner ones' fall, until an edge is tight or a dual is 0."""
    outer, inner, blossoms = (
        shrunken.forest.outer,
        shrunken.forest.inner,
        shrunken.forest.blossoms.values(),
    )
    moves = {shrunken.expand(blossom): 1 for blossom in blossoms}
    alone = outer & ~union(blossoms)
    for node, child in shrunken.children.items():
        if (alone | inner) >> node & 1:
            moves[child.within] = 1 if alone >> node & 1 else -1
    rate = reduced.tabulate(
        [
            Term(shrunken.expand(outer), shrunken.within, -1),
            Term(shrunken.expand(inner), shrunken.within),
        ]
        + [Term(odd_set, odd_set, move) for odd_set, move in moves.items()]
    )
    falling = [duals[odd_set] for odd_set, move in moves.items() if move < 0]
    step = min([reduced.longest_step(edges, rate), *falling])
    reduced.table += step * rate
    moved = {odd_set: duals.get(odd_set, 0) + step * move for odd_set, move in moves.items()}
    return {odd_set: dual for odd_set, dual in (duals | moved).items() if dual}
