"""CBC, inside this process, on the pairs that the relaxation leaves. Doubles prove nothing."""

import numpy as np
from ortools.linear_solver import pywraplp
from ortools.linear_solver.linear_solver_pb2 import MPModelProto

from pairwright.model.notices import Refusal
from pairwright.solver.engines.integer import IntegerProgram, Verdict
from pairwright.solver.engines.run import Run


class CbcUnavailable(Refusal):
    code = "cbc-unavailable"
    message = "The milp solver needs CBC, which cannot start on this computer. Use auto or cpsat."


def solve(program: IntegerProgram, run: Run) -> Verdict:
    if (solver := pywraplp.Solver.CreateSolver("CBC")) is None:
        raise CbcUnavailable(field="solver")
    solver.LoadModelFromProto(_model_of(program))
    if (seconds := run.left()) is not None:
        solver.SetTimeLimit(int(1000 * seconds) + 1)
    settings = pywraplp.MPSolverParameters()
    settings.SetDoubleParam(settings.RELATIVE_MIP_GAP, 0)
    run.uses("cbc")
    if solver.Solve(settings) not in (solver.OPTIMAL, solver.FEASIBLE):
        return Verdict(None, is_proved=False)
    chosen = np.flatnonzero([variable.solution_value() > 0.5 for variable in solver.variables()])
    return Verdict(chosen if program.is_solved_by(chosen) else None, is_proved=False)


def _model_of(program: IntegerProgram) -> MPModelProto:
    model = MPModelProto()
    for cost in program.costs.tolist():
        model.variable.add(
            lower_bound=0, upper_bound=1, is_integer=True, objective_coefficient=cost
        )
    for numbers in program.by_vertex():
        ones = [1] * len(numbers)
        model.constraint.add(lower_bound=1, upper_bound=1, var_index=numbers, coefficient=ones)
    for row in program.rows:
        used = np.flatnonzero(row.loads)
        model.constraint.add(
            lower_bound=row.at_most if row.is_tight else -np.inf,
            upper_bound=row.at_most,
            var_index=used.tolist(),
            coefficient=row.loads[used].tolist(),
        )
    return model
