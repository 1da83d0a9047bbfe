"""A problem whose best matching breaks a limit. It is NP-hard, so an integer solver may be needed.

For each objective, a linear program proposes multipliers, Lagrangian relaxation turns them into an
exact bound, and the integer solver closes what gap is left, on the pairs that lie within it.
"""

from bisect import bisect
from collections.abc import Callable, Generator, Iterator
from functools import cache
from typing import TypeVar

import numpy as np

from pairwright.model.history import Ints
from pairwright.solver.engines import cpsat
from pairwright.solver.engines.blocks import Floats, is_among, pairs_in, union
from pairwright.solver.engines.integer import IntegerSolver, program_on
from pairwright.solver.engines.lagrangian import Lagrangian, relaxed
from pairwright.solver.engines.linear import LinearProgram, Point
from pairwright.solver.engines.parity import parity_cuts
from pairwright.solver.engines.problem import (
    Limit,
    Objective,
    PairCost,
    Problem,
    costs_nothing,
    extremes,
    refuse_too_large,
)
from pairwright.solver.engines.run import Expired, Run
from pairwright.solver.engines.subgraph import Subgraph

_PAIRS_A_VERTEX, _FEW_PAIRS_A_VERTEX, _MANY_PAIRS_A_VERTEX = 3, 2, 16
_SEARCHES_FOR_CUTS, _RAISES = 30, 3
_WIDENING = 4

_Result = TypeVar("_Result")
_Steps = Generator[list[int], None, _Result]
"""Yields bounds on the objectives as it proves them, so that its caller can turn elsewhere."""


class LimitedSearch:
    def __init__(
        self, problem: Problem, solver: IntegerSolver, run: Run, report: Callable[[Ints], None]
    ) -> None:
        self.problem, self.solver, self.run, self.report = problem, solver, run, report
        self.best: Ints | None = None
        self.bounds: list[int] = []
        self.rows: list[Limit] = []
        """The limits that some solution has broken, and those that hold earlier objectives."""
        self.related_rows: list[Limit] = []
        """For the integer solver alone."""

    def solve(self, subgraphs: list[Subgraph], known: list[int]) -> _Steps[Subgraph | None]:
        """Returns the subgraph before the last objective, or None if no matching is legal.

        `subgraphs` are those before each objective and after the last, were there no limits.
        A legal matching in one of them proves the stages before it, so the deepest is tried first,
        of those that the `known` bounds leave.
        """
        objectives = self.problem.objectives
        values = self.problem.values(subgraphs[-1].pairs)
        left = [each for n, each in enumerate(subgraphs[:-1]) if values[:n] >= known[:n]]
        for depth in reversed(range(self._with_room(left, subgraphs[-1].pairs))):
            self.bounds, subgraph = values[:depth], subgraphs[depth]
            if after := (yield from _Step(self, subgraph, objectives[depth]).settle()):
                for objective in objectives[depth + 1 :]:
                    assert after, "the best matching so far lies in it"
                    after = yield from _Step(self, subgraph := after, objective).settle()
                return subgraph
        return None

    def _with_room(self, subgraphs: list[Subgraph], pairs: Ints) -> int:
        """How many have a matching that keeps a certain row which this one breaks.

        One stage settles that for a subgraph, where the linear program would take several.
        """
        limit = next(limit for limit in reversed(self.problem.limits) if not limit.holds(pairs))
        row = next(row for row in limit.rows() if not row.holds(pairs))
        lightest = cache(lambda n: subgraphs[n].minimise(row.load, self.run).pairs)
        count = bisect(range(len(subgraphs)), False, key=lambda n: not row.holds(lightest(n)))
        if count:
            self.offer(lightest(count - 1))
        return count

    def add_broken_rows(self, pairs: Ints, shares: Floats) -> bool:
        """Limits enter only once a solution breaks them, since most never matter."""
        known = set(self.rows)
        limits = self.problem.linear_limits
        broken = (row for limit in limits for row in limit.broken_rows(pairs, shares))
        self.rows += [row for row in broken if row not in known]
        return len(self.rows) > len(known)

    def add_related_rows(self, pairs: Ints) -> bool:
        """Where a matching breaks one limit of a family, the next would break another."""
        rows = [row for limit in self.problem.limits for row in limit.rows()]
        broken = {row.family or row for row in rows if not row.holds(pairs)}
        self.related_rows += [row for row in rows if (row.family or row) in broken]
        return bool(broken)

    def offer(self, pairs: Ints) -> None:
        """Keeps a perfect matching if it is legal and no worse than the best."""
        values = self.problem.values
        is_better = self.best is None or values(pairs) <= values(self.best)
        if is_better and self.problem.is_solved_by(pairs):
            self.best = union(self.problem.size, pairs)
            self.report(self.best)


class _Step:
    """One objective on one subgraph. Costs count from the least, in steps of a common divisor."""

    def __init__(self, search: LimitedSearch, subgraph: Subgraph, objective: Objective) -> None:
        self.search, self.subgraph, self.run, self.name = (
            search,
            subgraph,
            search.run,
            objective.name,
        )
        tables = [objective.cost(a, b) for a, b, _ in subgraph.blocks]
        least, largest = extremes(subgraph.blocks, tables)
        refuse_too_large(least, largest)
        cells = (
            table[live] - np.int64(least)
            for table, (_, _, live) in zip(tables, subgraph.blocks, strict=True)
        )
        self.unit = unit = int(np.gcd.reduce([np.gcd.reduce(part) for part in cells])) or 1
        self.cost: PairCost = lambda a, b: (objective.cost(a, b) - np.int64(least)) // unit
        self.largest, self.least = (largest - least) // unit, least * (subgraph.size // 2)
        self._largest = cache(self._largest_on_subgraph)
        self.program = LinearProgram(subgraph, self.cost, self.largest)
        self.depth = len(search.bounds)
        self.relaxation = self._relaxed({})
        self.point: Point | None = None
        self._tried_for_parity: Lagrangian | None = None

    def settle(self) -> _Steps[Subgraph | None]:
        """The subgraph of the legal matchings that are best on this objective, if there are any."""
        if not (self._is_proved() or (yield from self._relax())):
            return None
        yield from self._close_gap()
        if (value := self.value) is None:
            return None
        yield self._proved(value)
        gap = self.relaxation.gap(value)
        for row, multiplier in self.relaxation.multipliers.items():
            if multiplier > gap:
                self.search.rows.append(_at_least(row))
        if gap:
            self.search.rows.append(Limit(self.name, self.cost, value))
        return self.relaxation.stage.within(gap)

    @property
    def value(self) -> int | None:
        best = self.search.best
        return None if best is None else sum(self.cost(*best.T).tolist())

    def _is_proved(self) -> bool:
        return self.value == self.relaxation.bound

    def _proved(self, bound: int) -> list[int]:
        self.search.bounds = [*self.search.bounds[: self.depth], self.least + bound * self.unit]
        return self.search.bounds

    def heaviest(self, row: Limit) -> int:
        return self._largest(row.envelope) * int(np.abs(row.weights).max())

    def _largest_on_subgraph(self, load: PairCost) -> int:
        blocks = self.subgraph.blocks
        least, largest = extremes(blocks, (load(a, b) for a, b, _ in blocks))
        return max(-least, largest)

    def _relaxed(self, multipliers: dict[Limit, float]) -> Lagrangian:
        found = relaxed(
            self.subgraph, self.cost, self.largest, multipliers, self.heaviest, self.run
        )
        self.search.offer(found.stage.pairs)
        return found

    def _learn(self, found: Lagrangian) -> bool:
        """Returns whether the program got new pairs."""
        self.program.suspect(found.stage.blossoms.flags())
        return self.program.add_pairs(found.stage.promising(_PAIRS_A_VERTEX))

    def _relax(self) -> _Steps[bool]:
        """Raises the bound as far as it goes. Returns False if it proves that nothing is legal."""
        search, program = self.search, self.program
        self._learn(self.relaxation)
        if search.best is not None:
            program.add_pairs(search.best)
        search.add_broken_rows(self.relaxation.stage.pairs, np.ones(self.subgraph.size // 2))
        searches = raises = 0
        while not self._is_proved():
            yield self._proved(self.relaxation.bound)
            for row in search.rows[len(program.limits) :]:
                program.add_limit(row)
            if (point := program.solve(self.run)) is None:
                break
            self.point = point
            has_rows = point.keeps_limits and search.add_broken_rows(point.pairs, point.shares)
            if program.cut(point, searches=False) or has_rows:
                continue
            if 2 * len(point.pairs) == self.subgraph.size and (point.shares > 0.75).all():
                search.offer(point.pairs)
            if self._is_proved():
                break
            if not point.keeps_limits:
                # Farkas: at no cost at all, a bound above zero leaves no solution.
                proof = relaxed(
                    self.subgraph, costs_nothing, 0, point.multipliers, self.heaviest, self.run
                )
                if proof.floor > 0:
                    return False
                search.offer(proof.stage.pairs)
                program.add_pairs(proof.stage.pairs)
            if point.value > float(self.relaxation.exact) * (1 + 1e-9) + 1e-3:
                if program.is_perturbed:
                    program.perturb(False)
                    continue
                found = self._relaxed(point.multipliers)
                self.relaxation = max(found, self.relaxation, key=lambda each: each.exact)
                if point.value > float(found.exact) * (1 + 1e-9) + 1e-3 and self._learn(found):
                    continue
                program.suspect(found.stage.blossoms.flags())
            if not point.keeps_limits and (raises := raises + 1) <= _RAISES:
                program.raise_penalty()
            elif self._is_proved() or (searches := searches + 1) > _SEARCHES_FOR_CUTS:
                break
            elif self._add_parity_cuts(point):
                program.perturb(False)
            elif program.cut(point, searches=True):
                program.perturb(True)
            else:
                break
        yield self._proved(self.relaxation.bound)
        return True

    def _add_parity_cuts(self, point: Point) -> bool:
        """Once for each relaxation. Returns whether the point breaks any."""
        if (relaxation := self.relaxation) is self._tried_for_parity or not relaxation.multipliers:
            return False
        self._tried_for_parity = relaxation
        cuts = parity_cuts(relaxation.multipliers, relaxation.stage.within(0))
        broken = [row for cut in cuts for row in cut.broken_rows(point.pairs, point.shares)]
        self.search.rows += broken
        return bool(broken)

    def _close_gap(self) -> Iterator[list[int]]:
        """A matching that beats the best one has no pair whose reduced cost exceeds their gap."""
        relaxation, search, size = self.relaxation, self.search, self.subgraph.size
        if not self._is_proved() and self.point:
            known = [self.point.pairs, relaxation.stage.pairs]
            self._solve(union(size, *known), search.solver, None)
        reach = tried = 0
        while not self._is_proved():
            dearest = self.largest * (size // 2) if self.value is None else self.value - 1
            at_most, pairs = dearest, self._pairs_up_to(dearest)
            while len(pairs) > _FEW_PAIRS_A_VERTEX * size and relaxation.bound + reach < dearest:
                fewer = self._pairs_up_to(lower := relaxation.bound + reach)
                reach = max(reach * _WIDENING, 1, self.largest // 1024)
                if len(fewer) > 1.5 * tried:
                    at_most, pairs, tried = lower, fewer, len(fewer)
                    break
            self._try_samples(pairs, at_most)
            if self._is_proved():
                return
            if not self._solve(pairs, cpsat.solve, at_most):
                raise Expired
            if at_most == dearest or (self.value is not None and self.value <= at_most + 1):
                return
            yield self._proved(at_most + 1)

    def _try_samples(self, pairs: Ints, at_most: int) -> None:
        """Where very many pairs tie, a few of them often hold a matching that meets the bound."""
        size, count = self.subgraph.size, 1
        while len(pairs) > _MANY_PAIRS_A_VERTEX * count * size and not self._is_proved():
            sample = union(size, self.program.pairs, self.relaxation.stage.promising(count))
            self._solve(sample[is_among(size, sample, pairs)], cpsat.solve, at_most)
            count *= _WIDENING

    def _pairs_up_to(self, value: int) -> Ints:
        return pairs_in(self.relaxation.stage.within(max(0, self.relaxation.gap(value))).blocks)

    def _solve(self, pairs: Ints, solver: IntegerSolver, at_most: int | None) -> bool:
        """Offers the solver's best matching of these pairs. Returns whether that is proved."""
        search, stage = self.search, self.relaxation.stage
        cuts = self.program.odd_sets + stage.blossoms.flags()
        while True:
            rows = list(dict.fromkeys(search.rows + search.related_rows))
            rows += [] if at_most is None else [Limit(self.name, self.cost, at_most)]
            verdict = solver(program_on(self.subgraph, pairs, self.cost, rows, cuts), self.run)
            if verdict.chosen is None:
                return verdict.is_proved
            if not search.add_related_rows(pairs[verdict.chosen]):
                search.offer(pairs[verdict.chosen])
                return verdict.is_proved


def _at_least(row: Limit) -> Limit:
    return Limit(row.name, lambda a, b: -row.load(a, b), -row.at_most)
