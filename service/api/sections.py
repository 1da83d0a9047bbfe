"""Routes for one section of a stored event."""

import json
from collections.abc import Callable
from typing import Annotated, Any

from fastapi import APIRouter, Body, Path, Query, Response
from pydantic import FailFast, Field

from pairwright.exports.files import Reading
from pairwright.exports.json_document import stored_form
from pairwright.model.analysis import Repair
from pairwright.model.document import MAX_PLAYERS, MAX_ROUNDS, Tournament
from pairwright.model.document.base import MAX_BOARDS, MAX_TABLE
from pairwright.model.edits import AnyEdit, EnterResult, EnterResults, Unpair
from pairwright.model.edits.results import GameResult, Reported
from pairwright.service.api.answers import answer, responses_of, within_limit
from pairwright.service.api.events import PairRequest
from pairwright.service.api.versions import Own, Since, Visible, tagged
from pairwright.service.events.changes import EditSection, Publish, RemoveSection
from pairwright.service.events.event import SectionId
from pairwright.service.events.pairing import pair_sections
from pairwright.service.events.public import PUBLIC_SHEETS, PUBLIC_TASKS
from pairwright.service.events.repair import RepairRequest, propose_repair, repair_section
from pairwright.service.events.views import (
    Outline,
    RoundView,
    outline,
    report,
    round_view,
)
from pairwright.service.tasks import TASK_NAMES, task_named
from pairwright.service.tasks.repair import RepairOptions, show_repair
from pairwright.service.tasks.task import Parameters
from pairwright.service.web.dependencies import RunnerDep, SettingsDep

router = APIRouter(prefix="/v1/events/{event}/sections/{section}", tags=["Sections"])

MAX_EDITS = 1000

RoundInPath = Annotated[int, Path(ge=1, le=MAX_ROUNDS)]


class NewResult(Reported, Parameters):
    board: int | None = Field(None, ge=1, le=MAX_BOARDS, description="A board of a team match.")


@router.get("", response_model=Tournament)
def read_section(events: Visible, event: str, section: SectionId) -> Response:
    """The section's tournament document. For its owner that includes a draft."""
    stored = events.view(event)
    document = stored_form(stored.event.section(section).tournament)
    return tagged(stored, json.dumps(document, ensure_ascii=False))


@router.delete("", response_model=Outline)
def remove_section(events: Own, event: str, section: SectionId, since: Since) -> Response:
    stored = events.change(event, RemoveSection(section=section), since)
    return tagged(stored, outline(stored))


@router.post("/edits", response_model=Outline)
def edit_section(
    events: Own,
    event: str,
    section: SectionId,
    edits: Annotated[
        list[AnyEdit],
        FailFast(),
        Body(
            max_length=MAX_EDITS, examples=[[{"op": "book-bye", "player": "ana", "kind": "half"}]]
        ),
    ],
    since: Since,
) -> Response:
    """Enter, withdraw, reseed, book, force, swap and more. Either all are made or none."""
    stored = events.change(event, EditSection(section=section, edits=edits), since)
    return tagged(stored, outline(stored))


@router.post("/pair", response_model=RoundView)
def pair_section(
    events: Own,
    runner: RunnerDep,
    settings: SettingsDep,
    event: str,
    section: SectionId,
    request: Annotated[PairRequest, Query()],
    since: Since,
) -> Response:
    """Make a draft of the next round. Asking twice gives the same draft."""
    options = within_limit(dict(request), settings)
    stored = pair_sections(events, runner, event, section, since=since, **options).stored
    return tagged(stored, round_view(stored.event.section(section)))


@router.post("/repair", response_model=Repair)
def repair_last_round(
    events: Own,
    runner: RunnerDep,
    settings: SettingsDep,
    event: str,
    section: SectionId,
    request: Annotated[RepairRequest, Query()],
    since: Since,
) -> Response:
    """Mend the last round with the fewest changes, and keep it. GET only shows the repair."""
    within_limit(dict(request), settings)
    return tagged(*repair_section(events, runner, event, section, request, since=since))


@router.post("/publish", response_model=RoundView)
def publish_section(events: Own, event: str, section: SectionId, since: Since) -> Response:
    stored = events.change(event, Publish(section=section), since)
    return tagged(stored, round_view(stored.event.section(section)))


@router.get("/rounds/{round}", response_model=RoundView)
def read_round(events: Visible, event: str, section: SectionId, round: RoundInPath) -> Response:
    stored = events.view(event)
    return tagged(stored, round_view(stored.event.section(section), round, is_own=stored.is_own))


@router.delete("/rounds/{round}", response_model=Outline)
def unpair_round(
    events: Own,
    event: str,
    section: SectionId,
    round: RoundInPath,
    since: Since,
    discard_results: bool = False,
) -> Response:
    """Un-pair the last round. Requested byes and forced pairs stay."""
    edit = Unpair(round=round, discard_results=discard_results)
    stored = events.change(event, EditSection(section=section, edits=[edit]), since)
    return tagged(stored, outline(stored))


@router.put("/rounds/{round}/tables/{table}/result", response_model=Outline)
def enter_result(
    events: Own,
    event: str,
    section: SectionId,
    round: RoundInPath,
    table: Annotated[int, Path(ge=1, le=MAX_TABLE)],
    result: NewResult,
    since: Since,
) -> Response:
    """Enter or correct a result. With If-Match, only a change to this very game conflicts."""
    edit = EnterResult(round=round, table=table, **result.model_dump(exclude_unset=True))
    stored = events.change(event, EditSection(section=section, edits=[edit]), since)
    return tagged(stored, outline(stored))


@router.post("/rounds/{round}/results", response_model=Outline)
def enter_results(
    events: Own,
    event: str,
    section: SectionId,
    round: RoundInPath,
    results: Annotated[list[GameResult], FailFast(), Body(min_length=1, max_length=MAX_PLAYERS)],
    since: Since,
) -> Response:
    """Enter or correct many results, each by its table or by a player. All are kept, or none."""
    edit = EnterResults(round=round, results=results)
    stored = events.change(event, EditSection(section=section, edits=[edit]), since)
    return tagged(stored, outline(stored))


def _report_route(name: str) -> Callable[[Callable[..., Response]], object]:
    task = task_named(name)
    return router.get(
        f"/{name}",
        operation_id=f"section_{name.replace('-', '_')}",
        summary=task.summary,
        responses=responses_of(task),
        response_class=Response,
    )


@_report_route("repair")
def preview_repair(
    events: Own,
    runner: RunnerDep,
    settings: SettingsDep,
    event: str,
    section: SectionId,
    options: Annotated[RepairOptions, Query()],
) -> Response:
    # Not the task itself: only the event knows which tables the repair would get.
    stored = events.read(event)
    chosen = stored.event.section(section)
    within_limit(dict(options), settings)
    request = RepairRequest(**{key: getattr(options, key) for key in RepairRequest.model_fields})
    found = propose_repair(runner, stored.event, section, request)
    return answer(show_repair(Reading(chosen.tournament, "json"), found, options), chosen.name)


def _add_report(name: str) -> None:
    task = task_named(name)

    @_report_route(name)
    def route(
        events: Visible if name in PUBLIC_TASKS else Own,  # type: ignore[valid-type]
        runner: RunnerDep,
        settings: SettingsDep,
        event: str,
        section: SectionId,
        options: Annotated[task.options, Query()],  # type: ignore[name-defined]
    ) -> Response:
        is_public = name in PUBLIC_TASKS and getattr(options, "sheet", "pairings") in PUBLIC_SHEETS
        stored = events.view(event) if is_public else events.read(event)
        chosen = stored.event.section(section)
        given: dict[str, Any] = within_limit(options.model_dump(exclude_unset=True), settings)
        return answer(report(runner, chosen, name, given, stored.event.name), chosen.name)


for _name in TASK_NAMES:
    if _name not in ("pair", "repair"):
        _add_report(_name)
