"""The OpenAPI schema, and a page that shows it without the internet."""

from pathlib import Path
from typing import Any

from fastapi import FastAPI
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from pairwright.service.settings import Settings
from pairwright.service.web.problems import MEDIA_TYPE, Problem

_STATIC = Path(__file__).with_name("static")
_POLICY = (
    "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; "
    "frame-ancestors 'none'"
)
_SCHEMAS = "#/components/schemas/"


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
    """Say that every error is a problem document, in place of FastAPI's own kind."""
    schemas = schema["components"]["schemas"]
    for name in ("HTTPValidationError", "ValidationError"):
        schemas.pop(name, None)
    problem = Problem.model_json_schema(ref_template=_SCHEMAS + "{model}", mode="serialization")
    schemas |= problem.pop("$defs") | schemas | {"Problem": problem}
    content = {MEDIA_TYPE: {"schema": {"$ref": f"{_SCHEMAS}Problem"}}}
    for path in schema["paths"].values():
        for operation in path.values():
            responses = operation["responses"]
            responses.pop("422", None)
            responses["4XX"] = {"description": "Refused: `code` says why", "content": content}
            responses["5XX"] = {"description": "The server failed or is away", "content": content}
            if "security" in operation and not settings.needs_keys:
                operation["security"].append({})
    return schema
