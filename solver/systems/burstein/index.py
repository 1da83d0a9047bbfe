"""The Index, by which players are ranked (articles 1.7 and 1.8).

Unplayed rounds count otherwise than in the standings, so the tie-breaks' code does not serve.
"""

from dataclasses import dataclass

import numpy as np

from pairwright.model.history import Ints
from pairwright.model.outcomes import Outcome
from pairwright.solver.rules.position import Position


@dataclass(frozen=True, eq=False)
class Index:
    buchholz: Ints
    sonneborn_berger: Ints
    """In units times units."""
    place: Ints
    """0 for the highest-ranked entrant. The score plays no part."""


def index_of(position: Position) -> Index:
    """An unplayed round is a game against oneself. Virtual points are left out."""
    history = position.history
    score = history.totals[-1]
    opposed = np.where(history.played, (score + _credit(position))[history.opponent], score)
    buchholz, sonneborn_berger = opposed.sum(axis=0), (opposed * history.points).sum(axis=0)
    return Index(buchholz, sonneborn_berger, np.argsort(np.lexsort((-sonneborn_berger, -buchholz))))


def _credit(position: Position) -> Ints:
    """For their opponents, an unbroken run of zero-point byes up to this round counts as draws."""
    history = position.history
    is_away = np.ones(len(history.entrants), dtype=bool)
    is_away[position.present] = False
    is_away[[history.index[bye.player] for bye in position.excused if bye.kind != "zero"]] = False
    in_run = np.logical_and.accumulate((history.outcome >= Outcome.ZERO_BYE)[::-1]) & is_away
    credit: Ints = (in_run * (history.values[Outcome.DRAW] - history.points[::-1])).sum(axis=0)
    return credit
