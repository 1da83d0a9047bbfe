"""Joins objectives as the digits of one number, each too wide for the next to carry into."""

from collections.abc import Iterable

import numpy as np

from pairwright.model.history import Ints
from pairwright.solver.engines.blocks import Table
from pairwright.solver.engines.problem import refuse_too_large


def packed(
    size: int, pairs: Ints, costs: Iterable[Ints], room: int, known: list[int]
) -> tuple[Table, int]:
    """A cost for each pair that ranks matchings as the first objectives do, and how many those are.

    No pair costs more than `room`, unless the first objective alone does. A digit need only be
    wider than its value in the best matching, which is `known` for the first few.
    """
    number, largest, count = np.zeros(len(pairs), dtype=np.int64), 0, 0
    for cost in costs:
        refuse_too_large(least := int(cost.min()), dearest := int(cost.max()))
        if least < dearest:
            digit = np.subtract(cost, least, dtype=np.int64)
            most = (
                known[count] - least * (size // 2)
                if known[count:]
                else _most_in_all(size, pairs, digit)
            )
            if (wider := largest * (most + 1) + dearest - least) > room and count:
                break
            if wider >= 2**63:
                number = number.astype(object, copy=False)
            number, largest = number * (most + 1) + digit if largest else digit, wider
        count += 1
    return number, count


def _most_in_all(size: int, pairs: Ints, cost: Ints) -> int:
    """No matching costs more: each pair is charged to its larger vertex, of which half are used."""
    dearest = np.zeros(size, dtype=np.int64)
    np.maximum.at(dearest, pairs[:, 1], cost)
    return sum(np.sort(dearest)[size // 2 :].tolist())
