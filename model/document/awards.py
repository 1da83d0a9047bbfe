"""Settings for what players can win: prizes and title norms."""

import re
from fractions import Fraction
from itertools import pairwise
from typing import Annotated, Literal, Self

from pydantic import (
    AfterValidator,
    Field,
    PlainSerializer,
    PlainValidator,
    WithJsonSchema,
    model_validator,
)

from pairwright.model.document.base import Part, RankText, Text
from pairwright.model.document.entry_limits import EntryLimits
from pairwright.model.document.lists import listed
from pairwright.model.notices import N_
from pairwright.model.points import as_number

MAX_PRIZES = 200
MAX_CATEGORIES = 50

Sharing = Literal["none", "equal", "hort"]
NormEvent = Literal[
    "ordinary", "national-final", "national-teams", "zonal", "world-teams", "world-cup"
]


def parse_money(value: object) -> Fraction:
    """1,000 and 1.000 are refused, not guessed at: each is a thousand to some and one to others."""
    text = str(value).strip().replace(",", ".")
    if not re.fullmatch(r"[0-9]{1,10}(\.[0-9]{1,2})?", text) or not Fraction(text):
        raise ValueError(
            N_("an amount is above 0, and is written as 1500 or 12.50, without marks for thousands")
        )
    return Fraction(text)


def _money(value: object) -> Fraction:
    return parse_money(as_number(value) if isinstance(value, Fraction) else value)


def _largest_first(amounts: list[Fraction]) -> list[Fraction]:
    if any(lower > higher for higher, lower in pairwise(amounts)):
        raise ValueError(
            N_("a lower place has a larger prize. List the amounts from first place down")
        )
    return amounts


Money = Annotated[
    Fraction,
    PlainValidator(_money),
    PlainSerializer(as_number),
    WithJsonSchema({"type": ["number", "string"], "examples": [500, "12.50"]}, "validation"),
    WithJsonSchema({"type": "number"}, "serialization"),
]
Amounts = Annotated[
    list[Money], Field(max_length=MAX_PRIZES, fail_fast=True), AfterValidator(_largest_first)
]


class PrizeCategory(EntryLimits):
    """Prizes for those who meet all of its conditions. Both ends of a range count."""

    name: Annotated[Text, Field(min_length=1)]
    amounts: Amounts = Field(default_factory=list, description="For its 1st, 2nd, ... place.")
    trophies: list[Text] = listed(
        MAX_PRIZES, "For its 1st, 2nd, ... place, whatever else they win."
    )
    unrated: Literal["included", "excluded", "only"] = "included"
    min_rank: RankText | None = Field(None, description="Go: the weakest rank.")
    max_rank: RankText | None = Field(None, description="Go: the strongest rank.")
    sex: Literal["female", "male"] | None = None
    labels: dict[Text, Text] = Field(
        default_factory=dict,
        max_length=8,
        description="The `club`, `country` or other label to have.",
    )
    on_top: bool = Field(False, description="It can be won as well as another prize.")

    @model_validator(mode="after")
    def _has_room(self) -> Self:
        for least, most in ((self.min_rating, self.max_rating), (self.min_age, self.max_age)):
            if least is not None and most is not None and least > most:
                raise ValueError(N_("a lowest limit is above the highest. Swap them"))
        return self


class PrizeRules(Part):
    places: Amounts = Field(default_factory=list, description="The money for 1st, 2nd, ... place.")
    trophies: list[Text] = listed(MAX_PRIZES, "For 1st, 2nd, ... place. They are never shared.")
    sharing: Sharing = Field("equal", description="Of `places`, among those level on points.")
    categories: list[PrizeCategory] = listed(MAX_CATEGORIES, "Of equal prizes, the earlier first.")
    currency: Text = Field("", description="Shown beside amounts, such as EUR.")
    unit: Money = Field(Fraction(1, 100), description="The smallest amount that can be paid.")
    withdrawn: Literal["eligible", "passed-over"] = "eligible"

    @model_validator(mode="after")
    def _can_be_paid(self) -> Self:
        if any(amount % self.unit for amount in self.places):
            raise ValueError(
                N_("each place's prize must be a multiple of the smallest amount paid")
            )
        if len({category.name for category in self.categories}) < len(self.categories):
            raise ValueError(N_("two categories have one name. Give each its own"))
        return self


class NormRules(Part):
    event: NormEvent = Field(
        "ordinary",
        description="The final of a national championship, a national team championship and a "
        "zonal lift the rules on federations. World and continental team championships "
        "(`world-teams`) need 7 games, and the World Cup 8.",
    )
