"""The ways to solve a `Problem`. Each loads its library on first use."""

from pairwright.model.pairing import SolverName
from pairwright.solver.engines.problem import Matching, Problem


def best_matching(
    problem: Problem, solver: SolverName = "auto", time_limit: float | None = None
) -> Matching | None:
    """The best perfect matching, or None where it is proved that there is none.

    Raises `OutOfTime` if the time limit, in seconds, passes before any is found that keeps the
    problem's limits.
    """
    # Systems that use only `matching` start sooner without the rest.
    from pairwright.solver.engines.dispatch import solve

    return solve(problem, solver, time_limit)
