"""A largest matching on a list of pairs, and the odd sets that stop it from being perfect."""

from dataclasses import dataclass

import numpy as np

from pairwright.model.history import Ints

_UNMATCHED = -1


@dataclass(frozen=True, eq=False)
class LargestMatching:
    """Take the barrier away, and the odd sets have no pair between them or to anyone else.

    They outnumber the barrier by the number of vertices left over (Tutte and Berge).
    """

    pairs: Ints
    odd_sets: list[list[int]]
    barrier: list[int]


def largest_matching(size: int, pairs: Ints) -> LargestMatching:
    """Earlier pairs are tried first, so a good start is mostly kept."""
    mate = [_UNMATCHED] * size
    neighbours: list[list[int]] = [[] for _ in range(size)]
    for a, b in pairs.tolist():
        neighbours[a].append(b)
        neighbours[b].append(a)
        if mate[a] == mate[b] == _UNMATCHED:
            mate[a], mate[b] = b, a
    odd_sets: list[list[int]] = []
    barrier: set[int] = set()
    for root in range(size):
        if mate[root] == _UNMATCHED and not (tree := _Tree(root, mate)).grow(neighbours, barrier):
            odd_sets += tree.blossoms()
            barrier |= tree.inner
    matched = np.array([(a, b) for a, b in enumerate(mate) if a < b], dtype=np.int64)
    return LargestMatching(matched.reshape(-1, 2), odd_sets, sorted(barrier))


class _Tree:
    """Edmonds' alternating tree from one unmatched vertex."""

    def __init__(self, root: int, mate: list[int]) -> None:
        self.mate = mate
        self.outer = [root]
        self.inner: set[int] = set()
        self._came_from: dict[int, int] = {}
        self._merged_into: dict[int, int] = {}

    def grow(self, neighbours: list[list[int]], barrier: set[int]) -> bool:
        """Whether the root could be matched. No path through an earlier barrier can help."""
        reached = set(self.outer)
        for vertex in self.outer:
            for other in neighbours[vertex]:
                if other in barrier or other in self.inner:
                    continue
                if other not in reached:
                    self._came_from[other] = vertex
                    if self.mate[other] == _UNMATCHED:
                        self._augment(other)
                        return True
                    self.inner.add(other)
                    self.outer.append(self.mate[other])
                    reached |= {other, self.mate[other]}
                elif self._base(vertex) != self._base(other):
                    self._shrink(vertex, other)
        return False

    def blossoms(self) -> list[list[int]]:
        by_base: dict[int, list[int]] = {}
        for vertex in self.outer:
            by_base.setdefault(self._base(vertex), []).append(vertex)
        return list(by_base.values())

    def _base(self, vertex: int) -> int:
        path = []
        while vertex in self._merged_into:
            path.append(vertex)
            vertex = self._merged_into[vertex]
        self._merged_into.update(dict.fromkeys(path, vertex))
        return vertex

    def _shrink(self, first: int, second: int) -> None:
        base, absorbed = self._common_base(first, second), set()
        for vertex, across in ((first, second), (second, first)):
            while self._base(vertex) != base:
                self._came_from[vertex], across = across, self.mate[vertex]
                if across in self.inner:
                    self.inner.remove(across)
                    self.outer.append(across)
                absorbed |= {self._base(vertex), self._base(across)}
                vertex = self._came_from[across]
        self._merged_into.update(dict.fromkeys(absorbed, base))

    def _common_base(self, first: int, second: int) -> int:
        """Climbs from both in turn, so that a small blossom far from the root is cheap."""
        seen: set[int] = set()
        while True:
            if first != _UNMATCHED:
                if (first := self._base(first)) in seen:
                    return first
                seen.add(first)
                first = self._came_from.get(self.mate[first], _UNMATCHED)
            first, second = second, first

    def _augment(self, vertex: int) -> None:
        while vertex != _UNMATCHED:
            partner = self._came_from[vertex]
            following = self.mate[partner]
            self.mate[vertex], self.mate[partner] = partner, vertex
            vertex = following
