"""A round as pages show it: a line for each game, and under a match one for each board."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from pairwright.exports.tables.wording import BYES, titled_name
from pairwright.model.brackets.words import bye_words, stages_of
from pairwright.model.document import Board, Bye, Colour, Entrant, Game, Tournament
from pairwright.model.notices import Notice, Refusal
from pairwright.model.pairing import Method
from pairwright.model.points import as_number, show_points
from pairwright.model.verdicts import Measure
from pairwright.service.console.results import Entered, RoundResults, seating_mark
from pairwright.service.events.event import Section
from pairwright.service.events.views import round_view
from pairwright.solver import measures
from pairwright.solver.systems.registry import history_as_paired, position_in


@dataclass(frozen=True, slots=True)
class Seat:
    id: str
    name: str
    strength: str
    colour: Colour | None = None
    score: str = ""
    drift: int = 0
    """1 for one who floats up to a higher score, -1 for one who floats down."""
    is_home: bool = False


@dataclass(frozen=True, slots=True)
class Line:
    """`left` is the side named first, or on a board the player of the match's first team."""

    entered: Entered
    left: Seat | None
    right: Seat | None
    handicap: int
    komi: int | float
    is_reversed: bool = False
    """Whether the left side has Black."""
    stage: str = ""
    """In a knockout, the part of the bracket, in English."""
    boards: list["Line"] = field(default_factory=list)


@dataclass(frozen=True)
class RoundSheet:
    lines: list[Line]
    byes: list[tuple[Seat, str]]
    draft: bool
    status: str | None
    method: list[Method]
    criteria: list[tuple[Measure, int | float]]
    warnings: list[Notice]
    progress: tuple[int, int]
    seating: str


def round_sheet(section: Section, round: int) -> RoundSheet:
    view = round_view(section, round)
    boards = Boards(section.tournament, round, _pairing_scores(section.tournament, round))
    return RoundSheet(
        lines=boards.lines(),
        byes=boards.byes(),
        draft=view.draft,
        status=view.status,
        method=view.method,
        criteria=_measured(section.tournament, round, view.criteria or {}),
        warnings=[*view.warnings, *(w for w in boards.results.warnings if w not in view.warnings)],
        progress=progress(view.games),
        seating=seating_of(section, boards.results.lines()),
    )


def seating_of(section: Section, lines: list[Entered]) -> str:
    return seating_mark(lines, section.draft, section.tournament.rounds_paired)


def progress(games: list[Game]) -> tuple[int, int]:
    """How many results are in, and how many are due."""
    contests = [contest for game in games for contest in _contests(game)]
    return sum(contest.result is not None for contest in contests), len(contests)


def bye_title(tournament: Tournament, bye: Bye) -> str:
    """In English."""
    return bye_words(tournament, bye.kind) or BYES[bye.kind]


def strength(entrant: Entrant) -> str:
    return entrant.rank or ("" if entrant.rating is None else f"{entrant.rating:.0f}")


def _measured(
    tournament: Tournament, round: int, values: Mapping[str, int | float]
) -> list[tuple[Measure, int | float]]:
    # The rules may have changed since the round was paired.
    with suppress(Refusal):
        found = measures(tournament, round) if values else []
        return [(one, values[one.name] / one.unit) for one in found if one.name in values]
    return []


def _contests(game: Game) -> list[Game] | list[Board]:
    return game.boards if game.boards and game.result is None else [game]


def _pairing_scores(tournament: Tournament, round: int) -> dict[str, int]:
    """Floats go by the score that pairs, which may hold virtual points."""
    if not tournament.is_swiss:
        return {}
    position = position_in(history_as_paired(tournament), round)
    return dict(zip(position.history.index, position.score.tolist(), strict=True))


class Boards:
    def __init__(self, tournament: Tournament, round: int, paired_on: dict[str, int]) -> None:
        self.results = RoundResults(tournament, round)
        self._posted = self.results.posted
        self._paired_on = paired_on
        self._stages = stages_of(tournament, round)

    def lines(self) -> list[Line]:
        return [self._line(table, game) for table, game in self._posted.games]

    def byes(self) -> list[tuple[Seat, str]]:
        """Each with its kind, in English."""
        return [
            (self._scored(bye.player), bye_title(self._posted.tournament, bye))
            for bye in self._posted.byes
        ]

    def _line(self, table: int, game: Game) -> Line:
        own, *of_boards = self.results.at(table, game)
        boards = [
            Line(
                entered,
                _player(seat.first, seat.colours[0]),
                _player(seat.second, seat.colours[1]),
                *self._terms(seat.board),
                is_reversed=seat.colours[0] == "black",
            )
            for seat, entered in zip(self._posted.boards(game), of_boards, strict=True)
        ]
        left = self._scored(game.white, "white", game.black, game.home)
        right = self._scored(game.black, "black", game.white, game.home)
        return Line(
            own,
            left,
            right,
            *self._terms(game),
            stage=self._stages.get(game.white, ""),
            boards=boards,
        )

    def _terms(self, contest: Game | Board) -> tuple[int, int | float]:
        return contest.handicap or 0, as_number(self._posted.komi(contest))

    def _scored(
        self, id: str, colour: Colour | None = None, against: str = "", home: str | None = None
    ) -> Seat:
        entrant = self._posted.entrants[id]
        gap = self._paired_on.get(against or id, 0) - self._paired_on.get(id, 0)
        name, score = titled_name(entrant).text, show_points(self._posted.score(id))
        return Seat(id, name, strength(entrant), colour, score, (gap > 0) - (gap < 0), home == id)


def _player(player: Entrant | None, colour: Colour) -> Seat | None:
    if player is None:
        return None
    return Seat(player.id, titled_name(player).text, strength(player), colour)
