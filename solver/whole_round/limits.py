"""Limits over the whole round on games between those who share a label."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from pairwright.model.history import Ints
from pairwright.solver.engines.problem import Floats, Limit, PairCost
from pairwright.solver.seating import as_rows
from pairwright.solver.separations import clubmates_met, label_groups
from pairwright.solver.whole_round.criterion import higher_first
from pairwright.solver.whole_round.field import Field


def round_limits(field: Field) -> list[Limit]:
    """The organiser's limits as linear rows. Forced games use up a limit, but cannot break it."""
    limits: list[Limit] = []
    for setting in field.position.tournament.pairing.limits:
        group = label_groups(field.position, setting.label)
        if setting.at_most is not None:
            limits.append(_at_most(field, group, setting.at_most))
        if setting.not_on_top_boards:
            limits += _below_top_boards(field, group, setting.not_on_top_boards)
        if setting.spread:
            limits += _spread(field, group)
    return limits


def _at_most(field: Field, group: Ints, games: int) -> Limit:
    def shared(a: Ints, b: Ints) -> Ints:
        return np.equal(group[a], group[b]).astype(np.int64)

    left = max(0, games - _forced_load(field, shared))
    return Limit("at-most", field.on_vertices(shared), left)


def _below_top_boards(field: Field, group: Ints, boards: int) -> Iterator[Limit]:
    """A game within a group needs so many games ahead of it in the board order.

    Its place in that order follows from its higher entrant and the other's score. Some games are
    sure to be on the top boards, and most are sure not to be. The others get a row each.
    """
    position, score = field.position, field.position.score
    above = np.searchsorted(np.sort(position.place[position.present]), position.place)
    falling = np.sort(-score[position.present])
    level_or_above = np.searchsorted(falling, -score, "right") - 1

    def sure_on_top(a: Ints, b: Ints) -> Ints:
        most_ahead = np.where(score[a] == score[b], above[a], level_or_above[a])
        return np.asarray((most_ahead < boards) & (group[a] == group[b]), dtype=np.int64)

    def row(higher: int, other_score: int, sure_ahead: int) -> Limit:
        def load(a: Ints, b: Ints) -> Ints:
            ahead_if_level = (score[b] > other_score) | ((score[b] == other_score) & (a < higher))
            ahead = (score[a] > score[higher]) | ((score[a] == score[higher]) & ahead_if_level)
            is_this = (a == higher) & (score[b] == other_score) & (group[b] == group[higher])
            cells: Ints = (boards - sure_ahead) * is_this - ahead
            return cells

        at_most = -sure_ahead - _forced_load(field, load)
        return Limit("not-on-top-boards", field.on_vertices(load), at_most)

    yield Limit("not-on-top-boards", field.on_vertices(sure_on_top), 0)
    for vertex, higher in enumerate(field.entrants.tolist()):
        if (sure_ahead := int(np.searchsorted(falling, -score[higher])) // 2) >= boards:
            break
        below = field.entrants[vertex + 1 :]
        mates = below[group[below] == group[higher]]
        for other_score in np.unique(score[mates[sure_on_top(np.array([higher]), mates) == 0]]):
            yield row(higher, other_score, sure_ahead)


def _spread(field: Field, group: Ints) -> Iterator[Limit]:
    """Whoever has met a clubmate meets another only if all in the club who have not now do."""
    position = field.position
    met = clubmates_met(position, group, as_rows(position.forced))

    @cache
    def row(veteran: int, fresh: tuple[int, ...]) -> Limit:
        share = np.zeros_like(group)
        share[list(fresh)], share[veteran] = -1, len(fresh)

        def load(a: Ints, b: Ints) -> Ints:
            cells: Ints = (share[a] + share[b]) * (group[a] == group[b])
            return cells

        def against_those_behind(pairs: Ints, shares: Floats) -> Limit:
            is_game = pairs[:, 1] < len(field.entrants)
            a, b = field.entrants[pairs[is_game]].T
            within = np.tile(shares[is_game] * (group[a] == group[b]), 2)
            meets = np.bincount(np.append(a, b), within, len(group))
            behind = np.compress(meets[list(fresh)] < meets[veteran], fresh)
            return row(veteran, tuple(behind.tolist()) or fresh)

        return Limit("spread", field.on_vertices(load), 0, against_those_behind)

    present = position.present
    for veteran in field.entrants[met[field.entrants] > 0].tolist():
        if len(fresh := present[(group[present] == group[veteran]) & (met[present] == 0)]):
            yield row(veteran, tuple(fresh.tolist()))


def _forced_load(field: Field, load: PairCost) -> int:
    return int(load(*higher_first(field.position, as_rows(field.position.forced)).T).sum())
