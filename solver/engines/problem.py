"""A round as an engine sees it: the cheapest perfect matching. It knows no game.

Pairs are described by functions, so that the n² costs need never be stored. Each takes two index
arrays that broadcast, either two lists or a column and a row. Its result has their joint shape,
and counts only where `a < b`; elsewhere it may be anything.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pairwright.model.history import Flags, Ints
from pairwright.model.notices import Refusal
from pairwright.model.pairing import Method
from pairwright.solver.engines.blocks import PAIRS_AT_ONCE, Block, Floats, pairs_in

PairCost = Callable[[Ints, Ints], Ints]
PairTest = Callable[[Ints, Ints], Flags]

MAX_COST = 10**15
"""The furthest from zero that the cost of one pair may be."""
TIE_BREAK = "tie-break"

_BROKEN_BY = 1e-3


class CostsTooLarge(Refusal):
    code = "costs-too-large"
    message = "The costs of this round are too large to be added up exactly. Use smaller numbers."
    kind = "limit"


@dataclass(frozen=True, eq=False)
class Objective:
    """The sum of the chosen pairs' costs, to be made as small as possible."""

    name: str
    cost: PairCost
    """Of either sign, and no further from zero than `MAX_COST`."""
    is_worst: bool = False
    """The largest cost among the chosen pairs counts, in place of the sum."""

    def value(self, pairs: Ints) -> int:
        costs: list[int] = self.cost(*pairs.T).tolist()
        return max(costs, default=0) if self.is_worst else sum(costs)


@dataclass(frozen=True, eq=False)
class Family:
    """What many limits have in common, so that all their loads take one pass over the pairs."""

    load: Callable[[Ints], PairCost]
    """The load for some weights. It is linear in them, and each limit has its own."""
    envelope: PairCost
    """Positive wherever a limit's load is. Times its largest weight, it is no smaller in size."""

    def limit(self, name: str, weights: Ints, at_most: int) -> "Limit":
        return Limit(name, self.load(weights), at_most, family=self, weights=weights)


@dataclass(frozen=True, eq=False)
class Limit:
    """The loads of the chosen pairs, which may be negative, add up to no more than `at_most`."""

    name: str
    load: PairCost
    at_most: int
    family: Family | None = None
    weights: Ints = field(default_factory=lambda: np.ones(1, dtype=np.int64))

    @property
    def envelope(self) -> PairCost:
        return self.family.envelope if self.family else self.load

    def holds(self, pairs: Ints) -> bool:
        return sum(self.load(*pairs.T).tolist()) <= self.at_most

    def rows(self) -> list["Limit"]:
        return [self]

    def broken_rows(self, pairs: Ints, shares: Floats) -> list["Limit"]:
        """Those that are broken by taking these shares of these pairs."""
        return [self] if self.load(*pairs.T) @ shares > self.at_most + _BROKEN_BY else []


@dataclass(frozen=True, eq=False)
class LimitPerGroup:
    """A limit for each group of vertices. A load counts once in each group that its pair is in."""

    name: str
    load: PairCost
    group: Ints
    """By vertex, from 0. A vertex that is in no group has -1."""
    at_most: Ints
    """By group."""

    @property
    def envelope(self) -> PairCost:
        return self.load

    def holds(self, pairs: Ints) -> bool:
        return bool((self._totals(pairs, self.load(*pairs.T).astype(object)) <= self.at_most).all())

    def rows(self) -> list[Limit]:
        return self._rows

    def broken_rows(self, pairs: Ints, shares: Floats) -> list[Limit]:
        totals = self._totals(pairs, self.load(*pairs.T) * shares)
        return [self._rows[group] for group in np.flatnonzero(totals > self.at_most + _BROKEN_BY)]

    @cached_property
    def _rows(self) -> list[Limit]:
        def weighted(weights: Ints) -> PairCost:
            group, weight = self.group, np.append(weights, 0)[self.group]

            def load(a: Ints, b: Ints) -> Ints:
                cells: Ints = self.load(a, b) * (weight[a] + weight[b] * (group[a] != group[b]))
                return cells

            return load

        family, groups = Family(weighted, self.load), np.arange(len(self.at_most))
        bounds = enumerate(self.at_most.tolist())
        return [family.limit(self.name, 1 * (groups == group), most) for group, most in bounds]

    def _totals(self, pairs: Ints, loads: NDArray[Any]) -> NDArray[Any]:
        first, second = self.group[pairs.T]
        # The extra place at the end takes what belongs to no group.
        totals = np.zeros(len(self.at_most) + 1, dtype=loads.dtype)
        np.add.at(totals, first, loads)
        np.add.at(totals, np.where(first == second, -1, second), loads)
        return totals[:-1]


Condition = PairTest | Limit
"""A test says which pairs may be used."""


@dataclass(frozen=True, eq=False)
class Disjunction:
    """A limit that says "either this or that". Its linear form is long and weak."""

    holds: Callable[[Ints], bool]
    alternatives: Callable[[Ints], list[Condition]]
    """Given a matching that breaks it: conditions that it breaks too, one of which holds for every
    matching that keeps the problem's limits."""
    rows: Callable[[], list[Limit]]
    envelope: PairCost
    """As a `Family` has it."""


AnyLimit = Limit | LimitPerGroup | Disjunction


@dataclass(frozen=True, eq=False)
class Problem:
    """Pair up vertices 0 to `size - 1`. The size is even: a bye is one more vertex."""

    size: int
    allowed: PairTest
    objectives: list[Objective]
    """In strict order. End with `tie_break` for every engine to choose the same pairs."""
    limits: Sequence[AnyLimit] = field(default_factory=list)

    def blocks(self) -> Iterator[Block]:
        """Every pair once, in pieces: a column `a`, a row `b`, and which cells are allowed."""
        first = 0
        while first < self.size - 1:
            last = min(self.size - 1, first + max(16, PAIRS_AT_ONCE // (self.size - first)))
            a, b = np.arange(first, last)[:, None], np.arange(first + 1, self.size)[None, :]
            yield a, b, self.allowed(a, b) & (a < b)
            first = last

    def pairs(self) -> Ints:
        """Every allowed pair, a row each. There may be n²/2."""
        return pairs_in(self.blocks())

    @property
    def linear_limits(self) -> list[Limit | LimitPerGroup]:
        return [limit for limit in self.limits if not isinstance(limit, Disjunction)]

    def is_solved_by(self, pairs: Ints) -> bool:
        """Whether a matching of allowed pairs is perfect and keeps every limit."""
        return 2 * len(pairs) == self.size and all(limit.holds(pairs) for limit in self.limits)

    def largest(self, cost: PairCost) -> int:
        """The furthest from zero that an allowed pair's cost is."""
        return max(map(abs, self.extremes(cost)))

    def extremes(self, cost: PairCost) -> tuple[int, int]:
        """The least and the largest cost of an allowed pair."""
        blocks = list(self.blocks())
        return extremes(blocks, (cost(a, b) for a, b, _ in blocks))

    def values(self, pairs: Ints) -> list[int]:
        return [objective.value(pairs) for objective in self.objectives]


@dataclass(frozen=True, eq=False)
class Matching:
    """The engines' answer."""

    pairs: Ints
    """A row for each pair, smaller vertex first, in order."""
    bound: dict[str, int] | None = None
    """None when proved best. Else the first unproved objective, and a value it cannot go below."""
    method: list[Method] = field(default_factory=list)
    """What ran, in order."""


@dataclass(frozen=True, eq=False)
class Incumbent:
    """The best legal matching that one engine found, and what it proved."""

    pairs: Ints
    bounds: list[int]
    """For the first objectives. Each holds for every matching that just meets those before it."""


def extremes(blocks: Iterable[Block], tables: Iterable[Ints]) -> tuple[int, int]:
    """The least and the largest cost of the pairs, from a table of costs for each block."""
    costs = (table[live] for (_, _, live), table in zip(blocks, tables, strict=True))
    ends = [int(end) for cells in costs if cells.size for end in (cells.min(), cells.max())]
    return min(ends, default=0), max(ends, default=0)


def refuse_too_large(least: int, largest: int, most: int = MAX_COST) -> None:
    if max(-least, largest) > most:
        raise CostsTooLarge(field="pairing")


def costs_nothing(a: Ints, b: Ints) -> Ints:
    return np.zeros(np.broadcast(a, b).shape, dtype=np.int64)


def tie_break(numbers: Ints) -> Objective:
    """A fixed 28-bit hash of the two vertices' numbers. It makes the optimum unique in practice."""
    keys = _mixed(numbers.astype(np.uint64) + np.uint64(1))

    def cost(a: Ints, b: Ints) -> Ints:
        return (_mixed(keys[a] + keys[b]) >> np.uint64(36)).astype(np.int64)

    return Objective(TIE_BREAK, cost)


def _mixed(words: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """Multiplies by 2⁶⁴ over the golden ratio, folding the high bits down in between."""
    golden = np.uint64(0x9E3779B97F4A7C15)
    words = words * golden
    return (words ^ (words >> np.uint64(29))) * golden
