"""Tables for a terminal."""

from rich.cells import cell_len

from pairwright.exports.tables import Table


def plain_text(table: Table) -> str:
    """Columns padded with blanks, wide scripts allowed for, and never wrapped or styled."""
    table = table.for_people()
    rows = [[column.heading for column in table.columns], *table.texts()]
    widths = [max(map(cell_len, cells)) for cells in zip(*rows, strict=True)]
    rows.insert(1, ["-" * width for width in widths])
    aligns = [column.align for column in table.columns]
    lines = ["  ".join(map(_padded, row, widths, aligns)).rstrip() for row in rows]
    notes = ["", *table.notes] if table.notes else []
    return "".join(f"{line}\n" for line in (table.title, "", *lines, *notes))


def _padded(text: str, width: int, align: str) -> str:
    spare = width - cell_len(text)
    left = {"left": 0, "center": spare // 2, "right": spare}[align]
    return " " * left + text + " " * (spare - left)
