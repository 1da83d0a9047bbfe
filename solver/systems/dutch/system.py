"""`dutch`: FIDE's Dutch system (C.04.3, in force from 1 February 2026)."""

from pairwright.model.history import Flags
from pairwright.solver.rules.model import RoundModel
from pairwright.solver.rules.position import Position
from pairwright.solver.systems.dutch.field import topscorers
from pairwright.solver.systems.dutch.procedure import Dutch
from pairwright.solver.systems.fide.rules import basic_model, limit_colours
from pairwright.solver.systems.procedure import System


def round_model(position: Position, barred_from_bye: Flags | None = None) -> RoundModel:
    """C1 to C3, and the pairs that the organiser prohibits. One topscorer in a pair lifts C3."""
    model = basic_model(position, barred_from_bye)
    limit_colours(model, exempt=topscorers(position))
    model.must_have_turns_on_scores = position.is_last_round
    return model


SYSTEM = System(round_model, Dutch)
