"""Settings for standings and ratings."""

import re
from fractions import Fraction
from typing import Annotated, Literal

from pydantic import Field, PlainSerializer, PlainValidator, WithJsonSchema

from pairwright.model.document.base import Part, Text
from pairwright.model.games import RatingMethod as RatingMethod
from pairwright.model.notices import N_

MAX_TIEBREAKS = 64

Edition = Literal[2024, 2026]
Speed = Literal["standard", "rapid", "blitz"]


def _share(value: object) -> Fraction:
    text = str(value).strip()
    if not re.fullmatch(r"[0-9]{1,3}(\.[0-9]{1,4}|/[1-9][0-9]{0,4})?", text) or Fraction(text) > 1:
        raise ValueError(N_("this is a share from 0 to 1, such as 0.25 or 1/3"))
    return Fraction(text)


Share = Annotated[
    Fraction,
    PlainValidator(_share),
    PlainSerializer(str, when_used="json"),
    WithJsonSchema({"type": ["number", "string"], "examples": [0.25, "1/3"]}, "validation"),
    WithJsonSchema({"type": "string"}, "serialization"),
]


class WinRateRules(Part):
    """How MW and GW are worked out. The defaults are Magic's."""

    counts: Literal["points", "wins"] = Field("points", description="With `wins`, a draw is 0.")
    byes: bool = Field(True, description="Whether a bye counts in MW.")
    floor: Share = Field(Fraction(1, 3), description="No rate is below it.")
    dropped_ceiling: Share | None = Field(None, description="The highest MW after a withdrawal.")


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
    win_rate: WinRateRules = Field(default_factory=WinRateRules)
    head_to_head: Literal["as-played", "when-complete"] = Field(
        "as-played", description="In a round robin, whether a mini-league waits for all its games."
    )
    early_withdrawals: Literal["annulled", "counted"] | None = Field(
        None,
        description="Round robin: the games of one who leaves with under half of them played. "
        "Left out: `annulled` in chess, else `counted`.",
    )


class RatingRules(Part):
    method: RatingMethod | None = Field(
        None, description="Left out: `fide` in chess, `gor` in Go, else `elo`."
    )
    speed: Speed | None = Field(
        None, description="`fide`: whose rules apply. Left out: by `details.time_control`."
    )
    k_factor: int | None = Field(None, ge=1, le=200, description="For those without their own.")
    tournament_class: Literal["A", "B", "C", "D"] = Field("A", description="The EGF's class.")
    loss_cap: int | None = Field(
        None, ge=1, le=3000, description="GoR: the most that one event can cost. Left out: no cap."
    )
    newcomer_rating: int = Field(1500, ge=0, le=4000, description="`elo`: where the unrated start.")
