"""An event's version as an ETag, and the parameters that the routes of events share."""

from typing import Annotated

from fastapi import Depends, Header, Request, Response
from pydantic import BaseModel

from pairwright.service.events.log import ChangedMeanwhile
from pairwright.service.events.repository import Events, Stored
from pairwright.service.web.dependencies import Owner, StoreDep, Visitor


async def _since(
    if_match: Annotated[
        str | None,
        Header(description="The ETag last read. 412 if what this touches has changed since."),
    ] = None,
) -> int | None:
    if if_match is None or if_match.strip() == "*":
        return None
    # Proxies that compress an answer weaken its ETag.
    version = if_match.strip().removeprefix("W/").strip('"')
    if not (version.isascii() and version.isdigit() and len(version) < 10):
        raise ChangedMeanwhile
    return int(version)


async def _own(request: Request, store: StoreDep, owner: Owner) -> Events:
    return Events(store, owner, request.state.author, getattr(request.state, "receipt", None))


async def _visible(store: StoreDep, visitor: Visitor) -> Events:
    return Events(store, visitor)


Since = Annotated[int | None, Depends(_since)]
Own = Annotated[Events, Depends(_own)]
Visible = Annotated[Events, Depends(_visible)]


def tagged(stored: Stored, body: BaseModel | str, status: int = 200) -> Response:
    text = body if isinstance(body, str) else body.model_dump_json()
    headers = {"ETag": f'"{stored.version}"', "Cache-Control": "no-cache, private"}
    return Response(text, status, headers, "application/json")
