"""Figures by which rounds of any system can be set side by side."""

import numpy as np

from pairwright.model.history import Ints
from pairwright.model.points import UNIT
from pairwright.solver.rules.position import Position


def round_figures(position: Position, white: Ints, black: Ints, is_even: Ints) -> dict[str, float]:
    """Sums over the games. `is_even` is 1 for a game with colours and without a handicap.

    A player is due the colour that they have had less often, or else the one they did not have
    last. A colour fault is a player who does not get it.
    """
    gaps = np.abs(position.score[white] - position.score[black])
    balance = position.colour_difference
    had = np.where(balance, balance, position.colours[0]) * position.tournament.has_sides
    return {
        "score_gap": int(gaps.sum()) / UNIT,
        "floats": int(np.count_nonzero(gaps)),
        "colour_faults": int(is_even @ (had[white] > 0) + is_even @ (had[black] < 0)),
    }
