"""What the Dubov and Burstein searches share. It is written from FIDE's text, and uses no solver.

It reads 1, ½, 0 events whose players are listed in seed order. Points are in halves.
"""

from dataclasses import dataclass, field
from functools import cache

POINTS = {"1-0": (2, 0), "0-1": (0, 2), "1/2-1/2": (1, 1), "+-": (2, 0), "-+": (0, 2), "--": (0, 0)}
BYE_POINTS = {"pairing": 2, "full": 2, "half": 1, "zero": 0}
WHITE, BLACK = 1, -1
MILD, STRONG, ABSOLUTE = 1, 2, 3


@dataclass(eq=False)
class Player:
    id: str
    tpn: int
    rating: int
    rounds: list = field(default_factory=list)
    """The opponent played or None, the points, and whether it was a zero-point bye."""
    colours: list = field(default_factory=list)
    upfloats: list = field(default_factory=list)
    apart: set = field(default_factory=set)

    @property
    def score(self):
        return sum(points for _, points, _ in self.rounds)

    @property
    def opponents(self):
        return [opponent for opponent, _, _ in self.rounds if opponent]


def replay(event):
    players = {e.id: Player(e.id, tpn, int(e.rating)) for tpn, e in enumerate(event.players, 1)}
    for number, round in enumerate(event.rounds, 1):
        before = {player: player.score for player in players.values()}
        entries = dict.fromkeys(players, (None, 0, True))
        for bye in round.byes:
            entries[bye.player] = (None, BYE_POINTS[bye.kind], bye.kind == "zero")
        for game in round.games:
            pair = players[game.white], players[game.black]
            was_played = game.result in ("1-0", "0-1", "1/2-1/2")
            for side, (player, other) in enumerate((pair, pair[::-1])):
                entries[player.id] = (
                    other if was_played else None,
                    POINTS[game.result][side],
                    False,
                )
                if was_played:
                    player.colours.append(BLACK if side else WHITE)
                    player.upfloats += [number] * (before[other] > before[player])
        for id, entry in entries.items():
            players[id].rounds.append(entry)
    for group in event.forbidden_pairs:
        for id in group.players:
            players[id].apart.update(group.players)
    return list(players.values())


class Search:
    """C1 to C4, the bye of article 3.1 and the colours of article 5."""

    before_a_game = (0, 0)

    def __init__(self, event):
        self.event = event
        self.round = len(event.rounds) + 1
        self.booked = {bye.player: bye.kind for bye in event.bookings(self.round)}
        self.booked |= {entry.id: "zero" for entry in event.players if entry.is_away(self.round)}
        self.present = [player for player in replay(event) if player.id not in self.booked]
        self.preference = cache(self._preference)
        self.may_meet = cache(self._may_meet)
        self.pairable = cache(self._pairable)

    def _preference(self, player):
        colours, difference = player.colours, sum(player.colours)
        if not colours:
            return self.before_a_game
        if abs(difference) > 1:
            return (WHITE if difference < 0 else BLACK), ABSOLUTE
        if colours[-2:] in ([WHITE] * 2, [BLACK] * 2):
            return -colours[-1], ABSOLUTE
        return (-difference, STRONG) if difference else (-colours[-1], MILD)

    def _may_meet(self, a, b):
        clash = self.preference(a) == self.preference(b) and self.preference(a)[1] == ABSOLUTE
        return not (clash or b in a.opponents or b.id in a.apart)

    def _pairable(self, players):
        first = min(players, key=lambda player: player.tpn, default=None)
        return not players or any(
            self.pairable(players - {first, other})
            for other in players - {first}
            if self.may_meet(first, other)
        )

    def pairings(self, players, floaters=0):
        """Every legal set of pairs that leaves so many players out, with those left."""
        if not players:
            yield from [([], [])] * (not floaters)
            return
        first, *rest = players
        for pairs, left in self.pairings(rest, floaters - 1) if floaters else ():
            yield pairs, [first, *left]
        for other in rest:
            if self.may_meet(first, other):
                for pairs, left in self.pairings([p for p in rest if p is not other], floaters):
                    yield [(first, other), *pairs], left

    def denied(self, pairs):
        return sum(self.preference(a)[0] == self.preference(b)[0] != 0 for a, b in pairs)

    def colour(self, high, low):
        (wants, strength), (other_wants, other_strength) = map(self.preference, (high, low))
        if not high.colours and not low.colours:
            initial = BLACK if self.event.initial_colour == "black" else WHITE
            return initial if high.tpn % 2 else -initial
        if wants != other_wants:
            return wants or -other_wants
        if strength != other_strength:
            return wants if strength > other_strength else -wants
        for own, others in zip(high.colours[::-1], low.colours[::-1], strict=False):
            if own != others:
                return -own
        return wants

    def boards(self):
        """White and Black of each game, with the bye against "0". None if there is no round."""
        players, boards = sorted(self.present, key=self.rank), set()
        if len(players) % 2:
            able = [
                player
                for player in reversed(players)
                if not any(points == 2 and not other for other, points, _ in player.rounds)
                and self.pairable(frozenset(players) - {player})
            ]
            if not able:
                return None
            bye = min(able, key=lambda player: (player.score, -len(player.opponents)))
            players.remove(bye)
            boards.add((bye.id, "0"))
        if not self.pairable(frozenset(players)):
            return None
        for pair in self.pairs(players):
            high, low = sorted(pair, key=self.rank)
            boards.add((high.id, low.id)[:: self.colour(high, low)])
        return boards
