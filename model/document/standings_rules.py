"""Settings for standings and ratings."""

from typing import Literal

from pydantic import Field

from pairwright.model.document.base import Part, Text


class StandingsRules(Part):
    tiebreaks: list[Text] | None = Field(
        None, max_length=32, description="Codes in order, or one preset. Left out: the system's."
    )
    edition: Literal[2024, 2026] = Field(2026, description="Of FIDE's tie-break rules.")
    ties: Literal["shared", "lots"] = "shared"


class RatingRules(Part):
    method: Literal["fide", "elo", "gor"] | None = Field(
        None, description="Left out: `fide` in chess, `gor` in Go, else `elo`."
    )
    k_factor: int | None = Field(None, ge=1, le=200, description="For those without their own.")
    tournament_class: Literal["A", "B", "C", "D"] = Field("A", description="The EGF's class.")
