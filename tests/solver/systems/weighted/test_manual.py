"""The product against its manual: docs/weighted.md in plain Python, tried on every round."""

import random
from collections import Counter, defaultdict

import pytest

from pairwright.solver import NoLegalPairing, pair
from tests.exhaustive import all_matchings
from tests.simulation import at_random, entry_list

HALF_POINTS = {"1-0": (2, 0), "0-1": (0, 2), "1/2-1/2": (1, 1), "+-": (2, 0)}


class Manual:
    def __init__(self, event):
        self.ids = [player.id for player in event.players]
        self.club = {player.id: player.club for player in event.players}
        self.score, self.met, self.no_bye = Counter(), set(), set()
        self.colours, self.floats = defaultdict(list), defaultdict(dict)
        self.rounds = len(event.rounds)
        for number, round in enumerate(event.rounds, 1):
            for game in round.games:
                self._record(number, game)
            for bye in round.byes:
                self.score[bye.player] += {"half": 1, "pairing": 2}[bye.kind]
            self.no_bye |= {bye.player for bye in round.byes if bye.kind == "pairing"}
        self.order = sorted(self.ids, key=lambda id: -self.score[id])

    def _record(self, number, game):
        if game.result == "+-":
            self.no_bye.add(game.white)
        else:
            self.met.add(frozenset((game.white, game.black)))
            self.colours[game.white].append(1)
            self.colours[game.black].append(-1)
            if lead := self.score[game.white] - self.score[game.black]:
                self.floats[game.white][number] = "down" if lead > 0 else "up"
                self.floats[game.black][number] = "up" if lead > 0 else "down"
        for id, points in zip((game.white, game.black), HALF_POINTS[game.result], strict=True):
            self.score[id] += points

    def wish(self, id):
        had = self.colours[id]
        if abs(sum(had)) >= 2:
            return sum(had) < 0, 3
        if abs(sum(had[-2:])) == 2:
            return had[-1] < 0, 3
        return ((sum(had) or had[-1]) < 0, 1 + abs(sum(had))) if had else (None, 0)

    def above_and_below(self, id):
        group = [other for other in self.order if self.score[other] == self.score[id]]
        return group.index(id), len(group) - 1 - group.index(id)

    def game(self, a, b):
        """Its cost on each criterion, or None if it is illegal. `a` is the higher."""
        (wants_a, strength_a), (wants_b, strength_b) = self.wish(a), self.wish(b)
        colours = min(strength_a, strength_b) * (wants_a == wants_b)
        is_club_game = self.club[a] and self.club[a] == self.club[b]
        if colours == 3 or is_club_game or frozenset((a, b)) in self.met:
            return None
        (above_a, below_a), (above_b, _) = self.above_and_below(a), self.above_and_below(b)
        if gap := self.score[a] - self.score[b]:
            floats = sum(
                len(self.floats[id]) + self.rounds * (self.floats[id].get(self.rounds) == way)
                for id, way in ((a, "down"), (b, "up"))
            )
            return 0, gap**2, floats, colours, below_a**2 + above_b**2
        receives_floater = (self.order.index(a) - above_a) % 2
        games = (above_a + 1 + below_a - receives_floater) // 2
        return 0, 0, 0, colours, (above_b - above_a - games) ** 2

    def bye(self, id):
        steps = self.score[id] - self.score[self.order[-1]]
        return None if id in self.no_bye else (steps, 0, 0, 0, self.above_and_below(id)[1] ** 2)

    def value(self, pairs):
        """Of pairs of places in the order. The place after the last is the bye."""
        costs = [
            self.game(self.order[a], self.order[b])
            if b < len(self.ids)
            else self.bye(self.order[a])
            for a, b in pairs
        ]
        return None if None in costs else [sum(column) for column in zip(*costs, strict=True)]


@pytest.mark.parametrize("players", range(1, 9))
def test_the_round_is_the_best_that_the_manual_allows(players):
    for seed in range(30):
        rng = random.Random(seed)
        event = entry_list(players, seed, clubs=rng.choice([0, 5]))
        event = at_random(event, rng.randrange(min(players, 5)), seed)
        manual = Manual(event)
        every_round = all_matchings(players + players % 2).tolist()
        if not (legal := list(filter(None, map(manual.value, every_round)))):
            with pytest.raises(NoLegalPairing):
                pair(event)
            continue
        pairing, place = pair(event), manual.order.index
        chosen = [sorted((place(game.white), place(game.black))) for game in pairing.games]
        chosen += [(place(bye.player), players) for bye in pairing.byes]
        assert manual.value(chosen) == list(pairing.criteria.values()) == min(legal), seed
