"""How files and the outputs of tasks travel over HTTP."""

import json
from typing import Any

from fastapi import Response

from pairwright.model.errors import InvalidField
from pairwright.model.notices import Phrase
from pairwright.service.settings import Settings
from pairwright.service.tasks.task import Output, Task
from pairwright.service.web.downloads import disposition

EXAMPLE = {
    "format": 1,
    "name": "Club night",
    "game": "chess",
    "system": "weighted",
    "total_rounds": 5,
    "players": [
        {"id": "ana", "name": "Ana", "rating": 2100, "club": "Torre", "country": "ES"},
        {"id": "bo", "name": "Bo"},
        {"id": "cy", "name": "Cy"},
    ],
    "rounds": [
        {
            "games": [{"white": "ana", "black": "bo", "result": "1-0"}],
            "byes": [{"player": "cy", "kind": "pairing"}],
        }
    ],
}

_TOO_LONG = Phrase("time-limit-too-high", "this server allows at most {seconds} seconds")
# Proxies refuse long headers.
_WARNING_BYTES = 3000
BYTES = {"schema": {"type": "string", "format": "binary"}}


_OBJECT = {"type": "object", "additionalProperties": True}
Responses = dict[int | str, dict[str, Any]]


def answer(output: Output, name: str) -> Response:
    """A JSON result holds its own warnings. For a file they travel in headers."""
    headers = disposition(name, output.suffix)
    if output.warnings:
        shown: list[str] = []
        for warning in output.warnings:
            text = json.dumps(warning.model_dump())
            if sum(map(len, shown)) + len(text) <= _WARNING_BYTES:
                shown.append(text)
        headers["Pairwright-Warnings"] = f"[{','.join(shown)}]"
        headers["Pairwright-Warning-Count"] = str(len(output.warnings))
    return Response(output.data, media_type=output.media_type, headers=headers)


def within_limit(options: dict[str, Any], settings: Settings) -> dict[str, Any]:
    if (options.get("time_limit") or 0) > settings.max_solve_seconds:
        reason = _TOO_LONG(seconds=f"{settings.max_solve_seconds:g}")
        raise InvalidField(field="time_limit", path="time_limit", reason=reason)
    return options


def file_body(example: dict[str, Any], *models: str, required: bool = True) -> dict[str, Any]:
    """OpenAPI for a body that is a document, or any file that can be read."""
    kinds = [{"$ref": f"#/components/schemas/{name}"} for name in models or ["Tournament"]]
    document = {"schema": {"anyOf": kinds} if kinds[1:] else kinds[0], "example": example}
    content = {"application/json": document, "application/octet-stream": BYTES}
    description = "A tournament document, or a TRF, OpenGotha, EGD, CSV or XLSX file."
    return {"requestBody": {"required": required, "description": description, "content": content}}


def file_answer(description: str) -> Responses:
    """The file may be of any type, JSON among them."""
    content = {
        "application/octet-stream": BYTES,
        "*/*": {"schema": {"anyOf": [BYTES["schema"], _OBJECT]}},
    }
    return {200: {"description": description, "content": content}}


def responses_of(task: Task) -> Responses:
    description = "The result, in the format asked for."
    if not task.result:
        return file_answer(description)
    content = {"application/json": {}, "*/*": BYTES}
    return {200: {"description": description, "model": task.result, "content": content}}
