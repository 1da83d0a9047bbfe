"""A largest matching on a list of pairs, and the odd sets that stop it from being perfect."""

from dataclasses import dataclass

import numpy as np

from pairwright.model.history import Ints
from pairwright.solver.engines.matching.bitsets import Mates, members, union
from pairwright.solver.engines.matching.trees import Forest


@dataclass(frozen=True, eq=False)
class LargestMatching:
    """Take the barrier away, and the odd sets have no pair between them or to anyone else.

    They outnumber the barrier by the number of vertices left over (Tutte and Berge).
    """

    pairs: Ints
    odd_sets: list[list[int]]
    barrier: list[int]


def largest_matching(size: int, pairs: Ints) -> LargestMatching:
    """Earlier pairs are tried first, so a good start is mostly kept."""
    edges = dict.fromkeys(range(size), 0)
    mate: Mates = {}
    for a, b in pairs.tolist():
        edges[a] |= 1 << b
        edges[b] |= 1 << a
        if a not in mate and b not in mate:
            mate[a], mate[b] = b, a
    forest = Forest(edges, mate, (1 << size) - 1, [v for v in edges if v not in mate])
    blossoms = forest.blossoms.values()
    odd_sets = [list(members(blossom)) for blossom in blossoms]
    odd_sets += [[vertex] for vertex in members(forest.outer & ~union(blossoms))]
    matched = np.array(sorted((a, b) for a, b in mate.items() if a < b), dtype=np.int64)
    return LargestMatching(matched.reshape(-1, 2), odd_sets, list(members(forest.inner)))
