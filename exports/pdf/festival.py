"""The sheets of all the sections of an event, in one file."""

from collections.abc import Sequence
from dataclasses import replace

from pairwright.exports import tables
from pairwright.exports.files import Reading, Written
from pairwright.exports.languages import ENGLISH, translator
from pairwright.exports.pdf.flow import flowed
from pairwright.exports.pdf.pages import Page, Stationery, as_pdf
from pairwright.exports.pdf.sheets import PAPERS
from pairwright.exports.pdf.slips import match_sheet_pages, slip_pages
from pairwright.exports.tables.seats import PostedRound
from pairwright.exports.tables.table import Cell, Column, Table
from pairwright.model.course import is_finished
from pairwright.model.errors import NoRoundPaired
from pairwright.model.notices import Notice, Phrase, Refusal
from pairwright.model.seeding import alphabetical
from pairwright.model.standings import standings

NOT_PRINTED = Phrase("section-not-printed", "{section} is not in this file. {reason}")


def print_sections(
    event: str,
    sections: Sequence[Reading],
    sheet: str = "hall",
    *,
    paper: str = "a4",
    language: str = ENGLISH,
) -> Written:
    """Each section's last round. `hall` is the `pairings` of each, then one list `by-name`.

    A section that cannot be printed is named in a warning. One that is over has no games to
    post, so it is left out while another goes on.
    """
    _ = translator(language)
    shared = Stationery(event, "", PAPERS[paper], _)
    if sheet != "standings":
        sections = [s for s in sections if not is_finished(s.tournament)] or sections
    pages, lists, warnings = list[Page](), list[tuple[Reading, Table]](), list[Notice]()
    for section in sections:
        is_draft = section.is_draft and sheet != "standings"
        own = replace(shared, event=replace(section, event=event).titled.name, is_draft=is_draft)
        try:
            pages += _pages(section, sheet, own, language)
            if sheet in ("hall", "by-name"):
                lists.append((section, tables.by_name_table(section.tournament, language=language)))
        except Refusal as refusal:
            warnings.append(NOT_PRINTED(section=section.tournament.name, reason=refusal.notice))
    if lists:
        rounds = {section.tournament.rounds_paired for section, _table in lists}
        title = lists[0][1].title if len(rounds) == 1 else _("Pairings by name")
        table = _one_list(lists, title, _("Section"))
        stamped = replace(shared, is_draft=any(section.is_draft for section, _table in lists))
        pages += flowed(stamped, table.title, [table])
    if not pages:
        raise NoRoundPaired(details=warnings)
    written = as_pdf(pages, shared, _("All sections"))
    return replace(written, warnings=warnings + written.warnings)


def _pages(section: Reading, sheet: str, stationery: Stationery, language: str) -> list[Page]:
    _, tournament = stationery.translate, section.tournament
    if sheet == "by-name":
        return []
    if sheet == "slips":
        posted = PostedRound(tournament)
        if tournament.teams:
            title = _("Match sheets for round {round}").format(round=posted.number)
            return match_sheet_pages(posted, stationery, title)
        title = _("Result slips for round {round}").format(round=posted.number)
        return slip_pages(posted, stationery, title)
    if sheet == "standings":
        if not (round := tournament.rounds_paired - section.is_draft):
            raise NoRoundPaired
        table = tables.standings_table(standings(tournament, round=round), language=language)
    else:
        table = tables.pairing_table(tournament, language=language)
    return flowed(stationery, table.title, [table])


def _one_list(lists: Sequence[tuple[Reading, Table]], title: str, heading: str) -> Table:
    """A column that only some sections have is blank for the others."""
    widest = sorted((table.columns for _, table in lists), key=len, reverse=True)
    columns = list({column.key: column for own in widest for column in own}.values())
    columns.insert([column.key for column in columns].index("table"), Column("section", heading))
    rows: list[dict[str, Cell]] = [
        {column.key: cell for column, cell in zip(table.columns, row, strict=True)}
        | {"section": section.tournament.name}
        for section, table in lists
        for row in table.rows
    ]
    rows.sort(key=lambda row: alphabetical(str(row["name"])))
    return Table(title, columns, [[row.get(c.key) for c in columns] for row in rows])
