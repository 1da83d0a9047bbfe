"""A pass over the pairs that the time limit can stop, for rules that are slow to work out."""

from dataclasses import replace

import numpy as np

from pairwright.model.history import Ints
from pairwright.solver.engines import stages
from pairwright.solver.engines.blocks import in_blocks
from pairwright.solver.engines.problem import Problem
from pairwright.solver.engines.run import Run

_NEIGHBOURS = 64


def tabulated(problem: Problem, run: Run, reach: int) -> Problem:
    """The problem with its allowed pairs looked up. Those beyond the `reach` may be left out."""
    vertices = np.arange(problem.size)
    allowed = np.zeros((problem.size, problem.size), dtype=bool)
    for a in in_blocks(vertices):
        run.left()
        first, end = int(a[0, 0]), int(a[-1, 0]) + 1
        allowed[first:end, first : end + reach] = problem.allowed(
            a, vertices[None, first : end + reach]
        )
    return replace(problem, allowed=lambda a, b: allowed[a, b])


def among_neighbours(problem: Problem, run: Run) -> Ints | None:
    """A legal matching of vertices that are close in their order, where one is easy to find."""
    near = tabulated(problem, Run(None), _NEIGHBOURS)
    found = stages.solve(near, run)
    return stages.spare(near, found.pairs, run) if found else None
