"""Tables as CSV and XLSX. Text stays text, even where it looks like a formula."""

import csv
import io
import re
from fractions import Fraction
from typing import TYPE_CHECKING

from pairwright.exports.files import Written
from pairwright.exports.tables.table import Table, Value, plain_number
from pairwright.model.points import as_number

if TYPE_CHECKING:
    from openpyxl.cell import Cell
    from openpyxl.worksheet._write_only import WriteOnlyWorksheet

XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
FORMULA_SIGNS = ("=", "+", "-", "@")

# Results such as +- and negative ids: they start with a sign, but there is nothing to run.
_HARMLESS = re.compile(r"[-+=]{2}|-[0-9]+")

_LONGEST_TITLE = 31
_WIDEST_COLUMN = 50


def write_csv(table: Table) -> Written:
    """UTF-8 under the columns' keys. An apostrophe goes before text that starts like a formula."""
    table = table.for_programs()
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(_csv_field(column.key) for column in table.columns)
    writer.writerows([_csv_field(value) for value in row] for row in table.values())
    # Without a byte-order mark, Excel reads UTF-8 as a code page.
    encoding = "ascii" if text.getvalue().isascii() else "utf-8-sig"
    return Written(text.getvalue().encode(encoding), "text/csv; charset=utf-8", ".csv")


def write_xlsx(*tables: Table) -> Written:
    """A worksheet for each table, with the same columns as its CSV."""
    from openpyxl import Workbook

    workbook = Workbook(write_only=True)
    for table in tables:
        _fill(workbook.create_sheet(_sheet_title(table.title)), table.for_programs())
    file = io.BytesIO()
    workbook.save(file)
    return Written(file.getvalue(), XLSX_TYPE, ".xlsx")


def _csv_field(value: Value) -> str:
    if isinstance(value, str):
        could_run = value.lstrip().startswith(FORMULA_SIGNS) and not _HARMLESS.fullmatch(value)
        return f"'{value}" if could_run else value
    return "" if value is None else plain_number(value)


def _sheet_title(title: str) -> str:
    """Excel's own limits. Two characters are left for openpyxl to number a repeated title."""
    return re.sub(r"[\\/*?:\[\]']", " ", title)[: _LONGEST_TITLE - 2].strip() or "Table"


def _fill(sheet: "WriteOnlyWorksheet", table: Table) -> None:
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    keys = [column.key for column in table.columns]
    for number, texts in enumerate(zip(keys, *table.texts(), strict=True), 1):
        width = min(max(map(len, texts)) + 3, _WIDEST_COLUMN)
        sheet.column_dimensions[get_column_letter(number)].width = width  # type: ignore[attr-defined]
    sheet.freeze_panes = "A2"
    headings = [_text_cell(sheet, key) for key in keys]
    for heading in headings:
        heading.font = Font(bold=True)
    sheet.append(headings)
    for row in table.values():
        sheet.append([_xlsx_cell(sheet, value) for value in row])


def _xlsx_cell(sheet: "WriteOnlyWorksheet", value: Value) -> "Cell | float | None":
    if isinstance(value, str):
        return _text_cell(sheet, value)
    return as_number(value) if isinstance(value, Fraction) else value


def _text_cell(sheet: "WriteOnlyWorksheet", text: str) -> "Cell":
    from openpyxl.cell import WriteOnlyCell

    # XML has no way to write these two, and an id may hold them.
    cell = WriteOnlyCell(sheet, re.sub("[\ufffe\uffff]", "\ufffd", text))
    cell.data_type = "s"
    if text.startswith(FORMULA_SIGNS):
        # Without this, editing the cell would turn it into a formula after all.
        cell.quotePrefix = True
    return cell
