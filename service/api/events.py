"""Routes for stored events as a whole."""

import json
from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool

from pairwright.exports.spreadsheets.entries import column_choices
from pairwright.model.document import MAX_ROUNDS, GameName, SystemName
from pairwright.model.document.base import RoundNumber, Text
from pairwright.model.errors import InvalidField
from pairwright.model.notices import N_
from pairwright.model.pairing import SolverName
from pairwright.model.presets import PresetName
from pairwright.model.systems import SYSTEMS
from pairwright.service.api.answers import EXAMPLE, file_body, within_limit
from pairwright.service.api.uploads import read_files
from pairwright.service.api.versions import Own, Since, Visible, tagged
from pairwright.service.events.changes import AddSections, ChangeEvent, MovePlayer, Publish
from pairwright.service.events.event import Event, Section
from pairwright.service.events.importing import Imported, read_event, settled
from pairwright.service.events.log import Logged
from pairwright.service.events.pairing import pair_sections
from pairwright.service.events.repository import Listed
from pairwright.service.events.views import Outline, outline
from pairwright.service.runner import Runner
from pairwright.service.tasks.task import Parameters, Seconds, Texts
from pairwright.service.web.dependencies import RunnerDep, SettingsDep
from pairwright.service.web.downloads import disposition
from pairwright.service.web.problems import Problem, problem_of

router = APIRouter(prefix="/v1/events", tags=["Events"])

Limit = Annotated[int, Query(ge=1, le=500)]
Number = Annotated[int, Query(ge=0, lt=2**31)]
LoggedVersion = Annotated[int | None, Query(ge=1, lt=2**31, description="Of a change in the log.")]


class PairRequest(Parameters):
    round: RoundNumber | None = Field(None, description="Refuse unless this is the next round.")
    again: bool = Field(False, description="Replace a draft. Otherwise it is kept.")
    solver: SolverName = "auto"
    look_ahead: bool | None = Field(None, description="Left out: `pairing.look_ahead`.")
    time_limit: Seconds | None = None


class PairedEvent(Outline):
    refused: dict[str, Problem] = Field(description="The sections that could not be paired.")


class UndoPreview(BaseModel):
    undo: Logged | None
    redo: Logged | None


class ImportRequest(Parameters):
    encoding: str | None = Field(None, description="Of an entry list in CSV.")
    column: Texts = Field(
        [], max_length=64, description="What a column of an entry list holds, as HEADING=FIELD."
    )
    game: GameName | None = None
    preset: PresetName | None = None
    system: SystemName | None = Field(None, description="Left out: the file's.")
    total_rounds: int | None = Field(None, ge=1, le=MAX_ROUNDS)


class CreateRequest(ImportRequest):
    name: Text | None = Field(None, description="Of the event. Left out: the file's.")


class SectionRequest(ImportRequest):
    name: Text | None = Field(None, description="Of the section, if the file has only one.")


async def _read(request: Request, runner: Runner, options: ImportRequest) -> Imported:
    data, _rounds = await read_files(request, runner)
    imported = await runner.run(
        read_event,
        data,
        encoding=options.encoding,
        game=options.game or (options.preset and "other"),
        teams=bool(options.system and SYSTEMS[options.system].needs_teams),
        columns=column_choices(options.column),
    )
    return await run_in_threadpool(
        settled, imported, options.system, options.total_rounds, options.preset
    )


async def _new_event(
    request: Request, runner: RunnerDep, _: Own, options: Annotated[CreateRequest, Query()]
) -> Imported:
    """A lone section without a name of its own takes the event's, so that its files have one."""
    imported = await _read(request, runner, options)
    if not options.name:
        return imported
    event = imported.event.replace(name=options.name)
    if len(event.sections) == 1 and not event.sections[0].tournament.name:
        event = event.with_section(_named(event.sections[0], options.name))
    return replace(imported, event=event)


async def _new_sections(
    request: Request, runner: RunnerDep, _: Own, options: Annotated[SectionRequest, Query()]
) -> Imported:
    imported = await _read(request, runner, options)
    if not (sections := imported.event.sections):
        raise InvalidField(
            field="players", path="players", reason=N_("give a list, even an empty one")
        )
    if not options.name:
        return imported
    if sections[1:]:
        raise InvalidField(
            field="name",
            path="name",
            reason=N_("this file has several sections, each with its own name"),
        )
    return replace(imported, event=imported.event.with_section(_named(sections[0], options.name)))


def _named(section: Section, name: str) -> Section:
    tournament = section.tournament.model_copy(update={"name": name})
    return section.model_copy(update={"tournament": tournament})


@router.post(
    "",
    status_code=201,
    response_model=Outline,
    openapi_extra=file_body(EXAMPLE, "Tournament", "Event"),
)
def create_event(events: Own, upload: Annotated[Imported, Depends(_new_event)]) -> Response:
    """From an exported event, `{"name": ...}` alone, a tournament, or any file that can be read."""
    stored = events.create(upload.event)
    response = tagged(stored, outline(replace(stored, warnings=upload.warnings)), 201)
    response.headers["Location"] = f"{router.prefix}/{stored.id}"
    return response


@router.get("")
def list_events(
    request: Request,
    events: Own,
    limit: Limit = 100,
    offset: Number = 0,
    metadata: Annotated[
        list[str] | None,
        Query(max_length=16, description="Each a KEY=VALUE of the event, a section or an entrant."),
    ] = None,
) -> list[Listed]:
    # A search that was passed over would list every event, as if each one matched.
    is_misspelt = any(name.startswith(("metadata.", "metadata[")) for name in request.query_params)
    if is_misspelt or not all("=" in entry for entry in metadata or ()):
        raise InvalidField(
            field="metadata", path="metadata", reason=N_("write it as metadata=KEY=VALUE")
        )
    return events.listed(limit, offset, metadata or ())


@router.get("/{event}", response_model=Outline)
def read_outline(events: Visible, event: str) -> Response:
    stored = events.view(event)
    return tagged(stored, outline(stored))


@router.patch("/{event}", response_model=Outline)
def change_event(events: Own, event: str, change: ChangeEvent, since: Since) -> Response:
    stored = events.change(event, change, since)
    return tagged(stored, outline(stored))


@router.delete("/{event}", status_code=204)
def delete_event(events: Own, event: str, since: Since) -> None:
    """With its log. This cannot be undone."""
    events.delete(event, since)


@router.get("/{event}/export", response_model=Event)
def export_event(events: Visible, event: str) -> Response:
    """The whole event as one file, which `POST /v1/events` takes again."""
    stored = events.view(event)
    response = tagged(stored, json.dumps(stored.event.as_data(), ensure_ascii=False))
    response.headers.update(disposition(stored.event.name, ".json"))
    return response


@router.get("/{event}/log")
def read_log(events: Own, event: str, limit: Limit = 50, before: Number = 0) -> list[Logged]:
    """The latest changes first. For more, give the last version read as `before`."""
    return events.log(event, limit, before or None)


@router.get("/{event}/undo")
def preview_undo(events: Own, event: str) -> UndoPreview:
    """Names the changes that `undo` and `redo` would act on. Nothing is changed."""
    return UndoPreview(undo=events.to_undo(event), redo=events.to_redo(event))


@router.post("/{event}/undo", response_model=Outline)
def undo(events: Own, event: str, since: Since, version: LoggedVersion = None) -> Response:
    """Take back the latest change made with this key, or any that is named by its `version`."""
    stored = events.undo(event, since, version)
    return tagged(stored, outline(stored))


@router.post("/{event}/redo", response_model=Outline)
def redo(events: Own, event: str, since: Since, version: LoggedVersion = None) -> Response:
    """Make again what was just undone with this key, or the undone change of that `version`."""
    stored = events.redo(event, since, version)
    return tagged(stored, outline(stored))


@router.post(
    "/{event}/sections",
    status_code=201,
    response_model=Outline,
    openapi_extra=file_body(EXAMPLE, "Tournament", "Event"),
)
def add_sections(
    events: Own, event: str, upload: Annotated[Imported, Depends(_new_sections)], since: Since
) -> Response:
    """From a tournament, or any file that can be read."""
    change = AddSections(sections=upload.event.sections)
    stored = events.change(event, change, since)
    return tagged(stored, outline(replace(stored, warnings=upload.warnings + stored.warnings)), 201)


@router.post("/{event}/moves", response_model=Outline)
def move_player(events: Own, event: str, move: MovePlayer, since: Since) -> Response:
    stored = events.change(event, move, since)
    return tagged(stored, outline(stored))


@router.post("/{event}/pair", response_model=PairedEvent)
def pair_all(
    events: Own,
    runner: RunnerDep,
    settings: SettingsDep,
    event: str,
    request: Annotated[PairRequest, Query()],
    since: Since,
) -> Response:
    """Give every section a draft of its next round. One that is refused stops no other."""
    options = within_limit(dict(request), settings)
    paired = pair_sections(events, runner, event, since=since, **options)
    refused = {id: problem_of(refusal) for id, refusal in paired.refused.items()}
    return tagged(paired.stored, PairedEvent(**dict(outline(paired.stored)), refused=refused))


@router.post("/{event}/publish", response_model=Outline)
def publish_all(events: Own, event: str, since: Since) -> Response:
    stored = events.change(event, Publish(), since)
    return tagged(stored, outline(stored))
