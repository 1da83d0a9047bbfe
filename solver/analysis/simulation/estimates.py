"""Means with their 95% intervals, and how those of separate runs are joined."""

import math
from collections.abc import Sequence
from statistics import NormalDist

import numpy as np

from pairwright.model.simulation import Estimate

_Z = NormalDist().inv_cdf(0.975)
# These measures are chances. The others are averages, some of which cannot pass a bound.
_CHANCES = ("strongest_wins", "tie_for_first", "dead_end")
_BOUNDS = {
    "kendall": (-1.0, 1.0),
    **dict.fromkeys((*_CHANCES, "floats", "colour_faults"), (0.0, 1.0)),
    **dict.fromkeys(("score_gap", "rating_gap"), (0.0, math.inf)),
}


def estimate(values: Sequence[float], measure: str) -> Estimate:
    deviation = float(np.std(values, ddof=1)) if len(values) > 1 else 0.0
    return _with_interval(len(values), float(np.mean(values)), deviation, measure)


def pooled(parts: Sequence[tuple[int, Estimate]], measure: str) -> Estimate:
    """The estimate from all events, given each part's number of events and its estimate."""
    events = sum(count for count, _ in parts)
    mean = math.fsum(count * part.mean for count, part in parts) / events
    squares = math.fsum(
        (count - 1) * part.deviation**2 + count * (part.mean - mean) ** 2 for count, part in parts
    )
    return _with_interval(events, mean, math.sqrt(squares / max(events - 1, 1)), measure)


def _with_interval(events: int, mean: float, deviation: float, measure: str) -> Estimate:
    if measure in _CHANCES:
        # Wilson's interval, which still has a width where nothing was ever seen to happen.
        extra = _Z**2 / events
        middle = (mean + extra / 2) / (1 + extra)
        reach = math.sqrt(extra * max(mean * (1 - mean), 0) + extra**2 / 4) / (1 + extra)
    else:
        middle, reach = mean, _student(max(events - 1, 1)) * deviation / math.sqrt(events)
    least, most = _BOUNDS.get(measure, (-math.inf, math.inf))
    low, high = min(max(middle - reach, least), mean), max(min(middle + reach, most), mean)
    return Estimate(mean=mean, low=low, high=high, deviation=deviation)


def _student(freedom: int) -> float:
    """The 97.5% point of Student's t, by its series (Abramowitz and Stegun 26.7.5)."""
    if freedom < 4:
        return (12.706, 4.303, 3.182)[freedom - 1]
    terms = (
        (_Z**3 + _Z) / 4,
        (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96,
        (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / 384,
    )
    return _Z + sum(term / freedom**power for power, term in enumerate(terms, 1))
