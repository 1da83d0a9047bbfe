"""Every error leaves as an RFC 9457 problem document."""

import json
from collections.abc import Awaitable, Callable, Mapping, Sequence
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException
from starlette.routing import Match

from pairwright.model.notices import Notice, Refusal, RefusalKind
from pairwright.model.validation import invalid_fields
from pairwright.service.refusals import ServiceRefusal

MEDIA_TYPE = "application/problem+json"
METHODS = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS")

_FAULTS = 20
_STATUS: dict[RefusalKind, int] = {
    "input": 422,
    "limit": 413,
    "impossible": 409,
    "conflict": 409,
    "missing": 404,
    # Not 504: clients and proxies retry that, and the same input would time out again.
    "timeout": 408,
}


class Problem(BaseModel):
    """An error, as RFC 9457 has it. Programs should act on `code`."""

    type: str = Field(description="`urn:pairwright:problem:` and the code.")
    title: str
    status: int
    detail: str = Field(description="The same as `message`.")
    code: str = Field(description="Stable name of the error.")
    params: dict[str, Any] = Field(description="The values that the message mentions.")
    message: str = Field(description="What is wrong and what to do, in English.")
    field: str | None = Field(description="Path of the field at fault, such as `players[3].id`.")
    details: list[Notice] = Field(description="Further faults, or the causes of a dead end.")


class NoSuchRoute(Refusal):
    code = "no-such-route"
    message = "Nothing is served at this address. See /docs for what is."
    kind = "missing"


class WrongMethod(ServiceRefusal):
    code = "method-not-allowed"
    message = "This address does not take {method}. See /docs for what it takes."
    status = 405


class UnreadableBody(Refusal):
    code = "unreadable-body"
    message = "The request's body cannot be read: {reason}. Check it and its Content-Type."


def problem_of(refusal: Refusal) -> Problem:
    status = refusal.status if isinstance(refusal, ServiceRefusal) else _STATUS[refusal.kind]
    notice = refusal.notice
    return Problem(
        type=f"urn:pairwright:problem:{notice.code}",
        title=HTTPStatus(status).phrase,
        status=status,
        detail=notice.message,
        code=notice.code,
        params=notice.params,
        message=notice.message,
        field=refusal.field,
        details=refusal.details,
    )


def problem_response(refusal: Refusal, headers: Mapping[str, str] | None = None) -> Response:
    problem = problem_of(refusal)
    own_headers = refusal.headers if isinstance(refusal, ServiceRefusal) else {}
    # The standard encoder escapes the lone surrogates that a message may quote from its input.
    body = json.dumps(problem.model_dump(), default=str)
    return Response(body, problem.status, {**own_headers, **(headers or {})}, MEDIA_TYPE)


def answer_with_problems(
    app: FastAPI, not_found_page: Callable[[Request], Awaitable[Response]]
) -> None:
    @app.exception_handler(Refusal)
    async def refused(request: Request, refusal: Refusal) -> Response:
        return problem_response(refusal)

    @app.exception_handler(RequestValidationError)
    async def invalid(request: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        if first["type"] == "json_invalid":
            reason = f"{first['ctx']['error']} (character {first['loc'][-1]})"
            return problem_response(UnreadableBody(reason=reason))
        faults = [
            {**fault, "loc": _path(fault["loc"], error.body)} for fault in error.errors()[:_FAULTS]
        ]
        return problem_response(invalid_fields([_plainer(fault) for fault in faults], error.body))

    @app.exception_handler(HTTPException)
    async def not_routed(request: Request, error: HTTPException) -> Response:
        if error.status_code == HTTPStatus.NOT_FOUND:
            is_browser = request.method == "GET" and "text/html" in request.headers.get(
                "accept", ""
            )
            if is_browser and not request.url.path.startswith("/v1/"):
                return await not_found_page(request)
            return problem_response(NoSuchRoute())
        if error.status_code == HTTPStatus.METHOD_NOT_ALLOWED:
            return problem_response(WrongMethod(method=request.method), _allow(request))
        return problem_response(UnreadableBody(reason=str(error.detail).rstrip(".")))


def _path(location: Sequence[Any], body: Any) -> Sequence[Any]:
    """Without the "body" or "query" before it, nor the `op` that pydantic puts after an edit."""
    match location:
        case ["body", int(index), op, *rest] if body[index].get("op") == op:
            return [index, *rest]
    return location[1:] or location


def _plainer(fault: dict[str, Any]) -> dict[str, Any]:
    """Pydantic speaks of an edit's `op` as the tag of a union, and does not name the field."""
    match fault:
        case {"type": "union_tag_not_found", "loc": [int(index)]}:
            return fault | {"loc": [index, "op"]}
        case {"type": "union_tag_invalid", "loc": [int(index)], "ctx": context}:
            return fault | {"loc": [index, "op"], "input": context["tag"]}
    return fault


def _allow(request: Request) -> dict[str, str]:
    """Starlette would list the methods of only the first route with this path."""
    allowed = [
        method
        for method in METHODS
        if any(
            route.matches({**request.scope, "method": method})[0] is Match.FULL
            for route in request.app.routes
        )
    ]
    return {"Allow": ", ".join(allowed)}
