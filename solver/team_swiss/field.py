"""What the criteria of article 2 need to know about the teams."""

from dataclasses import dataclass

import numpy as np

from pairwright.model.history import BLACK, WHITE, Flags, Ints
from pairwright.solver.colours import STRONG
from pairwright.solver.position import Position
from pairwright.solver.team_swiss.colours import preferences
from pairwright.solver.team_swiss.matching import is_pairable, within


@dataclass(frozen=True, eq=False)
class Field:
    """Arrays by team, in order of pairing number."""

    allowed: Flags
    score: Ints
    floated: Flags
    """Floaters of the last round, for C7 and C10. Nobody, in the last two rounds."""
    wanting: tuple[Flags, Flags]
    """Those who prefer White, and those who prefer Black: C8."""
    insisting: tuple[Flags, Flags]
    """Those of them whose preference is strong under type B: C9."""

    def can_pair(self, teams: Ints) -> bool:
        return is_pairable(within(self.allowed, teams))

    def top_group(self, teams: Ints) -> tuple[Ints, Ints]:
        """The highest scoregroup and the rest, of teams listed by score and then by number."""
        size = int((self.score[teams] == self.score[teams[:1]]).sum())
        return teams[:size], teams[size:]

    def ranked(self, teams: Ints) -> Ints:
        return teams[np.lexsort((teams, -self.score[teams]))]


def field_of(position: Position, allowed: Flags) -> Field:
    wishes = preferences(position)
    white, black = wishes.wants == WHITE, wishes.wants == BLACK
    strong = (wishes.strength == STRONG) & (position.tournament.matches.colour_model == "type-b")
    return Field(
        allowed=allowed,
        score=position.score,
        floated=_floated(position),
        wanting=(white, black),
        insisting=(white & strong, black & strong),
    )


def _floated(position: Position) -> Flags:
    """Article 1.5: played a team on another score, either way. A bye or forfeit is no float."""
    total = position.tournament.total_rounds
    if position.round == 1 or (total is not None and position.round >= total - 1):
        return np.zeros(len(position.score), dtype=bool)
    then = position.scores[-2]
    floated: Flags = position.history.played[-1] & (then != then[position.history.opponent[-1]])
    return floated


def without(teams: Ints, leaving: Ints) -> Ints:
    """The others, in the same order."""
    return teams[(teams[:, None] != leaving).all(axis=1)]
