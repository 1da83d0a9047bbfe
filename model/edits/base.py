"""What every edit is, and the look-ups that edits share."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, Field

from pairwright.model.document import Entrant, Game, Part, Round, Team, Tournament
from pairwright.model.document.lists import refuse_oversize
from pairwright.model.edits.fixed_schedules import refuse_leaving_schedule
from pairwright.model.errors import EventComplete, NoRoundPaired, NoSuchRound, UnknownPlayer
from pairwright.model.notices import Notice, Refusal
from pairwright.model.validation import refusing_invalid

T = TypeVar("T")


def _bounded(fields: dict[str, Any]) -> dict[str, Any]:
    refuse_oversize(fields)
    return fields


# Fields to change, by name. No part of the document has nearly so many.
Fields = Annotated[dict[str, Any], Field(max_length=64), AfterValidator(_bounded)]


class NotNextRound(Refusal):
    code = "not-next-round"
    message = "Rounds are paired in order. Pair round {next} before round {round}."


class RoundAlreadyPaired(Refusal):
    code = "round-already-paired"
    message = "Round {round} is already paired. Un-pair or repair it, or name a later round."
    kind = "conflict"


class NoSuchTable(Refusal):
    code = "no-such-table"
    message = "Round {round} has no table {table}. Look the number up in the pairings."
    kind = "missing"


class Edit(Part):
    """One change to a tournament, as data: it can be sent, logged and applied."""

    def apply(self, tournament: Tournament) -> Tournament:
        """The changed tournament. Raises a `Refusal` rather than leave an invalid one."""
        with refusing_invalid():
            tournament = _with_bookings_apart(tournament)
            changed = tournament.replace(**self.changes(tournament))
            refuse_leaving_schedule(tournament, changed)
            return changed

    def warnings(self, before: Tournament, after: Tournament) -> list[Notice]:
        """What the arbiter should hear, once `apply` has made `after` of `before`."""
        return []

    @abstractmethod
    def changes(self, tournament: Tournament) -> dict[str, Any]:
        """The fields of the tournament to replace."""


def _with_bookings_apart(tournament: Tournament) -> Tournament:
    """Move byes out of closing rounds without games, so that edits see one way of booking."""
    paired = tournament.rounds_paired
    if paired == len(tournament.rounds):
        return tournament
    rounds = {bye.round for bye in tournament.booked_byes}
    rounds |= set(range(paired + 1, len(tournament.rounds) + 1))
    booked = [bye for round in sorted(rounds) for bye in tournament.bookings(round)]
    return tournament.replace(rounds=tournament.rounds[:paired], booked_byes=booked)


def paired_round(tournament: Tournament, round: int | None) -> int:
    """The number of a round that is paired, by default the last."""
    last = tournament.rounds_paired
    if not last:
        raise NoRoundPaired(field="round")
    if round is not None and not 1 <= round <= last:
        raise NoSuchRound(field="round", round=round, first=1, last=last)
    return round or last


def coming_round(tournament: Tournament, round: int | None) -> int:
    """The number of a round that is not yet paired, by default the next."""
    first = tournament.rounds_paired + 1
    if round is not None and round < first:
        raise RoundAlreadyPaired(field="round", round=round)
    last = tournament.total_rounds
    if round and last and round > last:
        if first > last:
            raise EventComplete(field="round", rounds=last)
        raise NoSuchRound(field="round", round=round, first=first, last=last)
    return round or first


def round_to_play(tournament: Tournament, round: int | None) -> int:
    """As `coming_round`, but the next round too must be one that the event has."""
    return coming_round(tournament, round or tournament.rounds_paired + 1)


def next_round(tournament: Tournament, round: int | None) -> int:
    """The number of the next round, which `round` must be if it is given."""
    number = tournament.rounds_paired + 1
    if coming_round(tournament, round) != number:
        raise NotNextRound(field="round", round=round, next=number)
    return number


def game_at(tournament: Tournament, round: int, table: int) -> int:
    """The index of the game at a table."""
    tables = tournament.rounds[round - 1].tables
    if table not in tables:
        raise NoSuchTable(field="table", round=round, table=table)
    return tables.index(table)


def with_round(tournament: Tournament, number: int, round: Round) -> dict[str, Any]:
    return {"rounds": replaced(tournament.rounds, number - 1, round)}


def with_game(tournament: Tournament, number: int, index: int, game: Game) -> dict[str, Any]:
    round = tournament.rounds[number - 1]
    return with_round(tournament, number, round.replace(games=replaced(round.games, index, game)))


def find(tournament: Tournament, id: str, *, member: bool = False) -> Entrant:
    """The team or player with an id. A TRF numbers both from 1: `member` asks for the player."""
    for entrant in (*(() if member else tournament.teams), *tournament.players):
        if entrant.id == id:
            return entrant
    raise UnknownPlayer(field="player", id=id)


def with_entrant(tournament: Tournament, entrant: Entrant) -> dict[str, Any]:
    field = "teams" if isinstance(entrant, Team) else "players"
    entries = getattr(tournament, field)
    return {field: [entrant if other.id == entrant.id else other for other in entries]}


def replaced(items: Sequence[T], index: int, item: T) -> list[T]:
    return [*items[:index], item, *items[index + 1 :]]


def merged(current: dict[str, Any], patch: dict[str, Any]) -> dict[str, Any]:
    """JSON Merge Patch (RFC 7396): objects merge, null goes back to the default."""
    result = dict(current)
    for name, value in patch.items():
        if value is None:
            result.pop(name, None)
        elif isinstance(value, dict):
            inner = result.get(name)
            result[name] = merged(inner if isinstance(inner, dict) else {}, value)
        else:
            result[name] = value
    return result
