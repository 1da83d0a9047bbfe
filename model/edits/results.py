"""Edits that enter results: one, or many of a round at once."""

from typing import Any, Literal, Self

from pydantic import Field, model_validator

from pairwright.model.document import MAX_PLAYERS, Board, Game, Part, Result, Tournament
from pairwright.model.document.base import MAX_BOARDS, Id, RoundNumber, TableNumber
from pairwright.model.document.rounds import MAX_SETS, Score
from pairwright.model.document.rulings import as_draw
from pairwright.model.edits.base import Edit, NoSuchTable, find, paired_round, with_round
from pairwright.model.edits.games import AtTable, overtaken, patched, settled
from pairwright.model.notices import N_, Notice, Refusal
from pairwright.model.sides import turned

_SAID = ("result", "score", "drawn_games", "sets")


class HasNoGame(Refusal):
    code = "has-no-game"
    message = "{player} has no game in round {round}. Check the pairings."
    kind = "missing"


class TwoResults(Refusal):
    code = "two-results"
    message = "Table {table} is given two different results. Keep the right one."


class Reported(Part):
    """What is said of a game once it is over."""

    result: Result | None = Field(None, description="Null clears it. A score implies it.")
    score: Score | None = Field(None, description="Goals, points, or games or sets won.")
    drawn_games: int = Field(0, ge=0, le=99, description="Drawn games, beside those in `score`.")
    sets: list[Score] = Field(default_factory=list, max_length=MAX_SETS, fail_fast=True)
    winner: Id | None = Field(None, description="In a knockout, who goes on after a draw.")

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if not self.model_fields_set & {"result", "score", "sets"}:
            raise ValueError(N_("give a result or a score"))
        return self

    def as_fields(self, *, of_board: bool, is_turned: bool) -> dict[str, Any]:
        said = Board(**{name: getattr(self, name) for name in _SAID})
        said = turned(said) if is_turned else said
        # A result alone, entered again to name the winner, leaves its score in place.
        names = _SAID if self.model_fields_set & {"score", "sets"} else ("result",)
        fields = {name: getattr(said, name) for name in names}
        return fields if of_board else fields | {"winner": self.winner}


class GameResult(Reported):
    """The result at a table, White's side first; or of a player's game, their own side first."""

    table: TableNumber | None = None
    board: int | None = Field(None, ge=1, le=MAX_BOARDS, description="With `table`: of a match.")
    player: Id | None = Field(
        None, description="In place of `table`. Then 1-0 means that this player or team won."
    )
    member: bool = Field(
        False, description="In a team event: the player, if a team has this id too."
    )

    @model_validator(mode="after")
    def _names_one_game(self) -> Self:
        if (self.table is None) == (self.player is None) or (self.board and self.player):
            raise ValueError(N_("name the game either by its table or by a player"))
        return self


class EnterResults(Edit):
    """Enter, correct or clear many results of one round. All are kept, or none."""

    op: Literal["results"] = "results"
    round: RoundNumber | None = Field(None, description="Left out: the last round paired.")
    results: list[GameResult] = Field(min_length=1, max_length=MAX_PLAYERS, fail_fast=True)

    def places(self, tournament: Tournament) -> list[tuple[int, int | None]]:
        """The table and the board of each result."""
        seats = _Seats(tournament, paired_round(tournament, self.round))
        return [seats.of(entry, n)[:2] for n, entry in enumerate(self.results)]

    def changes(self, tournament: Tournament) -> dict[str, Any]:
        number = paired_round(tournament, self.round)
        seats, round = _Seats(tournament, number), tournament.rounds[number - 1]
        games, said = list(round.games), dict[tuple[int, int | None], dict[str, Any]]()
        for n, entry in enumerate(self.results):
            table, board, is_turned = seats.of(entry, n)
            if tournament.game_info.has_scores and entry.score is None and not entry.sets:
                entry = entry.model_copy(update=as_draw(entry.result))
            fields = entry.as_fields(of_board=bool(board), is_turned=is_turned)
            if said.setdefault((table, board), fields) != fields:
                raise TwoResults(field=f"results[{n}]", table=table)
            old = games[seats.index[table]]
            new = patched(old, table, board, fields)
            if board and entry.winner:
                new = new.replace(winner=entry.winner)
            games[seats.index[table]] = settled(tournament, table, old, new)
        return with_round(tournament, number, round.replace(games=games))

    def warnings(self, before: Tournament, after: Tournament) -> list[Notice]:
        return overtaken(before, after)


class EnterResult(Reported, AtTable):
    """Enter, correct or clear a result. Later rounds stand as they were paired."""

    op: Literal["result"] = "result"

    def changes(self, tournament: Tournament) -> dict[str, Any]:
        entry = GameResult(**self.model_dump(exclude={"op", "round"}, exclude_unset=True))
        try:
            return EnterResults(round=self.round, results=[entry]).changes(tournament)
        except NoSuchTable as refusal:
            refusal.field = "table"
            raise


class _Seats:
    """Finds the games of one round."""

    def __init__(self, tournament: Tournament, round: int) -> None:
        self.tournament, self.round = tournament, round
        self.games: list[Game] = tournament.rounds[round - 1].games
        self.tables = tournament.rounds[round - 1].tables
        self.index = {table: n for n, table in reversed(list(enumerate(self.tables)))}
        self._seats: dict[tuple[bool, str | None], tuple[int, int | None, bool]] = {}

    def of(self, entry: GameResult, n: int) -> tuple[int, int | None, bool]:
        """Its table, its board, and whether it is told from Black's side."""
        if entry.player is None:
            if entry.table not in self.index:
                raise NoSuchTable(field=f"results[{n}].table", round=self.round, table=entry.table)
            return entry.table, entry.board, False
        if not self._seats:
            self._seat_everyone()
        at_board = self._seats.get((True, entry.player))
        at_table = self._seats.get((False, entry.player))
        if seat := at_board if entry.member and self.tournament.teams else at_table or at_board:
            return seat
        name = find(self.tournament, entry.player, member=entry.member).shown_name
        raise HasNoGame(field=f"results[{n}].player", player=name, round=self.round)

    def _seat_everyone(self) -> None:
        for table, game in zip(self.tables, self.games, strict=True):
            self._seats[False, game.white] = table, None, False
            self._seats[False, game.black] = table, None, True
            for number, board in enumerate(game.boards, 1):
                self._seats[True, board.white] = table, number, False
                self._seats[True, board.black] = table, number, True
