"""The matchings that are still in the running, and one stage of choosing among them.

A stage ends with duals that prove its matching cheapest. The cheapest matchings are then exactly
those that use only tight pairs and leave each blossom that has a dual just once (complementary
slackness). The tight pairs are the equality subgraph, from which the next stage starts.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from pairwright.model.history import Flags, Ints
from pairwright.solver.engines.blocks import Block, Table, cheapest, trimmed, union
from pairwright.solver.engines.laminar import Laminar
from pairwright.solver.engines.matching.bitsets import as_sets
from pairwright.solver.engines.matching.trees import perfect_matching
from pairwright.solver.engines.primal_dual import NO_PAIR, DualsTooLarge, PrimalDual
from pairwright.solver.engines.problem import (
    MAX_COST,
    PairCost,
    Problem,
    extremes,
    refuse_too_large,
)
from pairwright.solver.engines.run import Run

# From so many vertices, the costs of every pair in 64 bits would be much of the memory in use.
_LARGE = 2_000


@dataclass(frozen=True, eq=False)
class Subgraph:
    """The perfect matchings that use only these pairs and leave each of these odd sets once."""

    size: int
    blocks: list[Block]
    odd_sets: Laminar
    pairs: Ints
    """One of them."""

    @classmethod
    def whole(cls, problem: Problem) -> Self | None:
        """Every perfect matching of the allowed pairs, if there is any."""
        size, blocks = problem.size, trimmed(problem.blocks())
        allowed = adjacency(size, blocks)
        # Neighbours first, since this is the answer if the time runs out.
        neighbours = {vertex: vertex ^ 1 for vertex in range(size)}
        mate = perfect_matching(dict(enumerate(as_sets(allowed))), (1 << size) - 1, neighbours)
        if mate is None:
            return None
        return cls(size, blocks, Laminar(size, []), union(size, np.array(list(mate.items()))))

    def minimise(
        self, cost: PairCost, run: Run, *, most: int = MAX_COST, by_assignment: bool = True
    ) -> "Stage":
        """Edmonds' algorithm knows no side conditions, so leaving an odd set costs a penalty."""
        tables = []
        for a, b, live in self.blocks:
            run.left()
            tables.append(cost(a, b) if self.size < _LARGE else _narrowed(cost(a, b) * live))
        least, largest = extremes(self.blocks, tables)
        refuse_too_large(least, largest, most)
        # Cells that hold no pair may wrap round.
        kind = np.min_scalar_type(least - largest - 1)
        tables = [np.subtract(table, least, dtype=np.int64).astype(kind) for table in tables]
        if not (excess := sum(cost(*self.pairs.T).tolist()) - least * len(self.pairs)):
            return Stage(self, self.pairs, self.odd_sets, None, lambda n: tables[n] * np.int64(2))

        def solved(penalty: int, no_pair: int = NO_PAIR) -> Stage:
            costs = self._table(tables, penalty, no_pair)
            return self._stage(costs, no_pair, run, by_assignment and no_pair == NO_PAIR)

        # A set that is left more than once is left three times, and this much makes that a loss.
        enough = excess // 2 + 1
        affordable = (NO_PAIR >> 7) // (self.odd_sets.depth + 1)
        with suppress(DualsTooLarge):
            if enough <= affordable or not self.odd_sets.sets:
                return solved(enough)
            if self.odd_sets.are_left_once(solved(affordable).pairs):
                return solved(affordable + 1)
        return solved(enough, NO_PAIR * (largest - least + enough) * self.size**3)

    def _table(self, tables: list[Ints], penalty: int, no_pair: int) -> Table:
        """Twice the costs, both ways round, so that every dual is a whole number."""
        kind = np.int64 if no_pair == NO_PAIR else object
        costs = np.full((self.size, self.size), no_pair, dtype=kind)
        penalties = self.odd_sets.crossed().astype(kind) * penalty if self.odd_sets.sets else None
        for (a, b, live), table in zip(self.blocks, tables, strict=True):
            cells = table.astype(kind)
            if penalties is not None:
                cells += self.odd_sets.cells(penalties, a, b)
            cells = np.where(live, 2 * cells, no_pair)
            costs[_rows(a), b[0]] = cells
            costs[b[0], _rows(a)] = np.minimum(costs[b[0], _rows(a)], cells.T)
        return costs

    def _stage(self, costs: Table, no_pair: int, run: Run, by_assignment: bool) -> "Stage":
        duals, mate = np.zeros_like(costs[0]), [-1] * self.size
        if by_assignment:
            from pairwright.solver.engines.assignment import jump_start

            duals, mate = jump_start(costs, self.blocks, self.pairs, run)
        blossoms = []
        if min(mate) < 0:
            run.uses("blossom")
            blossoms = PrimalDual(costs, no_pair, duals, mate, run).solve()
        pairs = np.array([pair for pair in enumerate(mate) if pair[0] < pair[1]])
        bound = sum(duals.tolist()) - sum(dual * (len(members) - 1) for members, dual in blossoms)
        if sum(costs[tuple(pairs.T)].tolist()) != bound or any(dual < 0 for _, dual in blossoms):
            raise RuntimeError("the duals of a stage do not prove its matching")
        odd_sets = Laminar(self.size, [members for members, _ in blossoms])
        set_duals = np.array([dual for _, dual in blossoms], dtype=costs.dtype)
        inside = odd_sets.shared(2 * set_duals)

        def reduced(number: int) -> Table:
            a, b, _ = self.blocks[number]
            cells: Table = costs[_rows(a)].take(b[0], axis=1)
            cells -= duals[a]
            cells -= duals[b]
            if blossoms:
                cells += odd_sets.cells(inside, a, b)
            if cells.min() < 0:
                raise RuntimeError("the duals of a stage are not feasible")
            return cells

        return Stage(self, pairs, odd_sets, set_duals, reduced)


@dataclass(frozen=True, eq=False)
class Stage:
    """A subgraph's cheapest matching, with duals that say how much dearer any other must be."""

    subgraph: Subgraph
    pairs: Ints
    blossoms: Laminar
    duals: Table | None
    """By blossom: the least that it costs to leave it more than once. None: that is forbidden."""
    reduced: Callable[[int], Table]
    """For the number of one of the subgraph's blocks: twice the reduced costs."""

    def within(self, gap: int) -> Subgraph:
        """A part of the subgraph that holds every matching that costs at most so much more."""
        kept, are_tight = [], self.duals is None or bool((self.duals > gap).all())
        for (a, b, live), reduced in self._blocks():
            kept.append((a, b, is_kept := live & (reduced <= 2 * gap)))
            are_tight = are_tight and not (gap and reduced[is_kept].any())
        odd_sets = self.blossoms if are_tight else self.subgraph.odd_sets
        return replace(self.subgraph, blocks=trimmed(kept), odd_sets=odd_sets, pairs=self.pairs)

    def promising(self, count: int) -> Ints:
        """The matching, and so many pairs of least reduced cost for each vertex, on average."""
        found = [cheapest(block, reduced, count) for block, reduced in self._blocks()]
        return union(self.subgraph.size, self.pairs, *found)

    def _blocks(self) -> Iterator[tuple[Block, Table]]:
        return ((block, self.reduced(number)) for number, block in enumerate(self.subgraph.blocks))


def adjacency(size: int, blocks: list[Block]) -> Flags:
    """By vertex and vertex, both ways round: whether the blocks hold that pair."""
    table = np.zeros((size, size), dtype=bool)
    for a, b, live in blocks:
        table[_rows(a), b[0]] = live
        table[b[0], _rows(a)] |= live.T
    return table


def _narrowed(table: Ints) -> Table:
    return table.astype(np.min_scalar_type(min(int(table.min()), -int(table.max()) - 1)))


def _rows(a: Ints) -> slice:
    return slice(a[0, 0], a[-1, 0] + 1)
