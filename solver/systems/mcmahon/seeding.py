"""Who meets whom inside a score group: slip, fold or random."""

from itertools import pairwise

import numpy as np

from pairwright.model.history import Ints
from pairwright.model.mcmahon import group_seeding
from pairwright.model.seeding import lot
from pairwright.solver.position import Position
from pairwright.solver.systems.mcmahon.groups import order_keys, ranking


def lined_up(position: Position) -> Ints:
    """Those to pair, in the order in which top half against bottom half gives the round's pattern.

    A fold reverses the bottom half of each score group, and random seeding shuffles it.
    """
    tournament = position.tournament
    pattern, order = group_seeding(tournament, position.round)
    place = ranking(-position.score, *order_keys(position, order))
    line = position.free[np.argsort(place[position.free])]
    edges = [0, *(np.flatnonzero(np.diff(position.score[line])) + 1).tolist(), len(line)]
    for start, end in pairwise(edges):
        # Whoever floats, or has the bye, stays at their end of the group.
        first, last = start + start % 2, end - end % 2
        bottom = line[(first + last) // 2 : last]
        if pattern == "fold":
            bottom[:] = bottom[::-1]
        elif pattern == "random":
            ids = position.history.ids(bottom)
            lots = [lot(tournament.lot_seed, "mcmahon", position.round, id) for id in ids]
            bottom[:] = bottom[np.argsort(np.array(lots, dtype=np.uint64))]
    return line
