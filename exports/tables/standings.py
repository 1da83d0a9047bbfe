"""Standings, club and board tables, and rating changes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING

from pairwright.exports.languages import ENGLISH, N_, Translate, translator, worded
from pairwright.exports.tables.table import Cell, Column, Kind, Table, Worded, aligned
from pairwright.model.notices import fill
from pairwright.model.points import show_points
from pairwright.model.presets import PRESETS

if TYPE_CHECKING:
    # Whoever only shows a pairing should not wait for the tie-breaks to load.
    from pairwright.model.rating_changes.tables import RatingChanges
    from pairwright.model.standings.catalogue import Tiebreak
    from pairwright.model.standings.tables import BoardTable, ClubTable, Report, Row, Standings

_SCORES = {"PTS": N_("Pts"), "MPTS": N_("MP"), "GPTS": N_("GP")}
_RATING_TITLES = {"rapid": N_("Rapid rating changes"), "blitz": N_("Blitz rating changes")}


def standings_table(standings: Standings, *, language: str = ENGLISH) -> Table:
    """Programs get `place`, `id`, `name`, `score` and the tie-breaks. People get more."""
    _ = translator(language)
    return _ranked(titled(_("Standings"), standings, _), standings, standings.rows, _)


def category_tables(standings: Standings, *, language: str = ENGLISH) -> list[Table]:
    """A table for each value of the label that the standings were asked to go by."""
    _ = translator(language)
    return [
        _ranked(titled(category.value, standings, _), standings, category.rows, _)
        for category in standings.categories or ()
    ]


def categories_table(standings: Standings, *, language: str = ENGLISH) -> Table:
    """The categories one below another, for a file that holds one table. `category` comes last."""
    _ = translator(language)
    listed = [(each.value, row) for each in standings.categories or () for row in each.rows]
    title = titled(_("Standings"), standings, _)
    table = _ranked(title, standings, [row for _value, row in listed], _)
    rows = [[*cells, value] for cells, (value, _row) in zip(table.rows, listed, strict=True)]
    columns = [*table.columns, Column("category", standings.by or "")]
    return replace(table, columns=columns, rows=rows)


def clubs_table(clubs: ClubTable, *, language: str = ENGLISH) -> Table:
    _ = translator(language)
    columns = [
        Column("place", _("Place"), "code", strong=True),
        Column("name", _("Name"), "name"),
        Column("score", _("Pts"), "points", strong=True),
        Column("players", _("Players who count")),
    ]
    rows: list[list[Cell]] = [
        [
            row.place,
            row.name,
            row.score,
            "; ".join(f"{member.name} ({show_points(member.score)})" for member in row.members),
        ]
        for row in clubs.rows
    ]
    label = worded("label", clubs.by, _)
    title = titled(_("Best {best} by {label}").format(best=clubs.best, label=label), clubs, _)
    return Table(title, columns, rows, provisional_notes(clubs, _))


def boards_table(boards: BoardTable, *, language: str = ENGLISH) -> Table:
    """The players of a team event, ranked on each board."""
    _ = translator(language)
    columns = [
        Column("board", _("Board"), "code", strong=True),
        Column("place", _("Place"), "code"),
        Column("id", "", only_for="programs"),
        Column("name", _("Name"), "name"),
        Column("team", _("Team")),
        Column("score", _("Pts"), "points", strong=True),
        Column("games", _("Games"), "number"),
        Column("percentage", "%", "number"),
    ]
    rows: list[list[Cell]] = [
        [
            each.board,
            row.place,
            row.id,
            row.name,
            row.team_name,
            row.score,
            row.games,
            Worded(row.percentage, f"{float(row.percentage):.1f}"),
        ]
        for each in boards.boards
        for row in each.rows
    ]
    leading = frozenset(index for index, row in enumerate(rows) if row[1] == 1)
    title = titled(_("Results by board"), boards, _)
    return Table(title, columns, rows, provisional_notes(boards, _), leading)


def ratings_table(changes: RatingChanges, *, language: str = ENGLISH) -> Table:
    _ = translator(language)
    columns = [
        Column("id", "", only_for="programs"),
        Column("name", _("Name"), "name"),
        Column("rating", _("Rating"), "number"),
        Column("games", _("Games"), "number"),
        Column("score", _("Pts"), "points"),
        Column("expected", _("Expected"), "number", optional=True),
        Column("k_factor", "K", "number", optional=True),
        Column("change", _("Change"), "change", strong=True),
        Column("new_rating", _("New rating"), "number"),
        Column("performance", _("Performance"), "number", optional=True),
    ]
    players = changes.players
    new_ratings = aligned([player.new_rating for player in players], 1)
    cells: list[Sequence[Cell]] = [
        [player.id for player in players],
        [player.name for player in players],
        aligned([player.rating for player in players], 1),
        [len(player.games) for player in players],
        [player.score for player in players],
        aligned([player.expected for player in players], 2),
        [player.k_factor for player in players],
        aligned([player.change for player in players], 1, signed=True),
        [
            Worded(None, _("unrated")) if cell.value is None and player.rating else cell
            for player, cell in zip(players, new_ratings, strict=True)
        ],
        [player.performance for player in players],
    ]
    rows = list(zip(*cells, strict=True))
    title = _(_RATING_TITLES.get(changes.speed or "", N_("Rating changes")))
    return Table(titled(title, changes, _), columns, rows, provisional_notes(changes, _))


def titled(title: str, report: Report, _: Translate) -> str:
    if not report.round:
        return _("{title} before round 1").format(title=title)
    title = _("{title} after round {round}").format(title=title, round=report.round)
    return _("{title} (provisional)").format(title=title) if report.provisional else title


def provisional_notes(report: Report, _: Translate) -> list[str]:
    if any(warning.code == "level-match" for warning in report.warnings):
        return [_("Provisional: it is not yet decided who goes on from a drawn game.")]
    return [_("Provisional: some games have no result yet.")] if report.provisional else []


def score_columns(standings: Standings, _: Translate) -> list[Column]:
    """A tie-break that is listed twice is headed by its plain code both times."""
    score = _(_SCORES[standings.score]) if standings.score in _SCORES else standings.score
    codes = [key.partition("#")[0] for key in standings.tiebreaks]
    columns = [Column("score", score, "points", strong=True)]
    for code in codes:
        # A pair's match shows under "Tie split by", and would be a column of zeros.
        is_hidden = _tiebreak(code).score == standings.score or code.upper() == "H2H-PAIR"
        heading = tiebreak_heading(standings, code, _)
        columns.append(Column(code, heading, "number", "programs" if is_hidden else None))
    return columns


def tiebreak_heading(standings: Standings, key: str, _: Translate) -> str:
    """The game's own word for a tie-break, else its code."""
    code = key.partition("#")[0]
    words = PRESETS[standings.preset].headings if standings.preset else {}
    return _(words[code]) if code in words else code


def tiebreak_notes(standings: Standings, _: Translate) -> list[str]:
    """What the codes of other games stand for. Those of chess and Go are known to their players."""
    codes = dict.fromkeys(key.partition("#")[0] for key in standings.tiebreaks)
    explained = [
        f"{code}: {_(_tiebreak(code).description)}"
        for code in codes
        if standings.preset or _tiebreak(code).scope == "scores"
        if tiebreak_heading(standings, code, _) == code
    ]
    return [" · ".join(explained)] if explained else []


def percentage(rate: Fraction | None) -> Worded:
    return Worded(rate, "" if rate is None else f"{float(100 * rate):.2f}%")


def score_cells(standings: Standings, rows: Sequence[Row]) -> list[Sequence[Cell]]:
    """Each row's score and tie-breaks."""
    values = {key: [row.tiebreaks[key] for row in rows] for key in standings.tiebreaks}
    columns = [
        list(map(percentage, column)) if _tiebreak(key).is_rate else aligned(column)
        for key, column in values.items()
    ]
    return list(zip((row.score for row in rows), *columns, strict=True))


def name_cell(row: Row, _: Translate) -> Worded:
    name = f"{row.title or ''} {row.name}".lstrip()
    return Worded(row.name, _("{name} (withdrawn)").format(name=name) if row.withdrawn else name)


def annulled_notes(standings: Standings, _: Translate) -> list[str]:
    """A printed table says why its scores are not the sum of the games."""
    notices = [each for each in standings.warnings if each.code == "games-annulled"]
    sentence = _("The games of {players}, who withdrew early, do not count.")
    return [fill(sentence, notice.params) for notice in notices]


def _tiebreak(key: str) -> Tiebreak:
    from pairwright.model.standings.lists import tiebreak_named

    return tiebreak_named(key)


def _decided_by(standings: Standings, row: Row, _: Translate) -> str | None:
    if row.decided_by in standings.tiebreaks:
        return tiebreak_heading(standings, row.decided_by, _)
    return row.decided_by and _("lots")


def _team_score(row: Row, code: str) -> Cell:
    return row.match_points if code == "MPTS" else row.game_points


def _ranked(title: str, standings: Standings, rows: Sequence[Row], _: Translate) -> Table:
    def for_people(key: str, heading: str, kind: Kind) -> Column:
        return Column(key, heading, kind, only_for="people", optional=True)

    other = "MPTS" if standings.score == "GPTS" else "GPTS"
    is_other_listed = any(_tiebreak(key).score == other for key in standings.tiebreaks)
    has_record = bool(standings.preset) or any(row.match_points is not None for row in rows)
    columns = [
        Column("place", _("Place"), "code", strong=True),
        Column("id", "", only_for="programs"),
        Column("name", _("Name"), "name"),
        for_people("rank", _("Rank"), "code"),
        for_people("rating", _("Rating"), "number"),
        for_people("club", _("Club"), "text"),
        for_people("country", _("Country"), "text"),
        for_people("record", _("Won–drawn–lost"), "code"),
        for_people("byes", _("Byes"), "code"),
        for_people("other_score", _(_SCORES[other]), "points"),
        *score_columns(standings, _),
        for_people("decided_by", _("Tie split by"), "code"),
    ]
    cells = [
        [
            Worded(row.place, f"{row.place}=" if row.shared else str(row.place)),
            row.id,
            name_cell(row, _),
            row.rank,
            None if row.rank else row.rating,
            row.club,
            row.country,
            f"{row.wins}–{row.draws}–{row.losses}" if has_record else None,
            row.byes or None,
            None if is_other_listed or standings.preset else _team_score(row, other),
            *scores,
            _decided_by(standings, row, _),
        ]
        for row, scores in zip(rows, score_cells(standings, rows), strict=True)
    ]
    notes = tiebreak_notes(standings, _) + annulled_notes(standings, _)
    return Table(title, columns, cells, notes + provisional_notes(standings, _))
