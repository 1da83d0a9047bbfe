"""Exported models, read back and solved by other solvers."""

import pytest
from ortools.linear_solver import linear_solver_pb2, pywraplp
from ortools.linear_solver.python import model_builder_helper
from ortools.sat import cp_model_pb2

from pairwright.model.notices import Refusal
from pairwright.solver import pair
from pairwright.solver.analysis.export import export_model
from tests.simulation import at_random, entry_list
from tests.stories import section


def solved(data, to):
    """The least cost and the variables at 1, or None where the model is infeasible."""
    solver = pywraplp.Solver.CreateSolver("SCIP")
    if to == "cpsat":
        solver.LoadModelFromProtoKeepNames(as_linear(cp_model_pb2.CpModelProto.FromString(data)))
    else:
        model = model_builder_helper.ModelBuilderHelper()
        assert model.import_from_mps_string(data.decode("ascii"))
        solver.LoadModelFromProtoKeepNames(model_builder_helper.to_mpmodel_proto(model))
    if solver.Solve() == solver.INFEASIBLE:
        return None
    chosen = {variable.name() for variable in solver.variables() if variable.solution_value() > 0.5}
    return round(solver.Objective().Value()), chosen


def as_linear(proto):
    model = linear_solver_pb2.MPModelProto()
    costs = dict(zip(proto.objective.vars, proto.objective.coeffs, strict=True))
    for number, variable in enumerate(proto.variables):
        column = model.variable.add(name=variable.name, lower_bound=0, is_integer=True)
        column.objective_coefficient = costs.get(number, 0)
    for row in proto.constraints:
        seats, (low, high) = row.exactly_one.literals, row.linear.domain or (1, 1)
        loads = row.linear.coeffs or [1] * len(seats)
        columns = row.linear.vars or seats
        model.constraint.add(
            var_index=columns, coefficient=loads, lower_bound=low, upper_bound=high
        )
    return model


@pytest.mark.parametrize("to", ["mps", "cpsat"])
@pytest.mark.parametrize(("game", "system"), [("chess", "weighted"), ("go", "mcmahon")])
def test_another_solver_finds_the_same_value_of_each_criterion(to, game, system):
    limits = {"limits": [{"at_most": 1}]}
    event = at_random(entry_list(15, clubs=4, game=game, system=system, pairing=limits), 2)
    for criterion, value in pair(event).criteria.items():
        assert solved(export_model(event, to, criterion=criterion), to)[0] == value


def test_variables_are_named_by_seed():
    assert solved(export_model(section(5), "mps"), "mps") == (0, {"x_1_3", "x_2_4", "x_5_0"})
    assert " x_1_2 + x_1_3 + x_1_4 = 1" in export_model(section(4), "lp").decode("ascii")


def test_an_impossible_round_gives_an_infeasible_model():
    players = [{"id": n, "club": "A" * (n < 3)} for n in range(4)]
    assert solved(export_model(section(players), "mps"), "mps") is None


@pytest.mark.parametrize(
    ("players", "options", "code"),
    [
        (4, {"system": "dutch"}, "no-single-model"),
        (4, {"criterion": "luck"}, "unknown-choice"),
        (4, {"to": "pdf"}, "unknown-choice"),
        (1002, {}, "too-large-to-export"),
    ],
)
def test_what_cannot_be_exported_is_refused(players, options, code):
    with pytest.raises(Refusal) as refusal:
        export_model(section(players), **options)
    assert refusal.value.code == code
