"""Three ways to solve a `Problem`. Each loads its library on first use."""

from dataclasses import replace

from pairwright.model.pairing import SolverName
from pairwright.solver.engines.packing import SMALL, Packed
from pairwright.solver.engines.problem import Matching, Objective, Problem, costs_nothing


def best_matching(
    problem: Problem, solver: SolverName = "cpsat", time_limit: float | None = None
) -> Matching | None:
    """The best perfect matching, or None where it is proved that there is none.

    Raises `OutOfTime` if the time limit, in seconds, passes before any is found that keeps the
    problem's limits. `blossom` cannot be interrupted, so it always finishes.
    """
    if problem.size == 0:
        return Matching(problem.pairs())
    if solver == "blossom":
        from pairwright.solver.engines import blossom

        return blossom.solve(problem)
    problem = replace(problem, objectives=problem.objectives or [Objective("none", costs_nothing)])
    if problem.size > SMALL or problem.limits:
        return _in_stages(problem, solver, time_limit)
    packed = Packed(problem)
    return packed.unpacked(_in_stages(packed.problem, solver, time_limit))


def _in_stages(problem: Problem, solver: SolverName, time_limit: float | None) -> Matching | None:
    from pairwright.solver.engines import cpsat
    from pairwright.solver.engines.search import StagedSearch

    if solver == "cpsat":
        return StagedSearch(problem, cpsat.solve, time_limit).run()
    from pairwright.solver.engines import milp

    return StagedSearch(problem, milp.solve, time_limit).run(always_calls_solver=True)
