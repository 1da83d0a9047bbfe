"""An entry list as columns: which rows are entries, and which section each belongs to."""

import re
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace

from pairwright.exports.files import ColumnUse
from pairwright.exports.spreadsheets import values
from pairwright.exports.spreadsheets.columns import (
    EntryColumn,
    columns_of,
    fields_of,
    labels_of,
    refuse_crosstable,
    uses_of,
)
from pairwright.exports.spreadsheets.grids import Grid, Line
from pairwright.exports.spreadsheets.headers import (
    NAME_FIELDS,
    Headings,
    meaning_of,
    squeezed,
)
from pairwright.exports.spreadsheets.refusals import (
    BlankCell,
    FormulaWithoutValue,
    SecondHeader,
    TooManyCells,
)
from pairwright.model.names import name_words
from pairwright.model.notices import Notice, Phrase

LINE_SKIPPED = Phrase(
    "entries-line-skipped", "Line {line} ({value!r}) is not an entry and was left out."
)
FILLED_DOWN = Phrase(
    "entries-filled-down", "Blank cells under {column!r} were given the value above them."
)
NOT_PLAYING = Phrase(
    "entries-not-playing", "These were left out, for {column!r} says {value!r}: {players}."
)
UNDER_TITLE = Phrase(
    "entries-under-title", "Line {line} ({value!r}) stands under {title!r}, and was left out."
)
LONE_NAME = Phrase(
    "entries-lone-name",
    "Line {line} holds only {value!r}, which was entered as a name. If it is a title or a note, "
    "remove it, or add a Section column.",
)
SENT_AGAIN = Phrase(
    "entries-sent-again",
    "Lines {first} and {line} are both {name}, so only the later one was used.",
)

_TOTALS = {"total", "totals", "totales", "average", "promedio", "合計", "合计", "總計", "总计"}
_SECTION_TITLE = re.compile(
    r"(open|abierto|major|minor|inter(mediate)?|championship|premier|absoluto|"
    r"(junior|senior|master|challenger|novice|beginner|amateur)s?)( ?\(.*\))?|"
    r"(.*[ (])?(under|over|u|sub)[ -]?\d+\b.*|\d+ (and|&|or) (under|over|below|above)|"
    r"\d{3,4} ?(\+|[-–] ?\d{3,4})|"
    r"(section|secci[oó]n|group|grupo|division) .*|.* (section|group|division)|.*[組组]",
    re.IGNORECASE,
)
_NOT_PLAYING_TITLE = re.compile(
    r"wait(ing)?list|withdraw(n|als)|cancell?(ed|ations)|listadeespera|bajas|retirados|"
    r"(候[補补]|退[賽赛])(名[單单])?"
)


@dataclass(frozen=True)
class Listing:
    """Row i of every column is the entry on line `lines[i]`."""

    header_line: int
    lines: list[int]
    fields: dict[str, EntryColumn]
    labels: dict[str, EntryColumn]
    byes: list[EntryColumn]
    uses: list[ColumnUse]
    warnings: list[Notice]

    def cells(self, field: str) -> list[str]:
        return self.fields[field].cells if field in self.fields else [""] * len(self.lines)

    def names(self) -> list[str]:
        parts = (self.cells(f) for f in ("full_name", "surname", "second_surname", "first_name"))
        return [
            values.full_name(f"{whole or surname} {second}".strip(), first)
            for whole, surname, second, first in zip(*parts, strict=True)
        ]

    def only(self, rows: Sequence[int]) -> "Listing":
        return replace(
            self,
            lines=[self.lines[row] for row in rows],
            fields={name: column.only(rows) for name, column in self.fields.items()},
            labels={name: column.only(rows) for name, column in self.labels.items()},
            byes=[column.only(rows) for column in self.byes],
        )

    def groups(self, field: str, warnings: list[Notice]) -> dict[str, list[int]]:
        """The rows of each section or team.

        Where each name is written once, at the top of its block, blank cells belong to it:
        that is how merged cells are saved.
        """
        column = self.fields[field]
        cells = values.spelt_alike(column.cells)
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

    def playing(self, warnings: list[Notice]) -> "Listing":
        """Without those whom the list marks as withdrawn."""
        names, gone = self.names(), set()
        tests = {"status": values.has_left, "withdrawn": _is_ticked}
        tests |= dict.fromkeys(("full_name", "surname", "first_name"), values.says_withdrawn)
        columns = [(self.fields[f], test) for f, test in tests.items() if f in self.fields]
        columns += [(column, values.says_withdrawn) for column in self.labels.values()]
        for column, says_so in columns:
            marked: dict[str, list[int]] = {}
            marks = set(filter(says_so, set(column.cells) - {""}))
            for row, cell in enumerate(column.cells if marks else ()):
                if cell in marks and row not in gone:
                    marked.setdefault(cell, []).append(row)
                    gone.add(row)
            warnings += [
                NOT_PLAYING(
                    column=column.heading,
                    value=value[:60],
                    players=[names[row] for row in rows],
                )
                for value, rows in marked.items()
            ]
        return self.only([row for row in range(len(names)) if row not in gone]) if gone else self

    def without_repeats(self, warnings: list[Notice]) -> "Listing":
        """One who sends the form again has the same name, and the same id, birthday or address."""
        emails = (c.cells for c in self.labels.values() if any("@" in cell for cell in c.cells))
        days = [day if len(day) > 7 else "" for day in self.cells("birth_date")]
        ids = [
            id if values.code(id).strip("0").isdecimal() else ""
            for id in self.cells("federation_id")
        ]
        signs = list(zip(ids, days, next(emails, self.cells("")), strict=True))
        latest: dict[Hashable, int] = {}
        earlier = set()
        for row, name in enumerate(self.names()):
            for kind, sign in enumerate(signs[row]):
                if name and not values.is_blank(sign):
                    key = frozenset(name_words(name)), kind, sign.casefold()
                    first, latest[key] = latest.get(key), row
                    if first is None or first in earlier or len({ids[first], ids[row]} - {""}) > 1:
                        continue
                    earlier.add(first)
                    warnings.append(
                        SENT_AGAIN(first=self.lines[first], line=self.lines[row], name=name)
                    )
        return self.only([row for row in range(len(signs)) if row not in earlier])


def _is_ticked(cell: str) -> bool:
    return not values.is_no(cell)


def listing_of(grid: Grid, headings: Headings, *, is_csv: bool) -> Listing | None:
    """None where no row is a header."""
    index = headings.find_header(line.cells for line in grid.lines)
    if index is None:
        return None
    header, warnings = grid.lines[index], list(grid.warnings)
    _refuse_formulas(grid, header, headings)
    entries, titles = _Rows(grid.lines, index, headings).entries(warnings)
    warnings += _doubtful_names(entries)
    for line in entries if is_csv else ():
        if extra := [cell for cell in line.cells[len(header.cells) :] if cell]:
            raise TooManyCells(line=line.number, value=extra[-1])
    columns = columns_of(header.cells, [line.cells for line in entries], headings)
    refuse_crosstable(columns)
    fields = fields_of(header.number, columns, warnings)
    uses = uses_of(columns, fields)
    titled = "team" if "board" in fields and "team" not in fields else "section"
    if len(set(titles)) > 1 and titled not in fields:
        fields[titled] = EntryColumn(-1, titled, [title or "1" for title in titles], None, "")
    byes = [column for column in columns if column.meaning and column.meaning.field == "byes"]
    numbers = [line.number for line in entries]
    return Listing(header.number, numbers, fields, labels_of(columns, uses), byes, uses, warnings)


def _cell(line: Line, place: int) -> str:
    return line.cells[place] if place < len(line.cells) else ""


def _refuse_formulas(grid: Grid, header: Line, headings: Headings) -> None:
    """Taken as blank, such a cell would leave a player unrated, or out."""
    for line, place in grid.formulas:
        meaning = headings.meaning(_cell(header, place), place)
        if line > header.number and meaning and meaning.field not in ("label", "ignore"):
            raise FormulaWithoutValue(line=line, column=_cell(header, place))


class _Rows:
    """Tells entries from repeated headers, the titles of sections, comments and totals."""

    def __init__(self, lines: list[Line], index: int, headings: Headings) -> None:
        self._lines, self._index, self._header = lines, index, lines[index]
        self._headings = headings
        meanings = [headings.meaning(cell, n) for n, cell in enumerate(self._header.cells)]
        fields = [(place, meaning.field) for place, meaning in enumerate(meanings) if meaning]
        names = [place for place, field in fields if field in NAME_FIELDS]
        self._names = names or [place for place, field in fields if field == "team"]
        self._is_wide = sum(map(bool, self._header.cells)) > 1
        self._least_strength = min(2, headings.strength(self._header.cells))

    def entries(self, warnings: list[Notice]) -> tuple[list[Line], list[str]]:
        """The entries, and for each the title that it stands under."""
        entries, titles = [], []
        title = first_title = _lone_cell(self._lines[self._index - 1]) if self._index else ""
        notes = self._first_note()
        for index, line in enumerate(self._lines[self._index + 1 :], self._index + 1):
            filled = [cell for cell in line.cells if cell]
            name = " ".join(filter(None, (_cell(line, place) for place in self._names)))
            if self._is_header(line):
                _check_same_header(self._header, line)
            elif len(filled) == 1 and self._is_title(index, is_first_titled=bool(first_title)):
                title = filled[0]
            elif index >= notes or _is_no_entry(name, filled):
                warnings.append(LINE_SKIPPED(line=line.number, value=filled[0]))
            elif _NOT_PLAYING_TITLE.fullmatch(squeezed(title)):
                warnings.append(UNDER_TITLE(line=line.number, value=name, title=title))
            else:
                entries.append(line)
                titles.append(title)
        return entries, titles

    def _first_note(self) -> int:
        """Where remarks such as "Updated 3 May" begin, after a gap below the last entry."""
        first = len(self._lines)
        for index in range(first - 1, self._index + 1, -1) if self._is_wide else ():
            line = self._lines[index]
            text = _lone_cell(line)
            if len(text.split()) < 3 or not re.search(r"[\d:]", text):
                break
            if line.number > self._lines[index - 1].number + 1:
                first = index
        return first

    def _is_header(self, line: Line) -> bool:
        """In a list of names alone, a name such as Will Player may read like a heading."""
        first = _cell(line, self._names[0])
        if first.casefold() == self._header.cells[self._names[0]].casefold():
            return self._headings.strength(line.cells) >= self._least_strength
        return bool(meaning_of(first)) and self._headings.strength(line.cells) >= 2

    def _is_title(self, index: int, *, is_first_titled: bool) -> bool:
        """A lone cell may as well be a player of whom only the name is known."""
        before, line, *after = self._lines[index - 1 : index + 2]
        if not after or _lone_cell(line).startswith("# "):
            return False
        is_apart = line.number > before.number + 1
        if _NOT_PLAYING_TITLE.fullmatch(squeezed(_lone_cell(line))):
            return True
        if self._is_header(after[0]) and (is_apart or (is_first_titled and self._is_wide)):
            return is_apart or _lone_cell(line).isupper() or _is_section(line)
        return _is_section(line) and (self._is_wide or is_apart or self._is_header(after[0]))


def _doubtful_names(entries: list[Line]) -> list[Notice]:
    """Among rows that say more, a lone word or a line in capitals may be an unknown title."""
    lone = {line.number: text for line in entries if (text := _lone_cell(line))}
    return [
        LONE_NAME(line=number, value=text[:60])
        for number, text in (lone.items() if 2 * len(lone) < len(entries) else ())
        if text.isupper() or re.fullmatch(r"[A-Za-z]+|.*[\d:].*", text)
    ]


def _lone_cell(line: Line) -> str:
    filled = [cell for cell in line.cells if cell]
    return filled[0] if len(filled) == 1 else ""


def _is_section(line: Line) -> bool:
    return _SECTION_TITLE.fullmatch(_lone_cell(line).rstrip(":")) is not None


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
