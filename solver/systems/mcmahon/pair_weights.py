"""OpenGotha's weight of a pair, to the unit: 1, plus a term for each of `go.opengotha.weights`.

OpenGotha's help exempts top players from geography, but version 3.51.02 leaves that out. Here the
exemption holds in a McMahon event and not in a Swiss, unless `exempt_from_geography` is set.
Noise follows from the names and is never truly random. OpenGotha cuts a field of more than 600 into
blocks, whereas here it stays one model.
"""

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from pairwright.model.document.go_rules import GroupEnd
from pairwright.model.history import NOBODY, Flags, History, Ints
from pairwright.model.mcmahon import (
    categories,
    group_seeding,
    mcmahon_totals,
    one_win,
    ranks,
    start,
    win_totals,
)
from pairwright.ratings.rank import parse_rank
from pairwright.solver.engines.problem import MAX_COST
from pairwright.solver.rules.hard_rules import rematch
from pairwright.solver.rules.position import Position
from pairwright.solver.systems.mcmahon.groups import even_games, order_keys, ranking
from pairwright.solver.systems.mcmahon.name_hash import NameHash

_WIDEST_FLOAT = 3
_CLUB_LETTERS = 4
# How much of the accepted score gap counts: one club, one group of clubs, unrelated clubs.
_CLUB_SHARES = (0.0, 0.5, 1.2)


class PairWeights:
    """The weights of one round. Absent players keep their places in the score groups."""

    def __init__(self, position: Position) -> None:
        history, tournament = position.history, position.tournament
        self.position = position
        self.rules = tournament.go.opengotha
        self.weights = self.rules.weights
        self.names = NameHash.of(history.entrants)
        self.rematch = rematch(position, history.opponent != NOBODY)
        self.is_even = even_games(position)
        self.lean = np.clip(even_balance(history), -2, 2).astype(np.int8)
        self.begun = start(history)
        self.win = one_win(history)

        # Drawn matches are common, so teams are grouped by half wins.
        groups_a_win = 2 if tournament.teams else 1
        self.by_wins = tournament.go.mcmahon.pair_by == "wins"
        span = 1 if self.by_wins else self.begun.bar - self.begun.floor + 4
        self.group_count = (span + history.rounds) * groups_a_win
        self.scores = position.scores * groups_a_win // self.win
        self.category = categories(history)
        self.category_count = len(set(tournament.go.categories)) + 1
        self.group = self.category * self.group_count - self.scores[-1]

        self.pattern, order = group_seeding(tournament, position.round)
        is_set = any(entry.covers(position.round) for entry in tournament.go.mcmahon.seeding)
        if not is_set and tournament.pairing.within_group in ("fold", "random"):
            self.pattern = tournament.pairing.within_group
        keys = order_keys(position, order)
        self.standing = ranking(keys[0], self.names.alphabetical)
        # Those who enter later are kept out of the groups, so that they change no earlier round.
        is_entered = [entrant.first_round <= position.round for entrant in history.entrants]
        group = np.where(is_entered, self.group, self.group.max() + 1)
        lined_up = ranking(group, *keys, self.names.alphabetical)
        in_order = np.sort(group)
        first = np.searchsorted(in_order, group)
        self.size = np.searchsorted(in_order, group, side="right") - first
        self.place = lined_up - first

    @property
    def ceiling(self) -> int:
        """What no pair outweighs."""
        unused = {"categories"} if self.category_count == 1 else set()
        return 1 + sum(self.weights.model_dump(exclude=unused).values())

    def __call__(self, a: Ints, b: Ints) -> Ints:
        """For two lists, or a column and a row, in either order."""
        gap = np.abs(self.group[a] - self.group[b])
        weight: Ints = self._score_gap(a, b, gap) + self._geography(a, b)
        weight += 1 + self.weights.no_rematch * ~self.rematch.forbids(a, b)
        weight += self._colour(a, b)
        if self.weights.handicap:
            weight += self._small_handicap(a, b)
        if self.weights.noise:
            weight += self.names.value(self.weights.noise, *self.higher_first(a, b))
        # Floats and seeding concern few of all the pairs.
        a, b = np.broadcast_arrays(a, b)
        level = gap == 0
        weight[level] += self._seeding(a[level], b[level])
        near = (gap <= _WIDEST_FLOAT) & ~level
        weight[near] += self._floats(a[near], b[near])
        return weight

    def higher_first(self, a: Ints, b: Ints) -> tuple[Ints, Ints]:
        in_order = self.standing[a] < self.standing[b]
        return np.where(in_order, a, b), np.where(in_order, b, a)

    def _concave(self, weight: int, x: ArrayLike) -> Ints:
        """Falls from `weight` at 0 to nothing at 1. In doubles, as the reference values are."""
        x = np.asarray(x, dtype=np.float64)
        value = weight * (1.0 - x) * (1.0 + self.rules.concavity * x)
        return np.asarray(np.maximum(value, -MAX_COST), dtype=np.int64)

    @cached_property
    def _by_gap(self) -> Ints:
        gaps = np.arange(np.ptp(self.group) + 1)
        return self._concave(self.weights.score_gap, gaps / self.group_count)

    def _score_gap(self, a: Ints, b: Ints, gap: Ints) -> Ints:
        """With the term for categories. Across categories the score gap does not count."""
        if self.category_count == 1:
            return self._by_gap[gap]
        apart = np.abs(self.category[a] - self.category[b])
        together = self._concave(self.weights.categories, apart / self.category_count)
        weight: Ints = together + self._by_gap[gap] * (apart == 0)
        return weight

    @cached_property
    def _is_exempt(self) -> Flags:
        history, total = self.position.history, self.position.tournament.total_rounds
        wins = win_totals(history)[-1]
        least = parse_rank(self.rules.exempt_rank).index
        exempt: Flags = (ranks(history) - least) * self.win + wins >= 0
        if self.rules.exempt_top_group:
            exempt |= self.begun.scores >= self.begun.bar
        if self.rules.exempt_winners and total:
            exempt |= 2 * wins >= total * self.win
        return exempt

    @cached_property
    def _handicap_level(self) -> Ints:
        history = self.position.history
        above_all = self.begun.bar + 2 + history.rounds
        return np.where(self._is_exempt, above_all, mcmahon_totals(history)[-1] // self.win)

    def _small_handicap(self, a: Ints, b: Ints) -> Ints:
        level, history = self._handicap_level, self.position.history
        by_mcmahon_alone = not self.by_wins and self.category_count == 1
        span = self.begun.bar - self.begun.floor + 3 + history.rounds + by_mcmahon_alone
        return self._concave(self.weights.handicap, np.abs(level[a] - level[b]) / span)

    @cached_property
    def _origins(self) -> tuple[Ints, Ints, Flags]:
        """Country and club by number, and which clubs are related. Two blanks are equal."""
        entrants = self.position.history.entrants
        countries = np.unique([e.country.upper() for e in entrants], return_inverse=True)[1]
        names, clubs = np.unique([_club(e.club) for e in entrants], return_inverse=True)
        related = np.zeros((len(names), len(names)), dtype=bool)
        for group in self.rules.club_groups.values():
            members = np.isin(names, [_club(club) for club in group])
            related[np.ix_(members, members)] = True
        return countries, clubs, related

    @cached_property
    def _by_origin(self) -> Ints:
        """By how many of the two are exempt, whether countries differ, and how far clubs do."""
        most, count = self.weights.geography, self.group_count
        country = np.minimum(np.array([[0], [self.rules.country_gap]]) / count, 1)
        club = np.minimum(np.array(_CLUB_SHARES) * self.rules.club_gap / count, 1)
        worth = np.maximum(country, club) + np.minimum(country, club) / 2
        worth += (worth > 0) * (0.5 / count)
        plain = np.minimum(most, self.weights.score_gap - self._concave(most, worth))
        halved = np.sign(most + plain) * (np.abs(most + plain) // 2)
        return np.stack([plain, halved, np.full_like(plain, most)]).ravel()

    def _geography(self, a: Ints, b: Ints) -> Ints:
        countries, clubs, related = self._origins
        stated = self.rules.exempt_from_geography
        exempt = self._is_exempt * np.int8(6 * (not self.by_wins if stated is None else stated))
        cell = exempt[a] + exempt[b] + (countries[a] != countries[b]) * np.int8(3)
        distance = np.int8(2) - related[clubs[a], clubs[b]] if related.any() else np.int8(2)
        weight: Ints = self._by_origin[cell + (clubs[a] != clubs[b]) * distance]
        return weight

    @cached_property
    def _past_floats(self) -> tuple[Ints, Ints]:
        """How often each was drawn up, and down. A game won by default counts."""
        opponent, scores = self.position.history.opponent, self.scores[:-1]
        rise = (np.take_along_axis(scores, opponent, axis=1) - scores) * (opponent != NOBODY)
        return (rise > 0).sum(axis=0), (rise < 0).sum(axis=0)

    def _floats(self, a: Ints, b: Ints) -> Ints:
        """Fifths of the weight: up to four for the two's earlier floats, one for their places."""
        a_is_upper = self.group[a] < self.group[b]
        upper, lower = np.where(a_is_upper, a, b), np.where(a_is_upper, b, a)
        (up, down), fifth = self._past_floats, self.weights.floats // 5
        fifths = 2 - (down[upper] > 0) - (up[lower] > 0)
        fifths += (fifths > 0) * (1 * (up > down)[upper] + (down > up)[lower])
        if not self.rules.compensate_floats:
            fifths = np.minimum(fifths, 2)
        leaving = fifth // 2 * self._nearness(self.rules.draw_down_from) // self.size
        rising = fifth // 2 * self._nearness(self.rules.draw_up_from) // self.size
        weight: Ints = fifths * fifth + leaving[upper] + rising[lower]
        if self.category_count > 1:
            weight //= (1 + np.abs(self.category[a] - self.category[b])) ** 4
        return weight

    def _nearness(self, end: GroupEnd) -> Ints:
        last = self.size - 1
        nearness: dict[GroupEnd, Ints] = {
            "top": last - self.place,
            "middle": last - np.abs(2 * self.place - last),
            "bottom": self.place,
        }
        return nearness[end]

    def _seeding(self, a: Ints, b: Ints) -> Ints:
        most, size, first, second = self.weights.seeding, self.size[a], self.place[a], self.place[b]
        if self.pattern == "random":
            is_split = (2 * first < size) != (2 * second < size)
            return np.where(
                is_split, most - self.names.value(most // 5, *self.higher_first(a, b)), 0
            )
        if self.pattern == "slip":
            miss, widest = np.abs(2 * np.abs(first - second) - size), size
        else:
            miss, widest = np.abs(first + second - size + 1), np.maximum(size - 1, 1)
        weight: Ints = most - most * miss // widest * miss // widest
        return weight

    def _colour(self, a: Ints, b: Ints) -> Ints:
        """All of the weight for opposite balances, half for a level one against 2 or more."""
        first, second = self.lean[a], self.lean[b]
        product = first * second
        halves = np.int8(2) * (product < 0) + ((product == 0) & (np.abs(first + second) == 2))
        weight: Ints = (np.arange(3) * self.weights.colour // 2)[halves * self.is_even(a, b)]
        return weight


def even_balance(history: History) -> Ints:
    """Whites minus Blacks in even games, those won by default included."""
    balance: Ints = (history.colour * (history.handicap == 0)).sum(axis=0)
    return balance


def _club(name: str) -> str:
    return name[:_CLUB_LETTERS].upper()
