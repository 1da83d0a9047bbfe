"""Chooses the engine for a problem and a solver's name, and judges what it has proved."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np

from pairwright.model.notices import Refusal
from pairwright.model.pairing import SolverName
from pairwright.solver.engines import blossom, bottleneck, cpsat, stages
from pairwright.solver.engines.branching import BranchAndBound
from pairwright.solver.engines.overloads import without_overloads
from pairwright.solver.engines.problem import Incumbent, Matching, Objective, Problem, costs_nothing
from pairwright.solver.engines.run import Expired, Run
from pairwright.solver.engines.tabulation import among_neighbours, tabulated
from pairwright.solver.errors import OutOfTime

# Up to so many vertices, the quickest way to a proof is one pass of rustworkx, or a few stages.
_SMALL, _MEDIUM = 100, 600


class BlossomHasNoLimits(Refusal):
    code = "blossom-has-no-limits"
    message = (
        "The best round breaks a limit over the whole round, and the blossom solver cannot keep "
        "such a limit. Use auto, cpsat or milp."
    )


def solve(problem: Problem, solver: SolverName, time_limit: float | None) -> Matching | None:
    if problem.size == 0:
        return Matching(problem.pairs()) if problem.is_solved_by(problem.pairs()) else None
    run = Run(time_limit)
    problem = without_overloads(problem, run)
    if time_limit is not None and problem.size > _SMALL:
        try:
            problem = tabulated(problem, run, problem.size)
        except Expired:
            if (pairs := among_neighbours(problem, run)) is not None:
                bound = _first_unproved(replace(problem, allowed=np.less), Incumbent(pairs, []))
                return Matching(pairs, bound, method=["blossom"])
    probe = partial(_sums, solver="blossom" if solver == "blossom" else "auto", run=run)
    found = bottleneck.solve(problem, probe, partial(_sums, solver=solver, run=run))
    if found is None:
        return None
    # Where the first matching found is already the best, only Edmonds' search for it has run.
    return Matching(found.pairs, _first_unproved(problem, found), method=run.methods or ["blossom"])


def _first_unproved(problem: Problem, found: Incumbent) -> dict[str, int] | None:
    """The proof itself: the matching is measured against each exact bound in turn."""
    for number, objective in enumerate(problem.objectives):
        if number < len(found.bounds):
            bound = found.bounds[number]
        else:
            least, _ = problem.extremes(objective.cost)
            bound = least * (1 if objective.is_worst else problem.size // 2)
        if objective.value(found.pairs) > bound:
            return {objective.name: bound}
    return None


def _sums(problem: Problem, solver: SolverName, run: Run) -> Incumbent | None:
    """Solves a problem whose objectives are all sums."""
    problem = replace(problem, objectives=problem.objectives or [Objective("none", costs_nothing)])
    if solver == "blossom":
        return _by_blossom(problem, run)
    if solver == "auto" and problem.size <= _MEDIUM and not problem.limits:
        with suppress(blossom.DoesNotFit):
            if problem.size <= _SMALL:
                return blossom.solve(problem, run)
        # A pass of rustworkx takes about as long as its vertices times its pairs.
        return stages.solve_packed(problem, run, few=_SMALL**3 // 2 // problem.size)
    if solver == "milp":
        from pairwright.solver.engines import milp

        return BranchAndBound(problem, run, milp.solve).solve()
    return BranchAndBound(problem, run, cpsat.solve if solver == "cpsat" else None).solve()


def _by_blossom(problem: Problem, run: Run) -> Incumbent | None:
    """rustworkx where it can, else the stages with our own blossom algorithm alone."""
    try:
        found = blossom.solve(problem, run)
    except blossom.DoesNotFit:
        run.uses("blossom")
        found = stages.solve(problem, run, by_assignment=False)
    if found is None or problem.is_solved_by(found.pairs):
        return found
    if len(found.bounds) < len(problem.objectives):
        raise OutOfTime(seconds=run.seconds)
    raise BlossomHasNoLimits(field="solver")
