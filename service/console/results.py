"""The result of each line of a round, and one typed on a page that may be out of date."""

from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from typing import Literal

from pairwright.exports.tables.seats import PostedRound
from pairwright.model.brackets import Match, bracket_of
from pairwright.model.document import Board, Game, Tournament
from pairwright.model.edits import EnterResult
from pairwright.model.edits.base import game_at, paired_round
from pairwright.model.notices import Notice, Refusal
from pairwright.model.results import typed_result
from pairwright.service.events.changes import Applied, EditSection
from pairwright.service.events.event import Event

GoesOn = Literal["", "left", "right", "undecided"]


class OtherPairAtTable(Refusal):
    code = "other-pair-at-table"
    message = "Table {table} has been paired anew, so this result was not saved. Reload the page."
    kind = "conflict"


class ResultEnteredMeanwhile(Refusal):
    code = "result-entered-meanwhile"
    message = "Someone else has changed the result at table {table}. Reload the page to see it."
    kind = "conflict"


@dataclass(frozen=True, slots=True)
class Entered:
    """What is entered for a game, a match or one of its boards."""

    table: int
    board: int | None
    white: str
    black: str
    was: str
    """The result as `EnterSeenResult` compares it."""
    shown: str
    goes_on: GoesOn = ""
    """After a draw in a knockout."""
    is_locked: bool = False
    """Whether a forfeit has settled this board: of an empty seat, or of its whole match."""


class RoundResults:
    def __init__(self, tournament: Tournament, round: int) -> None:
        self.posted = PostedRound(tournament, round)
        self.matches: dict[str, Match] = {}
        """The bracket's match of each game, by the side named first."""
        self.warnings: list[Notice] = []
        if tournament.system_info.is_knockout:
            # Rounds made by hand can leave the bracket. Its own page says so.
            with suppress(Refusal):
                bracket = bracket_of(tournament)
                self.matches = {
                    m.game.white: m for m in bracket.matches if m.game and m.round == round
                }
                self.warnings = bracket.warnings

    def at(self, table: int, game: Game) -> list[Entered]:
        """The game, then its boards."""
        shown, goes_on = self.posted.result(game).text, self._goes_on(game)
        lines = [Entered(table, None, game.white, game.black, typed_result(game), shown, goes_on)]
        for seat in self.posted.boards(game):
            white, black = seat.board.white or "", seat.board.black or ""
            is_settled = bool(game.result or (seat.board.result and not (white and black)))
            was, shown = typed_result(seat.board), seat.result.text
            lines.append(Entered(table, seat.number, white, black, was, shown, "", is_settled))
        return lines

    def lines(self) -> list[Entered]:
        return [line for table, game in self.posted.games for line in self.at(table, game)]

    def _goes_on(self, game: Game) -> GoesOn:
        match = self.matches.get(game.white)
        if match and match.state == "drawn":
            return "undecided"
        if match and game.winner and game.winner == match.winner:
            return "left" if game.winner == game.white else "right"
        return ""


def seating_mark(lines: list[Entered], *more: object) -> str:
    """It changes when a page must be drawn anew, because more than results have changed."""
    seats = [(line.table, line.white, line.black, line.is_locked) for line in lines]
    return sha256(ascii((seats, more)).encode()).hexdigest()[:16]


class EnterSeenResult(EditSection):
    """One result, saved only if the board still is as the arbiter saw it.

    The event's version cannot tell: other arbiters raise it all the time at other boards.
    """

    seats: tuple[str | None, str | None]
    was: str

    def apply(self, event: Event) -> Applied:
        (edit,) = self.edits
        assert isinstance(edit, EnterResult)
        before = self._contest(event, edit)
        if before is None or (before.white, before.black) != self.seats:
            raise OtherPairAtTable(table=edit.table)
        applied = super().apply(event)
        if typed_result(before) not in (
            self.was,
            typed_result(self._contest(applied[0], edit) or before),
        ):
            raise ResultEnteredMeanwhile(table=edit.table)
        return applied

    def _contest(self, event: Event, edit: EnterResult) -> Game | Board | None:
        game = game_of(event.section(self.section).tournament, edit.round, edit.table)
        if edit.board is None:
            return game
        return game.boards[edit.board - 1] if edit.board <= len(game.boards) else None


def game_of(tournament: Tournament, round: int | None, table: int) -> Game:
    number = paired_round(tournament, round)
    return tournament.rounds[number - 1].games[game_at(tournament, number, table)]
