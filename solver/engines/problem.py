"""A round as a back end sees it: the cheapest perfect matching. It knows no game.

Pairs are described by functions, so that the n² costs need never be stored. Each takes two index
arrays that broadcast, either two lists or a column and a row. Its result has their joint shape,
and counts only where `a < b`; elsewhere it may be anything.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from pairwright.model.history import Flags, Ints
from pairwright.model.notices import Notice

Floats = NDArray[np.float64]
PairCost = Callable[[Ints, Ints], Ints]
PairTest = Callable[[Ints, Ints], Flags]

MAX_COST = 10**15
"""The most that one pair may cost in one objective."""
TIE_BREAK = "tie-break"

# Small enough for a block's temporary arrays to stay in the processor's cache.
_BLOCK_CELLS = 1 << 16


@dataclass(frozen=True, eq=False)
class Objective:
    """A sum over the chosen pairs, to be made as small as possible."""

    name: str
    cost: PairCost
    """From 0 to `MAX_COST`."""

    def value(self, pairs: Ints) -> int:
        return sum(self.cost(*pairs.T).tolist())


@dataclass(frozen=True, eq=False)
class Limit:
    """The loads of the chosen pairs, which may be negative, add up to no more than `at_most`."""

    name: str
    load: PairCost
    at_most: int
    heaviest: int = 1
    """No load is further from zero."""
    sharpened: Callable[[Ints, Floats], "Limit"] | None = None
    """Given pairs and how much of each is taken, the most broken of the limits that together say
    the same as this one, and that fractions of pairs cannot slip through as easily."""

    def holds(self, pairs: Ints) -> bool:
        return sum(self.load(*pairs.T).tolist()) <= self.at_most


@dataclass(frozen=True, eq=False)
class Problem:
    """Pair up vertices 0 to `size - 1`. The size is even: a bye is one more vertex.

    The search is quickest where vertices with close numbers make cheap pairs.
    """

    size: int
    allowed: PairTest
    objectives: list[Objective]
    """In strict order. End with `tie_break` for every back end to choose the same pairs."""
    limits: list[Limit] = field(default_factory=list)
    odd_sets: list[Flags] = field(default_factory=list)
    """A hint: sets that a cheap matching would rather not leave. Only the odd ones are used."""

    def blocks(self) -> Iterator[tuple[Ints, Ints, Flags]]:
        """Every pair once, in pieces: a column `a`, a row `b`, and which cells are allowed."""
        first = 0
        while first < self.size - 1:
            last = min(self.size - 1, first + max(16, _BLOCK_CELLS // (self.size - first)))
            a, b = np.arange(first, last)[:, None], np.arange(first + 1, self.size)[None, :]
            yield a, b, self.allowed(a, b) & (a < b)
            first = last

    def pairs(self) -> Ints:
        """Every allowed pair, a row each. There may be n²/2."""
        found = [pairs_in(*block) for block in self.blocks()]
        return np.vstack([np.empty((0, 2), dtype=np.int64), *found])

    def is_solved_by(self, pairs: Ints) -> bool:
        """Whether a matching of allowed pairs is perfect and keeps every limit."""
        return 2 * len(pairs) == self.size and all(limit.holds(pairs) for limit in self.limits)

    def largest(self, cost: PairCost) -> int:
        """What the dearest allowed pair costs."""
        dearest = (int((cost(a, b) * allowed).max()) for a, b, allowed in self.blocks())
        return max(dearest, default=0)


@dataclass(frozen=True, eq=False)
class Matching:
    """A back end's answer."""

    pairs: Ints
    """A row for each pair, smaller vertex first, in order."""
    bound: dict[str, int] | None = None
    """None when proved best. Else the first unproved objective, and a value it cannot go below."""
    warnings: list[Notice] = field(default_factory=list)


def costs_nothing(a: Ints, b: Ints) -> Ints:
    return np.zeros(np.broadcast_shapes(a.shape, b.shape), dtype=np.int64)


def pairs_in(a: Ints, b: Ints, chosen: Flags) -> Ints:
    """The chosen cells of a block, a row each."""
    rows, columns = np.nonzero(chosen)
    return np.column_stack([a[rows, 0], b[0, columns]])


def tie_break(numbers: Ints) -> Objective:
    """A fixed 28-bit hash of the two vertices' numbers. It makes the optimum unique in practice."""
    keys = _mixed(numbers.astype(np.uint64) + np.uint64(1))

    def cost(a: Ints, b: Ints) -> Ints:
        return (_mixed(keys[a] + keys[b]) >> np.uint64(36)).astype(np.int64)

    return Objective(TIE_BREAK, cost)


def _mixed(words: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """Multiplies by 2⁶⁴ over the golden ratio, folding the high bits down in between."""
    golden = np.uint64(0x9E3779B97F4A7C15)
    words = words * golden
    return (words ^ (words >> np.uint64(29))) * golden
