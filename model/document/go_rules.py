"""Settings of a Go event."""

from fractions import Fraction
from typing import Literal

from pydantic import Field

from pairwright.model.document.base import Part, RankText
from pairwright.model.points import Points


class Handicap(Part):
    """Stones = difference - correction, up to the cap. The weaker player has Black."""

    basis: Literal["rank", "mcmahon"] = "rank"
    correction: int = Field(1, ge=-1, le=9)
    cap: int = Field(9, ge=0, le=30, description="0 turns handicap off.")
    threshold: RankText | None = Field(None, description="Stronger players count as this rank.")
    komi: Points = Fraction(1, 2)


class McMahon(Part):
    bar: RankText | None = None
    floor: RankText | None = None


class GoRules(Part):
    komi: Points = Fraction(13, 2)
    handicap: Handicap | None = None
    mcmahon: McMahon = Field(default_factory=McMahon)
