"""Routes for rating lists, and for the entries of a stored event as a whole."""

import io
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Query, Request, Response
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool

from pairwright.exports.rating_lists import ListKind
from pairwright.exports.spreadsheets.entries import column_choices, read_sections
from pairwright.model.document.standings_rules import Speed
from pairwright.model.entry_limits import entry_flags
from pairwright.model.errors import InvalidField
from pairwright.model.games import GAMES
from pairwright.model.notices import Notice
from pairwright.service.api.answers import BYTES
from pairwright.service.api.uploads import read_files
from pairwright.service.api.versions import Own, Since, tagged
from pairwright.service.events.repository import Events, Stored
from pairwright.service.registration.list_search import ListedPlayer
from pairwright.service.registration.list_updates import confirmed_fields, list_update
from pairwright.service.registration.proposals import EditEntries, EntryPreview, sections_of
from pairwright.service.registration.rating_lists import RatingList, RatingLists
from pairwright.service.registration.sign_ups import game_of, sign_up_changes
from pairwright.service.tasks.task import Parameters, Texts
from pairwright.service.web.dependencies import Owner, RunnerDep, StoreDep

router = APIRouter(prefix="/v1", tags=["Entries"])


def _file_body(description: str) -> dict[str, Any]:
    content = {"application/octet-stream": BYTES}
    return {"requestBody": {"required": True, "description": description, "content": content}}


async def _lists(store: StoreDep, owner: Owner) -> RatingLists:
    return RatingLists(store, owner)


async def _file(request: Request, runner: RunnerDep, _: Owner) -> bytes:
    return (await read_files(request, runner))[0]


Lists = Annotated[RatingLists, Depends(_lists)]
File = Annotated[bytes, Depends(_file)]


class ListRequest(Parameters):
    speed: Speed | None = Field(
        None, description="Of a FIDE list with one rating. Left out: told from the zip's content."
    )
    file_name: str = Field("", max_length=200, description="Kept, to show which month it is.")


class SearchRequest(Parameters):
    q: str = Field(max_length=200, description="An id, or the words of a name in any order.")
    game: Literal["chess", "go"] | None = Field(None, description="Left out: that of the list.")
    speed: Speed | None = Field(None, description="Left out: that of the list.")
    limit: int = Field(10, ge=1, le=100)


class Choices(Parameters):
    apply: bool = Field(False, description="Make the changes. Otherwise they are only shown.")
    skip: Texts = Field([], max_length=1000, description="Keys or kinds of proposal to leave out.")


class UpdateRequest(Choices):
    choose: Texts = Field(
        [], max_length=1000, description="KEY=FEDERATION_ID, to say who an unclear player is."
    )


class SheetRequest(Choices):
    also: Texts = Field(
        [], max_length=1000, description="Keys of those gone to take out, or `gone`."
    )
    section: str | None = Field(
        None, description="For a sheet that names none. Left out: by limits."
    )
    column: Texts = Field([], max_length=64, description="What a column holds, as HEADING=FIELD.")
    encoding: str | None = Field(None, description="Of a CSV file.")


class EntryFlags(BaseModel):
    flags: list[Notice]


@router.post(
    "/rating-lists",
    status_code=201,
    openapi_extra=_file_body("FIDE's list as TXT or XML, or the EGD's. It may be zipped."),
)
def load_rating_list(
    lists: Lists, data: File, options: Annotated[ListRequest, Query()]
) -> RatingList:
    """It replaces the list of its kind. FIDE's whole list takes up to a minute."""
    return lists.load_apart(io.BytesIO(data), options.file_name, options.speed)


@router.get("/rating-lists")
def list_rating_lists(lists: Lists) -> list[RatingList]:
    return lists.loaded()


@router.get("/rating-lists/players")
def find_players(lists: Lists, options: Annotated[SearchRequest, Query()]) -> list[ListedPlayer]:
    """Exact names first, then the strongest. Accents do not count, and a word may be only begun."""
    game, speed = lists.usual_search()
    game = GAMES[options.game] if options.game else game
    with lists.searching(game, options.speed or speed) as search:
        return search.offers(options.q, options.limit)


@router.delete("/rating-lists/{kind}", status_code=204)
def remove_rating_list(lists: Lists, kind: ListKind) -> None:
    lists.remove(kind)


@router.post("/events/{event}/rating-list-update", response_model=EntryPreview)
def update_from_rating_list(
    events: Own, lists: Lists, event: str, options: Annotated[UpdateRequest, Query()], since: Since
) -> Response:
    """Each section's players against the list for its speed. Namesakes are never guessed."""
    if not all("=" in choice for choice in options.choose):
        raise InvalidField(field="choose", path="choose", reason="write it as KEY=FEDERATION_ID")
    ids = dict(choice.rsplit("=", 1) for choice in options.choose)
    stored = events.read(event)
    preview = list_update(lists, sections_of(stored.event), ids)
    return _answer(events, stored, preview, options, since)


@router.post(
    "/events/{event}/entries",
    response_model=EntryPreview,
    openapi_extra=_file_body("The sign-up sheet, as CSV or XLSX."),
)
async def import_entries(
    events: Own,
    lists: Lists,
    runner: RunnerDep,
    event: str,
    data: File,
    options: Annotated[SheetRequest, Query()],
    since: Since,
) -> Response:
    """Who is new, changed or gone on the sign-up sheet. Sending it twice doubles nobody."""
    stored = await run_in_threadpool(events.read, event)
    into = stored.event.section(options.section).id if options.section else None
    sections, columns = sections_of(stored.event), column_choices(options.column)
    sheet = await runner.run(
        read_sections, data, encoding=options.encoding, game=game_of(sections), columns=columns
    )
    confirmed = await run_in_threadpool(confirmed_fields, lists, sections)
    preview = await runner.run(sign_up_changes, sections, sheet, confirmed, into)
    return await run_in_threadpool(_answer, events, stored, preview, options, since)


@router.get("/events/{event}/entry-flags")
def read_entry_flags(events: Own, event: str) -> EntryFlags:
    """Anyone outside a section's limits, or in two sections that play at once."""
    return EntryFlags(flags=entry_flags([*sections_of(events.read(event).event).values()]))


def _answer(
    events: Events, stored: Stored, preview: EntryPreview, options: Choices, since: int | None
) -> Response:
    """The proposals were made for this version, so they are refused if its entries have changed."""
    chosen = preview.chosen(options.skip, getattr(options, "also", ()))
    if options.apply and chosen:
        stored = events.change(stored.id, EditEntries.of(chosen), since or stored.version)
        preview.applied = [proposal.key for proposal in chosen]
        preview.warnings += stored.warnings
    return tagged(stored, preview)
