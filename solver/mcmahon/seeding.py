"""Who meets whom inside a score group: slip, fold or random."""

from itertools import pairwise

import numpy as np

from pairwright.model.history import Ints
from pairwright.model.mcmahon import group_seeding
from pairwright.model.seeding import lot
from pairwright.solver.mcmahon.groups import order_keys, ranking
from pairwright.solver.position import Position
from pairwright.solver.rules import about
from pairwright.solver.weighted.criteria import BYE_NOT_LAST, OFF_SEEDING
from pairwright.solver.whole_round.criteria import who
from pairwright.solver.whole_round.criterion import Criterion


def seeding(position: Position) -> Criterion:
    """Squared distances, in places, from top half against bottom half of each lined-up group.

    Between groups, the last of the higher one should meet the first of the lower.
    """
    score = position.score
    from_top, from_bottom, half = np.zeros((3, len(score)), dtype=np.int64)
    for group, paired in lined_up(position):
        from_top[group] = from_bottom[group[::-1]] = np.arange(len(group))
        half[group] = paired // 2

    def game(a: Ints, b: Ints) -> Ints:
        within = np.abs(from_top[a] - from_top[b]) - half[a]
        return np.where(score[a] == score[b], within**2, from_bottom[a] ** 2 + from_top[b] ** 2)

    return Criterion(
        "seeding",
        game,
        bye=from_bottom**2,
        explain_game=lambda a, b: [OFF_SEEDING(**about(position, a, b))],
        explain_bye=lambda entrant: [BYE_NOT_LAST(**who(position, entrant))],
    )


def lined_up(position: Position) -> list[tuple[Ints, int]]:
    """Each score group in order, and how many of it are left when the floats are taken out.

    A fold reverses the bottom half of those, and random seeding shuffles it.
    """
    tournament = position.tournament
    pattern, order = group_seeding(tournament, position.round)
    place = ranking(-position.score, *order_keys(position, order))
    line = position.free[np.argsort(place[position.free])]
    edges = [0, *(np.flatnonzero(np.diff(position.score[line])) + 1).tolist(), len(line)]
    groups = []
    for start, end in pairwise(edges):
        first, last = start + start % 2, end - end % 2
        bottom = line[(first + last) // 2 : last]
        if pattern == "fold":
            bottom[:] = bottom[::-1]
        elif pattern == "random":
            ids = position.history.ids(bottom)
            lots = [lot(tournament.lot_seed, "mcmahon", position.round, id) for id in ids]
            bottom[:] = bottom[np.argsort(np.array(lots, dtype=np.uint64))]
        groups.append((line[start:end], last - first))
    return groups
