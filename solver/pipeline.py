"""Pairs one round: position, rules, system, check, answer."""

from dataclasses import replace
from typing import get_args

from pairwright.model.document import SystemName, Tournament
from pairwright.model.errors import UnknownChoice
from pairwright.model.history import history_of
from pairwright.model.pairing import Pairing, SolverName
from pairwright.model.validation import refusing_invalid
from pairwright.solver.analysis.completion import can_be_completed
from pairwright.solver.analysis.outlook import outlook_of, rounds_ahead
from pairwright.solver.answer import certify, posted_byes, posted_games, with_forced_colours
from pairwright.solver.audit import history_warnings
from pairwright.solver.errors import NoLegalPairing
from pairwright.solver.position import Position
from pairwright.solver.rules import Rules
from pairwright.solver.seating import Seating
from pairwright.solver.system import Search, Solution, system_named


def pair(
    tournament: Tournament,
    *,
    round: int | None = None,
    system: SystemName | None = None,
    solver: SolverName = "cpsat",
    time_limit: float | None = None,
    look_ahead: bool | None = None,
) -> Pairing:
    """Pair the next round, or pair `round` afresh for those who took part in it.

    `look_ahead` overrules the setting `pairing.look_ahead`.

    Raises a `Refusal`: `no-legal-pairing` for an impossible round, `out-of-time` when the
    limit, in seconds, passed before any legal round was found.
    """
    if solver not in get_args(SolverName):
        choices = list(get_args(SolverName))
        raise UnknownChoice(field="solver", option="solver", value=solver, choices=choices)
    if look_ahead not in (None, tournament.pairing.look_ahead):
        settings = tournament.pairing.replace(look_ahead=look_ahead)
        tournament = tournament.model_copy(update={"pairing": settings})
    position = position_of(tournament, round, system)
    return pair_position(position, Search(solver, time_limit), warns_of_dead_end=True)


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


def pair_position(
    position: Position, search: Search, *, warns_of_dead_end: bool = False
) -> Pairing:
    system = system_named(position.tournament.system)
    rules = system.rules(position)
    solution = _solved(position, rules, search)
    seating = solution.seating
    warnings = certify(position, rules, seating)
    if warns_of_dead_end and _may_strand(position, rules, seating):
        from pairwright.solver.analysis.look_ahead import dead_end_warning

        warnings.append(dead_end_warning(position, rules, seating))
    games, table_warnings = posted_games(position, seating)
    if position.tournament.is_swiss:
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


def _solved(position: Position, rules: Rules, search: Search) -> Solution:
    """Analysis is loaded only for a round that needs it."""
    try:
        solution = system_named(position.tournament.system).solve(position, rules, search)
    except NoLegalPairing:
        from pairwright.solver.analysis.remedies import dead_end

        raise dead_end(position, rules) from None
    solution = replace(solution, seating=with_forced_colours(position, solution.seating))
    if position.tournament.pairing.look_ahead and _may_strand(position, rules, solution.seating):
        from pairwright.solver.analysis.look_ahead import keeping_pairable

        return keeping_pairable(position, rules, solution)
    return solution


def _may_strand(position: Position, rules: Rules, seating: Seating) -> bool:
    """Whether some results leave a later round unpairable. Only a warning takes short cuts."""
    if not position.tournament.is_swiss or not rounds_ahead(position, rules):
        return False
    outlook = outlook_of(position, rules).after(seating)
    if not position.tournament.pairing.look_ahead and outlook.is_roomy():
        return False
    return not can_be_completed(outlook)
