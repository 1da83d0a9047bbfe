"""FIDE C.07 article 10: tie-breaks from ratings."""

from dataclasses import replace

import numpy as np

from pairwright.model.history import Flags, Ints
from pairwright.model.standings.catalogue import Code, tiebreak
from pairwright.model.standings.event import Event
from pairwright.model.standings.figures import Basis, Figures, Terms
from pairwright.ratings import elo

_BEYOND_THE_TABLE = 800
_DIFFERENCES = np.array([elo.rating_difference(percentage) for percentage in range(101)])


@tiebreak("ARO", "Average rating of opponents", "CMU", needs_ratings=True)
def average_rating(event: Event, code: Code) -> Figures:
    """10.1."""
    theirs = _of_opponents(event, _ratings(event, code), _games(event, code))
    return theirs.without(code.lowest, code.highest).mean().rounded()


@tiebreak("TPR", "Tournament performance rating", "U", needs_ratings=True)
def performance(event: Event, code: Code) -> Figures:
    """10.2. The percentage is rounded half up before it is looked up."""
    games = _games(event, code) & event.finished
    average = _of_opponents(event, _ratings(event, code), games).mean().rounded()
    percentage = Terms(50 * event.halves, games, unit=1).mean().rounded()
    return replace(average, values=average.values + _DIFFERENCES[percentage.values])


@tiebreak("PTP", "Perfect tournament performance", "U", needs_ratings=True)
def perfect_performance(event: Event, code: Code) -> Figures:
    """10.3: the lowest rating whose expected score, without the 400-point rule, is the real one.

    For no points it is 800 below the lowest opponent.
    """
    games = _games(event, code) & event.finished
    ratings = _ratings(event, code)
    theirs = _of_opponents(event, ratings, games)
    scored = (50 * event.halves * games).sum(axis=0)
    highest = ratings.max(initial=0)
    low = np.where(games, theirs.values, highest).min(axis=0, initial=highest) - _BEYOND_THE_TABLE
    high = np.full_like(low, highest + _BEYOND_THE_TABLE)
    while (low < high).any():
        middle = (low + high) // 2
        is_enough = (_expected(middle - theirs.values) * games).sum(axis=0) >= scored
        low, high = np.where(is_enough, low, middle + 1), np.where(is_enough, middle, high)
    return Figures(low, unit=1, defined=np.any(games, axis=0), terms=theirs)


@tiebreak("APRO", "Average performance of opponents", "U", needs_ratings=True)
def average_performance(event: Event, code: Code) -> Figures:
    """10.4."""
    return _opponents_mean(event, code, performance(event, code))


@tiebreak("APPO", "Average perfect performance of opponents", "U", needs_ratings=True)
def average_perfect_performance(event: Event, code: Code) -> Figures:
    """10.5."""
    return _opponents_mean(event, code, perfect_performance(event, code))


@tiebreak("RTNG", "Own rating", "RU", needs_ratings=True)
def own_rating(event: Event, code: Code) -> Figures:
    """10.6."""
    return Figures(_ratings(event, code), unit=1, lower_first=code.reverse)


def _ratings(event: Event, code: Code) -> Ints:
    ratings = [code.unrated if rating is None else rating for rating in event.ratings]
    return np.array(ratings, dtype=np.int64)


def _games(event: Event, code: Code) -> Flags:
    """15.2: before 2026, a forfeit in a round robin was a game here too."""
    return event.paired if event.is_preset and code.edition < 2026 else event.history.played


def _of_opponents(event: Event, values: Ints, games: Flags) -> Terms:
    return Terms(event.of_opponents(values), games, unit=1, basis=Basis.OPPONENT)


def _opponents_mean(event: Event, code: Code, figures: Figures) -> Figures:
    known = np.broadcast_to(figures.defined, event.size)[event.history.opponent]
    return _of_opponents(event, figures.values, _games(event, code) & known).mean().rounded()


def _expected(differences: Ints) -> Ints:
    """`elo.expected_percentage` for a whole field at once."""
    above_even = np.searchsorted(elo.LARGEST_DIFFERENCE, np.abs(differences))
    percentages: Ints = 50 + np.sign(differences) * above_even
    return percentages
