"""What the arbiter decides about particular entrants. It survives un-pairing a round."""

from pydantic import Field

from pairwright.model.document.base import (
    MAX_BOARDS,
    MAX_PLAYERS,
    Id,
    Part,
    RoundNumber,
    RoundRange,
    TableNumber,
    Text,
)
from pairwright.model.document.rounds import Bye
from pairwright.model.points import Points


class BookedBye(Bye):
    """A bye for a round not yet paired. The kind `pairing` forces who gets the pairing bye."""

    round: RoundNumber

    def as_bye(self) -> Bye:
        return Bye(player=self.player, kind=self.kind, points=self.points)


class ForcedPair(Part):
    """Two entrants who meet in that round, even against a rule."""

    round: RoundNumber
    players: tuple[Id, Id]
    white: Id | None = Field(None, description="Left out: colours follow the system's rules.")
    table: TableNumber | None = None
    handicap: int | None = Field(None, ge=0, le=30, description="Go: overrides the formula.")


class ForbiddenGroup(RoundRange):
    """Entrants none of whom meet each other in those rounds."""

    players: list[Id] = Field(min_length=2, max_length=MAX_PLAYERS, fail_fast=True)


class VirtualPoints(RoundRange):
    """Acceleration: points that count for pairing in those rounds, never for standings."""

    players: list[Id] = Field(max_length=MAX_PLAYERS, fail_fast=True)
    points: Points


class Adjustment(Part):
    """A bonus or penalty. It counts from the end of `round`; round 0 is before the start."""

    player: Id
    round: int = Field(0, ge=0, le=99)
    points: Points = Field(description="For a team, match points.")
    game_points: Points | None = Field(None, description="For a team, game points.")
    reason: Text = ""


class LineUp(Part):
    """Who plays for a team in a round. Without one, the top of the roster plays."""

    team: Id
    round: RoundNumber
    players: list[Id | None] = Field(max_length=MAX_BOARDS, description="Null: an empty board.")
