"""A problem as a file for another solver. It holds every allowed pair, and none of our cuts.

The text formats are written here so that every number keeps all its digits. PuLP rounds to 12, and
OR-Tools passes them through doubles.
"""

import re
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np

from pairwright.model.history import Ints
from pairwright.solver.engines import cpsat
from pairwright.solver.engines.integer import IntegerProgram, Row
from pairwright.solver.engines.problem import Problem

ModelFormat = Literal["lp", "mps", "cpsat"]

_WORST = "worst"
_TERMS_A_LINE = 6


def stage_program(problem: Problem, settled: list[int], labels: Ints) -> IntegerProgram:
    """Minimises the objective after the `settled` ones, each of which is held to its value.

    Variables are named by the `labels` of their two vertices.
    """
    pairs, rows = problem.pairs(), []
    for objective, value in zip(problem.objectives, settled, strict=False):
        costs = objective.cost(*pairs.T)
        if objective.is_worst:
            rows.append(Row(objective.name, (costs > value).astype(np.int64), 0))
        else:
            rows.append(Row(objective.name, costs, value))
    limits = [row for limit in problem.limits for row in limit.rows()]
    rows += [Row(limit.name, limit.load(*pairs.T), limit.at_most) for limit in limits]
    last = problem.objectives[len(settled)]
    return IntegerProgram(problem.size, pairs, last.cost(*pairs.T), rows, labels, last.is_worst)


def model_file(program: IntegerProgram, to: ModelFormat) -> bytes:
    if to == "cpsat":
        # OR-Tools writes only to a path.
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "model.pb")
            cpsat.model_of(program).export_to_file(str(path))
            return path.read_bytes()
    lines = (_lp if to == "lp" else _mps)(program.names(), list(_sums(program)), program.is_worst)
    return "".join(f"{line}\n" for line in lines).encode("ascii")


@dataclass(frozen=True)
class _Sum:
    name: str
    terms: dict[str, int]
    sense: Literal["", "=", "<="] = ""
    bound: int = 0


def _sums(program: IntegerProgram) -> Iterator[_Sum]:
    """The objective, then the constraints."""
    names, seats = program.names(), program.by_vertex()

    def terms(weights: Ints, numbers: Ints) -> dict[str, int]:
        used = numbers[weights[numbers] != 0]
        return dict(zip(map(names.__getitem__, used.tolist()), weights[used].tolist(), strict=True))

    everyone = np.arange(len(names))
    yield _Sum("OBJ", {_WORST: 1} if program.is_worst else terms(program.costs, everyone))
    for vertex, numbers in enumerate(seats):
        yield _Sum(f"seat_{vertex}", {names[pair]: 1 for pair in numbers}, "=", 1)
        if program.is_worst:
            paid = terms(program.costs, np.array(numbers, dtype=np.int64))
            yield _Sum(f"{_WORST}_{vertex}", paid | {_WORST: -1}, "<=")
    for number, row in enumerate(program.rows):
        # A row's name can hold an organiser's label, and the formats allow few characters.
        name = f"row_{number}_{re.sub(r'[^A-Za-z0-9]', '_', row.name)[:40]}"
        yield _Sum(name, terms(row.loads, everyone), "=" if row.is_tight else "<=", row.at_most)


def _lp(names: list[str], sums: list[_Sum], has_worst: bool) -> Iterator[str]:
    def lines(total: _Sum) -> str:
        # The format has no empty sum.
        terms = total.terms or {names[0] if names else "none": 0}
        words = [
            f"{'-' if weight < 0 else '+'} {'' if abs(weight) == 1 else f'{abs(weight)} '}{name}"
            for name, weight in terms.items()
        ]
        parts = (
            " ".join(words[n : n + _TERMS_A_LINE]) for n in range(0, len(words), _TERMS_A_LINE)
        )
        return f"{total.name}: " + "\n ".join(parts).removeprefix("+ ")

    yield from ("\\* round *\\", "Minimize", lines(sums[0]), "Subject To")
    yield from (f"{lines(total)} {total.sense} {total.bound}" for total in sums[1:])
    yield from ("Bounds", f" {_WORST} free") if has_worst else ()
    yield from ("Binaries", *names, "End")


def _mps(names: list[str], sums: list[_Sum], has_worst: bool) -> Iterator[str]:
    """The free form, in which names may be longer than 8 letters."""
    entries: dict[str, list[str]] = {name: [] for name in [*names, _WORST]}
    for total in sums:
        for name, weight in total.terms.items():
            entries[name].append(f"    {name:8}  {total.name:8}  {weight}")
    kinds = {"": "N", "=": "E", "<=": "L"}
    yield from ("NAME          round", "ROWS")
    yield from (f" {kinds[total.sense]}  {total.name}" for total in sums)
    yield from ("COLUMNS", "    MARK      'MARKER'                 'INTORG'")
    yield from (entry for name in names for entry in entries[name])
    yield from ("    MARK      'MARKER'                 'INTEND'", *entries[_WORST], "RHS")
    yield from (f"    RHS       {total.name:8}  {total.bound}" for total in sums[1:])
    yield from ("BOUNDS", *(f" BV BND       {name}" for name in names))
    yield from (f" FR BND       {_WORST}",) if has_worst else ()
    yield "ENDATA"
