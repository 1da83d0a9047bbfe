"""Turns pydantic's complaints into a refusal that names the place of the fault."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from pydantic import ValidationError

from pairwright.model.document import Tournament
from pairwright.model.document.lists import FAULTS_SHOWN, faults_of
from pairwright.model.errors import InvalidField
from pairwright.model.faults import path_of, place_of, reason_of


def parse_tournament(data: object) -> Tournament:
    """Validate plain data, as `json.loads` gives it. Raises a `Refusal` for anything wrong."""
    with refusing_invalid(data):
        return Tournament.model_validate(data)


def schema_text() -> str:
    """The document's JSON Schema."""
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return json.dumps(dialect | Tournament.model_json_schema(), indent=1, ensure_ascii=False) + "\n"


@contextmanager
def refusing_invalid(data: object = None) -> Iterator[None]:
    """Wrap any code that builds or changes parts of a document from users' values."""
    try:
        yield
    except ValidationError as error:
        raise invalid_fields(faults_of(error), data) from None


def invalid_fields(faults: Sequence[Mapping[str, Any]], data: object = None) -> InvalidField:
    """The first of pydantic's faults as a refusal, with the next few as its details.

    `data` is what was validated. It gives the names of the players concerned.
    """
    first, *others = (_invalid_field(fault, data) for fault in faults[:FAULTS_SHOWN])
    first.details = [other.notice for other in others if other.field != first.field]
    return first


def _invalid_field(fault: Mapping[str, Any], data: object) -> InvalidField:
    steps = [step for step in fault["loc"] if step != "[key]"]
    place = place_of(steps, data, is_unknown=fault["type"] == "extra_forbidden")
    path = path_of(steps)
    return InvalidField(field=path, path=path, place=place, reason=reason_of(fault))
