"""Finds odd sets that a fractional solution leaves less than once."""

import numpy as np

from pairwright.model.history import Flags, Ints
from pairwright.solver.engines.blocks import Floats
from pairwright.solver.engines.problem import PairCost

_FLOW = 1_000_000


def broken_odd_sets(size: int, pairs: Ints, shares: Floats) -> list[Flags]:
    """Odd components if there are any, else Padberg and Rao's exact search."""
    split = shares < 1 - 1 / _FLOW
    pairs, shares = pairs[split], shares[split]
    parts = _components(pairs)
    sets = [part for part in parts if len(part) % 2]
    sets = sets or [found for part in parts for found in _thin_cuts(part, pairs, shares)]
    return [_members(size, vertices) for vertices in sets]


def leaving(members: Flags) -> PairCost:
    """1 for a pair that leaves the set."""
    return lambda a, b: (members[a] ^ members[b]).astype(np.int64)


def _members(size: int, vertices: list[int]) -> Flags:
    members = np.zeros(size, dtype=bool)
    members[vertices] = True
    return members


def _components(pairs: Ints) -> list[list[int]]:
    part_of: dict[int, list[int]] = {}
    for pair in pairs.tolist():
        small, large = sorted((part_of.setdefault(vertex, [vertex]) for vertex in pair), key=len)
        if small is not large:
            large += small
            part_of.update(dict.fromkeys(small, large))
    return [part for vertex, part in part_of.items() if part[0] == vertex]


def _thin_cuts(part: list[int], pairs: Ints, shares: Floats) -> list[list[int]]:
    """The thinnest odd cut is one of the cuts of a Gomory-Hu tree, built here as Gusfield does."""
    from ortools.graph.python.max_flow import SimpleMaxFlow

    own = np.isin(pairs[:, 0], part)
    network, capacities = SimpleMaxFlow(), np.rint(shares[own] * _FLOW).astype(np.int64)
    for tails, heads in (pairs[own].T, pairs[own].T[::-1]):
        network.add_arcs_with_capacity(tails, heads, capacities)
    root, parent = part[0], dict.fromkeys(part, part[0])
    flow = dict.fromkeys(part, _FLOW)
    for source in part[1:]:
        sink = parent[source]
        network.solve(source, sink)
        side, flow[source] = set(network.get_source_side_min_cut()), network.optimal_flow()
        parent |= {vertex: source for vertex in side - {source} if parent[vertex] == sink}
        if sink != root and parent[sink] in side:
            parent[source], parent[sink] = parent[sink], source
            flow[source], flow[sink] = flow[sink], flow[source]
    below: dict[int, list[int]] = {vertex: [] for vertex in part}
    for vertex in part:
        above = vertex
        while above != root:
            below[above].append(vertex)
            above = parent[above]
    return [below[top] for top in part if len(below[top]) % 2 and flow[top] < 0.999 * _FLOW]
