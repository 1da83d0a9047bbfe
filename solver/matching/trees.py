"""Alternating trees (Edmonds, "Paths, trees, and flowers", 1965), on sets of vertices."""

from collections import deque
from collections.abc import Iterator, Sequence

from pairwright.solver.matching.bitsets import Edges, Mates, highest, members, set_of

_SCATTER = 2_654_435_761


class Tree:
    """Everything that alternating paths reach from one unmatched vertex.

    Any `outer` vertex can be the unmatched one in place of the root. Once the tree is fully
    grown, every `inner` vertex is needed as the mate of an outer one.
    """

    def __init__(self, edges: Edges, mate: Mates, root: int) -> None:
        self.edges = edges
        self.mate = mate
        self.root = root
        self.outer = 1 << root
        self.inner = 0
        self.blossoms: dict[int, int] = {}
        """The odd cycles found among outer vertices, shrunk, by base."""
        self._parent: dict[int, int] = {}
        self._merged_into: dict[int, int] = {}

    def augment(self, within: int, unmatched: int) -> int | None:
        """Rematch `within` so that the root and one of `unmatched` are matched, and name it."""
        for vertex in self._grow(within & ~unmatched & ~self.outer):
            if ends := self.edges[vertex] & unmatched:
                end = highest(ends)
                self.unmatch(vertex)
                self.mate[vertex], self.mate[end] = end, vertex
                return end
        return None

    def unmatch(self, vertex: int) -> None:
        """Flip the path from the root to an outer vertex. That spends the tree."""
        mate = self.mate
        step = mate.pop(vertex, None)
        while step is not None:
            parent = self._parent[step]
            following = mate.get(parent)
            mate[step], mate[parent] = parent, step
            step = following

    def _grow(self, unseen: int) -> Iterator[int]:
        """Yield each outer vertex as it is found, since most searches end within a few.

        Vertices take turns at adding one branch, from scattered places, so that the tree samples
        every kind of vertex early. Cycles are shrunk only once nothing else is left to try.
        """
        edges, mate, size = self.edges, self.mate, unseen.bit_length()
        yield self.root
        queue, finished = deque([self.root]), []
        while queue or finished:
            if not queue:
                turned = self._shrink_around(finished.pop())
                queue += turned
                yield from turned
            elif neighbours := edges[vertex := queue.popleft()] & unseen:
                near = neighbours & (1 << (vertex + len(queue)) * _SCATTER % size) - 1
                inner = (near or neighbours).bit_length() - 1
                inner_bit, outer_bit = 1 << inner, 1 << (outer := mate[inner])
                unseen ^= inner_bit
                queue.append(vertex)
                if unseen & outer_bit:
                    unseen ^= outer_bit
                    self.inner |= inner_bit
                    self.outer |= outer_bit
                    self._parent[inner] = vertex
                    queue.append(outer)
                    yield outer
            else:
                finished.append(vertex)

    def _shrink_around(self, vertex: int) -> list[int]:
        turned = []
        if neighbours := self.edges[vertex] & self.outer:
            while neighbours := neighbours & ~self._blossom(self._base(vertex)):
                turned += self._shrink(vertex, highest(neighbours))
        return turned

    def _base(self, vertex: int) -> int:
        merged_into, base = self._merged_into, vertex
        while base in merged_into:
            base = merged_into[base]
        while vertex != base:
            merged_into[vertex], vertex = base, merged_into[vertex]
        return base

    def _blossom(self, base: int) -> int:
        return self.blossoms.get(base) or 1 << base

    def _shrink(self, first: int, second: int) -> list[int]:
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
        return list(members(turned))

    def _common_base(self, first: int, second: int) -> int:
        above = {base := self._base(first)}
        while base != self.root:
            above.add(base := self._base(self._parent[self.mate[base]]))
        base = self._base(second)
        while base not in above:
            base = self._base(self._parent[self.mate[base]])
        return base


def stuck_trees(edges: Edges, mate: Mates, within: int, unmatched: list[int]) -> Iterator[Tree]:
    """Match all that can be matched, in place, and yield a tree for each vertex left over."""
    waiting = set_of(unmatched)
    # Those with the least choice go first, which leaves few paths to search for.
    for root in sorted(unmatched, key=lambda vertex: (edges[vertex] & within).bit_count()):
        if root in mate:
            continue
        waiting ^= 1 << root
        if ends := edges[root] & waiting:
            end = highest(ends)
            mate[root], mate[end] = end, root
            waiting ^= 1 << end
            continue
        tree = Tree(edges, mate, root)
        if not edges[root] & within or (reached := tree.augment(within, waiting)) is None:
            within &= ~(tree.outer | tree.inner)
            yield tree
        else:
            waiting ^= 1 << reached


def still_matched(edges: Edges, hint: Mates, vertices: Sequence[int], within: int) -> Mates:
    """The pairs of an earlier matching that lie among these vertices and are still edges."""
    return {
        vertex: other
        for vertex in vertices
        if (other := hint.get(vertex)) is not None and (edges[vertex] & within) >> other & 1
    }


def perfect_matching(edges: Edges, within: int, hint: Mates) -> Mates | None:
    vertices = members(within)
    mate = still_matched(edges, hint, vertices, within)
    unmatched = [vertex for vertex in vertices if vertex not in mate]
    return None if unmatched and any(stuck_trees(edges, mate, within, unmatched)) else mate
