"""Zero-half cuts (Caprara and Fischetti, 1996), for a limit that parity keeps from being met.

Often the best matchings under the charges all have an even load, and the limit is odd. The linear
program then mixes two of them, and an integer solver could only find that out by trying each.
"""

from collections.abc import Iterable, Iterator

import numpy as np

from pairwright.model.history import Ints
from pairwright.solver.engines.problem import Limit
from pairwright.solver.engines.subgraph import Subgraph, adjacency


def parity_cuts(rows: Iterable[Limit], tight: Subgraph) -> Iterator[Limit]:
    """Rows that every matching keeps if it keeps these. They are made to bite on `tight`."""
    forest = _spanning_forest(tight)
    for row in rows:
        loads = row.load(forest.min(axis=1), forest.max(axis=1)).tolist()
        for shift in (0, 1):
            sides = [0] * tight.size
            for (parent, child), load in zip(forest.tolist(), loads, strict=True):
                sides[child] = (sides[parent] + load + shift) % 2
            if (sum(sides) + shift * tight.size // 2 + row.at_most) % 2:
                yield _rounded_down(row, np.array(sides), shift)


def _rounded_down(row: Limit, sides: Ints, shift: int) -> Limit:
    """Each load drops to the parity of the shift and its two sides. Every matching's total then has
    the same parity, which is not that of the limit."""

    def load(a: Ints, b: Ints) -> Ints:
        cells = row.load(a, b)
        return cells - ((cells + shift + sides[a] + sides[b]) & 1)

    return Limit(row.name, load, row.at_most - 1)


def _spanning_forest(subgraph: Subgraph) -> Ints:
    """A row for each parent and child, parents first."""
    neighbours, is_new = (
        adjacency(subgraph.size, subgraph.blocks),
        np.ones(subgraph.size, dtype=bool),
    )
    forest = []
    for root in range(subgraph.size):
        reached, is_new[root] = [root] if is_new[root] else [], False
        for parent in reached:
            children = np.flatnonzero(neighbours[parent] & is_new).tolist()
            is_new[children] = False
            reached.extend(children)
            forest += [(parent, child) for child in children]
    return np.array(forest)
