"""The Burstein system after its seeding rounds, by trying every pairing of each bracket."""

from itertools import takewhile

from tests.solver.systems.exhaustive import Search


class Oracle(Search):
    def worth(self, opponent):
        """Article 1.7.2: the zero-point byes of one who is still away count as draws."""
        if self.booked.get(opponent.id) != "zero":
            return opponent.score
        return opponent.score + len(list(takewhile(lambda round: round[2], opponent.rounds[::-1])))

    def rank(self, player):
        met = [
            (self.worth(opponent) if opponent else player.score, points)
            for opponent, points, _ in player.rounds
        ]
        buchholz = sum(score for score, _ in met)
        return -buchholz, -sum(score * points for score, points in met), player.tpn

    def candidates(self, floaters, lower):
        """The bracket, those below it, and its legal pairings with the most pairs."""
        score = max(player.score for player in lower)
        bracket = sorted(floaters + [p for p in lower if p.score == score], key=self.rank)
        below = [player for player in lower if player.score < score]
        for count in range(len(bracket) + 1):
            found = self.pairings(bracket, count)
            if found := [
                (ps, left) for ps, left in found if self.pairable(frozenset(left + below))
            ]:
                return bracket, below, found
        raise AssertionError("the bracket above broke C4")

    def key(self, bracket, below, pairs, left):
        def floating(floaters):
            return len(floaters), sorted((player.score for player in floaters), reverse=True)

        ahead = min(floating(out) for _, out in self.candidates(left, below)[2]) if below else ()
        bsn = {a: bracket.index(b) + 1 for pair in pairs for a, b in (pair, pair[::-1])}
        order = [-bsn.get(player, 0) for player in bracket]
        return floating(left), ahead, self.denied(pairs), order

    def pairs(self, lower):
        floaters = []
        while lower:
            bracket, lower, found = self.candidates(floaters, lower)
            keyed = [(self.key(bracket, lower, *candidate), candidate) for candidate in found]
            _, (pairs, floaters) = min(keyed, key=lambda item: item[0])
            yield from pairs
