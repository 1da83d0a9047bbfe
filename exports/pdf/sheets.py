"""The sheets that an arbiter prints. reportlab is loaded with the first of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from pairwright.exports import tables
from pairwright.exports.files import Written
from pairwright.exports.languages import ENGLISH, translator
from pairwright.exports.tables import Table
from pairwright.exports.tables.schedule import schedule_table
from pairwright.exports.tables.seats import PostedRound
from pairwright.model.document import Tournament
from pairwright.model.errors import UnknownChoice
from pairwright.model.notices import Notice, Refusal
from pairwright.model.pairing import Pairing
from pairwright.model.rating_changes import rating_changes
from pairwright.model.standings import Standings, board_table, club_table, standings

if TYPE_CHECKING:
    from pairwright.exports.pdf.pages import Page, Stationery

# Width and height in points.
PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}


class NeedsTeams(Refusal):
    code = "sheet-needs-teams"
    message = "This sheet is for team events. Print the result slips or the standings instead."


class NeedsKnockout(Refusal):
    code = "sheet-needs-knockout"
    message = "Only a knockout or double elimination has a bracket. Print the crosstable instead."


@dataclass(frozen=True)
class _Order:
    """What is to be printed. Warnings gather in it on the way."""

    tournament: Tournament
    round: int | None
    pairing: Pairing | None
    tiebreaks: str | Sequence[str] | None
    by: str | None
    best: int
    language: str
    stationery: "Stationery"
    warnings: list[Notice] = field(default_factory=list)

    def posted(self) -> PostedRound:
        return PostedRound(self.tournament, self.pairing or self.round)

    def standings(self, *, results: bool) -> Standings:
        ranked = standings(
            self.tournament, round=self.round, tiebreaks=self.tiebreaks, results=results, by=self.by
        )
        self.warnings.extend(ranked.warnings)
        return ranked

    def flowed(self, table: Table, *, parts: Sequence[Table] = ()) -> "_Sheet":
        """The table, or under its title the `parts` into which it is split."""
        from pairwright.exports.pdf.flow import flowed

        return table.title, flowed(self.stationery, table.title, parts or [table])


_Sheet = tuple[str, list["Page"]]


def print_sheet(
    tournament: Tournament,
    sheet: str,
    *,
    round: int | None = None,
    pairing: Pairing | None = None,
    tiebreaks: str | Sequence[str] | None = None,
    by: str | None = None,
    best: int = 4,
    paper: str = "a4",
    language: str = ENGLISH,
    draft: bool = False,
) -> Written:
    """One of `SHEETS` for a round, by default the last one paired.

    A `pairing` that is not yet in the document takes the place of `round` on the sheets that
    show a round. `by` is a label: `standings` gets a table for each of its values, and `clubs`
    ranks those values by their `best` players. With `draft`, every page says that it may change.
    """
    from pairwright.exports.pdf.pages import as_pdf

    if sheet not in _SHEETS:
        raise UnknownChoice(field="sheet", value=sheet, option="sheet", choices=list(SHEETS))
    stationery = _stationery(tournament.name, _details(tournament, language), paper, language)
    stationery = replace(stationery, is_draft=draft)
    order = _Order(tournament, round, pairing, tiebreaks, by, best, language, stationery)
    title, pages = _SHEETS[sheet](order)
    written = as_pdf(pages, stationery, title)
    return replace(written, warnings=order.warnings + written.warnings)


def print_document(
    event: str,
    parts: Sequence[Table | str],
    *,
    title: str = "",
    paper: str = "a4",
    language: str = ENGLISH,
    draft: bool = False,
) -> Written:
    """Any tables and paragraphs, with the event and the title at the top of each page."""
    from pairwright.exports.pdf.flow import flowed
    from pairwright.exports.pdf.pages import as_pdf

    stationery = replace(_stationery(event, "", paper, language), is_draft=draft)
    return as_pdf(flowed(stationery, title, parts), stationery, title)


def _stationery(event: str, details: str, paper: str, language: str) -> "Stationery":
    from pairwright.exports.pdf.pages import Stationery

    if paper.lower() not in PAPERS:
        raise UnknownChoice(field="paper", value=paper, option="paper", choices=list(PAPERS))
    return Stationery(event, details, PAPERS[paper.lower()], translator(language))


def _details(tournament: Tournament, language: str) -> str:
    _ = translator(language)
    details = tournament.details
    dates = " – ".join(dict.fromkeys(filter(None, (details.start_date, details.end_date))))
    arbiter = details.chief_arbiter and _("Chief arbiter: {name}").format(
        name=details.chief_arbiter
    )
    return " · ".join(filter(None, (details.city, dates, arbiter)))


def _pairings(order: _Order) -> _Sheet:
    round = order.pairing or order.round
    return order.flowed(tables.pairing_table(order.tournament, round, language=order.language))


def _by_name(order: _Order) -> _Sheet:
    round = order.pairing or order.round
    return order.flowed(tables.by_name_table(order.tournament, round, language=order.language))


def _slips(order: _Order) -> _Sheet:
    from pairwright.exports.pdf.slips import slip_pages

    _, posted = order.stationery.translate, order.posted()
    title = _("Result slips for round {round}").format(round=posted.number)
    return title, slip_pages(posted, order.stationery, title)


def _match_sheets(order: _Order) -> _Sheet:
    from pairwright.exports.pdf.slips import match_sheet_pages

    if not order.tournament.teams:
        raise NeedsTeams(field="sheet", sheet="match-sheets")
    _, posted = order.stationery.translate, order.posted()
    title = _("Match sheets for round {round}").format(round=posted.number)
    return title, match_sheet_pages(posted, order.stationery, title)


def _standings(order: _Order) -> _Sheet:
    ranked = order.standings(results=False)
    categories = tables.category_tables(ranked, language=order.language)
    return order.flowed(tables.standings_table(ranked, language=order.language), parts=categories)


def _clubs(order: _Order) -> _Sheet:
    clubs = club_table(
        order.tournament,
        best=order.best,
        by=order.by or "club",
        round=order.round,
        tiebreaks=order.tiebreaks,
    )
    order.warnings.extend(clubs.warnings)
    return order.flowed(tables.clubs_table(clubs, language=order.language))


def _crosstable(order: _Order) -> _Sheet:
    ranked = order.standings(results=True)
    return order.flowed(tables.crosstable(order.tournament, ranked, language=order.language))


def _boards(order: _Order) -> _Sheet:
    if not order.tournament.teams:
        raise NeedsTeams(field="sheet", sheet="boards")
    boards = board_table(order.tournament, round=order.round)
    return order.flowed(tables.boards_table(boards, language=order.language))


def _ratings(order: _Order) -> _Sheet:
    changes = rating_changes(order.tournament, round=order.round)
    order.warnings.extend(changes.warnings)
    return order.flowed(tables.ratings_table(changes, language=order.language))


def _schedule(order: _Order) -> _Sheet:
    return order.flowed(schedule_table(order.tournament, language=order.language))


def _bracket(order: _Order) -> _Sheet:
    from pairwright.exports.pdf.bracket import BracketSheet

    if not order.tournament.system_info.is_knockout:
        raise NeedsKnockout(field="sheet")
    _ = order.stationery.translate
    sheet = BracketSheet(order.tournament, order.round, order.stationery)
    return sheet.title(_("Bracket")), sheet.pages()


_SHEETS: dict[str, Callable[[_Order], _Sheet]] = {
    "pairings": _pairings,
    "by-name": _by_name,
    "slips": _slips,
    "standings": _standings,
    "crosstable": _crosstable,
    "wall-list": _crosstable,
    "clubs": _clubs,
    "ratings": _ratings,
    "match-sheets": _match_sheets,
    "boards": _boards,
    "bracket": _bracket,
    "schedule": _schedule,
}
SHEETS = tuple(_SHEETS)
