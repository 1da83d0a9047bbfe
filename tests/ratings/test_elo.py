from fractions import Fraction

import pytest
from gacrux import rating as gacrux

from pairwright.ratings import elo


def test_the_tables_equal_gacruxs():
    for difference in range(-900, 901):
        theirs = gacrux.ComputeExpectedScore(2000 + difference, 2000)
        assert elo.expected_percentage(difference) == 100 * theirs
    for score in range(101):
        theirs = gacrux.ComputeTournamentPerformanceRating(score, [2000] * 100)
        assert elo.performance([2000] * 100, Fraction(score)) == theirs


@pytest.mark.parametrize(
    ("rating", "opponent", "expected"), [(2649, 2000, 92), (2650, 2000, 99), (2000, 2650, 8)]
)
def test_the_400_point_rule_is_decided_for_each_player(rating, opponent, expected):
    assert elo.fide_percentage(rating, opponent) == expected


@pytest.mark.parametrize(
    ("opponents", "score", "expected"),
    [
        # With the two draws: a mean of 1657, and 4 of 7 is 57%, worth 50.
        ([1600] * 5, 3, 1707),
        ([1600] * 4, 3, None),
        ([2000] * 5, 0, None),
        ([2400] * 9, 8, 2200),
        ([1400] * 9, 1, None),
    ],
)
def test_first_ratings(opponents, score, expected):
    assert elo.first_rating(opponents, Fraction(score)) == expected


def test_halves_are_rounded_away_from_zero():
    assert [elo.rounded(x) for x in (2.5, -2.5, 2.49, -0.4)] == [3, -3, 2, 0]


def test_the_logistic_curve():
    assert elo.logistic_expected(1900, 1500) == pytest.approx(10 / 11)
    assert elo.logistic_expected(-1e6, 1e6) == pytest.approx(0)
