"""Takes in a request's body, and refuses one that would cost too much to parse.

Starlette's own limit will not do: it answers in plain text, in place of our problem document.
"""

import asyncio
import json
from contextlib import suppress

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.types import Message, Receive, Scope

from pairwright.model.document.lists import MAX_KEYS
from pairwright.model.errors import LimitExceeded
from pairwright.model.notices import Refusal
from pairwright.service.jobs.inputs import looks_like_json
from pairwright.service.settings import Settings

# Parsed JSON takes 20 to 100 times the room of a text made of empty objects.
MAX_JSON_OBJECTS = 2_000_000
# For what the server parses itself, not in a solver's process: edits, results and the like.
MAX_EDIT_VALUES = 200_000

_PIECE_BYTES = 128 * 1024
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{}'))
_ONE_BRACKET = bytes.maketrans(b"{}", b"[]")


class BodyTooLarge(Refusal):
    code = "body-too-large"
    message = "A request may hold {limit} bytes. Send a zip, or split it into several."
    kind = "limit"


class TooManyValues(Refusal):
    code = "body-too-many-values"
    message = "This request may hold {limit} values in its JSON. Split it into several."
    kind = "limit"


class NestedTooDeeply(Refusal):
    code = "body-nested-too-deeply"
    message = "The JSON is nested more than {limit} levels deep. No valid request is."


async def checked(scope: Scope, receive: Receive, settings: Settings) -> Receive:
    """What the route is to read the body from. Raises `ClientDisconnect` if the client left."""
    path, headers = scope["path"], Headers(scope=scope)
    body = await Request(scope, _limited(headers, receive, settings.max_body_bytes)).body()
    if looks_like_json(body):
        is_edit = path.startswith("/v1/events/") and not path.endswith("/sections")
        if len(body) <= _PIECE_BYTES:
            _check_json(body, is_edit, settings.max_nesting)
        else:
            await run_in_threadpool(_check_json, body, is_edit, settings.max_nesting)
        if path.startswith("/v1/"):
            # `curl -d` calls it a form. The origin is checked, so the type need guard nothing.
            MutableHeaders(scope=scope)["content-type"] = "application/json"
    return replaying(body, receive)


def _limited(headers: Headers, receive: Receive, limit: int) -> Receive:
    declared, size = headers.get("content-length", ""), 0
    if declared.isdecimal() and int(declared) > limit:
        raise BodyTooLarge(limit=limit)

    async def counted() -> Message:
        nonlocal size
        message = await receive()
        size += len(message.get("body", b""))
        if size > limit:
            raise BodyTooLarge(limit=limit)
        return message

    return counted


def _check_json(body: bytes, is_edit: bool, nesting: int) -> None:
    objects = body.count(b"{") + body.count(b"[")
    if is_edit and max(objects, body.count(b",")) > MAX_EDIT_VALUES:
        raise TooManyValues(limit=MAX_EDIT_VALUES)
    if objects > MAX_JSON_OBJECTS:
        raise TooManyValues(limit=MAX_JSON_OBJECTS)
    if is_deeper(body, nesting):
        raise NestedTooDeeply(limit=nesting)
    if is_edit and body.count(b":") > MAX_KEYS:
        with suppress(ValueError):  # The route says what is wrong with JSON that cannot be read.
            json.loads(body, object_pairs_hook=_refuse_wide)


def _refuse_wide(fields: list[tuple[str, object]]) -> None:
    """Nothing stops pydantic early among the keys of one object."""
    if len(fields) > MAX_KEYS:
        raise LimitExceeded(limit=MAX_KEYS, things="fields in one object")


def is_deeper(text: bytes, limit: int) -> bool:
    """Whether JSON nests more than `limit` levels, found without parsing it."""
    unescaped = text.replace(b"\\\\", b"").replace(b'\\"', b"")
    marks = unescaped.translate(_ONE_BRACKET, _NOT_STRUCTURE).replace(b'""', b"")
    brackets = b"".join(marks.split(b'"', 4 * MAX_JSON_OBJECTS)[::2])
    # Each pass takes away the innermost level.
    for _ in range(limit):
        outer = brackets.replace(b"[]", b"")
        if len(outer) == len(brackets):
            return outer.count(b"[") > limit
        brackets = outer
    return b"[" in brackets


def replaying(body: bytes, receive: Receive) -> Receive:
    """In pieces, so that other requests get a turn while a large upload is parsed."""
    starts = iter(range(0, len(body) or 1, _PIECE_BYTES))

    async def replay() -> Message:
        start = next(starts, None)
        if start is None:
            return await receive()
        await asyncio.sleep(0)
        end = start + _PIECE_BYTES
        return {"type": "http.request", "body": body[start:end], "more_body": end < len(body)}

    return replay
