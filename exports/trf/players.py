"""Record 001: a player, and a cell for each round."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from pairwright.exports.trf.dates import read_date
from pairwright.exports.trf.records import Fields, Record, Report
from pairwright.model.document import MAX_ROUNDS
from pairwright.model.errors import LimitExceeded
from pairwright.model.notices import Phrase, Refusal
from pairwright.model.points import parse_points

FIRST_CELL = 92
CELL_WIDTH = 10

_NAME_END, _POINTS_END = 47, 84
_CELL = re.compile(r" *(\d*) ([-WB ]) ([-+=10WDLUFHZX?½ ]) *")
_CELLS = re.compile(rf".{{1,{CELL_WIDTH}}}", re.DOTALL)
_POINTS = re.compile(r"(?<= )\d{1,3}[.,]\d(?= |$)")
_OLD_TITLES = {"G": "GM", "M": "IM", "I": "IM", "F": "FM", "C": "CM"}
_OLD_TITLES |= {f"W{old}": f"W{new}" for old, new in _OLD_TITLES.items()}

REALIGNED = Phrase(
    "trf-realigned", "Lines {lines}: the fields after the name were out of their columns."
)
OLD_TITLE = Phrase("trf-old-title", "Lines {lines}: the title {old!r} was read as {title}.")
BAD_RATING = Phrase(
    "trf-bad-rating", "Line {line}: {text!r} is not a rating, so {player} was read as unrated."
)


class NoPlayers(Refusal):
    code = "trf-no-players"
    message = "The TRF has no player lines (record 001). Check that the file is complete."


class NumberUsedTwice(Refusal):
    code = "trf-number-used-twice"
    message = "Lines {other} and {line} both have the number {number}. Give each its own."


class Cell(NamedTuple):
    """One round of one player, in upper case. Whatever is missing is an empty string."""

    opponent: str = ""
    colour: str = ""
    result: str = ""


BLANK = Cell()


@dataclass(slots=True)
class PlayerLine:
    id: str
    line: int
    fields: Fields
    total: Fraction | None
    place: int | None
    cells: list[Cell]

    @property
    def name(self) -> str:
        return str(self.fields["name"] or self.id)

    def cell(self, round: int) -> Cell:
        return self.cells[round - 1] if round <= len(self.cells) else BLANK


Crosstable = dict[str, PlayerLine]
"""By id, in the order of the file. Every line has the same number of cells."""


def read_crosstable(report: Report) -> Crosstable:
    table: Crosstable = {}
    for record in report.all("001"):
        player = _player(_aligned(record, report), report)
        if player.id in table:
            raise NumberUsedTwice(line=record.line, other=table[player.id].line, number=player.id)
        table[player.id] = player
    counted = report.first("062")
    if not table and not (counted and counted.value == "0"):
        raise NoPlayers
    rounds = max([len(player.cells) for player in table.values()], default=0)
    for player in table.values():
        if missing := rounds - len(player.cells):
            player.cells += [BLANK] * missing
    return table


def _aligned(record: Record, report: Report) -> Record:
    """A long name, or one padded by its bytes, moves all that follows. The total shows how far."""
    text = record.text
    if text[_POINTS_END - 2 : _POINTS_END - 1] == "." and not text[_POINTS_END:][:1].strip():
        return record
    total = _POINTS.search(text, 30)
    if not total or total.end() == _POINTS_END:
        return record
    name_end = total.end() - _POINTS_END + _NAME_END
    moved = text[:name_end][:_NAME_END].ljust(_NAME_END) + text[name_end:]
    # A total that is merely left-aligned moves nothing else.
    if text[name_end:][:1].strip() or (abs(name_end - _NAME_END) == 1 and _is_in_columns(text)):
        return record
    report.note(REALIGNED, record.line)
    return Record(record.line, record.code, moved)


def _is_in_columns(text: str) -> bool:
    return not any(text[column - 1 : column].strip() for column in (53, 57, 69, 85, 90, 96, 98))


def _player(record: Record, report: Report) -> PlayerLine:
    text = record.text
    number = record.as_number(text[3:9].strip())
    if not 0 < number < 10_000:
        raise record.unreadable(text[3:9])
    # Lichess starts names a column late, and a five-digit rating starts a column early.
    split = 47 if text[47:49].isdecimal() else 48
    fields: Fields = {"id": (id := str(number)), "name": text[14:split].strip(), "seed": number}
    if (rating := text[split:52].strip()).isdecimal():
        fields["rating"] = int(rating) or None
    elif rating:
        report.warn(BAD_RATING(line=record.line, text=rating, player=fields["name"]))
    if (title := text[10:14].strip().upper()) in _OLD_TITLES:
        report.note(OLD_TITLE, record.line, old=title.lower(), title=_OLD_TITLES[title])
    if title:
        fields["title"] = _OLD_TITLES.get(title, title)
    if sex := text[9:10].strip():
        fields["sex"] = sex.lower().replace("f", "w")
    if country := text[53:56].strip():
        fields["country"] = country
    if (fide_id := text[57:68].strip()).strip("0"):
        fields["federation_id"] = fide_id
    if (born := text[69:79].strip()) and (born := read_date(born)):
        fields["birth_date"] = born
    try:
        total = _total(text[79:85])
    except ValueError:
        raise record.unreadable(text[79:85].strip(), 81) from None
    return PlayerLine(id, record.line, fields, total, read_place(text[85:89]), _cells(record))


def read_place(text: str) -> int | None:
    return (int(text) or None) if text.strip().isdecimal() else None


@lru_cache(maxsize=1024)
def _total(text: str) -> Fraction | None:
    return parse_points(re.sub(r"^ *\.", "0.", text)) if text.strip() else None


def _cells(record: Record) -> list[Cell]:
    text, first = record.text, FIRST_CELL - 2
    if len(text) - first > MAX_ROUNDS * CELL_WIDTH:
        raise LimitExceeded(limit=MAX_ROUNDS, things="rounds", line=record.line)
    try:
        return list(map(_cell, _CELLS.findall(text, first)))
    except ValueError as error:
        [cell] = error.args
        raise record.unreadable(cell.strip(), text.index(cell, first) + 2) from None


@lru_cache(maxsize=65_536)
def _cell(text: str) -> Cell:
    padded = text.upper().ljust(CELL_WIDTH)
    found = _CELL.fullmatch(padded[:9])
    if not found or found.start(2) != 6 or padded[9:] != " ":
        raise ValueError(text)
    opponent, colour, result = found.groups()
    # `0000` alone still says that the round was entered, as a dash does.
    colour = colour.strip() or ("-" if opponent else "")
    return Cell(opponent.lstrip("0"), colour, result.strip().replace("½", "="))
