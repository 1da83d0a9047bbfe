"""Candidates of a few vertices, as a subset of all the ways in which so many can be paired.

Those ways are numbered once for each size, and a set of them is a bitset. Twelve vertices have
10,395, so a criterion is judged on every candidate in a few operations on whole numbers.
"""

from functools import cache
from itertools import combinations, count
from math import prod
from typing import Self

from pairwright.solver.engines.matching.bitsets import Cost, Edges, Mates, Term, members
from pairwright.solver.engines.matching.candidates import Candidates


@cache
def _count(size: int) -> int:
    return prod(range(size - 1, 0, -2))


@cache
def _ways_by_pair(size: int) -> list[list[int]]:
    """For two places, the ways that pair them. Ways go by the first place's partner, and so on."""
    ways = [[0] * size for _ in range(size)]
    for partner in range(1, size):
        start = (partner - 1) * _count(size - 2)
        ways[0][partner] = ways[partner][0] = (1 << _count(size - 2)) - 1 << start
        others = [place for place in range(1, size) if place != partner]
        for (i, a), (j, b) in combinations(enumerate(others), 2):
            ways[a][b] = ways[b][a] = ways[a][b] | _ways_by_pair(size - 2)[i][j] << start
    return ways


class Enumerated(Candidates):
    def __init__(self, edges: Edges, within: int) -> None:
        self.edges, self.within = edges, within
        self._vertices = vertices = members(within)
        self._place = place = dict(zip(vertices, count()))
        self._ways = _ways_by_pair(len(vertices))
        barred, later = 0, within
        for vertex, ways in zip(vertices, self._ways, strict=True):
            later ^= 1 << vertex
            missing = later & ~edges[vertex]
            while missing:
                missing ^= 1 << (other := missing.bit_length() - 1)
                barred |= ways[place[other]]
        self.left = (1 << _count(len(vertices))) - 1 ^ barred
        """The candidates. There are none if the vertices cannot all be paired."""

    @property
    def mate(self) -> Mates:
        mate: Mates = {}
        number, waiting, within = self.left.bit_length() - 1, list(self._vertices), self.within
        while waiting:
            place, number = divmod(number, _count(len(waiting) - 2))
            vertex, partner = waiting.pop(0), waiting.pop(place)
            if within >> vertex & 1:
                mate[vertex], mate[partner] = partner, vertex
        return mate

    @property
    def is_single(self) -> bool:
        return not self.left & self.left - 1

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.narrow_to(self)
        return twin

    def minimise(self, cost: Cost) -> None:
        """Every way's cost is added up at once. `digits[k]` are the ways whose sum has bit k."""
        costly, charges = self._charges(cost)
        if self._keep(self.left ^ costly):
            return
        digits = [0] * sum(weight for _, weight in charges).bit_length()
        for ways, weight in charges:
            for k in members(weight):
                carry = ways
                while carry:
                    digits[k], carry = digits[k] ^ carry, digits[k] & carry
                    k += 1
        for digit in reversed(digits):
            self._keep(self.left ^ self.left & digit)

    def avoid(self, cost: Cost) -> bool:
        return self._keep(self.left ^ self._charges(cost)[0])

    def prefer(self, vertex: int, partners: int) -> bool:
        return self._keep(self._charges([Term(1 << vertex, partners)])[0])

    def take_first_if_any(self, vertex: int, partners: int) -> int | None:
        ways = self._ways[self._place[vertex]]
        for partner in members(partners & self.within):
            if left := self.left & ways[self._place[partner]]:
                self.left = left
                self.within ^= 1 << vertex | 1 << partner
                return partner
        return None

    def _charges(self, cost: Cost) -> tuple[int, list[tuple[int, int]]]:
        """The candidates that cost anything, and for each payer those in which it pays what."""
        costly, charges, place, within = 0, [], self._place, self.within
        for payers, partners, weight in cost:
            if weight and (payers := payers & within) and (partners := partners & within):
                others = members(partners)
                for payer in members(payers):
                    ways, paying = self._ways[place[payer]], 0
                    for other in others:
                        paying |= ways[place[other]]
                    if paying := paying & self.left:
                        charges.append((paying, weight))
                        costly |= paying
        return costly, charges

    def _keep(self, some: int) -> bool:
        self.left = some or self.left
        return some != 0
