"""The players to pair, numbered by rank, and all that the Dutch criteria ask about them."""

from collections import defaultdict
from functools import cached_property
from itertools import chain, compress

import numpy as np

from pairwright.model.history import Flags, Ints
from pairwright.model.outcomes import Outcome
from pairwright.solver.engines.matching.bitsets import Cost, Term, highest, members, union
from pairwright.solver.rules.colours import ABSOLUTE, STRONG, colour_of, preferences
from pairwright.solver.rules.position import DOWN, UP, Position
from pairwright.solver.systems.fide.field import Field


def topscorers(position: Position) -> Flags:
    """Article 1.8: in the last round, those with over half of the most that anyone can have."""
    most = (position.round - 1) * position.history.values[Outcome.WIN.value]
    found: Flags = (2 * position.score > most) & position.is_last_round
    return found


class DutchField(Field):
    def __init__(self, position: Position, floats: Ints) -> None:
        super().__init__(position, position.place, preferences(position))
        strength = self.wishes.strength
        recent = [way == direction for way in floats[:-3:-1] for direction in (DOWN, UP)]
        self.want_strongly, self.want_absolutely, self.topscorers, *floated = self.sets(
            strength >= STRONG, strength == ABSOLUTE, topscorers(position), *recent
        )
        self.floated = list(
            zip(("again", "two-rounds-ago"), floated[::2], floated[1::2], strict=False)
        )
        """For each of the last two rounds: its word in criteria, who floated down, and who up."""

    @cached_property
    def by_unplayed_rounds(self) -> dict[int, int]:
        return self.classes((~self.position.history.played).sum(axis=0))

    def colour_breaches(self, players: int) -> tuple[Cost, Cost]:
        """C10 and C11, twice over. Only a clash of absolute preferences can break a colour limit.

        Players with the same colour history are alike here, so one stands for them all.
        """
        position, absolute = self.position, players & self.want_absolutely
        clashing = [
            s for s in (absolute & self.want_white, absolute & self.want_black) if s & s - 1
        ]
        if not clashing or not absolute & self.topscorers:
            return [], []
        alike: dict[bytes, int] = defaultdict(int)
        for player in members(union(clashing)):
            alike[position.colours[:, self.entrants[player]].tobytes()] |= 1 << player
        groups = list(alike.values())
        samples = self.entrants[[highest(group) for group in groups]]
        wants = self.wishes.wants[samples]
        a, b = samples.repeat(len(groups)), np.tile(samples, len(groups))
        denied = colour_of(position, self.wishes, a, b).reshape(len(groups), -1) != wants[:, None]
        costs = [
            [Term(group, union(compress(groups, row)) & ~group, 2), Term(group, group)]
            for group, row in zip(groups, denied.tolist(), strict=True)
        ]
        too_wide = np.abs(position.colour_difference[samples]) >= 2
        third_time = (position.colours[:2, samples] == -wants).all(axis=0)
        return list(chain(*compress(costs, too_wide))), list(chain(*compress(costs, third_time)))
