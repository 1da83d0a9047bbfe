"""Limits over the whole round: hard rules that no cost on single games can state."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from pairwright.model.history import NOBODY, Flags, Ints
from pairwright.model.notices import Notice
from pairwright.solver.engines import problem
from pairwright.solver.engines.problem import PairTest
from pairwright.solver.rules.position import Position
from pairwright.solver.rules.rule import Relaxation
from pairwright.solver.rules.seating import Seating, as_rows
from pairwright.solver.rules.vertices import Vertices

Rows = Sequence[problem.AnyLimit]


@dataclass(frozen=True)
class Tally:
    """A bound on a number of games in later rounds, for look-ahead."""

    counted: Flags
    """By entrant and entrant."""
    bound: int
    is_least: bool
    is_running: bool
    """The games of all rounds from now on count, and not those of one round alone."""

    @property
    def can_bind(self) -> bool:
        return (
            self.bound > 0 if self.is_least else bool(np.triu(self.counted, 1).sum() > self.bound)
        )

    def after(self, games: Ints) -> Self:
        used = int(self.counted[games[:, 0], games[:, 1]].sum()) * self.is_running
        return replace(self, bound=max(self.bound - used, 0))


@dataclass(frozen=True, eq=False)
class Limit(ABC):
    """Forced games use up a limit, but cannot break it."""

    position: Position
    name: str
    title: Notice
    value: int
    """The number that the organiser set."""
    relaxation: Callable[[int], Relaxation]
    """Sets another number."""

    @abstractmethod
    def rows(self, vertices: Vertices) -> Rows:
        """The limit as the engines see it."""

    @abstractmethod
    def breaches(self, seating: Seating) -> list[Notice]:
        """How a round breaks it, found by counting its games and not from `rows`."""

    @abstractmethod
    def concerned(self) -> Flags:
        """Whose games it is about."""

    def looser_values(self) -> Sequence[int]:
        """From its own value to one that every round keeps."""
        return range(self.value, -1, -1)

    def tallies(self) -> list[Tally]:
        return []

    def at(self, value: int) -> Self:
        return replace(self, value=value)


@dataclass(frozen=True, eq=False)
class CountLimit(Limit):
    """At most, or at least, `value` games for which a test is true, in each group."""

    test: PairTest
    explain: Callable[[int, int], Notice]
    """Given a member of a group, and the number of its games."""
    is_least: bool = False
    group: Ints | None = None
    """For each entrant, a member of their group who stands for it, or `NOBODY`. A game counts
    once for each group among its two. Left out, everyone is in one group."""
    earlier: Ints | None = None
    """The counted games of earlier rounds, where the limit is over the event."""
    is_foreseeable: bool = True

    @cached_property
    def _group(self) -> Ints:
        return np.zeros_like(self.position.score) if self.group is None else self.group

    @cached_property
    def _groups(self) -> list[int]:
        """Those with a member present."""
        found: list[int] = np.setdiff1d(self._group[self.position.present], NOBODY).tolist()
        return found

    @cached_property
    def _settled(self) -> Ints:
        """By group, the games that the system does not choose."""
        earlier = as_rows([]) if self.earlier is None else self.earlier
        return self._by_group(earlier) + self._count(as_rows(self.position.forced))

    def rows(self, vertices: Vertices) -> Rows:
        left = self.value - self._settled[self._groups]
        sign, at_most = (-1, -left) if self.is_least else (1, np.maximum(left, 0))
        load = vertices.lifted(lambda a, b: sign * self.test(a, b).astype(np.int64))
        if self.group is None:
            return [problem.Limit(self.name, load, int(at_most[0]))]
        group = np.append(self.group[vertices.entrants], NOBODY)[: vertices.size]
        numbered = np.where(group == NOBODY, NOBODY, np.searchsorted(self._groups, group))
        return [problem.LimitPerGroup(self.name, load, numbered, at_most)]

    def breaches(self, seating: Seating) -> list[Notice]:
        forced = self.position.forced
        chosen = self._count(as_rows(g for g in seating.games.tolist() if _key(g) not in forced))
        total = self._settled + chosen
        broken = total < self.value if self.is_least else (total > self.value) & (chosen > 0)
        return [self.explain(group, int(total[group])) for group in self._groups if broken[group]]

    def concerned(self) -> Flags:
        present, found = self.position.present, np.zeros(len(self._group), dtype=bool)
        for entrant in present.tolist():
            found[entrant] = (self.test(np.array([entrant]), present) & (present != entrant)).any()
        return found | (not found.any())

    def looser_values(self) -> Sequence[int]:
        if self.is_least:
            return super().looser_values()
        most = int(self._settled.max()) + len(self.position.present) // 2
        return range(self.value, max(self.value, most) + 1)

    def tallies(self) -> list[Tally]:
        if not self.is_foreseeable:
            return []
        everyone = np.arange(len(self._group))
        counted = self.test(everyone[:, None], everyone)
        used = self._by_group(as_rows([]) if self.earlier is None else self.earlier)
        members = {group: self._group == group for group in self._groups}
        return [
            Tally(
                counted & (member[:, None] | member),
                max(self.value - int(used[group]), 0),
                self.is_least,
                self.earlier is not None,
            )
            for group, member in members.items()
        ]

    def _count(self, games: Ints) -> Ints:
        return self._by_group(games[self.test(*games.T)])

    def _by_group(self, games: Ints) -> Ints:
        first, second = self._group[games].T
        ends = np.append(first, second[second != first])
        return np.bincount(ends[ends != NOBODY], minlength=len(self._group))


def _key(game: list[int]) -> tuple[int, int]:
    return min(game), max(game)
