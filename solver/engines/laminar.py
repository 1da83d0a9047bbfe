"""Odd sets that are nested or disjoint, as the blossoms of a matching are."""

import numpy as np

from pairwright.model.history import Flags, Ints
from pairwright.solver.engines.blocks import Table


class Laminar:
    """Each set comes just before those inside it."""

    def __init__(self, size: int, sets: list[Ints]) -> None:
        self.sets = sets
        self.innermost = np.zeros(size, dtype=np.int64)
        """By vertex: the number of its smallest set, from 1. The whole field is 0."""
        self._parents, depths = [0], [0]
        for number, members in enumerate(sets, 1):
            self._parents.append(int(self.innermost[members[0]]))
            depths.append(depths[self._parents[-1]] + 1)
            self.innermost[members] = number
        self.depth = max(depths)
        self._ends = list(range(1, len(sets) + 2))
        for number in range(len(sets), 0, -1):
            parent = self._parents[number]
            self._ends[parent] = max(self._ends[parent], self._ends[number])

    def flags(self) -> list[Flags]:
        """For each set, by vertex."""
        inside = self.innermost
        return [(n <= inside) & (inside < self._ends[n]) for n in range(1, len(self._ends))]

    def are_left_once(self, pairs: Ints) -> bool:
        """A perfect matching leaves each at least once."""
        a, b = self.innermost[pairs.T]
        return bool(self.crossed()[a, b].sum() == len(self.sets))

    def shared(self, weights: Table) -> Table:
        """For the `innermost` of two vertices: the total weight of the sets that hold both."""
        table = np.zeros((len(self._parents),) * 2, dtype=weights.dtype)
        for number, weight in enumerate(weights, 1):
            table[number] = table[self._parents[number]]
            table[number, number : self._ends[number]] += weight
        return table

    def crossed(self) -> Ints:
        """For the `innermost` of two vertices: how many sets hold just one of them."""
        shared = self.shared(np.ones(len(self.sets), dtype=np.int64))
        crossed: Ints = shared.diagonal() + shared.diagonal()[:, None] - 2 * shared
        return crossed

    def cells(self, table: Table, a: Ints, b: Ints) -> Table:
        """One of those tables for a block of pairs."""
        cells: Table = table[self.innermost[a[:, 0]]].take(self.innermost[b[0]], axis=1)
        return cells
