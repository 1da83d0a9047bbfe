"""The Dubov system by trying every set and transposition in the order of C.04.4.1."""

from itertools import combinations, permutations

from tests.solver.systems.exhaustive import BLACK, MILD, WHITE, Search


def aro(player):
    ratings = [opponent.rating for opponent in player.opponents]
    return (2 * sum(ratings) + len(ratings)) // (2 * len(ratings)) if ratings else 0


def by_aro(players):
    return sorted(players, key=lambda player: (aro(player), player.tpn))


def by_tpn(players):
    return sorted(players, key=lambda player: player.tpn)


def from_the_middle(players):
    players = list(players)
    return [players.pop((len(players) - 1) // 2) for _ in range(len(players))]


class Oracle(Search):
    before_a_game = (BLACK, MILD)

    def rank(self, player):
        return -player.score, player.tpn

    def pairs(self, players):
        while players:
            residents = [player for player in players if player.score == players[0].score]
            bracket = residents + self.upfloaters(residents, players[len(residents) :])
            yield from self.pair_bracket(bracket)
            players = [player for player in players if player not in bracket]

    def least_denied(self, bracket):
        return min(self.denied(pairs) for pairs, _ in self.pairings(bracket))

    def upfloaters(self, residents, lower):
        for count in range(len(lower) + 1):
            legal = [
                list(chosen)
                for chosen in combinations(lower, count)
                if self.pairable(frozenset([*residents, *chosen]))
                and self.pairable(frozenset(lower) - set(chosen))
            ]
            if legal:
                return min(legal, key=lambda chosen: self.quality(residents, chosen))
        raise AssertionError("the bracket above broke C4")

    def quality(self, residents, upfloaters):
        key = [[-player.score for player in upfloaters[::-1]]]
        key.append(self.least_denied(residents + upfloaters))
        if self.round < self.event.total_rounds:
            most = 2 + self.event.total_rounds // 5
            counts = [len(p.upfloats) for p in upfloaters if len(p.upfloats) >= most]
            key += [len(counts), sum(counts), sum(self.round - 1 in p.upfloats for p in upfloaters)]
        return key

    def transposition(self, g1, g2):
        """The first that is legal."""
        for t2 in permutations(by_tpn(g2)):
            pairs = list(zip(by_aro(g1), t2, strict=True))
            if all(self.may_meet(a, b) for a, b in pairs):
                return pairs
        return None

    def pair_bracket(self, bracket):
        g1 = by_aro(player for player in bracket if self.preference(player)[0] == WHITE)
        if not any(player.colours for player in bracket):
            g1 = by_tpn(bracket)[: len(bracket) // 2]
        g2 = by_tpn(set(bracket) - set(g1))
        smaller, larger = (g1, g2) if len(g1) <= len(g2) else (g2, g1)
        unavoidable = min(
            sum(a in smaller and b in smaller for a, b in pairs)
            for pairs, _ in self.pairings(bracket)
        )
        count = unavoidable + (len(larger) - len(smaller)) // 2
        best = self.least_denied(bracket)
        for first in combinations(from_the_middle(smaller), unavoidable):
            for second in combinations(from_the_middle(larger), count):
                shifted = {*first, *second}
                pairs = self.transposition(set(g1) ^ shifted, set(g2) ^ shifted)
                if pairs and self.denied(pairs) == best:
                    return pairs
        raise AssertionError("no shift pairs a pairable bracket")
