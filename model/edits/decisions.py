"""Edits of what the arbiter decides before a round is paired."""

from collections.abc import Iterable
from typing import Any, Literal

from pydantic import Field

from pairwright.model.document import (
    MAX_PLAYERS,
    Adjustment,
    BookedBye,
    Bye,
    ByeKind,
    ForbiddenGroup,
    ForcedPair,
    LineUp,
    Tournament,
)
from pairwright.model.document.base import MAX_BOARDS, Id, RoundNumber, TableNumber
from pairwright.model.edits.base import Edit, coming_round, find, round_to_play, with_round
from pairwright.model.edits.fixed_schedules import DrawDecides, refuse_bye, refuse_pair
from pairwright.model.errors import NoSuchRound
from pairwright.model.matches import line_ups
from pairwright.model.notices import Notice, Phrase, Refusal
from pairwright.model.points import Points

ANOTHER_HALF_BYE = Phrase(
    "another-half-bye",
    "{player} now has half-point byes in rounds {rounds}. Most events allow only one.",
)
FORCED_ALL_THE_SAME = Phrase(
    "forced-all-the-same",
    "{players} are made to meet in round {round}, and still will unless you cancel that.",
)


class OnlyOneNamed(Refusal):
    code = "only-one-named"
    message = "{player} is named twice. Name at least two who should be kept apart."


class NoSuchAdjustment(Refusal):
    code = "no-such-adjustment"
    message = "{player} has no such bonus or penalty. It may have been removed already."
    kind = "missing"


class NothingDecided(Refusal):
    code = "nothing-decided"
    message = "{id!r} has no booked bye or forced pair in round {round}. Check the id and round."
    kind = "missing"


class NotTakingPart(Refusal):
    code = "not-taking-part"
    message = "{player} is away or not yet entered in round {round}. Reinstate them first."
    kind = "conflict"


class ForComingRound(Edit):
    round: RoundNumber | None = Field(None, description="Left out: the next round.")


def _undecided(tournament: Tournament, round: int, ids: set[str]) -> dict[str, Any]:
    """A new decision about an entrant replaces the old one for that round."""
    byes, pairs = tournament.booked_byes, tournament.forced_pairs
    return {
        "booked_byes": [b for b in byes if b.round != round or b.player not in ids],
        "forced_pairs": [p for p in pairs if p.round != round or ids.isdisjoint(p.players)],
    }


def _require_present(tournament: Tournament, round: int, ids: Iterable[str], field: str) -> None:
    """A decision about someone who is away would be passed over when the round is paired."""
    for entrant in (find(tournament, id) for id in ids):
        if entrant.is_away(round):
            raise NotTakingPart(
                field=field, player=entrant.shown_name, round=round, ids=[entrant.id]
            )


class BookBye(ForComingRound):
    """Book a bye. The kind `pairing` gives this entrant the round's one pairing bye.

    A paired round takes a requested bye too, for an entrant who was left out of its pairing:
    that is how a late entry gets a half point for round 1.
    """

    op: Literal["book-bye"] = "book-bye"
    player: Id
    kind: ByeKind = "half"
    points: Points | None = None

    def changes(self, tournament: Tournament) -> dict[str, Any]:
        if self.round and self._was_left_out(tournament, self.round):
            refuse_bye(tournament, self.round, self.player, self.kind, self.points)
            return self._granted_afterwards(tournament, self.round)
        round = round_to_play(tournament, self.round)
        _require_present(tournament, round, [self.player], "player")
        refuse_bye(tournament, round, self.player, self.kind, self.points)
        ids = {self.player}
        if self.kind == "pairing":
            ids |= {bye.player for bye in tournament.bookings(round) if bye.kind == "pairing"}
        changes = _undecided(tournament, round, ids)
        bye = BookedBye(round=round, player=self.player, kind=self.kind, points=self.points)
        changes["booked_byes"].append(bye)
        return changes

    def warnings(self, before: Tournament, after: Tournament) -> list[Notice]:
        byes = [(n, bye) for n, round in enumerate(after.rounds, 1) for bye in round.byes]
        paired = after.rounds_paired
        byes += [(bye.round, bye) for bye in after.booked_byes if bye.round > paired]
        rounds = sorted(n for n, bye in byes if (bye.player, bye.kind) == (self.player, "half"))
        if self.kind != "half" or len(rounds) < 2:
            return []
        return [ANOTHER_HALF_BYE(player=after.names[self.player], rounds=rounds, ids=[self.player])]

    def _was_left_out(self, tournament: Tournament, number: int) -> bool:
        if number > tournament.rounds_paired or self.kind == "pairing":
            return False
        round = tournament.rounds[number - 1]
        paired = {id for game in round.games for id in (game.white, game.black)}
        paired |= {bye.player for bye in round.byes if bye.kind == "pairing"}
        return self.player not in paired

    def _granted_afterwards(self, tournament: Tournament, number: int) -> dict[str, Any]:
        round = tournament.rounds[number - 1]
        byes = [bye for bye in round.byes if bye.player != self.player]
        byes.append(Bye(player=self.player, kind=self.kind, points=self.points))
        changes = _undecided(tournament, number, {self.player})
        return changes | with_round(tournament, number, round.replace(byes=byes))


class ForcePair(ForComingRound):
    """Make two entrants meet, even against a rule."""

    op: Literal["force-pair"] = "force-pair"
    players: tuple[Id, Id]
    white: Id | None = None
    table: TableNumber | None = None
    handicap: int | None = Field(None, ge=0, le=30)

    def changes(self, tournament: Tournament) -> dict[str, Any]:
        round = round_to_play(tournament, self.round)
        _require_present(tournament, round, self.players, "players")
        refuse_pair(tournament, round, self.players)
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
    players: list[Id] = Field(min_length=2, max_length=MAX_PLAYERS, fail_fast=True)
    until: RoundNumber | None = Field(None, description="Left out: to the end.")

    def changes(self, tournament: Tournament) -> dict[str, Any]:
        first = round_to_play(tournament, self.round)
        if not tournament.is_swiss:
            raise DrawDecides(field="players")
        if len(set(self.players)) < 2:
            raise OnlyOneNamed(field="players", player=find(tournament, self.players[0]).shown_name)
        group = ForbiddenGroup(players=self.players, first_round=first, last_round=self.until)
        return {"forbidden_pairs": [*tournament.forbidden_pairs, group]}

    def warnings(self, before: Tournament, after: Tournament) -> list[Notice]:
        group, apart = after.forbidden_pairs[-1], set(self.players)
        return [
            FORCED_ALL_THE_SAME(players=[after.names[id] for id in pair.players], round=pair.round)
            for pair in after.forced_pairs
            if group.covers(pair.round) and apart.issuperset(pair.players)
        ]


class SetLineUp(ForComingRound):
    """Name who plays for a team. Once the round is paired, `change-game` changes a board."""

    op: Literal["line-up"] = "line-up"
    team: Id
    players: list[Id | None] = Field(max_length=MAX_BOARDS)

    def changes(self, tournament: Tournament) -> dict[str, Any]:
        new = LineUp(
            team=self.team, round=round_to_play(tournament, self.round), players=self.players
        )
        kept = [
            old for old in tournament.line_ups if (old.team, old.round) != (new.team, new.round)
        ]
        return {"line_ups": [*kept, new]}

    def apply(self, tournament: Tournament) -> Tournament:
        changed = super().apply(tournament)
        # A line-up that is too long is refused now, not when the round is paired.
        line_ups(changed, changed.line_ups[-1].round)
        return changed


class Adjust(Edit):
    """Give a bonus or a penalty."""

    op: Literal["adjust"] = "adjust"
    adjustment: Adjustment

    def changes(self, tournament: Tournament) -> dict[str, Any]:
        last = tournament.total_rounds
        if last and self.adjustment.round > last:
            raise NoSuchRound(field="round", round=self.adjustment.round, first=0, last=last)
        return {"adjustments": [*tournament.adjustments, self.adjustment]}


class RemoveAdjustment(Edit):
    """Take back a bonus or a penalty, written as it was given."""

    op: Literal["remove-adjustment"] = "remove-adjustment"
    adjustment: Adjustment

    def changes(self, tournament: Tournament) -> dict[str, Any]:
        kept = list(tournament.adjustments)
        if self.adjustment not in kept:
            player = find(tournament, self.adjustment.player).shown_name
            raise NoSuchAdjustment(field="adjustment", player=player)
        kept.remove(self.adjustment)
        return {"adjustments": kept}
