"""The ways to solve a `Problem`. Each loads its library on first use."""

from dataclasses import replace
from functools import partial

from pairwright.model.pairing import SolverName
from pairwright.solver.engines import bottleneck
from pairwright.solver.engines.problem import (
    Incumbent,
    Matching,
    Objective,
    Problem,
    costs_nothing,
    extremes,
    refuse_too_large,
)
from pairwright.solver.engines.run import Run


def best_matching(
    problem: Problem, solver: SolverName = "auto", time_limit: float | None = None
) -> Matching | None:
    """The best perfect matching, or None where it is proved that there is none.

    Raises `OutOfTime` if the time limit, in seconds, passes before any is found that keeps the
    problem's limits.
    """
    if problem.size == 0:
        return Matching(problem.pairs()) if problem.is_solved_by(problem.pairs()) else None
    run = Run(time_limit)
    probe = partial(_sums, solver="blossom" if solver == "blossom" else "auto", run=run)
    found = bottleneck.solve(problem, probe, partial(_sums, solver=solver, run=run))
    return found and Matching(found.pairs, _first_unproved(problem, found), method=run.methods)


def _first_unproved(problem: Problem, found: Incumbent) -> dict[str, int] | None:
    """The proof itself: the matching is measured against each exact bound in turn."""
    for number, objective in enumerate(problem.objectives):
        if number < len(found.bounds):
            bound = found.bounds[number]
        else:
            least, _ = extremes(problem.blocks(), objective.cost)
            bound = least * (1 if objective.is_worst else problem.size // 2)
        if objective.value(found.pairs) > bound:
            return {objective.name: bound}
    return None


def _sums(problem: Problem, solver: SolverName, run: Run) -> Incumbent | None:
    from pairwright.solver.engines import blossom, cpsat, milp
    from pairwright.solver.engines.search import StagedSearch

    ends = [extremes(problem.blocks(), objective.cost) for objective in problem.objectives]
    for least, largest in ends:
        refuse_too_large(least, largest)
    shifts = [min(least, 0) for least, _ in ends]
    objectives = list(map(_shifted, problem.objectives, shifts))
    shifted = replace(problem, objectives=objectives or [Objective("none", costs_nothing)])
    if solver == "blossom":
        run.uses("blossom")
        matching = blossom.solve(shifted)
        return matching and Incumbent(matching.pairs, problem.values(matching.pairs))
    search = StagedSearch(shifted, milp.solve if solver == "milp" else cpsat.solve, run)
    if (found := search.solve(always_calls_solver=solver != "auto")) is None:
        return None
    half = problem.size // 2
    return Incumbent(
        found.pairs, [b + s * half for b, s in zip(found.bounds, shifts, strict=False)]
    )


def _shifted(objective: Objective, least: int) -> Objective:
    return (
        replace(objective, cost=lambda a, b: objective.cost(a, b) - least) if least else objective
    )
