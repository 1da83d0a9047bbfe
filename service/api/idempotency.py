"""A change that is sent again with its Idempotency-Key gets the first answer."""

import asyncio
import hashlib
from datetime import timedelta
from typing import Any

import sqlalchemy as sa
from fastapi import Request, Response
from starlette.concurrency import run_in_threadpool
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pairwright.model.notices import Refusal
from pairwright.service.settings import Settings
from pairwright.service.store.database import Store
from pairwright.service.store.receipts import AlreadyDone, Receipt
from pairwright.service.store.schema import now
from pairwright.service.web.bodies import replaying
from pairwright.service.web.problems import problem_response

MAX_KEY_LENGTH = 255

# An answer that has not followed its change by then went with a server that was killed.
_ANSWER_WAIT = timedelta(seconds=10)
_STORED = ("/v1/events", "/v1/jobs/", "/v1/rating-lists", "/v1/webhooks/")
_KEPT_HEADERS = ("content-type", "etag", "location", "cache-control")


class BadKey(Refusal):
    code = "bad-idempotency-key"
    message = "An Idempotency-Key has at most {limit} characters. A UUID is a good one."


def takes_key(method: str, path: str) -> bool:
    """A new job keeps its own key, for as long as the job is kept."""
    return method in ("POST", "PUT", "PATCH", "DELETE") and path.startswith(_STORED)


class Idempotent:
    """Only a success is kept, so a request that was refused may be put right under its key."""

    def __init__(self, app: ASGIApp, settings: Settings, store: Store) -> None:
        self._app = app
        self._store = store
        self._lasting = timedelta(days=settings.retention_days)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and takes_key(scope["method"], scope["path"]):
            request = Request(scope, receive)
            if key := request.headers.get("idempotency-key"):
                try:
                    response = await self._once(request, key)
                except Refusal as refusal:
                    response = problem_response(refusal)
                return await response(scope, receive, send)
        return await self._app(scope, receive, send)

    async def _once(self, request: Request, key: str) -> Response:
        if len(key) > MAX_KEY_LENGTH:
            raise BadKey(limit=MAX_KEY_LENGTH)
        fingerprint = await run_in_threadpool(_fingerprint, request, await request.body())
        receipt = request.state.receipt = Receipt(request.state.owner, key, fingerprint)
        if first := await self._first_answer(receipt):
            return first
        response = await self._answer(request)
        if response.status_code >= 400:
            # Its twin, sent at the same moment, may be why it was refused.
            return (not receipt.is_issued and await self._first_answer(receipt)) or response
        headers = {name: value for name, value in response.headers.items() if name in _KEPT_HEADERS}
        answer = {"status": response.status_code, "headers": headers, "body": response.body}
        if request.method != "DELETE" and (event := request.path_params.get("event")):
            answer["event_id"] = event  # So that the answer goes when the event does.
        if await run_in_threadpool(receipt.keep, self._store, self._lasting, answer):
            return response
        return await self._first_answer(receipt) or response

    async def _answer(self, request: Request) -> Response:
        messages: list[Message] = []

        async def collect(message: Message) -> None:
            messages.append(message)

        await self._app(request.scope, replaying(await request.body(), request.receive), collect)
        start, *parts = messages
        response = Response(b"".join(part.get("body", b"") for part in parts), start["status"])
        response.raw_headers = start["headers"]
        return response

    async def _first_answer(self, receipt: Receipt) -> Response | None:
        row: sa.Row[Any] | None
        while row := await run_in_threadpool(receipt.find, self._store):
            if row.status:
                return Response(row.body, row.status, row.headers | {"Idempotent-Replayed": "true"})
            if now() > row.made_at + _ANSWER_WAIT:
                raise AlreadyDone(event=row.event_id)
            await asyncio.sleep(0.05)
        return None


def _fingerprint(request: Request, body: bytes) -> str:
    """A client draws a new boundary each time that it sends a form."""
    if boundary := request.headers.get("content-type", "").partition("boundary=")[2].strip('"'):
        body = body.replace(f"--{boundary}".encode("latin-1"), b"--")
    query = sorted(request.query_params.multi_items(), key=lambda item: item[0])
    return hashlib.sha256(
        ascii((request.method, request.url.path, query)).encode() + body
    ).hexdigest()
