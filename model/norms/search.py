"""Article 1.4.1: a player may leave out wins, and the games after the norm was reached."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from pairwright.model.norms.conditions import (
    Opponent,
    Requirement,
    average_and_performance,
    federation_checks,
    floored,
    strength_checks,
)

# Enough for every choice in an event of 13 rounds, which is the most that a norm counts as.
_WINS_TRIED = 13
_MOST_LEFT_OUT = 4


@dataclass(frozen=True)
class Seeker:
    """One player's claim to one title."""

    requirement: Requirement
    federation: str
    least_games: int
    is_exempt: bool
    may_stop_early: bool
    """False where the pairings were fixed in advance."""

    def qualifies(self, games: Sequence[Opponent]) -> bool:
        if not all(check.is_met for check in strength_checks(games, self.requirement)):
            return False
        return self.is_exempt or all(c.is_met for c in federation_checks(games, self.federation))

    def performance(self, games: Sequence[Opponent]) -> int:
        ratings = floored(games, self.requirement.floor)
        return average_and_performance(ratings, sum(game.halves for game in games))[1]

    def best(self, games: Sequence[Opponent]) -> list[Opponent] | None:
        """The games of a norm, if there is one: as many as possible, then the best performance."""
        for size in range(len(games), self.least_games - 1, -1):
            found = [choice for choice in self._choices(games, size) if self.qualifies(choice)]
            if found:
                return max(found, key=self.performance)
        return None

    def _choices(self, games: Sequence[Opponent], size: int) -> Iterator[list[Opponent]]:
        ends = range(size if self.may_stop_early else len(games), len(games) + 1)
        for end in reversed([end for end in ends if end - size <= _MOST_LEFT_OUT]):
            played = games[:end]
            if self._is_hopeless(played, size):
                continue
            wins = sorted((game for game in played if game.halves == 2), key=lambda g: g.rating)
            for left_out in combinations(wins[:_WINS_TRIED], end - size):
                yield [game for game in played if game not in left_out]

    def _is_hopeless(self, played: Sequence[Opponent], size: int) -> bool:
        """Whether even the strongest opponents would be too weak, once so many wins are gone."""
        requirement = self.requirement
        halves = sum(game.halves for game in played) - 2 * (len(played) - size)
        if halves < 0 or sum(game.title in requirement.qualifying for game in played) < 3:
            return True
        ratings = sorted(max(game.rating, requirement.floor) for game in played)[-size:]
        return average_and_performance(ratings, halves)[1] < requirement.performance
