"""Colour preferences (article 1.7) and their allocation (article 4). They never forbid a match."""

import numpy as np

from pairwright.model.history import WHITE, Ints
from pairwright.model.notices import Notice, Phrase
from pairwright.solver.rules.colours import (
    BY_ALTERNATION,
    BY_RANK,
    HAD_IT_LESS,
    MILD,
    NONE,
    STRONG,
    Preferences,
    side,
)
from pairwright.solver.rules.position import Position

STRONGER_WISH = Phrase(
    "yields-to-strong-wish",
    "{player} and {opponent} are both due {side}, and only one can have it. The claim of "
    "{opponent} is strong, and the other only mild (article {article}).",
)


def preferences(position: Position) -> Preferences:
    """Type A knows one strength. Type B calls that one strong, and adds mild preferences."""
    model = position.tournament.matches.colour_model
    difference = position.colour_difference
    last, before_last = position.colours[:2]
    repeated = (last == before_last) & (last * difference >= 0)
    strong = np.where(np.abs(difference) >= 2, -np.sign(difference), -last * repeated)
    mild = np.where(difference != 0, -np.sign(difference), -last * (not position.is_last_round))
    strong, mild = strong * (model != "none"), mild * (model == "type-b")
    return Preferences(
        wants=np.where(strong != 0, strong, mild),
        strength=np.select([strong != 0, mild != 0], [STRONG, MILD], NONE),
    )


def allocate_colours(position: Position, pairs: Ints) -> Ints:
    """Rows of two teams, turned so that White comes first. The first article that decides wins."""
    pairs = _first_team_first(position, pairs)
    first, other = pairs.T
    articles = _articles(position, first, other)
    # 4.3.1 is left for two teams that have not played. Team 0 has the odd pairing number 1.
    by_number = position.initial_colour * np.where(first % 2, -1, 1)
    colour = np.select([decision != 0 for decision in articles], articles, by_number)
    return np.where((colour == WHITE)[:, None], pairs, pairs[:, ::-1])


def why_yields(position: Position, denied: int, granted: int) -> Notice | None:
    """Which of 4.3.4 to 4.3.7 gives the second team the colour that both are due, if one does."""
    [[white, _]] = allocate_colours(position, np.array([[granted, denied]]))
    if (white == granted) != (preferences(position).wants[granted] == WHITE):
        return None
    articles = _articles(position, *np.array([[granted], [denied]]))[1:]
    number = next(n for n, decision in enumerate(articles) if decision[0])
    return (STRONGER_WISH, HAD_IT_LESS, BY_ALTERNATION, BY_RANK)[number](
        player=position.name(denied),
        opponent=position.name(granted),
        article=f"4.3.{4 + number}",
        side=side(position, preferences(position).wants[denied]),
        ids=position.history.ids([denied, granted]),
    )


def _articles(position: Position, first: Ints, other: Ints) -> tuple[Ints, ...]:
    """Each article gives the first team's colour, or 0 where it does not decide."""
    wishes = preferences(position)
    wants, strength = wishes.wants, wishes.strength
    difference, colours = position.colour_difference, position.colours
    differs = colours[:, first] * colours[:, other] < 0
    then = colours[differs.argmax(axis=0), first]
    return (
        np.sign(wants[first] - wants[other]),  # 4.3.2 and 4.3.3
        wants[first] * np.sign(strength[first] - strength[other]),  # 4.3.4
        np.sign(difference[other] - difference[first]),  # 4.3.5
        -then * differs.any(axis=0),  # 4.3.6
        wants[first],  # 4.3.7
        -colours[0, first],  # 4.3.8
        colours[0, other],  # 4.3.9
    )


def _first_team_first(position: Position, pairs: Ints) -> Ints:
    """Article 4.2: by primary score, by secondary score if the event uses it, then by number.

    Virtual points make scoregroups, but do not count here.
    """
    uses_secondary = position.tournament.matches.secondary_for_colours
    secondary = position.history.secondary_totals[-1] * uses_secondary
    place = np.argsort(np.lexsort((-secondary, -position.history.totals[-1])))
    return np.take_along_axis(pairs, np.argsort(place[pairs], axis=1), axis=1)
