"""Rounds that an arbiter makes or changes by hand: their missing details, and their faults."""

from pairwright.model.document import Game, Tournament
from pairwright.model.edits import Edit, KeepRound, ReplaceRound, Swap
from pairwright.model.edits.base import paired_round, with_round
from pairwright.model.notices import Notice
from pairwright.solver.answer import completed
from pairwright.solver.audit import left_out
from pairwright.solver.checker import history_as_paired
from pairwright.solver.legality import breaches
from pairwright.solver.position import Position
from pairwright.solver.seating import seating_of
from pairwright.solver.system import system_named


def apply_edit(tournament: Tournament, edit: Edit) -> Tournament:
    """Apply an edit. Pairs that it makes get their boards and handicaps, as a system's would."""
    tournament = edit.apply(tournament)
    if not isinstance(edit, KeepRound | ReplaceRound | Swap):
        return tournament
    number = edit.round or tournament.rounds_paired
    round = tournament.rounds[number - 1] if 0 < number <= tournament.rounds_paired else None
    bare = [game for game in round.games if _is_bare(tournament, game)] if round else []
    if not round or not bare:
        return tournament
    filled = iter(completed(_position(tournament, number), bare))
    games = [next(filled) if _is_bare(tournament, game) else game for game in round.games]
    return tournament.replace(**with_round(tournament, number, round.replace(games=games)))


def round_warnings(tournament: Tournament, round: int | None = None) -> list[Notice]:
    """The hard rules that a paired round breaks, and whom it leaves out. Nothing is solved."""
    number = paired_round(tournament, round)
    position, system = _position(tournament, number), system_named(tournament.system)
    seating = seating_of(position, tournament.rounds[number - 1])
    found = breaches(position, system.rules(position), seating)
    missing = left_out(history_as_paired(tournament)) if tournament.is_swiss else []
    return [b.notice for b in found] + [n for n in missing if n.params["round"] == number]


def _is_bare(tournament: Tournament, game: Game) -> bool:
    if game.result is not None:
        return False
    if tournament.teams:
        return not game.boards
    return tournament.game == "go" and game.handicap is None


def _position(tournament: Tournament, round: int) -> Position:
    return system_named(tournament.system).position(history_as_paired(tournament), round)
