"""The read-only page for phones and projectors, and the poster that leads to it."""

import io
import re
import threading
from dataclasses import dataclass
from functools import cached_property, lru_cache

import segno
from fastapi import Response
from markupsafe import Markup

from pairwright.exports.languages import N_
from pairwright.exports.tables import Table
from pairwright.model.seeding import alphabetical
from pairwright.model.standings.event import KNOCKOUTS
from pairwright.service.console import reports
from pairwright.service.console.forms import Field
from pairwright.service.console.pages.standings import DrawnBracket
from pairwright.service.console.routing import EVENT, Pages
from pairwright.service.console.templating import environment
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


# Those who ask at the same moment wait for the first, and then find its answer.
_WORKING_OUT = threading.Lock()


@dataclass(frozen=True)
class _Posted:
    """A table that is drawn once for everyone who looks at it."""

    table: Table
    language: str

    @cached_property
    def html(self) -> Markup:
        template = environment(self.language).get_template("posted.html")
        return Markup(template.render(table=self.table))

    def find(self, words: list[str]) -> list[dict[str, str]]:
        return [seat for name, seat in self._by_name if all(word in name for word in words)]

    @cached_property
    def _by_name(self) -> list[tuple[str, dict[str, str]]]:
        keys = [column.key for column in self.table.columns]
        seats = (dict(zip(keys, row, strict=True)) for row in self.table.texts())
        return [(alphabetical(seat["name"]), seat) for seat in seats]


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

    def posted(section: Section, view: str) -> _Posted:
        with _WORKING_OUT:
            return _posted(visit.store, visit.runner, id, version, section.id, view, visit.language)

    paired = [section for section in event.sections if section.tournament.rounds_paired]
    name = visit.query("name")[:100]
    words = alphabetical(name).replace(",", " ").split()
    found = [(s, seat) for s in paired if words for seat in posted(s, "by-name").find(words)]
    is_paired = any(section is other for other in paired)
    return visit.render(
        "live.html",
        id=id,
        version=version,
        event=event,
        section=section,
        views=views,
        view=view,
        posted=posted(section, view) if section and is_paired and view != "bracket" else None,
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


# A hall of phones asks for the same few tables the moment that a round is published.
@lru_cache(maxsize=8)
def _public_event(store: Store, id: str, version: int) -> Event:
    return Events(store, None).view(id).event


@lru_cache(maxsize=128)
def _posted(
    store: Store, runner: Runner, id: str, version: int, section: str, view: str, language: str
) -> _Posted:
    tournament = _public_event(store, id, version).section(section).tournament
    return _Posted(
        runner.call(reports.report, tournament, view, None, language).tables[0], language
    )


@pages.at(f"{EVENT}/share")
def share(visit: Visit) -> Response:
    _, server = visit.translate, _server(visit)
    if visit.query("address") and server != visit.query("address").strip().rstrip("/"):
        visit.faults["address"] = _(
            "Type an address that starts with http:// or https:// and has no path."
        )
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
