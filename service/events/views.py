"""What callers are shown of an event: its outline, a round, and reports on a section."""

from collections.abc import Mapping
from typing import Any

from pydantic import Field

from pairwright.exports.files import Reading
from pairwright.model.course import unfinished_rounds
from pairwright.model.document import Bye, Game, Part, SystemName
from pairwright.model.document.base import Metadata
from pairwright.model.document.venue import TablePlan
from pairwright.model.edits.base import paired_round
from pairwright.model.notices import Notice
from pairwright.model.pairing import Method, Status
from pairwright.service.events.event import Section
from pairwright.service.events.repository import Stored
from pairwright.service.runner import Runner
from pairwright.service.tasks import Output, run_on
from pairwright.service.tasks.print import SHEETS_OF_A_ROUND
from pairwright.solver.checking.replay import round_warnings


class SectionOutline(Part):
    id: str
    name: str
    system: SystemName
    entrants: int
    total_rounds: int | None
    rounds: int = Field(description="Rounds paired, a draft included.")
    draft: bool
    pending: int = Field(description="Games without a result.")
    metadata: Metadata


class Outline(Part):
    id: str
    version: int = Field(description="Also the ETag.")
    name: str
    public: bool
    tables: TablePlan
    metadata: Metadata
    sections: list[SectionOutline]
    warnings: list[Notice] = Field(description="Of the request that this answers.")


class RoundView(Part):
    round: int
    draft: bool
    games: list[Game]
    byes: list[Bye]
    status: Status | None = Field(
        description="Null unless it is the solver's last round, unchanged."
    )
    made_by: str | None = Field(description="The version that paired it, if it has a status.")
    method: list[Method] = Field(description="What ran to find the round, if it has a status.")
    criteria: dict[str, int | float] | None
    warnings: list[Notice]


def outline(stored: Stored) -> Outline:
    event = stored.event
    return Outline(
        id=stored.id,
        version=stored.version,
        name=event.name,
        public=event.public,
        tables=event.tables,
        metadata=event.metadata,
        sections=[section_outline(section) for section in event.sections],
        warnings=stored.warnings,
    )


def section_outline(section: Section) -> SectionOutline:
    tournament = section.tournament
    return SectionOutline(
        id=section.id,
        name=section.name,
        system=tournament.system,
        entrants=len(tournament.entrants),
        total_rounds=tournament.total_rounds,
        rounds=tournament.rounds_paired,
        draft=section.draft,
        pending=sum(map(len, unfinished_rounds(tournament).values())),
        metadata=tournament.metadata,
    )


def round_view(section: Section, round: int | None = None, *, is_own: bool = True) -> RoundView:
    """A round, by default the last. Only its owner is shown the checker's warnings."""
    tournament = section.tournament
    number = paired_round(tournament, round)
    is_last = number == tournament.rounds_paired
    proof = section.proof if is_last else None
    warnings = list(proof.warnings) if proof else []
    if is_own:
        warnings += [w for w in round_warnings(tournament, number) if w not in warnings]
    posted = tournament.rounds[number - 1]
    return RoundView(
        round=number,
        draft=section.draft and is_last,
        games=posted.numbered_games,
        byes=posted.byes,
        status=proof.status if proof else None,
        made_by=proof.version if proof else None,
        method=proof.method if proof else [],
        criteria=proof.criteria if proof else None,
        warnings=warnings,
    )


def report(
    runner: Runner, section: Section, task: str, options: Mapping[str, Any], event: str = ""
) -> Output:
    """Run a task on a section. A draft counts where the task is about a round's pairs."""
    is_round_sheet = task == "print" and options.get("sheet", "pairings") in SHEETS_OF_A_ROUND
    of_results = task in ("standings", "ratings", "convert", "print") and not is_round_sheet
    tournament = section.published if of_results else section.tournament
    if is_round_sheet:
        # The task would pair a coming round to print it, and so show what is not stored.
        paired_round(tournament, options.get("round"))
    reading = Reading(tournament, "json", event=event, is_draft=section.draft and not of_results)
    return runner.call(run_on, task, reading, options)
