"""The files that a request brings, and work on them that ends when its caller leaves."""

import asyncio
from concurrent.futures import Future
from typing import Any, TypeVar

from fastapi import Request
from starlette.datastructures import UploadFile

from pairwright.exports.text import decode
from pairwright.service.refusals import ServiceRefusal
from pairwright.service.runner import Runner

T = TypeVar("T")


class CallerLeft(ServiceRefusal):
    code = "caller-left"
    message = "The connection was closed before the answer was ready, so the work was stopped."
    status = 408


def is_form(request: Request) -> bool:
    kind = request.headers.get("content-type", "").lower()
    return kind.startswith("multipart/form-data") and "boundary=" in kind


async def read_files(request: Request) -> tuple[bytes, dict[str, list[str]]]:
    """The body, or a form's file. Rounds to compare, too long for a query, go in `pairing`."""
    if not is_form(request):
        return await request.body(), {}
    async with request.form() as form:
        others = (part for name, part in form.multi_items() if name != "pairing")
        first = next((part for part in others if isinstance(part, UploadFile)), "")
        data = await _content(form.get("file", first))
        rounds = form.getlist("pairing")
        texts = [decode(await _content(part))[0] for part in rounds]
    names = ["" if isinstance(part, str) else part.filename or "" for part in rounds]
    return data, {"pairing": texts, "pairing_name": names} if rounds else {}


async def _content(part: str | UploadFile) -> bytes:
    return part.encode() if isinstance(part, str) else await part.read()


async def while_wanted(request: Request, runner: Runner, call: Future[T]) -> T:
    """The call's result. A client that times out and tries again must not use up the solvers."""
    answer, leaving = asyncio.wrap_future(call), asyncio.create_task(_until_closed(request))
    either: list[asyncio.Future[Any]] = [answer, leaving]
    try:
        await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
    finally:
        leaving.cancel()
        if answer.cancel():
            runner.abandon(call)
    if answer.cancelled():
        raise CallerLeft()
    return answer.result()


async def _until_closed(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
