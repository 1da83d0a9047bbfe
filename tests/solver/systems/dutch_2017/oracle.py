"""The Dutch system of 2017 by exhaustive search, with its collapse (A.9) done as written."""

from tests.solver.systems.dutch.oracle import Oracle as Oracle2026
from tests.solver.systems.dutch.oracle import matchings

ONE_POINT = 2


class Oracle(Oracle2026):
    def __init__(self, event):
        super().__init__(event)
        for player in self.everyone:
            player.may_take_bye = True
        by_id = {player.id: player for player in self.everyone}
        for number, round in enumerate(event.rounds, 1):
            winners = [bye.player for bye in round.byes if bye.kind == "pairing"]
            winners += [
                g.white if g.result == "+-" else g.black for g in round.games if "+" in g.result
            ]
            for id in winners:
                by_id[id].may_take_bye = False
            played = [game for game in round.games if game.result not in ("+-", "-+", "--")]
            for id in by_id.keys() - {id for game in played for id in (game.white, game.black)}:
                by_id[id].floats[number] = "down"

    def completes(self, players):
        players = frozenset(players)
        return self.pairable(players) or any(self._can_have_bye(p, players) for p in players)

    def with_most_pairs(self, moved_down, residents, is_allowed=lambda left: True):
        players = moved_down + residents
        for count in range(len(players) % 2, len(players) + 1, 2):
            found = matchings(players, lambda a, b: b in residents and self.may_meet(a, b), count)
            if found := [(pairs, left) for pairs, left in found if is_allowed(left)]:
                return found
        raise AssertionError("the round cannot be completed")

    def differences(self, residents, pairs, left):
        """A.8. Each is a score difference, who floats down by it, and who up."""
        floated = [(p.score - residents[-1].score + ONE_POINT, p, None) for p in left]
        return [(a.score - b.score, a, b) for a, b in pairs] + floated

    def psd(self, residents, pairs, left):
        return sorted((gap for gap, _, _ in self.differences(residents, pairs, left)), reverse=True)

    def ahead(self, left, lower):
        following = [player for player in lower if player.score == lower[0].score]
        return min(
            (
                len(out),
                following == lower and not all(player.may_take_bye for player in out),
                self.psd(following, pairs, out),
            )
            for pairs, out in self.with_most_pairs(left, following)
        )

    def sort_key(self, residents, lower, pairs, left):
        key = [self.psd(residents, pairs, left), self.ahead(left, lower) if lower else ()]
        key += self.colour_criteria(pairs)
        floats = [entry for entry in self.differences(residents, pairs, left) if entry[0]]
        repeated = [
            sorted(e[0] for e in floats if e[side] and e[side].floats.get(round) == way)[::-1]
            for round in (self.round - 1, self.round - 2)
            for side, way in ((1, "down"), (2, "up"))
        ]
        return [*key, *map(len, repeated), *repeated, *self.order(residents, pairs)]

    def best(self, moved_down, residents, looked_at, is_allowed=lambda left: True):
        found = self.with_most_pairs(moved_down, residents, is_allowed)
        return min(found, key=lambda candidate: self.sort_key(residents, looked_at, *candidate))

    def boards(self):
        if not self.completes(self.present):
            return None
        boards, moved_down, lower, has_collapsed = set(), [], self.present, False
        while lower:
            residents = [p for p in lower if has_collapsed or p.score == lower[0].score]
            lower = lower[len(residents) :]
            pairs, left = self.best(moved_down, residents, lower)
            if not self.completes(left + lower):
                has_collapsed = True
                pairs, left = self.best(
                    moved_down,
                    residents,
                    [],
                    lambda left, lower=lower: self.completes(left + lower),
                )
            boards |= {(a.id, b.id)[:: self.colour(a, b)] for a, b in pairs}
            moved_down = left
        return boards | {(player.id, "0") for player in moved_down}
