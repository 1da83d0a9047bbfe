"""The Dutch system by exhaustive search, from the rules' sort key. It shares no code with solver/.

It reads 1, ½, 0 events whose players are listed in seed order, and is good for about 10 of them.
"""

from dataclasses import dataclass, field
from functools import cache, cached_property

# Half points.
POINTS = {"1-0": (2, 0), "0-1": (0, 2), "1/2-1/2": (1, 1), "+-": (2, 0), "-+": (0, 2), "--": (0, 0)}
BYE_POINTS = {"pairing": 2, "full": 2, "half": 1, "zero": 0}
MILD, STRONG, ABSOLUTE = 1, 2, 3


@dataclass(eq=False)
class Player:
    id: str
    seed: int
    score: int = 0
    colours: list = field(default_factory=list)
    floats: dict = field(default_factory=dict)
    apart: set = field(default_factory=set)
    may_take_bye: bool = True
    was_paired: bool = False

    @cached_property
    def rank(self):
        return (-self.score, self.seed)

    @cached_property
    def preference(self):
        """The colour wanted (White is 1), and how much."""
        difference = sum(self.colours)
        if not self.colours:
            return 0, 0
        if abs(difference) >= 2:
            return (-1 if difference > 0 else 1), ABSOLUTE
        if self.colours[-2:] in ([1, 1], [-1, -1]):
            return -self.colours[-1], ABSOLUTE
        return (-difference, STRONG) if difference else (-self.colours[-1], MILD)


def replay(event):
    players = {entry.id: Player(entry.id, seed) for seed, entry in enumerate(event.players)}
    for number, round in enumerate(event.rounds, 1):
        for game in round.games:
            pair = players[game.white], players[game.black]
            before = [player.score for player in pair]
            for side, player in enumerate(pair):
                points = POINTS[game.result][side]
                player.was_paired = True
                player.score += points
                if game.result not in ("+-", "-+", "--"):
                    player.colours.append(-1 if side else 1)
                    player.apart.add(pair[1 - side].id)
                    if before[0] != before[1]:
                        player.floats[number] = "down" if before[side] == max(before) else "up"
                elif points:
                    player.floats[number], player.may_take_bye = "down", False
        for bye in round.byes:
            player = players[bye.player]
            player.score += BYE_POINTS[bye.kind]
            player.was_paired |= bye.kind == "pairing"
            player.may_take_bye &= bye.kind in ("half", "zero")
            if bye.kind != "zero":
                player.floats[number] = "down"
    for group in event.forbidden_pairs:
        for id in group.players:
            players[id].apart.update(group.players)
    return list(players.values())


def matchings(players, may_meet, left_over):
    """Every set of pairs that leaves so many over, with those left."""
    if not players:
        yield from [([], [])] * (not left_over)
        return
    first, *rest = players
    for pairs, left in matchings(rest, may_meet, left_over - 1) if left_over else ():
        yield pairs, [first, *left]
    for other in filter(lambda other: may_meet(first, other), rest):
        for pairs, left in matchings([p for p in rest if p is not other], may_meet, left_over):
            yield [(first, other), *pairs], left


class Oracle:
    def __init__(self, event):
        self.event = event
        self.round = len(event.rounds) + 1
        self.everyone = replay(event)
        absent = {entry.id for entry in event.players if entry.is_away(self.round)}
        absent |= {bye.player for bye in event.bookings(self.round)}
        self.present = sorted(
            (p for p in self.everyone if p.id not in absent), key=lambda p: p.rank
        )
        self.pairable = cache(self._pairable)
        self.may_meet = cache(self._may_meet)
        possible = [p.score for p in self.present if self._can_have_bye(p, frozenset(self.present))]
        self.bye_score = min(possible, default=None)

    def is_topscorer(self, player):
        return self.round == self.event.total_rounds and player.score > self.round - 1

    def _may_meet(self, a, b):
        clash = a.preference == b.preference and a.preference[1] == ABSOLUTE
        return b.id not in a.apart and (not clash or self.is_topscorer(a) or self.is_topscorer(b))

    def _pairable(self, players):
        if len(players) % 2 or not players:
            return not players
        first = min(players, key=lambda p: p.rank)
        others = [p for p in players if p is not first and self.may_meet(first, p)]
        return any(self.pairable(players - {first, other}) for other in others)

    def _can_have_bye(self, player, players):
        return player.may_take_bye and self.pairable(players - {player})

    def completes(self, players):
        players = frozenset(players)
        on_bye_score = [p for p in players if p.score == self.bye_score]
        return self.pairable(players) or any(self._can_have_bye(p, players) for p in on_bye_score)

    def candidates(self, moved_down, lower):
        """The next bracket's residents, those below, and its candidates that meet C1 to C6."""
        score = lower[0].score
        residents = [p for p in lower if p.score == score]
        players, below = moved_down + residents, lower[len(residents) :]
        for count in range(len(players) % 2, len(players) + 1, 2):
            found = matchings(players, lambda a, b: b.score == score and self.may_meet(a, b), count)
            if found := [(pairs, left) for pairs, left in found if self.completes(left + below)]:
                return residents, below, found
        raise AssertionError("the bracket above broke C4")

    def colour(self, high, low):
        """The higher-ranked player's."""
        (wants, strength), (other_wants, other_strength) = high.preference, low.preference
        if wants != other_wants:
            return wants or -other_wants
        if strength != other_strength:
            return wants if strength > other_strength else -wants
        if strength == ABSOLUTE and abs(sum(high.colours)) != abs(sum(low.colours)):
            return wants if abs(sum(high.colours)) > abs(sum(low.colours)) else -wants
        for own, others in zip(reversed(high.colours), reversed(low.colours), strict=False):
            if own != others:
                return -own
        counted = [p for p in self.everyone if p.was_paired or p in self.present]
        initial = -1 if self.event.initial_colour == "black" else 1
        return wants or initial * (-1) ** counted.index(high)

    def colour_criteria(self, pairs):
        c10 = c11 = c12 = c13 = 0
        for a, b in pairs:
            colour = self.colour(a, b)
            for player, given in ((a, colour), (b, -colour)):
                wants, strength = player.preference
                if wants == -given:
                    c10 += abs(sum(player.colours) + given) > 2
                    c11 += player.colours[-2:] == [given, given]
                    c12 += 1
                    c13 += strength > MILD
        return [c10, c11, c12, c13]

    def key(self, residents, below, pairs, left):
        score = residents[0].score
        key = [len(left), [p.score for p in left], []]
        if below:
            ahead = self.candidates(left, below)[2]
            key[2] = min([len(out), [p.score for p in out]] for _, out in ahead)
        decides_bye = len(left) == 1 and self.bye_score is not None and self.bye_score >= score
        key.append(self.round - 1 - len(left[0].colours) if decides_bye else 0)
        key += self.colour_criteria(pairs)
        mdp_pairs = [(a, b) for a, b in pairs if a.score > score]
        gaps = []
        for round in (self.round - 1, self.round - 2):
            down = [p.score - score for p in left if p.floats.get(round) == "down"]
            up = [a.score - score for a, b in mdp_pairs if b.floats.get(round) == "up"]
            key += [down.count(0), len(up)]
            gaps += [[gap for gap in down if gap], up]
        return [*key, *gaps, *self.order(residents, pairs)]

    def order(self, residents, pairs):
        mdp_pairs = [(a, b) for a, b in pairs if a not in residents]
        key = [[a.rank for a, _ in mdp_pairs], [b.rank for _, b in mdp_pairs]]
        remainder = [p for p in residents if all(p is not b for _, b in mdp_pairs)]
        others = pairs[len(mdp_pairs) :]
        s1, original = {remainder.index(a) for a, _ in others}, set(range(len(others)))
        entering, leaving = sorted(s1 - original), sorted(original - s1, reverse=True)
        key += [len(entering), sum(entering) - sum(leaving), [-n for n in leaving], entering]
        return [*key, [b.rank for _, b in others]]

    def boards(self):
        """White and Black of each game, with the bye against "0". None if there is no round."""
        if not self.completes(self.present):
            return None
        boards, moved_down, lower = set(), [], self.present
        while lower:
            residents, lower, found = self.candidates(moved_down, lower)
            found = [(self.key(residents, lower, *candidate), candidate) for candidate in found]
            _, (pairs, moved_down) = min(found, key=lambda keyed: keyed[0])
            boards |= {(a.id, b.id)[:: self.colour(a, b)] for a, b in pairs}
        return boards | {(player.id, "0") for player in moved_down}
