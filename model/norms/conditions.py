"""Articles 1.4.1 to 1.4.9: what a set of games must meet to be a norm."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from pairwright.model.norms.tables import ConditionName, NormTitle
from pairwright.ratings import elo

UNRATED = 1400
# FIDE's own flag is no federation. Its games count, neither as foreign nor against a limit.
NO_FEDERATION = ("FID", "")
TITLED = ("GM", "IM", "WGM", "WIM", "FM", "WFM")


@dataclass(frozen=True)
class Requirement:
    performance: int
    average_rating: int
    floor: int
    qualifying: tuple[str, ...]
    held_by: tuple[str, ...]
    """Whoever has one of these titles has no use for the norm."""
    for_women: bool = False


REQUIREMENTS: dict[NormTitle, Requirement] = {
    "GM": Requirement(2600, 2380, 2200, TITLED[:1], ("GM",)),
    "IM": Requirement(2450, 2230, 2050, TITLED[:2], ("GM", "IM")),
    "WGM": Requirement(2400, 2180, 2000, TITLED[:3], ("GM", "WGM"), for_women=True),
    "WIM": Requirement(2250, 2030, 1850, TITLED[:4], ("GM", "IM", "WGM", "WIM"), for_women=True),
}


class Opponent(NamedTuple):
    """One game, from the side of the player who seeks the norm."""

    round: int
    id: str
    rating: int
    title: str
    federation: str
    halves: int


class Check(NamedTuple):
    name: ConditionName
    value: int | Fraction
    least: int | Fraction | None = None
    most: int | None = None

    @property
    def is_met(self) -> bool:
        return (
            self.value >= self.least if self.least is not None else self.value <= (self.most or 0)
        )


def floored(games: Sequence[Opponent], floor: int) -> list[int]:
    """1.4.6: the one lowest opponent is raised to the floor, in every game against them."""
    lowest = min(games, key=lambda game: game.rating).id if games else None
    return [max(game.rating, floor) if game.id == lowest else game.rating for game in games]


def average_and_performance(ratings: Sequence[int], halves: int) -> tuple[int, int]:
    """1.4.7 and 1.4.8. The mean and the percentage are each rounded, halves up."""
    count = max(len(ratings), 1)
    average = (2 * sum(ratings) + count) // (2 * count)
    return average, average + elo.rating_difference((100 * halves + count) // (2 * count))


def least_halves(games: int) -> int:
    """35%, up to the next half point."""
    return -(-7 * games // 10)


def strength_checks(games: Sequence[Opponent], requirement: Requirement) -> list[Check]:
    count, halves = len(games), sum(game.halves for game in games)
    average, performance = average_and_performance(floored(games, requirement.floor), halves)
    qualifying = sum(game.title in requirement.qualifying for game in games)
    return [
        Check("score", Fraction(halves, 2), Fraction(least_halves(count), 2)),
        Check("average-rating", average, requirement.average_rating),
        Check("performance", performance, requirement.performance),
        Check("titled", sum(game.title in TITLED for game in games), -(-count // 2)),
        Check("qualifying-titles", qualifying, max(3, -(-count // 3))),
    ]


def federation_checks(games: Sequence[Opponent], own: str) -> list[Check]:
    """1.4.3 and 1.4.4."""
    counts = Counter(game.federation for game in games if game.federation not in NO_FEDERATION)
    return [
        Check("federations", len(counts.keys() - {own}), 2),
        Check("own-federation", counts[own], most=3 * len(games) // 5),
        Check("one-federation", max(counts.values(), default=0), most=2 * len(games) // 3),
    ]
