"""Article 5.2 of the Dubov and Burstein systems, which is nearly the Dutch one."""

import numpy as np

from pairwright.model.history import WHITE, Ints
from pairwright.solver.rules.colours import Preferences, colour_of
from pairwright.solver.rules.position import Position
from pairwright.solver.rules.seating import higher_first

ARTICLES = ("5.2.3", "5.2.4", "5.2.5")
"""Those of the stronger preference, of alternation and of rank."""


def allocate_colours(position: Position, wishes: Preferences, pairs: Ints) -> Ints:
    """Where neither has played, the pairing number decides, and it counts absent players too."""
    if not position.tournament.has_sides:
        return higher_first(position, pairs)
    place = position.place if wishes.place is None else wishes.place
    pairs = np.take_along_axis(pairs, np.argsort(place[pairs], axis=1), axis=1)
    higher, lower = pairs.T
    by_number = position.initial_colour * np.where(higher % 2, -1, 1)
    has_played = position.colours[0, pairs].any(axis=1)
    colour = np.where(has_played, colour_of(position, wishes, higher, lower), by_number)
    return np.where((colour == WHITE)[:, None], pairs, pairs[:, ::-1])
