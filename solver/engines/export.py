"""A problem as a file for another solver. It holds every allowed pair, and none of our cuts."""

import tempfile
from pathlib import Path
from typing import Literal

from pairwright.model.history import Ints
from pairwright.solver.engines.integer import IntegerProgram, Row
from pairwright.solver.engines.problem import Problem

ModelFormat = Literal["lp", "mps", "cpsat"]


def stage_program(problem: Problem, settled: list[int], labels: Ints) -> IntegerProgram:
    """Minimises the objective after the `settled` ones, each of which is held to its value.

    Variables are named by the `labels` of their two vertices.
    """
    pairs = problem.pairs()
    costs = [objective.cost(*pairs.T) for objective in problem.objectives[: len(settled) + 1]]
    held = zip(problem.objectives, costs, settled, strict=False)
    rows = [Row(objective.name, cost, value) for objective, cost, value in held]
    rows += [
        Row(limit.name, limit.load(*pairs.T), limit.at_most)
        for family in problem.limits
        for limit in family.rows()
    ]
    return IntegerProgram(problem.size, pairs, costs[-1], rows, labels=labels)


def model_file(program: IntegerProgram, to: ModelFormat) -> bytes:
    """Both libraries write only to a path, so the file passes through a temporary folder."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "model.pb")
        if to == "cpsat":
            from pairwright.solver.engines import cpsat

            cpsat.model_of(program).export_to_file(str(path))
            return path.read_bytes()
        from pairwright.solver.engines import milp

        model, _ = milp.model_of(program)
        (model.writeLP if to == "lp" else model.writeMPS)(str(path))
        return path.read_bytes()
