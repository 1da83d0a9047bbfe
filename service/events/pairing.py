"""Pairs stored sections. Solving happens outside any transaction, so it holds nobody up."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

from pairwright.model.document import Round, Tournament
from pairwright.model.edits import KeepRound, Unpair
from pairwright.model.edits.base import next_round
from pairwright.model.edits.check_in import paired_unchecked
from pairwright.model.notices import Refusal
from pairwright.model.pairing import Pairing, SolverName
from pairwright.model.tables import TABLE_NOT_USED
from pairwright.model.version import VERSION
from pairwright.service.events.changes import Applied, Change, Scope
from pairwright.service.events.event import Event, Proof, Section
from pairwright.service.events.log import ChangedMeanwhile
from pairwright.service.events.repository import Events, Stored
from pairwright.service.events.table_plan import at_free_tables
from pairwright.service.runner import Runner, cores
from pairwright.solver import pair


@dataclass(frozen=True)
class Paired:
    stored: Stored
    refused: dict[str, Refusal]
    """The sections that could not be paired."""


class KeepDrafts(Change):
    """Make drafts of pairings, unless their sections have changed since they were solved."""

    action = "pair"
    solved: dict[str, tuple[Tournament, Pairing]]
    refused: dict[str, Any] | None
    """Filled with the sections that cannot be kept. None raises the first one's refusal."""

    def apply(self, event: Event) -> Applied:
        refused = {} if self.refused is None else self.refused
        refused.clear()
        while True:
            drafted, waiting = event, [id for id in self.solved if id not in refused]
            try:
                while waiting:
                    drafted = self._kept(drafted, id := waiting.pop(0), set(waiting))
                return drafted, []
            except Refusal as refusal:
                if self.refused is None:
                    raise
                # It keeps its tables, which those before it may have been given.
                refused[id] = refusal

    def _kept(self, event: Event, id: str, leaving: set[str]) -> Event:
        section, (solved_from, pairing) = event.section(id), self.solved[id]
        if section.tournament == solved_from:
            return event.with_section(_drafted(event, section, pairing, leaving))
        # Where the same request came twice at once, the other one has made this draft.
        if section.draft and section.tournament.rounds_paired == pairing.round:
            return event
        raise ChangedMeanwhile

    def scopes(self, event: Event) -> list[Scope]:
        return [("sections", id) for id in self.solved]

    def detail(self) -> dict[str, Any]:
        kept = (id for id in self.solved if id not in (self.refused or ()))
        return {"rounds": {id: self.solved[id][1].round for id in kept}}


def pair_sections(
    events: Events,
    runner: Runner,
    id: str,
    section: str | None = None,
    *,
    round: int | None = None,
    again: bool = False,
    solver: SolverName = "auto",
    look_ahead: bool | None = None,
    time_limit: float | None = None,
    since: int | None = None,
) -> Paired:
    """Give one section, or all, a draft of its next round.

    A draft that exists is kept, unless `again`. With `round`, nothing but that round is paired.
    One section's refusal is raised; among all sections it stops no other.
    """
    stored = events.read(id)
    chosen = [stored.event.section(section)] if section else stored.event.sections

    def solve(one: Section) -> Pairing | Refusal | None:
        try:
            tournament = _without_draft(one)
            next_round(tournament, round)
            if one.draft and not again:
                return None
            return runner.call(
                pair, tournament, solver=solver, look_ahead=look_ahead, time_limit=time_limit
            )
        except Refusal as refusal:
            if section:
                raise
            return refusal

    with ThreadPoolExecutor(cores()) as threads:
        answers = list(zip(chosen, threads.map(solve, chosen), strict=True))
    solved = {s.id: (s.tournament, answer) for s, answer in answers if isinstance(answer, Pairing)}
    refused = {s.id: answer for s, answer in answers if isinstance(answer, Refusal)}
    keep = KeepDrafts.model_construct(solved=solved, refused=None if section else {})
    if solved:
        stored = events.change(id, keep, since)
    return Paired(stored, refused | (keep.refused or {}))


def _without_draft(section: Section) -> Tournament:
    unpair = Unpair(discard_results=True)
    return unpair.apply(section.tournament) if section.draft else section.tournament


def _drafted(event: Event, section: Section, pairing: Pairing, leaving: set[str]) -> Section:
    tournament = _without_draft(section)
    forced = [pair for pair in tournament.forced_pairs if pair.round == pairing.round]
    manual = {id: pair.table for pair in forced for id in pair.players}
    games = [game.model_copy(update={"table": manual.get(game.white)}) for game in pairing.games]
    games, warnings = at_free_tables(event, section, games, leaving)
    warnings += [warning for warning in pairing.warnings if warning.code != TABLE_NOT_USED.code]
    warnings += paired_unchecked(tournament)
    return Section(
        id=section.id,
        tournament=KeepRound(pairing=Round(games=games, byes=pairing.byes)).apply(tournament),
        draft=True,
        proof=Proof(
            version=VERSION,
            solver=pairing.solver,
            method=pairing.method,
            status=pairing.status,
            criteria=pairing.criteria,
            warnings=warnings,
        ),
    )
