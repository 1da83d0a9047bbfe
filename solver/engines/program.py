"""The linear program over the pairs found so far. GLOP restarts it warm after each change."""

from dataclasses import dataclass

import numpy as np
from ortools.linear_solver import pywraplp
from ortools.linear_solver.linear_solver_pb2 import MPModelProto, MPSolutionResponse

from pairwright.model.history import Flags, Ints
from pairwright.solver.engines.face import NO_PAIRS, Face, by_vertex
from pairwright.solver.engines.problem import Floats, Limit
from pairwright.solver.engines.run import Run

# Presolve would discard the warm start, and the default pivot rule spends longer preparing than a
# restart takes. Precision is judged afterwards, in integers.
_SETTINGS = (
    "use_preprocessing:false use_scaling:false cost_scaling:NO_COST_SCALING "
    "change_status_to_imprecise:false provide_strong_optimal_guarantee:false "
    "use_dual_simplex:true optimization_rule:DANTZIG feasibility_rule:DANTZIG"
)
# A closed column and an open one, as messages.
_COLUMNS = [
    MPModelProto(variable=[{"lower_bound": 0, "upper_bound": most}]).SerializeToString()
    for most in (0, np.inf)
]


@dataclass(frozen=True, eq=False)
class Costs:
    pairs: Floats
    slacks: Floats
    """By side row."""
    unmet: float | None = None
    """For each unit by which a row does not hold. None: every row must."""


@dataclass(frozen=True, eq=False)
class Point:
    """A solution in floating point: a guide, never a proof."""

    shares: Floats
    """By pair."""
    slacks: Floats
    unmet: float
    duals: Floats
    """By vertex, then by side row."""


class Program:
    """A row for each vertex, which is in one pair, and side rows, each with a slack column."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.pairs = NO_PAIRS
        self.rows: list[Limit] = []
        self._known: set[int] = set()
        self._glop: _Glop | None = None

    def add_pairs(self, pairs: Ints) -> int:
        """Returns how many were new."""
        keys = sorted(set((pairs[:, 0] * self.size + pairs[:, 1]).tolist()) - self._known)
        self._known.update(keys)
        new = np.column_stack(np.divmod(np.array(keys, dtype=np.int64), self.size))
        self.pairs = np.vstack([self.pairs, new])
        return len(new)

    def restart(self, face: Face, solution: Ints) -> None:
        """Starts afresh from these known pairs, so that the next solve strays little from them."""
        loaded = np.flatnonzero(self.inside(face))
        is_taken = np.isin(self.pairs[loaded] @ (self.size, 1), solution @ (self.size, 1))
        self._glop = _Glop(self, loaded, is_taken)

    def inside(self, face: Face) -> Flags:
        """Which of `pairs` are in the face."""
        inside = np.ones(len(self.pairs), dtype=bool)
        inside[face.closed] = False
        return inside

    def solve(self, face: Face, costs: Costs, run: Run) -> Point | None:
        """None where GLOP finds no solution."""
        inside = self.inside(face)
        # GLOP reads every column at every solve, so closed ones soon cost more than a cold start.
        if self._glop is None or (~inside[self._glop.loaded]).sum() > inside.sum() // 8:
            self._glop = _Glop(self, np.flatnonzero(inside))
        return self._glop.solve(inside, face.tight, costs, run)


class _Glop:
    """One live model, which only grows. Calls into it are slow, so only changes are sent."""

    def __init__(self, program: Program, loaded: Ints, start: Flags | None = None) -> None:
        self._program = program
        self.loaded = loaded
        """The numbers of the program's pairs that have a column."""
        self._costs = np.zeros(len(loaded))
        self._open = np.ones(len(loaded), dtype=bool) if start is None else start
        self._solver = pywraplp.Solver.CreateSolver("GLOP")
        self._solver.LoadModelFromProto(_seats(program.size, program.pairs[loaded], self._open))
        self._solver.SetSolverSpecificParametersAsString(_SETTINGS)
        self._columns, self._constraints = self._solver.variables(), self._solver.constraints()
        self._of_pair = list(range(len(loaded)))
        self._of_slack: list[int] = []
        self._of_unmet: list[int] = []
        if start is not None:
            # GLOP takes no basis from us, so it is made to find one among these pairs alone.
            self._solver.Solve()

    def solve(self, inside: Flags, tight: frozenset[int], costs: Costs, run: Run) -> Point | None:
        self._load_rows()
        self._load_pairs(inside)
        if costs.unmet:
            self._load_unmet()
        wanted, is_open = np.zeros(len(self._columns)), np.ones(len(self._columns), dtype=bool)
        wanted[self._of_pair], is_open[self._of_pair] = (
            costs.pairs[self.loaded],
            inside[self.loaded],
        )
        wanted[self._of_slack] = costs.slacks
        is_open[[self._of_slack[row] for row in tight]] = False
        wanted[self._of_unmet], is_open[self._of_unmet] = costs.unmet or 0, bool(costs.unmet)
        self._update(wanted, is_open)
        if (left := run.left()) is not None:
            self._solver.SetTimeLimit(int(1000 * left) + 1)
        if self._solver.Solve() != pywraplp.Solver.OPTIMAL:
            run.left()
            return None
        response = MPSolutionResponse()
        self._solver.FillSolutionResponseProto(response)
        values, shares = np.array(response.variable_value), np.zeros(len(inside))
        shares[self.loaded] = values[self._of_pair]
        unmet = float(values[self._of_unmet].sum())
        return Point(shares, values[self._of_slack], unmet, np.array(response.dual_value))

    def _load_rows(self) -> None:
        for row in self._program.rows[len(self._of_slack) :]:
            total = float(row.at_most)
            self._constraints.append(self._solver.RowConstraint(total, total, ""))
            self._constraints[-1].SetCoefficient(self._new_column(self._of_slack), 1)
            self._fill(self._constraints[-1], row, 0)

    def _load_pairs(self, inside: Flags) -> None:
        program, constraints, first = self._program, self._constraints, len(self.loaded)
        missing = inside.copy()
        missing[self.loaded] = False
        if not missing.any():
            return
        self.loaded = np.append(self.loaded, np.flatnonzero(missing))
        for a, b in program.pairs[missing].tolist():
            column = self._new_column(self._of_pair)
            constraints[a].SetCoefficient(column, 1)
            constraints[b].SetCoefficient(column, 1)
        for constraint, row in zip(constraints[program.size :], program.rows, strict=True):
            self._fill(constraint, row, first)

    def _load_unmet(self) -> None:
        for number in range(len(self._of_unmet), len(self._constraints)):
            sign = 1 if number < self._program.size else -1
            self._constraints[number].SetCoefficient(self._new_column(self._of_unmet), sign)

    def _new_column(self, kind: list[int]) -> pywraplp.Variable:
        kind.append(len(self._columns))
        self._columns.append(column := self._solver.NumVar(0, np.inf, ""))
        return column

    def _fill(self, constraint: pywraplp.Constraint, row: Limit, first: int) -> None:
        loads = row.load(*self._program.pairs[self.loaded[first:]].T)
        for at in np.flatnonzero(loads).tolist():
            constraint.SetCoefficient(self._columns[self._of_pair[first + at]], float(loads[at]))

    def _update(self, costs: Floats, is_open: Flags) -> None:
        new = len(costs) - len(self._costs)
        old_costs = np.append(self._costs, np.zeros(new))
        was_open = np.append(self._open, np.ones(new, dtype=bool))
        self._costs, self._open = np.where(is_open, costs, old_costs), is_open
        objective, changed = self._solver.Objective(), np.flatnonzero(self._costs != old_costs)
        for column, cost in zip(changed.tolist(), costs[changed].tolist(), strict=True):
            objective.SetCoefficient(self._columns[column], cost)
        for column in np.flatnonzero(is_open != was_open).tolist():
            self._columns[column].SetUb(np.inf if is_open[column] else 0)


def _seats(size: int, pairs: Ints, is_open: Flags) -> MPModelProto:
    """The vertices' rows as one message, which loads far faster than by a call for each entry."""
    # Messages joined end to end merge, so this is a column for each pair.
    model = MPModelProto.FromString(b"".join(map(_COLUMNS.__getitem__, is_open.tolist())))
    for numbers in by_vertex(size, pairs):
        ones = [1] * len(numbers)
        model.constraint.add(lower_bound=1, upper_bound=1, var_index=numbers, coefficient=ones)
    return model
