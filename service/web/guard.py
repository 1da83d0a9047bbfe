"""What every request must pass before a route sees it."""

import asyncio
import math
import re
from collections import OrderedDict
from functools import partial
from time import monotonic
from urllib.parse import urlsplit

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pairwright.model.notices import Refusal
from pairwright.service.jobs.inputs import looks_like_json
from pairwright.service.refusals import ServiceRefusal, TryLater
from pairwright.service.settings import Settings, is_loopback
from pairwright.service.store.database import Store
from pairwright.service.store.keys import LOCAL_OWNER, key_id, owner_of
from pairwright.service.web.dependencies import KeyRequired
from pairwright.service.web.problems import problem_response

_SAFE_METHODS = ("GET", "HEAD", "OPTIONS")
_PROBES = ("/healthz", "/readyz")
_CALLERS_REMEMBERED = 10_000
_BURST_SECONDS = 2
_PIECE_BYTES = 128 * 1024

_ESCAPE = re.compile(rb"\\.", re.DOTALL)
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{}'))
_ONE_BRACKET = bytes.maketrans(b"{}", b"[]")


class UnknownHost(ServiceRefusal):
    code = "unknown-host"
    message = "This server does not answer to {host!r}. Add it to PAIRWRIGHT_ALLOWED_HOSTS."
    status = 403


class ForeignOrigin(ServiceRefusal):
    code = "foreign-origin"
    message = "Pages of {origin!r} may not use this server. Add it to PAIRWRIGHT_CORS_ORIGINS."
    status = 403


class TooManyRequests(TryLater):
    code = "too-many-requests"
    message = "The limit is {limit} requests a second. Slow down, or send the work as one job."


class BodyTooLarge(Refusal):
    code = "body-too-large"
    message = "A request may hold {limit} bytes. Send a zip, or split it into several."
    kind = "limit"


class NestedTooDeeply(Refusal):
    code = "body-nested-too-deeply"
    message = "The JSON is nested more than {limit} levels deep. No valid request is."


class NulInAddress(Refusal):
    code = "nul-in-address"
    message = "The address holds a NUL character (%00). Remove it."


class Guard:
    """Checks host, origin, key, rate and body, and leaves the caller in `request.state.owner`."""

    def __init__(self, app: ASGIApp, settings: Settings, store: Store) -> None:
        self._app = app
        self._settings = settings
        self._store = store
        self._rate = RateLimit(settings.request_rate) if settings.request_rate else None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["path"] in _PROBES:
            return await self._app(scope, receive, send)
        headers = Headers(scope=scope)
        try:
            self._check_host(headers)
            self._check_origin(scope["method"], headers)
            scope.setdefault("state", {}).update(await self._admit(scope, headers))
            if "\0" in scope["path"] or b"%00" in scope["query_string"]:
                raise NulInAddress()
            body = await self._read_body(headers, receive)
        except Refusal as refusal:
            return await problem_response(refusal)(scope, receive, send)
        if body is not None:
            if scope["path"].startswith("/v1/") and looks_like_json(body):
                # `curl -d` calls it a form. The origin is checked, so the type need guard nothing.
                MutableHeaders(scope=scope)["content-type"] = "application/json"
            await self._app(scope, _replaying(body, receive), send)
        return None

    def _check_host(self, headers: Headers) -> None:
        """A page can point its own name at 127.0.0.1, but cannot hide that name."""
        allowed = self._settings.allowed_hosts
        if self._settings.needs_keys and not allowed:
            return
        host = headers.get("host", "")
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            name = ""
        if not is_loopback(name) and name not in allowed:
            raise UnknownHost(host=host[:200])

    def _check_origin(self, method: str, headers: Headers) -> None:
        """Browsers say which page a request comes from. Other clients send neither header."""
        origin = headers.get("origin", "").lower()
        site = headers.get("sec-fetch-site")
        allowed = self._settings.cors_origins
        # "*" is honoured only where every caller must show a key.
        if origin in allowed or (
            "*" in allowed and "authorization" in headers and self._settings.needs_keys
        ):
            return
        if site == "same-origin" or origin.partition("://")[2] == headers.get("host", "").lower():
            return
        if method in _SAFE_METHODS and (not origin or self._settings.needs_keys):
            return
        if origin or site not in (None, "none"):
            raise ForeignOrigin(origin=origin[:200])

    async def _admit(self, scope: Scope, headers: Headers) -> dict[str, str | None]:
        scheme, _, key = headers.get("authorization", "").partition(" ")
        key = key.strip() if scheme.lower() == "bearer" else ""
        if key:
            owner = await run_in_threadpool(owner_of, self._store, key)
        else:
            owner = None if self._settings.needs_keys else LOCAL_OWNER
        if self._rate:
            self._rate.spend(owner or f"address:{(scope.get('client') or ('',))[0]}")
        changes = scope["method"] not in _SAFE_METHODS and scope["path"].startswith("/v1/")
        # Refused here, so that nobody without a key has a body read.
        if owner is None and (key or changes):
            raise KeyRequired()
        return {"owner": owner, "author": key_id(key) if key else "api"}

    async def _read_body(self, headers: Headers, receive: Receive) -> bytes | None:
        """The whole body, or None if the client left."""
        limit = self._settings.max_body_bytes
        declared = headers.get("content-length", "")
        if declared.isdecimal() and int(declared) > limit:
            raise BodyTooLarge(limit=limit)
        chunks, size, more = [], 0, True
        while more:
            message = await receive()
            if message["type"] == "http.disconnect":
                return None
            chunks.append(message.get("body", b""))
            size += len(chunks[-1])
            if size > limit:
                raise BodyTooLarge(limit=limit)
            more = message.get("more_body", False)
        body = b"".join(chunks)
        await self._check_nesting(body)
        return body

    async def _check_nesting(self, body: bytes) -> None:
        if not looks_like_json(body):
            return
        check = partial(is_deeper, body, self._settings.max_nesting)
        if check() if len(body) <= _PIECE_BYTES else await run_in_threadpool(check):
            raise NestedTooDeeply(limit=self._settings.max_nesting)


def is_deeper(text: bytes, limit: int) -> bool:
    """Whether JSON nests more than `limit` levels, found without parsing it."""
    marks = _ESCAPE.sub(b"", text).translate(_ONE_BRACKET, _NOT_STRUCTURE).replace(b'""', b"")
    brackets = b"".join(marks.split(b'"')[::2])
    # Each pass takes away the innermost level.
    for _ in range(limit):
        outer = brackets.replace(b"[]", b"")
        if len(outer) == len(brackets):
            return outer.count(b"[") > limit
        brackets = outer
    return b"[" in brackets


def _replaying(body: bytes, receive: Receive) -> Receive:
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


class RateLimit:
    """A token bucket for each caller. It belongs to one event loop, so it needs no lock."""

    def __init__(self, per_second: int) -> None:
        self._per_second = per_second
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def spend(self, caller: str) -> None:
        now = monotonic()
        tokens, then = self._buckets.pop(caller, (math.inf, now))
        tokens = min(tokens + (now - then) * self._per_second, self._per_second * _BURST_SECONDS)
        self._buckets[caller] = (tokens - 1 if tokens >= 1 else tokens, now)
        if len(self._buckets) > _CALLERS_REMEMBERED:
            self._buckets.popitem(last=False)
        if tokens < 1:
            raise TooManyRequests(limit=self._per_second)
