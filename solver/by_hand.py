"""Rounds that an arbiter makes or changes by hand: their missing details, and their faults."""

from pairwright.model.document import Tournament
from pairwright.model.edits import Edit
from pairwright.model.edits.base import paired_round
from pairwright.model.notices import Notice
from pairwright.solver.audit import left_out
from pairwright.solver.checker import history_as_paired
from pairwright.solver.legality import breaches
from pairwright.solver.position import Position
from pairwright.solver.seating import seating_of
from pairwright.solver.system import system_named


def apply_edit(tournament: Tournament, edit: Edit) -> Tournament:
    """Apply an edit. Pairs that it makes get their boards and handicaps, as a system's would."""
    return edit.apply(tournament)


def round_warnings(tournament: Tournament, round: int | None = None) -> list[Notice]:
    """The hard rules that a paired round breaks, and whom it leaves out. Nothing is solved."""
    number = paired_round(tournament, round)
    position, system = _position(tournament, number), system_named(tournament.system)
    seating = seating_of(position, tournament.rounds[number - 1])
    found = breaches(position, system.rules(position), seating)
    missing = left_out(history_as_paired(tournament)) if tournament.is_swiss else []
    return [b.notice for b in found] + [n for n in missing if n.params["round"] == number]


def _position(tournament: Tournament, round: int) -> Position:
    return system_named(tournament.system).position(history_as_paired(tournament), round)
