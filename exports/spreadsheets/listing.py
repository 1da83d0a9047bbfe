"""An entry list as columns: which rows are entries, and what each column holds."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pairwright.exports.spreadsheets.grids import Grid, Line
from pairwright.exports.spreadsheets.headers import (
    NAME_FIELDS,
    Meaning,
    find_header,
    header_strength,
    meaning_of,
    squeezed,
)
from pairwright.exports.spreadsheets.refusals import (
    BlankCell,
    RepeatedColumn,
    SecondHeader,
    TooManyCells,
)
from pairwright.exports.spreadsheets.values import graded_rank, is_nothing, parse_whole, spelt_alike
from pairwright.model.notices import Notice, Phrase

LINE_SKIPPED = Phrase(
    "entries-line-skipped", "Line {line} ({value!r}) is not an entry and was left out."
)
COLUMN_NOT_USED = Phrase(
    "entries-column-not-used",
    "The column {used!r} was used, and {column!r} is only a label. Rename them to change that.",
)
FILLED_DOWN = Phrase(
    "entries-filled-down", "Blank cells under {column!r} were given the value above them."
)

_TOTALS = {"total", "totals", "totales", "average", "promedio", "合計", "合计", "總計", "总计"}
_GRADES = {"kyu": "k", "級位": "k", "级位": "k", "dan": "d", "段位": "d"}
_LONGEST_LABEL = 190


@dataclass(frozen=True)
class EntryColumn:
    heading: str
    cells: list[str]

    def only(self, rows: Sequence[int]) -> "EntryColumn":
        return replace(self, cells=[self.cells[row] for row in rows])


@dataclass(frozen=True)
class Listing:
    """Row i of every column is the entry on line `lines[i]`."""

    header_line: int
    lines: list[int]
    fields: dict[str, EntryColumn]
    labels: dict[str, EntryColumn]
    warnings: list[Notice]

    def cells(self, field: str) -> list[str]:
        return self.fields[field].cells if field in self.fields else [""] * len(self.lines)

    def only(self, rows: Sequence[int]) -> "Listing":
        return replace(
            self,
            lines=[self.lines[row] for row in rows],
            fields={name: column.only(rows) for name, column in self.fields.items()},
            labels={name: column.only(rows) for name, column in self.labels.items()},
        )

    def groups(self, field: str, warnings: list[Notice]) -> dict[str, list[int]]:
        """The rows of each section or team.

        Where each name is written once, at the top of its block, blank cells belong to it:
        that is how merged cells are saved.
        """
        column = self.fields[field]
        cells = spelt_alike(column.cells)
        named = [cell for cell in cells if cell]
        if len(named) < len(self.lines):
            if not column.cells[0] or len(set(named)) < len(named):
                raise BlankCell(line=self.lines[column.cells.index("")], column=column.heading)
            warnings.append(FILLED_DOWN(column=column.heading))
        groups: dict[str, list[int]] = {}
        name = ""
        for row, cell in enumerate(cells):
            name = cell or name
            groups.setdefault(name, []).append(row)
        return groups


def listing_of(grid: Grid, *, is_csv: bool) -> Listing | None:
    """None where no row is a header."""
    index = find_header(line.cells for line in grid.lines)
    if index is None:
        return None
    header = grid.lines[index]
    warnings = list(grid.warnings)
    entries = _entry_lines(header, grid.lines[index + 1 :], warnings)
    for line in entries if is_csv else ():
        if extra := [cell for cell in line.cells[len(header.cells) :] if cell]:
            raise TooManyCells(line=line.number, value=extra[-1])
    columns = [
        _column(heading, [_cell(line, place) for line in entries])
        for place, heading in enumerate(header.cells)
    ]
    fields = _fields(header.number, [column for column in columns if any(column.cells)], warnings)
    labels = _labels([c for c in columns if all(c is not used for used in fields.values())])
    return Listing(header.number, [line.number for line in entries], fields, labels, warnings)


def _cell(line: Line, place: int) -> str:
    return line.cells[place] if place < len(line.cells) else ""


def _column(heading: str, cells: list[str]) -> EntryColumn:
    """Under `Kyu` or `Dan`, a number is a whole rank."""
    if grade := _GRADES.get(squeezed(heading)):
        cells = [cell + grade if cell.isdigit() else cell for cell in cells]
    return EntryColumn(heading, cells)


def _entry_lines(header: Line, lines: list[Line], warnings: list[Notice]) -> list[Line]:
    """Without repeated headers, comments, totals, and stray cells such as a running number."""
    meanings = enumerate(map(meaning_of, header.cells))
    fields = [(place, meaning.field) for place, meaning in meanings if meaning]
    names = [place for place, field in fields if field in NAME_FIELDS]
    names = names or [place for place, field in fields if field == "team"]
    entries = []
    for line in lines:
        filled = [cell for cell in line.cells if cell]
        name = "".join(_cell(line, place) for place in names)
        if meaning_of(_cell(line, names[0])) and header_strength(filled) >= min(2, len(fields)):
            _check_same_header(header, line)
        elif _is_no_entry(name, filled):
            warnings.append(LINE_SKIPPED(line=line.number, value=filled[0]))
        else:
            entries.append(line)
    return entries


def _check_same_header(header: Line, line: Line) -> None:
    """Rows under a different second header would land in the wrong columns."""
    for place, cell in enumerate(line.cells):
        if cell and meaning_of(cell) and _field(cell) != _field(_cell(header, place)):
            raise SecondHeader(line=line.number, first=header.number)


def _field(heading: str) -> str | None:
    meaning = meaning_of(heading)
    if meaning is None:
        return None
    return "name" if meaning.field in NAME_FIELDS else meaning.field


def _is_no_entry(name: str, filled: list[str]) -> bool:
    if squeezed(filled[0]) in _TOTALS:
        return True
    if len(filled) == 1 and (not name or name.startswith("# ")):
        return True
    # A row of units, or a rule drawn with dashes.
    return all(cell[0] + cell[-1] in ("()", "[]") or not cell.strip("-=_:`* ") for cell in filled)


def _fields(
    line: int, columns: list[EntryColumn], warnings: list[Notice]
) -> dict[str, EntryColumn]:
    """The column that fills each field. Dan and kyu ranks may have a column each."""
    found = [(meaning, column) for column in columns if (meaning := _meaning(column))]
    fields: dict[str, EntryColumn] = {}
    for meaning, column in sorted(found, key=lambda entry: entry[0].preference):
        used = fields.setdefault(meaning.field, column)
        if used is column:
            continue
        pairs = list(zip(used.cells, column.cells, strict=True))
        if meaning.field == "go_rank" and not any(map(all, pairs)):
            fields["go_rank"] = EntryColumn(used.heading, ["".join(pair) for pair in pairs])
        elif squeezed(used.heading) == squeezed(column.heading):
            raise RepeatedColumn(line=line, column=column.heading)
        else:
            warnings.append(COLUMN_NOT_USED(used=used.heading, column=column.heading))
    return _with_name_fields(fields)


def _meaning(column: EntryColumn) -> Meaning | None:
    """`Rank`, `Grade` and even `Rating` mean what their cells show them to mean."""
    meaning = meaning_of(column.heading)
    if meaning is None or meaning.field not in ("rank", "level", "rating"):
        return meaning
    cells = [cell for cell in column.cells if not is_nothing(cell)]
    graded = sum(graded_rank(cell) is not None for cell in cells)
    if graded and (meaning.field == "rank" or 2 * graded > len(cells)):
        return replace(meaning, field="go_rank")
    if meaning.field == "rank" and not any(parse_whole(cell) for cell in cells):
        return None
    return None if meaning.field == "level" else meaning


def _with_name_fields(fields: dict[str, EntryColumn]) -> dict[str, EntryColumn]:
    """`Name` is whichever part of the name no other column holds."""
    names = {field: fields.pop(field) for field in NAME_FIELDS if field in fields}
    parts = {field: names[field] for field in ("surname", "first_name") if field in names}
    if "full_name" in names:
        return fields | {"surname": names["full_name"]}
    if len(parts) == 1 and "name" in names:
        return fields | {"surname": names["name"], "first_name": names["name"]} | parts
    whole = None if len(parts) == 2 else names.get("name") or names.get("player")
    if whole is None and not parts and "team" in fields and "board" not in fields:
        # A list of teams alone is paired like a list of players.
        whole = fields.pop("team")
    return fields | ({"surname": whole} if whole else parts)


def _labels(columns: list[EntryColumn]) -> dict[str, EntryColumn]:
    """Named by their headings in lower case, so that `Category` and `CATEGORY` are one label."""
    labels: dict[str, EntryColumn] = {}
    for column in columns:
        if any(column.cells):
            name = column.heading.lower()[:_LONGEST_LABEL] or "column"
            labels[name if name not in labels else f"{name} {len(labels) + 1}"] = column
    return labels
