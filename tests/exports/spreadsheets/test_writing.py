import csv
import io
from fractions import Fraction

from openpyxl import load_workbook

from pairwright.exports.spreadsheets.writing import write_csv, write_xlsx
from pairwright.exports.tables import Column, Table, Worded

NAMES = ["=1+1", "+Ana", "-Bo", "@Cy", "#N/A", '王, "Di"']
TABLE = Table(
    "Standings: round 1/9 of a very long event",
    [
        Column("name", "Name", "name"),
        Column("note", "Note", only_for="people"),
        Column("score", "Pts", "points"),
    ],
    [[name, "seen", Fraction(-1, 2)] for name in NAMES],
)


def test_csv_guards_text_but_not_numbers():
    rows = list(csv.reader(io.StringIO(write_csv(TABLE).data.decode("utf-8-sig"))))
    assert write_csv(TABLE).data.startswith(b"\xef\xbb\xbf")
    assert rows[0] == ["name", "score"]
    assert [name for name, _ in rows[1:]] == ["'=1+1", "'+Ana", "'-Bo", "'@Cy", *NAMES[4:]]
    assert {score for _, score in rows[1:]} == {"-0.5"}


def test_csv_numbers_are_plain_decimals():
    cells = [Fraction(7), Fraction(1, 3), 1e-5, 2101.5, 10**7, None, Worded(Fraction(1, 2), "½")]
    table = Table("", [Column(str(n), "") for n in range(len(cells))], [cells])
    assert write_csv(table).data.splitlines()[1] == b"7,0.333333,0.00001,2101.5,10000000,,0.5"


def test_xlsx_keeps_names_as_text_and_scores_as_numbers():
    book = load_workbook(io.BytesIO(write_xlsx(TABLE, TABLE).data))
    assert len(book.sheetnames) == 2 and all(len(name) <= 31 for name in book.sheetnames)
    header, *rows = book.active.iter_rows()
    assert [cell.value for cell in header] == ["name", "score"]
    assert [(name.value, name.data_type) for name, _ in rows] == [(name, "s") for name in NAMES]
    assert {score.value for _, score in rows} == {-0.5}
