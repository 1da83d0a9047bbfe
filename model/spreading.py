"""Keeps like apart in a draw: clubmates between groups, and group-mates within a bracket."""

import random
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from itertools import combinations

# Comparisons of two places. A draw of any size ends in a second or two, and always alike.
_EFFORT = 1_000_000
_TRIES_A_PLACE = 1000


def spread(kinds: Sequence[Hashable], pot_size: int, clash: Callable[[int, int], int]) -> list[int]:
    """The entrant for each place, where entrant n starts in place n.

    Places form pots of `pot_size`. The first pot stays, and in the others entrants change places
    to lower the sum of `clash` over the places of those of one kind. A kind of None has no mates.
    This is a local search: it leaves the draw alone unless that gains something.
    """
    draw = _Draw(kinds, clash)
    pots = [range(n, min(n + pot_size, len(kinds))) for n in range(pot_size, len(kinds), pot_size)]
    pots = [pot for pot in pots if len(pot) > 1]
    has_gained = True
    while has_gained and draw.effort < _EFFORT:
        has_gained = False
        for a, b in (pair for pot in pots for pair in combinations(pot, 2)):
            if draw.effort < _EFFORT and draw.change(a, b) < 0:
                draw.swap(a, b)
                has_gained = True
    # Some gains take several swaps, of which the first gain nothing or even lose.
    best, above_best, lots = list(draw.order), 0, random.Random(0)
    for attempt in range(_TRIES_A_PLACE * len(kinds) if pots else 0):
        if draw.effort >= _EFFORT:
            break
        pot = pots[int(lots.random() * len(pots))]
        a, b = (pot[int(lots.random() * len(pot))] for _ in range(2))
        if (change := draw.change(a, b)) <= 0 or attempt % (4 * len(kinds)) == 0:
            draw.swap(a, b)
            above_best += change
            if above_best < 0:
                best, above_best = list(draw.order), 0
    return best


class _Draw:
    def __init__(self, kinds: Sequence[Hashable], clash: Callable[[int, int], int]) -> None:
        self.kinds, self.clash = kinds, clash
        self.order = list(range(len(kinds)))
        self.places: dict[Hashable, set[int]] = defaultdict(set)
        for place, kind in enumerate(kinds):
            self.places[kind].add(place)
        self.effort = 0

    def change(self, a: int, b: int) -> int:
        """What swapping two places adds to the sum."""
        self.effort += 1
        if self.kinds[self.order[a]] == self.kinds[self.order[b]]:
            return 0
        return self._moved(a, b) + self._moved(b, a)

    def swap(self, a: int, b: int) -> None:
        for place in (a, b):
            self.places[self.kinds[self.order[place]]].discard(place)
        self.order[a], self.order[b] = self.order[b], self.order[a]
        for place in (a, b):
            self.places[self.kinds[self.order[place]]].add(place)

    def _moved(self, old: int, new: int) -> int:
        kind = self.kinds[self.order[old]]
        mates = () if kind is None else self.places[kind] - {old}
        self.effort += len(mates)
        return sum(self.clash(new, mate) - self.clash(old, mate) for mate in mates)
