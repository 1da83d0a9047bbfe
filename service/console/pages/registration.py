"""Rating lists, the sign-up sheet and the limits of sections."""

import io

from fastapi import Response

from pairwright.exports.files import ColumnUse
from pairwright.exports.languages import N_
from pairwright.exports.spreadsheets.entries import read_sections
from pairwright.model.document.entry_limits import EntryLimits
from pairwright.model.edits import ChangeSettings
from pairwright.model.entry_limits import entry_flags
from pairwright.model.notices import Refusal
from pairwright.service.console.forms import Field
from pairwright.service.console.routing import EVENT, Pages
from pairwright.service.console.uploaded_lists import (
    Upload,
    beside_columns,
    column_form,
    list_options,
)
from pairwright.service.console.visits import Visit
from pairwright.service.events.changes import EditSection
from pairwright.service.registration.list_updates import confirmed_fields, list_update
from pairwright.service.registration.proposals import (
    KIND_WORDS,
    EditEntries,
    EntryPreview,
    sections_of,
)
from pairwright.service.registration.rating_lists import LIST_TITLES, RatingLists
from pairwright.service.registration.sign_ups import game_of, sign_up_changes

pages = Pages()

_LIST = Field("file", N_("The list as downloaded"), "file", required=True)
_SPEED = Field(
    "speed",
    N_("Speed"),
    "choice",
    N_("Only for a FIDE list of one speed whose file you have renamed."),
    {
        "": N_("Tell from the file"),
        "standard": N_("Standard"),
        "rapid": N_("Rapid"),
        "blitz": N_("Blitz"),
    },
)
_KIND = Field("kind", N_("Rating list"), "choice", choices=LIST_TITLES, required=True)
_SHEET = Field("file", N_("Excel or CSV file"), "file", required=True)
_LIMITS = {
    "min_rating": N_("Lowest rating"),
    "max_rating": N_("Highest rating"),
    "min_age": N_("Lowest age"),
    "max_age": N_("Highest age"),
}


def _lists(visit: Visit) -> RatingLists:
    return RatingLists(visit.store, visit.owner)


@pages.at("/rating-lists")
def rating_lists(visit: Visit) -> Response:
    loaded = _lists(visit).loaded()
    return visit.render(
        "rating_lists.html", loaded=loaded, titles=LIST_TITLES, fields=[_LIST, _SPEED]
    )


@rating_lists.action
def load(visit: Visit) -> str:
    _ = visit.translate
    speed = visit.read([_SPEED])["speed"]
    name, data = visit.uploads(_LIST)[0]
    loaded = _lists(visit).load_apart(io.BytesIO(data), name, speed)
    text = _("{list} is loaded. Players: {count}")
    visit.tell(text.format(list=_(LIST_TITLES[loaded.kind]), count=loaded.players))
    return visit.back("/rating-lists")


@rating_lists.action
def remove(visit: Visit) -> None:
    _lists(visit).remove(visit.read([_KIND])["kind"])


@pages.at(f"{EVENT}/entries")
def entries(visit: Visit) -> Response:
    if visit.action == "read_sheet" and visit.text("data"):
        return _sheet_page(visit)
    event = visit.stored.event
    return visit.render(
        "entries.html",
        flags=entry_flags([*sections_of(event).values()]),
        sheet=_SHEET,
        loaded=_lists(visit).loaded(),
        titles=LIST_TITLES,
        limits=[(section, _limit_fields(section.id)) for section in event.sections],
        values={
            section.id: section.tournament.entry_limits.model_dump() for section in event.sections
        },
    )


@entries.action
def set_limits(visit: Visit) -> None:
    edits = []
    for section in visit.stored.event.sections:
        values = visit.read(_limit_fields(section.id))
        limits = dict(zip(_LIMITS, values.values(), strict=True))
        if EntryLimits(**limits) != section.tournament.entry_limits:
            edit = ChangeSettings(settings={"entry_limits": limits})
            edits.append(EditSection(section=section.id, edits=[edit]))
    visit.change(EditEntries(sections=edits))
    visit.tell(visit.translate("The limits are saved."))


@entries.action
def read_sheet(visit: Visit) -> Response | str:
    if not visit.text("apply"):
        return _sheet_page(visit)
    return _applied(visit, _sheet_changes(visit, Upload.of(visit, _SHEET))[0])


@pages.at(f"{EVENT}/rating-list-update")
def update(visit: Visit) -> Response:
    preview = _list_changes(visit)
    return visit.render("entry_changes.html", preview=preview, kinds=KIND_WORDS, chosen=_ids(visit))


@update.action
def from_list(visit: Visit) -> Response | str:
    return _applied(visit, _list_changes(visit)) if visit.text("apply") else update.view(visit)


def _limit_fields(section: str) -> list[Field]:
    return [
        Field(f"{section}.{name}", label, "rating" if "rating" in name else "whole", most=120)
        for name, label in _LIMITS.items()
    ]


def _ids(visit: Visit) -> dict[str, str]:
    """The namesakes that the user has chosen."""
    pairs = (choice.rpartition("=") for choice in visit.texts("choose"))
    return {key: id for key, _, id in pairs if key and id}


def _list_changes(visit: Visit) -> EntryPreview:
    sections = sections_of(visit.stored.event)
    if only := visit.query("section"):
        sections = {only: visit.stored.event.section(only).published}
    return list_update(_lists(visit), sections, _ids(visit))


def _sheet_changes(visit: Visit, upload: Upload) -> tuple[EntryPreview, list[ColumnUse]]:
    event = visit.stored.event
    sections = sections_of(event)
    into = event.section(visit.query("section")).id if visit.query("section") else None
    options = list_options(visit)
    options["game"] = game_of({into: sections[into]} if into else sections)
    sheet = visit.runner.call(read_sections, upload.data, **options)
    confirmed = confirmed_fields(_lists(visit), sections)
    columns = {column.heading: column for reading in sheet for column in reading.columns}
    return visit.runner.call(sign_up_changes, sections, sheet, confirmed, into), [*columns.values()]


def _sheet_page(visit: Visit) -> Response:
    upload = Upload.of(visit, _SHEET)
    try:
        preview, columns = _sheet_changes(visit, upload)
    except Refusal as refusal:
        visit.refusal, visit.faults = refusal, {}
        return visit.render("entry_changes.html", preview=None, **column_form(visit, upload, None))
    preview.warnings = beside_columns(preview.warnings)
    form = column_form(visit, upload, columns)
    return visit.render("entry_changes.html", preview=preview, kinds=KIND_WORDS, **form)


def _applied(visit: Visit, preview: EntryPreview) -> str:
    """Only what was shown and ticked, and those whom the user has just picked from the list."""
    ticked = {*visit.texts("ticked"), *(f"changed:{k.partition(':')[2]}" for k in _ids(visit))}
    shown = {*visit.texts("shown")}
    ticked -= shown - {*visit.texts("ticked")}
    chosen = [proposal for proposal in preview.chosen(also=ticked) if proposal.key in ticked]
    visit.change(EditEntries.of(chosen))
    visit.tell(visit.translate("Entries changed: {count}").format(count=len(chosen)))
    sections = visit.stored.event.sections
    one = visit.query("section") or (sections[0].id if len(sections) == 1 else "")
    return f"{visit.event_url}/sections/{one}/players" if one else f"{visit.event_url}/entries"
