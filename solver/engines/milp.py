"""CBC, through PuLP, on the pairs that the relaxation leaves. Floating point proves nothing."""

import re
import warnings

import numpy as np
import pulp

from pairwright.model.history import Ints
from pairwright.solver.engines.face import by_vertex
from pairwright.solver.engines.integer import IntegerProgram, Verdict
from pairwright.solver.engines.run import Run


def model_of(program: IntegerProgram) -> tuple[pulp.LpProblem, list[pulp.LpVariable]]:
    model = pulp.LpProblem("round", pulp.LpMinimize)
    meets = [model.add_variable(name, cat="Binary") for name in program.names()]

    def weighted(weights: Ints) -> pulp.LpAffineExpression:
        used = np.flatnonzero(weights).tolist()
        return pulp.LpAffineExpression([(meets[pair], int(weights[pair])) for pair in used])

    model += weighted(program.costs)
    for vertex, numbers in enumerate(by_vertex(program.size, program.pairs)):
        model += pulp.lpSum(meets[pair] for pair in numbers) == 1, f"seat_{vertex}"
    for number, row in enumerate(program.rows):
        load, name = weighted(row.loads), f"row_{number}_{_plain(row.name)}"
        model += (load == row.at_most if row.is_tight else load <= row.at_most), name
    return model, meets


def _plain(name: str) -> str:
    """A row's name can hold an organiser's label, and the file formats allow few characters."""
    return re.sub(r"[^A-Za-z0-9]", "_", name)[:40]


def solve(program: IntegerProgram, run: Run) -> Verdict:
    seconds = run.left()
    run.uses("cbc")
    model, meets = model_of(program)
    # PuLP 3 announces that version 4 drops the bundled CBC.
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        model.solve(pulp.PULP_CBC_CMD(msg=False, timeLimit=seconds, gapRel=0))
    chosen = np.flatnonzero([(variable.value() or 0) > 0.5 for variable in meets])
    return Verdict(chosen if program.is_solved_by(chosen) else None, is_proved=False)
