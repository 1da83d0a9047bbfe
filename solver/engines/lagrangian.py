"""Exact lower bounds under limits, by Lagrangian relaxation.

Each limit's load, times a multiplier, is added to the costs, and the limit is dropped. The cheapest
matching then gives a bound, whatever the multipliers are. So rounding errors in finding them can
weaken a bound, but never make it false.
"""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from math import lcm

import numpy as np

from pairwright.model.history import Ints
from pairwright.solver.engines.problem import MAX_COST, Family, Limit, PairCost
from pairwright.solver.engines.run import Run
from pairwright.solver.engines.subgraph import Stage, Subgraph

_FINEST_SCALE = 5040
_ROOM = 4 * MAX_COST


@dataclass(frozen=True, eq=False)
class Lagrangian:
    """Multipliers, duals and gaps are in units of 1/`scale`."""

    scale: int
    multipliers: dict[Limit, int]
    stage: Stage
    floor: int
    """No matching that keeps the limits costs less."""

    @property
    def exact(self) -> Fraction:
        return Fraction(self.floor, self.scale)

    @property
    def bound(self) -> int:
        return -(-self.floor // self.scale)

    def gap(self, value: int) -> int:
        return value * self.scale - self.floor


def relaxed(
    subgraph: Subgraph,
    cost: PairCost,
    largest: int,
    multipliers: dict[Limit, float],
    heaviest: Callable[[Limit], int],
    run: Run,
) -> Lagrangian:
    """`largest` bounds the size of the costs on this subgraph, and `heaviest` that of the loads."""
    added = sum((dual + 1) * heaviest(limit) for limit, dual in multipliers.items())
    scale = max(1, min(_denominator(multipliers, heaviest), int(_ROOM / (largest + added + 1))))
    whole = {limit: round(dual * scale) for limit, dual in multipliers.items()}
    room = _ROOM - scale * largest
    if (needed := sum(dual * heaviest(limit) for limit, dual in whole.items())) > room:
        whole = {limit: dual * room // needed for limit, dual in whole.items()}
    whole = {limit: dual for limit, dual in whole.items() if dual and heaviest(limit)}

    weights: dict[Family, Ints] = {}
    for limit, dual in whole.items():
        if limit.family:
            weights[limit.family] = weights.get(limit.family, 0) + dual * limit.weights
    loads = [(limit.load, dual) for limit, dual in whole.items() if not limit.family]
    loads += [(family.load(total), 1) for family, total in weights.items()]

    def charged(a: Ints, b: Ints) -> Ints:
        cells: Ints = cost(a, b) * np.int64(scale)
        for load, dual in loads:
            cells = cells + load(a, b) * np.int64(dual)
        return cells

    stage = subgraph.minimise(charged, run, most=_ROOM)
    allowance = sum(dual * limit.at_most for limit, dual in whole.items())
    return Lagrangian(scale, whole, stage, sum(charged(*stage.pairs.T).tolist()) - allowance)


def _denominator(multipliers: dict[Limit, float], heaviest: Callable[[Limit], int]) -> int:
    """A small one that makes the multipliers whole, or a large one that makes rounding harmless."""
    fractions = (Fraction(dual).limit_denominator(_FINEST_SCALE) for dual in multipliers.values())
    scale = lcm(*(fraction.denominator for fraction in fractions))
    finest = _FINEST_SCALE * max(map(heaviest, multipliers), default=1)
    is_exact = all(abs(dual * scale - round(dual * scale)) < 1e-4 for dual in multipliers.values())
    return scale if is_exact and scale < finest else finest
