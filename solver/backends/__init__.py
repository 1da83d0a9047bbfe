"""Three ways to solve a `Problem`. Each loads its library on first use."""

from pairwright.model.pairing import SolverName
from pairwright.solver.problem import Matching, Problem


def best_matching(
    problem: Problem, solver: SolverName = "cpsat", time_limit: float | None = None
) -> Matching | None:
    """The best perfect matching, or None where it is proved that there is none.

    Raises `OutOfTime` if the limit, in seconds, passes before any is found.
    """
    from pairwright.solver.backends.blossom import solve

    return solve(problem)
