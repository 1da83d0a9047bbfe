"""Every perfect matching that is still in the running, without listing any but one."""

from dataclasses import dataclass, field, replace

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
from pairwright.solver.engines.matching.duals import cheapest
from pairwright.solver.engines.matching.shrinking import ShrunkenGraph
from pairwright.solver.engines.matching.trees import Forest, perfect_matching

# Up to so many vertices, a search is too cheap to be worth preparing for.
_SMALL = 48


@dataclass
class Candidates:
    """The perfect matchings of `within` that use only `edges` and leave each odd set once.

    `mate` is one of them. Every method only ever narrows them, and never down to none.
    """

    edges: Edges
    within: int
    mate: Mates
    odd_sets: list[int] = field(default_factory=list)

    def copy(self) -> "Candidates":
        return replace(self, edges=dict(self.edges), mate=dict(self.mate))

    def narrow_to(self, copy: "Candidates") -> None:
        """Take over what was done to a copy."""
        self.edges, self.within = copy.edges, copy.within
        self.mate, self.odd_sets = copy.mate, copy.odd_sets

    def minimise(self, cost: Cost) -> None:
        """Keep those that cost least."""
        cost = restricted(cost, self.within)
        cost = [term for term in cost if not self._is_certain(term)]
        if not cost or self._fill_majority(cost) or self._is_left_once(cost) or self.avoid(cost):
            return
        if _concerns_one_pair(cost):
            return
        # Leaving an odd set more than once must cost more than the whole stage can save.
        penalty = 1 + total(cost, self.mate)
        cost += [Term(odd_set, self.within ^ odd_set, penalty) for odd_set in self.odd_sets]
        self.edges, self.mate, self.odd_sets = cheapest(self.edges, self.within, self.mate, cost)

    def avoid(self, cost: Cost) -> bool:
        """Keep those that cost nothing, if there are any."""
        cost = restricted(cost, self.within)
        is_paid = any(paying(term, self.mate) for term in cost)
        edges = dict(self.edges) if is_paid else self.edges
        for payers, partners, _ in cost:
            disconnect(edges, payers, partners)
        if not is_paid:
            return True
        if (mate := perfect_matching(edges, self.within, self.mate)) is None:
            return False
        if self.odd_sets:
            shrunken = ShrunkenGraph(
                edges, mate, self.within, self._sets_without(lowest(self.within))
            )
            if not shrunken.is_perfect:
                return False
            mate = shrunken.matching()
        self.edges, self.mate = edges, mate
        return True

    def leave_once(self, odd_set: int) -> bool:
        """Keep those with just one edge out of this set. False if that cannot be told so simply."""
        others = self.within ^ odd_set
        if odd_set.bit_count() % 2 == 0 or any(_cross(odd_set, others, s) for s in self.odd_sets):
            return False
        narrowed = replace(self, odd_sets=[*self.odd_sets, odd_set])
        if len(paying(Term(odd_set, others), self.mate)) > 1:
            sets = narrowed._sets_without(lowest(self.within))
            shrunken = ShrunkenGraph(self.edges, self.mate, self.within, sets)
            if not shrunken.is_perfect:
                return False
            narrowed.mate = shrunken.matching()
        self.narrow_to(narrowed)
        return True

    def prefer(self, vertex: int, partners: int) -> bool:
        """Keep those that give a vertex one of these partners, if there are any."""
        if not partners >> self.mate[vertex] & 1 and not self._rematch(vertex, partners):
            return False
        disconnect(self.edges, 1 << vertex, self.edges[vertex] & self.within & ~partners)
        return True

    def take_first(self, vertex: int, partners: int) -> int:
        """Match a vertex for good with the first of these partners that any candidate gives it."""
        self._rematch(vertex, partners)
        return self._take(vertex)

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
        partner = self.mate.pop(vertex)
        del self.mate[partner]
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
        if self.mate[vertex] == first or self._swap(vertex, first):
            return True
        shrunken = self._around(vertex)
        possible = partners & shrunken.exposable
        if possible:
            partner = lowest(possible)
            self.mate = shrunken.matching(without=partner) | {vertex: partner, partner: vertex}
        if not possible >> first & 1 and self.within.bit_count() > _SMALL:
            # Whatever keeps these two apart keeps many others apart. It shows from one end.
            self._prune(vertex, shrunken)
            self._prune(first, self._around(first))
        return bool(possible)

    def _around(self, vertex: int) -> ShrunkenGraph:
        """All the others. The exposable ones are the partners that the candidates leave it."""
        return ShrunkenGraph(
            self.edges, self.mate, self.within ^ 1 << vertex, self._sets_without(vertex)
        )

    def _prune(self, vertex: int, around: ShrunkenGraph) -> None:
        around.prune(self.within)
        disconnect(self.edges, 1 << vertex, around.within & ~around.exposable)

    def _is_certain(self, term: Term) -> bool:
        """Whether every candidate pays it in full."""
        elsewhere = self.within & ~term.partners
        return not any(self.edges[vertex] & elsewhere for vertex in members(term.payers))

    def _swap(self, vertex: int, partner: int) -> bool:
        """The usual case: those they leave can be rematched without crossing any odd set."""
        mate, region = self.mate, self.within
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
            if Forest(self.edges, mate, region ^ pair, (left, other_left)).trees:
                mate[left], mate[other_left] = vertex, partner
                return False
        mate[vertex], mate[partner] = partner, vertex
        return True

    def _sets_without(self, vertex: int) -> set[int]:
        """An odd set is left once just when its complement is, so none need hold this vertex."""
        sets = {self.within ^ s if s >> vertex & 1 else s for s in self.odd_sets}
        return {s for s in sets if 1 < s.bit_count() < self.within.bit_count() - 1}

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
