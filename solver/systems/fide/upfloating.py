"""Systems that give the bye first, and fill each bracket from below: Dubov and the team Swiss.

The rulebooks list sets of upfloaters and try each, which is exponential. Here a set is read off a
pairing of everyone left: with the fewest upfloaters each of them meets a resident, so they are the
far ends of the pairs that leave the scoregroup. Each criterion narrows those pairings.
"""

from abc import abstractmethod
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from pairwright.solver.engines.matching.bitsets import Term, members, set_of, total
from pairwright.solver.engines.matching.candidates import Candidates
from pairwright.solver.systems.fide.field import Bracket
from pairwright.solver.systems.fide.procedure import (
    BracketProcedure,
    Mark,
    PairedRound,
    Pairs,
    Stage,
    in_turn_for_bye,
    turn_for_bye,
)
from pairwright.solver.systems.fide.unpaired import Unpaired


class Upfloating(BracketProcedure):
    """Players are numbered by seed."""

    @abstractmethod
    def narrow_upfloaters(self, candidates: Candidates, bracket: Bracket) -> None:
        """By the criteria that come after the upfloaters' number and scores."""

    @abstractmethod
    def pair_bracket(self, candidates: Candidates, bracket: Bracket) -> Pairs:
        """The candidates are the ways to pair its residents and upfloaters."""

    @cached_property
    def _in_turn_for_bye(self) -> list[int]:
        return in_turn_for_bye(self.field, np.arange(len(self.field.position.score)))

    def bye_marks(self, round: PairedRound) -> Iterator[Mark]:
        return turn_for_bye(round, self._in_turn_for_bye)

    def pair(self) -> Pairs:
        unpaired, pairs = self.start(), []
        if self.field.bye % 2:
            unpaired.give_bye(self._in_turn_for_bye)
        while unpaired.vertices:
            bracket = self.field.top_bracket(unpaired.vertices)
            candidates = None
            if not unpaired.unavoidable and bracket.residents.bit_count() % 2 == 0:
                candidates = unpaired.ways_to_pair(bracket.residents)
            if not (candidates and unpaired.remove(bracket.residents, {})):
                bracket = bracket._replace(upfloaters=self._upfloaters(unpaired, bracket))
                candidates = unpaired.ways_to_pair(bracket.players)
                is_legal = unpaired.remove(bracket.players, {})
                assert candidates and is_legal, "the upfloaters come from a complete pairing"
            pairs += self.pair_bracket(candidates, bracket)
        return pairs

    def floating(self, bracket: Bracket) -> Iterator[Stage]:
        """As few upfloaters as possible, then the fewest from each score, the lowest first."""
        yield Stage("upfloaters", [Term(bracket.lower, bracket.residents)])
        for score, group in reversed(self.field.by_score(bracket.lower)):
            yield Stage("upfloater-scores", [Term(group, bracket.residents)], bracket.score - score)

    def _upfloaters(self, unpaired: Unpaired, bracket: Bracket) -> int:
        """The best set, and of those the first by rank."""
        candidates, residents = unpaired.ways_to_complete(), bracket.residents
        fewest, *by_score = self.floating(bracket)
        if not candidates.leave_once(residents):
            candidates.minimise(fewest.cost)
        if not (needed := total(fewest.cost, candidates.mate)):
            return 0
        # Usually the next scoregroup has them all, which one step shows.
        further = self.field.top_bracket(bracket.lower).lower
        if not candidates.avoid([Term(further, residents)]):
            for stage in by_score[:-1]:
                candidates.minimise(stage.cost)
        self.narrow_upfloaters(candidates, bracket)
        able = (p for p in self.by_rank(bracket.lower) if candidates.prefer(p, residents))
        return set_of(next(able) for _ in range(needed))

    def by_rank(self, players: int) -> list[int]:
        return [player for _, group in self.field.by_score(players) for player in members(group)]

    def upfloater_order(self, bracket: Bracket) -> Mark:
        upfloaters = self.by_rank(bracket.upfloaters)
        return Mark("upfloater-order", upfloaters, upfloaters)

    def brackets_of(self, round: PairedRound) -> Iterator[Bracket]:
        """A pair belongs to the bracket of its higher score."""
        players = round.paired
        while players:
            bracket = self.field.top_bracket(players)
            upfloaters = round.opponents(bracket.residents) & bracket.lower
            yield bracket._replace(upfloaters=upfloaters)
            players = bracket.lower ^ upfloaters
