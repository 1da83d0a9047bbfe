"""Perfect matchings under ordered criteria. A graph is a symmetric matrix of allowed pairs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from pairwright.model.errors import LimitExceeded
from pairwright.model.history import Flags, Ints

# rustworkx computes in 128 bits, and its duals need room for a sum over all vertices.
_BITS = 110

Cell = TypeVar("Cell", bound=np.generic)


@dataclass(frozen=True, eq=False)
class Count:
    """The number of pairs that join the two sets of any of its `kinds`."""

    kinds: list[tuple[Flags, Flags]]

    @classmethod
    def between(cls, these: Flags, those: Flags) -> Self:
        return cls([(these, those)])

    @classmethod
    def inside(cls, groups: Sequence[Flags]) -> Self:
        return cls([(group, group) for group in groups])

    def counts(self, a: Ints, b: Ints) -> Flags:
        joins = [(these[a] & those[b]) | (these[b] & those[a]) for these, those in self.kinds]
        return np.asarray(np.any(joins, axis=0))

    def in_matching(self, mate: Ints) -> int:
        return int(self.counts(np.arange(len(mate)), mate).sum()) // 2

    @property
    def most(self) -> int:
        return sum(int(min(these.sum(), those.sum())) for these, those in self.kinds)


@dataclass(frozen=True, eq=False)
class Choices:
    """Each of `choosers` in turn gets a partner of the lowest `rank[chooser, partner]` left."""

    choosers: Sequence[int]
    rank: Ints


def within(graph: NDArray[Cell], members: Ints) -> NDArray[Cell]:
    return graph[members][:, members]


def is_pairable(graph: Flags) -> bool:
    size = len(graph)
    if size % 2 or not size:
        return not size
    fewest = graph.sum(axis=1).min()
    # Dirac's theorem settles every large group without a search.
    if fewest == 0 or 2 * fewest >= size:
        return bool(fewest)
    return best_matching(graph) is not None


def best_matching(
    graph: Flags, counts: Sequence[Count] = (), choices: Choices | None = None
) -> Ints | None:
    """Each vertex's partner, minimising `counts` in order and then making the `choices`.

    Each pass packs as many criteria into one weight as fit. A choice once made, or a count
    found to be zero, is then kept by removing pairs, which frees its bits for the next pass.
    """
    graph, counts = graph.copy(), list(counts)
    choosers = list(choices.choosers) if choices else []
    rank = choices.rank if choices else np.zeros((0, 0), dtype=np.int64)
    while True:
        weights = _Weights(graph)
        counted = weights.pack_counts(counts)
        chosen = weights.pack_choices(choosers, rank) if counted == len(counts) else 0
        mate = weights.cheapest_matching()
        if mate is None or (counted == len(counts) and chosen == len(choosers)):
            return mate
        zeros = [count for count in counts[:counted] if not count.in_matching(mate)]
        if not zeros and not chosen:
            raise LimitExceeded(limit=_BITS, things="bits of criteria in one bracket")
        for these, those in (kind for count in zeros for kind in count.kinds):
            _remove(graph, np.ix_(these, those))
        counts = [count for count in counts if count not in zeros]
        for chooser in choosers[:chosen]:
            _remove(graph, (chooser, rank[chooser] != rank[chooser, mate[chooser]]))
        del choosers[:chosen]


def _remove(graph: Flags, pairs: tuple[int | Ints | Flags, ...]) -> None:
    graph[pairs] = graph.T[pairs] = False


class _Weights:
    """Criteria as the digits of one number for each pair, the most important first."""

    def __init__(self, graph: Flags) -> None:
        self._graph = graph
        self._a, self._b = np.nonzero(np.triu(graph))
        self._digits: list[tuple[Ints, Ints, int]] = []
        self._range = 1

    def pack_counts(self, counts: list[Count]) -> int:
        """Take as many as fit, and say how many."""
        for number, count in enumerate(counts):
            pairs = np.flatnonzero(count.counts(self._a, self._b))
            if len(pairs) and not self._pack(pairs, np.ones_like(pairs), count.most + 1):
                return number
        return len(counts)

    def pack_choices(self, choosers: list[int], rank: Ints) -> int:
        for number, chooser in enumerate(choosers):
            pairs = np.flatnonzero((self._a == chooser) | (self._b == chooser))
            partners = self._a[pairs] + self._b[pairs] - chooser
            ranks, digits = np.unique(rank[chooser, partners], return_inverse=True)
            if len(ranks) > 1 and not self._pack(pairs, digits, len(ranks)):
                return number
        return len(choosers)

    def _pack(self, pairs: Ints, digits: Ints, base: int) -> bool:
        if (self._range * base) >> _BITS:
            return False
        self._range *= base
        self._digits.append((pairs, digits, base))
        return True

    def cheapest_matching(self) -> Ints | None:
        import rustworkx

        gains = np.full(len(self._a), self._range, dtype=object)
        unit = self._range
        for pairs, digits, base in self._digits:
            unit //= base
            gains[pairs] -= digits.astype(object) * unit
        graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
        graph.add_nodes_from(range(len(self._graph)))
        graph.add_edges_from(zip(self._a.tolist(), self._b.tolist(), gains.tolist(), strict=True))
        matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
        if 2 * len(matched) < len(self._graph):
            return None
        mate = np.zeros(len(self._graph), dtype=np.int64)
        for a, b in matched:
            mate[a], mate[b] = b, a
        return mate
