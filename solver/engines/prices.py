"""Whole-number prices for vertices and side rows, and the exact lower bound that they give.

Take the prices off each pair's cost. If no pair is left below zero, every perfect matching costs
at least the sum of the prices, and costs just that when all its pairs are left at zero and every
priced row is tight. This holds for any prices, so rounding errors in finding them can weaken a
bound, but never make it false.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from pairwright.model.history import Flags, Ints
from pairwright.solver.engines.problem import Floats, Limit, PairCost

# Sums of a few numbers of this size still fit 64 bits.
_ROOM = 2.0**60


@dataclass(frozen=True, eq=False)
class Prices:
    """In units of 1/`scale`, as the duals of a linear program are fractions."""

    scale: int
    vertices: Ints
    rows: Ints
    """What a unit of each side row's slack costs. Negative only for a row held tight."""

    @classmethod
    def zero(cls, scale: int, size: int, rows: int) -> Self:
        return cls(scale, np.zeros(size, dtype=np.int64), np.zeros(rows, dtype=np.int64))

    def for_rows(self, count: int, tight: frozenset[int]) -> Self:
        """As a start for a program that has grown to so many rows, of which these are tight."""
        rows = np.append(self.rows, np.zeros(count - len(self.rows), dtype=np.int64))
        return replace(self, rows=_signed(rows, tight))

    def plus(self, duals: Floats, heaviest: list[int], tight: frozenset[int]) -> Self:
        """With a solution's duals added, unless that could overflow."""
        size = len(self.vertices)
        # The whole part is scaled in integers: a double would lose its last digits.
        whole = np.floor(duals)
        reach = np.abs(np.append(self.vertices, -self.rows) + duals * self.scale)
        if not max(reach.max(), reach[size:] @ np.array(heaviest, dtype=float)) < _ROOM:
            return self
        steps = whole.astype(np.int64) * self.scale
        steps += np.rint((duals - whole) * self.scale).astype(np.int64)
        slacks = _signed(self.rows - steps[size:], tight)
        return replace(self, vertices=self.vertices + steps[:size], rows=slacks)

    def total(self, rows: list[Limit]) -> int:
        charges = (price * row.at_most for price, row in zip(self.rows.tolist(), rows, strict=True))
        return sum(self.vertices.tolist()) - int(sum(charges))

    def reduced(self, cost: PairCost, rows: list[Limit], odd_sets: dict[int, Flags]) -> PairCost:
        """What is left of each pair's cost, in these units. `odd_sets` are by row."""
        priced = np.flatnonzero(self.rows).tolist()
        limits = [(self.rows[row], rows[row].load) for row in priced if row not in odd_sets]
        sets = [row for row in priced if row in odd_sets]
        crossing = _crossing([odd_sets[row] for row in sets], self.rows[sets]) if sets else None

        def left(a: Ints, b: Ints) -> Ints:
            cells: Ints = cost(a, b) * self.scale
            cells -= self.vertices[a]
            cells -= self.vertices[b]
            if crossing:
                cells -= crossing(a, b)
            for price, load in limits:
                cells += price * load(a, b)
            return cells

        return left


def _signed(rows: Ints, tight: frozenset[int]) -> Ints:
    """The bound holds only if no row that may have slack has a negative price."""
    rows[[row for row in np.flatnonzero(rows < 0).tolist() if row not in tight]] = 0
    return rows


def _crossing(sets: list[Flags], prices: Ints) -> PairCost:
    """The price of all the sets that a pair leaves, from a table by who is in which sets."""
    members = np.array(sets)
    words = np.ascontiguousarray(np.packbits(members, axis=0).T)
    _, examples, kind = np.unique(
        words.view(f"V{words.shape[1]}").ravel(), return_index=True, return_inverse=True
    )
    inside = members[:, examples].astype(np.int64)
    one_way = (inside.T * prices) @ (1 - inside)
    table = one_way + one_way.T

    def crossing(a: Ints, b: Ints) -> Ints:
        cells: Ints = (
            table[kind[a], kind[b]] if a.ndim == 1 else table[kind[a[:, 0]]][:, kind[b[0]]]
        )
        return cells

    return crossing
