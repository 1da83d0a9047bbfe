"""The pairs that the objectives settled so far still leave open."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from math import prod

import numpy as np

from pairwright.model.history import Flags, Ints
from pairwright.solver.engines.problem import Floats, PairCost, pairs_in

NO_PAIRS: Ints = np.empty((0, 2), dtype=np.int64)
Block = tuple[Ints, Ints, Flags]


@dataclass(frozen=True, eq=False)
class Face:
    """A byte a pair, in the blocks of `Problem.blocks` less their empty columns."""

    blocks: list[Block]
    closed: Ints = field(default_factory=lambda: np.empty(0, dtype=np.int64))
    """The columns of the linear program that lie outside."""
    tight: frozenset[int] = frozenset()
    """The rows of the linear program that must hold with equality."""

    def pairs(self) -> Ints:
        return np.vstack([NO_PAIRS, *(pairs_in(*block) for block in self.blocks)])

    def count(self) -> int:
        return sum(int(np.count_nonzero(live)) for _, _, live in self.blocks)

    def largest(self, cost: PairCost) -> int:
        return max((int((cost(a, b) * live).max()) for a, b, live in self.blocks), default=0)

    def where(self, keeps: Callable[[Ints, Ints], Flags]) -> list[Block]:
        return trimmed([(a, b, live & keeps(a, b)) for a, b, live in self.blocks])

    def cheapest(self, cost: PairCost, count: int, needy: Flags) -> Ints:
        """So many of each needy vertex's cheapest pairs with a later vertex. Ties go by lot."""
        found = [NO_PAIRS]
        for column, b, cells in self.blocks:
            a, live = column[needy[column[:, 0]]], cells[needy[column[:, 0]]]
            key = np.where(live, cost(a, b) + lots(live.shape), np.inf)
            rows = np.arange(len(a))
            for _ in range(count):
                best = key.argmin(axis=1)
                found.append(np.column_stack([a[:, 0], b[0, best]])[key[rows, best] < np.inf])
                key[rows, best] = np.inf
        return np.vstack(found)

    def price(self, reduced: PairCost, below: int) -> tuple[Ints, int, list[Block]]:
        """Some pairs that cost less than `below`, the least cost, and those that cost nothing."""
        found, least, free = [NO_PAIRS], 0, []
        for a, b, live in self.blocks:
            cost = reduced(a, b) * live
            least = min(least, lowest := int(cost.min()))
            if lowest < below:
                found.append(bargains(a, b, cost, below))
            else:
                free.append((a, b, live & (cost == 0)))
        return np.vstack(found), least, free


def by_vertex(size: int, pairs: Ints) -> list[list[int]]:
    """For each vertex, the numbers of the pairs that it is in."""
    ends = pairs.ravel()
    numbers = (np.argsort(ends, kind="stable") // 2).tolist()
    stops = np.cumsum(np.bincount(ends, minlength=size)).tolist()
    return [numbers[start:stop] for start, stop in pairwise([0, *stops])]


def trimmed(blocks: list[Block]) -> list[Block]:
    used = [(block, np.flatnonzero(block[2].any(axis=0))) for block in blocks]
    return [(a, b[:, kept], live.take(kept, axis=1)) for (a, b, live), kept in used if len(kept)]


def bargains(a: Ints, b: Ints, cost: Ints, below: int) -> Ints:
    """For each row, its best pair, and its best once the columns that attract every row are
    marked down: a single mispriced vertex would otherwise be all that a pass finds."""
    lowest = cost.min(axis=0)
    if not len(columns := np.flatnonzero(lowest < below)):
        return NO_PAIRS
    b, cost = b[:, columns], cost.take(columns, axis=1)
    key = cost - lots(cost.shape)
    marked_down = np.where(cost < below, key - lowest[columns], np.inf)
    rows = np.tile(np.arange(len(a)), 2)
    best = np.concatenate([key.argmin(axis=1), marked_down.argmin(axis=1)])
    is_bargain = cost[rows, best] < below
    return np.column_stack([a[rows[is_bargain], 0], b[0, best[is_bargain]]])


def lots(shape: tuple[int, ...]) -> Floats:
    """Fixed numbers in [0, 1). They steer the search, but never decide its result."""
    cells = prod(shape)
    return _drawn(cells.bit_length())[:cells].reshape(shape)


@cache
def _drawn(bits: int) -> Floats:
    return np.random.default_rng(0).random(1 << bits)
