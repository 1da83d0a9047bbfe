"""A round as its page shows it: a line for each game, and under a match one for each board."""

from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction

from pairwright.exports.tables.seats import PostedRound
from pairwright.exports.tables.wording import titled_name
from pairwright.model.berger import schedule_of
from pairwright.model.brackets import bracket_of
from pairwright.model.document import Board, Colour, Entrant, Game, Tournament
from pairwright.model.notices import Notice, Refusal
from pairwright.model.points import as_number, show_points
from pairwright.service.events.event import Section
from pairwright.service.events.views import round_view
from pairwright.solver.checker import history_as_paired
from pairwright.solver.system import system_named


@dataclass(frozen=True, slots=True)
class Seat:
    id: str
    name: str
    strength: str
    colour: Colour | None = None
    score: str = ""
    drift: int = 0
    """1 for one who floats up to a higher score, -1 for one who floats down."""


@dataclass(frozen=True, slots=True)
class Line:
    """`left` is White, or on a board the player of the match's first team."""

    table: int
    board: int | None
    left: Seat | None
    right: Seat | None
    white: str
    black: str
    result: str
    shown_result: str
    handicap: int
    komi: Fraction
    is_home: tuple[bool, bool] = (False, False)
    boards: list["Line"] = field(default_factory=list)

    @property
    def shown_komi(self) -> int | float:
        return as_number(self.komi)


@dataclass(frozen=True)
class RoundSheet:
    lines: list[Line]
    byes: list[tuple[Seat, str]]
    draft: bool
    status: str | None
    criteria: dict[str, int]
    warnings: list[Notice]
    progress: tuple[int, int]


def round_sheet(section: Section, round: int) -> RoundSheet:
    view, seats = round_view(section, round), _Seats(section.tournament, round)
    return RoundSheet(
        lines=[seats.line(table, game) for table, game in seats.posted.games],
        byes=[(seats.scored(bye.player), bye.kind) for bye in view.byes],
        draft=view.draft,
        status=view.status,
        criteria=view.criteria or {},
        warnings=view.warnings,
        progress=progress(view.games),
    )


def progress(games: list[Game]) -> tuple[int, int]:
    """How many results are in, and how many are due."""
    contests = [contest for game in games for contest in _contests(game)]
    return sum(contest.result is not None for contest in contests), len(contests)


def planned_rounds(tournament: Tournament) -> int | None:
    """The length of a section. A fixed schedule has its own, and a Swiss may be open-ended."""
    if tournament.is_swiss or not tournament.rounds_paired:
        return tournament.total_rounds
    # Rounds made by hand can leave the schedule. Pairing the next one will say so.
    with suppress(Refusal):
        if tournament.system == "round-robin":
            return schedule_of(tournament).length
        matches = bracket_of(tournament).matches
        return max((m.round or 0 for m in matches if m.state != "void"), default=None)
    return None


def strength(entrant: Entrant) -> str:
    return entrant.rank or ("" if entrant.rating is None else f"{entrant.rating:.0f}")


def _contests(game: Game) -> list[Game] | list[Board]:
    return game.boards if game.boards and game.result is None else [game]


class _Seats:
    def __init__(self, tournament: Tournament, round: int) -> None:
        self.posted = PostedRound(tournament, round)
        self._paired_on: dict[str, int] = {}
        if tournament.is_swiss:
            # Floats go by the score that pairs, which may hold virtual points.
            position = system_named(tournament.system).position(
                history_as_paired(tournament), round
            )
            self._paired_on = dict(
                zip(position.history.index, position.score.tolist(), strict=True)
            )

    def scored(self, id: str, colour: Colour | None = None, against: str | None = None) -> Seat:
        entrant = self.posted.entrants[id]
        gap = self._paired_on.get(against or id, 0) - self._paired_on.get(id, 0)
        score = show_points(self.posted.score(id))
        name = titled_name(entrant).text
        return Seat(id, name, strength(entrant), colour, score, (gap > 0) - (gap < 0))

    def line(self, table: int, game: Game) -> Line:
        boards = [
            self._line(
                table,
                seat.number,
                (_player(seat.first, seat.colours[0]), _player(seat.second, seat.colours[1])),
                seat.board,
                seat.result.text,
            )
            for seat in self.posted.boards(game)
        ]
        seats = (
            self.scored(game.white, "white", game.black),
            self.scored(game.black, "black", game.white),
        )
        line = self._line(table, None, seats, game, self.posted.result(game).text)
        line.boards.extend(boards)
        return line

    def _line(
        self,
        table: int,
        board: int | None,
        seats: tuple[Seat | None, Seat | None],
        contest: Game | Board,
        shown: str,
    ) -> Line:
        home = contest.home if isinstance(contest, Game) else None
        return Line(
            table,
            board,
            *seats,
            white=contest.white or "",
            black=contest.black or "",
            result=contest.result or "",
            shown_result=shown,
            handicap=contest.handicap or 0,
            komi=self.posted.komi(contest),
            is_home=(home == contest.white, home == contest.black) if home else (False, False),
        )


def _player(player: Entrant | None, colour: Colour) -> Seat | None:
    if player is None:
        return None
    return Seat(player.id, titled_name(player).text, strength(player), colour)
