"""The cells of a CSV or XLSX file, as text."""

import csv
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from pairwright.exports.spreadsheets.headers import HEADER_ROWS, USUAL, Headings
from pairwright.exports.spreadsheets.refusals import UnclosedQuote, WrongEncoding
from pairwright.exports.spreadsheets.workbooks import MAX_COLUMNS, MAX_MEGABYTES, worksheets
from pairwright.exports.spreadsheets.workbooks import is_workbook as is_workbook
from pairwright.exports.spreadsheets.writing import FORMULA_SIGNS
from pairwright.exports.text import decode, split_lines
from pairwright.model.errors import LimitExceeded
from pairwright.model.notices import Notice, Phrase

MAX_ROWS = 100_000

ENCODING_GUESSED = Phrase(
    "entries-encoding-guessed",
    "The file is not UTF-8 and was read as {encoding}, so line {line} says {value!r}. "
    "If that is wrong, give the encoding, or save the file as CSV UTF-8.",
)
HIDDEN_ROWS = Phrase(
    "entries-hidden-rows",
    "These rows are hidden or filtered out, and were left out: {lines}. "
    "To have them read, show them and save the workbook again.",
)

# The tab comes first so that a lone column of "Surname, First name" stays whole.
_SEPARATORS = "\t;,|，；"
_INVISIBLE = dict.fromkeys(range(32), " ") | dict.fromkeys(map(ord, "\u200b\ufeff"), "")
_HEADER_BYTES = 65_536
# Far more than a document keeps. In a workbook, one long text may stand in every cell.
_LONGEST_CELL = 1000


class Line(NamedTuple):
    number: int
    cells: list[str]


@dataclass(frozen=True)
class Grid:
    """A worksheet or a CSV file, without its blank and hidden rows."""

    name: str
    lines: list[Line]
    warnings: list[Notice] = field(default_factory=list)
    formulas: list[tuple[int, int]] = field(default_factory=list)
    """The line and place of each formula that was saved without its value."""


def has_csv_header(data: bytes) -> bool:
    head = data.lstrip(b"\r\n" if b"\x00" not in data[:2] else b"")[:_HEADER_BYTES]
    if len(head) == _HEADER_BYTES:
        # Half a character would spoil the guess at the encoding.
        head = head[: max(head.rfind(b"\n"), head.rfind(b"\r")) + 1]
    return _best_separator(decode(head)[0], USUAL).strength > 0


def csv_grid(data: bytes, encoding: str | None, headings: Headings = USUAL) -> Grid:
    if len(data) > MAX_MEGABYTES * 2**20:
        raise LimitExceeded(limit=MAX_MEGABYTES, things="MB")
    text, used = (_decoded_as(data, encoding), encoding) if encoding else decode(data)
    # Excel saves empty rows down to the last one that was ever formatted.
    text = text.rstrip(f"{_SEPARATORS} \r\n")
    if max(text.count("\n"), text.count("\r") // 2) >= MAX_ROWS:
        raise LimitExceeded(limit=MAX_ROWS, things="rows")
    records = csv_records(split_lines(text), _best_separator(text, headings).sign)
    lines = [line for line in records if any(line.cells)]
    if encoding or used.startswith("utf"):
        return Grid("", lines)
    foreign = ((n, c) for n, cells in [*lines[1:], *lines[:1]] for c in cells if not c.isascii())
    guessed = [ENCODING_GUESSED(encoding=used, line=n, value=v) for n, v in islice(foreign, 1)]
    return Grid("", lines, guessed)


def xlsx_grids(data: bytes) -> list[Grid]:
    """The visible worksheets. A formula gives the value that it last showed."""
    sheets = worksheets(data)
    if sum(len(sheet.rows) for sheet in sheets) > MAX_ROWS:
        raise LimitExceeded(limit=MAX_ROWS, things="rows")
    grids = []
    for sheet in sheets:
        lines = [
            Line(number, [_tidy(row[n]) if n in row else "" for n in range(max(row) + 1)])
            for number, row in sorted(sheet.rows.items())
            if number not in sheet.hidden
        ]
        hidden = sorted(sheet.hidden & sheet.rows.keys())
        grids.append(
            Grid(
                _tidy(sheet.name),
                [line for line in lines if any(line.cells)],
                [HIDDEN_ROWS(lines=hidden)] if hidden else [],
                [cell for cell in sheet.formulas if cell[0] not in sheet.hidden],
            )
        )
    return grids


def _decoded_as(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding).lstrip("\ufeff")
    except (LookupError, ValueError):
        raise WrongEncoding(field="encoding", encoding=encoding) from None


class _Separator(NamedTuple):
    strength: int
    cells: int
    sign: str


def _best_separator(text: str, headings: Headings) -> _Separator:
    """The one under which some row near the top names the most fields."""
    top = islice(filter(str.strip, split_lines(text[:_HEADER_BYTES])), HEADER_ROWS)
    found = [
        _Separator(headings.strength(cells[:MAX_COLUMNS]), len(cells), sign)
        for line in top
        for sign in _SEPARATORS
        for cells in csv.reader([line], delimiter=sign, skipinitialspace=True)
    ]
    return max(found, key=lambda best: best[:2], default=_Separator(0, 0, ","))


def csv_records(lines: list[str], separator: str) -> Iterator[Line]:
    """Stray quotation marks are forgiven within a line, but may not swallow the next ones."""
    ended = [f"{line.rstrip(' ')}\n" for line in lines]
    reader = csv.reader(ended, delimiter=separator, skipinitialspace=True)
    start = 0
    try:
        for cells in reader:
            if reader.line_num > start + 1:
                spanned = ended[start : reader.line_num]
                next(csv.reader(spanned, delimiter=separator, skipinitialspace=True, strict=True))
            if "".join(cells[MAX_COLUMNS:]).strip():
                raise LimitExceeded(limit=MAX_COLUMNS, things="columns")
            yield Line(start + 1, [cell and _tidy(cell) for cell in cells[:MAX_COLUMNS]])
            start = reader.line_num
    except csv.Error:
        raise UnclosedQuote(line=start + 1) from None


def _tidy(cell: str) -> str:
    """One line with single spaces, and without the apostrophe that guards against formulas."""
    text = " ".join(cell[:_LONGEST_CELL].translate(_INVISIBLE).split())
    return text[1:] if text.startswith("'") and text[1:2] in FORMULA_SIGNS else text
