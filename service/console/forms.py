"""Fields of forms: described once, then drawn by a template and read back here."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Literal

from pairwright.model.document import Entrant
from pairwright.model.notices import Refusal
from pairwright.model.points import as_number, parse_points
from pairwright.model.seeding import alphabetical
from pairwright.ratings.rank import parse_rank

Kind = Literal[
    "text", "secret", "lines", "whole", "wholes", "rating", "points", "rank", "ranks",
    "score", "formula", "tick", "choice", "entrant", "file", "files",
]  # fmt: skip


class FieldRequired(Refusal):
    code = "form-required"
    message = "Fill this in."


class NotWhole(Refusal):
    code = "form-not-whole"
    message = "Type a whole number from {least} to {most}."


class NotARating(Refusal):
    code = "form-not-a-rating"
    message = "Type a rating such as 1850, or leave it blank for an unrated player."


class NotPoints(Refusal):
    code = "form-not-points"
    message = "Type points such as 1, 0.5 or ½."


class NotARank(Refusal):
    code = "form-not-a-rank"
    message = "Type a rank such as 5k, 1d or 3p."


class NotAScore(Refusal):
    code = "form-not-a-score"
    message = "Type a score such as 2-1."


class NotOffered(Refusal):
    code = "form-not-offered"
    message = "Choose one from the list."


class TooLong(Refusal):
    code = "form-too-long"
    message = "Shorten this to {most} characters."


@dataclass(frozen=True)
class Field:
    """`label`, `help` and the labels of a `choice` are English, and translated when drawn."""

    name: str
    label: str
    kind: Kind = "text"
    help: str = ""
    choices: Mapping[Any, str] = field(default_factory=dict)
    required: bool = False
    least: int = 1
    most: int = 200

    def read(self, typed: str) -> Any:
        """The value as a document holds it. None for a blank."""
        text = typed.strip()
        if self.kind == "tick":
            return bool(text)
        if not text:
            if self.required:
                raise FieldRequired(field=self.name)
            return None
        return _READERS[self.kind](self, typed if self.kind == "entrant" else text)

    def show(self, value: Any) -> str:
        """The text that reads back as this value."""
        if isinstance(value, list):
            return {"lines": "\n", "score": "-"}.get(self.kind, ", ").join(map(str, value))
        return "" if value is None or (self.kind == "tick" and not value) else str(value)


def entrant_field(
    name: str, label: str, entrants: Iterable[Entrant], *, required: bool = True, help: str = ""
) -> Field:
    ordered = sorted(entrants, key=lambda entrant: alphabetical(entrant.shown_name))
    choices = {entrant.id: entrant.shown_name for entrant in ordered}
    return Field(name, label, "entrant", help, choices, required)


def value_at(data: Any, path: str) -> Any:
    """The value at a dotted path, or None. A label's own name may hold dots."""
    if not isinstance(data, dict) or path in data:
        return data[path] if isinstance(data, dict) else None
    first, _, rest = path.partition(".")
    return value_at(data.get(first), rest) if rest else None


def nested(values: Mapping[str, Any]) -> dict[str, Any]:
    """Values by dotted path, as objects within objects."""
    result: dict[str, Any] = {}
    for path, value in values.items():
        *parents, last = path.split(".", 1 if path.startswith("labels.") else -1)
        holder = result
        for parent in parents:
            holder = holder.setdefault(parent, {})
        holder[last] = value
    return result


def patch(values: Mapping[str, Any], current: dict[str, Any]) -> dict[str, Any]:
    """A merge patch of only those values that differ from the current ones."""

    def differs(path: str, value: Any) -> bool:
        now = value_at(current, path)
        return bool(value != now) and not (value is None and now in ("", []))

    return nested({path: value for path, value in values.items() if differs(path, value)})


def filled(values: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


def _plain(text: str) -> str:
    """Chinese keyboards type full-width digits."""
    return unicodedata.normalize("NFKC", text)


def _text(field: Field, text: str) -> str:
    if len(text) > field.most:
        raise TooLong(field=field.name, most=field.most)
    return text


def _whole(field: Field, text: str) -> int:
    text = _plain(text)
    if not re.fullmatch(r"[+-]?[0-9]{1,16}", text) or not field.least <= int(text) <= field.most:
        raise NotWhole(field=field.name, least=field.least, most=field.most)
    return int(text)


def _rating(field: Field, text: str) -> float:
    # Three decimals are refused: 1,850 and 1.850 mean 1850 to whoever types them.
    text = _plain(text).replace(",", ".")
    if not re.fullmatch(r"-?[0-9]{1,6}(\.[0-9]+)?", text) or re.fullmatch(r"\d\.\d{3}", text):
        raise NotARating(field=field.name)
    return float(text)


def _points(field: Field, text: str) -> int | float:
    with suppress(ValueError):
        return as_number(parse_points(text))
    raise NotPoints(field=field.name)


def _rank(field: Field, text: str) -> str:
    with suppress(ValueError):
        return str(parse_rank(_plain(text)))
    raise NotARank(field=field.name)


def _score(field: Field, text: str) -> list[int]:
    if found := re.fullmatch(r"([0-9]{1,5}) ?[-–:] ?([0-9]{1,5})", _plain(text)):
        return [int(found[1]), int(found[2])]
    raise NotAScore(field=field.name)


def _choice(field: Field, text: str) -> Any:
    for value in field.choices:
        if str(value) == text:
            return value
    raise NotOffered(field=field.name)


def _each(read: Callable[[Field, str], Any]) -> Callable[[Field, str], list[Any]]:
    return lambda field, text: [read(field, word) for word in re.findall(r"[^\s,;]+", _plain(text))]


def _lines(field: Field, text: str) -> list[str]:
    return [_text(field, line.strip()) for line in text.splitlines() if line.strip()]


_READERS: dict[Kind, Callable[[Field, str], Any]] = {
    "text": _text,
    "secret": _text,
    "formula": _text,
    "lines": _lines,
    "whole": _whole,
    "wholes": _each(_whole),
    "rating": _rating,
    "points": _points,
    "rank": _rank,
    "ranks": _each(_rank),
    "score": _score,
    "choice": _choice,
    "entrant": _choice,
}
