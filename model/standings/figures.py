"""What a tie-break yields: a figure for every entrant, and the rounds that it is made of."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from fractions import Fraction
from functools import lru_cache

import numpy as np

from pairwright.model.history import Flags, Ints
from pairwright.model.points import UNIT

_LARGEST = np.iinfo(np.int64).max

# A field of thousands has only a few hundred different values.
fraction = lru_cache(maxsize=1 << 14)(Fraction)


class Basis(IntEnum):
    """Whose figure a round contributes."""

    OWN = 0
    OPPONENT = 1
    ADJUSTED = 2
    DUMMY = 3


@dataclass(frozen=True, eq=False)
class Terms:
    """What each round contributes, laid out as in `History`. `unit` of them make one."""

    values: Ints
    present: Flags | bool = True
    unit: int = UNIT
    basis: Ints | Basis = Basis.OWN
    cut: Flags | bool = False

    @property
    def counted(self) -> Flags:
        return np.broadcast_to(self.present & np.logical_not(self.cut), self.values.shape)

    def without(
        self,
        lowest: int,
        highest: int = 0,
        *,
        significance: Ints | None = None,
        voluntary: Flags | None = None,
    ) -> "Terms":
        """Cut the least significant terms, then the most significant (C.07 article 14).

        Equally significant terms are told apart by value. By 16.5, a low cut takes the smallest
        term of a `voluntary` unplayed round instead, unless that is the smaller of the two.
        """
        values = self.values
        significance = values if significance is None else significance
        left = self.counted.copy()
        for _ in range(lowest):
            least = _least(left, significance, values)
            if voluntary is not None:
                unplayed = _least(left & voluntary, values, significance)
                no_smaller = (values * unplayed).sum(axis=0) >= (values * least).sum(axis=0)
                least = np.where(unplayed.any(axis=0) & no_smaller, unplayed, least)
            left &= ~least
        for _ in range(highest):
            left &= ~_least(left, -significance, -values)
        return replace(self, cut=self.present & ~left)

    def total(self) -> "Figures":
        return Figures((self.values * self.counted).sum(axis=0), self.unit, terms=self)

    def mean(self) -> "Figures":
        """Undefined for those without a term."""
        count = self.counted.sum(axis=0)
        return replace(self.total(), unit=self.unit * np.maximum(count, 1), defined=count > 0)


def _least(among: Flags, *keys: Ints) -> Flags:
    """In each column, the first cell of those `among` which the keys are lowest."""
    for key in keys:
        among = among & (key == np.where(among, key, _LARGEST).min(axis=0, initial=_LARGEST))
    first: Flags = among & (among.cumsum(axis=0) == 1)
    return first


@dataclass(frozen=True, eq=False)
class Figures:
    """The exact value `values / unit` of each entrant. Undefined values rank last."""

    values: Ints
    unit: Ints | int = UNIT
    defined: Flags | bool = True
    lower_first: bool = False
    decides: Flags | bool = True
    """False for entrants whom the value, though shown, may not separate."""
    terms: Terms | None = None

    def rounded(self) -> "Figures":
        """To whole numbers, halves up."""
        return replace(self, values=(2 * self.values + self.unit) // (2 * self.unit), unit=1)

    def fractions(self) -> list[Fraction | None]:
        columns = (
            part.tolist() for part in np.broadcast_arrays(self.values, self.unit, self.defined)
        )
        return [
            fraction(value, unit) if defined else None
            for value, unit, defined in zip(*columns, strict=True)
        ]

    def refine(self, places: Ints) -> Ints:
        """The places after those who share one are ordered by these figures."""
        # Division rounds correctly, so equal fractions stay equal, and unequal ones with
        # denominators this small lie many digits apart.
        key = np.asarray(self.values / self.unit, dtype=np.float64) * (
            1 if self.lower_first else -1
        )
        key = np.where(self.decides, np.where(self.defined, key, np.inf), 0)
        order = np.lexsort((key, places))
        key, before = key[order], places[order]
        is_first = np.ones(len(order), dtype=np.bool_)
        is_first[1:] = (key[1:] != key[:-1]) | (before[1:] != before[:-1])
        refined = np.empty_like(places)
        refined[order] = np.maximum.accumulate(is_first * np.arange(1, len(order) + 1))
        return refined


@dataclass(frozen=True, eq=False)
class Ties:
    """Where a list has got to, for a tie-break that depends on who is still tied."""

    places: Ints
    later: Sequence[Figures] = field(default=())
    """The tie-breaks further down the list that do not depend on it."""

    def groups(self) -> Iterator[list[int]]:
        """Each set of two or more who share a place."""
        order = np.argsort(self.places, kind="stable")
        _, starts, sizes = np.unique(self.places[order], return_index=True, return_counts=True)
        for start, size in zip(starts[sizes > 1], sizes[sizes > 1], strict=True):
            yield order[start : start + size].tolist()

    def within(self, refined: Ints) -> Figures:
        """Finer places as each entrant's place inside the group: 0 where it was not split."""
        inside = refined - self.places
        was_split = np.isin(self.places, self.places[inside > 0])
        return Figures(inside + was_split, unit=1, lower_first=True)


Splitter = Callable[[Ties], Figures]
