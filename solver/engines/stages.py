"""Solves the objectives in stages, each among the matchings that the one before leaves."""

from contextlib import suppress

import numpy as np

from pairwright.model.history import Ints
from pairwright.solver.engines import cpsat
from pairwright.solver.engines.blocks import cheapest, pairs_in, union
from pairwright.solver.engines.integer import IntegerSolver, program_on
from pairwright.solver.engines.overloads import unloaded, without_overloads
from pairwright.solver.engines.packing import packed
from pairwright.solver.engines.problem import MAX_COST, Incumbent, Limit, PairCost, Problem
from pairwright.solver.engines.run import Expired, Run
from pairwright.solver.engines.subgraph import Subgraph
from pairwright.solver.errors import OutOfTime

_PAIRS_A_VERTEX = 3
_LARGEST_PACKED = 2**46


def solve(
    problem: Problem, run: Run, named: IntegerSolver | None, cutoff: list[int] | None
) -> Incumbent | None:
    """A `named` solver has the last word, even where the relaxation would not need it.

    The answer may be None if every legal matching has worse values than the `cutoff`.
    """
    if not (subgraphs := subgraphs_of(problem, run)):
        return None
    found = incumbent_of(problem, subgraphs)
    if cutoff and found.bounds > cutoff:
        return None
    if problem.is_solved_by(found.pairs):
        if named and len(subgraphs) > len(problem.objectives):
            return _chosen_by(named, problem, subgraphs[-2], [], found, run)
        return found
    if narrower := without_overloads(problem, found.pairs):
        return solve(narrower, run, named, cutoff)
    from pairwright.solver.engines.limited import LimitedSearch

    in_hand = None if run.seconds is None or cutoff else spare(problem, found.pairs, run)
    search = LimitedSearch(problem, named or cpsat.solve, run, cutoff)
    try:
        subgraph = search.solve(subgraphs[: len(problem.objectives)])
    except Expired:
        if not (legal := [pairs for pairs in (search.best, in_hand) if pairs is not None]):
            raise OutOfTime(seconds=run.seconds) from None
        return Incumbent(min(legal, key=problem.values), search.bounds)
    if subgraph is None or search.best is None:
        return None
    found = Incumbent(search.best, search.bounds)
    return (
        _chosen_by(named, problem, subgraph, search.rows + search.related_rows, found, run)
        if named
        else found
    )


def spare(problem: Problem, pairs: Ints, run: Run) -> Ints | None:
    """A good legal matching to answer with if the time runs out, where one is easy to find."""
    while not problem.is_solved_by(pairs):
        if not (stricter := unloaded(problem, pairs)) or not (
            subgraphs := subgraphs_of(stricter, run)
        ):
            return None
        problem, pairs = stricter, subgraphs[-1].pairs
    return pairs


def subgraphs_of(problem: Problem, run: Run, *, by_assignment: bool = True) -> list[Subgraph]:
    """The subgraph before each objective and after the last, limits aside, as far as time allows.

    There are none if there is no perfect matching.
    """
    if (subgraph := Subgraph.whole(problem)) is None:
        return []
    subgraphs = [subgraph]
    with suppress(Expired):
        for objective in problem.objectives:
            subgraph = subgraph.minimise(objective.cost, run, by_assignment=by_assignment).within(0)
            subgraphs.append(subgraph)
    return subgraphs


def solve_packed(problem: Problem, run: Run) -> Incumbent | None:
    """Several objectives share a stage. In a small field a stage is mostly overhead."""
    if (subgraph := Subgraph.whole(problem)) is None:
        return None
    size, done = problem.size, 0
    with suppress(Expired):
        while done < len(problem.objectives):
            a, b = np.ascontiguousarray((pairs := pairs_in(subgraph.blocks)).T)
            costs = (objective.cost(a, b) for objective in problem.objectives[done:])
            table = np.zeros((size, size), dtype=np.int64)
            table[a, b], count = packed(size, pairs, costs, _LARGEST_PACKED, [])
            subgraph = subgraph.minimise(_looked_up(table), run, most=2 * MAX_COST).within(0)
            done += count
    return Incumbent(subgraph.pairs, problem.values(subgraph.pairs)[:done])


def _looked_up(table: Ints) -> PairCost:
    return lambda a, b: table[a, b]


def incumbent_of(problem: Problem, subgraphs: list[Subgraph]) -> Incumbent:
    pairs = subgraphs[-1].pairs
    return Incumbent(pairs, problem.values(pairs)[: len(subgraphs) - 1])


def _chosen_by(
    solver: IntegerSolver,
    problem: Problem,
    subgraph: Subgraph,
    rows: list[Limit],
    found: Incumbent,
    run: Run,
) -> Incumbent:
    """The solver gets the last objective and the pairs left for it, and no starting solution."""
    size, cost = problem.size, problem.objectives[-1].cost
    if len(pairs := pairs_in(subgraph.blocks)) > _PAIRS_A_VERTEX * size:
        few = (cheapest(block, cost(*block[:2]), _PAIRS_A_VERTEX) for block in subgraph.blocks)
        pairs = union(size, found.pairs, *few)
    with suppress(Expired):
        verdict = solver(program_on(subgraph, pairs, cost, rows, []), run)
        if verdict.chosen is not None and problem.is_solved_by(chosen := pairs[verdict.chosen]):
            return Incumbent(min(chosen, found.pairs, key=problem.values), found.bounds)
    return found
