"""Settings for standings and ratings."""

from typing import Literal

from pydantic import Field

from pairwright.model.document.base import Part, Text
from pairwright.model.games import RatingMethod as RatingMethod

MAX_TIEBREAKS = 64

Edition = Literal[2024, 2026]


class StandingsRules(Part):
    tiebreaks: list[Text] | None = Field(
        None,
        max_length=MAX_TIEBREAKS,
        description="Codes in order, or a preset. Left out: the system's.",
    )
    player_tiebreaks: list[Text] | None = Field(
        None, max_length=MAX_TIEBREAKS, description="The same for the players of a team event."
    )
    edition: Edition = Field(2026, description="Of FIDE's tie-break rules.")
    ties: Literal["shared", "lots"] = "shared"
    unrated_as: int | None = Field(
        None,
        ge=0,
        le=4000,
        description="What unrated players count as in rating tie-breaks. Left out: those "
        "tie-breaks are dropped if anyone is unrated.",
    )


class RatingRules(Part):
    method: RatingMethod | None = Field(
        None, description="Left out: `fide` in chess, `gor` in Go, else `elo`."
    )
    k_factor: int | None = Field(None, ge=1, le=200, description="For those without their own.")
    tournament_class: Literal["A", "B", "C", "D"] = Field("A", description="The EGF's class.")
    loss_cap: int | None = Field(
        None, ge=1, le=3000, description="GoR: the most that one event can cost. Left out: no cap."
    )
    newcomer_rating: int = Field(1500, ge=0, le=4000, description="`elo`: where the unrated start.")
