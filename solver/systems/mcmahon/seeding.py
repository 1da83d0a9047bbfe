"""The order inside a score group, which McMahon events may set round by round."""

import numpy as np

from pairwright.model.document.pairing_rules import WithinGroup
from pairwright.model.mcmahon import group_seeding
from pairwright.model.seeding import lot
from pairwright.solver.rules.criterion import Criterion
from pairwright.solver.rules.position import Position
from pairwright.solver.rules.seeding import bottom_halves, lined_up, seeding
from pairwright.solver.systems.mcmahon.groups import order_keys, ranking


def mcmahon_seeding(position: Position) -> Criterion:
    """A round that `go.mcmahon.seeding` covers follows that, and any other `within_group`.

    There `random` keeps the halves, and shuffles the lower one.
    """
    tournament = position.tournament
    own, order = group_seeding(tournament, position.round)
    place = ranking(-position.score, *order_keys(position, order))
    line = position.free[np.argsort(place[position.free])]
    pattern: WithinGroup = tournament.pairing.within_group
    if any(entry.covers(position.round) for entry in tournament.go.mcmahon.seeding):
        pattern = "slide" if own == "slip" else own
    if own != "random":
        return seeding(position, pattern, lined_up(position, pattern, line))
    for bottom in bottom_halves(position, line):
        ids = position.history.ids(bottom)
        lots = [lot(tournament.lot_seed, "mcmahon", position.round, id) for id in ids]
        bottom[:] = bottom[np.argsort(np.array(lots, dtype=np.uint64))]
    return seeding(position, pattern, line)
