"""Colour preferences and their allocation (FIDE C.04.3 articles 1.7 and 5)."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from pairwright.model.history import BLACK, WHITE, Flags, Ints
from pairwright.model.notices import Notice, Phrase
from pairwright.solver.rules.position import Position
from pairwright.solver.rules.seating import higher_first

NONE, MILD, STRONG, ABSOLUTE = range(4)

_COLOURS = {WHITE: Phrase("side-white", "White"), BLACK: Phrase("side-black", "Black")}
_VENUES = {WHITE: Phrase("side-home", "a home game"), BLACK: Phrase("side-away", "an away game")}

_BOTH_DUE = "{player} and {opponent} are both due {side}, and only one can have it. "
HAD_IT_TWICE = Phrase(
    "yields-to-repeat",
    _BOTH_DUE + "{opponent} had {other} twice running, which is the stronger claim "
    "(article {article}).",
)
HAD_IT_LESS = Phrase(
    "yields-to-balance",
    _BOTH_DUE
    + "{opponent} is further behind on it, which is the stronger claim (article {article}).",
)
BY_ALTERNATION = Phrase(
    "yields-to-alternation",
    _BOTH_DUE + "The last time that the two differed, {player} had it, so now it goes to "
    "{opponent} (article {article}).",
)
BY_RANK = Phrase(
    "yields-to-rank",
    _BOTH_DUE + "Their claims are equal, so it goes to {opponent}, who is ranked higher "
    "(article {article}).",
)


@dataclass(frozen=True, eq=False)
class Preferences:
    wants: Ints
    """`WHITE`, `BLACK`, or 0 before a first game."""
    strength: Ints
    place: Ints | None = None
    """The rank that decides between equal claims, where that is not `Position.place`."""


def side(position: Position, colour: int) -> Notice:
    """What a sentence calls that colour in this event."""
    return (_COLOURS if position.tournament.has_colours else _VENUES)[colour]()


@lru_cache(maxsize=1)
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
    colour = np.zeros(len(a), dtype=np.int64)
    for decides, decision in _articles(position, wishes, a, b):
        colour = np.where(decides & (colour == 0), decision, colour)
        if colour.all():
            break
    return colour


def why_yields(
    position: Position,
    denied: int,
    granted: int,
    wishes: Preferences | None = None,
    articles: tuple[str, str, str] = ("5.2.2", "5.2.3", "5.2.4"),
) -> Notice | None:
    """The article that gives the second the colour which both are due, if one does.

    `articles` are the system's numbers for the stronger claim, for alternation and for rank.
    """
    wishes = wishes or preferences(position)
    steps = _articles(position, wishes, *np.array([[granted], [denied]]))
    number, due = next((n, int(gets[0])) for n, (decides, gets) in enumerate(steps) if decides[0])
    if due != wishes.wants[denied] or number in (0, 4):
        return None
    last, before_last = position.colours[:2, granted]
    by_strength = HAD_IT_TWICE if last == before_last == -due else HAD_IT_LESS
    if wishes.strength[denied] == ABSOLUTE:
        by_strength = HAD_IT_LESS
    return (by_strength, BY_ALTERNATION, BY_RANK)[number - 1](
        player=position.name(denied),
        opponent=position.name(granted),
        article=articles[number - 1],
        side=side(position, due),
        other=side(position, -due),
        ids=position.history.ids([denied, granted]),
    )


def _articles(
    position: Position, wishes: Preferences, a: Ints, b: Ints
) -> Iterator[tuple[Flags, Ints]]:
    """For 5.2.1 to 5.2.5: whether each decides, and the colour that it gives `a`."""
    wants_a, wants_b = wishes.wants[a], wishes.wants[b]
    yield wants_a != wants_b, np.sign(wants_a - wants_b)
    # 5.2.2: between absolute preferences, the wider colour difference is the stronger.
    force = wishes.strength + (wishes.strength == ABSOLUTE) * np.abs(position.colour_difference)
    lead = np.sign(force[a] - force[b])
    yield lead != 0, wants_a * lead
    # 5.2.3: the latest round in which their colours differed.
    differs = position.colours[:, a] * position.colours[:, b] < 0
    yield np.asarray(differs.any(axis=0)), -position.colours[differs.argmax(axis=0), a]
    place = position.place if wishes.place is None else wishes.place
    a_is_higher = place[a] < place[b]
    yield wants_a != 0, np.where(a_is_higher, wants_a, -wants_b)
    # 5.2.5: numbers count only those paired now or before.
    counted = np.asarray(position.history.took_part.any(axis=0))
    counted[position.present] = True
    is_odd = np.cumsum(counted)[np.where(a_is_higher, a, b)] % 2 == 1
    yield np.ones_like(is_odd), position.initial_colour * np.where(is_odd == a_is_higher, 1, -1)


def allocate_colours(position: Position, pairs: Ints) -> Ints:
    """Rows of two entrants, turned so that White comes first. Without sides, the higher does."""
    if not position.tournament.has_sides:
        return higher_first(position, pairs)
    colour = colour_of(position, preferences(position), pairs[:, 0], pairs[:, 1])
    return np.where((colour == WHITE)[:, None], pairs, pairs[:, ::-1])
