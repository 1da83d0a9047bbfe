"""Sets of pairs, held as blocks of a table: a column `a`, a row `b`, and a flag for each cell."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pairwright.model.history import Flags, Ints

Block = tuple[Ints, Ints, Flags]
Floats = NDArray[np.float64]
Table = NDArray[Any]
"""Whole numbers: 64-bit ones where they fit, else Python's own."""

NO_PAIRS: Ints = np.empty((0, 2), dtype=np.int64)
PAIRS_AT_ONCE = 1 << 16
"""Few enough for a block's temporary arrays to stay in the processor's cache."""


def in_blocks(entrants: Ints) -> Iterator[Ints]:
    """Columns of a few entrants. Against the row of all, they give every pair both ways round."""
    rows = max(16, PAIRS_AT_ONCE // (1 + len(entrants)))
    return (entrants[first : first + rows, None] for first in range(0, len(entrants), rows))


def pairs_in(blocks: Iterable[Block]) -> Ints:
    """A row for each pair."""
    found = [NO_PAIRS]
    for a, b, chosen in blocks:
        rows, columns = chosen.nonzero()
        pairs = np.empty((len(rows), 2), dtype=np.int64)
        pairs[:, 0], pairs[:, 1] = a[:, 0][rows], b[0][columns]
        found.append(pairs)
    return np.concatenate(found)


def trimmed(blocks: Iterable[Block]) -> list[Block]:
    """Without the columns that hold no pair."""
    used = [(block, np.flatnonzero(block[2].any(axis=0))) for block in blocks]
    return [(a, b[:, kept], live.take(kept, axis=1)) for (a, b, live), kept in used if len(kept)]


def union(size: int, *lists: Ints) -> Ints:
    """Each pair once, smaller vertex first, in order."""
    a, b = np.vstack(lists).T
    keys = np.sort(np.minimum(a, b) * size + np.maximum(a, b))
    return np.column_stack(np.divmod(keys[np.diff(keys, append=-1) != 0], size))


def is_among(size: int, pairs: Ints, others: Ints) -> Flags:
    return np.isin(pairs @ (size, 1), others @ (size, 1))


def cheapest(block: Block, costs: Table, count: int) -> Ints:
    """So many of each row's cheapest pairs. Ties go by lot."""
    a, b, live = block
    keys, count = np.where(live, costs + lots(a, live.shape[1]), np.inf), min(count, live.shape[1])
    rows = np.arange(len(a)).repeat(count)
    columns = np.argpartition(keys, count - 1, axis=1)[:, :count].ravel()
    pairs: Ints = np.column_stack([a[rows, 0], b[0, columns]])[live[rows, columns]]
    return pairs


def lots(rows: Ints, width: int) -> Floats:
    """Fixed numbers in [0, 1). They steer the search, but never decide its result.

    Each block has its own, or the rows of all blocks would draw the same few columns.
    """
    cells = len(rows) * width
    drawn = _drawn(max(cells, PAIRS_AT_ONCE).bit_length() + 1)
    first = int(drawn[rows.flat[0]] * (len(drawn) - cells))
    return drawn[first : first + cells].reshape(-1, width)


@cache
def _drawn(bits: int) -> Floats:
    return np.random.default_rng(0).random(1 << bits)
