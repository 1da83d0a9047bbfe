"""The European Go Federation's rating, GoR, in its revision of 2021."""

import math

FLOOR = -900
CLASS_WEIGHTS = {"A": 1.0, "B": 0.75, "C": 0.5, "D": 0.25}

_PERFECT_PLAY = 3300


def gor_expected(rating: float, opponent: float, stones: int = 0) -> float:
    """The chance of winning. `stones` are those received; negative, those given.

    The formula ends at 3300, which nine stones can pass. From there on its limit is used.
    """
    own = max(_PERFECT_PLAY - rating - _worth(stones), 0) ** 7
    other = max(_PERFECT_PLAY - opponent - _worth(-stones), 0) ** 7
    return other / (own + other) if own or other else 0.5


def gor_change(rating: float, score: float, expected: float, tournament_class: str = "A") -> float:
    """The change from one game. The bonus is earned in a lost game too."""
    con = math.pow(max(_PERFECT_PLAY - rating, 0) / 200, 1.6)
    bonus = _softplus((2300 - rating) / 80) / 5
    return CLASS_WEIGHTS[tournament_class] * (con * (score - expected) + bonus)


def _worth(stones: int) -> int:
    """The first stone is only the first move, which is worth half a rank."""
    return 100 * stones - 50 if stones > 0 else 0


def _softplus(x: float) -> float:
    """ln(1 + exp(x)), without overflow."""
    return max(x, 0) + math.log1p(math.exp(-abs(x)))
