"""Routes that split an entry list into groups, and start the phase after them."""

import json
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from pairwright.exports import read, write
from pairwright.exports.languages import translator
from pairwright.model.document import Tournament
from pairwright.model.errors import InvalidField
from pairwright.model.groups import GROUP_NAME, snake_groups
from pairwright.model.notices import N_
from pairwright.model.phases import phase_warnings
from pairwright.service.api.answers import EXAMPLE, answer, file_body
from pairwright.service.api.uploads import read_files
from pairwright.service.api.versions import Own, Since, tagged
from pairwright.service.events.event import Event, SectionId
from pairwright.service.events.importing import read_event
from pairwright.service.events.phases import GroupOptions, SplitIntoGroups, StartPhase
from pairwright.service.events.views import Outline, outline
from pairwright.service.tasks.next_phase import PhaseOptions, phase_of
from pairwright.service.tasks.task import Output, as_output
from pairwright.service.web.dependencies import Owner, RunnerDep

router = APIRouter(prefix="/v1")


@router.post("/groups", tags=["Stateless"], response_model=Event, openapi_extra=file_body(EXAMPLE))
async def draw_groups(
    request: Request, options: Annotated[GroupOptions, Query()], runner: RunnerDep, _: Owner
) -> Response:
    """Split an entry list into groups. The answer is an event, with a section for each."""
    data, _rounds = await read_files(request, runner)
    return answer(await runner.run(groups_from, data, options), "groups")


@router.post(
    "/next-phase",
    tags=["Stateless"],
    response_model=Tournament,
    openapi_extra=file_body(EXAMPLE, "Tournament", "Event"),
)
async def next_phase(
    request: Request, options: Annotated[PhaseOptions, Query()], runner: RunnerDep, _: Owner
) -> Response:
    """The document of a later phase. Send one tournament, or an event whose sections are groups."""
    data, _rounds = await read_files(request, runner)
    return answer(await runner.run(phase_from, data, options), "next-phase")


@router.post("/events/{event}/next-phase", tags=["Events"], status_code=201, response_model=Outline)
def add_next_phase(events: Own, event: str, phase: StartPhase, since: Since) -> Response:
    """Add a section for the top of one section, or of each of several. It comes last."""
    stored = events.change(event, phase, since)
    return tagged(stored, outline(stored), 201)


@router.post(
    "/events/{event}/sections/{section}/groups",
    tags=["Sections"],
    status_code=201,
    response_model=Outline,
)
def split_section(
    events: Own, event: str, section: SectionId, options: GroupOptions, since: Since
) -> Response:
    """Put groups in the place of a section that has not started."""
    stored = events.change(event, SplitIntoGroups(section=section, **dict(options)), since)
    return tagged(stored, outline(stored), 201)


def groups_from(data: bytes, options: GroupOptions) -> Output:
    reading, name = read(data), translator(options.language)(GROUP_NAME)
    groups, warnings = snake_groups(
        reading.tournament,
        options.count,
        options.system,
        total_rounds=options.total_rounds,
        name=name,
    )
    event = Event(name=reading.tournament.name)
    for group in groups:
        event = event.adding(group)
    text = json.dumps(event.as_data(), ensure_ascii=False)
    return Output(text.encode(), "application/json", ".json", reading.warnings + warnings)


def phase_from(data: bytes, options: PhaseOptions) -> Output:
    imported = read_event(data)
    groups = [section.published for section in imported.event.sections]
    if not groups:
        raise InvalidField(field="sections", path="sections", reason=N_("give at least one group"))
    phase = phase_of(groups, options)
    phase = phase.replace(name=phase.name or imported.event.name)
    return as_output(write(phase, "json"), imported.warnings + phase_warnings(groups))
