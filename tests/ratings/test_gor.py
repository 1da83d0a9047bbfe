import math

import pytest

from pairwright.ratings.gor import gor_change, gor_expected


# As published with the calculators horaceho/ers, barcicki/GorCalculator, Jonii/go-record-parser
# and others.
@pytest.mark.parametrize(
    ("rating", "opponent", "stones", "score", "tournament_class", "expected", "change"),
    [
        (2100, 2100, 0, 1, "A", 0.500, 9.306),
        (2100, 2100, 0, 0, "A", 0.500, -8.275),
        (2674.564, 2611.051, 0, 0, "A", 0.663, -4.108),
        (1914, 2103, 0, 1, "A", 0.264, 17.266),
        (408, 100, 0, 1, "A", 0.670, 28.428),
        (408, 541, 2, 0, "A", 0.511, -31.959),
        (408, -400, -9, 1, "A", 0.474, 42.479),
        (408, 2512, 9, 0, "A", 0.001, 4.639),
        (1800, 2028.143, 0, 0.5, "B", 0.240, 5.845),
    ],
)
def test_worked_values(rating, opponent, stones, score, tournament_class, expected, change):
    chance = gor_expected(rating, opponent, stones)
    assert chance == pytest.approx(expected, abs=0.001)
    assert gor_change(rating, score, chance, tournament_class) == pytest.approx(change, abs=0.001)


def test_beyond_the_end_of_the_scale_the_limit_is_used():
    assert gor_expected(2500, 2900, 9) == 1
    assert gor_expected(2900, 2500, -9) == 0
    assert gor_expected(4000, 5000) == 0.5
    assert all(math.isfinite(gor_change(rating, 1, 0.5)) for rating in (-1e6, 1e6))
