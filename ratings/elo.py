"""Elo: FIDE's tables (B.02 of March 2024, as amended in October 2025) and the logistic curve.

FIDE's expected scores are whole percentages, so its arithmetic is exact.
"""

from bisect import bisect_left
from collections.abc import Sequence
from fractions import Fraction

# 7.2.1: whoever falls below it is listed as unrated.
FLOOR = 1400

# 8.1.2: the largest rating difference that gives 50%, 51%, ... 99%.
LARGEST_DIFFERENCE = (
    3, 10, 17, 25, 32, 39, 46, 53, 61, 68,
    76, 83, 91, 98, 106, 113, 121, 129, 137, 145,
    153, 162, 170, 179, 188, 197, 206, 215, 225, 235,
    245, 256, 267, 278, 290, 302, 315, 328, 344, 357,
    374, 391, 411, 432, 456, 484, 517, 559, 619, 735,
)  # fmt: skip
# 8.1.1: the rating difference that 50%, 51%, ... 100% stands for.
_DIFFERENCE = (
    0, 7, 14, 21, 29, 36, 43, 50, 57, 65,
    72, 80, 87, 95, 102, 110, 117, 125, 133, 141,
    149, 158, 166, 175, 184, 193, 202, 211, 220, 230,
    240, 251, 262, 273, 284, 296, 309, 322, 336, 351,
    366, 383, 401, 422, 444, 470, 501, 538, 589, 677,
    800,
)  # fmt: skip


def expected_percentage(difference: int) -> int:
    """Table 8.1.2, for one's own rating minus the opponent's."""
    above_even = bisect_left(LARGEST_DIFFERENCE, abs(difference))
    return 50 + above_even if difference > 0 else 50 - above_even


def rating_difference(percentage: int) -> int:
    """Table 8.1.1, FIDE's dp."""
    return _DIFFERENCE[percentage - 50] if percentage >= 50 else -_DIFFERENCE[50 - percentage]


def fide_percentage(rating: int, opponent: int, *, fast: bool = False) -> int:
    """8.3.1: a difference above 400 counts as 400, unless one's own rating is 2650 or more.

    Rapid and blitz, which are `fast`, have no such exception.
    """
    difference = rating - opponent
    if fast or rating < 2650:
        difference = min(max(difference, -400), 400)
    return expected_percentage(difference)


def is_fast_game_rated(rating: int, opponent: int) -> bool:
    """Rapid and blitz, since December 2024: not across 600 points with a player above 2600."""
    return abs(rating - opponent) < 600 or max(rating, opponent) <= 2600


def least_standard_minutes(rating: int, opponent: int) -> int:
    """1.1: the time for 60 moves without which a standard game of these two is not rated."""
    higher = max(rating, opponent)
    return 120 if higher >= 2400 else 90 if higher >= 1800 else 60


def logistic_expected(rating: float, opponent: float) -> float:
    """400 points are odds of ten to one."""
    odds_against: float = 10 ** min((opponent - rating) / 400, 300)
    return 1 / (1 + odds_against)


def usual_k_factor(rating: int, *, junior: bool = False) -> int:
    """8.3.3, as far as today's rating tells.

    It cannot know who has fewer than 30 rated games (40) or once stood at 2400 (10).
    """
    if rating >= 2400:
        return 10
    return 40 if junior and rating < 2300 else 20


def limited_k_factor(k_factor: int, games: int) -> int:
    """8.3.3: K times the number of games never exceeds 700."""
    return min(k_factor, 700 // max(games, 1))


def rounded(value: Fraction | float) -> int:
    """To the nearest whole number, halves away from zero."""
    return int((2 * value + 1) // 2) if value >= 0 else -rounded(-value)


def performance(opponents: Sequence[int], score: Fraction) -> int | None:
    """The opponents' mean rating plus dp. None without a game."""
    if not opponents:
        return None
    mean = rounded(Fraction(sum(opponents), len(opponents)))
    return mean + rating_difference(rounded(100 * score / len(opponents)))


def first_rating(opponents: Sequence[int], score: Fraction) -> int | None:
    """8.2: the performance with two draws against 1800 added, at most 2200.

    None with fewer than five games against rated players, with no points, or below 1400.
    """
    rating = performance([*opponents, 1800, 1800], score + 1) or 0
    return min(rating, 2200) if len(opponents) >= 5 and score and rating >= FLOOR else None
