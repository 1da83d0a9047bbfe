"""A new event or section: from a preset, or from a file that is shown before it is accepted."""

import base64
import binascii
from dataclasses import dataclass
from pathlib import PureWindowsPath

from fastapi import Response

from pairwright.exports.languages import N_
from pairwright.model.document import MAX_ROUNDS, Tournament
from pairwright.model.notices import Refusal
from pairwright.service.console.forms import Field
from pairwright.service.console.presets import PRESETS, fitting
from pairwright.service.console.routing import EVENT, Pages
from pairwright.service.console.sessions import FormExpired
from pairwright.service.console.visits import Visit
from pairwright.service.events.changes import AddSections
from pairwright.service.events.event import Event
from pairwright.service.events.importing import Imported, read_event

pages = Pages()

_ENTRY_LISTS = ("csv", "xlsx")

_EVENT_NAME = Field("name", N_("Name of the event"), required=True)
_SECTION_NAMES = Field(
    "sections",
    N_("Sections"),
    "lines",
    N_("One name a line, such as Open and Juniors. Blank: a single section."),
)
_SECTION_NAME = Field("name", N_("Name of the section"), required=True)
_PRESET = Field(
    "preset",
    N_("Kind of event"),
    "choice",
    choices={name: preset.title for name, preset in PRESETS.items()},
    required=True,
)
_ROUNDS = Field(
    "rounds",
    N_("Rounds"),
    "whole",
    N_("Round robins and knockouts work out their own."),
    most=MAX_ROUNDS,
)
_FILE = Field("file", N_("Tournament file or entry list"), "file", required=True)
_READING = [
    Field(
        "game",
        N_("Game"),
        "choice",
        choices={"": N_("Tell from the file"), "chess": N_("Chess"), "go": N_("Go")},
    ),
    Field(
        "encoding",
        N_("Text encoding"),
        "choice",
        N_("Change this only if names look wrong."),
        {"": N_("Tell from the file")}
        | {
            name: name
            for name in ("UTF-8", "Windows-1252", "Windows-1250", "Windows-1251", "Big5", "GBK")
        }
        | {"Shift_JIS": "Shift JIS", "EUC-KR": "EUC-KR"},
    ),
]


@dataclass(frozen=True)
class _Upload:
    """A file between preview and acceptance. It travels in the form, so nothing is left behind."""

    name: str
    data: bytes

    @property
    def encoded(self) -> str:
        return base64.b64encode(self.data).decode()


def _view(visit: Visit) -> Response:
    if visit.action == "accept":
        try:
            return _preview(visit, _carried(visit))
        except Refusal as refusal:
            visit.refuse(refusal)
    return visit.render(
        "new.html",
        is_section=_is_section(visit),
        fields=_preset_fields(visit),
        presets=PRESETS,
        file=_FILE,
        reading=_READING,
    )


def create(visit: Visit) -> str:
    values = visit.read([*_preset_fields(visit), _PRESET])
    event = Event(name=values["name"])
    for name in values.get("sections") or [values["name"]]:
        empty = Tournament(name=name, players=[])
        event = event.adding(PRESETS[values["preset"]].applied(empty, values["rounds"]))
    return _keep(visit, event)


def preview(visit: Visit) -> Response:
    try:
        return _preview(visit, _Upload(*visit.uploads(_FILE)[0]))
    except Refusal as refusal:
        refusal.field = _FILE.name
        raise


def accept(visit: Visit) -> str:
    imported = _read(visit, _carried(visit))
    values = visit.read(_preview_fields(visit, imported))
    event = imported.event.replace(name=values["name"], public=False)
    sections = []
    for section in event.sections:
        tournament = section.tournament.replace(name=section.tournament.name or values["name"])
        if "preset" in values:
            tournament = PRESETS[values["preset"]].applied(tournament, values["rounds"])
        sections.append(section.replace(tournament=tournament))
    return _keep(visit, event.replace(sections=sections))


for _path in ("/new", f"{EVENT}/new"):
    _page = pages.at(_path)(_view)
    for _action in (create, preview, accept):
        _page.action(_action)


def _is_section(visit: Visit) -> bool:
    return "event" in visit.request.path_params


def _preset_fields(visit: Visit) -> list[Field]:
    if _is_section(visit):
        return [_SECTION_NAME, _ROUNDS]
    return [_EVENT_NAME, _ROUNDS, _SECTION_NAMES]


def _preview_fields(visit: Visit, imported: Imported) -> list[Field]:
    name = _SECTION_NAME if _is_section(visit) else _EVENT_NAME
    return [name, _PRESET, _ROUNDS] if imported.format in _ENTRY_LISTS else [name]


def _carried(visit: Visit) -> _Upload:
    try:
        return _Upload(visit.text("file_name"), base64.b64decode(visit.text("data")))
    except (binascii.Error, ValueError):
        raise FormExpired from None


def _read(visit: Visit, upload: _Upload) -> Imported:
    return visit.runner.call(read_event, upload.data, **visit.read(_READING))


def _preview(visit: Visit, upload: _Upload) -> Response:
    imported = _read(visit, upload)
    first = next((section.tournament for section in imported.event.sections), None)
    values = {
        "name": imported.event.name or PureWindowsPath(upload.name).stem,
        "preset": fitting(first) if first else None,
        "rounds": 5,
    }
    return visit.render(
        "preview.html",
        is_section=_is_section(visit),
        upload=upload,
        imported=imported,
        is_entry_list=imported.format in _ENTRY_LISTS,
        fields=_preview_fields(visit, imported),
        values=values,
    )


def _keep(visit: Visit, event: Event) -> str:
    """Store a new event, or add its sections to the one that is open."""
    _ = visit.translate
    if _is_section(visit):
        tournaments = [section.tournament for section in event.sections]
        if len(tournaments) == 1:
            tournaments = [tournaments[0].replace(name=event.name)]
        visit.change(AddSections(tournaments=tournaments), even_if_stale=True)
    else:
        visit.stored = visit.events.create(event)
    visit.tell(_("{name} is ready.").format(name=event.name))
    if len(event.sections) != 1:
        return visit.event_url
    return f"{visit.event_url}/sections/{visit.stored.event.sections[-1].id}"
