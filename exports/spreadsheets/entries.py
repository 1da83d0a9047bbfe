"""Entry lists from CSV and XLSX, as people save them."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import get_args

from pairwright.exports.files import Reading
from pairwright.exports.spreadsheets.entrants import SectionReader
from pairwright.exports.spreadsheets.grids import csv_grid, has_csv_header, is_workbook, xlsx_grids
from pairwright.exports.spreadsheets.listing import Listing, listing_of
from pairwright.exports.spreadsheets.refusals import ChooseSection, NoEntries, NoHeader
from pairwright.model.document import GameName
from pairwright.model.errors import UnknownChoice
from pairwright.model.notices import Notice, Phrase, Refusal

GAMES = get_args(GameName)

IN_WORKSHEET = Phrase("entries-in-worksheet", "This is in the worksheet {sheet!r}.")
WORKSHEET_SKIPPED = Phrase(
    "entries-worksheet-skipped", "The worksheet {sheet!r} lists no players and was left out."
)


def recognises(data: bytes) -> bool:
    """Whether it is a workbook, or text with a column of names."""
    return is_workbook(data) or has_csv_header(data)


def read(
    data: bytes,
    *,
    encoding: str | None = None,
    game: str | None = None,
    section: str | None = None,
    teams: bool = False,
) -> Reading:
    """The list as one document. Where it has several sections, `section` must name one."""
    readings = read_sections(data, encoding=encoding, game=game, teams=teams)
    names = [reading.tournament.name for reading in readings]
    if section is None:
        if len(readings) > 1:
            raise ChooseSection(field="section", sections=names)
        return readings[0]
    for name, reading in zip(names, readings, strict=True):
        if name.casefold() == section.strip().casefold():
            return reading
    raise UnknownChoice(field="section", value=section, option="section", choices=names)


def read_sections(
    data: bytes, *, encoding: str | None = None, game: str | None = None, teams: bool = False
) -> list[Reading]:
    """A document for each worksheet and each value of the section column, named after it.

    Left out, `encoding` is told from the bytes, and `game` is Go where there are Go ranks.
    With `teams`, a Team column needs no Board column: the rows are in board order.
    """
    if game not in (None, *GAMES):
        raise UnknownChoice(field="game", value=game, option="game", choices=list(GAMES))
    format = "xlsx" if is_workbook(data) else "csv"
    listings, skipped = _listings(data, format, encoding)
    readings = []
    for sheet, listing in listings:
        warnings = [*skipped, *listing.warnings]
        with _naming(sheet):
            for section, part in _sections(listing, warnings):
                reader = SectionReader(part, game, teams)
                tournament = reader.tournament(_name(sheet if len(listings) > 1 else "", section))
                readings.append(Reading(tournament, format, warnings + reader.warnings))
    return readings


def _listings(
    data: bytes, format: str, encoding: str | None
) -> tuple[list[tuple[str, Listing]], list[Notice]]:
    """Each worksheet that has entries, and a warning for any other that is not empty."""
    grids = xlsx_grids(data) if format == "xlsx" else [csv_grid(data, encoding)]
    found = []
    for grid in grids:
        if grid.lines:
            with _naming(grid.name):
                found.append((grid.name, listing_of(grid, is_csv=format == "csv")))
    listings = [(name, listing) for name, listing in found if listing and listing.lines]
    if not listings:
        header = next((listing.header_line for _, listing in found if listing), None)
        raise NoHeader if header is None else NoEntries(line=header)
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


def _sections(listing: Listing, warnings: list[Notice]) -> Iterator[tuple[str, Listing]]:
    if "section" not in listing.fields:
        yield "", listing
        return
    for name, rows in listing.groups("section", warnings).items():
        yield name, listing.only(rows)


def _name(sheet: str, section: str) -> str:
    return f"{sheet}: {section}" if sheet and section and sheet != section else sheet or section
