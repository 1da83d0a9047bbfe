"""Exact arithmetic on arrays of fractions, some of which may be missing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import gcd, lcm
from typing import Any

import numpy as np

# Two such numbers can still be added in 64 bits.
_LARGEST = 2**62 - 1

Cells = Any
"""An array, or one Python value that stands for every cell. They broadcast alike."""


@dataclass(frozen=True)
class Rationals:
    """Numerators over positive denominators. The bounds hold for every cell, so that an overflow
    is seen before it happens: it raises `OverflowError`."""

    top: Cells
    top_bound: int
    bottom: Cells = 1
    bottom_bound: int = 1
    known: Cells = True

    def __post_init__(self) -> None:
        if max(self.top_bound, self.bottom_bound) > _LARGEST:
            raise OverflowError

    @classmethod
    def of(cls, values: Sequence[Fraction | None]) -> "Rationals":
        bottom = lcm(*{value.denominator for value in values if value is not None})
        tops = [0 if v is None else v.numerator * (bottom // v.denominator) for v in values]
        known = np.array([value is not None for value in values], dtype=bool)
        bounded = cls(0, max(map(abs, tops), default=0), bottom, bottom)
        return replace(bounded, top=np.array(tops, np.int64), known=bool(known.all()) or known)

    @classmethod
    def whole(cls, values: Cells, unit: int = 1) -> "Rationals":
        common = gcd(int(np.gcd.reduce(values, axis=None)), unit)
        bound = int(np.abs(values).max(initial=0)) // common
        return cls(values // common, bound, unit // common, unit // common)

    def at(self, *index: Cells) -> "Rationals":
        known = self.known if self.known is True else self.known[index]
        return Rationals(self.top[index], self.top_bound, self.bottom, self.bottom_bound, known)

    def times(self, other: "Rationals") -> "Rationals":
        bounds = _within(self.top_bound * other.top_bound, self.bottom_bound * other.bottom_bound)
        known = both(self.known, other.known)
        return Rationals(
            self.top * other.top, bounds[0], self.bottom * other.bottom, bounds[1], known
        )

    def inverse(self) -> "Rationals":
        """Where it is zero, the result means nothing."""
        if isinstance(self.top, int):
            top, bottom = self.bottom * (-1 if self.top < 0 else 1), abs(self.top) or 1
        else:
            top, bottom = self.bottom * np.sign(self.top), np.maximum(np.abs(self.top), 1)
        return Rationals(top, self.bottom_bound, bottom, max(self.top_bound, 1), self.known)

    def floor(self) -> "Rationals":
        bound = (
            self.top_bound // self.bottom + 1 if isinstance(self.bottom, int) else self.top_bound
        )
        return Rationals(self.top // self.bottom, bound, known=self.known)

    def in_parts(self, parts: int) -> "Rationals":
        """As the nearest whole number of so many parts of one. A half goes away from zero."""
        if isinstance(self.bottom, int):
            common = gcd(parts, self.bottom)
            parts, bottom = parts // common, self.bottom // common
            if bottom == 1:
                (bound,) = _within(self.top_bound * parts)
                return Rationals(_scaled(self.top, parts), bound, known=self.known)
        else:
            bottom = self.bottom
        (bound,) = _within(self.top_bound * parts)
        rounded = np.sign(self.top) * ((np.abs(self.top) * parts + bottom // 2) // bottom)
        bound = bound // bottom + 1 if isinstance(bottom, int) else bound
        return Rationals(rounded, bound, known=self.known)


def aligned(x: Rationals, y: Rationals) -> tuple[Rationals, Rationals]:
    """The two over one denominator."""
    if isinstance(x.bottom, int) and isinstance(y.bottom, int):
        bottom = bound = lcm(x.bottom, y.bottom)
        factors = [(bottom // each.bottom,) * 2 for each in (x, y)]
    else:
        (bound,) = _within(x.bottom_bound * y.bottom_bound)
        bottom = x.bottom * y.bottom
        factors = [(each.bottom, each.bottom_bound) for each in (y, x)]

    def widened(each: Rationals, factor: Cells, most: int) -> Rationals:
        top_bound, _ = _within(each.top_bound * most, bound)
        return Rationals(_scaled(each.top, factor), top_bound, bottom, bound, each.known)

    return widened(x, *factors[0]), widened(y, *factors[1])


def both(x: Cells, y: Cells) -> Cells:
    """`x & y`, without a pass over the cells where one is known to be true throughout."""
    return y if x is True else x if y is True else x & y


def _scaled(cells: Cells, factor: Cells) -> Cells:
    return cells if isinstance(factor, int) and factor == 1 else cells * factor


def _within(*bounds: int) -> tuple[int, ...]:
    if max(bounds) > _LARGEST:
        raise OverflowError
    return bounds
