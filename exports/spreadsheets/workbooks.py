"""The cells of an XLSX file.

openpyxl finds the worksheets, but their cells are streamed here: its reader tells neither hidden
rows nor formulas without a value, and holds a whole row, however long, in memory.
"""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Container
from dataclasses import dataclass, field
from typing import Any
from xml.parsers import expat

from pairwright.exports.spreadsheets.refusals import UnreadableWorkbook
from pairwright.model.errors import LimitExceeded
from pairwright.model.notices import Refusal

MAX_MEGABYTES = 32
MAX_COLUMNS = 64
_MAX_ELEMENTS = 900_000
# Of the parts that openpyxl reads, which is some thirty times slower.
_MAX_OTHER_ELEMENTS = 10_000
# Excel writes out every cell and row that was ever formatted.
_ONLY_FORMATTED = re.compile(rb'(?:<(?:c|row) r="[^<>]*+(?<=/)>)++')
_STYLES = "xl/styles.xml"


@dataclass
class Worksheet:
    name: str = ""
    rows: dict[int, dict[int, str]] = field(default_factory=dict)
    """The filled cells, by row from 1 and column from 0."""
    hidden: set[int] = field(default_factory=set)
    formulas: list[tuple[int, int]] = field(default_factory=list)
    """The row and column of each formula that was saved without its value."""


def is_workbook(data: bytes) -> bool:
    """XLS and ODS too, so that they are refused by name."""
    if data.startswith(b"PK\x03\x04"):
        return b"xl/" in data or b"opendocument.spreadsheet" in data[:200]
    return data.startswith(b"\xd0\xcf\x11\xe0")


def worksheets(data: bytes) -> list[Worksheet]:
    """The visible ones. A formula gives the value that it last showed."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return _Workbook(data).worksheets()
    except Refusal:
        raise
    except Exception as error:
        # openpyxl has no error of its own: a damaged file raises whatever it trips over.
        raise UnreadableWorkbook from error


def _elements(xml: bytes) -> int:
    return xml.count(b"<") - xml.count(b"</")


class _Workbook:
    def __init__(self, data: bytes) -> None:
        from openpyxl.reader.excel import ExcelReader

        self._reader = ExcelReader(io.BytesIO(data), read_only=True, keep_links=False)
        self._archive: zipfile.ZipFile = self._reader.archive
        self._elements_left = _MAX_ELEMENTS
        # Python never unpacks more than the size that an entry declares.
        if sum(entry.file_size for entry in self._archive.infolist()) > MAX_MEGABYTES * 2**20:
            raise LimitExceeded(limit=MAX_MEGABYTES, things="MB")

    def worksheets(self) -> list[Worksheet]:
        from openpyxl.xml.constants import SHARED_STRINGS

        reader = self._reader
        outline = [n for n in reader.valid_files if re.search(r"Content_Types|workbook[^/]*$", n)]
        if sum(_elements(self._archive.read(name)) for name in outline) > _MAX_OTHER_ELEMENTS:
            raise LimitExceeded(limit=_MAX_OTHER_ELEMENTS, things="XML elements")
        reader.read_manifest()
        reader.read_workbook()
        cells = _Cells(self._date_styles(), reader.wb.epoch)
        if strings := reader.package.find(SHARED_STRINGS):  # type: ignore[no-untyped-call]
            self._parse(strings.PartName[1:], cells)
        found = []
        for sheet, link in reader.parser.find_sheets():
            if sheet.state == "visible" and link.target in reader.valid_files:
                found.append(cells.begin(sheet.name))
                self._parse(link.target, cells)
        return found

    def _date_styles(self) -> Container[int]:
        """Without them a date is its serial number, which a column of dates reads as well."""
        from openpyxl.styles.stylesheet import Stylesheet
        from openpyxl.xml.functions import fromstring

        xml = self._archive.read(_STYLES) if _STYLES in self._reader.valid_files else b""
        if not 0 < _elements(xml) <= _MAX_OTHER_ELEMENTS:
            return ()
        styles: Any = Stylesheet.from_tree(fromstring(xml))  # type: ignore[arg-type]
        return set(styles.date_formats)

    def _parse(self, part: str, cells: "_Cells") -> None:
        xml = _ONLY_FORMATTED.sub(b"", self._archive.read(part))
        # Empty elements and long texts count for more, so that a small file is never slow.
        self._elements_left -= 1 + _elements(xml) + 3 * xml.count(b"/>") + len(xml) // 100
        if self._elements_left < 0:
            raise LimitExceeded(limit=_MAX_ELEMENTS, things="XML elements")
        parser = expat.ParserCreate()
        parser.buffer_text = parser.specified_attributes = True
        parser.StartElementHandler = cells.enter
        parser.EndElementHandler = cells.leave
        parser.CharacterDataHandler = cells.text
        parser.EntityDeclHandler = _refuse
        parser.Parse(xml, True)


def _refuse(*_: object) -> None:
    raise UnreadableWorkbook


class _Cells:
    """Follows the elements of the shared strings, and then those of each worksheet."""

    def __init__(self, date_styles: Container[int], epoch: datetime.datetime) -> None:
        from openpyxl.utils import column_index_from_string
        from openpyxl.utils.datetime import from_excel

        self._date_styles = date_styles
        self._date_of: Callable[[float], object] = lambda serial: from_excel(serial, epoch)
        self._column_of = column_index_from_string
        self._strings: list[str] = []
        self._cell: dict[str, str] = {}
        self._pieces: list[str] = []
        self._in_value = self._in_phonetics = self._has_formula = False
        self.begin("")

    def begin(self, name: str) -> Worksheet:
        self._sheet, self._row, self._column = Worksheet(name), 0, 0
        return self._sheet

    def enter(self, tag: str, attributes: dict[str, str]) -> None:
        match tag.rpartition(":")[2]:
            case "c":
                self._cell, self._has_formula = attributes, False
                letters = attributes.get("r", "").rstrip("0123456789")
                self._column = self._column_of(letters) if letters else self._column + 1
            case "v" | "t":
                self._in_value = not self._in_phonetics
            case "f":
                self._has_formula = True
            case "rPh":
                self._in_phonetics = True
            case "row":
                self._row, self._column = int(attributes.get("r", self._row + 1)), 0
                if attributes.get("hidden") in ("1", "true"):
                    self._sheet.hidden.add(self._row)

    def text(self, text: str) -> None:
        if self._in_value:
            self._pieces.append(text)

    def leave(self, tag: str) -> None:
        self._in_value = False
        match tag.rpartition(":")[2]:
            case "c" if self._pieces:
                if value := self._value(self._taken()):
                    if self._column > MAX_COLUMNS:
                        raise LimitExceeded(limit=MAX_COLUMNS, things="columns")
                    self._sheet.rows.setdefault(self._row, {})[self._column - 1] = value
            case "c" if self._has_formula and self._cell.get("t") != "str":
                self._sheet.formulas.append((self._row, self._column - 1))
            case "si":
                self._strings.append(self._taken())
            case "rPh":
                self._in_phonetics = False

    def _taken(self) -> str:
        text = "".join(self._pieces)
        self._pieces.clear()
        # Excel spells control characters out, as in _x000D_.
        return re.sub("_x00[01][0-9A-F]_", " ", text) if "_x00" in text else text

    def _value(self, stored: str) -> str:
        match self._cell.get("t", "n"):
            case "s":
                return self._strings[int(stored)]
            case "b":
                return str(stored == "1")
            case "n" if int(self._cell.get("s", 0)) in self._date_styles and _is_day(stored):
                return str(self._date_of(float(stored))).removesuffix(" 00:00:00")
            case "n":
                return f"{float(stored):.15g}"
        return stored


def _is_day(serial: str) -> bool:
    """Up to the year 9999."""
    return 0 <= float(serial) < 2_958_466
