"""Solves the objectives in stages, each among the matchings that the one before leaves."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from pairwright.model.history import Ints
from pairwright.solver.engines import blossom
from pairwright.solver.engines.blocks import cheapest, pairs_in, union
from pairwright.solver.engines.integer import IntegerSolver, program_on
from pairwright.solver.engines.overloads import unloaded
from pairwright.solver.engines.packing import packed
from pairwright.solver.engines.problem import MAX_COST, Incumbent, Limit, PairCost, Problem
from pairwright.solver.engines.run import Expired, Run
from pairwright.solver.engines.subgraph import Subgraph

_PAIRS_A_VERTEX = 3
_LARGEST_PACKED = 2**46


def subgraphs_of(problem: Problem, run: Run, *, by_assignment: bool = True) -> Iterator[Subgraph]:
    """The subgraph before each objective and after the last, limits aside.

    There are none if there is no perfect matching.
    """
    if subgraph := Subgraph.whole(problem):
        yield subgraph
        for objective in problem.objectives:
            subgraph = subgraph.minimise(objective.cost, run, by_assignment=by_assignment).within(0)
            yield subgraph


def solve(problem: Problem, run: Run, *, by_assignment: bool = True) -> Incumbent | None:
    """The best matching, limits aside, as far as time allows."""
    found = None
    with suppress(Expired):
        for done, subgraph in enumerate(subgraphs_of(problem, run, by_assignment=by_assignment)):
            found = Incumbent(subgraph.pairs, problem.values(subgraph.pairs)[:done])
    return found


def spare(problem: Problem, pairs: Ints, run: Run) -> Ints | None:
    """A good legal matching to answer with if the time runs out, where one is easy to find."""
    while not problem.is_solved_by(pairs):
        if not (stricter := unloaded(problem, pairs)) or not (found := solve(stricter, run)):
            return None
        problem, pairs = stricter, found.pairs
    return pairs


def solve_packed(problem: Problem, run: Run, few: int) -> Incumbent | None:
    """Several objectives share a stage. In a small field a stage is mostly overhead.

    Once so `few` pairs are left, rustworkx is quicker than another stage.
    """
    if (subgraph := Subgraph.whole(problem)) is None:
        return None
    size, done = problem.size, 0
    with suppress(Expired):
        while done < len(problem.objectives):
            if len(pairs := pairs_in(subgraph.blocks)) <= few:
                values = problem.values(subgraph.pairs)
                if len(pairs) == size // 2:
                    return Incumbent(subgraph.pairs, values)
                with suppress(blossom.DoesNotFit):
                    return blossom.solve_on(problem, pairs, values[:done], run)
            a, b = np.ascontiguousarray(pairs.T)
            costs = (objective.cost(a, b) for objective in problem.objectives[done:])
            table = np.zeros((size, size), dtype=np.int64)
            table[a, b], count = packed(size, pairs, costs, _LARGEST_PACKED, [])
            subgraph = subgraph.minimise(_looked_up(table), run, most=2 * MAX_COST).within(0)
            done += count
    return Incumbent(subgraph.pairs, problem.values(subgraph.pairs)[:done])


def _looked_up(table: Ints) -> PairCost:
    return lambda a, b: table[a, b]


def chosen_by(
    solver: IntegerSolver,
    problem: Problem,
    subgraph: Subgraph,
    rows: list[Limit],
    best: Ints,
    run: Run,
) -> Ints:
    """The solver gets the last objective and the pairs left for it, and no starting solution."""
    size, cost = problem.size, problem.objectives[-1].cost
    if len(pairs := pairs_in(subgraph.blocks)) > _PAIRS_A_VERTEX * size:
        few = (cheapest(block, cost(*block[:2]), _PAIRS_A_VERTEX) for block in subgraph.blocks)
        pairs = union(size, best, *few)
    verdict = solver(program_on(subgraph, pairs, cost, rows, []), run)
    return best if verdict.chosen is None else pairs[verdict.chosen]
