"""Branch and bound, for limits that say "either this or that". Their linear form is weak.

They are left out until a matching breaks one. Each alternative is then a problem of its own.
"""

from dataclasses import replace
from heapq import heappop, heappush
from itertools import count

from pairwright.model.history import Ints
from pairwright.solver.engines import stages
from pairwright.solver.engines.integer import IntegerSolver
from pairwright.solver.engines.overloads import only
from pairwright.solver.engines.problem import Incumbent, Limit, Problem
from pairwright.solver.engines.run import Run
from pairwright.solver.errors import OutOfTime


def solve(problem: Problem, run: Run, named: IntegerSolver | None) -> Incumbent | None:
    """The branch with the lowest bound goes first."""
    disjunctions = {
        limit: limit.alternatives
        for limit in problem.limits
        if isinstance(limit, Limit) and limit.alternatives
    }
    root = replace(problem, limits=[limit for limit in problem.limits if limit not in disjunctions])
    branches: list[tuple[list[int], int, Problem]] = [([], 0, root)]
    best: Ints | None = None
    numbers = count(1)
    while branches and (best is None or branches[0][0] <= problem.values(best)):
        bounds, number, branch = heappop(branches)
        try:
            found = stages.solve(branch, run, named, None if best is None else problem.values(best))
        except OutOfTime:
            if best is None:
                raise
            return Incumbent(best, bounds)
        if found is None:
            continue
        broken = next((limit for limit in disjunctions if not limit.holds(found.pairs)), None)
        legal = [] if best is None else [best]
        if broken is None:
            legal.append(found.pairs)
        elif not number and (spare := stages.spare(problem, found.pairs, run)) is not None:
            legal.append(spare)
        best = min(legal, key=problem.values, default=None)
        if found.bounds != problem.values(found.pairs):
            if best is None:
                raise OutOfTime(seconds=run.seconds)
            return Incumbent(best, bounds or found.bounds)
        for choice in disjunctions[broken](found.pairs) if broken else []:
            if isinstance(choice, Limit):
                narrower = replace(branch, limits=[*branch.limits, choice])
            else:
                narrower = only(branch, [choice])
            heappush(branches, (found.bounds, next(numbers), narrower))
    return None if best is None else Incumbent(best, problem.values(best))
