"""Edits of one game: its table, its handicap and who sits at its boards."""

from typing import Any, Literal

from pydantic import Field

from pairwright.model.boards import result_of_attendance
from pairwright.model.brackets import Bracket, Match, bracket_of
from pairwright.model.brackets.progress import overtaken_notice
from pairwright.model.document import Board, Game, Tournament
from pairwright.model.document.base import MAX_BOARDS, RoundNumber, TableNumber
from pairwright.model.edits.base import (
    Edit,
    Fields,
    game_at,
    merged,
    paired_round,
    replaced,
    with_game,
)
from pairwright.model.edits.stones import stones_set, with_fitting_stones
from pairwright.model.matches import MatchScorer
from pairwright.model.notices import Notice, Refusal
from pairwright.model.outcomes import OUTCOMES_OF_RESULT
from pairwright.model.sides import GameOrBoard


class NoSuchBoard(Refusal):
    code = "no-such-board"
    message = "The game at table {table} has {boards} boards, so there is no board {board}."
    kind = "missing"


class TableInUse(Refusal):
    code = "table-in-use"
    message = "Table {table} is already in use. Choose a free one."
    kind = "conflict"


class EmptySeat(Refusal):
    code = "empty-seat"
    message = (
        "Board {board} at table {table} has an empty seat, which can only lose by forfeit. "
        "Seat a player there first."
    )
    kind = "conflict"


class MatchAwarded(Refusal):
    code = "match-awarded"
    message = (
        "The match at table {table} has a result of its own, which overrules its boards. "
        "Clear that result first."
    )
    kind = "conflict"


class WinnerHasLost(Refusal):
    code = "winner-has-lost"
    message = "{player} has lost at table {table}, and so cannot be the one who goes on."


def patched(game: Game, table: int, board: int | None, fields: dict[str, Any]) -> Game:
    """The game with these fields changed, or those of one of its boards."""
    if board is None:
        return _patched(game, fields)
    if board > len(game.boards):
        raise NoSuchBoard(field="board", table=table, boards=len(game.boards), board=board)
    changed = _patched(game.boards[board - 1], fields)
    return game.replace(boards=replaced(game.boards, board - 1, changed))


def _patched(game: GameOrBoard, fields: dict[str, Any]) -> GameOrBoard:
    """A new result or score replaces all that was said of the old one."""
    if fields.keys() & {"score", "sets"} or fields.get("result", game.result) != game.result:
        fields = dict.fromkeys(("result", "score", "drawn_games", "sets")) | fields
    return game.model_validate(merged(dict(game), fields))


def settled(tournament: Tournament, table: int, old: Game, new: Game) -> Game:
    """The changed game, with results that its seats allow and that name only one winner."""
    boards = []
    for number, board in enumerate(new.boards, 1):
        was = old.boards[number - 1] if number <= len(old.boards) else None
        if board != was:
            is_reseated = was and result_of_attendance(was) != result_of_attendance(board)
            board = _with_forfeit(board, table, number, was if is_reseated else None)
            is_played = board.result and board.white and board.black
            if is_played and old.result and new.result and board.result != (was and was.result):
                raise MatchAwarded(field="board", table=table)
        boards.append(board)
    new = new.replace(boards=boards) if boards else new
    if new.winner in (new.white, new.black):
        result = MatchScorer(tournament).score(new).result if new.boards else new.result
        own, other = OUTCOMES_OF_RESULT[result][:: 1 if new.winner == new.white else -1]
        if own > other and (new.winner != old.winner or new.result != old.result):
            raise WinnerHasLost(field="winner", player=tournament.names[new.winner], table=table)
        if own > other:
            return new.replace(winner=None)
    return new


def _with_forfeit(board: Board, table: int, number: int, reseated: Board | None) -> Board:
    """An empty seat forfeits its board, and a seat that is filled opens it again."""
    forfeit = result_of_attendance(board)
    if board.result is None or (reseated and board.result == reseated.result):
        return _patched(board, {"result": forfeit})
    if forfeit and board.result not in (forfeit, "--"):
        raise EmptySeat(field="result", table=table, board=number)
    return board


def overtaken(before: Tournament, after: Tournament) -> list[Notice]:
    """In a knockout, the corrections that a later round has already passed by."""
    if not after.system_info.is_knockout:
        return []
    try:
        was = bracket_of(before)
    except Refusal:
        return []
    try:
        now = bracket_of(after)
    except Refusal:
        said, unseated = [], set(was.seeds)
    else:
        # The bracket takes them for absent. Only the edit shows that a result brought them back.
        said, unseated = now.warnings, now.left_out - was.left_out
    corrected = _corrected(was, after) if unseated else []
    missed = [overtaken_notice(m, after.names) for m in corrected if unseated & {*m.entrants}]
    said = [*said, *(notice for notice in missed if notice not in said)]
    return [notice for notice in said if notice not in was.warnings]


def _corrected(was: Bracket, after: Tournament) -> list[Match]:
    """The matches before the last round whose game has changed, between the same two sides."""
    games = {
        (number, game.white, game.black): game
        for number, round in enumerate(after.rounds[: after.rounds_paired - 1], 1)
        for game in round.games
    }
    return [
        match
        for match in was.matches
        if (old := match.game) and games.get((match.round or 0, old.white, old.black), old) != old
    ]


class AtTable(Edit):
    round: RoundNumber | None = Field(None, description="Left out: the last round paired.")
    table: TableNumber
    board: int | None = Field(None, ge=1, le=MAX_BOARDS, description="A board of a team match.")

    def warnings(self, before: Tournament, after: Tournament) -> list[Notice]:
        return overtaken(before, after)


class ChangeGame(AtTable):
    """Change fields of a game or board, such as `table`, `handicap`, `komi` or `white`.

    In Go, other players bring their own stones and colours, and other stones their komi,
    unless those are given too.
    """

    op: Literal["change-game"] = "change-game"
    fields: Fields

    def changes(self, tournament: Tournament) -> dict[str, Any]:
        number = paired_round(tournament, self.round)
        index = game_at(tournament, number, self.table)
        old = tournament.rounds[number - 1].games[index]
        game = patched(old, self.table, self.board, self.fields)
        if (
            game.table not in (None, self.table)
            and game.table in tournament.rounds[number - 1].tables
        ):
            raise TableInUse(field="table", table=game.table)
        # From here on, every id is known to belong where it stands.
        tournament = tournament.replace(**with_game(tournament, number, index, game))
        game = settled(tournament, self.table, old, game)
        if tournament.game_info.has_handicaps:
            given = self.fields.keys() & {"handicap", "komi"}
            game = with_fitting_stones(tournament, number, old, game, given)
        return with_game(tournament, number, index, game)

    def warnings(self, before: Tournament, after: Tournament) -> list[Notice]:
        number = paired_round(before, self.round)
        index = game_at(before, number, self.table)
        old, new = (side.rounds[number - 1].games[index] for side in (before, after))
        asked = patched(old, self.table, self.board, self.fields)
        return overtaken(before, after) + stones_set(after, asked, new)
