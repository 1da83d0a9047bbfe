"""Largest matchings by alternating trees (Edmonds, "Paths, trees, and flowers", 1965).

OR-Tools has no matching for general graphs. rustworkx's cannot go on from an earlier matching, and
takes over 100 times as long at 1,000 vertices (`python -m benchmarks.dutch_matching`).
"""

from collections import deque
from collections.abc import Sequence

from pairwright.solver.engines.matching.bitsets import Edges, Mates, highest, members, set_of, union

_SCATTER = 2_654_435_761
_FEW = 32


class Forest:
    """Matches all that can be matched, in place, by growing a tree from each unmatched vertex.

    The trees of those left over stay. Any `outer` vertex can be unmatched in place of its tree's
    root, and every `inner` one is needed as the mate of an outer one. Vertices whose mates lie
    outside `within` take no part.
    """

    def __init__(self, edges: Edges, mate: Mates, within: int, unmatched: Sequence[int]) -> None:
        self.edges = edges
        self.mate = mate
        self.outer = _match_greedily(edges, mate, within, unmatched)
        self.inner = 0
        self.trees = {root: 1 << root for root in members(self.outer)}
        """By root."""
        self.blossoms: dict[int, int] = {}
        """The odd cycles found among outer vertices, shrunk, by base."""
        if self.trees:
            self._root = {root: root for root in self.trees}
            self._parent: dict[int, int] = {}
            self._merged_into: dict[int, int] = {}
            self._unseen = within & ~self.outer
            self._felled = 0
            self._queue = deque(self.trees)
            self._grow()

    def unmatch(self, vertex: int) -> None:
        """Flip the path from its root to an outer vertex. That spends the tree."""
        mate = self.mate
        step = mate.pop(vertex, None)
        while step is not None:
            parent = self._parent[step]
            following = mate.get(parent)
            mate[step], mate[parent] = parent, step
            step = following

    def _grow(self) -> None:
        """Cycles are shrunk only when nothing else is left to try: most searches need none."""
        queue, grown = self._queue, []
        while self.trees:
            if queue:
                vertex = queue.popleft()
                if self.outer >> vertex & 1 and not self._branch(vertex):
                    grown.append(vertex)
            elif felled := self._felled & self._unseen:
                self._felled = 0
                queue += members(self.outer & union(self.edges[v] for v in members(felled)))
            elif grown:
                self._shrink_around(grown.pop())
            else:
                return

    def _branch(self, vertex: int) -> bool:
        """Add one branch, from a scattered place, so that every tree samples every kind early."""
        if not (neighbours := self.edges[vertex] & self._unseen):
            return False
        place = (vertex + len(self._parent)) * _SCATTER % neighbours.bit_length()
        inner = (neighbours & (1 << place) - 1 or neighbours).bit_length() - 1
        outer = self.mate[inner]
        inner_bit, outer_bit = 1 << inner, 1 << outer
        self._unseen ^= inner_bit
        self._queue.append(vertex)
        if self._unseen & outer_bit:
            self._unseen ^= outer_bit
            self.inner |= inner_bit
            self.outer |= outer_bit
            self._parent[inner] = vertex
            self._root[inner] = self._root[outer] = root = self._root[vertex]
            self.trees[root] |= inner_bit | outer_bit
            self._reach_out(outer)
        return True

    def _reach_out(self, vertex: int) -> bool:
        """Match two more if a new outer vertex touches another tree, and fell both trees."""
        ends = self.edges[vertex] & self.outer
        if not (ends and (ends := ends ^ ends & self.trees[self._root[vertex]])):
            self._queue.append(vertex)
            return False
        end = highest(ends)
        self.unmatch(vertex)
        self.unmatch(end)
        self.mate[vertex], self.mate[end] = end, vertex
        felled = self.trees.pop(self._root[vertex]) | self.trees.pop(self._root[end])
        self.outer &= ~felled
        self.inner &= ~felled
        self._unseen |= felled
        self._felled |= felled
        for member in members(felled) if self.blossoms else ():
            self.blossoms.pop(member, None)
            self._merged_into.pop(member, None)
        return True

    def _shrink_around(self, vertex: int) -> None:
        if not self.outer >> vertex & 1:
            return
        neighbours = self.edges[vertex] & self.outer
        turned: list[int] = []
        while neighbours := neighbours and neighbours & ~self._blossom(self._base(vertex)):
            turned += self._shrink(vertex, highest(neighbours))
        any(map(self._reach_out, turned))

    def _base(self, vertex: int) -> int:
        merged_into, base = self._merged_into, vertex
        while base in merged_into:
            base = merged_into[base]
        while vertex != base:
            merged_into[vertex], vertex = base, merged_into[vertex]
        return base

    def _blossom(self, base: int) -> int:
        return self.blossoms.get(base) or 1 << base

    def _shrink(self, first: int, second: int) -> Sequence[int]:
        """Shrink the cycle closed by an edge between outer vertices. Returns the new outer ones."""
        top = self._common_base(first, second)
        bases = set()
        for vertex, child in ((first, second), (second, first)):
            while (base := self._base(vertex)) != top:
                self._parent[vertex], child = child, self.mate[vertex]
                bases |= {base, self._base(child)}
                vertex = self._parent[child]
        blossom = self._blossom(top)
        for base in bases:
            blossom |= self.blossoms.pop(base, 0) or 1 << base
            self._merged_into[base] = top
        self.blossoms[top] = blossom
        turned = blossom & self.inner
        self.inner ^= turned
        self.outer |= turned
        return members(turned)

    def _common_base(self, first: int, second: int) -> int:
        above = {base := self._base(first)}
        while base not in self.trees:
            above.add(base := self._base(self._parent[self.mate[base]]))
        base = self._base(second)
        while base not in above:
            base = self._base(self._parent[self.mate[base]])
        return base


def _match_greedily(edges: Edges, mate: Mates, within: int, unmatched: Sequence[int]) -> int:
    """Returns those left. The ones with least choice go first, which leaves few to search for."""
    waiting = set_of(unmatched)
    for vertex in sorted(unmatched, key=lambda vertex: (edges[vertex] & within).bit_count()):
        if vertex not in mate and (ends := edges[vertex] & waiting):
            end = highest(ends)
            mate[vertex], mate[end] = end, vertex
            waiting ^= 1 << vertex | 1 << end
    return waiting


def still_matched(edges: Edges, hint: Mates, vertices: Sequence[int], within: int) -> Mates:
    """The pairs of an earlier matching that lie among these vertices and are still edges."""
    return {
        vertex: other
        for vertex in vertices
        if (other := hint.get(vertex)) is not None and edges[vertex] & within & 1 << other
    }


def perfect_matching(edges: Edges, within: int, hint: Mates) -> Mates | None:
    """One, if there is any. It keeps what it can of `hint`."""
    vertices = members(within)
    mate = still_matched(edges, hint, vertices, within)
    unmatched = [vertex for vertex in vertices if vertex not in mate]
    return mate if match_all(edges, mate, within, unmatched) else None


def match_all(edges: Edges, mate: Mates, within: int, unmatched: Sequence[int]) -> bool:
    """Match the rest of `within` too, in place, if that can be done.

    In a dense graph a few vertices nearly always find each other, at once or by splitting a pair.
    """
    if len(unmatched) <= _FEW:
        waiting = set_of(unmatched)
        for vertex in unmatched:
            if waiting >> vertex & 1:
                if (end := _match_nearby(edges, mate, within, vertex, waiting)) is None:
                    break
                waiting ^= 1 << vertex | 1 << end
        else:
            return True
        unmatched = members(waiting)
    if not all(edges[vertex] & within for vertex in unmatched):
        return False
    return not Forest(edges, mate, within, unmatched).trees


def _match_nearby(edges: Edges, mate: Mates, within: int, vertex: int, waiting: int) -> int | None:
    """Along a path of one edge or three. Returns the waiting vertex at its other end."""
    waiting ^= 1 << vertex
    last, neighbours = vertex, edges[vertex] & within
    for _ in range(_FEW):
        if within >> last & 1 and (ends := edges[last] & waiting):
            if last != vertex:
                mate[vertex] = split = mate[last]
                mate[split] = vertex
            mate[last] = end = ends.bit_length() - 1
            mate[end] = last
            return end
        if not neighbours:
            break
        neighbours ^= 1 << (split := neighbours.bit_length() - 1)
        last = mate[split]
    return None
