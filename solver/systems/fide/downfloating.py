"""Systems in which whoever a bracket leaves unpaired moves down to the next: Dutch and Burstein.

A bracket depends on the players below it only through the completion of the round and the next
bracket. So it is solved first as if they raised no obstacle, and the answer stands if they do
raise none. Otherwise the model takes in the next bracket, and at last everyone who is left.
"""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from pairwright.solver.engines.matching.bitsets import (
    Edges,
    Mates,
    Term,
    disconnect,
    members,
    restricted,
    set_of,
    total,
)
from pairwright.solver.engines.matching.candidates import Candidates
from pairwright.solver.engines.matching.start import perfect_matchings
from pairwright.solver.engines.matching.trees import Forest, still_matched
from pairwright.solver.systems.fide.field import Bracket
from pairwright.solver.systems.fide.procedure import (
    BracketProcedure,
    Mark,
    PairedRound,
    Pairs,
    Stage,
)
from pairwright.solver.systems.fide.unpaired import Unpaired


class Attempt(NamedTuple):
    """A bracket's best pairs, if those below raise no obstacle."""

    pairs: Pairs
    paired: int
    ahead: Mates
    """Pairs with which the next bracket does as well as was assumed."""


class Downfloating(BracketProcedure):
    @abstractmethod
    def quality(self, bracket: Bracket, *, has_one_downfloater: bool) -> Iterator[Stage]:
        """The criteria that come after those of the next bracket."""

    @abstractmethod
    def first_generated(self, candidates: Candidates, bracket: Bracket) -> Pairs:
        """The bracket's pairs. The candidates are left with its downfloaters and those below."""

    @abstractmethod
    def order_marks(self, round: PairedRound, bracket: Bracket) -> Iterator[Mark]:
        """The place of the bracket's pairs in the order of generation."""

    def holds_bye(self, bracket: Bracket) -> bool:
        """Whether one of this bracket's downfloaters must be able to take the bye."""
        return False

    def floating(self, bracket: Bracket) -> Iterator[Stage]:
        """As few downfloaters as possible, then with the lowest scores."""
        below = ~bracket.players
        yield Stage("downfloaters", [Term(bracket.players, below)])
        for score, players in self.field.by_score(bracket.moved_down):
            yield Stage("downfloater-scores", [Term(players, below)], score - bracket.score)

    def looking_ahead(self, bracket: Bracket, unpaired: Unpaired) -> Iterator[Stage]:
        """The same for the next bracket, whose moved-down players come out of this one."""
        if bracket.lower:
            yield from Downfloating.floating(self, self._next(bracket, bracket.players))

    def pair_brackets(self, unpaired: Unpaired) -> Pairs:
        pairs: Pairs = []
        lower, moved_down = unpaired.vertices & self.field.players, 0
        while lower:
            bracket = self.next_bracket(lower, moved_down)
            pairs += self.pair_bracket(unpaired, bracket)
            lower, moved_down = bracket.lower, bracket.players & unpaired.vertices
        return pairs

    def next_bracket(self, lower: int, moved_down: int) -> Bracket:
        return self.field.top_bracket(lower, moved_down)

    def pair_bracket(self, unpaired: Unpaired, bracket: Bracket) -> Pairs:
        if not unpaired.unavoidable:
            if (found := self.alone(unpaired, bracket)) and unpaired.remove(*found[1:]):
                return found.pairs
            is_near_end = unpaired.vertices.bit_count() < 2 * self._near(bracket).bit_count()
            if not (is_near_end or self.holds_bye(bracket)):
                found = self.with_next(unpaired, bracket)
                if unpaired.remove(found.paired, found.ahead):
                    return found.pairs
        return self.with_everyone(unpaired, bracket)

    def alone(self, unpaired: Unpaired, bracket: Bracket) -> Attempt | None:
        """At most one floats. That is the best if the next bracket can then do its very best."""
        if not (candidates := self._on_their_own(unpaired, bracket, bracket.players)):
            return None
        # Whoever floats has the bracket's score, unless someone has moved down.
        scores = islice(self.floating(bracket), 1, None) if bracket.moved_down else ()
        pairs = self._best(candidates, bracket, scores)
        downfloater = candidates.within & bracket.players
        ahead: Mates = {}
        if bracket.lower:
            following = self._next(bracket, downfloater)
            if not (best := self._on_their_own(unpaired, following, following.residents)):
                return None
            ahead = _pairs_among(best.mate, following.players)
        return Attempt(pairs, bracket.players ^ downfloater, ahead)

    def with_next(self, unpaired: Unpaired, bracket: Bracket) -> Attempt:
        near = self._near(bracket)
        candidates = self.with_stand_ins(unpaired, bracket, near ^ bracket.players)
        stages = [*self.floating(bracket), *self.looking_ahead(bracket, unpaired)]
        pairs = self._best(candidates, bracket, stages)
        return Attempt(pairs, near & ~candidates.within, _pairs_among(candidates.mate, near))

    def with_everyone(self, unpaired: Unpaired, bracket: Bracket) -> Pairs:
        unpaired.prune()
        candidates = unpaired.ways_to_complete()
        stages = [*self.floating(bracket), *self.looking_ahead(bracket, unpaired)]
        pairs = self._best(candidates, bracket, stages)
        unpaired.leave(candidates)
        return pairs

    def with_stand_ins(self, unpaired: Unpaired, bracket: Bracket, others: int) -> Candidates:
        """The bracket and some others. Stand-ins, who may meet anyone, replace all the rest.

        There is one for each player whom the two parts, paired separately, would leave over.
        """
        near = bracket.players | others
        edges = _among(unpaired.edges, near, bracket.moved_down)
        mate: Mates = {}
        for part in (bracket.players, others):
            mate |= still_matched(edges, unpaired.completion, members(part), part)
            Forest(edges, mate, part, [player for player in members(part) if player not in mate])
        left = [player for player in members(near) if player not in mate]
        stand_ins = (1 << len(left)) - 1 << near.bit_length()
        edges = {player: partners | stand_ins for player, partners in edges.items()}
        for player, vertex in zip(left, members(stand_ins), strict=True):
            edges[vertex] = (near | stand_ins) ^ 1 << vertex
            mate[player], mate[vertex] = vertex, player
        candidates = perfect_matchings(edges, near | stand_ins, mate)
        assert candidates, "`mate` is one"
        return candidates

    def _next(self, bracket: Bracket, moved_down: int) -> Bracket:
        return self.field.top_bracket(bracket.lower, moved_down)

    def _near(self, bracket: Bracket) -> int:
        return self._next(bracket, bracket.players).players if bracket.lower else bracket.players

    def _best(self, candidates: Candidates, bracket: Bracket, first: Iterable[Stage]) -> Pairs:
        players = bracket.players
        if not _is_decided(candidates, first):
            floaters = total([Term(candidates.within & ~players, players)], candidates.mate)
            quality = self.quality(bracket, has_one_downfloater=floaters == 1)
            if not _is_decided(candidates, quality):
                return self.first_generated(candidates, bracket)
        pairs = [(a, b) for a, b in _pairs_among(candidates.mate, players).items() if a < b]
        return [(a, candidates.take_first(a, 1 << b)) for a, b in pairs]

    def _on_their_own(
        self, unpaired: Unpaired, bracket: Bracket, may_float: int
    ) -> Candidates | None:
        """The ways to pair all of a bracket, or all but one. The bye's vertex stands for below."""
        players, below = bracket.players, self.field.bye
        edges = _among(unpaired.edges, players, bracket.moved_down)
        if len(edges) % 2:
            edges[below] = may_float & (unpaired.edges[below] if self.holds_bye(bracket) else -1)
            for player in members(edges[below]):
                edges[player] |= 1 << below
            players |= 1 << below
        return perfect_matchings(edges, players, unpaired.completion)

    def judged(self, round: PairedRound) -> int:
        """The players who are in some bracket."""
        return self.field.players

    def brackets_of(self, round: PairedRound) -> Iterator[Bracket]:
        """A pair belongs to the bracket of its lower score."""
        lower, moved_down = self.judged(round), 0
        while lower:
            yield (bracket := self.next_bracket(lower, moved_down))
            lower, moved_down = bracket.lower, set_of(round.downfloaters(bracket))

    def stages(self, round: PairedRound, bracket: Bracket) -> Iterator[Stage]:
        yield from self.floating(bracket)
        yield from self.quality(bracket, has_one_downfloater=len(round.downfloaters(bracket)) == 1)

    def marks(self, round: PairedRound, bracket: Bracket, unpaired: Unpaired) -> Iterator[Mark]:
        downfloaters = round.downfloaters(bracket)
        yield from map(round.mark, self.floating(bracket))
        # What counts is what the next bracket could do with these downfloaters, not what it did.
        if stages := list(self.looking_ahead(bracket, unpaired)):
            candidates = self.ways_ahead(unpaired, self._next(bracket, set_of(downfloaters)))
            for stage in stages if candidates else ():
                assert candidates
                candidates.minimise(stage.cost)
                cost = total(restricted(stage.cost, candidates.within), candidates.mate)
                yield Mark("next-bracket", [cost], downfloaters)
        yield from map(
            round.mark, self.quality(bracket, has_one_downfloater=len(downfloaters) == 1)
        )
        yield from self.order_marks(round, bracket)

    def ways_ahead(self, unpaired: Unpaired, following: Bracket) -> Candidates | None:
        players = following.players | following.lower
        return unpaired.ways_to_pair(players | players.bit_count() % 2 << self.field.bye)


def _is_decided(candidates: Candidates, stages: Iterable[Stage]) -> bool:
    """Narrow the candidates, until it is known that only one is left."""
    if candidates.is_single:
        return True
    for stage in stages:
        candidates.minimise(stage.cost)
        if candidates.is_single:
            return True
    return False


def _among(edges: Edges, players: int, moved_down: int) -> Edges:
    """Moved-down players never meet each other."""
    among = {player: edges[player] & players for player in members(players)}
    if moved_down & moved_down - 1:
        disconnect(among, moved_down, moved_down)
    return among


def _pairs_among(mate: Mates, players: int) -> Mates:
    return {a: b for a, b in mate.items() if players >> a & players >> b & 1}
