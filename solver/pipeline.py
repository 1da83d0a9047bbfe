"""Pairs one round: position, rules, system, check, answer."""

from typing import get_args

from pairwright.model.document import SystemName, Tournament
from pairwright.model.errors import UnknownChoice
from pairwright.model.history import history_of
from pairwright.model.pairing import Pairing, SolverName
from pairwright.model.validation import refusing_invalid
from pairwright.solver.answer import certify, posted_byes, posted_games, with_forced_colours
from pairwright.solver.audit import history_warnings
from pairwright.solver.position import Position
from pairwright.solver.system import Search, system_named


def pair(
    tournament: Tournament,
    *,
    round: int | None = None,
    system: SystemName | None = None,
    solver: SolverName = "cpsat",
    time_limit: float | None = None,
) -> Pairing:
    """Pair the next round, or pair `round` afresh for those who took part in it.

    Raises a `Refusal`: `no-legal-pairing` for an impossible round, `out-of-time` when the
    limit, in seconds, passed before any legal round was found.
    """
    if solver not in get_args(SolverName):
        choices = list(get_args(SolverName))
        raise UnknownChoice(field="solver", option="solver", value=solver, choices=choices)
    return pair_position(position_of(tournament, round, system), Search(solver, time_limit))


def under_system(tournament: Tournament, system: SystemName | None) -> Tournament:
    if system in (None, tournament.system):
        return tournament
    with refusing_invalid():
        return tournament.replace(system=system)


def position_of(
    tournament: Tournament, round: int | None = None, system: SystemName | None = None
) -> Position:
    tournament = under_system(tournament, system)
    return system_named(tournament.system).position(history_of(tournament), round)


def pair_position(position: Position, search: Search) -> Pairing:
    system = system_named(position.tournament.system)
    rules = system.rules(position)
    solution = system.solve(position, rules, search)
    seating = with_forced_colours(position, solution.seating)
    warnings = certify(position, rules, seating, is_swiss=system.is_swiss)
    games, table_warnings = posted_games(position, seating)
    if system.is_swiss:
        limited = bool(rules.must_have.any())
        warnings += history_warnings(position.history, colours_are_limited=limited)
    return Pairing(
        round=position.round,
        system=position.tournament.system,
        solver=search.solver,
        status=solution.status,
        games=games,
        byes=posted_byes(position, seating),
        criteria=solution.criteria,
        bound=solution.bound,
        warnings=solution.warnings + table_warnings + warnings,
    )
