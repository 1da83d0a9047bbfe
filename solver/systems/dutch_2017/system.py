"""`dutch-2017`: today's absolute criteria, but a full-point bye does not bar the pairing bye."""

import numpy as np

from pairwright.model.outcomes import Outcome
from pairwright.solver.rules.model import RoundModel
from pairwright.solver.rules.position import Position
from pairwright.solver.systems.dutch.system import round_model
from pairwright.solver.systems.dutch_2017.procedure import Dutch2017
from pairwright.solver.systems.procedure import System


def _model(position: Position) -> RoundModel:
    unplayed_wins = np.isin(position.history.outcome, (Outcome.PAIRING_BYE, Outcome.FORFEIT_WIN))
    return round_model(position, barred_from_bye=unplayed_wins.sum(axis=0) > 0)


SYSTEM = System(_model, Dutch2017)
