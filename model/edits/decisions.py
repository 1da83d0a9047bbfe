"""Edits of what the arbiter decides before a round is paired."""

from typing import Any, Literal

from pydantic import Field

from pairwright.model.document import (
    MAX_PLAYERS,
    Adjustment,
    BookedBye,
    ByeKind,
    ForbiddenGroup,
    ForcedPair,
    LineUp,
    Tournament,
)
from pairwright.model.document.base import MAX_BOARDS, Id, RoundNumber, TableNumber
from pairwright.model.edits.base import Edit, coming_round
from pairwright.model.notices import Refusal
from pairwright.model.points import Points


class NothingDecided(Refusal):
    code = "nothing-decided"
    message = "{id!r} has no booked bye or forced pair in round {round}. Check the id and round."
    kind = "missing"


class ForComingRound(Edit):
    round: RoundNumber | None = Field(None, description="Left out: the next round.")


def _undecided(tournament: Tournament, round: int, ids: set[str]) -> dict[str, Any]:
    """A new decision about an entrant replaces the old one for that round."""
    byes, pairs = tournament.booked_byes, tournament.forced_pairs
    return {
        "booked_byes": [b for b in byes if b.round != round or b.player not in ids],
        "forced_pairs": [p for p in pairs if p.round != round or ids.isdisjoint(p.players)],
    }


class BookBye(ForComingRound):
    """Book a bye. The kind `pairing` gives this entrant the round's one pairing bye."""

    op: Literal["book-bye"] = "book-bye"
    player: Id
    kind: ByeKind = "half"
    points: Points | None = None

    def changes(self, tournament: Tournament) -> dict[str, Any]:
        round = coming_round(tournament, self.round)
        ids = {self.player}
        if self.kind == "pairing":
            ids |= {bye.player for bye in tournament.bookings(round) if bye.kind == "pairing"}
        changes = _undecided(tournament, round, ids)
        bye = BookedBye(round=round, player=self.player, kind=self.kind, points=self.points)
        changes["booked_byes"].append(bye)
        return changes


class ForcePair(ForComingRound):
    """Make two entrants meet, even against a rule."""

    op: Literal["force-pair"] = "force-pair"
    players: tuple[Id, Id]
    white: Id | None = None
    table: TableNumber | None = None
    handicap: int | None = Field(None, ge=0, le=30)

    def changes(self, tournament: Tournament) -> dict[str, Any]:
        round = coming_round(tournament, self.round)
        changes = _undecided(tournament, round, set(self.players))
        changes["forced_pairs"].append(
            ForcedPair(round=round, **self.model_dump(exclude={"op", "round"}))
        )
        return changes


class CancelDecision(ForComingRound):
    """Take back an entrant's booked bye or forced pair."""

    op: Literal["cancel"] = "cancel"
    player: Id

    def changes(self, tournament: Tournament) -> dict[str, Any]:
        round = coming_round(tournament, self.round)
        changes = _undecided(tournament, round, {self.player})
        if all(kept == getattr(tournament, field) for field, kept in changes.items()):
            raise NothingDecided(field="player", id=self.player, round=round)
        return changes


class ForbidPairs(ForComingRound):
    """Keep entrants from meeting each other, from a round on."""

    op: Literal["forbid"] = "forbid"
    players: list[Id] = Field(min_length=2, max_length=MAX_PLAYERS)
    until: RoundNumber | None = Field(None, description="Left out: to the end.")

    def changes(self, tournament: Tournament) -> dict[str, Any]:
        first = coming_round(tournament, self.round)
        group = ForbiddenGroup(players=self.players, first_round=first, last_round=self.until)
        return {"forbidden_pairs": [*tournament.forbidden_pairs, group]}


class SetLineUp(ForComingRound):
    """Name who plays for a team. Once the round is paired, `change-game` changes a board."""

    op: Literal["line-up"] = "line-up"
    team: Id
    players: list[Id | None] = Field(max_length=MAX_BOARDS)

    def changes(self, tournament: Tournament) -> dict[str, Any]:
        new = LineUp(
            team=self.team, round=coming_round(tournament, self.round), players=self.players
        )
        kept = [
            old for old in tournament.line_ups if (old.team, old.round) != (new.team, new.round)
        ]
        return {"line_ups": [*kept, new]}


class Adjust(Edit):
    """Give a bonus or a penalty."""

    op: Literal["adjust"] = "adjust"
    adjustment: Adjustment

    def changes(self, tournament: Tournament) -> dict[str, Any]:
        return {"adjustments": [*tournament.adjustments, self.adjustment]}
