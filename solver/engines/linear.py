"""The linear relaxation under limits, on the pairs found so far. GLOP restarts it warm.

It works in floating point, so it only ever proposes multipliers and matchings. It proves nothing.
"""

from dataclasses import dataclass

import numpy as np
from ortools.linear_solver import pywraplp
from ortools.linear_solver.linear_solver_pb2 import MPSolutionResponse

from pairwright.model.history import Flags, Ints
from pairwright.solver.engines.blocks import NO_PAIRS, Floats, is_among, lots
from pairwright.solver.engines.odd_sets import broken_odd_sets, leaving
from pairwright.solver.engines.problem import Limit, PairCost
from pairwright.solver.engines.run import Run
from pairwright.solver.engines.subgraph import Subgraph

# Presolve would discard the warm start, and the default pivot rule spends longer preparing than a
# restart takes.
_SETTINGS = (
    "use_preprocessing:false change_status_to_imprecise:false "
    "provide_strong_optimal_guarantee:false "
    "use_dual_simplex:true optimization_rule:DANTZIG feasibility_rule:DANTZIG"
)
_TOLERANCE = 1e-6
_LARGEST_COST, _PERTURBATION = 2**20, 1e-3


@dataclass(frozen=True, eq=False)
class Point:
    pairs: Ints
    shares: Floats
    """How much of each of those pairs is taken."""
    value: float
    multipliers: dict[Limit, float]
    """The duals of the limits that have one."""
    keeps_limits: bool


class LinearProgram:
    """Each vertex is in one pair. A limit may be exceeded, at a high cost."""

    def __init__(self, subgraph: Subgraph, cost: PairCost, largest: int) -> None:
        self.size, self.pairs = subgraph.size, NO_PAIRS
        self.limits: dict[Limit, pywraplp.Constraint] = {}
        self.odd_sets: list[Flags] = []
        self.is_perturbed = False
        self._costs: Floats = np.empty(0)
        self._cost, self._unit = cost, max(1, largest / _LARGEST_COST)
        self._penalty = 4 * (largest + 1) / self._unit
        self._solver = pywraplp.Solver.CreateSolver("GLOP")
        self._solver.SetSolverSpecificParametersAsString(_SETTINGS)
        self._objective = self._solver.Objective()
        self._seats = [self._solver.RowConstraint(1, 1, "") for _ in range(subgraph.size)]
        self._rows: list[tuple[PairCost, pywraplp.Constraint]] = []
        self._columns: list[pywraplp.Variable] = []
        self._numbers: list[int] = []
        self._excesses: dict[int, pywraplp.Variable] = {}
        self._suspects: dict[bytes, Flags] = {}
        for members in subgraph.odd_sets.flags():
            self._add_row(leaving(members), 1, 1)

    def add_pairs(self, pairs: Ints) -> bool:
        """Returns whether any was new."""
        pairs = pairs[~is_among(self.size, pairs, self.pairs)]
        first, costs = len(self.pairs), self._cost(*pairs.T) / self._unit
        self.pairs, self._costs = np.vstack([self.pairs, pairs]), np.append(self._costs, costs)
        for (a, b), cost in zip(pairs.tolist(), costs.tolist(), strict=True):
            self._numbers.append(len(self._columns) + len(self._excesses))
            self._columns.append(column := self._solver.NumVar(0, np.inf, ""))
            self._objective.SetCoefficient(column, cost)
            self._seats[a].SetCoefficient(column, 1)
            self._seats[b].SetCoefficient(column, 1)
        for load, row in self._rows if len(pairs) else []:
            self._fill(row, load, first)
        return bool(len(pairs))

    def add_limit(self, limit: Limit) -> None:
        row = self.limits[limit] = self._add_row(limit.load, -np.inf, limit.at_most)
        excess = self._solver.NumVar(0, np.inf, "")
        self._excesses[excess.index()] = excess
        row.SetCoefficient(excess, -1)
        self._objective.SetCoefficient(excess, self._penalty)

    def raise_penalty(self) -> None:
        self._penalty *= 32
        for excess in self._excesses.values():
            self._objective.SetCoefficient(excess, self._penalty)

    def perturb(self, is_on: bool) -> None:
        """Among many best solutions, cuts only move the odd cycles about. Slightly different costs
        leave one, which a few cuts make whole. But they blur the multipliers."""
        if is_on != self.is_perturbed:
            self.is_perturbed = is_on
            costs = self._costs + is_on * _PERTURBATION * lots(self.pairs[:, 0], 1)[:, 0]
            for column, cost in zip(self._columns, costs.tolist(), strict=True):
                self._objective.SetCoefficient(column, cost)

    def suspect(self, odd_sets: list[Flags]) -> None:
        """These become rows once a solution leaves them less than once."""
        self._suspects |= {members.tobytes(): members for members in odd_sets}

    def cut(self, point: Point, *, searches: bool) -> bool:
        """Adds odd sets that the point leaves less than once. Returns whether there were any."""
        a, b = point.pairs.T
        broken = [s for s in self._suspects.values() if (s[a] ^ s[b]) @ point.shares < 0.999]
        if searches and not broken:
            broken = broken_odd_sets(self.size, point.pairs, point.shares)
        for members in broken:
            self._suspects.pop(members.tobytes(), None)
            self.odd_sets.append(members)
            self._add_row(leaving(members), 1, np.inf)
        return bool(broken)

    def solve(self, run: Run) -> Point | None:
        """None where GLOP gives up."""
        if (left := run.left()) is not None:
            self._solver.SetTimeLimit(int(1000 * left) + 1)
        if self._solver.Solve() != pywraplp.Solver.OPTIMAL:
            run.left()
            return None
        self._solver.FillSolutionResponseProto(response := MPSolutionResponse())
        values, duals = np.array(response.variable_value), response.dual_value
        shares, excess = values[self._numbers], values[list(self._excesses)].sum()
        multipliers = {limit: -duals[row.index()] for limit, row in self.limits.items()}
        return Point(
            self.pairs[shares > _TOLERANCE],
            shares[shares > _TOLERANCE],
            float(self._costs @ shares + self._penalty * excess) * self._unit,
            {limit: dual * self._unit for limit, dual in multipliers.items() if dual > 1e-12},
            keeps_limits=excess < _TOLERANCE,
        )

    def _add_row(self, load: PairCost, at_least: float, at_most: float) -> pywraplp.Constraint:
        row = self._solver.RowConstraint(float(at_least), float(at_most), "")
        self._rows.append((load, row))
        self._fill(row, load, 0)
        return row

    def _fill(self, row: pywraplp.Constraint, load: PairCost, first: int) -> None:
        loads = load(*self.pairs[first:].T)
        used = np.flatnonzero(loads)
        for pair, weight in zip(used.tolist(), loads[used].tolist(), strict=True):
            row.SetCoefficient(self._columns[first + pair], float(weight))
