"""The linear program over the pairs found so far. GLOP restarts it warm after each change."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from ortools.linear_solver import linear_solver_pb2, pywraplp

from pairwright.model.history import Flags, Ints
from pairwright.solver.backends.clock import Clock
from pairwright.solver.backends.face import NO_PAIRS, Face
from pairwright.solver.problem import Limit

Floats = NDArray[np.float64]

# Presolve would discard the warm start. Precision is judged afterwards, in integers.
_SETTINGS = (
    "use_preprocessing:false use_scaling:false cost_scaling:NO_COST_SCALING "
    "change_status_to_imprecise:false provide_strong_optimal_guarantee:false"
)


@dataclass(frozen=True, eq=False)
class Point:
    """A solution in floating point: a guide, never a proof."""

    shares: Floats
    """By pair."""
    unmet: float
    """How far the rows are from holding, when that is allowed."""
    slacks: Floats
    """By side row."""
    duals: Floats
    """By vertex, then by side row."""


def leaving(members: Flags) -> Limit:
    """At least one pair leaves a set of odd size."""
    return Limit("odd-set", lambda a, b: -(members[a] ^ members[b]).astype(np.int64), -1)


class Program:
    """A row for each vertex, which is in one pair, and side rows, each with a slack column."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.pairs = NO_PAIRS
        self.rows: list[Limit] = []
        self._solver = pywraplp.Solver.CreateSolver("GLOP")
        self._solver.SetSolverSpecificParametersAsString(_SETTINGS)
        self._columns: list[Any] = []
        self._of_pair: list[int] = []
        self._of_slack: list[int] = []
        self._of_shortfall: list[int] = []
        self._costs, self._open = np.empty(0), np.empty(0, dtype=bool)
        self._constraints: list[Any] = []
        self._known: set[int] = set()
        for _ in range(size):
            self._add_constraint(1, shortfall=1)

    def add_pairs(self, pairs: Ints) -> int:
        """Returns how many were new."""
        keys = sorted(set((pairs[:, 0] * self.size + pairs[:, 1]).tolist()) - self._known)
        self._known.update(keys)
        new = np.column_stack(np.divmod(np.array(keys, dtype=np.int64), self.size))
        first, constraints = len(self._of_pair), self._constraints
        for a, b in new.tolist():
            column = self._add_column(self._of_pair)
            constraints[a].SetCoefficient(column, 1)
            constraints[b].SetCoefficient(column, 1)
        self.pairs = np.vstack([self.pairs, new])
        for constraint, row in zip(constraints[self.size :], self.rows, strict=True):
            self._fill(constraint, row, first)
        return len(new)

    def add_row(self, row: Limit) -> None:
        constraint = self._add_constraint(row.at_most, shortfall=-1)
        constraint.SetCoefficient(self._add_column(self._of_slack), 1)
        self._fill(constraint, row, 0)
        self.rows.append(row)

    def inside(self, face: Face) -> Flags:
        """Which of `pairs` are in the face."""
        inside = np.ones(len(self.pairs), dtype=bool)
        inside[face.closed] = False
        return inside

    def solve(
        self, face: Face, costs: Floats, slack_costs: Floats, unmet_cost: float | None, clock: Clock
    ) -> Point | None:
        """None where GLOP finds no solution. Rows may be left unmet only if that has a cost."""
        wanted, is_open = np.zeros(len(self._columns)), np.ones(len(self._columns), dtype=bool)
        wanted[self._of_pair], is_open[self._of_pair] = costs, self.inside(face)
        wanted[self._of_slack] = slack_costs
        is_open[[self._of_slack[row] for row in face.tight]] = False
        wanted[self._of_shortfall] = unmet_cost or 0
        is_open[self._of_shortfall] = unmet_cost is not None
        self._update(wanted, is_open)
        if (left := clock.left()) is not None:
            self._solver.SetTimeLimit(int(1000 * left) + 1)
        if self._solver.Solve() != pywraplp.Solver.OPTIMAL:
            clock.left()
            return None
        response = linear_solver_pb2.MPSolutionResponse()
        self._solver.FillSolutionResponseProto(response)
        values, duals = np.array(response.variable_value), np.array(response.dual_value)
        unmet = float(values[self._of_shortfall].sum())
        return Point(values[self._of_pair], unmet, values[self._of_slack], duals)

    def _update(self, costs: Floats, is_open: Flags) -> None:
        """Calls into GLOP are the slow part, so only what has changed is sent."""
        new = len(costs) - len(self._costs)
        old_costs = np.append(self._costs, np.zeros(new))
        was_open = np.append(self._open, np.ones(new, dtype=bool))
        self._costs, self._open = np.where(is_open, costs, old_costs), is_open
        objective, changed = self._solver.Objective(), np.flatnonzero(self._costs != old_costs)
        for column, cost in zip(changed.tolist(), costs[changed].tolist(), strict=True):
            objective.SetCoefficient(self._columns[column], cost)
        for column in np.flatnonzero(is_open != was_open).tolist():
            self._columns[column].SetUb(np.inf if is_open[column] else 0)

    def _add_constraint(self, total: int, shortfall: int) -> Any:
        constraint = self._solver.RowConstraint(float(total), float(total), "")
        constraint.SetCoefficient(self._add_column(self._of_shortfall), shortfall)
        self._constraints.append(constraint)
        return constraint

    def _add_column(self, kind: list[int]) -> Any:
        kind.append(len(self._columns))
        self._columns.append(column := self._solver.NumVar(0, np.inf, ""))
        return column

    def _fill(self, constraint: Any, row: Limit, first: int) -> None:
        loads = row.load(*self.pairs[first:].T)
        for pair in np.flatnonzero(loads).tolist():
            constraint.SetCoefficient(
                self._columns[self._of_pair[first + pair]], float(loads[pair])
            )
