"""Solves the objectives in stages, each on the pairs that the one before leaves.

First the relaxation goes through all the stages alone. If it ends on a matching, its prices prove
that matching best. Where it cannot, as under limits, an integer solver settles each stage.
"""

from dataclasses import replace
from math import inf

import numpy as np

from pairwright.model.history import Ints
from pairwright.solver.engines import cpsat
from pairwright.solver.engines.completion import completion
from pairwright.solver.engines.face import Face
from pairwright.solver.engines.integer import IntegerProgram, IntegerSolver, Row
from pairwright.solver.engines.odd_sets import blocking_odd_sets, broken_odd_sets
from pairwright.solver.engines.problem import (
    Incumbent,
    Limit,
    Objective,
    PairCost,
    Problem,
    costs_nothing,
)
from pairwright.solver.engines.relaxation import Relaxation, Stage
from pairwright.solver.engines.run import Expired, Run
from pairwright.solver.errors import OutOfTime

# Under limits, cuts alone may never end on a matching.
_CUT_ROUNDS_UNDER_LIMITS = 8
_WIDENING = 8


class _Impossible(Exception):
    """It is proved that there is no matching."""


class StagedSearch:
    def __init__(self, problem: Problem, solver: IntegerSolver, run: Run) -> None:
        self.problem, self.solver, self.run = problem, solver, run
        self.relaxation = Relaxation(problem, self.run)
        self.best: Ints | None = None
        self.bounds: list[tuple[int, bool]] = []
        """By objective: a bound, and whether the next holds for every matching that meets it."""

    def solve(self, *, always_calls_solver: bool = False) -> Incumbent | None:
        self.run.uses("assignment")
        try:
            faces = self._relax_in_stages()
            if self.best is None:
                self._settle_in_stages(faces)
            elif always_calls_solver:
                self._solve_among_known(faces[-2], self.problem.objectives[-1].cost)
        except _Impossible:
            return None
        except Expired:
            whole = self.relaxation.whole
            pairs = completion(self.problem, whole, self._solution_then_others(whole))
            if pairs is not None:
                self._offer(pairs)
            elif not self.problem.limits:
                return None
        if self.best is None:
            raise OutOfTime(seconds=self.run.seconds)
        return Incumbent(self.best, self._chained_bounds())

    def _relax_in_stages(self) -> list[Face]:
        """The face before each stage reached, and after the last. Offers it if it is a matching.

        Only the last solution is cut: earlier stages have many optima, and a fractional one does
        no harm. When cuts leave a face empty, the stage that made it is solved again.
        """
        relaxation, objectives = self.relaxation, self.problem.objectives
        faces, cut_rounds = [relaxation.whole], 0
        while True:
            depth = len(faces) - 1
            if depth == len(objectives):
                if relaxation.is_integral:
                    self._offer(relaxation.support)
                    return faces
                cut_rounds += 1
                if not (self._may_cut(cut_rounds) and self._cut(faces if cut_rounds > 1 else [])):
                    return faces
                faces.pop()
            elif stage := relaxation.minimise(faces[-1], objectives[depth].cost):
                self.bounds[depth:] = [(stage.bound, stage.floor % stage.prices.scale == 0)]
                if stage.optimal is None:
                    return faces
                faces.append(stage.optimal)
            elif depth:
                faces.pop()
            else:
                raise _Impossible

    def _may_cut(self, cut_rounds: int) -> bool:
        return not self.problem.limits or cut_rounds <= _CUT_ROUNDS_UNDER_LIMITS

    def _cut(self, faces: list[Face]) -> bool:
        """Cuts off the latest solution, and what keeps these faces from holding a matching."""
        relaxation, size = self.relaxation, self.problem.size
        sets = broken_odd_sets(size, relaxation.support, relaxation.shares)
        for face in faces[::-1] if sets else []:
            if not (blocking := blocking_odd_sets(size, self._solution_then_others(face))):
                break
            sets += blocking
        return relaxation.add_odd_sets(sets)

    def _solution_then_others(self, face: Face) -> Ints:
        relaxation, program = self.relaxation, self.relaxation.program
        by_share = relaxation.support[np.argsort(-relaxation.shares, kind="stable")]
        return np.vstack([by_share, program.pairs[program.inside(face)]])

    def _solve_among_known(
        self, face: Face, cost: PairCost, reduced: PairCost = costs_nothing, most: float = 0
    ) -> None:
        """Only on the program's pairs, and of those on the ones that are cheap enough."""
        program = self.relaxation.program
        pairs = program.pairs[program.inside(face) & (reduced(*program.pairs.T) <= most)]
        self._solve(face, pairs, cost(*pairs.T), self.solver)

    def _settle_in_stages(self, faces: list[Face]) -> None:
        """Any matching in a face proves the stages before it, so the deepest is tried first."""
        objectives = self.problem.objectives
        for depth in reversed(range(min(len(faces), len(objectives)))):
            self._solve_among_known(face := faces[depth], costs_nothing)
            if self.best is not None:
                break
        del self.bounds[depth:]
        for objective in objectives[depth:]:
            face = self._settle(face, objective)

    def _settle(self, face: Face, objective: Objective) -> Face:
        """The face of the matchings that are best on this objective."""
        relaxation = self.relaxation
        stage = self._tightened(face, objective)
        self.bounds.append((stage.bound, False))
        if relaxation.is_integral:
            self._offer(relaxation.support)
        # Taking the same amount off all the pairs of a vertex keeps the numbers small.
        rebate = stage.prices.vertices // stage.prices.scale
        cost = Objective(objective.name, lambda a, b: objective.cost(a, b) - rebate[a] - rebate[b])
        is_proved = self._widen(face, stage, objective, cost)
        if self.best is None:
            raise _Impossible
        value = objective.value(self.best)
        self.bounds[-1] = (value if is_proved else stage.bound, True)
        gap = value * stage.prices.scale - stage.floor
        if gap == 0 and stage.optimal:
            keeps, tight = stage.reduced(*relaxation.program.pairs.T) == 0, stage.prices.rows > 0
            return relaxation.restricted(face, stage.optimal.blocks, keeps, tight)
        heaviest = face.largest(lambda a, b: np.abs(cost.cost(a, b)))
        relaxation.add_row(Limit(cost.name, cost.cost, cost.value(self.best)), heaviest)
        return self._within(face, stage, gap)

    def _tightened(self, face: Face, objective: Objective) -> Stage:
        """The relaxation after a few rounds of cuts, or as soon as it needs no more."""
        for _ in range(_CUT_ROUNDS_UNDER_LIMITS):
            self.relaxation.forget_solution()
            if (stage := self.relaxation.minimise(face, objective.cost)) is None:
                raise _Impossible
            if self.best is not None and objective.value(self.best) == stage.bound:
                break
            if self.relaxation.is_integral or not self._cut([face]):
                break
        assert stage is not None
        return stage

    def _widen(self, face: Face, stage: Stage, objective: Objective, cost: Objective) -> bool:
        """Tries the program's pairs, then all within a growing gap. Returns whether it is proved.

        A matching that beats the best one has no pair whose reduced cost exceeds their gap.
        """

        def gap() -> float:
            if self.best is None:
                return inf
            value = objective.value(self.best)
            return (value - 1) * stage.prices.scale - stage.floor if value else -1

        dearest = max(0, face.largest(stage.reduced)) + stage.slip
        if gap() >= 0:
            self._solve_among_known(face, cost.cost, stage.reduced, gap())
        reach, is_proved = -1, True
        while reach < (needed := int(min(dearest, gap()))):
            solver, wider = self.solver, needed
            if self.best is None:
                # Only CP-SAT can prove that there is no matching at all.
                solver, wider = cpsat.solve, max(stage.prices.scale, reach * _WIDENING)
            reach = min(needed, wider)
            pairs = self._within(face, stage, reach).pairs()
            is_proved = self._solve(face, pairs, cost.cost(*pairs.T), solver)
        return is_proved or gap() < 0

    def _within(self, face: Face, stage: Stage, gap: int) -> Face:
        """The part of a face that holds every matching within this gap of the bound."""
        most = gap - stage.slip
        blocks = face.where(lambda a, b: stage.reduced(a, b) <= most)
        keeps = stage.reduced(*self.relaxation.program.pairs.T) <= most
        return self.relaxation.restricted(face, blocks, keeps, stage.prices.rows > gap)

    def _solve(self, face: Face, pairs: Ints, costs: Ints, solver: IntegerSolver) -> bool:
        """Offers the solver's best matching of these pairs. Returns whether that is proved."""
        size, relaxation = self.problem.size, self.relaxation
        if len(np.unique(pairs)) < size:
            return True
        while True:
            rows = [
                Row(row.name, row.load(*pairs.T), row.at_most, number in face.tight)
                for number, row in enumerate(relaxation.program.rows)
            ]
            program = IntegerProgram(size, pairs, costs, rows)
            if self.best is not None:
                start = np.flatnonzero(np.isin(pairs @ (size, 1), self.best @ (size, 1)))
                program = replace(program, start=start if program.is_solved_by(start) else None)
            verdict = solver(program, self.run)
            if verdict.chosen is not None:
                if relaxation.add_broken_limits(pairs[verdict.chosen], np.ones(size // 2)):
                    continue
                self._offer(pairs[verdict.chosen])
            if not verdict.is_proved:
                self.run.left()
                if solver is cpsat.solve:
                    raise Expired
            return verdict.is_proved

    def _offer(self, pairs: Ints) -> None:
        """Keeps a perfect matching if it is legal and no worse than the best."""
        if not self.problem.is_solved_by(pairs):
            return
        if self.best is None or self._values(pairs) <= self._values(self.best):
            self.best = pairs[np.argsort(pairs[:, 0])]
            self.relaxation.program.add_pairs(pairs)

    def _values(self, pairs: Ints) -> list[int]:
        return [objective.value(pairs) for objective in self.problem.objectives]

    def _chained_bounds(self) -> list[int]:
        bounds = []
        for bound, carries_on in self.bounds:
            bounds.append(bound)
            if not carries_on:
                break
        return bounds
