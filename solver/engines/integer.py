"""An integer program over a list of pairs, in a form that CP-SAT and CBC both read."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from pairwright.model.history import Flags, Ints
from pairwright.solver.engines.odd_sets import leaving
from pairwright.solver.engines.problem import Limit, PairCost
from pairwright.solver.engines.run import Run
from pairwright.solver.engines.subgraph import Subgraph


@dataclass(frozen=True, eq=False)
class Row:
    name: str
    loads: Ints
    """By pair."""
    at_most: int
    is_tight: bool = False

    def holds(self, chosen: Ints) -> bool:
        total: int = sum(self.loads[chosen].tolist())
        return total == self.at_most if self.is_tight else total <= self.at_most


@dataclass(frozen=True, eq=False)
class IntegerProgram:
    """Choose the cheapest pairs that hold each vertex once and keep every row."""

    size: int
    pairs: Ints
    costs: Ints
    rows: list[Row]
    labels: Ints | None = None
    """What to call each vertex in a file. Left out: its number."""
    is_worst: bool = False
    """The largest cost counts, in place of the sum. Only a file is written so."""

    def names(self) -> list[str]:
        """By pair."""
        pairs = self.pairs if self.labels is None else self.labels[self.pairs]
        return [f"x_{a}_{b}" for a, b in pairs.tolist()]

    def by_vertex(self) -> list[list[int]]:
        """For each vertex, the numbers of the pairs that it is in."""
        ends = self.pairs.ravel()
        numbers = (np.argsort(ends, kind="stable") // 2).tolist()
        stops = np.cumsum(np.bincount(ends, minlength=self.size)).tolist()
        return [numbers[start:stop] for start, stop in pairwise([0, *stops])]

    def is_solved_by(self, chosen: Ints) -> bool:
        seats = np.bincount(self.pairs[chosen].ravel(), minlength=self.size)
        return bool((seats == 1).all()) and all(row.holds(chosen) for row in self.rows)


@dataclass(frozen=True, eq=False)
class Verdict:
    chosen: Ints | None
    """The numbers of the pairs, or None where no solution was found."""
    is_proved: bool
    """Shown in exact arithmetic: this solution is the best, or there is none."""


IntegerSolver = Callable[[IntegerProgram, Run], Verdict]


def program_on(
    subgraph: Subgraph, pairs: Ints, cost: PairCost, limits: list[Limit], cuts: list[Flags]
) -> IntegerProgram:
    """The subgraph's matchings that use only these pairs. `cuts` are odd sets that only help."""
    a, b = np.ascontiguousarray(pairs.T)
    rows = [Row(limit.name, limit.load(a, b), limit.at_most) for limit in limits]
    rows = [row for row in rows if _can_bind(subgraph.size, pairs, row)]
    rows += [Row("odd-set", leaving(s)(a, b), 1, is_tight=True) for s in subgraph.odd_sets.flags()]
    rows += [Row("odd-set", -leaving(members)(a, b), -1) for members in cuts]
    return IntegerProgram(subgraph.size, pairs, cost(a, b), rows)


def _can_bind(size: int, pairs: Ints, row: Row) -> bool:
    heaviest = np.full(size, row.loads.min(initial=0))
    for ends in pairs.T:
        np.maximum.at(heaviest, ends, row.loads)
    return bool(sum(heaviest.tolist()) // 2 > row.at_most)
