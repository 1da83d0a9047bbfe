"""One request to the console: who asks, about which event, and what they typed."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from hashlib import sha256
from typing import Any

from fastapi import Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from starlette.datastructures import FormData, UploadFile

from pairwright.exports.languages import say, translator
from pairwright.model.document import Tournament
from pairwright.model.edits import AnyEdit
from pairwright.model.errors import InvalidField
from pairwright.model.notices import Notice, Refusal
from pairwright.service.console.flashes import Flash, flashes_of
from pairwright.service.console.forms import Field, FieldRequired
from pairwright.service.console.sessions import SignedOut, session_of
from pairwright.service.console.templating import environment, language_of
from pairwright.service.events.changes import Change, EditSection
from pairwright.service.events.event import Section
from pairwright.service.events.repository import Events, Stored
from pairwright.service.runner import Runner
from pairwright.service.settings import Settings
from pairwright.service.store.database import Store

_LOCAL_ADDRESS = re.compile(r"/(?![/\\])[!-~]*")


class Visit:
    def __init__(self, request: Request, form: FormData) -> None:
        self.request = request
        self.form = form
        self.settings: Settings = request.app.state.settings
        self.store: Store = request.app.state.store
        self.runner: Runner = request.app.state.runner
        self.session = session_of(request, self.store)
        # Undo goes by browser, since the arbiters of one event share its key.
        author = sha256(self.session.token.encode()).hexdigest()
        self.events = Events(self.store, self.session.owner, author)
        self.language = language_of(request)
        self.translate = translator(self.language)
        self.is_partial = "hx-request" in request.headers
        """Whether a part of a page is asked for, to be put in one that is open."""
        self.action = self.text("action")
        self.flashes: list[Flash] = [] if self.is_partial else flashes_of(request)
        self.refusal: Refusal | None = None
        self.faults: dict[str, str] = {}
        """What to say beside each field of the form that was sent."""
        self._fields: list[str] = []

    @property
    def owner(self) -> str:
        if self.session.owner is None:
            raise SignedOut
        return self.session.owner

    # Where it is.

    @cached_property
    def stored(self) -> Stored:
        return self.events.read(self.path("event"))

    @property
    def section(self) -> Section:
        return self.stored.event.section(self.path("section"))

    @property
    def tournament(self) -> Tournament:
        return self.section.tournament

    @property
    def is_of_teams(self) -> bool:
        """True also before the first team is entered."""
        tournament = self.tournament
        is_planned = tournament.system_info.needs_teams or bool(tournament.matches.boards)
        return bool(tournament.teams) or (is_planned and not tournament.players)

    @property
    def event_url(self) -> str:
        return f"/events/{self.stored.id}"

    @property
    def section_url(self) -> str:
        return f"{self.event_url}/sections/{self.section.id}"

    @property
    def here(self) -> str:
        query = self.request.scope["query_string"].decode("latin-1")
        path: str = self.request.scope["raw_path"].decode("latin-1").partition("?")[0]
        return f"{path}?{query}" if query else path

    def path(self, name: str) -> Any:
        return self.request.path_params[name]

    def query(self, name: str, default: str = "") -> str:
        return self.request.query_params.get(name, default)

    def query_number(self, name: str) -> int | None:
        return _number(self.query(name))

    # What was typed.

    def text(self, name: str) -> str:
        return next(iter(self.texts(name)), "")

    def number(self, name: str) -> int | None:
        return _number(self.text(name))

    def texts(self, name: str) -> list[str]:
        return [value for value in self.form.getlist(name) if isinstance(value, str)]

    def uploads(self, field: Field) -> list[tuple[str, bytes]]:
        """Each file's name and content. A file input left blank sends a part without a name."""
        self._fields.append(field.name)
        sent = [file for file in self.form.getlist(field.name) if isinstance(file, UploadFile)]
        files = [(file.filename, file.file.read()) for file in sent if file.filename]
        if field.required and not files:
            raise FieldRequired(field=field.name)
        return files

    def read(self, fields: Sequence[Field]) -> dict[str, Any]:
        """Each field's value. Every fault is noted before the first is raised."""
        self._fields += [field.name for field in fields]
        values, refusals = {}, []
        for field in fields:
            try:
                values[field.name] = field.read(self.text(field.name))
            except Refusal as refusal:
                self.faults[field.name] = say(refusal.notice, self.language)
                refusals.append(refusal)
        if refusals:
            raise refusals[0]
        return values

    def back(self, default: str = "/") -> str:
        """The address that the form wants to return to, if it is on this server."""
        address = self.text("back") or self.query("back")
        return address if _LOCAL_ADDRESS.fullmatch(address) else default

    def refuse(self, refusal: Refusal) -> None:
        """Keep a refusal for the page to show, beside its field if the form has that one."""
        self.refusal = refusal
        params = refusal.notice.params if isinstance(refusal, InvalidField) else {}
        # A fault between two settings names their part, and its English reason the settings.
        words = re.findall(r"\w+", params.get("reason", ""))
        within = [f"{refusal.field}.{word}" for word in words]
        text = say(Notice.model_validate(params.get("fault") or refusal.notice), self.language)
        for name in self._fields:
            if name in within or f".{refusal.field}".endswith(f".{name}"):
                self.faults.setdefault(name, f"{text[:1].upper()}{text[1:]}" if params else text)

    # Changes.

    @property
    def since(self) -> int | None:
        """The version of the event that the form's page showed."""
        return self.number("version")

    def change(self, change: Change, *, even_if_stale: bool = False) -> None:
        since = None if even_if_stale else self.since
        self.stored = self.events.change(self.path("event"), change, since)
        self.warn(self.stored.warnings)

    def edit(self, *edits: AnyEdit, even_if_stale: bool = False) -> None:
        change = EditSection(section=self.section.id, edits=list(edits))
        self.change(change, even_if_stale=even_if_stale)

    # The answer.

    def tell(self, text: str) -> None:
        self.flashes.insert(0, Flash("done", text))

    def warn(self, notices: Iterable[Notice]) -> None:
        self.flashes += [Flash("warning", say(notice, self.language)) for notice in notices]

    def render(self, template: str, **context: Any) -> Response:
        context["refused"] = sentences(self.refusal) if self.refusal else []
        page = environment(self.language).get_template(template).render(visit=self, **context)
        self.flashes = []
        return HTMLResponse(page)


def sentences(refusal: Refusal) -> list[Notice]:
    """All that a refusal says. The message of an impossible round only repeats its details."""
    is_repeated = refusal.kind == "impossible" and refusal.details
    return refusal.details if is_repeated else [refusal.notice, *refusal.details]


def go_to(address: str) -> Response:
    return RedirectResponse(address, 303)


def _number(text: str) -> int | None:
    return int(text) if re.fullmatch("[0-9]{1,9}", text) else None
