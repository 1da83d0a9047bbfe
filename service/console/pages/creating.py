"""A new event or section: from a preset, or from a file that is shown before it is accepted."""

from pathlib import PureWindowsPath

from fastapi import Response

from pairwright.exports.formats import UnknownFormat
from pairwright.exports.languages import N_
from pairwright.exports.spreadsheets.byes import without_impossible_byes
from pairwright.exports.spreadsheets.refusals import NoHeader
from pairwright.model.document import MAX_ROUNDS, Tournament
from pairwright.model.notices import Refusal
from pairwright.service.console.forms import Field
from pairwright.service.console.presets import ALL_KINDS, GAME_TITLES, KINDS, OTHER_GAMES, fitting
from pairwright.service.console.routing import EVENT, Pages
from pairwright.service.console.uploaded_lists import (
    Upload,
    beside_columns,
    column_form,
    list_options,
)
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
    choices={name: kind.title for name, kind in ALL_KINDS.items()},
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
_GAME = Field("game", N_("Which game is played?"), "choice", choices=GAME_TITLES)


class KindOfAnotherGame(Refusal):
    code = "kind-of-another-game"
    message = "This kind of event is only for {game_words}. Choose another kind, or that game."


def _view(visit: Visit) -> Response:
    if visit.action == "accept":
        return _preview(visit)
    return visit.render(
        "new.html",
        is_section=_is_section(visit),
        fields=_preset_fields(visit),
        kinds=KINDS,
        other_games=OTHER_GAMES,
        game=_GAME,
        file=_FILE,
    )


def create(visit: Visit) -> str:
    values = visit.read([*_preset_fields(visit), _PRESET, _GAME])
    event, kind = Event(name=values["name"]), ALL_KINDS[values["preset"]]
    for name in values.get("sections") or [values["name"]]:
        empty = Tournament(name=name, players=[])
        event = event.adding(kind.applied(empty, values["rounds"], values["game"]))
    return _keep(visit, event)


def preview(visit: Visit) -> Response:
    try:
        return _preview(visit)
    except Refusal as refusal:
        refusal.field = _FILE.name
        raise


def accept(visit: Visit) -> Response | str:
    if visit.text("again"):
        return _preview(visit)
    imported = _read(visit, Upload.of(visit, _FILE))
    values = visit.read(_preview_fields(visit, imported))
    event = imported.event.replace(name=values["name"], public=False)
    sections = []
    for section in event.sections:
        tournament = section.tournament.replace(name=section.tournament.name or values["name"])
        if "preset" in values:
            kind = ALL_KINDS[values["preset"]]
            # Chess is what the form shows until the user chooses.
            if kind.game and values["game"] not in (None, next(iter(GAME_TITLES)), kind.game):
                raise KindOfAnotherGame(field="game", game_words=GAME_TITLES[kind.game])
            tournament = kind.applied(tournament, values["rounds"], values["game"])
            tournament, warnings = without_impossible_byes(tournament)
            visit.warn(warnings)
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
    return [name, _PRESET, _GAME, _ROUNDS] if imported.format in _ENTRY_LISTS else [name]


def _read(visit: Visit, upload: Upload) -> Imported:
    options = list_options(visit)
    if not visit.text("again"):
        game = visit.read([_GAME])["game"]
        kind = ALL_KINDS.get(visit.text("preset"), KINDS["club"])
        options |= {"game": kind.game_for(game), "teams": bool(kind.without_boards)}
    return visit.runner.call(read_event, upload.data, **options)


def _preview(visit: Visit) -> Response:
    """A list that is refused as it is may still be read, once the user says what is in it."""
    upload, is_section = Upload.of(visit, _FILE), _is_section(visit)
    try:
        imported = _read(visit, upload)
    except Refusal as refusal:
        form = column_form(visit, upload, None)
        is_table = isinstance(refusal, UnknownFormat) and len(form["columns"]) > 1
        if not (is_table or (refusal.code.startswith("entries-") and form["columns"])):
            raise
        visit.refusal, visit.faults = NoHeader() if is_table else refusal, {}
        return visit.render("preview.html", is_section=is_section, imported=None, **form)
    first = next((section.tournament for section in imported.event.sections), None)
    values = {
        "name": imported.event.name or PureWindowsPath(upload.name).stem,
        "preset": fitting(first) if first else None,
        "game": first.game if first else None,
        "rounds": 5,
    }
    return visit.render(
        "preview.html",
        is_section=is_section,
        imported=imported,
        warnings=beside_columns(imported.warnings),
        is_entry_list=imported.format in _ENTRY_LISTS,
        fields=_preview_fields(visit, imported),
        values=values,
        **column_form(visit, upload, imported.columns),
    )


def _keep(visit: Visit, event: Event) -> str:
    """Store a new event, or add its sections to the one that is open."""
    _ = visit.translate
    if _is_section(visit):
        sections = event.sections
        if len(sections) == 1:
            named = sections[0].tournament.replace(name=event.name)
            sections = [sections[0].replace(tournament=named)]
        visit.change(AddSections(sections=sections), even_if_stale=True)
    else:
        visit.stored = visit.events.create(event)
    visit.tell(_("{name} is ready.").format(name=event.name))
    if len(event.sections) != 1:
        return visit.event_url
    return f"{visit.event_url}/sections/{visit.stored.event.sections[-1].id}"
