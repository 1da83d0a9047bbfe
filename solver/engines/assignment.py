"""The assignment relaxation, with every vertex on both sides, solved by OR-Tools.

It may use half of every pair of an odd cycle. Apart from those cycles it is a matching, and its
duals are feasible for the blossom algorithm, which goes on from them (Derigs and Metz, 1986).
"""

import numpy as np
from ortools.graph.python.linear_sum_assignment import SimpleLinearSumAssignment

from pairwright.model.history import Ints
from pairwright.solver.engines.blocks import Block, cheapest, lots, union
from pairwright.solver.engines.duals import assignment_duals
from pairwright.solver.engines.primal_dual import NO_PAIR, refuse_large_duals
from pairwright.solver.engines.run import Run

_STARTING_PAIRS, _PAIRS_BY_LOT = 12, 4
# The last few pairs come slowly here, and quickly in the blossom algorithm.
_VERTICES_TO_A_NEW_PAIR = 50


def jump_start(costs: Ints, blocks: list[Block], known: Ints, run: Run) -> tuple[Ints, list[int]]:
    """For a table of even costs: feasible duals, and mates, or -1, whose pairs are tight.

    The solver gets a few pairs, and then those whose reduced cost is negative (column generation).
    The `known` ones hold a perfect matching.
    """
    size, everyone = len(costs), np.arange(len(costs))
    windows = [(slice(a[0, 0], a[-1, 0] + 1), slice(b[0, 0], b[0, -1] + 1)) for a, b, _ in blocks]
    found = [known]
    for rows, columns in windows:
        cells = costs[rows, columns]
        block = everyone[rows, None], everyone[None, columns], cells < NO_PAIR
        found.append(cheapest(block, cells, _STARTING_PAIRS))
    # A sum along a path through every vertex must fit 64 bits. A lower cost keeps duals feasible.
    most, right_duals = 2**61 // size, np.zeros_like(everyone)
    while True:
        run.left()
        run.uses("assignment")
        found = [pairs := union(size, *found)]
        left, right = pairs.T.ravel(), pairs.T[::-1].ravel()
        halves = np.minimum(costs[left, right] >> 1, most)
        assigned = _assigned(size, left, right, halves)
        left_duals, right_duals = assignment_duals(left, right, halves, assigned, right_duals)
        duals, excess = left_duals + right_duals, np.zeros_like(everyone)
        refuse_large_duals(right_duals, NO_PAIR)
        refuse_large_duals(duals, NO_PAIR)
        for rows, columns in windows:
            reduced = costs[rows, columns] - duals[columns]
            excess[rows] = np.maximum(duals[rows] - reduced.min(axis=1), 0)
            if len(short := np.flatnonzero(excess[rows])):
                a = rows.start + short
                found.append(_entering(a, everyone[columns], reduced[short] - duals[a, None]))
        is_stuck = len(union(size, *found)) == len(pairs)
        if is_stuck or np.count_nonzero(excess) <= size // _VERTICES_TO_A_NEW_PAIR:
            duals -= excess
            return duals, _along_cycles(costs, duals, assigned)


def _assigned(size: int, left: Ints, right: Ints, costs: Ints) -> Ints:
    """The solver's own duals grow to a cost times the square of the size, in 64 bits. So larger
    costs are first solved in a coarser unit, which leaves small reduced costs (cost scaling)."""
    while True:
        unit = int(costs.max()) // (2**59 // size**2) + 1
        model, coarse = SimpleLinearSumAssignment(), costs // unit
        model.add_arcs_with_cost(left, right, coarse)
        if (status := model.solve()) != model.OPTIMAL:
            raise RuntimeError(f"an assignment that has a solution is {status.name}")
        assigned = np.array(list(map(model.right_mate, range(size))))
        if unit == 1:
            return assigned
        lefts, rights = assignment_duals(left, right, coarse, assigned, np.zeros_like(assigned))
        costs = np.minimum(costs - unit * (lefts[left] + rights[right]), size * unit)


def _entering(a: Ints, b: Ints, reduced: Ints) -> Ints:
    """For each row, its best pair, and its best once the columns that attract every row are
    marked down: a single wrong dual would otherwise be all that a pass finds."""
    lowest = reduced.min(axis=0)
    columns = np.flatnonzero(lowest < 0)
    reduced = reduced.take(columns, axis=1)
    keys = reduced - lots(a, len(columns))
    marked_down = np.where(reduced < 0, keys - lowest[columns], np.inf)
    best = np.concatenate([keys.argmin(axis=1), marked_down.argmin(axis=1)])
    pairs = np.column_stack([np.tile(a, 2), b[columns[best]]])
    # Where most rows want the same few columns, pairs drawn by lot find the others sooner.
    block = a[:, None], b[None, columns], reduced < 0
    return np.vstack([pairs, cheapest(block, np.zeros_like(reduced), _PAIRS_BY_LOT)])


def _along_cycles(costs: Ints, duals: Ints, assigned: Ints) -> list[int]:
    """Every other tight pair of an assignment's cycles."""
    is_tight = (costs[np.arange(len(costs)), assigned] == duals + duals[assigned]).tolist()
    following, mate, seen = assigned.tolist(), [-1] * len(costs), set()
    for vertex in range(len(mate)):
        while vertex not in seen:
            seen.add(vertex)
            other = following[vertex]
            if is_tight[vertex] and mate[vertex] < 0 and mate[other] < 0:
                mate[vertex], mate[other] = other, vertex
            vertex = other
    return mate
