"""Sets of vertices as integers: vertex v is bit v. One operation handles a whole field."""

from collections.abc import Iterable, Sequence
from functools import lru_cache, reduce
from itertools import compress, count
from operator import or_
from typing import NamedTuple

import numpy as np

from pairwright.model.history import Flags

Edges = dict[int, int]
"""Each vertex's set of neighbours. It is symmetric."""
Mates = dict[int, int]
"""A matching, with each pair both ways round."""

_AS_FLAGS = bytes.maketrans(b"01", b"\0\1")


class Term(NamedTuple):
    """Each of `payers` pays `weight` for being matched to one of `partners`.

    `partners` may be a complement, such as `~bracket`.
    """

    payers: int
    partners: int
    weight: int = 1


Cost = list[Term]


def lowest(vertices: int) -> int:
    return (vertices & -vertices).bit_length() - 1


def highest(vertices: int) -> int:
    return vertices.bit_length() - 1


@lru_cache(maxsize=256)
def members(vertices: int) -> Sequence[int]:
    """In ascending order."""
    if 8 * vertices.bit_count() > 16 + vertices.bit_length():
        return tuple(compress(count(), bin(vertices)[:1:-1].encode().translate(_AS_FLAGS)))
    found = []
    while vertices:
        found.append(vertex := vertices.bit_length() - 1)
        vertices ^= 1 << vertex
    return tuple(found[::-1])


def union(sets: Iterable[int]) -> int:
    return reduce(or_, sets, 0)


def set_of(vertices: Iterable[int]) -> int:
    found = 0
    for vertex in vertices:
        found |= 1 << vertex
    return found


def as_sets(rows: Flags) -> list[int]:
    packed = np.packbits(rows, axis=1, bitorder="little")
    if not packed.size:
        return [0] * len(rows)
    whole_rows = np.ascontiguousarray(packed).view(f"V{packed.shape[1]}").ravel().tolist()
    return [int.from_bytes(row, "little") for row in whole_rows]


def disconnect(edges: Edges, these: int, those: int) -> None:
    """Remove every edge between two sets."""
    keep = ~those
    for vertex in members(these):
        edges[vertex] &= keep
    if these != those:
        keep = ~these
        for vertex in members(those):
            edges[vertex] &= keep


def paying(term: Term, mate: Mates) -> list[int]:
    """The vertices that pay a term in this matching."""
    payers, partners, _ = term
    if partners < 0 or payers.bit_count() <= partners.bit_count():
        return [vertex for vertex in members(payers) if partners >> mate[vertex] & 1]
    return [mate[vertex] for vertex in members(partners) if payers >> mate[vertex] & 1]


def restricted(cost: Cost, within: int) -> Cost:
    """The terms that concern these vertices."""
    return [
        Term(inside, others, weight)
        for payers, partners, weight in cost
        if weight
        and (inside := payers & within)
        and (others := partners & within)
        and (inside != others or inside.bit_count() > 1)
    ]


def total(cost: Cost, mate: Mates) -> int:
    paid = 0
    for term in cost:
        if term.payers:
            paid += term.weight * len(paying(term, mate))
    return paid
