"""Entry lists from CSV and XLSX, as people save them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import TypedDict, Unpack

from pairwright.exports import formats
from pairwright.exports.files import ColumnUse, Reading
from pairwright.exports.spreadsheets.columns import (
    column_report,
    columns_of,
    fields_of,
    uses_of,
)
from pairwright.exports.spreadsheets.entrants import SectionReader
from pairwright.exports.spreadsheets.grids import Grid, csv_grid, has_csv_header, xlsx_grids
from pairwright.exports.spreadsheets.headers import HEADER_ROWS, Headings, key_of, place_name
from pairwright.exports.spreadsheets.listing import Listing, listing_of
from pairwright.exports.spreadsheets.refusals import (
    ChooseSection,
    NoEntries,
    NoHeader,
    NoSuchColumn,
    NotAColumnChoice,
    NotAnEntryList,
)
from pairwright.exports.spreadsheets.workbooks import is_workbook
from pairwright.exports.text import ascii_view
from pairwright.model.errors import LimitExceeded, UnknownChoice
from pairwright.model.games import GAMES
from pairwright.model.notices import Notice, Phrase, Refusal

IN_WORKSHEET = Phrase("entries-in-worksheet", "This is in the worksheet {sheet!r}.")
WORKSHEET_SKIPPED = Phrase(
    "entries-worksheet-skipped", "The worksheet {sheet!r} lists no players and was left out."
)
MORE_WARNINGS = Phrase("entries-more-warnings", "Further warnings like these: {count}.")

MAX_SECTIONS = 1000
_WARNINGS_OF_A_KIND = 50


class ListOptions(TypedDict, total=False):
    """What an entry list may leave open."""

    encoding: str | None
    """Left out: told from the bytes."""
    game: str | None
    """Left out: Go where there are Go ranks, else chess."""
    teams: bool
    """A Team column needs no Board column: the rows are in board order."""
    columns: Mapping[str, str] | None
    """By heading, the field that a column fills, in place of the one that it usually does."""


def column_choices(typed: Iterable[str]) -> dict[str, str]:
    """From `HEADING=FIELD`. A heading may hold an equals sign itself."""
    choices = {}
    for text in typed:
        heading, _, field = text.rpartition("=")
        if not heading.strip():
            raise NotAColumnChoice(field="column", value=text[:200])
        choices[heading.strip()] = field
    return choices


def recognises(data: bytes) -> bool:
    """Whether it is a workbook, or text with a column of names."""
    return is_workbook(data) or has_csv_header(data)


def read(data: bytes, *, section: str | None = None, **options: Unpack[ListOptions]) -> Reading:
    """The list as one document. Where it has several sections, `section` must name one."""
    readings = read_sections(data, **options)
    names = [reading.tournament.name for reading in readings]
    if section is None:
        if len(readings) > 1:
            raise ChooseSection(field="section", sections=names)
        return readings[0]
    for name, reading in zip(names, readings, strict=True):
        if name.casefold() == section.strip().casefold():
            return reading
    raise UnknownChoice(field="section", value=section, option="section", choices=names)


def read_sections(data: bytes, **options: Unpack[ListOptions]) -> list[Reading]:
    """A document for each worksheet and each section in it, named after it."""
    game, columns = options.get("game"), options.get("columns") or {}
    if game is not None and game not in GAMES:
        raise UnknownChoice(field="game", value=game, option="game", choices=list(GAMES))
    _refuse_other_formats(data)
    headings = Headings.of(columns)
    grids = _grids(data, options.get("encoding"), headings)
    _refuse_unknown_headings(columns, grids, headings)
    format = "xlsx" if is_workbook(data) else "csv"
    listings, skipped = _listings(grids, headings, is_csv=format == "csv")
    readings = []
    for sheet, listing in listings:
        warnings = [*skipped, *listing.warnings]
        with _naming(sheet):
            parts = _sections(listing, warnings)
            warnings = _abridged(warnings)
            for section, part in parts:
                reader = SectionReader(part, game, options.get("teams", False))
                tournament = reader.tournament(_name(sheet if len(listings) > 1 else "", section))
                said = [*warnings, *_abridged(reader.warnings), *column_report(listing.uses)]
                readings.append(Reading(tournament, format, said, listing.uses))
    return readings


def columns_in(data: bytes, encoding: str | None = None) -> list[ColumnUse]:
    """The columns of a list that cannot be read as it is, for the user to say what they hold."""
    found: dict[str, ColumnUse] = {}
    if not is_workbook(data) and re.search(rb"[\x01-\x08]", ascii_view(data[:2000])):
        return []
    for grid in _grids(data, encoding, Headings()):
        header, *rows = _from_header(grid, Headings())
        columns = columns_of(header, rows, Headings())
        fields = {}
        with suppress(Refusal):
            fields = fields_of(0, columns, [])
        found |= {use.heading: use for use in uses_of(columns, fields)}
    return list(found.values())


def _refuse_other_formats(data: bytes) -> None:
    """A line such as `"name": "Open",` would pass for a header."""
    with suppress(formats.UnknownFormat):
        if not is_workbook(data) and formats.reader_of(data).__name__ != __name__:
            raise NotAnEntryList


def _abridged(warnings: list[Notice]) -> list[Notice]:
    seen: Counter[str] = Counter()
    kept = []
    for warning in warnings:
        seen[warning.code] += 1
        if seen[warning.code] <= _WARNINGS_OF_A_KIND:
            kept.append(warning)
    more = len(warnings) - len(kept)
    return [*kept, MORE_WARNINGS(count=more)] if more else kept


def _grids(data: bytes, encoding: str | None, headings: Headings) -> list[Grid]:
    grids = xlsx_grids(data) if is_workbook(data) else [csv_grid(data, encoding, headings)]
    return [grid for grid in grids if grid.lines]


def _from_header(grid: Grid, headings: Headings) -> list[list[str]]:
    """Without a known heading, the header is taken to be the first of the fullest rows."""
    rows = [line.cells for line in grid.lines[: 2 * HEADER_ROWS]]
    index = headings.find_header(rows)
    widths = [sum(map(bool, cells)) for cells in rows]
    return rows[widths.index(max(widths)) if index is None else index :]


def _refuse_unknown_headings(given: Iterable[str], grids: list[Grid], headings: Headings) -> None:
    known = {
        key_of(name): heading or name
        for grid in (grids if given else ())
        for place, heading in enumerate(_from_header(grid, headings)[0])
        for name in (place_name(place), heading)
        if name
    }
    for heading in given:
        if key_of(heading) not in known:
            choices = list(dict.fromkeys(known.values()))
            raise NoSuchColumn(field="column", column=heading[:200], choices=choices)


def _listings(
    grids: list[Grid], headings: Headings, *, is_csv: bool
) -> tuple[list[tuple[str, Listing]], list[Notice]]:
    """Each worksheet that has entries, and a warning for any other."""
    found = []
    for grid in grids:
        with _naming(grid.name):
            found.append((grid.name, listing_of(grid, headings, is_csv=is_csv)))
    listings = [(name, listing) for name, listing in found if listing and listing.lines]
    if not listings:
        empty = next((listing for _, listing in found if listing), None)
        raise NoEntries(line=empty.header_line, details=empty.warnings) if empty else NoHeader
    skipped = [name for name, listing in found if not (listing and listing.lines)]
    return listings, [WORKSHEET_SKIPPED(sheet=name) for name in skipped]


@contextmanager
def _naming(sheet: str) -> Iterator[None]:
    """A line number means little in a workbook without its worksheet."""
    try:
        yield
    except Refusal as refusal:
        if sheet:
            refusal.details.append(IN_WORKSHEET(sheet=sheet))
        raise


def _sections(listing: Listing, warnings: list[Notice]) -> list[tuple[str, Listing]]:
    groups = listing.groups("section", warnings) if "section" in listing.fields else None
    if groups and len(groups) > MAX_SECTIONS:
        raise LimitExceeded(limit=MAX_SECTIONS, things="sections")
    parts = [(name, listing.only(rows)) for name, rows in groups.items()] if groups else []
    playing = [
        (name, part.without_repeats(warnings).playing(warnings))
        for name, part in parts or [("", listing)]
    ]
    if not any(part.lines for _, part in playing):
        raise NoEntries(line=listing.header_line, details=warnings)
    return [(name, part) for name, part in playing if part.lines]


def _name(sheet: str, section: str) -> str:
    return f"{sheet}: {section}" if sheet and section and sheet != section else sheet or section
