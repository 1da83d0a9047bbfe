"""The cells of a CSV or XLSX file, as text."""

import csv
import datetime
import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from pairwright.exports.spreadsheets.headers import HEADER_ROWS, header_strength
from pairwright.exports.spreadsheets.refusals import (
    UnclosedQuote,
    UnreadableWorkbook,
    WrongEncoding,
)
from pairwright.exports.spreadsheets.writing import FORMULA_SIGNS
from pairwright.exports.text import decode, split_lines
from pairwright.model.errors import LimitExceeded
from pairwright.model.notices import Notice, Phrase, Refusal

MAX_ROWS = 100_000
MAX_COLUMNS = 64
MAX_MEGABYTES = 32

ENCODING_GUESSED = Phrase(
    "entries-encoding-guessed",
    "The file is not UTF-8 and was read as {encoding}, so line {line} says {value!r}. "
    "If that is wrong, give the encoding, or save the file as CSV UTF-8.",
)

# The tab comes first so that a lone column of "Surname, First name" stays whole.
_SEPARATORS = "\t;,|，；"
_INVISIBLE = dict.fromkeys(range(32), " ") | dict.fromkeys(map(ord, "\u200b\ufeff"), "")
_HEADER_BYTES = 65_536
# Excel formats empty rows down to its last one, so those have a limit of their own.
_MAX_ROWS_SCANNED = 4 * 2**20


class Line(NamedTuple):
    number: int
    cells: list[str]


@dataclass(frozen=True)
class Grid:
    """A worksheet or a CSV file, without its blank rows."""

    name: str
    lines: list[Line]
    warnings: list[Notice] = field(default_factory=list)


def is_workbook(data: bytes) -> bool:
    """XLS and ODS too, so that they are refused by name."""
    if data.startswith(b"PK\x03\x04"):
        return b"xl/" in data or b"opendocument.spreadsheet" in data[:200]
    return data.startswith(b"\xd0\xcf\x11\xe0")


def has_csv_header(data: bytes) -> bool:
    head = data[:_HEADER_BYTES]
    if len(head) < len(data):
        # Half a character would spoil the guess at the encoding.
        head = head[: head.rfind(b"\n") + 1]
    return _best_separator(_decoded(head)[0]).strength > 0


def csv_grid(data: bytes, encoding: str | None) -> Grid:
    _check_size(len(data))
    text, used = (_decoded_as(data, encoding), encoding) if encoding else _decoded(data)
    lines = _kept(csv_records(split_lines(text), _best_separator(text).sign))
    if encoding or used.startswith("utf"):
        return Grid("", lines)
    foreign = ((n, cell) for n, cells in lines[1:] for cell in cells if not cell.isascii())
    guessed = [ENCODING_GUESSED(encoding=used, line=n, value=v) for n, v in islice(foreign, 1)]
    return Grid("", lines, guessed)


def xlsx_grids(data: bytes) -> list[Grid]:
    """The visible worksheets. A formula gives the value that it last showed."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # Python never unpacks more than the size that an entry declares.
            _check_size(sum(entry.file_size for entry in archive.infolist()))
        with warnings.catch_warnings(action="ignore"):
            return list(_worksheets(data))
    except Refusal:
        raise
    except Exception as error:
        # openpyxl has no error of its own: a damaged file raises whatever it trips over.
        raise UnreadableWorkbook from error


def _check_size(size: int) -> None:
    if size > MAX_MEGABYTES * 2**20:
        raise LimitExceeded(limit=MAX_MEGABYTES, things="MB")


def _decoded(data: bytes) -> tuple[str, str]:
    """Chinese headings tell Big5 from GBK more surely than any statistics can."""
    text, encoding = decode(data)
    if encoding.startswith("utf"):
        return text, encoding
    readings = [(text, encoding)]
    readings += [(data.decode(page, errors="replace"), page) for page in ("cp950", "gb18030")]
    return max(readings, key=lambda reading: _best_separator(reading[0]).strength)


def _decoded_as(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding).lstrip("\ufeff")
    except (LookupError, ValueError):
        raise WrongEncoding(field="encoding", encoding=encoding) from None


class _Separator(NamedTuple):
    strength: int
    cells: int
    sign: str


def _best_separator(text: str) -> _Separator:
    """The one under which some row near the top names the most fields."""
    top = islice(filter(str.strip, split_lines(text[:_HEADER_BYTES])), HEADER_ROWS)
    found = [
        _Separator(header_strength(cells), len(cells), sign)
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
            yield Line(start + 1, [_tidy(cell) for cell in cells])
            start = reader.line_num
    except csv.Error:
        raise UnclosedQuote(line=start + 1) from None


def _worksheets(data: bytes) -> Iterator[Grid]:
    from openpyxl import load_workbook

    workbook = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    budget = iter(range(_MAX_ROWS_SCANNED))
    rows = 0
    for sheet in workbook.worksheets:
        if sheet.sheet_state == "visible":
            # Some programs record a wrong size, which would cut the list short.
            sheet.reset_dimensions()
            values = sheet.iter_rows(max_col=MAX_COLUMNS + 1, values_only=True)
            lines = _kept(_filled_rows(values, budget), MAX_ROWS - rows)
            rows += len(lines)
            yield Grid(_tidy(sheet.title), lines)


def _filled_rows(rows: Iterable[tuple[object, ...]], budget: Iterator[int]) -> Iterator[Line]:
    for number, values in enumerate(rows, 1):
        if next(budget, None) is None:
            raise LimitExceeded(limit=MAX_ROWS, things="rows")
        if values.count(None) < len(values):
            yield Line(number, [_cell_text(value) for value in values])


def _kept(lines: Iterable[Line], limit: int = MAX_ROWS) -> list[Line]:
    kept = list(islice((line for line in lines if any(line.cells)), limit + 1))
    if len(kept) > limit:
        raise LimitExceeded(limit=MAX_ROWS, things="rows")
    if any(any(line.cells[MAX_COLUMNS:]) for line in kept):
        raise LimitExceeded(limit=MAX_COLUMNS, things="columns")
    return [Line(number, cells[:MAX_COLUMNS]) for number, cells in kept]


def _cell_text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    return _tidy(f"{value:.15g}" if isinstance(value, float) else str(value))


def _tidy(cell: str) -> str:
    """One line with single spaces, and without the apostrophe that guards against formulas."""
    text = " ".join(cell.translate(_INVISIBLE).split())
    return text[1:] if text.startswith("'") and text[1:2] in FORMULA_SIGNS else text
