"""One prize a player: each takes the largest open to them, and the others pass down."""

import heapq
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from pairwright.model.document.awards import PrizeRules
from pairwright.model.prizes.sharing import Share, shares
from pairwright.model.standings.tables import Row


@dataclass(frozen=True)
class Offer:
    """One prize of a category. Both are counted from 0."""

    category: int
    position: int
    amount: Fraction

    def __lt__(self, other: "Offer") -> bool:
        """The largest goes first. Equal ones go in the order announced."""
        return (-self.amount, self.category, self.position) < (
            -other.amount,
            other.category,
            other.position,
        )


@dataclass
class Allocation:
    by_place: dict[str, Share]
    held: dict[str, Offer] = field(default_factory=dict)
    given_up: dict[str, Fraction] = field(default_factory=dict)
    """Those who left the list by place for a larger prize, with the share that they had there."""

    def amount(self, id: str) -> Fraction:
        prize = self.held.get(id) or self.by_place.get(id)
        return prize.amount if prize else Fraction()


def allocate(
    rows: Sequence[Row], eligible: Sequence[Sequence[Row]], rules: PrizeRules, *, by_score: bool
) -> Allocation:
    """`eligible` holds each category's rows. Of two equal prizes, the one by place is kept."""
    allocation = Allocation(shares(rows, rules, by_score=by_score))
    held = allocation.held
    offers = sorted(
        Offer(number, position, amount)
        for number, category in enumerate(rules.categories)
        if not category.on_top
        for position, amount in enumerate(category.amounts)
    )
    while offers:
        offer = heapq.heappop(offers)
        takers = (row.id for row in eligible[offer.category])
        taker = next((id for id in takers if allocation.amount(id) < offer.amount), None)
        if taker is None:
            continue
        if taker in held:
            heapq.heappush(offers, held[taker])
        held[taker] = offer
        # Whoever leaves the list by place lifts those below, who may hold a category's prize.
        while both := next((id for id in allocation.by_place if id in held), None):
            share = allocation.by_place[both].amount
            if share >= held[both].amount:
                heapq.heappush(offers, held.pop(both))
            else:
                allocation.given_up[both] = share
                staying = [row for row in rows if row.id not in allocation.given_up]
                allocation.by_place = shares(staying, rules, by_score=by_score)
    return allocation
