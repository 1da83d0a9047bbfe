"""Every perfect matching that is still in the running. Each criterion narrows them in turn."""

from abc import ABC, abstractmethod
from typing import Self

from pairwright.solver.engines.matching.bitsets import Cost, Edges, Mates


class Candidates(ABC):
    """Some perfect matchings of `within`. Every method narrows them, and never down to none."""

    within: int
    edges: Edges
    """Those that the candidates use, and perhaps more."""

    @property
    @abstractmethod
    def mate(self) -> Mates:
        """One of them."""

    @property
    def is_single(self) -> bool:
        """Whether only one is known to be left, so that no further criterion matters."""
        return self.within.bit_count() <= 2

    @abstractmethod
    def copy(self) -> Self: ...

    def narrow_to(self, copy: Self) -> None:
        """Take over what was done to a copy."""
        vars(self).update(vars(copy))

    @abstractmethod
    def minimise(self, cost: Cost) -> None:
        """Keep those that cost least."""

    @abstractmethod
    def avoid(self, cost: Cost) -> bool:
        """Keep those that cost nothing, if there are any."""

    def leave_once(self, odd_set: int) -> bool:
        """Keep those with just one edge out of this set. False if that cannot be told so simply."""
        return False

    @abstractmethod
    def prefer(self, vertex: int, partners: int) -> bool:
        """Keep those that give a vertex one of these partners, if there are any."""

    @abstractmethod
    def take_first_if_any(self, vertex: int, partners: int) -> int | None:
        """Match a vertex for good with the first of these partners that any candidate gives it."""

    def take_first(self, vertex: int, partners: int) -> int:
        partner = self.take_first_if_any(vertex, partners)
        assert partner is not None, "the caller has kept only candidates with such a partner"
        return partner
