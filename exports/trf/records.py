"""A TRF as records, and the fields of a record. Columns count from 1, as in the specification."""

import re
from collections import defaultdict
from collections.abc import Container
from dataclasses import dataclass
from fractions import Fraction
from operator import attrgetter
from typing import Any

from pairwright.exports.text import split_lines
from pairwright.model.document import MAX_PLAYERS, MAX_ROUNDS
from pairwright.model.errors import LimitExceeded
from pairwright.model.notices import Notice, Phrase, Refusal
from pairwright.model.points import parse_points

MAX_LINES = 200_000
MAX_COLUMNS = 60_000

Fields = dict[str, Any]
"""A part of the document as plain data, not yet validated."""

_CODE = re.compile(r"\d{3}(?=\s|$)|(?:XX|BB)[A-Z](?![A-Z])|[A-Z]{3}(?= +\d+ )", re.IGNORECASE)
_RULER_OR_COMMENT = re.compile(r"#|DDD|0?123456|1 +2 +3|[-=]+$")
_ENGINE_CODES = {"XXR", "XXC", "XXZ", "XXA", "XXP", "XXS", "BBW", "BBD", "BBL", "BBZ", "BBF", "BBU"}
# These repeat what other records say. Under 172 the starting ranks already follow the method.
_REDUNDANT = {"062", "072", "082", "172", "182", "801"}

LINES_SKIPPED = Phrase("trf-lines-skipped", "Lines {lines} are not TRF records and were skipped.")
RECORD_NOT_KEPT = Phrase(
    "trf-record-not-kept", "Lines {lines}: record {record} has no bearing here and was not kept."
)


class UnreadableField(Refusal):
    code = "trf-unreadable-field"
    message = (
        "Line {line}: {text!r} near column {column} cannot be read as part of record {record}. "
        "Correct it, keeping every field in its columns."
    )


class UnknownNumber(Refusal):
    code = "trf-unknown-number"
    message = "Line {line} names number {number}, but no player or team has it. Correct the line."


class UnknownInstruction(Refusal):
    code = "trf-unknown-instruction"
    message = (
        "Line {line}: {text!r} may affect the pairing, and Pairwright does not know it. "
        "Correct or remove it."
    )


class Contradiction(Refusal):
    code = "trf-contradiction"
    message = "Line {line} contradicts line {other}. Correct or remove one of them."


@dataclass(slots=True)
class Record:
    line: int
    code: str
    text: str

    @property
    def value(self) -> str:
        return self.text[3:].strip()

    def field(self, first: int, last: int) -> str:
        return self.text[first - 1 : last].strip()

    def unreadable(self, text: str, column: int = 5) -> UnreadableField:
        return UnreadableField(line=self.line, record=self.code, text=text[:40], column=column)

    def unknown(self, text: str) -> UnknownInstruction:
        return UnknownInstruction(line=self.line, text=f"{self.code} {text[:40]}")

    def number(self, first: int, last: int) -> int:
        """Blank is 0. A number that spills out of its columns is refused, not cut."""
        return self.as_number(self._whole_field(first, last) or "0", first)

    def as_number(self, text: str, column: int = 5) -> int:
        if not (text.isdecimal() and len(text) < 10):
            raise self.unreadable(text, column)
        return int(text)

    def round(self, first: int, *, required: bool = False) -> int:
        number = self.number(first, first + 2)
        if number > MAX_ROUNDS:
            raise LimitExceeded(limit=MAX_ROUNDS, things="rounds", line=self.line)
        if required and not number:
            raise self.unreadable(self.field(first, first + 2), first)
        return number

    def points(self, first: int, last: int) -> Fraction | None:
        text = self._whole_field(first, last)
        return self.as_points(text, first) if text else None

    def as_points(self, text: str, column: int = 5) -> Fraction:
        try:
            return parse_points(re.sub(r"^(-?)\.", r"\g<1>0.", text.removeprefix("+")))
        except ValueError:
            raise self.unreadable(text, column) from None

    def numbers(self, first: int) -> list[int]:
        """The numbers from this column to the end of the line."""
        if self.text[first - 2 : first].isdecimal():
            raise self.unreadable(self.field(first - 1, first + 4), first)
        return [self.as_number(word, first) for word in self.text[first - 1 :].split()]

    def ids(self, first: int, known: Container[str]) -> list[str]:
        """The players or teams listed from this column on, each once."""
        return [self.id(number, known) for number in dict.fromkeys(self.numbers(first)) if number]

    def id(self, number: int, known: Container[str]) -> str:
        if str(number) not in known:
            raise UnknownNumber(line=self.line, number=number)
        return str(number)

    def _whole_field(self, first: int, last: int) -> str:
        for edge in (first - 1, last):
            if re.fullmatch(r"[\d.]{2}", self.text[edge - 1 : edge + 1]):
                raise self.unreadable(self.field(first - 1, last + 1), first)
        return self.field(first, last)


class Report:
    """The records of one file, and the repairs made while reading them."""

    def __init__(self, text: str) -> None:
        self._records: dict[str, list[Record]] = defaultdict(list)
        self._used = set(_REDUNDANT)
        self._notices: list[Notice] = []
        self._habits: dict[tuple[Phrase, tuple[tuple[str, str], ...]], set[int]] = defaultdict(set)
        if max(text.count("\n"), text.count("\r")) > MAX_LINES:
            raise LimitExceeded(limit=MAX_LINES, things="lines")
        for line, content in enumerate(split_lines(text), 1):
            self._add(line, content)
        if max(len(self._records[code]) for code in ("001", "013", "310")) > MAX_PLAYERS:
            raise LimitExceeded(limit=MAX_PLAYERS, things="players")

    def _add(self, line: int, content: str) -> None:
        if len(content) > MAX_COLUMNS:
            raise LimitExceeded(limit=MAX_COLUMNS, things="columns", line=line)
        if content.startswith("001 ") and "\t" not in content:  # Nearly every line.
            self._records["001"].append(Record(line, "001", content.rstrip()))
            return
        text = content.expandtabs().lstrip("\ufeff").strip()
        if not text or _RULER_OR_COMMENT.match(text):
            return
        if not _CODE.match(text):
            self.note(LINES_SKIPPED, line)
            return
        record = Record(line, text[:3].upper(), text)
        if record.code.startswith(("XX", "BB")) and record.code not in _ENGINE_CODES:
            raise record.unknown(record.value)
        self._records[record.code].append(record)

    def all(self, *codes: str) -> list[Record]:
        """The records with these codes that say anything, in the order of the file."""
        self._used.update(codes)
        found: list[Record] = []
        for code in codes:
            if code in self._records:
                found += [record for record in self._records[code] if len(record.text) > 3]
        return sorted(found, key=attrgetter("line")) if len(codes) > 1 else found

    def first(self, *codes: str) -> Record | None:
        return next(iter(self.all(*codes)), None)

    def only(self, *codes: str) -> Record | None:
        """A setting, which may be repeated but not changed."""
        first = self.first(*codes)
        for record in self.all(*codes):
            if first and record.value.upper().lstrip("0") != first.value.upper().lstrip("0"):
                raise Contradiction(line=record.line, other=first.line)
        return first

    def warn(self, notice: Notice) -> None:
        self._notices.append(notice)

    def note(self, habit: Phrase, line: int, **params: str) -> None:
        """A repair that whole files need: it is reported once, with all its lines."""
        self._habits[habit, tuple(params.items())].add(line)

    def warnings(self) -> list[Notice]:
        """Every repair, and every record that nothing has asked for."""
        for code in sorted(self._records.keys() - self._used):
            for record in self.all(code):
                self.note(RECORD_NOT_KEPT, record.line, record=code)
        return self._notices + [
            habit(line=min(lines), lines=sorted(lines), **dict(params))
            for (habit, params), lines in self._habits.items()
        ]
