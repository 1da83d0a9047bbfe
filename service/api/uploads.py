"""The files that a request brings, and work on them that ends when its caller leaves."""

import asyncio
from concurrent.futures import Future
from typing import Any, TypeVar

from fastapi import Request
from starlette.datastructures import FormData, UploadFile

from pairwright.exports.pairing_list import text_of
from pairwright.model.errors import InvalidField
from pairwright.model.notices import N_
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


async def read_files(request: Request, runner: Runner) -> tuple[bytes, dict[str, list[str]]]:
    """The body, or a form's file. Rounds to compare, too long for a query, go in `pairing`."""
    if not is_form(request):
        return await request.body(), {}
    async with request.form() as form:
        data = await _content(_only_file(form))
        rounds = form.getlist("pairing")
        texts = [await runner.run(text_of, await _content(part)) for part in rounds]
    names = ["" if isinstance(part, str) else part.filename or "" for part in rounds]
    return data, {"pairing": texts, "pairing_name": names} if rounds else {}


def _only_file(form: FormData) -> str | UploadFile:
    """Any other part would be passed over, and the caller would not know, so it is refused."""
    files: list[str | UploadFile] = []
    for name, part in form.multi_items():
        # A browser also sends the inputs that were left blank.
        if name == "pairing" or not (part if isinstance(part, str) else part.filename or part.size):
            continue
        if isinstance(part, str) and name != "file":
            reason = N_("this form takes only a file. Put options in the query")
            raise InvalidField(field=name, path=name, reason=reason)
        if files:
            reason = N_("this form takes only one file. Send each in a request of its own")
            raise InvalidField(field=name, path=name, reason=reason)
        files.append(part)
    return files[0] if files else ""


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
