"""Fields of the document as they are typed in a command: `tables.first=21`."""

import json
from collections.abc import Sequence
from types import UnionType
from typing import Any, Union, get_args, get_origin

import typer
from pydantic import BaseModel


def typed_fields(settings: Sequence[str], model: type[BaseModel]) -> dict[str, Any]:
    """Nested fields of `model`. A value is JSON or text, and a list may be written `3,5`."""
    fields: dict[str, Any] = {}
    for setting in settings:
        path, equals, text = setting.partition("=")
        if not equals:
            raise typer.BadParameter(f"write {setting!r} as FIELD=VALUE.")
        *parents, name = path.split(".")
        target = fields
        for parent in parents:
            target = target.setdefault(parent, {})
            if not isinstance(target, dict):
                raise typer.BadParameter(f"{parent} is given twice.")
        value = _value(text)
        if _holds_list(model, [*parents, name]) and not isinstance(value, list | None):
            value = [_value(item.strip()) for item in text.split(",") if item.strip()]
        target[name] = value
    return fields


def _value(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text


def _holds_list(kind: Any, path: Sequence[str]) -> bool:
    for name in path:
        field = getattr(kind, "model_fields", {}).get(name)
        kind = field and field.annotation
    kinds = get_args(kind) if get_origin(kind) in (Union, UnionType) else [kind]
    return any(get_origin(each) is list for each in kinds)
