"""Edits of one game: its result, its table, its handicap and who sits at its boards."""

from typing import Any, Literal

from pydantic import Field

from pairwright.model.document import Game, Result, Tournament
from pairwright.model.document.base import MAX_BOARDS, Id, RoundNumber, TableNumber
from pairwright.model.edits.base import Edit, game_at, merged, paired_round, replaced, with_game
from pairwright.model.errors import UnknownChoice
from pairwright.model.notices import Refusal
from pairwright.model.outcomes import OUTCOMES_OF_RESULT

_TYPED: dict[str, Result | None] = {
    "=": "1/2-1/2",
    "draw": "1/2-1/2",
    "jigo": "1/2-1/2",
    "=-=": "1/2-1/2",
    "1/2": "1/2-1/2",
    "1f-0f": "+-",
    "0f-1f": "-+",
    "0f-0f": "--",
    "+/-": "+-",
    "-/+": "-+",
    "-/-": "--",
    "*": None,
    "pending": None,
} | {result: result for result in OUTCOMES_OF_RESULT if result}


class NoSuchBoard(Refusal):
    code = "no-such-board"
    message = "The game at table {table} has {boards} boards, so there is no board {board}."
    kind = "missing"


class TableInUse(Refusal):
    code = "table-in-use"
    message = "Table {table} is already in use. Choose a free one."
    kind = "conflict"


def parse_result(text: str) -> Result | None:
    """A result as arbiters type it: 1-0, 0:1, ½-½, 0.5-0.5, =, +-, or * to clear it."""
    plain = "".join(text.lower().split())
    for written, meant in (("½", "1/2"), ("0.5", "1/2"), ("0,5", "1/2"), ("–", "-"), (":", "-")):
        plain = plain.replace(written, meant)
    if plain not in _TYPED:
        choices = ["1-0", "0-1", "1/2-1/2", "+-", "-+", "--", "*"]
        raise UnknownChoice(field="result", option="result", value=text[:40], choices=choices)
    return _TYPED[plain]


class AtTable(Edit):
    round: RoundNumber | None = Field(None, description="Left out: the last round paired.")
    table: TableNumber
    board: int | None = Field(None, ge=1, le=MAX_BOARDS, description="A board of a team match.")

    def patched(self, tournament: Tournament, fields: dict[str, Any]) -> dict[str, Any]:
        number = paired_round(tournament, self.round)
        index = game_at(tournament, number, self.table)
        game = self._changed(tournament.rounds[number - 1].games[index], fields)
        tables = tournament.rounds[number - 1].tables
        if game.table not in (None, self.table) and game.table in tables:
            raise TableInUse(field="table", table=game.table)
        return with_game(tournament, number, index, game)

    def _changed(self, game: Game, fields: dict[str, Any]) -> Game:
        if self.board is None:
            return game.model_validate(merged(dict(game), fields))
        if self.board > len(game.boards):
            boards = len(game.boards)
            raise NoSuchBoard(field="board", table=self.table, boards=boards, board=self.board)
        board = game.boards[self.board - 1]
        board = board.model_validate(merged(dict(board), fields))
        return game.replace(boards=replaced(game.boards, self.board - 1, board))


class EnterResult(AtTable):
    """Enter, correct or clear a result. Later rounds stand as they were paired."""

    op: Literal["result"] = "result"
    result: Result | None
    winner: Id | None = Field(None, description="In a knockout, who goes on after a draw.")

    def changes(self, tournament: Tournament) -> dict[str, Any]:
        winner = {} if self.board else {"winner": self.winner}
        return self.patched(tournament, {"result": self.result, **winner})


class ChangeGame(AtTable):
    """Change fields of a game or board, such as `table`, `handicap`, `komi` or `white`."""

    op: Literal["change-game"] = "change-game"
    fields: dict[str, Any]

    def changes(self, tournament: Tournament) -> dict[str, Any]:
        return self.patched(tournament, self.fields)
