"""Exact points. Documents hold fractions; arrays hold whole hundredths of a point."""

import re
from fractions import Fraction
from typing import Annotated

from pydantic import PlainSerializer, PlainValidator, WithJsonSchema

from pairwright.model.notices import N_

UNIT = 100
MOST_POINTS = 1000

_WRITTEN = re.compile(r"-?\d{1,9}(\.\d{1,9}|/[1-9]\d{0,8})?")


def parse_points(value: object) -> Fraction:
    """Read 1, 0.5, "0,5", "1/2" or "1½" without ever rounding."""
    text = str(value).strip().replace(",", ".")
    text = re.sub(r"^(-?)(\d*)½$", lambda half: f"{half[1]}{half[2] or 0}.5", text)
    if not _WRITTEN.fullmatch(text):
        raise ValueError(N_("points are a number such as 1 or 0.5"))
    points = Fraction(text)
    if UNIT % points.denominator or abs(points) > MOST_POINTS:
        raise ValueError(N_("points have at most two decimals and go up to 1,000"))
    return points


def to_units(points: Fraction) -> int:
    return points.numerator * UNIT // points.denominator


def from_units(units: int) -> Fraction:
    return Fraction(int(units), UNIT)


def as_number(value: Fraction) -> int | float:
    """For JSON. A decimal of a few digits prints as itself, so nothing is lost."""
    return value.numerator if value.denominator == 1 else float(value)


def show_points(value: Fraction) -> str:
    """For people: 3, 3½, ½ or 0.25."""
    if value.denominator != 2:
        return str(as_number(value))
    return f"{'-' if value < 0 else ''}{abs(value.numerator) // 2 or ''}½"


Points = Annotated[
    Fraction,
    PlainValidator(parse_points),
    PlainSerializer(as_number, when_used="json"),
    WithJsonSchema({"type": ["number", "string"], "examples": [1, 0.5, "1/2"]}, "validation"),
    WithJsonSchema({"type": "number"}, "serialization"),
]
