"""Check-in: who has arrived, and leaving out those who have not."""

from collections.abc import Collection
from typing import Any, Literal

from pydantic import Field

from pairwright.model.course import has_round_to_pair
from pairwright.model.document import MAX_PLAYERS, Entrant, Tournament
from pairwright.model.document.base import Id
from pairwright.model.edits.base import Edit, round_to_play
from pairwright.model.edits.decisions import ForComingRound
from pairwright.model.edits.entries import Reinstate, left_out
from pairwright.model.errors import UnknownPlayer
from pairwright.model.history import history_of
from pairwright.model.notices import Notice, Phrase, Refusal
from pairwright.model.outcomes import Outcome

Attendance = Literal["present", "expected", "excused", "left-out"]

COMES_LATE = Phrase("comes-late", "{player} had been left out, and is paired from round {round}.")
LEFT_OUT = Phrase("absent-left-out", "Left out until they check in: {players}.")
STILL_OPEN = Phrase(
    "paired-before-check-in",
    "These were paired without having checked in: {players}. To leave them out, un-pair the round "
    "and close the check-in.",
)


class NobodyCheckedIn(Refusal):
    code = "nobody-checked-in"
    message = "Nobody has checked in, so closing would leave everyone out. Tick the arrivals first."
    kind = "conflict"


def attendance(tournament: Tournament) -> dict[str, Attendance]:
    """Each entrant before the next round. Whoever has played a game has arrived."""
    round = tournament.rounds_paired + 1
    history = history_of(tournament)
    games = (history.outcome <= Outcome.LOSS).sum(axis=0)
    with_bye = {bye.player for bye in tournament.bookings(round) if bye.kind != "pairing"}

    def state(entrant: Entrant) -> Attendance:
        if entrant.checked_in or games[history.index[entrant.id]]:
            return "present"
        if _has_left(entrant, round):
            return "left-out"
        return "excused" if entrant.is_away(round) or entrant.id in with_bye else "expected"

    return {entrant.id: state(entrant) for entrant in tournament.entrants}


def expected(tournament: Tournament) -> list[str]:
    """Those whom closing the check-in would leave out. Nobody, where it has not begun."""
    if not any(entrant.checked_in for entrant in tournament.entrants):
        return []
    return [id for id, state in attendance(tournament).items() if state == "expected"]


def paired_unchecked(tournament: Tournament) -> list[Notice]:
    """What to say on pairing round 1 while the check-in is still open."""
    ids = [] if tournament.rounds_paired else expected(tournament)
    return [STILL_OPEN(players=[tournament.names[id] for id in ids], ids=ids)] if ids else []


def forfeited(tournament: Tournament) -> list[Entrant]:
    """Those who lost the last round by forfeit, and would be paired again."""
    round = tournament.rounds_paired
    if not round or tournament.system_info.is_knockout or not has_round_to_pair(tournament):
        return []
    history = history_of(tournament)
    lost = history.outcome[-1] == Outcome.FORFEIT_LOSS
    return [
        e for e, has in zip(history.entrants, lost, strict=True) if has and not e.is_away(round + 1)
    ]


class CheckIn(Edit):
    """Tick arrivals, or take a tick back. Someone who was left out plays from the next round."""

    op: Literal["check-in"] = "check-in"
    players: list[Id] = Field(
        min_length=1, max_length=MAX_PLAYERS, fail_fast=True, description="Or teams, if any."
    )
    present: bool = True

    def apply(self, tournament: Tournament) -> Tournament:
        for id in self._late(tournament):
            tournament = Reinstate(player=id).apply(tournament)
        return super().apply(tournament)

    def changes(self, tournament: Tournament) -> dict[str, Any]:
        if unknown := set(self.players).difference(tournament.names):
            raise UnknownPlayer(field="players", id=min(unknown))
        ids = set(self.players)
        entrants = [
            e.replace(checked_in=self.present) if e.id in ids else e for e in tournament.entrants
        ]
        return {"teams" if tournament.teams else "players": entrants}

    def warnings(self, before: Tournament, after: Tournament) -> list[Notice]:
        round = after.rounds_paired + 1
        return [
            COMES_LATE(player=after.names[id], round=round, ids=[id]) for id in self._late(before)
        ]

    def _late(self, tournament: Tournament) -> Collection[str]:
        ids, round = set(self.players), tournament.rounds_paired + 1
        gone = [e.id for e in tournament.entrants if e.id in ids and _has_left(e, round)]
        states = attendance(tournament) if gone and self.present else {}
        return [id for id in gone if states.get(id) == "left-out"]


class CloseCheckIn(ForComingRound):
    """Leave out whoever is expected in the next round and has not checked in."""

    op: Literal["close-check-in"] = "close-check-in"

    def changes(self, tournament: Tournament) -> dict[str, Any]:
        if not any(entrant.checked_in for entrant in tournament.entrants):
            raise NobodyCheckedIn
        return left_out(tournament, expected(tournament), round_to_play(tournament, self.round))

    def warnings(self, before: Tournament, after: Tournament) -> list[Notice]:
        ids, names = expected(before), before.names
        return [LEFT_OUT(players=[names[id] for id in ids], ids=ids)] if ids else []


def _has_left(entrant: Entrant, round: int) -> bool:
    return any(span.last_round is None and span.covers(round) for span in entrant.away)
