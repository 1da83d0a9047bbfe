"""A result typed on a page that may be out of date."""

from pairwright.model.document import Board, Game, Result, Tournament
from pairwright.model.edits import EnterResult
from pairwright.model.edits.base import game_at, paired_round
from pairwright.model.notices import Refusal
from pairwright.service.events.changes import Applied, EditSection
from pairwright.service.events.event import Event


class OtherPairAtTable(Refusal):
    code = "other-pair-at-table"
    message = "Table {table} has been paired anew, so this result was not saved. Reload the page."
    kind = "conflict"


class ResultEnteredMeanwhile(Refusal):
    code = "result-entered-meanwhile"
    message = "Someone else has changed the result at table {table}. Reload the page to see it."
    kind = "conflict"


class EnterSeenResult(EditSection):
    """One result, saved only if the board still is as the arbiter saw it.

    The event's version cannot tell: other arbiters raise it all the time at other boards.
    """

    seats: tuple[str | None, str | None]
    was: Result | None

    def apply(self, event: Event) -> Applied:
        (edit,) = self.edits
        assert isinstance(edit, EnterResult)
        contest = _contest(event.section(self.section).tournament, edit)
        if contest is None or (contest.white, contest.black) != self.seats:
            raise OtherPairAtTable(table=edit.table)
        if contest.result not in (self.was, edit.result):
            raise ResultEnteredMeanwhile(table=edit.table)
        return super().apply(event)


def game_of(tournament: Tournament, round: int | None, table: int) -> Game:
    number = paired_round(tournament, round)
    return tournament.rounds[number - 1].games[game_at(tournament, number, table)]


def _contest(tournament: Tournament, edit: EnterResult) -> Game | Board | None:
    game = game_of(tournament, edit.round, edit.table)
    if edit.board is None:
        return game
    return game.boards[edit.board - 1] if edit.board <= len(game.boards) else None
