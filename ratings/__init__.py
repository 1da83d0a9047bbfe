"""Plain arithmetic on ratings and ranks: Elo, the EGF's GoR and Go ranks."""

from pairwright.ratings.elo import fide_expected, first_rating, logistic_expected, performance
from pairwright.ratings.gor import gor_change, gor_expected
from pairwright.ratings.rank import Rank, parse_rank

__all__ = [
    "Rank",
    "fide_expected",
    "first_rating",
    "gor_change",
    "gor_expected",
    "logistic_expected",
    "parse_rank",
    "performance",
]
