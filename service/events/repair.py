"""Repairs the last round of a stored section. Solving happens outside any transaction."""

from typing import Any

from pairwright.model.analysis import Repair
from pairwright.model.document import Round, Tournament
from pairwright.model.edits import AnyEdit, ReplaceRound
from pairwright.model.tables import TABLE_NOT_USED
from pairwright.service.events.changes import Applied, EditSection
from pairwright.service.events.event import Event
from pairwright.service.events.repository import ChangedMeanwhile, Events, Stored
from pairwright.service.runner import Runner
from pairwright.service.tasks.repair import RepairRequest as RepairRequest
from pairwright.service.tasks.repair import repair_with
from pairwright.solver.analysis.seats import moves


class KeepRepair(EditSection):
    """Apply a repair's edits, unless the section has changed since it was worked out."""

    action = "repair"
    solved_from: Tournament
    request: RepairRequest

    def apply(self, event: Event) -> Applied:
        if event.section(self.section).tournament != self.solved_from:
            raise ChangedMeanwhile
        return super().apply(event)

    def detail(self) -> dict[str, Any]:
        return {"section": self.section, **self.request.model_dump(exclude_defaults=True)}


def repair_section(
    events: Events,
    runner: Runner,
    id: str,
    section: str,
    request: RepairRequest,
    *,
    since: int | None = None,
) -> tuple[Stored, Repair]:
    """Mend the last round and keep the result. Its tables are those that the event gave it."""
    stored = events.read(id)
    tournament = stored.event.section(section).tournament
    found = runner.call(repair_with, tournament, request)
    if not found.edits:
        return stored, found
    posted = tournament.rounds[found.round - 1]
    edits = [_without_new_tables(edit, posted) for edit in found.edits]
    change = KeepRepair.model_construct(
        section=section, edits=edits, solved_from=tournament, request=request
    )
    stored = events.change(id, change, since)
    kept = stored.event.section(section).tournament.rounds[found.round - 1]
    return stored, found.replace(
        games=kept.games,
        tell=moves(tournament, posted, kept),
        edits=[],
        warnings=[
            w for w in found.warnings if w.code != TABLE_NOT_USED.code and w not in stored.warnings
        ]
        + stored.warnings,
    )


def _without_new_tables(edit: AnyEdit, posted: Round) -> AnyEdit:
    """Only the event knows which other tables are free."""
    if not isinstance(edit, ReplaceRound):
        return edit
    own = set(posted.tables)
    games = [g if g.table in own else g.replace(table=None) for g in edit.pairing.games]
    return edit.replace(pairing=edit.pairing.replace(games=games))
