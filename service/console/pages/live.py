"""The read-only page for phones and projectors, and the poster that leads to it."""

import io
import re
from functools import lru_cache

import segno
from fastapi import Response

from pairwright.exports.languages import N_
from pairwright.model.notices import Refusal
from pairwright.model.seeding import alphabetical
from pairwright.model.standings.event import KNOCKOUTS
from pairwright.service.console import reports
from pairwright.service.console.forms import Field
from pairwright.service.console.pages.standings import DrawnBracket
from pairwright.service.console.routing import EVENT, Pages
from pairwright.service.console.visits import Visit
from pairwright.service.events.changes import ChangeEvent
from pairwright.service.events.event import Event, Section
from pairwright.service.events.repository import Events
from pairwright.service.runner import Runner
from pairwright.service.settings import is_loopback
from pairwright.service.store.database import Store

pages = Pages()

_MOST_FOUND = 8
_ADDRESS = Field(
    "address",
    N_("Address of this server"),
    help=N_("As phones reach it, such as http://192.168.1.20:8000."),
)
_SERVER = re.compile(r"https?://[\w.:\[\]-]{1,200}", re.ASCII)


@pages.at("/live/{event}", is_public=True)
def live(visit: Visit) -> Response:
    """Even its owner sees it as a stranger does. A poll that finds no change reads no document."""
    id = visit.path("event")
    version = Events(visit.store, None).version(id)
    if visit.is_partial and visit.query_number("seen") == version:
        return Response(status_code=204)
    event = _public_event(visit.store, id, version)
    chosen = [section for section in event.sections if section.id == visit.query("section")]
    section = next(iter(chosen or event.sections), None)
    views = _views(section)
    view = visit.query("view") if visit.query("view") in views else "pairings"

    def report(section: Section, view: str) -> reports.Report:
        return _report(visit.store, visit.runner, id, version, section.id, view, visit.language)

    paired = [section for section in event.sections if section.tournament.rounds_paired]
    name = visit.query("name")[:100]
    words = alphabetical(name).replace(",", " ").split()
    found = [(s, seat) for s in paired if words for seat in _seats(report(s, "by-name"), words)]
    is_paired = any(section is other for other in paired)
    return visit.render(
        "live.html",
        id=id,
        version=version,
        event=event,
        section=section,
        views=views,
        view=view,
        report=report(section, view) if section and is_paired and view != "bracket" else None,
        bracket=DrawnBracket(section.tournament) if section and view == "bracket" else None,
        name=name,
        found=found[:_MOST_FOUND],
        is_screen=bool(visit.query("screen")),
    )


def _views(section: Section | None) -> dict[str, str]:
    views = {"pairings": N_("Pairings"), "standings": N_("Standings")}
    if section and section.tournament.system in KNOCKOUTS and section.tournament.rounds_paired:
        return views | {"bracket": N_("Bracket")}
    return views | {"crosstable": N_("Crosstable")}


def _seats(report: reports.Report, words: list[str]) -> list[dict[str, str]]:
    table = report.tables[0]
    keys = [column.key for column in table.columns]
    seats = (dict(zip(keys, row, strict=True)) for row in table.texts())
    return [seat for seat in seats if all(word in alphabetical(seat["name"]) for word in words)]


# A hall of phones asks for the same few tables the moment that a round is published.
@lru_cache(maxsize=8)
def _public_event(store: Store, id: str, version: int) -> Event:
    return Events(store, None).view(id).event


@lru_cache(maxsize=128)
def _report(
    store: Store, runner: Runner, id: str, version: int, section: str, view: str, language: str
) -> reports.Report:
    tournament = _public_event(store, id, version).section(section).tournament
    return runner.call(reports.report, tournament, view, None, language)


class NotAnAddress(Refusal):
    code = "form-not-an-address"
    message = "Type an address that starts with http:// or https:// and has no path."


@pages.at(f"{EVENT}/share")
def share(visit: Visit) -> Response:
    server = _server(visit)
    if visit.query("address") and server != visit.query("address").strip().rstrip("/"):
        visit.faults["address"] = visit.translate(NotAnAddress.message)
    return visit.render(
        "share.html",
        fields=[_ADDRESS],
        server=server,
        listens_on_loopback=is_loopback(visit.settings.host),
        is_local_address=is_loopback(re.sub(r"^\w+://\[?|\]?(:\d+)?$", "", server)),
    )


@share.action
def make_public(visit: Visit) -> None:
    visit.change(ChangeEvent(public=bool(visit.text("public"))), even_if_stale=True)


@pages.at(f"{EVENT}/share/code.svg")
def qr_code(visit: Visit) -> Response:
    picture = io.BytesIO()
    code = segno.make(f"{_server(visit)}/live/{visit.stored.id}", error="m", micro=False)
    code.save(picture, kind="svg", scale=8, light="#fff")
    return Response(picture.getvalue(), media_type="image/svg+xml")


def _server(visit: Visit) -> str:
    given = visit.query("address").strip().rstrip("/")
    return given if _SERVER.fullmatch(given) else str(visit.request.base_url).rstrip("/")
