"""Score groups, and the order of the players within them."""

import numpy as np

from pairwright.model.document.go_rules import GroupOrder
from pairwright.model.handicap import handicaps_after
from pairwright.model.history import Flags, History, Ints
from pairwright.model.mcmahon import at_rising_bar, main_totals, one_win
from pairwright.model.standings.ranking import places
from pairwright.solver.engines.problem import PairTest
from pairwright.solver.rules.position import Position


def pairing_totals(history: History) -> Ints:
    """Go players are grouped by whole points, so a jigo makes no group of its own."""
    totals, tournament = main_totals(history), history.tournament
    if tournament.game_info.counts_wins and not tournament.teams:
        return totals - totals % one_win(history)
    return totals


def leaders(position: Position) -> Flags:
    """Those at the rising bar. While that is the whole field, nobody leads."""
    leading = at_rising_bar(position.history)
    return leading & ~leading[position.present].all()


def even_games(position: Position) -> PairTest:
    """Which pairs would play without handicap, and so have a choice of colours."""
    handicaps = handicaps_after(position.history)
    if position.tournament.teams or not handicaps.rules.cap:
        return lambda a, b: np.ones(np.broadcast_shapes(a.shape, b.shape), dtype=bool)
    return lambda a, b: handicaps.given(a, b) == 0


def order_keys(position: Position, order: GroupOrder) -> list[Ints]:
    """What sorts a score group, most important first. Lower is higher up; ties may remain."""
    if order == "seed":
        return [np.arange(len(position.score))]
    keys = [places(position.history)]
    if order == "standings-then-rating":
        ratings = [-np.inf if e.rating is None else e.rating for e in position.history.entrants]
        keys.append(-np.unique(ratings, return_inverse=True)[1])
    return keys


def ranking(*keys: Ints) -> Ints:
    """Each entrant's position when sorted by these keys, and last by seed."""
    return np.argsort(np.lexsort(keys[::-1]))
