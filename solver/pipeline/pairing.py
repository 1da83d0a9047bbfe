"""Pairs one round: model, procedure, look-ahead, check, answer."""

from pairwright.model.pairing import Pairing
from pairwright.solver.checking.history import history_warnings
from pairwright.solver.pipeline.answer import certify, posted_byes, posted_games, solved
from pairwright.solver.pipeline.look_ahead import rounds_ahead
from pairwright.solver.rules.model import RoundModel
from pairwright.solver.systems.procedure import Search


def pair_round(model: RoundModel, search: Search, *, warns_of_dead_end: bool = False) -> Pairing:
    """Raises `NoLegalPairing` without a cause, which is for analysis to find."""
    position, tournament = model.position, model.position.tournament
    solution, ahead = solved(model, search), []
    looks_ahead = tournament.pairing.look_ahead
    if (looks_ahead or warns_of_dead_end) and rounds_ahead(model):
        # Loaded only for a round that needs it.
        from pairwright.solver.pipeline.look_ahead import choice

        if looks_ahead:
            solution = choice.keeping_pairable(model, solution)
        if warns_of_dead_end:
            ahead = choice.dead_end_warnings(model, solution.seating)
    warnings = certify(model, solution.seating) + ahead
    games, table_warnings = posted_games(position, solution.seating)
    if tournament.is_swiss:
        warnings += history_warnings(model)
    return Pairing(
        round=position.round,
        system=tournament.system,
        solver=search.solver,
        method=solution.method,
        status=solution.status,
        games=games,
        byes=posted_byes(position, solution.seating),
        criteria=solution.criteria,
        bound=solution.bound,
        warnings=solution.warnings + table_warnings + warnings,
    )
