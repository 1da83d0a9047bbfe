"""A fault in a field, in words: where it is, and what is wrong with it."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from pairwright.model.field_words import FIELD_WORDS
from pairwright.model.notices import Notice, Phrase

Step = str | int

WORDS = Phrase("words", "{plain_words}")
AS_WRITTEN = Phrase("as-written", "“{text}”")
NUMBERED = Phrase("numbered-item", "{list} no. {number}")

_ENTRANT = {
    "players": Phrase("at-player", "Player {name}"),
    "teams": Phrase("at-team", "Team {name}"),
}
_ITEM = {
    "players": Phrase("at-player-number", "Player no. {number} of the list"),
    "teams": Phrase("at-team-number", "Team no. {number} of the list"),
    "rounds": Phrase("at-round", "Round {number}"),
    "games": Phrase("at-game", "Game {number}"),
    "boards": Phrase("at-board", "Board {number}"),
    "byes": Phrase("at-bye", "Bye no. {number}"),
    "": Phrase("at-item", "Item {number}"),
}

_NOT_NUMBER = Phrase("not-a-number", "this must be a number, not {given}")
_NOT_WHOLE = Phrase("not-a-whole-number", "this must be a whole number, not {given}")
_NOT_TEXT = Phrase("not-text", "this must be plain text")
_NOT_YES_OR_NO = Phrase("not-true-or-false", "this must be true or false, not {given}")
_NOT_OBJECT = Phrase("not-an-object", "this must be an object, written in braces")
_NOT_LIST = Phrase("not-a-list", "this must be a list, written in square brackets")
_NOT_A_CHOICE = Phrase("not-a-choice", "{given} cannot be used here. Choose one of: {choices}")
_REQUIRED = Phrase("field-required", "this field is required. Add it")
_UNUSABLE = Phrase("unusable-value", "{given} cannot be used here. Check how it is written")
_SOMETHING = Phrase("this-value", "this value")

# By pydantic's type of fault, or by its first word.
_REASONS = {
    "missing": _REQUIRED,
    "union_tag_not_found": _REQUIRED,
    "extra_forbidden": Phrase(
        "no-such-field", "there is no such field. Check its spelling, or remove it"
    ),
    "literal_error": _NOT_A_CHOICE,
    "union_tag_invalid": _NOT_A_CHOICE,
    "enum": _NOT_A_CHOICE,
    "greater_than": Phrase("not-above", "this must be above {gt}, not {given}"),
    "greater_than_equal": Phrase("below-least", "this must be at least {ge}, not {given}"),
    "less_than": Phrase("not-below", "this must be below {lt}, not {given}"),
    "less_than_equal": Phrase("above-most", "this must be at most {le}, not {given}"),
    "string_too_long": Phrase("text-too-long", "this may have {max_length} characters. Shorten it"),
    "string_too_short": Phrase("text-too-short", "this is empty or too short. Fill it in"),
    "string_pattern_mismatch": _UNUSABLE,
    "too_long": Phrase("list-too-long", "this may have at most {max_length} items"),
    "too_short": Phrase("list-too-short", "this must have at least {min_length} items"),
    "int": _NOT_WHOLE,
    "float": _NOT_NUMBER,
    "finite": _NOT_NUMBER,
    "string": _NOT_TEXT,
    "bool": _NOT_YES_OR_NO,
    "model": _NOT_OBJECT,
    "dict": _NOT_OBJECT,
    "list": _NOT_LIST,
    "tuple": _NOT_LIST,
}


class Fault(ValueError):
    """What a validator raises where its reason has parameters. Otherwise `ValueError(N_(...))`."""

    def __init__(self, reason: Notice) -> None:
        super().__init__(reason.message)
        self.reason = reason


def path_of(steps: Sequence[Step]) -> str:
    """For programs: `rounds[1].games[0].white`."""
    path = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in steps)
    return _printable(path.removeprefix("."), 200) or "document"


def steps_of(path: str) -> list[Step]:
    return [int(index) if index else key for index, key in re.findall(r"\[(\d+)\]|([^.\[]+)", path)]


def place_of(steps: Sequence[Step], data: Any = None, *, is_unknown: bool = False) -> list[Notice]:
    """For people: Round 2, Game 1, Result. With the `data` at fault, a player goes by name."""
    place: list[Notice] = []
    key = ""
    for depth, step in enumerate(steps):
        data = _within(data, step)
        if isinstance(step, str):
            is_users = key == "labels" or (is_unknown and depth == len(steps) - 1)
            place.append(_quoted(step) if is_users else _field(step))
        elif key in _ENTRANT and (name := _within(data, "name") or _within(data, "id")):
            place[-1] = _ENTRANT[key](name=_printable(str(name), 60))
        elif key in _ITEM:
            place[len(place) - bool(key) :] = [_ITEM[key](number=step + 1)]
        else:
            place[-1] = NUMBERED(list=place[-1], number=step + 1)
        key = step if isinstance(step, str) else ""
    return place or [_field("")]


def reason_of(fault: Mapping[str, Any]) -> Notice:
    """One of pydantic's faults in our own words, which can be translated."""
    kind, context = fault["type"], fault.get("ctx", {})
    if kind == "value_error":
        error = context.get("error")
        own = fault["msg"].removeprefix("Value error, ").rstrip(".")
        return error.reason if isinstance(error, Fault) else WORDS(plain_words=own)
    given = context.get("tag", fault.get("input"))
    values = {name: _plain(value) for name, value in context.items()}
    values["given"] = _quoted(given) if isinstance(given, str | int | float) else _SOMETHING()
    expected = str(context.get("expected") or context.get("expected_tags") or "")
    values["choices"] = [text or number for text, number in re.findall(r"'(.*?)'|(\d+)", expected)]
    phrase = _REASONS.get(kind) or _REASONS.get(kind.partition("_")[0], _UNUSABLE)
    if isinstance(given, str) and given.isdecimal() and given in values["choices"]:
        phrase = _NOT_NUMBER
    return phrase(**{name: values[name] for name in re.findall(r"\{(\w+)\}", phrase.template)})


def _field(key: str) -> Notice:
    if key in FIELD_WORDS:
        return WORDS(plain_words=FIELD_WORDS[key])
    return _quoted(key.replace("_", " "))


def _quoted(value: str | int | float) -> Notice:
    is_huge = isinstance(value, int) and value.bit_length() > 200
    return _SOMETHING() if is_huge else AS_WRITTEN(text=_printable(str(value), 60))


def _printable(text: str, most: int) -> str:
    """Users' text may hold control characters and lone surrogates."""
    return "".join(letter if letter.isprintable() else "?" for letter in text[:most])


def _plain(value: Any) -> Any:
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _within(data: Any, step: Step) -> Any:
    if isinstance(data, list) and isinstance(step, int):
        return data[step] if step < len(data) else None
    return data.get(step) if isinstance(data, dict) else None
