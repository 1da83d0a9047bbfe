"""Colour preferences and their allocation (FIDE C.04.3 articles 1.7 and 5)."""

from dataclasses import dataclass

import numpy as np

from pairwright.model.history import WHITE, Ints
from pairwright.solver.position import Position

NONE, MILD, STRONG, ABSOLUTE = range(4)


@dataclass(frozen=True, eq=False)
class Preferences:
    wants: Ints
    """`WHITE`, `BLACK`, or 0 before a first game."""
    strength: Ints


def preferences(position: Position) -> Preferences:
    """The first condition that holds decides, so WWWBB is absolute for White."""
    difference = position.colour_difference
    last, before_last = position.colours[:2]
    unbalanced = np.abs(difference) >= 2
    repeated = (last == before_last) & (last != 0)
    by_difference = unbalanced | (~repeated & (difference != 0))
    return Preferences(
        wants=np.where(by_difference, -np.sign(difference), -last),
        strength=np.where(unbalanced | repeated, ABSOLUTE, np.abs(difference) + np.abs(last)),
    )


def colour_of(position: Position, wishes: Preferences, a: Ints, b: Ints) -> Ints:
    """The colour that each `a` gets against its `b`. The first article that decides wins."""
    a_is_higher = position.place[a] < position.place[b]
    wants_a, wants_b = wishes.wants[a], wishes.wants[b]
    # 5.2.2: between absolute preferences, the wider colour difference is the stronger.
    force = wishes.strength + (wishes.strength == ABSOLUTE) * np.abs(position.colour_difference)
    # 5.2.3: the latest round in which their colours differed.
    differs = position.colours[:, a] * position.colours[:, b] < 0
    then = position.colours[differs.argmax(axis=0), a]
    # 5.2.5: numbers count only those paired now or before.
    counted = position.history.took_part.sum(axis=0) > 0
    counted[position.present] = True
    is_odd = np.cumsum(counted)[np.where(a_is_higher, a, b)] % 2 == 1
    articles = (
        (wants_a != wants_b, np.where(wants_a != 0, wants_a, -wants_b)),
        (force[a] != force[b], np.where(force[a] > force[b], wants_a, -wants_b)),
        (differs.any(axis=0), -then),
        (wants_a != 0, np.where(a_is_higher, wants_a, -wants_b)),
    )
    colour = position.initial_colour * np.where(is_odd == a_is_higher, 1, -1)
    for decides, decision in reversed(articles):
        colour = np.where(decides, decision, colour)
    return colour


def allocate_colours(position: Position, pairs: Ints) -> Ints:
    """Rows of two entrants, turned so that White comes first."""
    colour = colour_of(position, preferences(position), pairs[:, 0], pairs[:, 1])
    return np.where((colour == WHITE)[:, None], pairs, pairs[:, ::-1])
