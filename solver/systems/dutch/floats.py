"""Who floated in which round (C.04.3 article 1.4)."""

import numpy as np

from pairwright.model.history import Ints
from pairwright.model.outcomes import Outcome
from pairwright.solver.rules.position import Position

DOWN, UP = 1, -1


def floats(position: Position) -> Ints:
    """`DOWN`, `UP` or 0 for each earlier round and entrant, laid out as `History` is.

    A game played between different scores, virtual points included, floats both players. The
    pairing bye is a downfloat, as is any other round without play that is worth more than a loss.
    """
    history = position.history
    scores = position.scores[:-1]
    opposed = scores[np.arange(history.rounds)[:, None], history.opponent]
    rewarded = history.points > history.values[Outcome.LOSS]
    unplayed = rewarded | (history.outcome == Outcome.PAIRING_BYE)
    found: Ints = np.where(history.played, np.sign(scores - opposed), unplayed * DOWN)
    return found
