"""The players to pair, numbered by rank from 0, and all that the criteria ask about them."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, compress

import numpy as np

from pairwright.model.history import BLACK, WHITE, Flags, Ints
from pairwright.model.outcomes import Outcome
from pairwright.solver.engines.matching.bitsets import (
    Cost,
    Edges,
    Term,
    as_sets,
    highest,
    lowest,
    members,
    union,
)
from pairwright.solver.rules.colours import ABSOLUTE, STRONG, colour_of, preferences
from pairwright.solver.rules.model import RoundModel
from pairwright.solver.rules.position import Position
from pairwright.solver.systems.dutch.floats import DOWN, UP, floats

# Rules are applied to about this many pairs at a time, to bound the memory of a huge field.
_PAIRS_AT_ONCE = 1 << 22


@dataclass(frozen=True)
class Bracket:
    """Article 1.3: a scoregroup, its residents, with the players moved down into it."""

    score: int
    residents: int
    moved_down: int
    next_residents: int

    @property
    def players(self) -> int:
        return self.residents | self.moved_down


def topscorers(position: Position) -> Flags:
    """Article 1.8: in the last round, those with over half of the most that anyone can have."""
    most = (position.round - 1) * position.history.values[Outcome.WIN]
    found: Flags = (2 * position.score > most) & position.is_last_round
    return found


class Field:
    """Sets of players are bitsets. The pairing bye is one more vertex, after the last player."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.entrants: Ints = position.free[np.argsort(position.place[position.free])]
        self.scores: list[int] = position.score[self.entrants].tolist()
        self.bye = len(self.entrants)
        self.everyone = (1 << (self.bye + self.bye % 2)) - 1
        """With the bye, if the number of players is odd."""
        self.scoregroups = self.classes(position.score)
        self.wishes = wishes = preferences(position)
        self.want_white, self.want_black = self.sets(wishes.wants == WHITE, wishes.wants == BLACK)
        self.want_strongly, self.want_absolutely, self.topscorers = self.sets(
            wishes.strength >= STRONG, wishes.strength == ABSOLUTE, topscorers(position)
        )
        recent = floats(position)[:-3:-1]
        self.floated_down = [*self.sets(*(recent == DOWN)), 0, 0]
        """In the last round, then in the one before."""
        self.floated_up = [*self.sets(*(recent == UP)), 0, 0]

    def sets(self, *flags: Flags) -> list[int]:
        """Flags by entrant, as sets of players."""
        return as_sets(np.array(flags)[:, self.entrants]) if flags else []

    def classes(self, values: Ints) -> dict[int, int]:
        """The set of players for each value, from the highest value down."""
        own = values[self.entrants]
        distinct = sorted(set(own.tolist()), reverse=True)
        return dict(zip(distinct, as_sets(np.array(distinct)[:, None] == own), strict=True))

    def by_score(self, players: int) -> list[tuple[int, int]]:
        """Each score among these players, highest first, with those who have it."""
        found = []
        while players:
            score = self.scores[lowest(players)]
            found.append((score, players & self.scoregroups[score]))
            players &= ~self.scoregroups[score]
        return found

    def bracket(self, score: int, moved_down: int) -> Bracket:
        residents = self.scoregroups[score]
        following = residents.bit_length()
        below = self.scoregroups[self.scores[following]] if following < self.bye else 0
        return Bracket(score, residents, moved_down, below)

    def edges(self, rules: RoundModel) -> Edges:
        """Who may meet whom, and who may take the bye (C1 to C3)."""
        entrants = self.entrants
        rows = 1 + _PAIRS_AT_ONCE // (1 + len(entrants))
        neighbours = []
        for start in range(0, len(entrants), rows):
            neighbours += as_sets(~rules.forbids(entrants[start : start + rows, None], entrants))
        edges = dict(enumerate([*neighbours, *self.sets(rules.may_take_bye)]))
        for player in members(edges[self.bye]):
            edges[player] |= 1 << self.bye
        return edges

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
