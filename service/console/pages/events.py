"""The list of events, one event's sections, and its history."""

import json

from fastapi import Response

from pairwright.exports.languages import N_, say
from pairwright.model.document.venue import TablePlan
from pairwright.service.console.boards import progress
from pairwright.service.console.flashes import Flash
from pairwright.service.console.forms import Field, filled, nested
from pairwright.service.console.routing import EVENT, Pages
from pairwright.service.console.rule_fields import TABLE_FIELDS
from pairwright.service.console.visits import Visit, sentences
from pairwright.service.events.changes import ChangeEvent, Publish
from pairwright.service.events.event import Section
from pairwright.service.events.festival import waits
from pairwright.service.events.pairing import pair_sections
from pairwright.service.web.downloads import disposition

pages = Pages()

PAGE_LENGTH = 50

_FIELDS = [Field("name", N_("Name of the event"), required=True), *TABLE_FIELDS]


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
        waits=waits(event),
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
    finished = {wait.section for wait in waits(event) if wait.waits_for == "nothing"}
    for id, refusal in paired.refused.items():
        if id in finished:
            continue
        reason = " ".join(say(notice, visit.language) for notice in sentences(refusal)[:3])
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


@pages.at(f"{EVENT}/version")
def version(visit: Visit) -> Response:
    """For open pages, which ask every few seconds. It reads no document."""
    return Response(str(visit.events.version(visit.path("event"))), media_type="text/plain")


@pages.at(f"{EVENT}/export")
def export(visit: Visit) -> Response:
    event = visit.stored.event
    text = json.dumps(event.as_data(), ensure_ascii=False, indent=1)
    return Response(text, headers=disposition(event.name, ".json"), media_type="application/json")
