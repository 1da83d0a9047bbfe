"""The repeatable stand-in for chance by which OpenGotha seeds and gives colours."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from pairwright.model.document import Entrant
from pairwright.model.history import Ints
from pairwright.model.names import split_name

_MULTIPLIER = 1_234_567


@dataclass(frozen=True, eq=False)
class NameHash:
    """Each name is surname + first name, as UTF-16 code units."""

    alphabetical: Ints
    """The position by surname, then first name."""
    rank: Ints
    """The position by the joined name."""
    length: Ints
    total: Ints
    weighted_total: Ints
    """Each code unit times its position from 1."""

    @classmethod
    def of(cls, entrants: list[Entrant]) -> Self:
        parts = [
            tuple(part.encode("utf-16-be", "replace") for part in split_name(entrant.shown_name))
            for entrant in entrants
        ]
        joined = [b"".join(name) for name in parts]
        length = np.array([len(name) // 2 for name in joined], dtype=np.int64)
        units = np.zeros((len(joined), int(length.max())), dtype=np.int64)
        columns = np.arange(units.shape[1])
        units[columns < length[:, None]] = np.frombuffer(b"".join(joined), dtype=">u2")
        alphabetical, rank = (
            np.argsort(sorted(range(len(keys)), key=keys.__getitem__)) for keys in (parts, joined)
        )
        return cls(alphabetical, rank, length, units.sum(axis=1), units @ (columns + 1))

    def value(self, most: int, a: Ints, b: Ints) -> Ints:
        """From 0 to `most`. The two names are joined, smaller first; b before a mirrors it."""
        in_order = self.rank[a] < self.rank[b]
        shift = np.where(in_order, self.length[a] * self.total[b], self.length[b] * self.total[a])
        joined = self.weighted_total[a] + self.weighted_total[b] + shift
        value: Ints = _MULTIPLIER * joined % (most + 1)
        return np.where(in_order, value, most - value)
