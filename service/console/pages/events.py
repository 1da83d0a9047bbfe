"""The list of events, one event's sections, and its history."""

import json
from dataclasses import dataclass
from typing import Any

from fastapi import Response

from pairwright.exports.languages import N_
from pairwright.exports.tables.wording import worded_result
from pairwright.model.document.base import MAX_TABLE
from pairwright.model.document.venue import TablePlan
from pairwright.service.api.answers import disposition
from pairwright.service.console import labels
from pairwright.service.console.boards import progress
from pairwright.service.console.flashes import Flash
from pairwright.service.console.forms import Field, filled, nested
from pairwright.service.console.routing import EVENT, Pages
from pairwright.service.console.visits import Visit, sentences
from pairwright.service.console.wording import said
from pairwright.service.events.changes import ChangeEvent, Publish
from pairwright.service.events.event import Section
from pairwright.service.events.pairing import pair_sections
from pairwright.service.events.repository import Logged

pages = Pages()

PAGE_LENGTH = 50

TABLE_FIELDS = [
    Field("tables.first", N_("First table"), "whole", most=MAX_TABLE),
    Field("tables.last", N_("Last table"), "whole", N_("Blank: no limit."), most=MAX_TABLE),
    Field(
        "tables.excluded",
        N_("Tables not to use"),
        "wholes",
        N_("Numbers with commas between them."),
        most=MAX_TABLE,
    ),
]
_FIELDS = [Field("name", N_("Name of the event"), required=True), *TABLE_FIELDS]


@dataclass(frozen=True)
class _Entry:
    """A line of the log, in words."""

    logged: Logged
    what: str
    section: str
    about: str


@pages.at("/")
def home(visit: Visit) -> Response:
    offset = visit.query_number("offset") or 0
    listed = visit.events.listed(PAGE_LENGTH + 1, offset)
    older = offset + PAGE_LENGTH if listed[PAGE_LENGTH:] else None
    return visit.render("home.html", events=listed[:PAGE_LENGTH], older=older)


@pages.at(EVENT)
def overview(visit: Visit) -> Response:
    event = visit.stored.event
    return visit.render(
        "event.html",
        sections=[(section, *_last_round(section)) for section in event.sections],
        fields=_FIELDS,
        values=event.model_dump(mode="json", exclude={"sections"}),
    )


def _last_round(section: Section) -> tuple[int, int]:
    paired = section.tournament.rounds_paired
    return progress(section.tournament.rounds[paired - 1].games if paired else [])


@overview.action
def pair_all(visit: Visit) -> None:
    _ = visit.translate
    paired = pair_sections(visit.events, visit.runner, visit.stored.id)
    event = paired.stored.event
    if len(paired.refused) < len(event.sections):
        visit.tell(_("The drafts are ready. Look them over, then publish."))
    for id, refusal in paired.refused.items():
        reason = said(sentences(refusal)[0], visit.language)
        text = _("{section} was not paired. {reason}")
        visit.flashes.append(
            Flash("warning", text.format(section=event.section(id).name, reason=reason))
        )


@overview.action
def publish_all(visit: Visit) -> None:
    _ = visit.translate
    visit.change(Publish())
    visit.tell(_("Every draft is published."))


@overview.action
def save(visit: Visit) -> None:
    _ = visit.translate
    values = nested(filled(visit.read(_FIELDS)))
    visit.change(ChangeEvent(name=values["name"], tables=TablePlan(**values.get("tables", {}))))
    visit.tell(_("Saved."))


@overview.action
def delete(visit: Visit) -> str:
    _ = visit.translate
    name = visit.stored.event.name
    visit.events.delete(visit.stored.id, visit.since)
    visit.tell(_("{name} is deleted.").format(name=name))
    return "/"


@pages.at(f"{EVENT}/export")
def export(visit: Visit) -> Response:
    event = visit.stored.event
    text = json.dumps(event.as_data(), ensure_ascii=False, indent=1)
    return Response(text, headers=disposition(event.name, ".json"), media_type="application/json")


@pages.at(f"{EVENT}/history")
def history(visit: Visit) -> Response:
    log = visit.events.log(visit.stored.id, PAGE_LENGTH, visit.query_number("before"))
    entries = [_in_words(visit, logged) for logged in log]
    older = log[-1].version if log and log[-1].version > 1 else None
    return visit.render("history.html", entries=entries, older=older)


@history.action
def undo(visit: Visit) -> str:
    _ = visit.translate
    after = visit.events.undo(visit.stored.id, visit.since)
    undone = visit.events.log(after.id, 1, after.version + 1)[0].detail["version"]
    entry = _in_words(visit, visit.events.log(after.id, 1, undone + 1)[0])
    change = " · ".join(filter(None, (entry.what, entry.section, entry.about)))
    visit.tell(_("Undone: {change}").format(change=change))
    # The page that asked may be about a section or an entry that is now gone.
    is_addition = entry.logged.action == "add-sections"
    return visit.event_url if is_addition else visit.back(visit.here)


def _in_words(visit: Visit, logged: Logged) -> _Entry:
    _, event = visit.translate, visit.stored.event
    edit: dict[str, Any] = next(iter(logged.detail.get("edits", ())), {})
    code = edit.get("op", logged.action)
    ids = [logged.detail["section"]] if "section" in logged.detail else logged.detail.get("rounds")
    sections = [section for section in event.sections if section.id in (ids or ())]
    return _Entry(
        logged,
        _(labels.ACTIONS.get(code, code)),
        ", ".join(section.name for section in sections),
        " · ".join(_particulars(visit, sections, edit)),
    )


def _particulars(visit: Visit, sections: list[Section], edit: dict[str, Any]) -> list[str]:
    _ = visit.translate
    everyone = [e for s in sections for e in (*s.tournament.players, *s.tournament.teams)]
    names = {entrant.id: entrant.shown_name for entrant in everyone}
    words = []
    if edit.get("round"):
        words.append(_("Round {round}").format(round=edit["round"]))
    if edit.get("table"):
        words.append(_("Table {table}").format(table=edit["table"]))
    if edit.get("board"):
        words.append(_("Board {board}").format(board=edit["board"]))
    if edit.get("result"):
        words.append(worded_result(edit["result"]).text)
    named = edit.get("player") or edit.get("team")
    for who in [named] if named else edit.get("players", [])[:2]:
        words.append(who.get("name", "") if isinstance(who, dict) else names.get(who, who))
    return words
