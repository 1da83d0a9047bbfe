"""Whether the rounds to come can all be paired. A short search settles nearly every case."""

from pairwright.model.history import BLACK, WHITE
from pairwright.solver.engines.matching.bitsets import members, set_of
from pairwright.solver.engines.matching.trees import perfect_matching
from pairwright.solver.pipeline.look_ahead.outlook import Outlook

# About the time that CP-SAT takes once it is loaded. A step of pairing costs many of colouring.
_STEPS, _PAIRING_STEP = 60_000, 10


class _Undecided(Exception):
    """The search has used up its steps."""


def can_be_completed(outlook: Outlook) -> bool:
    """False only where that is proved."""
    if _runs_out_of_opponents(outlook):
        return False
    try:
        return _Search(outlook).pair()
    except _Undecided:
        if any(perfect_matching(edges, set_of(edges), {}) is None for edges, *_ in outlook.rounds):
            return False
        if outlook.budget.work <= 0:
            return True
        from pairwright.solver.pipeline.look_ahead.remaining_rounds import RemainingRounds

        return RemainingRounds(outlook).may_be_possible()


def _runs_out_of_opponents(outlook: Outlook) -> bool:
    """A search would try every order of someone's opponents before it saw that one is missing."""
    rounds, opponents = [0] * (outlook.bye + 1), [0] * (outlook.bye + 1)
    for edges, *_ in outlook.rounds:
        for vertex, others in edges.items():
            rounds[vertex] += 1
            opponents[vertex] |= others
            if rounds[vertex] > opponents[vertex].bit_count():
                return True
    return False


class _Search:
    """Pairs all the rounds, always for whoever has least choice, then finds colours for them."""

    def __init__(self, outlook: Outlook) -> None:
        self.outlook = outlook
        self.edges = [dict(round.edges) for round in outlook.rounds]
        self.waiting = [set_of(edges) for edges in self.edges]
        self.unmet = [-1] * (outlook.bye + 1)
        self.games: list[tuple[int, int, int]] = []
        self.colours = list(outlook.colours)
        self.steps = _STEPS
        self.tallies = outlook.tallies()
        self.counts = [0] * len(self.tallies)
        self.counted_in: dict[tuple[int, int, int], list[int]] = {}
        if outlook.rounds and outlook.rounds[0].limits_colours:
            self._bar_clashes(self.edges[0])

    def pair(self) -> bool:
        self._spend(_PAIRING_STEP)
        if (tightest := self._tightest()) is None:
            bounds = zip(self.tallies, self.counts, strict=True)
            if any(tally.is_least and count < tally.bound for (_, tally), count in bounds):
                return False
            bye, rounds = self.outlook.bye, self.outlook.rounds
            games = [game for game in sorted(self.games) if bye not in game[1:]]
            return self._colour([game for game in games if rounds[game[0]].limits_colours], 0)
        round, a, partners = tightest
        for b in members(partners):
            self._toggle(round, a, b)
            self.games.append((round, a, b))
            if self._count((round, a, b), 1) and self.pair():
                return True
            self._count((round, a, b), -1)
            self.games.pop()
            self._toggle(round, a, b)
        return False

    def _count(self, game: tuple[int, int, int], step: int) -> bool:
        """Enters a game in the tallies, or takes it out. False if one is then too high."""
        round, a, b = game
        if not self.tallies or self.outlook.bye in (a, b):
            return True
        if game not in self.counted_in:
            self.counted_in[game] = [
                number
                for number, (rounds, tally) in enumerate(self.tallies)
                if round in rounds and tally.counted[a, b]
            ]
        holds = True
        for number in self.counted_in[game]:
            self.counts[number] += step
            tally = self.tallies[number][1]
            holds &= tally.is_least or self.counts[number] <= tally.bound
        return holds

    def _bar_clashes(self, edges: dict[int, int]) -> None:
        for colour in (WHITE, BLACK):
            needy = set_of(n for n, past in enumerate(self.colours) if past.need == colour)
            edges |= {vertex: edges[vertex] & ~needy for vertex in edges if needy >> vertex & 1}

    def _tightest(self) -> tuple[int, int, int] | None:
        tightest, fewest, unmet = None, len(self.unmet), self.unmet
        for round, (edges, waiting) in enumerate(zip(self.edges, self.waiting, strict=True)):
            for vertex in members(waiting):
                partners = edges[vertex] & waiting & unmet[vertex]
                if (count := partners.bit_count()) < fewest:
                    tightest, fewest = (round, vertex, partners), count
                    if count < 2:
                        return tightest
        return tightest

    def _toggle(self, round: int, a: int, b: int) -> None:
        self.waiting[round] ^= 1 << a | 1 << b
        self.unmet[a] ^= 1 << b
        self.unmet[b] ^= 1 << a

    def _colour(self, games: list[tuple[int, int, int]], done: int) -> bool:
        if done == len(games):
            return True
        self._spend(1)
        colours, pair = self.colours, games[done][1:]
        due, other = sorted(pair, key=colours.__getitem__)
        for white, black in ((due, other), (other, due)):
            before = colours[white], colours[black]
            if before[0].need != BLACK and before[1].need != WHITE:
                colours[white], colours[black] = before[0].after(WHITE), before[1].after(BLACK)
                if self._colour(games, done + 1):
                    return True
                colours[white], colours[black] = before
        return False

    def _spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise _Undecided
