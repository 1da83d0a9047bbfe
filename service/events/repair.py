"""Repairs the last round of a stored section. Solving happens outside any transaction."""

from contextlib import suppress
from hashlib import sha256
from typing import Any

from pairwright.model.analysis import Repair
from pairwright.model.document import Round, Tournament
from pairwright.model.edits import AnyEdit, ReplaceRound
from pairwright.model.notices import Notice, Refusal
from pairwright.model.tables import TABLE_NOT_USED
from pairwright.service.events.changes import Applied, EditSection, Scope
from pairwright.service.events.event import Event
from pairwright.service.events.log import ChangedMeanwhile
from pairwright.service.events.repository import Events, Stored
from pairwright.service.runner import Runner
from pairwright.service.tasks.repair import RepairRequest as RepairRequest
from pairwright.service.tasks.repair import repair_with
from pairwright.solver.analysis.seats import moves

# Results keep coming in while a repair is worked out.
_ATTEMPTS = 3


class RepairDiffers(Refusal):
    code = "repair-differs"
    message = "Nothing was saved: the repair is no longer the one that was shown. Check it again."
    kind = "conflict"


class KeepRepair(EditSection):
    """Apply a repair's edits, unless the section has changed since it was worked out."""

    action = "repair"
    solved_from: Tournament
    found: Repair
    request: RepairRequest
    shown: str | None

    def apply(self, event: Event) -> Applied:
        if event.section(self.section).tournament != self.solved_from:
            raise _Overtaken
        changed, warnings = super().apply(event)
        if self.shown not in (None, fingerprint(self.as_kept(changed, warnings))):
            raise RepairDiffers
        return changed, warnings

    def as_kept(self, event: Event, warnings: list[Notice]) -> Repair:
        """The repair with the tables that the event gave it."""
        number, own = self.found.round, self.found.warnings
        kept = event.section(self.section).tournament.rounds[number - 1]
        return self.found.replace(
            games=kept.games,
            tell=moves(self.solved_from, self.solved_from.rounds[number - 1], kept),
            edits=[
                e.replace(pairing=kept) if isinstance(e, ReplaceRound) else e for e in self.edits
            ],
            warnings=[w for w in own if w.code != TABLE_NOT_USED.code and w not in warnings]
            + warnings,
        )

    def scopes(self, event: Event) -> list[Scope]:
        """Only the tables that it changes, so that a result at any other is no conflict."""
        tables = {seat.table for move in self.found.tell for seat in (move.before, move.after)}
        round = str(self.found.round)
        scopes: list[Scope] = [("rounds", round, str(table or "bye")) for table in tables]
        scopes += [("entries",)] * (len(self.edits) > 1)
        return [("sections", self.section, *scope) for scope in sorted(scopes)]

    def detail(self) -> dict[str, Any]:
        return {"section": self.section, **self.request.model_dump(exclude_defaults=True)}


class _Overtaken(ChangedMeanwhile):
    """The section changed while its repair was being worked out."""


def fingerprint(repair: Repair) -> str:
    """Equal for two repairs that tell everyone the same."""
    told = "".join(move.model_dump_json(include={"player", "after"}) for move in repair.tell)
    return sha256(told.encode()).hexdigest()


def propose_repair(runner: Runner, event: Event, section: str, request: RepairRequest) -> Repair:
    """The repair exactly as `repair_section` would keep it now. Nothing is stored."""
    change = _worked_out(runner, event, section, request, None)
    return change.as_kept(*change.apply(event)) if change.edits else change.found


def repair_section(
    events: Events,
    runner: Runner,
    id: str,
    section: str,
    request: RepairRequest,
    *,
    since: int | None = None,
    shown: str | None = None,
) -> tuple[Stored, Repair]:
    """Mend the last round and keep the result, unless it has not the fingerprint `shown`."""
    for _ in range(_ATTEMPTS):
        stored = events.read(id)
        change = _worked_out(runner, stored.event, section, request, shown)
        if not change.edits:
            return stored, change.found
        with suppress(_Overtaken):
            stored = events.change(id, change, since)
            return stored, change.as_kept(stored.event, stored.warnings).replace(edits=[])
    raise ChangedMeanwhile


def _worked_out(
    runner: Runner, event: Event, section: str, request: RepairRequest, shown: str | None
) -> KeepRepair:
    tournament = event.section(section).tournament
    found = runner.call(repair_with, tournament, request)
    return keep_repair(section, tournament, request, found, shown)


def keep_repair(
    section: str,
    tournament: Tournament,
    request: RepairRequest,
    found: Repair,
    shown: str | None = None,
) -> KeepRepair:
    """The change that puts a section's repair at tables which are free in the whole event."""
    posted = tournament.rounds[found.round - 1]
    return KeepRepair.model_construct(
        section=section,
        edits=[_without_new_tables(edit, posted) for edit in found.edits],
        solved_from=tournament,
        found=found,
        request=request,
        shown=shown,
    )


def _without_new_tables(edit: AnyEdit, posted: Round) -> AnyEdit:
    """Only the event knows which other tables are free."""
    if not isinstance(edit, ReplaceRound):
        return edit
    own = set(posted.tables)
    games = [g if g.table in own else g.replace(table=None) for g in edit.pairing.games]
    return edit.replace(pairing=edit.pairing.replace(games=games))
