"""Keeps the cost of validation in proportion, however long or wrong a document's lists are."""

from collections.abc import Iterable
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

_DEEPEST_SETTING = 5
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
        if len(_within([document], name)) > limit:
            raise LimitExceeded(field=name, limit=limit, things=name)
    rounds = _within([document], "rounds")
    games = _within(rounds, "games")
    if len(boards := _within(games, "boards")) > MAX_BOARDS_IN_ALL:
        raise LimitExceeded(field="rounds", limit=MAX_BOARDS_IN_ALL, things="boards")
    entrants = _within([document], "players") + _within([document], "teams")
    if len(away := _within(entrants, "away")) > MAX_ABSENCES_IN_ALL:
        raise LimitExceeded(field="players", limit=MAX_ABSENCES_IN_ALL, things="absences")

    labels = [each["labels"] for each in entrants if type(each) is dict and "labels" in each]
    _refuse_wide(
        chain([document], rounds, games, boards, _within(rounds, "byes"), entrants, away, labels)
    )
    settings = [part for name, part in document.items() if name not in _LIMITS]
    for _ in range(_DEEPEST_SETTING):
        settings = [part for part in settings if part and type(part) in (dict, list)]
        _refuse_wide(settings)
        settings = [*chain.from_iterable(p.values() if type(p) is dict else p for p in settings)]


def _refuse_wide(parts: Iterable[Any]) -> None:
    """Nothing stops pydantic early among the keys of one object."""
    if [part for part in parts if type(part) is dict and len(part) > MAX_KEYS]:
        raise LimitExceeded(field="document", limit=MAX_KEYS, things="fields in one object")


def _within(parts: list[Any], name: str) -> list[Any]:
    """The items of each part's list of that name."""
    lists = [part[name] for part in parts if type(part) is dict and name in part]
    return [*chain.from_iterable(items for items in lists if type(items) is list)]
