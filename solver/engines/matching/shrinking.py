"""Matchings that leave each of some nested odd sets by exactly one edge."""

from collections.abc import Iterable, Sequence

from pairwright.solver.engines.matching.bitsets import (
    Edges,
    Mates,
    disconnect,
    highest,
    members,
    set_of,
    union,
)
from pairwright.solver.engines.matching.trees import Forest, still_matched


class ShrunkenGraph:
    """A largest matching of a set of vertices, in which each odd set is shrunk to one node.

    The odd sets are nested or disjoint. Each is a `ShrunkenGraph` itself, stands under the number
    of its last vertex, and has the edges of its `exposable` vertices.
    """

    def __init__(self, edges: Edges, hint: Mates, within: int, odd_sets: Iterable[int]) -> None:
        self.edges = edges
        self.within = within
        self.plain = within
        self.children: dict[int, ShrunkenGraph] = {}
        by_size = sorted(odd_sets, key=int.bit_count, reverse=True)
        for odd_set in by_size:
            if odd_set & self.plain:
                inside = [other for other in by_size if other & odd_set and other != odd_set]
                self.children[highest(odd_set)] = ShrunkenGraph(edges, hint, odd_set, inside)
                self.plain ^= odd_set
        vertices = members(self.plain)
        self._mate = still_matched(edges, hint, vertices, self.plain)
        unmatched = [vertex for vertex in vertices if vertex not in self._mate]
        graph = self._contracted(vertices) if self.children else edges
        nodes = self.plain | set_of(self.children)
        self.forest = Forest(graph, self._mate, nodes, [*unmatched, *self.children])
        self.exposable = self._exposable()
        """The vertices without any one of which all the others can be matched."""

    @property
    def is_perfect(self) -> bool:
        return not self.forest.trees

    def expand(self, nodes: int) -> int:
        """The vertices that these nodes stand for."""
        return nodes | union(child.within for n, child in self.children.items() if nodes >> n & 1)

    def matching(self, without: int | None = None) -> Mates:
        """The matching on real vertices, leaving out one of `exposable` if given. Call it once."""
        mate: Mates = {}
        self._lift(mate, without)
        return mate

    def prune(self, everyone: int) -> None:
        """Remove edges that the trees have shown no matching can use. It spares later searches."""
        needed, outer = self.forest.inner & self.plain, self.expand(self.forest.outer)
        disconnect(self.edges, needed, everyone & ~outer)
        for child in self.children.values():
            child.prune(everyone)

    def _exposable(self) -> int:
        if len(self.forest.trees) != 1:
            return 0
        outer = self.forest.outer
        nested = (child.exposable for node, child in self.children.items() if outer >> node & 1)
        return outer & self.plain | union(nested)

    def _contracted(self, vertices: Sequence[int]) -> Edges:
        graph = {vertex: self.edges[vertex] & self.plain for vertex in vertices}
        for node, child in self.children.items():
            reach = union(self.edges[vertex] for vertex in members(child.exposable)) & ~child.within
            others = (n for n, other in self.children.items() if reach & other.exposable)
            graph[node] = reach & self.plain | set_of(others)
            bit = 1 << node
            for vertex in members(reach & self.plain):
                graph[vertex] |= bit
        return graph

    def _ports(self, node: int) -> int:
        return self.children[node].exposable if node in self.children else 1 << node

    def _lift(self, mate: Mates, without: int | None) -> None:
        children = self.children
        way_out = {}
        if without is not None:
            node = next((n for n in children if children[n].within >> without & 1), without)
            self.forest.unmatch(node)
            way_out[node] = without
        mate |= self._mate
        links = [(n, mate.pop(n)) for n in children if n in self._mate]
        for node, other in links:
            if node not in way_out:
                ports = self._ports(other)
                end = next(v for v in reversed(members(self._ports(node))) if self.edges[v] & ports)
                way_out[node], way_out[other] = end, highest(self.edges[end] & ports)
        for node, child in children.items():
            child._lift(mate, way_out.get(node, highest(child.exposable)))
        for node, other in links:
            mate[way_out[node]], mate[way_out[other]] = way_out[other], way_out[node]
