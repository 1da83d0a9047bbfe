"""Turns pydantic's complaints into a refusal that names the field."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from pydantic import ValidationError

from pairwright.model.document import Tournament
from pairwright.model.errors import InvalidField

_FAULTS_SHOWN = 20
_REASONS = {
    "extra_forbidden": "there is no such field. Check its spelling, or remove it",
    "missing": "this field is required. Add it",
    "model_type": "this must be an object, written in braces",
}


def parse_tournament(data: object) -> Tournament:
    """Validate plain data, as `json.loads` gives it. Raises a `Refusal` for anything wrong."""
    with refusing_invalid():
        return Tournament.model_validate(data)


def schema_text() -> str:
    """The document's JSON Schema."""
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return json.dumps(dialect | Tournament.model_json_schema(), indent=1, ensure_ascii=False) + "\n"


@contextmanager
def refusing_invalid() -> Iterator[None]:
    """Wrap any code that builds or changes parts of a document from users' values."""
    try:
        yield
    except ValidationError as error:
        raise invalid_fields(error.errors(include_url=False)) from None


def invalid_fields(faults: Sequence[Mapping[str, Any]]) -> InvalidField:
    """The first of pydantic's faults as a refusal, with the next few as its details."""
    first, *others = (_invalid_field(fault) for fault in faults[:_FAULTS_SHOWN])
    first.details = [other.notice for other in others if other.field != first.field]
    return first


def _invalid_field(fault: Mapping[str, Any]) -> InvalidField:
    steps = [step for step in fault["loc"] if step != "[key]"]
    path = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in steps)
    path = path.removeprefix(".").encode(errors="replace").decode()[:200] or "document"
    reason = _REASONS.get(fault["type"]) or fault["msg"].removeprefix("Value error, ")
    given = fault.get("input")
    if fault["type"] not in (*_REASONS, "value_error") and isinstance(given, str | int | float):
        reason = f"{reason[0].lower()}{reason[1:]}, not {repr(given)[:60]}"
    return InvalidField(field=path, path=path, reason=reason.rstrip("."))
