"""Candidates of any number of vertices, without listing any but one."""

from typing import Self

from pairwright.solver.engines.matching.bitsets import (
    Cost,
    Edges,
    Mates,
    Term,
    disconnect,
    lowest,
    members,
    paying,
    restricted,
    total,
)
from pairwright.solver.engines.matching.candidates import Candidates
from pairwright.solver.engines.matching.duals import cheapest
from pairwright.solver.engines.matching.shrinking import ShrunkenGraph
from pairwright.solver.engines.matching.trees import match_all, perfect_matching

# Up to so many vertices, a search is too cheap to be worth preparing for.
_SMALL = 48


class Implicit(Candidates):
    """The perfect matchings of `within` that use only `edges` and leave each odd set once."""

    def __init__(self, edges: Edges, within: int, mate: Mates) -> None:
        self.edges, self.within, self._mate = edges, within, mate
        self.odd_sets: list[int] = []

    @property
    def mate(self) -> Mates:
        return self._mate

    def copy(self) -> Self:
        twin = type(self)(dict(self.edges), self.within, dict(self._mate))
        twin.odd_sets = self.odd_sets
        return twin

    def minimise(self, cost: Cost) -> None:
        cost = [term for term in restricted(cost, self.within) if not self._is_certain(term)]
        if not cost or self._fill_majority(cost) or self._is_left_once(cost) or self._avoid(cost):
            return
        if _concerns_one_pair(cost):
            return
        # Leaving an odd set more than once must cost more than the whole stage can save.
        penalty = 1 + total(cost, self._mate)
        cost += [Term(odd_set, self.within ^ odd_set, penalty) for odd_set in self.odd_sets]
        self.edges, self._mate, self.odd_sets = cheapest(self.edges, self.within, self._mate, cost)

    def avoid(self, cost: Cost) -> bool:
        return self._avoid(restricted(cost, self.within))

    def _avoid(self, cost: Cost) -> bool:
        is_paid = any(paying(term, self._mate) for term in cost)
        edges = dict(self.edges) if is_paid else self.edges
        for payers, partners, _ in cost:
            disconnect(edges, payers, partners)
        if not is_paid:
            return True
        if (mate := perfect_matching(edges, self.within, self._mate)) is None:
            return False
        if self.odd_sets:
            sets = _without(self.odd_sets, self.within, lowest(self.within))
            shrunken = ShrunkenGraph(edges, mate, self.within, sets)
            if not shrunken.is_perfect:
                return False
            mate = shrunken.matching()
        self.edges, self._mate = edges, mate
        return True

    def leave_once(self, odd_set: int) -> bool:
        others = self.within ^ odd_set
        if odd_set.bit_count() % 2 == 0 or any(_cross(odd_set, others, s) for s in self.odd_sets):
            return False
        odd_sets = [*self.odd_sets, odd_set]
        if len(paying(Term(odd_set, others), self._mate)) > 1:
            sets = _without(odd_sets, self.within, lowest(self.within))
            shrunken = ShrunkenGraph(self.edges, self._mate, self.within, sets)
            if not shrunken.is_perfect:
                return False
            self._mate = shrunken.matching()
        self.odd_sets = odd_sets
        return True

    def prefer(self, vertex: int, partners: int) -> bool:
        if not partners >> self._mate[vertex] & 1 and not self._rematch(vertex, partners):
            return False
        disconnect(self.edges, 1 << vertex, self.edges[vertex] & self.within & ~partners)
        return True

    def take_first_if_any(self, vertex: int, partners: int) -> int | None:
        return self._take(vertex) if self._rematch(vertex, partners) else None

    def prune(self) -> None:
        """Drop some edges that no candidate uses, which makes later steps quicker.

        Where half the vertices may not meet each other, the other half cannot afford to either.
        That shows from any one of the other half, who have the most edges.
        """
        if self.within.bit_count() > _SMALL:
            vertex = max(
                members(self.within), key=lambda v: (self.edges[v] & self.within).bit_count()
            )
            self._prune(vertex, self._around(vertex))

    def _take(self, vertex: int) -> int:
        partner = self._mate.pop(vertex)
        del self._mate[partner]
        pair = 1 << vertex | 1 << partner
        self.within ^= pair
        if self.odd_sets:
            self._release(pair)
        return partner

    def _fill_majority(self, cost: Cost) -> bool:
        """A short cut for a cost on the edges inside a set of over half the vertices.

        If all the others can be matched into that set, those are the cheapest matchings.
        """
        for majority, partners, _ in cost:
            if majority == partners and 2 * majority.bit_count() > self.within.bit_count():
                others = self.within ^ majority
                touching = sum(bool((term.payers | term.partners) & majority) for term in cost)
                return touching == 1 and self.avoid([Term(others, others)])
        return False

    def _is_left_once(self, cost: Cost) -> bool:
        """A short cut for a cost on leaving a set. In a large graph a failure costs too much."""
        inside, outside, _ = cost[0]
        is_cut = len(cost) == 1 and inside ^ outside == self.within and not inside & outside
        return is_cut and self.within.bit_count() <= _SMALL and self.leave_once(inside)

    def _rematch(self, vertex: int, partners: int) -> bool:
        """Make `mate` a candidate that gives a vertex the first possible of these partners."""
        if not (partners := partners & self.edges[vertex] & self.within):
            return False
        first = lowest(partners)
        if self._mate[vertex] == first or self._swap(vertex, first):
            return True
        shrunken = self._around(vertex)
        possible = partners & shrunken.exposable
        if possible:
            partner = lowest(possible)
            self._mate = shrunken.matching(without=partner) | {vertex: partner, partner: vertex}
        if not possible >> first & 1:
            # Whatever keeps these two apart keeps many others apart. It shows from one end.
            self._prune(vertex, shrunken)
            if self.within.bit_count() > _SMALL:
                self._prune(first, self._around(first))
        return bool(possible)

    def _around(self, vertex: int) -> ShrunkenGraph:
        """All the others. The exposable ones are the partners that the candidates leave it."""
        sets = _without(self.odd_sets, self.within, vertex)
        return ShrunkenGraph(self.edges, self._mate, self.within ^ 1 << vertex, sets)

    def _prune(self, vertex: int, around: ShrunkenGraph) -> None:
        around.prune(self.within)
        disconnect(self.edges, 1 << vertex, around.within & ~around.exposable)

    def _is_certain(self, term: Term) -> bool:
        """Whether every candidate pays it in full."""
        elsewhere = self.within & ~term.partners
        if self.edges[term.payers.bit_length() - 1] & elsewhere:
            return False
        return not any(self.edges[vertex] & elsewhere for vertex in members(term.payers))

    def _swap(self, vertex: int, partner: int) -> bool:
        """The usual case: those they leave can be rematched without crossing any odd set."""
        mate, region = self._mate, self.within
        for odd_set in self.odd_sets:
            region &= odd_set if odd_set >> vertex & 1 else ~odd_set
        left, other_left = mate[vertex], mate[partner]
        pair, abandoned = 1 << vertex | 1 << partner, 1 << left | 1 << other_left
        if (pair | abandoned) & ~region:
            return False
        if self.edges[left] >> other_left & 1:
            mate[left], mate[other_left] = other_left, left
        else:
            del mate[left], mate[other_left]
            if not match_all(self.edges, mate, region ^ pair, (left, other_left)):
                mate[left], mate[other_left] = vertex, partner
                return False
        mate[vertex], mate[partner] = partner, vertex
        return True

    def _release(self, pair: int) -> None:
        """An odd set that a fixed pair leaves has had its one edge."""
        kept = []
        for odd_set in self.odd_sets:
            rest = odd_set & ~pair
            if rest.bit_count() % 2:
                kept.append(rest)
            else:
                disconnect(self.edges, rest, self.within ^ rest)
        self.odd_sets = kept


def _without(odd_sets: list[int], within: int, vertex: int) -> set[int]:
    """An odd set is left once just when its complement is, so none need hold this vertex."""
    sets = {within ^ s if s >> vertex & 1 else s for s in odd_sets}
    return {s for s in sets if 1 < s.bit_count() < within.bit_count() - 1}


def _concerns_one_pair(cost: Cost) -> bool:
    """Such a cost is paid once or not at all."""
    payers, partners, _ = cost[0]
    if len(cost) > 1 or (payers != partners and payers & partners):
        return False
    fewer = min(payers.bit_count(), partners.bit_count())
    return fewer <= (3 if payers == partners else 1)


def _cross(inside: int, outside: int, other: int) -> bool:
    """Whether a set splits both sides of a cut. Odd sets must not."""
    return all(side & other and side & ~other for side in (inside, outside))
