"""Joins objectives as the digits of one number. In a small field a stage is mostly overhead."""

from dataclasses import dataclass, replace

import numpy as np

from pairwright.model.history import Ints
from pairwright.solver.engines.problem import Matching, Objective, Problem

SMALL = 64
"""Up to so many vertices, fewer and harder stages are quicker."""
# Small enough for doubles to give exact duals at the first try.
_LARGEST_PACKED = 2**42


@dataclass(frozen=True, eq=False)
class Pack:
    """Consecutive objectives. No matching reaches a digit's base, so none carries into the next."""

    digits: list[tuple[Objective, int]]
    """Each with the weight of its unit."""
    table: Ints

    @property
    def objective(self) -> Objective:
        return Objective(self.digits[0][0].name, lambda a, b: self.table[a, b])

    def first_unproved(self, pairs: Ints, bound: int) -> dict[str, int]:
        """A bound on the whole number, which these pairs exceed, as a bound on one objective."""
        for objective, weight in self.digits:
            digit, bound = divmod(bound, weight)
            if objective.value(pairs) > digit:
                break
        return {objective.name: digit}


class Packed:
    """A problem with the same best matchings, and fewer objectives."""

    def __init__(self, problem: Problem) -> None:
        a, b = np.arange(problem.size)[:, None], np.arange(problem.size)[None, :]
        allowed = problem.allowed(a, b) & (a < b)
        self._packs: list[Pack] = []
        for objective in problem.objectives:
            self._add(objective, objective.cost(a, b) * allowed)
        self.problem = replace(problem, objectives=[pack.objective for pack in self._packs])

    def _add(self, objective: Objective, table: Ints) -> None:
        base = sum(np.sort(table.max(axis=0))[len(table) // 2 :].tolist()) + 1
        digits = []
        if self._packs and (int(self._packs[-1].table.max()) + 1) * base <= _LARGEST_PACKED:
            last = self._packs.pop()
            digits = [(earlier, weight * base) for earlier, weight in last.digits]
            table = last.table * base + table
        self._packs.append(Pack([*digits, (objective, 1)], table))

    def unpacked(self, matching: Matching | None) -> Matching | None:
        """The answer to the packed problem as one to the original."""
        if matching is None or matching.bound is None:
            return matching
        [(name, bound)] = matching.bound.items()
        pack = next(pack for pack in self._packs if pack.objective.name == name)
        return replace(matching, bound=pack.first_unproved(matching.pairs, bound))
