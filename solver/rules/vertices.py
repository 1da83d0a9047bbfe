"""The entrants left to pair, as the vertices of a graph."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from pairwright.model.history import Ints
from pairwright.solver.rules.position import Position

_Cell = TypeVar("_Cell", np.int64, np.bool_)


@dataclass(frozen=True, eq=False)
class Vertices:
    """Vertex v is `entrants[v]`, highest place first. In an odd field the bye comes after them."""

    position: Position
    entrants: Ints
    bye: int | None = None
    """Whoever the system gave the bye beforehand. They are not among `entrants`."""

    @classmethod
    def of(cls, position: Position, bye: int | None = None) -> Self:
        free = position.free if bye is None else position.free[position.free != bye]
        return cls(position, free[position.place[free].argsort()], bye)

    @property
    def size(self) -> int:
        return len(self.entrants) + len(self.entrants) % 2

    @cached_property
    def _by_vertex(self) -> Ints:
        """The first seed stands in for the bye until its cells are overwritten."""
        return self._with_bye(self.entrants)

    @property
    def seed_numbers(self) -> Ints:
        """By vertex. The bye's is 0."""
        return self._with_bye(self.entrants + 1)

    @property
    def numbers_entered(self) -> Ints:
        """By vertex, seed numbers among those entered so far: a later entry changes no round."""
        round, entrants = self.position.round, self.position.history.entrants
        numbers = np.array([entrant.first_round <= round for entrant in entrants]).cumsum()
        return self._with_bye(numbers[self.entrants])

    def _with_bye(self, values: Ints) -> Ints:
        return np.append(values, 0) if len(values) % 2 else values

    def lifted(
        self, game: Callable[[Ints, Ints], NDArray[_Cell]], bye: NDArray[_Cell] | None = None
    ) -> Callable[[Ints, Ints], NDArray[_Cell]]:
        """A function of two entrants as one of two vertices. By default the bye gives zero."""
        entrant, bye_vertex = self._by_vertex, len(self.entrants)

        def on_vertices(a: Ints, b: Ints) -> "NDArray[_Cell]":
            cells = game(entrant[a], entrant[b])
            if bye_vertex % 2 and (is_bye := b == bye_vertex).any():
                instead = cells.dtype.type(0) if bye is None else bye[entrant[a]]
                return np.where(is_bye, instead, cells)
            return cells

        return on_vertices

    def games_and_bye(self, pairs: Ints) -> tuple[Ints, int | None]:
        """A matching in entrants' numbers."""
        if len(self.entrants) % 2 == 0:
            return self.entrants[pairs], self.bye
        is_bye = pairs[:, 1] == len(self.entrants)
        bye = int(self.entrants[pairs[is_bye, 0][0]]) if is_bye.any() else self.bye
        return self.entrants[pairs[~is_bye]], bye
