"""The first perfect matching of a bipartite graph, in dictionary order. Sets are integers' bits."""

import numpy as np

from pairwright.model.history import Flags


def first_assignment(allowed: Flags) -> list[int] | None:
    """Each row in turn takes the first column that leaves one for every later row."""
    options = [int.from_bytes(row, "little") for row in np.packbits(allowed, 1, "little")]
    owner: dict[int, int] = {}
    column_of = [0] * len(options)
    everything = free = (1 << len(options)) - 1
    for row in range(len(options)):
        taken, _ = _reseat(row, options, everything, free, owner, column_of)
        if not taken:
            return None
        free ^= taken
    unsettled = everything
    for row, columns in enumerate(options):
        held, hopeful = column_of[row], unsettled
        while earlier := columns & hopeful & (held - 1):
            wanted = earlier & -earlier
            taken, hopeful = _reseat(
                owner[wanted], options, hopeful ^ wanted, held, owner, column_of
            )
            if taken:
                owner[wanted], column_of[row] = row, wanted
                break
        unsettled ^= column_of[row]
    return [column.bit_length() - 1 for column in column_of]


def _reseat(
    start: int,
    options: list[int],
    unseen: int,
    free: int,
    owner: dict[int, int],
    column_of: list[int],
) -> tuple[int, int]:
    """Shift rows along a path from `start` to a free column.

    Gives that column, or 0, and the columns not reached: after a failure only they can lead to it.
    """
    reached_by: dict[int, int] = {}
    queue = [start]
    for row in queue:
        if ends := options[row] & free:
            end = column = ends & -ends
            while True:
                owner[column], column_of[row], column = row, column, column_of[row]
                if row == start:
                    return end, unseen
                row = reached_by[column]
        fresh = options[row] & unseen
        unseen ^= fresh
        while fresh:
            column = fresh & -fresh
            fresh ^= column
            reached_by[column] = row
            queue.append(owner[column])
    return 0, unseen
