"""The criteria that `weighted` takes from the chess Swiss."""

import numpy as np

from pairwright.model.history import WHITE, Ints
from pairwright.model.notices import Notice, Phrase
from pairwright.solver.colours import colour_of, preferences
from pairwright.solver.position import Position
from pairwright.solver.rules import about
from pairwright.solver.whole_round.criteria import who
from pairwright.solver.whole_round.criterion import Criterion

DENIED_WHITE = Phrase("denied-white", "{player} is due White, but has Black.")
DENIED_BLACK = Phrase("denied-black", "{player} is due Black, but has White.")
OFF_SEEDING = Phrase("off-seeding", "{first} and {second} are not the pair that seeding suggests.")
BYE_NOT_LAST = Phrase("bye-not-last-seed", "{player} has the bye ahead of a lower seed.")


def colour_preferences(position: Position) -> Criterion:
    """Where both want one colour, the weaker wish yields: 1 if mild, 2 if strong, 3 if absolute."""
    wishes = preferences(position)
    wants, strength = wishes.wants.astype(np.int8), wishes.strength.astype(np.int8)

    def game(a: Ints, b: Ints) -> Ints:
        denied = np.minimum(strength[a], strength[b]) * (wants[a] == wants[b])
        return np.asarray(denied, dtype=np.int64)

    def explain(a: int, b: int) -> list[Notice]:
        is_granted = colour_of(position, wishes, np.array([a]), np.array([b]))[0] == wants[a]
        phrase = DENIED_WHITE if wants[a] == WHITE else DENIED_BLACK
        return [phrase(**who(position, b if is_granted else a))]

    return Criterion("colours", game, explain_game=explain)


def seeding(position: Position, ranked: Ints | None = None) -> Criterion:
    """Squared distances, in places, from the textbook round.

    There the last of an odd score group floats down to the first of the next, or has the bye,
    and the top half of the others meets the bottom half in order. `ranked` is `Position.free`
    by falling score, for a system with its own order inside a score group.
    """
    score = position.score
    if ranked is None:
        ranked = position.free[np.argsort(position.place[position.free])]
    falling = -score[ranked]
    start, end = np.searchsorted(falling, falling), np.searchsorted(falling, falling, "right")
    # Those whom the arbiter has placed stand outside every group, and cost nothing.
    above, below, half = np.zeros((3, len(score)), dtype=np.int64)
    above[ranked] = np.arange(len(ranked)) - start
    below[ranked] = end - 1 - np.arange(len(ranked))
    half[ranked] = (end - start - start % 2) // 2

    def game(a: Ints, b: Ints) -> Ints:
        across = np.square(below[a]) + np.square(above[b])
        within = np.square(np.abs(above[b] - above[a]) - half[a])
        return np.where(score[a] == score[b], within, across)

    return Criterion(
        "seeding",
        game,
        bye=np.square(below),
        explain_game=lambda a, b: [OFF_SEEDING(**about(position, a, b))],
        explain_bye=lambda entrant: [BYE_NOT_LAST(**who(position, entrant))],
    )
