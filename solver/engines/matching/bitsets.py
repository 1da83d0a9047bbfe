"""Sets of vertices as integers: vertex v is bit v. One operation handles a whole field."""

from collections.abc import Iterable, Sequence
from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple

import numpy as np

from pairwright.model.history import Flags

Edges = dict[int, int]
"""Each vertex's set of neighbours. It is symmetric."""
Mates = dict[int, int]
"""A matching, with each pair both ways round."""

_FEW = 48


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


def members(vertices: int) -> Sequence[int]:
    """In ascending order."""
    if vertices.bit_count() <= _FEW:
        return _few_members(vertices)
    found: list[int] = as_flags([vertices], vertices.bit_length())[0].nonzero()[0].tolist()
    return found


@lru_cache(maxsize=512)
def _few_members(vertices: int) -> tuple[int, ...]:
    found = []
    while vertices:
        found.append(vertex := vertices.bit_length() - 1)
        vertices ^= 1 << vertex
    return tuple(reversed(found))


def union(sets: Iterable[int]) -> int:
    return reduce(or_, sets, 0)


def set_of(vertices: Iterable[int]) -> int:
    return union(1 << vertex for vertex in vertices)


def as_sets(rows: Flags) -> list[int]:
    packed = np.packbits(rows, axis=1, bitorder="little")
    data, width = packed.tobytes(), packed.shape[1]
    return [int.from_bytes(data[n * width : (n + 1) * width], "little") for n in range(len(rows))]


def as_flags(sets: list[int], size: int) -> Flags:
    width = (size + 7) // 8
    data = b"".join([vertices.to_bytes(width, "little") for vertices in sets])
    packed = np.frombuffer(data, dtype=np.uint8).reshape(len(sets), width)
    return np.unpackbits(packed, axis=1, count=size, bitorder="little").view(np.bool_)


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
    return sum(term.weight * len(paying(term, mate)) for term in cost)
