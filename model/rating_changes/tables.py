"""What rating changes look like to a caller."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from pairwright.model.document import Colour, Part
from pairwright.model.document.entrants import Rating
from pairwright.model.document.standings_rules import RatingMethod, Speed
from pairwright.model.standings.tables import Exact, Report, optional


# No `Part`: a large event has 90,000 of these, and validating them would take most of the time.
@dataclass(frozen=True, slots=True)
class RatedGame:
    """One game, or one board of a match, from one player's side."""

    round: int
    opponent: str
    opponent_rating: Rating
    colour: Colour | None
    score: Annotated[Exact, Field(description="1, ½ or 0, whatever the event gives for it.")]
    expected: Annotated[float | None, Field(description="Null for a player who has no rating.")]
    change: float | None
    handicap: Annotated[int | None, optional("Go: the stones that Black received.")] = None


class RatingChange(Part):
    id: str
    name: str
    rating: Rating | None = Field(description="Before the event.")
    k_factor: int | None = Field(description="As applied. Null for GoR and for the unrated.")
    score: Exact = Field(description="In `games`.")
    expected: float | None
    change: float | None = Field(description="The sum over `games`, before any rounding.")
    new_rating: Rating | None = Field(
        description="For the unrated: a first rating, if earned. Null after a fall below 1400."
    )
    performance: int | None = Field(description="Null for GoR, and without a rated game.")
    games: list[RatedGame] = Field(description="The rated games that have ended.")


class RatingChanges(Report):
    method: RatingMethod
    speed: Speed | None = optional("`fide`: whose rules were applied.")
    players: list[RatingChange] = Field(description="In the order of entry.")
