"""Branch and bound, for disjunctions: limits that say "either this or that".

They are left out until a matching breaks one. Each alternative is then a problem of its own.
The branch with the lowest bound goes on, and only until that bound rises. So one that loses on an
early objective is never solved for the later ones.
"""

from collections.abc import Generator, Iterator
from contextlib import suppress
from dataclasses import replace
from heapq import heappop, heappush
from itertools import count

from pairwright.model.history import Ints
from pairwright.solver.engines import cpsat, stages
from pairwright.solver.engines.integer import IntegerProgram, IntegerSolver, Verdict
from pairwright.solver.engines.overloads import only
from pairwright.solver.engines.problem import Condition, Disjunction, Incumbent, Limit, Problem
from pairwright.solver.engines.run import Expired, Run
from pairwright.solver.engines.subgraph import Subgraph
from pairwright.solver.errors import OutOfTime

# The part of the time limit after which a spare answer is prepared.
_PATIENCE = 0.2


class BranchAndBound:
    """A `named` solver has the last word, even where the relaxation would not need it."""

    def __init__(self, problem: Problem, run: Run, named: IntegerSolver | None) -> None:
        self.problem, self.run, self.named = problem, run, named
        self._best: Ints | None = None
        self._values: list[int] = []
        self._bounds: list[int] = []
        """No matching that is yet to be found has lower values."""
        self._open: list[tuple[list[int], int, Iterator[list[int]]]] = []
        self._numbers = count(step=-1)
        self._is_root_solved = False
        self._unlimited: Ints | None = None
        """The best matching, limits aside, until a spare is made from it."""

    def solve(self) -> Incumbent | None:
        self._add(replace(self.problem, limits=self.problem.linear_limits), [])
        try:
            while self._open and self._is_worth_solving(self._open[0][0]):
                self._bounds, number, steps = heappop(self._open)
                for bounds in steps:
                    if self._is_root_solved and self.run.has_used(_PATIENCE):
                        self._offer_spare()
                    if bounds > self._bounds and (self._open or not self._is_worth_solving(bounds)):
                        heappush(self._open, (bounds, number, steps))
                        break
                    self._bounds = max(self._bounds, bounds)
        except Expired:
            self._offer_spare()
            if self._best is None:
                raise OutOfTime(seconds=self.run.seconds) from None
            return Incumbent(self._best, min(self._bounds, self._values))
        finally:
            # They refer to this search, so their tables would wait for the garbage collector.
            self._open.clear()
        return None if self._best is None else Incumbent(self._best, self._values)

    def _is_worth_solving(self, bounds: list[int]) -> bool:
        is_tie_for_named = self.named is not None and bounds == self._values
        return self._best is None or bounds < self._values or is_tie_for_named

    def _offer_spare(self) -> None:
        """An answer for when the time runs out. A search that ends in good time does without."""
        if self._unlimited is not None:
            pairs, self._unlimited = self._unlimited, None
            if (spare := stages.spare(self.problem, pairs, self.run)) is not None:
                self._offer(spare)

    def _integer_solver(self, program: IntegerProgram, run: Run) -> Verdict:
        """One call may take all the time that is left."""
        self._offer_spare()
        return (self.named or cpsat.solve)(program, run)

    def _add(self, branch: Problem, subgraphs: list[Subgraph]) -> None:
        heappush(self._open, (self._bounds, next(self._numbers), self._steps(branch, subgraphs)))

    def _offer(self, pairs: Ints) -> None:
        values = self.problem.values(pairs)
        if (self._best is None or values <= self._values) and self.problem.is_solved_by(pairs):
            self._best, self._values = pairs, values

    def _steps(self, branch: Problem, subgraphs: list[Subgraph]) -> Iterator[list[int]]:
        """Yields bounds. `subgraphs` are given where the branch has its parent's pairs."""
        if not subgraphs:
            for subgraph in stages.subgraphs_of(branch, self.run):
                subgraphs = [*subgraphs, subgraph]
                self._offer(subgraph.pairs)
                if not self._is_root_solved and self.run.seconds is not None:
                    self._unlimited = subgraph.pairs
                yield branch.values(subgraph.pairs)[: len(subgraphs) - 1]
        if not subgraphs:
            return
        pairs = subgraphs[-1].pairs
        self._is_root_solved = True
        ways = self._ways_round(pairs)
        only_forbids = ways and not any(isinstance(each, Limit) for way in ways for each in way)
        # Other limits come first, or every branch would have to find out what they cost.
        if not (only_forbids and branch.is_solved_by(pairs)):
            if (found := (yield from self._under_limits(branch, subgraphs))) is None:
                return
            ways = self._ways_round(found)
        for way in ways:
            tests = [each for each in way if not isinstance(each, Limit)]
            limits = [*branch.limits, *(each for each in way if isinstance(each, Limit))]
            self._add(only(replace(branch, limits=limits), tests), [] if tests else subgraphs)

    def _under_limits(
        self, branch: Problem, subgraphs: list[Subgraph]
    ) -> Generator[list[int], None, Ints | None]:
        """Returns the branch's best matching, if it has any."""
        pairs, subgraph, rows = subgraphs[-1].pairs, subgraphs[-2], []
        if not branch.is_solved_by(pairs):
            from pairwright.solver.engines.limited import LimitedSearch

            search = LimitedSearch(branch, self._integer_solver, self.run, self._offer)
            last = yield from search.solve(subgraphs, self._bounds)
            if last is None or search.best is None:
                return None
            pairs, subgraph, rows = search.best, last, search.rows + search.related_rows
        if self.named and self.problem.is_solved_by(pairs):
            with suppress(Expired):
                self._offer(stages.chosen_by(self.named, branch, subgraph, rows, pairs, self.run))
        return pairs

    def _ways_round(self, pairs: Ints) -> list[list[Condition]]:
        """Every legal matching keeps all the conditions of one of these, and this one of none.

        The first alternative is most often the best, so one branch takes that of every disjunction.
        """
        ways: list[list[Condition]] = []
        firsts: list[Condition] = []
        for limit in self.problem.limits:
            if isinstance(limit, Disjunction) and not limit.holds(pairs):
                first, *others = limit.alternatives(pairs)
                ways += [[*firsts, other] for other in others]
                firsts.append(first)
        return [*ways, firsts] if firsts else []
