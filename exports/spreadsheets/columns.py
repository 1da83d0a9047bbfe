"""What each column of an entry list holds, told from its heading and its cells."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from pairwright.exports.files import ColumnUse
from pairwright.exports.spreadsheets import values
from pairwright.exports.spreadsheets.headers import (
    FIELDS,
    NAME_FIELDS,
    Headings,
    Meaning,
    key_of,
    place_name,
    squeezed,
)
from pairwright.exports.spreadsheets.refusals import ColumnsClash, Crosstable, RepeatedColumn
from pairwright.model.notices import Notice, Phrase

COLUMN_NOT_USED = Phrase(
    "entries-column-not-used",
    "The column {used!r} was used, and {column!r} is only a label. Rename them to change that.",
)
COLUMNS_USED = Phrase("entries-columns-used", "These columns were used: {uses}.")
COLUMNS_LEFT_OUT = Phrase(
    "entries-columns-left-out", "These columns fill no field, and are only labels: {choices}."
)
COLUMNS_IGNORED = Phrase("entries-columns-ignored", "These columns were ignored: {choices}.")
REPORT_CODES = {phrase.code for phrase in (COLUMNS_USED, COLUMNS_LEFT_OUT, COLUMNS_IGNORED)}

_GRADES = {"kyu": "k", "級位": "k", "级位": "k", "dan": "d", "段位": "d"}
_LONGEST_LABEL = 190
_SAMPLE = 200
_SHOWN_AS = {meaning: name for name, meaning in FIELDS.items()} | {
    "rank": "seed",
    "withdrawn": "status",
}
# 12w1, 12b½, 7+/w2, W12, +B7, =4.
_GAME = re.compile(
    r"\d+ ?[wbs] ?[01½=+-]|\d+[-+=]!?/?([wb]\d?)?|([-+=]?[wbld]|[-+=]) ?\d+", re.IGNORECASE
)
_FIDE_ID = re.compile(r"\d{6,9}")
_SCORE = re.compile(r"[01½=*xX+-]|0[.,]5|1/2|\*+")
_ROUND = re.compile(r"(r|rd|rnd|round|ronda|第)?\d\d?(rd|ronda|輪|轮)?")
_TOTAL = re.compile(r"pts|points|score|total|puntos|[積积總总]分")


@dataclass(frozen=True)
class EntryColumn:
    place: int
    heading: str
    cells: list[str]
    meaning: Meaning | None
    name: str
    """The heading, unless it is blank or another column has it too."""

    def only(self, rows: Sequence[int]) -> "EntryColumn":
        return replace(self, cells=[self.cells[row] for row in rows])

    @cached_property
    def sample(self) -> list[str]:
        """Enough of the filled cells, from top to bottom, to tell what they are."""
        filled = list(filter(None, self.cells))
        return filled[:: 1 + len(filled) // _SAMPLE]

    def mostly(self, test: Callable[[str], object]) -> bool:
        """Whether it holds for most of the cells that say anything."""
        cells = [cell for cell in self.sample if not values.is_nothing(cell)]
        return 2 * sum(bool(test(cell)) for cell in cells) > len(cells)


def columns_of(header: list[str], rows: list[list[str]], headings: Headings) -> list[EntryColumn]:
    """Each column that has a heading or a cell, with the meaning that both bear out."""
    counts = Counter(map(key_of, header))
    columns = []
    for place in range(max(map(len, [header, *rows]))):
        heading = header[place] if place < len(header) else ""
        cells = [row[place] if place < len(row) else "" for row in rows]
        # Under `Kyu` or `Dan`, a number is a whole rank.
        if grade := _GRADES.get(squeezed(heading)):
            cells = [cell + grade if cell.isdigit() else cell for cell in cells]
        name = heading if heading and counts[key_of(heading)] == 1 else place_name(place)
        column = EntryColumn(place, heading or name, cells, headings.meaning(heading, place), name)
        if heading or any(cells):
            columns.append(column)
    meanings = [_borne_out(c, is_headed=c.heading != place_name(c.place)) for c in columns]
    filled = {m.field for m, c in zip(meanings, columns, strict=True) if m and any(c.cells)}
    return [
        replace(column, meaning=_strength_in(column, meaning, filled) or meaning)
        for column, meaning in zip(columns, meanings, strict=True)
    ]


def _strength_in(column: EntryColumn, meaning: Meaning | None, filled: set[str]) -> Meaning | None:
    """Where no column is headed as the ratings or the Go ranks, their cells give them away."""
    if meaning and (meaning.is_given or meaning.field != "rank"):
        return None
    if column.meaning and column.meaning.field in ("rank", "level") and "rating" not in filled:
        ratings = {values.parse_number(cell) or 0 for cell in column.sample if _is_rating(cell)}
        # A class such as "1800" has few values, and years of birth lie close together.
        is_varied = 3 * len(ratings) > min(len(column.sample), 60)
        # Seed numbers, however large the field, begin far lower.
        is_seeding = any(0 < (values.parse_whole(cell) or 0) < 100 for cell in column.cells)
        if is_varied and not is_seeding and max(ratings) - min(ratings) > 30:
            return Meaning.hinted("rating")
    if "go_rank" not in filled and column.mostly(values.graded_rank):
        ranks = set(filter(None, map(values.graded_rank, column.sample)))
        # A school's classes may be 3D and 4D.
        if len(ranks) > 1 and any(rank.endswith("k") for rank in ranks):
            return Meaning.hinted("go_rank")
    return None


def _is_rating(cell: str) -> bool:
    return 400 <= (values.parse_number(cell) or 0) <= 3500


def _borne_out(column: EntryColumn, *, is_headed: bool) -> Meaning | None:
    """`Rank`, `Grade`, `Title` and even `Rating` mean what their cells show them to mean."""
    meaning = column.meaning
    if meaning is None:
        # Chess-Results gives its titles no heading.
        return Meaning("title", 0) if not is_headed and column.mostly(values.is_title) else None
    if meaning.is_given:
        return meaning
    if meaning.field == "title":
        has_titles = any(map(values.is_title, column.cells))
        return meaning if has_titles or not column.mostly(values.is_form_of_address) else None
    if meaning.field not in ("rank", "level", "rating"):
        return meaning
    if column.mostly(values.graded_rank) or (
        meaning.field == "rank" and any(map(values.graded_rank, column.cells))
    ):
        return replace(meaning, field="go_rank")
    if squeezed(column.heading) == "fide" and column.mostly(_FIDE_ID.fullmatch):
        return Meaning.hinted("federation_id")
    if meaning.field == "rank":
        return meaning if any(map(values.parse_whole, column.cells)) else None
    if meaning.is_hinted and not column.mostly(lambda cell: (values.parse_number(cell) or 0) > 99):
        return None
    return None if meaning.field == "level" else meaning


def refuse_crosstable(columns: list[EntryColumn]) -> None:
    """Read as an entry list, a table of results would give an event without its games."""
    unused = [column for column in columns if column.meaning is None]
    rounds = [column for column in unused if _ROUND.fullmatch(squeezed(column.heading))]
    games = [column for column in rounds if column.mostly(_GAME.fullmatch)]
    scores = [column for column in rounds if column.mostly(_SCORE.fullmatch)]
    has_total = any(_TOTAL.fullmatch(squeezed(column.heading)) for column in columns)
    if found := games or (scores if has_total and len(scores) > 1 else []):
        raise Crosstable(columns=[column.heading for column in found])


def fields_of(
    line: int, columns: list[EntryColumn], warnings: list[Notice]
) -> dict[str, EntryColumn]:
    """The column that fills each field. Dan and kyu ranks may have a column each."""
    found = [
        (column.meaning, column)
        for column in _without_senders_name([column for column in columns if any(column.cells)])
        if column.meaning and column.meaning.field not in ("label", "ignore", "byes")
    ]
    fields: dict[str, EntryColumn] = {}
    for meaning, column in sorted(found, key=lambda one: _precedence(one[0])):
        used = fields.setdefault(meaning.field, column)
        if used is column:
            continue
        pairs = list(zip(used.cells, column.cells, strict=True))
        if meaning.field == "go_rank" and not any(map(all, pairs)):
            fields["go_rank"] = replace(used, cells=["".join(pair) for pair in pairs])
            fields["more_ranks"] = column
        elif meaning.is_given:
            raise ColumnsClash(field="column", first=used.name, column=column.name)
        elif used.meaning and used.meaning.is_given:
            continue
        elif squeezed(used.heading) == squeezed(column.heading):
            raise RepeatedColumn(line=line, column=column.heading)
        else:
            warnings.append(COLUMN_NOT_USED(used=used.heading, column=column.heading))
    return _with_name_fields(fields)


def _precedence(meaning: Meaning) -> tuple[bool, bool, int]:
    return not meaning.is_given, not meaning.of_player, meaning.preference


def _without_senders_name(columns: list[EntryColumn]) -> list[EntryColumn]:
    """A whole name that the user chose, or that is called the player's, rules out the others."""
    names = [(c.meaning, c) for c in columns if c.meaning and c.meaning.field in NAME_FIELDS]
    for marked in ([n for n in names if n[0].is_given], [n for n in names if n[0].of_player]):
        fields = {meaning.field for meaning, _ in marked}
        # Beside `Player surname`, `Player name` is the first name.
        if fields & {"full_name", "name"} or fields >= {"surname", "first_name"}:
            others = {c.place for _, c in names} - {c.place for _, c in marked}
            return [column for column in columns if column.place not in others]
    return columns


def _with_name_fields(fields: dict[str, EntryColumn]) -> dict[str, EntryColumn]:
    """`Name` is whichever part of the name no other column holds."""
    names = {field: fields.pop(field) for field in NAME_FIELDS if field in fields}
    parts = {field: names[field] for field in ("surname", "first_name") if field in names}
    if "full_name" in names:
        return fields | {"full_name": names["full_name"]}
    if len(parts) == 1 and "name" in names:
        return fields | {"surname": names["name"], "first_name": names["name"]} | parts
    whole = None if len(parts) == 2 else names.get("name") or names.get("player")
    if whole is None and not parts and "team" in fields and "board" not in fields:
        # A list of teams alone is paired like a list of players.
        whole = fields.pop("team")
    return fields | ({"full_name": whole} if whole else parts)


def uses_of(columns: list[EntryColumn], fields: dict[str, EntryColumn]) -> list[ColumnUse]:
    """What became of each column that has a cell."""
    used = {column.place: field for field, column in fields.items()}
    uses = []
    for column in columns:
        own = column.meaning.field if column.meaning else ""
        field = used.get(column.place) or (own if own in ("ignore", "byes") else "label")
        if example := next(filter(None, column.cells), ""):
            uses.append(ColumnUse(column.name, _SHOWN_AS.get(field, "rank"), example[:60]))
    return uses


def labels_of(columns: list[EntryColumn], uses: list[ColumnUse]) -> dict[str, EntryColumn]:
    """Named by their headings in lower case, so that `Category` and `CATEGORY` are one label."""
    wanted = {use.heading for use in uses if use.field == "label"}
    labels: dict[str, EntryColumn] = {}
    for column in columns:
        if column.name in wanted:
            name = column.heading.lower()[:_LONGEST_LABEL]
            labels[name if name not in labels else f"{name} {len(labels) + 1}"] = column
    return labels


def column_report(uses: list[ColumnUse]) -> list[Notice]:
    """Which column was used for what, and which were left out."""
    used = {use.heading: use.field for use in uses if use.field not in ("label", "ignore")}
    text = "; ".join(f"{heading} → {field}" for heading, field in used.items())
    notices = [COLUMNS_USED(uses=text, columns=used)]
    for field, phrase in (("label", COLUMNS_LEFT_OUT), ("ignore", COLUMNS_IGNORED)):
        if headings := [use.heading for use in uses if use.field == field]:
            notices.append(phrase(choices=headings))
    return notices
