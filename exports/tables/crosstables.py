"""Every result of an event in one table: by round, or for a round robin by opponent."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pairwright.exports.languages import ENGLISH, Translate, translator
from pairwright.exports.tables.standings import (
    annulled_notes,
    name_cell,
    provisional_notes,
    score_cells,
    score_columns,
    tiebreak_notes,
    titled,
)
from pairwright.exports.tables.table import Cell, Column, Table
from pairwright.model.document import Tournament
from pairwright.model.points import show_points

if TYPE_CHECKING:
    from pairwright.model.standings.tables import RoundResult, Row, Standings

_FORFEITS = {"forfeit-win": "+", "forfeit-draw": "=", "forfeit-loss": "−"}
_GO_SIGNS = {"win": "+", "draw": "=", "loss": "-", "pending": "?"}
_GO_BYES = {"pairing-bye": "+", "full-bye": "+", "half-bye": "="}

Results = tuple[list[Column], list[list[str]], str]


def crosstable(tournament: Tournament, standings: Standings, *, language: str = ENGLISH) -> Table:
    """The standings, which must have their `results`, with a cell for every game.

    Opponents are named by their line in this table, since places can be shared.
    A Go event gets its usual wall list.
    """
    _ = translator(language)
    is_wall_list = tournament.game_info.has_ranks and standings.score not in ("MPTS", "GPTS")
    lines = {row.id: line for line, row in enumerate(standings.rows, 1)}
    if tournament.system_info.is_round_robin:
        headings, results, key = _by_opponent(standings, lines, _)
    else:
        headings, results, key = _by_round(tournament, standings, lines, is_wall_list, _)
    has_shared_places = any(row.shared for row in standings.rows)
    columns = [
        Column("line", _("No."), "code", strong=True),
        Column("id", "", only_for="programs"),
        Column("name", _("Name"), "name"),
        Column("rank", _("Rank"), "code", optional=True),
        Column("rating", _("Rating"), "number", optional=True),
        Column("country", _("Country"), optional=True),
        *([Column("club", _("Club"), optional=True)] if is_wall_list else []),
        *headings,
        *score_columns(standings, _),
        Column("place", _("Place"), "code", only_for=None if has_shared_places else "programs"),
    ]
    scores = score_cells(standings, standings.rows)
    rows = [
        [
            lines[row.id],
            *_entrant(row, is_wall_list, _),
            *cells,
            *score,
            row.place,
        ]
        for row, cells, score in zip(standings.rows, results, scores, strict=True)
    ]
    title = titled(_("Wall list") if is_wall_list else _("Crosstable"), standings, _)
    notes = [key, *tiebreak_notes(standings, _), *annulled_notes(standings, _)]
    return Table(title, columns, rows, notes + provisional_notes(standings, _))


def _entrant(row: Row, is_wall_list: bool, _: Translate) -> list[Cell]:
    cells: list[Cell] = [row.id, name_cell(row, _), row.rank, None if row.rank else row.rating]
    return [*cells, row.country, row.club] if is_wall_list else [*cells, row.country]


def _by_round(
    tournament: Tournament, standings: Standings, lines: dict[str, int], is_go: bool, _: Translate
) -> Results:
    rounds = range(1, standings.round + 1)
    columns = [Column(f"round_{n}", _("R{round}").format(round=n), "number") for n in rounds]
    colours = {"white": _("w"), "black": _("b"), None: " "}
    if not tournament.has_colours:
        colours = {"white": _("h") + " ", "black": _("a") + " ", None: ": "}
    cells = [
        [
            _go_game(result, lines)
            if is_go
            else _game(result, lines, colours[result.colour], tournament.is_swiss)
            for result in row.results or ()
        ]
        for row in standings.rows
    ]
    if is_go:
        key = _(
            "12+/b3: won against no. 12, with Black and 3 stones. = jigo, - lost, ! by default, "
            "? no result yet, 0 no opponent."
        )
    elif not tournament.has_colours:
        key = _(
            "Each game shows the opponent's number, then the score or the points gained. + and − "
            "won and lost by forfeit, * no result yet, (1) points without a game."
        )
        key += " " + _("h: at home. a: away.") if tournament.has_sides else ""
    else:
        key = _(
            "12w1: against no. 12, with White, scored 1. + and − won and lost by forfeit, "
            "* no result yet, (1) points without a game."
        )
    return columns, cells, key


def _by_opponent(standings: Standings, lines: dict[str, int], _: Translate) -> Results:
    columns = [Column(f"against_{line}", str(line), "code", room=2) for line in lines.values()]
    cells = []
    for row in standings.rows:
        scores: dict[str | None, list[str]] = {row.id: ["×"]}
        for result in row.results or ():
            scores.setdefault(result.opponent, []).append(_scored(result))
        cells.append([" ".join(scores.get(id, ())) for id in lines])
    key = _("Points scored against each number. + and − won and lost by forfeit, * no result yet.")
    if any(result.score for row in standings.rows for result in row.results or ()):
        key = _("The score against each number. + and − won and lost by forfeit, * no result yet.")
    return columns, cells, key


def _scored(result: RoundResult) -> str:
    """A team's figure is its game points."""
    if result.outcome == "pending":
        return "*"
    points = result.points if result.game_points is None else result.game_points
    text = _FORFEITS.get(result.outcome) or show_points(points)
    if result.score:
        text = "–".join(map(str, [*result.score, *filter(None, [result.drawn_games])]))
    return f"[{text}]" if result.annulled else text


def _game(result: RoundResult, lines: dict[str, int], colour: str, is_swiss: bool) -> str:
    if result.opponent is not None:
        return f"{lines[result.opponent]}{colour}{_scored(result)}"
    # A schedule's rounds of rest or waiting are no byes.
    is_bye = is_swiss and result.outcome.endswith("bye")
    return f"({_scored(result)})" if result.points or is_bye else "–"


def _go_game(result: RoundResult, lines: dict[str, int]) -> str:
    """The notation of the European Go Database."""
    if result.opponent is None:
        return "0" + _GO_BYES.get(result.outcome, "-")
    played = result.outcome.removeprefix("forfeit-")
    game = f"{lines[result.opponent]}{_GO_SIGNS[played]}"
    if played != result.outcome:
        return f"{game}!"
    return f"{game}/{result.colour[0]}{result.handicap or ''}" if result.colour else game
