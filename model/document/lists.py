"""Keeps the cost of validation in proportion, however long or wrong a document's lists are."""

from collections.abc import Iterator
from itertools import chain
from typing import Any, cast

from pydantic import Field, ValidationError, ValidatorFunctionWrapHandler, WrapValidator
from pydantic_core import ErrorDetails, InitErrorDetails

from pairwright.model.document.base import MAX_PLAYERS, MAX_ROUNDS
from pairwright.model.errors import LimitExceeded
from pairwright.model.notices import Refusal

FAULTS_SHOWN = 20
MAX_DECISIONS = 50_000
MAX_FORBIDDEN_GROUPS = 100_000
# Of a whole event. These can be written in three bytes, and each takes several hundred.
MAX_BOARDS_IN_ALL = 100_000
MAX_ABSENCES_IN_ALL = 100_000

MAX_KEYS = 1_000

# From the document down to a board.
_DEEPEST = 7
_MOST_FAULTS = 10_000
_LIMITS = {"players": MAX_PLAYERS, "teams": MAX_PLAYERS, "rounds": MAX_ROUNDS}


class TooManyFaults(Refusal):
    code = "too-many-faults"
    message = (
        "The input has {count} unknown fields or wrong values, too many to list. "
        "Check that it is the right file."
    )


def listed(most: int, description: str | None = None) -> Any:
    """An optional list of at most so many items. Validation stops at the first that is wrong."""
    return Field(default_factory=list, max_length=most, fail_fast=True, description=description)


def faults_of(error: ValidationError) -> list[ErrorDetails]:
    """Spelling out each of very many faults would take seconds, and hundreds of megabytes."""
    if error.error_count() > _MOST_FAULTS:
        raise TooManyFaults(count=error.error_count()) from None
    return error.errors(include_url=False)


def _go_on_after_a_fault(items: Any, validate: ValidatorFunctionWrapHandler) -> Any:
    faults: list[ErrorDetails] = []
    start = 0
    while len(faults) < FAULTS_SHOWN:
        try:
            valid = validate(items[start:] if start else items)
        except ValidationError as error:
            found = faults_of(error)
            if not (isinstance(items, list) and found[0]["loc"]):
                raise
            index = start + int(found[0]["loc"][0])
            faults += [fault | {"loc": (index, *fault["loc"][1:])} for fault in found]
            start = index + 1
        else:
            if not faults:
                return valid
            break
    raise ValidationError.from_exception_data("list", cast(list[InitErrorDetails], faults))


# On a list that fails fast: find as many faults as are shown, so that they are mended together.
SeveralFaults = WrapValidator(_go_on_after_a_fault)


def refuse_oversize(document: dict[str, Any]) -> None:
    """Count before anything is built."""
    for name, limit in _LIMITS.items():
        if len(_items(document, name)) > limit:
            raise LimitExceeded(field=name, limit=limit, things=name)
    if sum(len(_items(game, "boards")) for game in _games(document)) > MAX_BOARDS_IN_ALL:
        raise LimitExceeded(field="rounds", limit=MAX_BOARDS_IN_ALL, things="boards")
    for name in ("players", "teams"):
        if sum(len(_items(each, "away")) for each in _items(document, name)) > MAX_ABSENCES_IN_ALL:
            raise LimitExceeded(field=name, limit=MAX_ABSENCES_IN_ALL, things="absences")
    # Nothing stops pydantic early among the keys of one object.
    level: list[Any] = [document]
    for _ in range(_DEEPEST):
        if any(len(part) > MAX_KEYS for part in level if type(part) is dict):
            raise LimitExceeded(field="document", limit=MAX_KEYS, things="fields in one object")
        inner = chain.from_iterable(part.values() if type(part) is dict else part for part in level)
        level = [part for part in inner if part and type(part) in (dict, list)]


def _games(document: dict[str, Any]) -> Iterator[Any]:
    for round in _items(document, "rounds"):
        yield from _items(round, "games")[:MAX_PLAYERS]


def _items(part: Any, name: str) -> list[Any]:
    items = part.get(name) if isinstance(part, dict) else None
    return items if isinstance(items, list) else []
