"""Routes that act on all the sections of an event at once."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel

from pairwright.service.api.answers import answer, file_answer
from pairwright.service.api.versions import Own, Since, tagged
from pairwright.service.events.by_table import EnterAtTables
from pairwright.service.events.changes import Change
from pairwright.service.events.festival import (
    Arrival,
    Attendee,
    CheckInArrivals,
    CloseCheckIns,
    SectionWait,
    WithdrawMany,
    arrivals,
    forfeits,
    waits,
)
from pairwright.service.events.printing import PrintAllOptions, print_all
from pairwright.service.events.repository import Events
from pairwright.service.events.views import Outline, outline
from pairwright.service.web.dependencies import RunnerDep

router = APIRouter(prefix="/v1/events/{event}", tags=["Events"])


class Overview(BaseModel):
    sections: list[SectionWait]


class CheckInList(BaseModel):
    entrants: list[Arrival]


class ForfeitList(BaseModel):
    entrants: list[Attendee]


@router.get("/overview", response_model=Overview)
def read_overview(events: Own, event: str) -> Response:
    """What each section waits for."""
    stored = events.read(event)
    return tagged(stored, Overview(sections=waits(stored.event)))


@router.get("/check-in", response_model=CheckInList)
def read_check_in(events: Own, event: str) -> Response:
    """Everyone who has a round to come, in alphabetical order."""
    stored = events.read(event)
    return tagged(stored, CheckInList(entrants=arrivals(stored.event)))


@router.post("/check-in", response_model=Outline)
def check_in(events: Own, event: str, ticks: CheckInArrivals, since: Since) -> Response:
    """Tick arrivals. Someone who was left out is paired again from the next round."""
    return _changed(events, event, ticks, since)


@router.post("/check-in/close", response_model=Outline)
def close_check_in(
    events: Own, event: str, closing: Annotated[CloseCheckIns, Query()], since: Since
) -> Response:
    """Leave out those who are expected and have not checked in. The warnings name them."""
    return _changed(events, event, closing, since)


@router.get("/forfeits", response_model=ForfeitList)
def read_forfeits(events: Own, event: str) -> Response:
    """Those who forfeited their section's last round, and would be paired again."""
    stored = events.read(event)
    return tagged(stored, ForfeitList(entrants=forfeits(stored.event)))


@router.post("/withdrawals", response_model=Outline)
def withdraw_many(events: Own, event: str, withdrawals: WithdrawMany, since: Since) -> Response:
    return _changed(events, event, withdrawals, since)


@router.post("/results", response_model=Outline)
def enter_results_by_table(events: Own, event: str, entry: EnterAtTables, since: Since) -> Response:
    """Results by table number, in whichever section plays there. All are kept, or none."""
    return _changed(events, event, entry, since)


@router.get("/print", response_class=Response, responses=file_answer("A PDF."))
def print_all_sections(
    events: Own, runner: RunnerDep, event: str, options: Annotated[PrintAllOptions, Query()]
) -> Response:
    """One PDF for all sections. One that cannot be printed is named in the warnings."""
    whole = events.read(event).event
    return answer(runner.call(print_all, whole, options), f"{whole.name} {options.sheet}")


def _changed(events: Events, event: str, change: Change, since: int | None) -> Response:
    stored = events.change(event, change, since)
    return tagged(stored, outline(stored))
