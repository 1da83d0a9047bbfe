"""The organiser's limits on games between those who share a label."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from pairwright.model.document.pairing_rules import PairingRules
from pairwright.model.history import Flags, Ints
from pairwright.model.notices import Notice, Phrase
from pairwright.solver.engines import problem
from pairwright.solver.engines.blocks import Floats
from pairwright.solver.rules.limits import CountLimit, Limit, Rows
from pairwright.solver.rules.position import Position
from pairwright.solver.rules.rule import Relaxation, about
from pairwright.solver.rules.seating import Seating, as_rows, higher_first, in_board_order
from pairwright.solver.rules.separations import label_groups
from pairwright.solver.rules.vertices import Vertices

TITLE = Phrase("title-round-limit", "the limit on games within one {label}")
TOO_MANY = Phrase(
    "too-many-same-label", "{count} games are within one {label}, and the limit is {limit}."
)
ON_TOP_BOARD = Phrase(
    "same-label-on-top-board", "{first} and {second} have the same {label}, on board {board}."
)
NOT_SPREAD = Phrase(
    "same-label-not-spread",
    "{first} has another game within their {label}, while {second} has had none.",
)
_EASED = {
    "at_most": Phrase("remedy-ease-limit", "Allow up to {value} games within one {label}."),
    "not_on_top_boards": Phrase(
        "remedy-ease-top-boards", "Keep games within one {label} off the top {value} boards only."
    ),
    "spread": Phrase("remedy-ease-spread", "Stop sharing out games within one {label} evenly."),
}


def label_limits(position: Position) -> Iterator[Limit]:
    for number in range(len(position.tournament.pairing.limits)):
        yield from _limits(position, number)


def _limits(position: Position, number: int) -> Iterator[Limit]:
    setting = position.tournament.pairing.limits[number]
    label, group = setting.label, label_groups(position, setting.label)
    named = position, "round-limit", TITLE(label=label)

    def setting_of(key: str) -> Callable[[int], Relaxation]:
        def changed(settings: PairingRules, value: int) -> PairingRules:
            limits = list(settings.limits)
            limits[number] = limits[number].replace(**{key: value})
            return settings.replace(limits=limits)

        return lambda value: Relaxation(
            lambda settings: changed(settings, value),
            _EASED[key](setting=key, label=label, value=value),
        )

    if (most := setting.at_most) is not None:
        yield CountLimit(
            *named,
            most,
            setting_of("at_most"),
            test=lambda a, b: np.equal(group[a], group[b]),
            explain=lambda _, count: TOO_MANY(count=count, label=label, limit=most),
        )
    if boards := setting.not_on_top_boards:
        yield _NotOnTopBoards(*named, boards, setting_of("not_on_top_boards"), label, group)
    if setting.spread:
        yield _Spread(*named, 1, setting_of("spread"), label, group)


@dataclass(frozen=True, eq=False)
class _WithinLabel(Limit):
    label: str
    group: Ints

    def concerned(self) -> Flags:
        sizes = np.bincount(self.group[self.position.present], minlength=len(self.group))
        has_mate: Flags = sizes[self.group] > 1
        return has_mate

    def _chosen(self, games: Ints) -> Flags:
        """Which games are within the label, and not the arbiter's doing."""
        is_free = np.isin(games[:, 0], self.position.free)
        chosen: Flags = (self.group[games[:, 0]] == self.group[games[:, 1]]) & is_free
        return chosen


class _NotOnTopBoards(_WithinLabel):
    def rows(self, vertices: Vertices) -> Rows:
        return list(_below_top_boards(vertices, self.group, self.value)) if self.value else []

    def breaches(self, seating: Seating) -> list[Notice]:
        games = in_board_order(self.position, seating.games)
        return [
            ON_TOP_BOARD(**about(self.position, *games[board]), label=self.label, board=board + 1)
            for board in np.flatnonzero(self._chosen(games)[: self.value]).tolist()
        ]


class _Spread(_WithinLabel):
    def rows(self, vertices: Vertices) -> Rows:
        return list(_spread(vertices, self.group)) if self.value else []

    def breaches(self, seating: Seating) -> list[Notice]:
        """Each who now has a second such game, with a clubmate who has none."""
        position, group, games = self.position, self.group, seating.games
        met = _clubmates_met(position, group, games)
        spared = {group[e]: e for e in position.present[met[position.present] == 0].tolist()}
        return [
            NOT_SPREAD(**about(position, entrant, spared[group[entrant]]), label=self.label)
            for entrant in games[self._chosen(games)].ravel().tolist()
            if met[entrant] > 1 and group[entrant] in spared
        ]


def _clubmates_met(position: Position, group: Ints, games: Ints) -> Ints:
    """How many games each entrant has within their group: those played, and these."""
    history = position.history
    met: Ints = (history.played & (group[history.opponent] == group)).sum(axis=0)
    met[games[group[games[:, 0]] == group[games[:, 1]]]] += 1
    return met


def _below_top_boards(vertices: Vertices, group: Ints, boards: int) -> Iterator[problem.Limit]:
    """A game within a group needs so many games ahead of it in the board order.

    Its place in that order follows from its higher entrant and the other's score. Some games are
    sure to be on the top boards, and most are sure not to be. The others get a row each.
    """
    position, score = vertices.position, vertices.position.score
    above = np.searchsorted(np.sort(position.place[position.present]), position.place)
    falling = np.sort(-score[position.present])
    level_or_above = np.searchsorted(falling, -score, "right") - 1

    def sure_on_top(a: Ints, b: Ints) -> Ints:
        most_ahead = np.where(score[a] == score[b], above[a], level_or_above[a])
        return np.asarray((most_ahead < boards) & (group[a] == group[b]), dtype=np.int64)

    def row(higher: int, other_score: int, sure_ahead: int) -> problem.Limit:
        def load(a: Ints, b: Ints) -> Ints:
            ahead_if_level = (score[b] > other_score) | ((score[b] == other_score) & (a < higher))
            ahead = (score[a] > score[higher]) | ((score[a] == score[higher]) & ahead_if_level)
            is_this = (a == higher) & (score[b] == other_score) & (group[b] == group[higher])
            cells: Ints = (boards - sure_ahead) * is_this - ahead
            return cells

        at_most = -sure_ahead - _forced_load(vertices, load)
        return problem.Limit("not-on-top-boards", vertices.lifted(load), at_most)

    yield problem.Limit("not-on-top-boards", vertices.lifted(sure_on_top), 0)
    for vertex, higher in enumerate(vertices.entrants.tolist()):
        if (sure_ahead := int(np.searchsorted(falling, -score[higher])) // 2) >= boards:
            break
        below = vertices.entrants[vertex + 1 :]
        mates = below[group[below] == group[higher]]
        for other_score in np.unique(score[mates[sure_on_top(np.array([higher]), mates) == 0]]):
            yield row(higher, other_score, sure_ahead)


def _spread(vertices: Vertices, group: Ints) -> Iterator[problem.Limit]:
    """Whoever has met a clubmate meets another only if all in the club who have not now do."""
    position = vertices.position
    met = _clubmates_met(position, group, as_rows(position.forced))

    @cache
    def row(veteran: int, fresh: tuple[int, ...]) -> problem.Limit:
        share = np.zeros_like(group)
        share[list(fresh)], share[veteran] = -1, len(fresh)

        def load(a: Ints, b: Ints) -> Ints:
            cells: Ints = (share[a] + share[b]) * (group[a] == group[b])
            return cells

        def against_those_behind(pairs: Ints, shares: Floats) -> problem.Limit:
            is_game = pairs[:, 1] < len(vertices.entrants)
            a, b = vertices.entrants[pairs[is_game]].T
            within = np.tile(shares[is_game] * (group[a] == group[b]), 2)
            meets = np.bincount(np.append(a, b), within, len(group))
            behind = np.compress(meets[list(fresh)] < meets[veteran], fresh)
            return row(veteran, tuple(behind.tolist()) or fresh)

        return problem.Limit("spread", vertices.lifted(load), 0, against_those_behind)

    present = position.present
    for veteran in vertices.entrants[met[vertices.entrants] > 0].tolist():
        if len(fresh := present[(group[present] == group[veteran]) & (met[present] == 0)]):
            yield row(veteran, tuple(fresh.tolist()))


def _forced_load(vertices: Vertices, load: problem.PairCost) -> int:
    return int(load(*higher_first(vertices.position, as_rows(vertices.position.forced)).T).sum())
