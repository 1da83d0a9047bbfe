"""Who meets whom inside a score group: slide, fold, adjacent or random."""

from itertools import pairwise

import numpy as np

from pairwright.model.document.pairing_rules import WithinGroup
from pairwright.model.history import Ints
from pairwright.model.notices import Notice, Phrase
from pairwright.model.seeding import lot
from pairwright.solver.rules.criterion import Criterion
from pairwright.solver.rules.position import Position
from pairwright.solver.rules.rule import about, who

SEEDING = Phrase("title-seeding", "seeding")
COUNTS_SEEDING = Phrase(
    "counts-seeding",
    "How many places each game is from the one that seeding gives, squared, and added up.",
)
OFF_SEEDING = Phrase("off-seeding", "{first} and {second} are not the pair that seeding suggests.")
BYE_NOT_LAST = Phrase("bye-not-last-seed", "{player} has the bye ahead of a lower seed.")
BY_ORDER: dict[WithinGroup, Phrase] = {
    "slide": Phrase(
        "seeded-slide",
        "The rules then go by seeding, the top half of a score group against its lower half. "
        "{first} is number {place} of {size}, and {second}, number {other}, keeps the round "
        "closest to that order.",
    ),
    "fold": Phrase(
        "seeded-fold",
        "The rules then go by seeding, the first of a score group against its last. "
        "{first} is number {place} of {size}, and {second}, number {other}, keeps the round "
        "closest to that order.",
    ),
    "adjacent": Phrase(
        "seeded-adjacent",
        "The rules then go by seeding, neighbours in a score group against each other. "
        "{first} is number {place} of {size}, and {second}, number {other}, keeps the round "
        "closest to that order.",
    ),
    "random": Phrase(
        "seeded-by-lot",
        "The rules then go by lot, and the lot gives {first} the game with {second}.",
    ),
}
BY_ORDER_ACROSS = Phrase(
    "seeded-across",
    "The rules then go by seeding: the last of a score group meets the first of the next, and "
    "{first} against {second} keeps the round closest to that order.",
)


def lined_up(position: Position, pattern: WithinGroup, ranked: Ints | None = None) -> Ints:
    """Those to pair, in the order in which top half against bottom half gives the pattern.

    `ranked` is `Position.free` by falling score, for a system with its own order in a score group.
    """
    line = position.free[position.place[position.free].argsort()] if ranked is None else ranked
    if pattern == "random":
        seed, ids = position.tournament.lot_seed, position.history.ids(line)
        lots = np.array([lot(seed, "within-group", position.round, id) for id in ids], np.uint64)
        return line[np.lexsort((lots, -position.score[line]))]
    if pattern == "fold":
        line = line.copy()
        for bottom in bottom_halves(position, line):
            bottom[:] = bottom[::-1]
    return line


def bottom_halves(position: Position, line: Ints) -> list[Ints]:
    """Views of `line`. Whoever floats, or has the bye, stays at their end of the group."""
    edges = [0, *(np.flatnonzero(np.diff(position.score[line])) + 1).tolist(), len(line)]
    spans = [(start + start % 2, end - end % 2) for start, end in pairwise(edges)]
    return [line[(first + last) // 2 : last] for first, last in spans]


def seeding(position: Position, pattern: WithinGroup, line: Ints | None = None) -> Criterion:
    """Squared distances, in places, from the textbook round.

    There the last of an odd score group floats down to the first of the next, or has the bye,
    and the top half of the others meets the bottom half in the order of the `line`.
    """
    score, line = position.score, lined_up(position, pattern) if line is None else line
    falling = -score[line]
    start, end = falling.searchsorted(falling), falling.searchsorted(falling, "right")
    # Those whom the arbiter has placed stand outside every group, and cost nothing.
    above, below, apart = np.zeros((3, len(score)), dtype=np.int64)
    above[line] = np.arange(len(line)) - start
    below[line] = end - 1 - np.arange(len(line))
    apart[line] = 1 if pattern == "adjacent" else (end - start - start % 2) // 2
    from_last = np.square(below)

    def game(a: Ints, b: Ints) -> Ints:
        place = above[b]
        within = np.square(np.abs(place - above[a]) - apart[a])
        cost: Ints = np.where(score[a] == score[b], within, from_last[a] + place * place)
        return cost

    def explain_order(a: int, b: int) -> Notice:
        if score[a] != score[b] and pattern != "random":
            return BY_ORDER_ACROSS(**about(position, a, b))
        # A fold's line is its own inverse, which gives back the order that players know.
        group = lined_up(position, pattern, line)[score[line] == score[a]]
        place, other = (int(np.argmax(group == entrant)) + 1 for entrant in (a, b))
        return BY_ORDER[pattern](**about(position, a, b), place=place, other=other, size=len(group))

    return Criterion(
        "seeding",
        SEEDING(),
        COUNTS_SEEDING(),
        game,
        bye=from_last,
        explain_game=lambda a, b: [OFF_SEEDING(**about(position, a, b))],
        explain_bye=lambda entrant: [BYE_NOT_LAST(**who(position, entrant))],
        explain_order=explain_order,
        topic="order",
    )
