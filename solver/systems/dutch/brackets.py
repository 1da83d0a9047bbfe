"""Pairs a field from the top bracket down (C.04.3 article 1.9).

A bracket depends on the players below it only through C4, C5 and C8. So it is solved first as if
they raised no obstacle, and the answer stands if they do raise none. Otherwise the model takes in
the next bracket, and at last everyone who is left.
"""

from pairwright.solver.engines.matching.bitsets import (
    Cost,
    Edges,
    Mates,
    disconnect,
    highest,
    members,
    set_of,
)
from pairwright.solver.engines.matching.candidates import Candidates
from pairwright.solver.engines.matching.trees import Forest, perfect_matching
from pairwright.solver.errors import NoLegalPairing
from pairwright.solver.systems.dutch import criteria
from pairwright.solver.systems.dutch.field import Bracket, Field
from pairwright.solver.systems.dutch.order import first_generated

Pairs = list[tuple[int, int]]


class Descent:
    """The round while it is being paired. Those still `unpaired` can always be paired (C4)."""

    def __init__(self, field: Field, edges: Edges, unwanted: Cost) -> None:
        """`unwanted` games are as few as possible before any criterion counts."""
        self.field = field
        self.edges = edges
        self.unpaired = field.everyone
        completion = perfect_matching(edges, self.unpaired, {})
        if completion is None:
            raise NoLegalPairing(round=field.position.round)
        self.completion = completion
        """One way to pair them."""
        whole = Candidates(edges, self.unpaired, completion)
        self.unwanted = unwanted
        self._must_concede = not whole.avoid(unwanted)
        self.edges, self.completion = whole.edges, whole.mate
        self.bye_score = self._lowest_bye_score() if field.bye % 2 else None

    def pair(self) -> tuple[Pairs, int | None]:
        """The pairs, and who is left for the bye."""
        pairs: Pairs = []
        moved_down = 0
        for score in self.field.scoregroups:
            bracket = self.field.bracket(score, moved_down)
            pairs += self._pair_bracket(bracket)
            moved_down = bracket.players & self.unpaired
        return pairs, highest(moved_down) if moved_down else None

    def ways_to_pair(self, players: int) -> Candidates | None:
        """Those with the fewest unwanted games and the bye on its lowest score, if any."""
        mate = perfect_matching(self.edges, players, self.completion)
        return None if mate is None else self._model(players, mate)

    def _model(self, players: int, mate: Mates) -> Candidates:
        candidates = Candidates(dict(self.edges), players, dict(mate))
        if self._must_concede:
            candidates.minimise(self.unwanted)
        return candidates

    def _lowest_bye_score(self) -> int:
        """C5. From here on, only players on that score may take the bye."""
        field, whole = self.field, self._model(self.unpaired, self.completion)
        scores = reversed(field.scoregroups)
        score = next(s for s in scores if whole.prefer(field.bye, field.scoregroups[s]))
        disconnect(self.edges, 1 << field.bye, self.edges[field.bye] & ~field.scoregroups[score])
        self.completion = whole.mate
        return score

    def _holds_bye(self, bracket: Bracket) -> bool:
        return self.bye_score is not None and self.bye_score >= bracket.score

    def _pair_bracket(self, bracket: Bracket) -> Pairs:
        if not self._must_concede:
            for attempt in (self._pair_alone, self._pair_with_next):
                if (pairs := attempt(bracket)) is not None:
                    return pairs
        Candidates(self.edges, self.unpaired, self.completion).prune()
        candidates = self._model(self.unpaired, self.completion)
        pairs = self._best(candidates, bracket)
        self.unpaired, self.completion = candidates.within, candidates.mate
        return pairs

    def _best(self, candidates: Candidates, bracket: Bracket, *, alone: bool = False) -> Pairs:
        field, players = self.field, bracket.players
        count, *scores = criteria.floating(field, bracket)
        # Alone, the number of downfloaters is fixed and the next bracket is out of sight.
        for stage in scores if alone else [count, *scores, *criteria.looking_ahead(field, bracket)]:
            candidates.minimise(stage.cost)
        decides_bye = self._holds_bye(bracket) and (
            sum(not players >> candidates.mate[player] & 1 for player in members(players)) == 1
        )
        for stage in criteria.quality(field, bracket, decides_bye=decides_bye):
            candidates.minimise(stage.cost)
        return first_generated(candidates, field, bracket)

    def _pair_alone(self, bracket: Bracket) -> Pairs | None:
        """At most one floats. That is the best if the next bracket can then do its very best."""
        may_float = self.edges[self.field.bye] if self._holds_bye(bracket) else bracket.players
        if not (candidates := self._on_their_own(bracket.players, bracket.moved_down, may_float)):
            return None
        pairs = self._best(candidates, bracket, alone=True)
        downfloater = candidates.within & bracket.players
        ahead: Mates = {}
        if residents := bracket.next_residents:
            if not (following := self._on_their_own(downfloater | residents, 0, residents)):
                return None
            ahead = _pairs_among(following.mate, downfloater | residents)
        return pairs if self._settle(bracket.players ^ downfloater, ahead) else None

    def _on_their_own(self, players: int, moved_down: int, may_float: int) -> Candidates | None:
        """The ways to pair all these players, or all but one. The bye's vertex stands for below."""
        below = self.field.bye
        edges = {player: self.edges[player] & players for player in members(players)}
        disconnect(edges, moved_down, moved_down)
        if len(edges) % 2:
            edges[below] = may_float & players
            for player in members(edges[below]):
                edges[player] |= 1 << below
            players |= 1 << below
        mate = perfect_matching(edges, players, self.completion)
        return None if mate is None else Candidates(edges, players, mate)

    def _pair_with_next(self, bracket: Bracket) -> Pairs | None:
        """A few stand-ins, who may meet anyone, replace a long tail below the next bracket."""
        near = bracket.players | bracket.next_residents
        size = near.bit_count()
        if self._holds_bye(bracket) or self.unpaired.bit_count() < 3 * size:
            return None
        stand_ins = (1 << size) - 1 << near.bit_length()
        edges = {player: self.edges[player] & near | stand_ins for player in members(near)}
        edges |= {vertex: (near | stand_ins) ^ 1 << vertex for vertex in members(stand_ins)}
        disconnect(edges, bracket.moved_down, bracket.moved_down)
        mate = perfect_matching(edges, near | stand_ins, self.completion) or {}
        candidates = Candidates(edges, near | stand_ins, mate)
        pairs = self._best(candidates, bracket)
        ahead = _pairs_among(candidates.mate, near)
        return pairs if self._settle(near & ~candidates.within, ahead) else None

    def _settle(self, paired: int, ahead: Mates) -> bool:
        """Take these as paired, if the round can be completed with the pairs `ahead` (C4)."""
        taken = paired | set_of(ahead)
        rest = self.unpaired & ~taken
        mate = dict(self.completion)
        abandoned = [other for player in members(taken) if rest >> (other := mate.pop(player)) & 1]
        for player in abandoned:
            del mate[player]
        if Forest(self.edges, mate, rest, abandoned).trees:
            return False
        self.unpaired ^= paired
        self.completion = mate | ahead
        return True


def _pairs_among(mate: Mates, players: int) -> Mates:
    return {a: b for a, b in mate.items() if players >> a & players >> b & 1}
