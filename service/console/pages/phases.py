"""Splitting a section into groups, and taking the top of the standings into a later phase."""

import re
from typing import Any

from fastapi import Response

from pairwright.model.document import MAX_PLAYERS, MAX_ROUNDS, Tournament
from pairwright.model.groups import MAX_GROUPS, snake_groups
from pairwright.model.notices import N_, Refusal
from pairwright.model.phases import Cut, are_alike, cut_of, phase_warnings
from pairwright.model.systems import SYSTEMS
from pairwright.service.console.forms import Field
from pairwright.service.console.routing import SECTION, Pages
from pairwright.service.console.visits import Visit, go_to
from pairwright.service.events.event import Section
from pairwright.service.events.phases import PHASE_NAME, SplitIntoGroups, StartPhase

pages = Pages()

_TOP = Field(
    "top",
    N_("How many go through"),
    "whole",
    N_("From each group."),
    required=True,
    most=MAX_PLAYERS,
)
_COUNT = Field("count", N_("Number of groups"), "whole", required=True, least=2, most=MAX_GROUPS)
_ROUNDS = Field("total_rounds", N_("Rounds"), "whole", N_("Only for a Swiss."), most=MAX_ROUNDS)
_NAME = Field("name", N_("Name of the new section"), required=True)
_USUAL_GROUP = 4


@pages.at(f"{SECTION}/next-phase")
def next_phase(visit: Visit) -> Response:
    if not visit.section.published.rounds_paired:
        return go_to(visit.section_url)
    begun = [s for s in visit.stored.event.sections if s.tournament.rounds_paired]
    offered = [s for s in begun if are_alike(visit.tournament, s.tournament)]
    chosen = _chosen(visit)
    fewest = min(len(section.tournament.entrants) for section in chosen)
    usual = 2 if len(chosen) > 1 else next((n for n in (8, 4) if n < fewest), 2)
    top = _typed(visit, _TOP) or usual
    return visit.render(
        "next_phase.html",
        fields=_phase_fields(visit),
        values={"top": top, "system": "knockout", "name": visit.translate(PHASE_NAME)},
        offered=offered,
        cuts=[(section, _cut(section, top)) for section in chosen],
        warnings=phase_warnings([section.published for section in chosen]),
    )


@next_phase.action
def start(visit: Visit) -> Response | str:
    _, values = visit.translate, _read(visit, _phase_fields(visit))
    if visit.text("show"):
        return next_phase.view(visit)
    ids = [section.id for section in _chosen(visit)]
    # A tick names its section, whose number among the groups may have changed since.
    ticks = [text.partition(":") for text in visit.texts("through")]
    through = [f"{ids.index(group) + 1}:{id}" for group, _colon, id in ticks if group in ids]
    visit.change(StartPhase(sections=ids, through=through, **values))
    added = visit.stored.event.sections[-1]
    visit.tell(_("{name} is ready to be paired.").format(name=added.name))
    return f"{visit.event_url}/sections/{added.id}/rounds/1"


@pages.at(f"{SECTION}/groups")
def groups(visit: Visit) -> Response:
    tournament = visit.tournament
    if tournament.rounds_paired:
        return go_to(visit.section_url)
    count = _typed(visit, _COUNT) or max(2, round(len(tournament.entrants) / _USUAL_GROUP))
    drawn, refusal = list[Tournament](), None
    try:
        drawn, _ = visit.runner.call(
            snake_groups, tournament, min(count, MAX_GROUPS), name="{letter}"
        )
    except Refusal as refused:
        refusal = refused.notice
    return visit.render(
        "groups.html",
        fields=_group_fields(visit),
        values={"count": count, "system": "round-robin"},
        groups=drawn,
        why_not=refusal,
    )


@groups.action
def split(visit: Visit) -> Response | str:
    _, values = visit.translate, _read(visit, _group_fields(visit))
    if visit.text("show"):
        return groups.view(visit)
    visit.change(SplitIntoGroups(section=visit.section.id, language=visit.language, **values))
    visit.tell(_("The groups are drawn."))
    return visit.event_url


def _phase_fields(visit: Visit) -> list[Field]:
    return [_TOP, _system(visit), _ROUNDS, _NAME]


def _group_fields(visit: Visit) -> list[Field]:
    return [_COUNT, _system(visit), _ROUNDS]


def _system(visit: Visit) -> Field:
    systems = [s for s in SYSTEMS.values() if visit.tournament.teams or not s.needs_teams]
    choices = {system.name: system.title for system in systems}
    return Field("system", N_("System"), "choice", choices=choices, required=True)


def _typed(visit: Visit, field: Field) -> Any:
    try:
        return field.read(visit.text(field.name))
    except Refusal:
        return None


def _chosen(visit: Visit) -> list[Section]:
    """This section, and those ticked. At first they are the round robins lettered alike."""
    own, ticked = visit.section, visit.texts("sections")

    def is_fellow(other: Section) -> bool:
        unlettered = {re.sub(r"\b[A-Z]{1,2}\b", "", section.name) for section in (own, other)}
        both = (own.tournament, other.tournament)
        return len(unlettered) == 1 and all(t.system_info.is_round_robin for t in both)

    return [
        section
        for section in visit.stored.event.sections
        if section is own or (section.id in ticked if visit.action else is_fellow(section))
    ]


def _read(visit: Visit, fields: list[Field]) -> dict[str, Any]:
    """A number of rounds that was left in the form must not cut a fixed schedule short."""
    values = visit.read(fields)
    return values if SYSTEMS[values["system"]].is_swiss else values | {"total_rounds": None}


def _cut(section: Section, top: int) -> Cut | Refusal:
    try:
        return cut_of(section.published, top)
    except Refusal as refusal:
        return refusal
