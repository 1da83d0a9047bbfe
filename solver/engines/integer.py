"""An integer program over a list of pairs, in a form that CP-SAT and CBC both read."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from pairwright.model.history import Ints
from pairwright.solver.engines.run import Run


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
    start: Ints | None = None
    """The numbers of pairs that are known to make a solution."""
    labels: Ints | None = None
    """What to call each vertex in a file. Left out: its number."""

    def names(self) -> list[str]:
        """By pair."""
        pairs = self.pairs if self.labels is None else self.labels[self.pairs]
        return [f"x_{a}_{b}" for a, b in pairs.tolist()]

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
