"""What the prize list looks like to a caller."""

from fractions import Fraction

from pydantic import Field

from pairwright.model.document import Part
from pairwright.model.document.awards import Sharing
from pairwright.model.notices import Notice
from pairwright.model.standings.tables import Exact, Report


def show_money(amount: Fraction) -> str:
    """500 or 416.67, to the nearest cent."""
    whole, cents = divmod(round(100 * amount), 100)
    return f"{whole}.{cents:02}" if cents else str(whole)


class Prize(Part):
    category: str | None = Field(description="Null for the prizes by place, which are open to all.")
    position: int = Field(description="1 for the first prize of its category.")
    amount: Exact
    trophy: str | None


class Award(Prize):
    id: str
    name: str
    place: int = Field(description="In the standings.")
    score: Exact
    reasons: list[Notice]


class Prizes(Report):
    currency: str
    sharing: Sharing
    fund: Exact = Field(description="All the money on offer: the sum of `awards` and `unawarded`.")
    awards: list[Award] = Field(description="By place, then by category, each from first down.")
    unawarded: list[Prize] = Field(description="The prizes for which nobody was left.")
