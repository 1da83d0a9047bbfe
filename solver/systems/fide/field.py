"""The players to pair, as the vertices of a graph, and their brackets."""

from typing import NamedTuple

import numpy as np

from pairwright.model.history import BLACK, WHITE, Flags, Ints
from pairwright.solver.engines.blocks import in_blocks
from pairwright.solver.engines.matching.bitsets import Cost, Edges, Term, as_sets, members, union
from pairwright.solver.rules.colours import Preferences
from pairwright.solver.rules.model import RoundModel
from pairwright.solver.rules.position import Position
from pairwright.solver.rules.separations import Separation


class Bracket(NamedTuple):
    """A scoregroup, its residents, with the players who float into it from above or below."""

    score: int
    residents: int
    lower: int
    """Everyone on a lower score who is yet to be paired."""
    moved_down: int = 0
    upfloaters: int = 0

    @property
    def players(self) -> int:
        return self.residents | self.moved_down | self.upfloaters


class Field:
    """A player is a number from 0, and a set of players is a bitset.

    The pairing bye is one more vertex, after the last player.
    """

    def __init__(self, position: Position, order: Ints, wishes: Preferences) -> None:
        """Players are numbered by ascending `order`, in which the system tries opponents."""
        self.position = position
        self.entrants: Ints = position.free[np.argsort(order[position.free])]
        self.scores: list[int] = position.score[self.entrants].tolist()
        self.bye = len(self.entrants)
        self.players = (1 << self.bye) - 1
        self.scoregroups = self.classes(position.score)
        self.wishes = wishes
        self.want_white, self.want_black = self.sets(wishes.wants == WHITE, wishes.wants == BLACK)

    def sets(self, *flags: Flags) -> list[int]:
        """Flags by entrant, as sets of players."""
        return as_sets(np.array(flags)[:, self.entrants]) if flags else []

    def classes(self, values: Ints) -> dict[int, int]:
        """The set of players for each value, from the highest value down."""
        own = values[self.entrants]
        distinct = sorted(set(own.tolist()), reverse=True)
        return dict(zip(distinct, as_sets(np.array(distinct)[:, None] == own), strict=True))

    def entrants_of(self, players: int) -> list[int]:
        return sorted(self.entrants[list(members(players))].tolist(), key=self.position.place.item)

    def about(self, player: int, opponent: int | None = None) -> dict[str, object]:
        """The parameters of a notice about a player, and perhaps their opponent."""
        entrants = self.entrants[[player] if opponent is None else [player, opponent]]
        names = zip(("player", "opponent"), self.position.history.names(entrants), strict=False)
        return {**dict(names), "ids": self.position.history.ids(entrants)}

    def by_score(self, players: int) -> list[tuple[int, int]]:
        """Each score among these players, highest first, with those who have it."""
        groups = self.scoregroups.items() if players else ()
        return [(score, group & players) for score, group in groups if group & players]

    def top_bracket(self, players: int, moved_down: int = 0) -> Bracket:
        """That of the highest score among these players."""
        for score, group in self.scoregroups.items():
            if group & players:
                return Bracket(score, group & players, players & ~group, moved_down)
        raise ValueError("a bracket needs a player")

    def same_colour(self, players: int) -> Cost:
        """Both pay in a game between two of these players who prefer the same colour."""
        white, black = self.want_white & players, self.want_black & players
        return [Term(white, white), Term(black, black)]

    def same_label(self, separation: Separation) -> Cost:
        """Both pay for a game inside their group, unless they share an exemption."""
        exempt = self.sets(*separation.exempt)
        cost = []
        for group in self.classes(separation.group).values():
            if group.bit_count() > 1:
                cost.append(Term(group & ~union(exempt), group))
                cost += [Term(group & each, group & ~each) for each in exempt]
        return cost

    def edges(self, model: RoundModel) -> Edges:
        """Who may meet whom, and who may take the bye (C1 to C3)."""
        entrants = self.entrants
        neighbours = []
        for some in in_blocks(entrants):
            neighbours += as_sets(~model.forbids(some, entrants))
        edges = dict(enumerate([*neighbours, *self.sets(model.may_take_bye)]))
        for player in members(edges[self.bye]):
            edges[player] |= 1 << self.bye
        return edges
