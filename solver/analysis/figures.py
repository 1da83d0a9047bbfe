"""Figures by which rounds of any system can be set side by side."""

import numpy as np

from pairwright.model.document import Round
from pairwright.model.history import Ints
from pairwright.model.points import UNIT
from pairwright.solver.rules.position import Position


def even_games(round: Round) -> Ints:
    return np.array([game.has_colours and not game.handicap for game in round.games], np.int64)


def round_figures(position: Position, games: Ints, is_even: Ints) -> dict[str, float]:
    """Sums over the games. A float is a game between unequal scores.

    A player is due the colour that they have had less often, or else the one they did not have
    last. A colour fault is a player who does not get it in an even game: one that has
    colours and no handicap, and a 1 in `is_even`.
    """
    white, black = games.T
    gaps = np.abs(position.score[white] - position.score[black])
    balance = position.colour_difference
    had = np.where(balance, balance, position.colours[0]) * position.tournament.has_sides
    return {
        "score_gap": int(gaps.sum()) / UNIT,
        "floats": int(np.count_nonzero(gaps)),
        "colour_faults": int(is_even @ (had[white] > 0) + is_even @ (had[black] < 0)),
    }
