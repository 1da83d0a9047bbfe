"""Model files, read back by other programs' readers and solved."""

import re
from dataclasses import replace

import numpy as np
import pytest
from ortools.linear_solver.python import model_builder_helper
from ortools.sat import cp_model_pb2
from ortools.sat.python import cp_model

from pairwright.solver.engines.export import model_file, stage_program
from pairwright.solver.engines.problem import MAX_COST, Objective
from tests.exhaustive import best_of_all
from tests.solver.engines.graphs import lookup, problem_of, random_problem


def least_value(data, to):
    if to == "cpsat":
        model, solver = cp_model.CpModel(), cp_model.CpSolver()
        model.proto.parse_text_format(str(cp_model_pb2.CpModelProto.FromString(data)))
        solver.parameters.num_workers = 1
        return round(solver.objective_value) if solver.solve(model) == cp_model.OPTIMAL else None
    model, solver = (
        model_builder_helper.ModelBuilderHelper(),
        model_builder_helper.ModelSolverHelper("scip"),
    )
    assert model.import_from_mps_string(data.decode("ascii"))
    solver.solve(model)
    return round(solver.objective_value()) if solver.has_solution() else None


@pytest.mark.parametrize("to", ["mps", "cpsat"])
def test_worst_pairs_and_families_of_limits_are_written(to):
    for seed in range(16):
        problem, rng = random_problem(seed, size=8, limits=2), np.random.default_rng(seed)
        costs = [lookup(rng.integers(-9, 5, (8, 8))) for _ in range(3)]
        objectives = [Objective("cost", cost, rng.random() < 0.5) for cost in costs]
        problem = replace(problem, objectives=objectives)
        best = best_of_all(problem)
        values = problem.values(np.array(best)) if best else [None]
        for stage, value in enumerate(values):
            data = model_file(stage_program(problem, values[:stage], np.arange(8)), to)
            assert least_value(data, to) == value, seed


@pytest.mark.parametrize("to", ["lp", "mps"])
def test_numbers_keep_every_digit(to):
    costs = MAX_COST - 1 - np.arange(22 * 22).reshape(22, 22)
    problem, total = problem_of(np.ones((22, 22), dtype=bool), costs), 11 * MAX_COST - 1
    text = model_file(stage_program(problem, [total], np.arange(22)), to).decode("ascii")
    assert {total, *costs[np.triu_indices(22, 1)].tolist()} <= set(
        map(int, re.findall(r"\d+", text))
    )


def test_an_lp_file_reads_as_the_formulation():
    costs = np.array([[0, -2, 1, 0]] * 4)
    problem = problem_of(np.eye(4, k=1, dtype=bool), costs, costs, worst=[1])
    lines = model_file(stage_program(problem, [-2], np.arange(1, 5)), "lp").decode().splitlines()
    assert lines[1:6] == [
        "Minimize",
        "OBJ: worst",
        "Subject To",
        "seat_0: x_1_2 = 1",
        "worst_0: - 2 x_1_2 - worst <= 0",
    ]
    assert lines[-8:-4] == [
        "row_0_cost_0: - 2 x_1_2 + x_2_3 <= -2",
        "Bounds",
        " worst free",
        "Binaries",
    ]
