"""The absolute criteria that FIDE's Swiss systems share."""

import numpy as np

from pairwright.model.history import Flags
from pairwright.model.notices import Phrase
from pairwright.solver.rules.hard_rules import (
    absolute_colours,
    rematch,
    same_absolute_colour,
    second_bye,
)
from pairwright.solver.rules.model import RoundModel
from pairwright.solver.rules.position import Position
from pairwright.solver.rules.separations import separations
from pairwright.solver.rules.swiss import add_organisers_rules

BAKU_SCORING = Phrase(
    "baku-scoring",
    "Baku acceleration is defined only where a win is worth two draws and a loss nothing. "
    "It was applied with a win's points and half of them.",
)


def basic_model(position: Position, barred_from_bye: Flags | None = None) -> RoundModel:
    """C1, C2 and the organiser's prohibitions."""
    model = RoundModel(position, allows_rematches=False)
    model.forbid(rematch(position), second_bye(position, barred_from_bye))
    add_organisers_rules(model, separations(position))
    event = position.tournament
    points = event.matches if event.teams else event.scoring
    if event.pairing.baku and (points.win != 2 * points.draw or points.loss):
        model.remarks.append(lambda seating: [BAKU_SCORING()])
    return model


def limit_colours(model: RoundModel, exempt: Flags | None = None) -> None:
    """C3. One `exempt` player in a pair lifts it."""
    model.must_have = must_have = absolute_colours(model.position)
    if exempt is not None and exempt.any():
        # An exempt player's opponent may be denied an absolute preference, and may be anyone.
        model.must_have, must_have = np.zeros_like(must_have), np.where(exempt, 0, must_have)
    model.forbid(same_absolute_colour(model.position, must_have))
