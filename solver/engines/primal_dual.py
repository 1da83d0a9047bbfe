"""Edmonds' weighted blossom algorithm ("Maximum matching and a polyhedron", 1965), on a table.

It is written here because rustworkx's takes no starting solution, gives no duals and cannot be
interrupted. Started from an assignment's duals, this one has only a few vertices left to match;
`benchmarks/weighted.py` measures the two side by side.

One alternating tree grows at a time. As `time` passes the duals of its outer nodes rise and those
of its inner nodes fall, so they are stored as they would have been at time 0.
"""

from dataclasses import dataclass
from heapq import heappop, heappush

import numpy as np

from pairwright.model.history import Ints
from pairwright.solver.engines.blocks import Table
from pairwright.solver.engines.run import Run

NO_PAIR = 2**59
"""In a table of 64-bit costs. Eight times as much, and a few duals, still fit."""

_OUTER, _INNER = 1, -1
# An event's key is 8 times its time, plus its rank among simultaneous events.
_AUGMENT, _GROW, _SHRINK, _EXPAND = range(4)


class DualsTooLarge(Exception):
    """The duals have come too close to the number that stands for no pair."""


def refuse_large_duals(duals: Table, no_pair: int) -> None:
    if np.abs(duals).max() > no_pair >> 4:
        raise DualsTooLarge


@dataclass(eq=False, slots=True)
class _Node:
    """A vertex, or a blossom: an odd cycle of nodes, shrunk."""

    members: Ints | int
    base: int
    """The member that is matched outside. The others are matched only when it is opened."""
    cycle: list[int] | None = None
    links: list[tuple[int, int]] | None = None
    """The tight pair from each node of the cycle to the next."""
    reach: Table | None = None
    """For each vertex outside: the least of a pair's cost less the member's dual. The members'
    duals move together, so this is kept relative to the first member's."""
    dual: int = 0
    label: int = 0
    entry: tuple[int, int] = (0, 0)
    """For an inner node: the outer vertex that reached it, and the member reached."""


class PrimalDual:
    """The cheapest perfect matching, from feasible duals and a matching of tight pairs.

    `costs` is symmetric and even, with `no_pair` where there is none. A vertex's dual includes
    those of the blossoms around it.
    """

    def __init__(self, costs: Table, no_pair: int, duals: Table, mate: list[int], run: Run) -> None:
        self.costs, self.no_pair, self.duals, self.mate, self.run = costs, no_pair, duals, mate, run
        self.nodes = {vertex: _Node(vertex, vertex) for vertex in range(len(mate))}
        self._top = np.arange(len(mate))
        self._numbered = len(mate)
        self._rank = np.where(np.array(mate) < 0, _AUGMENT, _GROW)

    def solve(self) -> list[tuple[Ints, int]]:
        """Completes `mate`. Returns the blossoms that have a dual, each before those inside it."""
        for root, partner in enumerate(self.mate):
            if partner < 0:
                self._search(root)
        shrunk, found = sorted(set(self._top.tolist())), []
        while shrunk:
            if (node := self.nodes[number := shrunk.pop()]).cycle:
                if node.dual:
                    found.append((np.asarray(node.members), node.dual))
                self._open(number)
                shrunk += node.cycle
        return found

    def _search(self, root: int) -> None:
        """Grows a tree until it reaches another unmatched vertex."""
        top, nodes, no_pair = self._top, self.nodes, self.no_pair
        self._time = 0
        self._tree: list[_Node] = []
        self._expiries: list[tuple[int, int]] = []
        self._nearest = np.full_like(self.duals, no_pair)
        self._outer_duals = np.full_like(self.duals, -no_pair)
        # Each vertex's next event has the key `_nearest * _rate - _offset`.
        self._rate, self._offset = np.full_like(self.duals, 8), 8 * self.duals - self._rank
        self._make_outer(nodes[root])
        while True:
            self.run.left()
            keys = self._nearest * self._rate
            keys -= self._offset
            key = int(keys[vertex := int(keys.argmin())])
            if is_expiry := bool(self._expiries) and self._expiries[0][0] < key:
                key, expired = heappop(self._expiries)
            self._time = key >> 3
            if self._time > no_pair >> 4:
                raise DualsTooLarge
            if is_expiry:
                if nodes[expired].label == _INNER:
                    self._expand(expired)
                continue
            node, slack = nodes[top[vertex]], self.costs[vertex] - self._outer_duals
            if node.label == _OUTER:
                slack[node.members] = no_pair
                self._shrink(int(slack.argmin()), vertex)
            elif self.mate[node.base] >= 0:
                self._make_inner(int(top[vertex]), int(slack.argmin()), vertex)
                self._make_outer(nodes[top[self.mate[node.base]]])
            else:
                self._augment(int(slack.argmin()), vertex)
                break
        self._rank[[root, vertex]] = _GROW
        for node in self._tree:
            self._relabel(node, 0)
        refuse_large_duals(self.duals, no_pair)

    def _relabel(self, node: _Node, label: int) -> None:
        if change := (node.label - label) * self._time:
            self.duals[node.members] += change
            node.dual += change
        node.label = label

    def _make_outer(self, node: _Node) -> None:
        self._relabel(node, _OUTER)
        self._tree.append(node)
        members, duals = node.members, self.duals[node.members]
        self._outer_duals[members], self._rate[members] = duals, 4
        self._offset[members] = 4 * duals - _SHRINK
        np.minimum(self._nearest, self._reach(node), out=self._nearest)
        if node.cycle:
            # A pair between two outer nodes is watched from the older one.
            self._nearest[members] = self.no_pair

    def _make_inner(self, number: int, outer: int, member: int) -> None:
        node = self.nodes[number]
        self._relabel(node, _INNER)
        self._tree.append(node)
        node.entry = outer, member
        self._rate[node.members], self._offset[node.members] = 0, -8 * self.no_pair
        if node.cycle:
            heappush(self._expiries, (8 * node.dual + _EXPAND, number))

    def _reach(self, node: _Node) -> Table:
        if isinstance(node.members, int):
            reach: Table = self.costs[node.members] - self.duals[node.members]
        else:
            reach = node.reach - self.duals[node.members[0]]
        return reach

    def _augment(self, outer: int, other: int) -> None:
        mate = self.mate
        while True:
            node = self.nodes[self._top[outer]]
            above, node.base = mate[node.base], outer
            mate[outer], mate[other] = other, outer
            if above < 0:
                return
            inner = self.nodes[self._top[above]]
            outer, other = inner.entry
            inner.base = other

    def _shrink(self, first: int, second: int) -> None:
        """A tight pair of outer vertices closes a cycle with their two ways towards the root."""
        left, right = self._ways_to_meet(int(self._top[first]), int(self._top[second]))
        cycle = left[::-1] + right[:-1]
        links = [self._link_up(number)[::-1] for number in left[-2::-1]]
        links += [(first, second), *map(self._link_up, right[:-1])]
        children = [self.nodes[number] for number in cycle]
        for child in children:
            self._relabel(child, _OUTER)
            # From now on the blossom's own dual rises in place of the child's.
            child.dual, child.label = child.dual + self._time, 0
        members = np.concatenate([child.members for child in children], axis=None)
        reach = self._reach(children[0])
        for child in children[1:]:
            np.minimum(reach, self._reach(child), out=reach)
        reach += self.duals[members[0]]
        blossom = _Node(members, children[0].base, cycle, links, reach, -self._time, _OUTER)
        self.nodes[self._numbered], self._top[members] = blossom, self._numbered
        self._numbered += 1
        self._make_outer(blossom)

    def _ways_to_meet(self, first: int, second: int) -> tuple[list[int], list[int]]:
        """From two outer nodes up to the first that both ways share, climbing by turns."""
        ways, seen = ([first], [second]), {first, second}
        while True:
            for way in ways:
                if (above := self.mate[self.nodes[way[-1]].base]) >= 0:
                    way.append(inner := int(self._top[above]))
                    way.append(outer := int(self._top[self.nodes[inner].entry[0]]))
                    if outer in seen:
                        left, right = ways
                        return left[: left.index(outer) + 1], right[: right.index(outer) + 1]
                    seen.add(outer)

    def _link_up(self, number: int) -> tuple[int, int]:
        """The pair from a node of the tree to the one above it."""
        node = self.nodes[number]
        return node.entry[::-1] if node.label == _INNER else (node.base, self.mate[node.base])

    def _expand(self, number: int) -> None:
        """An inner blossom has no dual left. The even way round its cycle stays in the tree."""
        node = self.nodes[number]
        self._relabel(node, 0)
        self._rate[node.members] = 8
        self._offset[node.members] = 8 * self.duals[node.members] - _GROW
        cycle, links = self._open(number)
        at = cycle.index(int(self._top[node.entry[1]]))
        if at % 2:
            way, steps = [*cycle[at:], cycle[0]], links[at:]
        else:
            way, steps = cycle[at::-1], [link[::-1] for link in links[:at][::-1]]
        for child, entry in zip(way[::2], [node.entry, *steps[1::2]], strict=True):
            self._make_inner(child, *entry)
        for child in way[1::2]:
            self._make_outer(self.nodes[child])

    def _open(self, number: int) -> tuple[list[int], list[tuple[int, int]]]:
        """Matches a blossom's nodes among themselves. Returns its cycle, from the base's node."""
        node, nodes = self.nodes[number], self.nodes
        assert node.cycle and node.links
        node.reach = None
        for child in node.cycle:
            self._top[nodes[child].members] = child
        at = node.cycle.index(int(self._top[node.base]))
        cycle, links = node.cycle[at:] + node.cycle[:at], node.links[at:] + node.links[:at]
        nodes[cycle[0]].base = node.base
        for place in range(1, len(cycle), 2):
            a, b = links[place]
            nodes[cycle[place]].base, nodes[cycle[place + 1]].base = a, b
            self.mate[a], self.mate[b] = b, a
        return cycle, links
