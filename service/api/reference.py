"""The OpenAPI schema, and a page that shows it without the internet."""

import json
from pathlib import Path
from typing import Any

from fastapi import FastAPI
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from pydantic.json_schema import models_json_schema

from pairwright.service.api.answers import BYTES
from pairwright.service.api.idempotency import MAX_KEY_LENGTH, takes_key
from pairwright.service.jobs.inputs import JobRequest
from pairwright.service.settings import Settings
from pairwright.service.web.problems import MEDIA_TYPE, Problem

_STATIC = Path(__file__).with_name("static")
_POLICY = (
    "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; "
    "frame-ancestors 'none'"
)
_SCHEMAS = "#/components/schemas/"
# The fields that say which kind of edit or webhook message an object is.
_TAGS = ("op", "type")
_KEY = {
    "name": "idempotency-key",
    "in": "header",
    "description": "Sent again with the same request, it gives the first answer.",
    "schema": {"type": "string", "maxLength": MAX_KEY_LENGTH},
}


def add_reference(app: FastAPI, settings: Settings) -> None:
    @app.get("/docs", include_in_schema=False)
    async def page() -> FileResponse:
        return FileResponse(_STATIC / "docs.html", headers={"Content-Security-Policy": _POLICY})

    app.mount("/docs", StaticFiles(directory=_STATIC, follow_symlink=True))
    generate = app.openapi

    def openapi() -> dict[str, Any]:
        return app.openapi_schema or _completed(generate(), settings)

    app.openapi = openapi  # type: ignore[method-assign]


def _completed(schema: dict[str, Any], settings: Settings) -> dict[str, Any]:
    """Say what FastAPI cannot see: problem documents, headers, and the bodies that we read."""
    schemas = schema["components"]["schemas"]
    for name in ("HTTPValidationError", "ValidationError"):
        schemas.pop(name, None)
    unseen = [(model, "validation") for model in (Problem, JobRequest)]
    _, found = models_json_schema(unseen, ref_template=_SCHEMAS + "{model}")  # type: ignore[arg-type]
    schemas |= found["$defs"] | schemas
    content = {MEDIA_TYPE: {"schema": {"$ref": f"{_SCHEMAS}Problem"}}}
    for path, operations in schema["paths"].items():
        for method, operation in operations.items():
            responses = operation["responses"]
            responses.pop("422", None)
            responses["4XX"] = {"description": "Refused: `code` says why", "content": content}
            responses["5XX"] = {"description": "The server failed or is away", "content": content}
            if "security" in operation and not settings.needs_keys:
                operation["security"].append({})
            if takes_key(method.upper(), path):
                operation.setdefault("parameters", []).append(_KEY)
            for parameter in operation.get("parameters", ()):
                _for_generators(parameter["schema"])
            for response in responses.values():
                _with_other_formats(response)
            for part in (operation.get("requestBody", {}), *responses.values()):
                for body in part.get("content", {}).values():
                    _for_generators(body.get("schema", {}))
    for model in schemas.values():
        _for_generators(model)
    return schema


def _with_other_formats(response: dict[str, Any]) -> None:
    """A client's type for an answer is the first that is listed, or the union of them all."""
    content = response.get("content", {})
    if "application/json" in content and "*/*" in content:
        content["*/*"] = content["application/json"]
    elif next(iter(content.values()), None) == BYTES:
        response["content"] = {"application/octet-stream": BYTES} | content


def _for_generators(schema: dict[str, Any]) -> None:
    """Generators of clients name a type after its title, so two fields' titles would clash.

    They also send a default as if the caller had chosen it, which would overrule a preset.
    """
    schema.pop("title", None)
    fields = schema.get("properties", {})
    if tags := [name for name in _TAGS if "const" in fields.get(name, ())]:
        schema["required"] = sorted({*schema.get("required", ()), *tags})
    if (default := schema.pop("default", None)) not in (None, "", [], {}):
        said = f"{schema.get('description', '')} Left out: `{json.dumps(default)}`."
        schema["description"] = said.strip()
    inner = [*(fields[name] for name in fields if name not in tags), *schema.get("anyOf", ())]
    for part in (*inner, schema.get("items"), schema.get("additionalProperties")):
        if isinstance(part, dict):
            _for_generators(part)
