"""Prices from OR-Tools' assignment solver, with every vertex on both sides.

It knows no side rows, but is far quicker than the simplex method on a large field. The linear
program starts from its prices and has little left to do. Nothing here is taken on trust.
"""

import numpy as np
from numpy.typing import NDArray
from ortools.graph.python.linear_sum_assignment import SimpleLinearSumAssignment

from pairwright.model.history import Flags, Ints
from pairwright.solver.engines.face import Face, bargains, lots
from pairwright.solver.engines.problem import PairCost
from pairwright.solver.engines.run import Run

_STARTING_PAIRS, _KEPT_PAIRS = 16, 4
# The last few pairs and the last digits of the prices come slowly here, and quickly in the program.
_SWEEPS = 40
_VERTICES_TO_A_NEW_PAIR = 50


def largest_cost(size: int) -> int:
    """The solver's prices grow to a cost times the square of the size, in 64 bits."""
    return 2**59 // size**2


def head_start(face: Face, cost: PairCost, support: Ints, run: Run) -> tuple[Ints, Ints, Ints]:
    """Twice each vertex's price, the pairs assigned, and those nearest to being paid for.

    `support` holds a solution of the face.
    """
    size = int(support.max()) + 1
    heights, prices = np.zeros((2, size), dtype=np.int64)
    pairs = _union(size, support, face.cheapest(cost, _STARTING_PAIRS, np.ones(size, dtype=bool)))
    tables = [_table(cost, *block) for block in face.blocks]
    while True:
        run.left()
        left, right = pairs.T.ravel(), pairs.T[::-1].ravel()
        costs = np.tile(cost(*pairs.T), 2)
        if (mates := _assign(left, right, costs)) is None:
            return prices, support, support
        is_taken, paid = mates[left] == right, np.zeros_like(heights)
        paid[left[is_taken]] = costs[is_taken]
        heights = _lowered(heights, mates[left], right, costs - paid[left])
        prices = paid - heights[mates] + heights
        known, pairs = pairs, _union(size, pairs, _undervalued(face, tables, prices))
        if len(pairs) - len(known) <= size // _VERTICES_TO_A_NEW_PAIR:
            unpaid = 2 * cost(*pairs.T) - prices[pairs].sum(axis=1)
            order = np.argsort(unpaid + lots(unpaid.shape))
            taken = known[is_taken.reshape(2, -1).any(axis=0)]
            return prices, taken, pairs[order[: _KEPT_PAIRS * size]]


def _union(size: int, these: Ints, those: Ints) -> Ints:
    keys = np.sort(np.vstack([these, those]) @ (size, 1))
    return np.column_stack(np.divmod(keys[np.diff(keys, append=-1) != 0], size))


def _table(cost: PairCost, a: Ints, b: Ints, live: Flags) -> NDArray[np.signedinteger]:
    """A block's costs, which are priced many times over, in as few bytes as hold them."""
    cells = cost(a, b) * live
    return cells.astype(np.min_scalar_type(-1 - int(cells.max())))


def _undervalued(face: Face, tables: list[NDArray[np.signedinteger]], prices: Ints) -> Ints:
    found = []
    for (a, b, live), table in zip(face.blocks, tables, strict=True):
        cells = np.multiply(table, 2, dtype=np.int64)
        cells -= prices[a]
        cells -= prices[b]
        cells *= live
        found.append(bargains(a, b, cells, below=0))
    return np.vstack(found)


def _assign(left: Ints, right: Ints, costs: Ints) -> Ints | None:
    model = SimpleLinearSumAssignment()
    model.add_arcs_with_cost(left, right, costs)
    if model.solve() != model.OPTIMAL:
        return None
    return np.array(list(map(model.right_mate, range(model.num_nodes()))))


def _lowered(start: Ints, tails: Ints, heads: Ints, rises: Ints) -> Ints:
    """The duals, which OR-Tools does not give: heights such that no arc climbs more than its rise.

    This is Howard's policy iteration: each vertex hangs from its best arc, and whole trees drop at
    once. The assignment is optimal, so no cycle of arcs falls, and the trees stay trees.
    """
    heights, parent, rise = start, np.arange(len(start)), np.zeros_like(start)
    for _ in range(_SWEEPS):
        reach = heights.take(tails) + rises
        if not len(arcs := np.flatnonzero(reach < heights.take(heads))):
            break
        arcs = arcs[np.argsort(reach[arcs], kind="stable")]
        lowered, first = np.unique(heads[arcs], return_index=True)
        parent[lowered], rise[lowered] = tails[arcs[first]], rises[arcs[first]]
        root, total = parent, rise
        while ((higher := root.take(root)) != root).any():
            root, total = higher, total + total.take(root)
        heights = start[root] + total
    return heights
