"""The duals of an optimal assignment, which OR-Tools does not give."""

import numpy as np

from pairwright.model.history import Flags, Ints


def assignment_duals(
    left: Ints, right: Ints, costs: Ints, mates: Ints, start: Ints
) -> tuple[Ints, Ints]:
    """For both sides, such that no arc costs less than the duals of its ends, and those to `mates`
    cost just that. The right side's are the highest that do not exceed `start`.

    They are shortest distances, found by Howard's policy iteration: each vertex hangs from its best
    arc, and whole trees drop at once. The assignment is optimal, so no cycle of arcs is negative,
    and the trees stay trees.
    """
    tails, paid = mates[left], np.zeros_like(mates)
    is_used: Flags = tails == right
    paid[left[is_used]] = costs[is_used]
    lengths = costs - paid[left]
    duals, parent, length = start, np.arange(len(start)), np.zeros_like(start)
    while True:
        reach = duals.take(tails) + lengths
        if not len(arcs := np.flatnonzero(reach < duals.take(right))):
            return paid - duals[mates], duals
        heads, reach, lowest = right[arcs], reach[arcs], duals.copy()
        np.minimum.at(lowest, heads, reach)
        best, is_best = np.empty_like(parent), reach == lowest[heads]
        best[heads[is_best]] = arcs[is_best]
        arcs = best[heads]
        parent[heads], length[heads] = tails[arcs], lengths[arcs]
        root, total = parent, length
        while ((higher := root.take(root)) != root).any():
            root, total = higher, total + total.take(root)
        duals = start[root] + total
