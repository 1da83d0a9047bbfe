"""The public page's tables, in pages so that a phone fetches little."""

from dataclasses import dataclass, replace

from pairwright.exports.languages import N_, translator
from pairwright.exports.tables import Table
from pairwright.exports.tables.brackets import WordedBracket
from pairwright.model.document import Tournament
from pairwright.service.console import reports
from pairwright.service.console.boards import Boards
from pairwright.service.console.templating import environment

ROWS_A_PAGE = 100


@dataclass(frozen=True)
class Sheet:
    """One page of a long table."""

    label: str
    html: str


def views_of(tournament: Tournament) -> dict[str, str]:
    views = {"pairings": N_("Pairings"), "standings": N_("Standings")}
    if tournament.system_info.is_knockout:
        return views | {"bracket": N_("Bracket")}
    return views | {"crosstable": N_("Crosstable")}


def draw(tournament: Tournament, wanted: list[tuple[str, str]]) -> list[list[Sheet]]:
    """Each view in its language. This runs in one of the runner's processes."""
    return [_drawn(tournament, view, language) for view, language in wanted]


def _drawn(tournament: Tournament, view: str, language: str) -> list[Sheet]:
    render = environment(language).get_template("posted.html").render
    if view == "bracket":
        return [Sheet("", render(worded=WordedBracket(tournament, translator(language))))]
    if view == "pairings":
        boards = Boards(tournament, tournament.rounds_paired, {})
        lines, byes = boards.lines(), boards.byes()
        length = max(1, ROWS_A_PAGE // (1 + max((len(line.boards) for line in lines), default=0)))
        pages = [lines[start : start + length] for start in range(0, len(lines) or 1, length)]
        return [
            Sheet(
                f"{page[0].entered.table}–{page[-1].entered.table}" if page else "",
                render(tournament=tournament, lines=page, resting=byes * (page is pages[-1])),
            )
            for page in pages
        ]
    table = reports.report(tournament, view, None, language).tables[0].for_people()
    return [
        Sheet(f"{start + 1}–{start + len(page.rows)}", render(table=page))
        for start in range(0, len(table.rows) or 1, ROWS_A_PAGE)
        for page in [_rows_of(table, start)]
    ]


def _rows_of(table: Table, start: int) -> Table:
    leading = frozenset(row - start for row in table.leading_rows)
    return replace(table, rows=table.rows[start : start + ROWS_A_PAGE], leading_rows=leading)
