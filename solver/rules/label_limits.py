"""The organiser's limits on games between those who share a label."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from pairwright.model.document.pairing_rules import PairingRules
from pairwright.model.history import Flags, Ints
from pairwright.model.notices import Notice, Phrase
from pairwright.solver.engines import problem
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
# Linear rows serve better than branching for a club with no more than so many who have met no
# clubmate, unless it is such a part of the field that there can be few clubs to branch on.
_FEW_CLUBMATES, _LARGE_PART = 12, 0.1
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


def _below_top_boards(vertices: Vertices, group: Ints, boards: int) -> Iterator[problem.AnyLimit]:
    """A game within a group needs so many games ahead of it in the board order.

    Its place in that order follows from its higher entrant and the other's score. Some games are
    sure to be on the top boards, and most are sure not to be. The others get a row each.
    """
    position, score, name = vertices.position, vertices.position.score, "not-on-top-boards"
    above = np.searchsorted(np.sort(position.place[position.present]), position.place)
    falling = np.sort(-score[position.present])
    level_or_above = np.searchsorted(falling, -score, "right") - 1
    sure_ahead = np.searchsorted(falling, -score) // 2
    _, level = np.unique(-score, return_inverse=True)
    higher, other = np.indices((len(score), level.max() + 1)).reshape(2, -1)
    order = np.lexsort((higher, other, level[higher]))
    place = np.argsort(order).reshape(len(score), -1)

    def sure_on_top(a: Ints, b: Ints) -> Ints:
        most_ahead = np.where(score[a] == score[b], above[a], level_or_above[a])
        return np.asarray((most_ahead < boards) & (group[a] == group[b]), dtype=np.int64)

    yield problem.Limit(name, vertices.lifted(sure_on_top), 0)
    near = vertices.entrants[sure_ahead[vertices.entrants] < boards][:, None]
    others = vertices.entrants[None, :]
    is_open = (group[near] == group[others]) & (above[near] < above[others])
    places = np.unique(place[near, level[others]][is_open & (sure_on_top(near, others) == 0)])
    needed = boards - sure_ahead[higher[order[places]]]
    # For each kind of game: its row, or the place after the last, and the first row behind it.
    behind = np.searchsorted(places, place, "right")
    own = np.where(np.isin(place, places), behind - 1, len(places))

    def load(weights: Ints) -> problem.PairCost:
        charge = np.append(weights * needed, 0)
        credit = np.append(np.cumsum(weights[::-1])[::-1], 0)
        return lambda a, b: (
            charge[own[a, level[b]]] * (group[a] == group[b]) - credit[behind[a, level[b]]]
        )

    def envelope(a: Ints, b: Ints) -> Ints:
        return np.where((own[a, level[b]] < len(places)) & (group[a] == group[b]), boards, -boards)

    family = problem.Family(lambda w: vertices.lifted(load(w)), vertices.lifted(envelope))
    forced = higher_first(position, as_rows(position.forced))
    forced_ahead = np.searchsorted(np.sort(place[forced[:, 0], level[forced[:, 1]]]), places)

    def too_early(pairs: Ints) -> range:
        """The rows from that of the first such game to the last with too few games ahead."""
        a, b = vertices.games_and_bye(pairs)[0].T
        ahead = forced_ahead + np.searchsorted(np.sort(place[a, level[b]]), places)
        first = own[a, level[b]][group[a] == group[b]].min(initial=len(places))
        return range(first, np.count_nonzero(ahead < boards))

    def alternatives(pairs: Ints) -> list[problem.Condition]:
        """No such game comes as early as some place, or else the top boards are filled with other
        games ahead of it."""
        early = too_early(pairs)
        row = (early[0] + early[-1]) // 2
        anyone = np.ones(len(score), dtype=bool)
        later = vertices.lifted(
            lambda a, b: (own[a, level[b]] > row) | (group[a] != group[b]), anyone
        )
        earlier = vertices.lifted(
            lambda a, b: -1 * ((behind[a, level[b]] <= row) & (group[a] != group[b]))
        )
        return [later, problem.Limit(name, earlier, int(forced_ahead[row]) - boards)]

    def rows() -> list[problem.Limit]:
        most = enumerate((needed - boards + forced_ahead).tolist())
        return [family.limit(name, 1 * (places == places[row]), at_most) for row, at_most in most]

    yield problem.Disjunction(lambda p: not too_early(p), alternatives, rows, family.envelope)


def _spread(vertices: Vertices, group: Ints) -> Iterator[problem.AnyLimit]:
    """Whoever has met a clubmate meets another only if all in the club who have not now do."""
    position, entrants = vertices.position, vertices.entrants
    met = _clubmates_met(position, group, as_rows(position.forced))
    is_fresh = (met == 0) & np.isin(np.arange(len(met)), position.present)
    is_veteran = (met > 0) & np.isin(group, group[is_fresh])

    def load(weights: Ints) -> problem.PairCost:
        return vertices.lifted(lambda a, b: (weights[a] + weights[b]) * (group[a] == group[b]))

    def envelope(a: Ints, b: Ints) -> Ints:
        return np.where((is_veteran[a] | is_veteran[b]) & (group[a] == group[b]), 2, -2)

    def row(veteran: int, fresh: Ints) -> problem.Limit:
        weights = np.zeros_like(group)
        weights[fresh], weights[veteran] = -1, len(fresh)
        return family.limit("spread", weights, 0)

    def rows(veterans: Ints, fresh: Ints) -> list[problem.Limit]:
        return [row(veteran, fresh) for veteran in veterans]

    def holds(veterans: Ints, fresh: Ints, pairs: Ints) -> bool:
        games = vertices.games_and_bye(pairs)[0]
        within = games[group[games[:, 0]] == group[games[:, 1]]]
        return bool(np.isin(fresh, within).all() or not np.isin(veterans, within).any())

    def alternatives(club: int, pairs: Ints) -> list[problem.Condition]:
        """No veteran of the club meets a clubmate, or else all the others do."""
        veteran, fresh = is_veteran & (group == club), is_fresh & (group == club)

        def none(a: Ints, b: Ints) -> Flags:
            return np.where(group[a] == group[b], ~(veteran[a] | veteran[b]), True)

        def every(a: Ints, b: Ints) -> Flags:
            return np.where(group[a] == group[b], True, ~(fresh[a] | fresh[b]))

        first = vertices.lifted(none, np.ones_like(fresh))
        are_free = fresh[entrants].sum() == fresh.sum()
        return [first, vertices.lifted(every, ~fresh)] if are_free else [first]

    family = problem.Family(load, vertices.lifted(envelope))
    veterans = entrants[is_veteran[entrants]]
    for club in np.unique(group[veterans]).tolist():
        own, fresh = veterans[group[veterans] == club], np.flatnonzero(is_fresh & (group == club))
        if len(fresh) > _FEW_CLUBMATES or len(own) + len(fresh) > _LARGE_PART * len(entrants):
            yield problem.Disjunction(
                partial(holds, own, fresh),
                partial(alternatives, club),
                partial(rows, own, fresh),
                family.envelope,
            )
        else:
            yield from (row(veteran, one) for veteran in own for one in fresh[:, None])
