"""Edits of the entry list: entering, changing, withdrawing and seeding."""

from collections.abc import Iterable
from typing import Any, Literal

from pydantic import Field

from pairwright.model.document import MAX_PLAYERS, Entrant, Player, RoundRange, Team, Tournament
from pairwright.model.document.base import Id, RoundNumber
from pairwright.model.edits.base import Edit, Fields, coming_round, find, merged, with_entrant
from pairwright.model.edits.fixed_schedules import refuse_undrawn
from pairwright.model.edits.new_entries import (
    entry_warnings,
    first_round_of,
    namesakes_of,
    refuse_odd_rating,
    refuse_same_person,
)
from pairwright.model.edits.numbering import keeping_numbers, renumbered
from pairwright.model.edits.stones import stale_stones
from pairwright.model.errors import InvalidField, UnknownPlayer
from pairwright.model.notices import N_, Notice, Refusal
from pairwright.model.seeding import seeded, with_late_entry


class HasPlayed(Refusal):
    code = "has-played"
    message = "{player} appears in round {round}. Withdraw them instead, which keeps their games."
    kind = "conflict"


class NotAway(Refusal):
    code = "not-away"
    message = "{player} is not away in round {round}, so there is nothing to reinstate."
    kind = "conflict"


class AboutEntrant(Edit):
    player: Id = Field(description="The player, or in a team event the team.")
    member: bool = Field(
        False, description="In a team event: the player, if a team has this id too."
    )

    def entrant(self, tournament: Tournament) -> Entrant:
        return find(tournament, self.player, member=self.member)


class EnterPlayer(Edit):
    """Add a player. Once a round is paired, this is a late entry for the next round."""

    op: Literal["enter-player"] = "enter-player"
    player: Player
    team: Id | None = Field(None, description="The team whose roster the player joins, last.")

    def apply(self, tournament: Tournament) -> Tournament:
        changed = super().apply(tournament)
        if changed.teams:
            return keeping_numbers(tournament, changed)
        refuse_undrawn(changed, changed.players[-1])
        return changed

    def warnings(self, before: Tournament, after: Tournament) -> list[Notice]:
        return namesakes_of(self.player, before.players) + entry_warnings(after, after.players[-1])

    def changes(self, tournament: Tournament) -> dict[str, Any]:
        refuse_odd_rating(tournament, self.player)
        refuse_same_person(self.player, tournament.players)
        player = self.player.replace(first_round=first_round_of(tournament, self.player))
        if not tournament.teams and self.team is None:
            return {"players": with_late_entry(tournament, player)}
        changes: dict[str, Any] = {"players": [*tournament.players, player]}
        if self.team is not None:
            team = find(tournament, self.team)
            if not isinstance(team, Team):
                raise UnknownPlayer(field="team", id=self.team)
            changes |= with_entrant(tournament, team.replace(players=[*team.players, player.id]))
        return changes


class EnterTeam(Edit):
    """Add a team, with any players who are not entered yet."""

    op: Literal["enter-team"] = "enter-team"
    team: Team
    players: list[Player] = Field(default_factory=list, max_length=99, fail_fast=True)

    def apply(self, tournament: Tournament) -> Tournament:
        changed = super().apply(tournament)
        refuse_undrawn(changed, changed.teams[-1])
        return changed

    def warnings(self, before: Tournament, after: Tournament) -> list[Notice]:
        warnings = namesakes_of(self.team, before.teams) + entry_warnings(after, after.teams[-1])
        return warnings + [w for new in self.players for w in namesakes_of(new, before.players)]

    def changes(self, tournament: Tournament) -> dict[str, Any]:
        refuse_odd_rating(tournament, self.team)
        for place, player in enumerate(self.players):
            refuse_odd_rating(tournament, player)
            refuse_same_person(player, [*tournament.players, *self.players[:place]])
        roster = self.team.players or [player.id for player in self.players]
        team = self.team.replace(players=roster, first_round=first_round_of(tournament, self.team))
        teams = with_late_entry(tournament, team) if tournament.teams else [team]
        return {"teams": teams, "players": [*tournament.players, *self.players]}


class ChangeEntrant(AboutEntrant):
    """Change a player's or team's fields. Null puts a field back to its default."""

    op: Literal["change-player"] = "change-player"
    fields: Fields

    def apply(self, tournament: Tournament) -> Tournament:
        changed = super().apply(tournament)
        return changed if "seed" in self.fields else keeping_numbers(tournament, changed)

    def warnings(self, before: Tournament, after: Tournament) -> list[Notice]:
        old, new = self.entrant(before), self.entrant(after)
        others = after.teams if isinstance(new, Team) else after.players
        warnings = renumbered(before, after)
        if self.fields.keys() & {"rank", "rating", "mcmahon_correction"}:
            warnings += stale_stones(before, after)
        return warnings + (namesakes_of(new, others) if new.name != old.name else [])

    def changes(self, tournament: Tournament) -> dict[str, Any]:
        entrant = self.entrant(tournament)
        if self.fields.get("id", entrant.id) != entrant.id:
            raise InvalidField(
                field="fields.id", path="fields.id", reason=N_("an id never changes")
            )
        fields = merged(entrant.model_dump(mode="json", exclude_defaults=True), self.fields)
        changed = entrant.model_validate(fields)
        if changed.rating != entrant.rating:
            refuse_odd_rating(tournament, changed)
        if isinstance(changed, Player) and changed.federation_id != dict(entrant)["federation_id"]:
            refuse_same_person(changed, tournament.players)
        return with_entrant(tournament, changed)


class RemoveEntrant(AboutEntrant):
    """Strike out a player or team that is in no round, with every decision about them."""

    op: Literal["remove-player"] = "remove-player"

    def apply(self, tournament: Tournament) -> Tournament:
        return keeping_numbers(tournament, super().apply(tournament))

    def changes(self, tournament: Tournament) -> dict[str, Any]:
        entrant, id = self.entrant(tournament), self.player
        is_member = bool(tournament.teams) and not isinstance(entrant, Team)
        for number, round in enumerate(tournament.rounds, 1):
            boards = [board for game in round.games for board in game.boards]
            seated = {s for g in (boards if is_member else round.games) for s in (g.white, g.black)}
            if id in seated or (not is_member and any(bye.player == id for bye in round.byes)):
                raise HasPlayed(field="player", player=entrant.shown_name, round=number)
        field = "teams" if isinstance(entrant, Team) else "players"
        changes = {field: [other for other in getattr(tournament, field) if other.id != id]}
        return changes | (_off_roster if is_member else _without_decisions)(tournament, id)


def _off_roster(tournament: Tournament, id: str) -> dict[str, Any]:
    return {
        "teams": [t.replace(players=[p for p in t.players if p != id]) for t in tournament.teams],
        "line_ups": [line_up for line_up in tournament.line_ups if id not in line_up.players],
    }


def _without_decisions(tournament: Tournament, id: str) -> dict[str, Any]:
    def others(ids: list[str]) -> list[str]:
        return [other for other in ids if other != id]

    groups = [group for group in tournament.forbidden_pairs if len(others(group.players)) > 1]
    return {
        "booked_byes": [bye for bye in tournament.booked_byes if bye.player != id],
        "forced_pairs": [pair for pair in tournament.forced_pairs if id not in pair.players],
        "forbidden_pairs": [group.replace(players=others(group.players)) for group in groups],
        "virtual_points": [v.replace(players=others(v.players)) for v in tournament.virtual_points],
        "adjustments": [given for given in tournament.adjustments if given.player != id],
        "line_ups": [line_up for line_up in tournament.line_ups if line_up.team != id],
    }


class Withdraw(AboutEntrant):
    """Stop pairing an entrant. Their games stay, and so do byes booked for their return."""

    op: Literal["withdraw"] = "withdraw"
    round: RoundNumber | None = Field(None, description="The first missed. Left out: the next.")
    until: RoundNumber | None = Field(None, description="The last missed. Left out: for good.")

    def changes(self, tournament: Tournament) -> dict[str, Any]:
        entrant, first = self.entrant(tournament), coming_round(tournament, self.round)
        if entrant in tournament.entrants:
            return left_out(tournament, [entrant.id], first, self.until)
        span = RoundRange(first_round=first, last_round=self.until)
        return with_entrant(tournament, _away(entrant, span))


def left_out(
    tournament: Tournament, ids: Iterable[str], first: int, last: int | None = None
) -> dict[str, Any]:
    """The changes that mark entrants as away, and drop what would have seated them."""
    span, gone = RoundRange(first_round=first, last_round=last), set(ids)
    entrants = [_away(e, span) if e.id in gone else e for e in tournament.entrants]
    return {
        "teams" if tournament.teams else "players": entrants,
        "forced_pairs": [
            pair
            for pair in tournament.forced_pairs
            if gone.isdisjoint(pair.players) or not span.covers(pair.round)
        ],
        "booked_byes": [
            bye
            for bye in tournament.booked_byes
            if not (bye.player in gone and bye.kind == "pairing" and span.covers(bye.round))
        ],
    }


def _away(entrant: Entrant, span: RoundRange) -> Entrant:
    return entrant if span in entrant.away else entrant.replace(away=[*entrant.away, span])


class Reinstate(AboutEntrant):
    """Pair an entrant again, or a late entry sooner. The rounds that they missed stay absences."""

    op: Literal["reinstate"] = "reinstate"
    round: RoundNumber | None = Field(None, description="The first back. Left out: the next.")

    def apply(self, tournament: Tournament) -> Tournament:
        changed = super().apply(tournament)
        if (entrant := self.entrant(changed)) in changed.entrants:
            refuse_undrawn(changed, entrant)
        return changed

    def changes(self, tournament: Tournament) -> dict[str, Any]:
        entrant, back = self.entrant(tournament), coming_round(tournament, self.round)
        ended = [span for span in entrant.away if span.covers(back) or span.last_round is None]
        if not ended and entrant.first_round <= back:
            raise NotAway(field="player", player=entrant.shown_name, round=back)
        away = [span for span in entrant.away if span not in ended]
        away += [span.replace(last_round=back - 1) for span in ended if span.first_round < back]
        first_round = min(entrant.first_round, back)
        return with_entrant(tournament, entrant.replace(away=away, first_round=first_round))


class Reseed(Edit):
    """Set the seeding by hand."""

    op: Literal["reseed"] = "reseed"
    order: list[Id] = Field(
        max_length=MAX_PLAYERS,
        fail_fast=True,
        description="These come first; the others keep their order. Empty: back to the method.",
    )

    def warnings(self, before: Tournament, after: Tournament) -> list[Notice]:
        return renumbered(before, after)

    def changes(self, tournament: Tournament) -> dict[str, Any]:
        current = [entrant.id for entrant in seeded(tournament)]
        if unknown := set(self.order).difference(current):
            raise UnknownPlayer(field="order", id=min(unknown))
        order = dict.fromkeys([*self.order, *current]) if self.order else {}
        seeds = {id: seed for seed, id in enumerate(order, 1)}
        entrants = [entrant.replace(seed=seeds.get(entrant.id)) for entrant in tournament.entrants]
        return {"teams" if tournament.teams else "players": entrants}
