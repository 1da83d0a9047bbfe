"""CP-SAT on the pairs that the relaxation leaves. It works in integers, so its proofs count."""

from typing import TYPE_CHECKING

import numpy as np

from pairwright.model.history import Ints
from pairwright.solver.engines.integer import IntegerProgram, Verdict
from pairwright.solver.engines.problem import CostsTooLarge
from pairwright.solver.engines.run import Run

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel


def model_of(program: IntegerProgram) -> "CpModel":
    # The import takes longer than most rounds, which the relaxation proves without it.
    from ortools.sat.python.cp_model import CpModel, LinearExpr

    model = CpModel()
    meets = [model.new_bool_var(name) for name in program.names()]

    def weighted(weights: Ints, among: Ints | None = None) -> LinearExpr:
        used = np.flatnonzero(weights) if among is None else among
        if np.abs(weights[used]).sum(dtype=float) >= 2**62:
            raise CostsTooLarge(field="pairing")
        return LinearExpr.weighted_sum([meets[pair] for pair in used], weights[used].tolist())

    for numbers in program.by_vertex():
        model.add_exactly_one([meets[pair] for pair in numbers])
    for row in program.rows:
        load = weighted(row.loads)
        model.add(load == row.at_most if row.is_tight else load <= row.at_most)
    if program.is_worst:
        costs = program.costs.tolist()
        worst = model.new_int_var(min(costs, default=0), max(costs, default=0), "worst")
        for numbers in program.by_vertex():
            model.add(weighted(program.costs, np.array(numbers, dtype=np.int64)) <= worst)
        model.minimize(worst)
    else:
        model.minimize(weighted(program.costs))
    return model


def solve(program: IntegerProgram, run: Run) -> Verdict:
    from ortools.sat.python import cp_model

    model, solver = model_of(program), cp_model.CpSolver()
    # One worker makes the search repeatable. The default gap is measured in floating point.
    solver.parameters.num_workers = 1
    solver.parameters.absolute_gap_limit = 0
    solver.parameters.linearization_level = 2
    # The relaxation has already removed the pairs that cannot matter.
    solver.parameters.cp_model_presolve = False
    # Ctrl+C belongs to the caller.
    solver.parameters.catch_sigint_signal = False
    if (seconds := run.left()) is not None:
        solver.parameters.max_time_in_seconds = seconds
    run.uses("cpsat")
    status = solver.solve(model)
    if status == cp_model.MODEL_INVALID:
        raise RuntimeError(f"CP-SAT refused the model: {model.validate()}")
    if status in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        chosen = np.flatnonzero(list(solver.response_proto.solution))
        return Verdict(chosen, is_proved=status == cp_model.OPTIMAL)
    return Verdict(None, is_proved=status == cp_model.INFEASIBLE)
