"""The completion criterion: those who are not yet paired can always be paired."""

from collections.abc import Iterable

from pairwright.solver.engines.matching.bitsets import Cost, Edges, Mates, members, set_of
from pairwright.solver.engines.matching.candidates import Candidates
from pairwright.solver.engines.matching.implicit import Implicit
from pairwright.solver.engines.matching.start import perfect_matchings
from pairwright.solver.engines.matching.trees import match_all, perfect_matching
from pairwright.solver.errors import NoLegalPairing
from pairwright.solver.systems.fide.field import Field


class Unpaired:
    """The players still to pair, with the bye's vertex while it is free, and one way to do it."""

    def __init__(self, field: Field, edges: Edges, separated: Cost) -> None:
        """`separated` games, inside a club or the like, are the fewest before all else counts."""
        self.bye = field.bye
        self.vertices = field.players | field.bye % 2 << field.bye
        completion = perfect_matching(edges, self.vertices, {})
        if completion is None:
            raise NoLegalPairing(round=field.position.round)
        everyone = Implicit(edges, self.vertices, completion)
        self.unavoidable = separated if separated and not everyone.avoid(separated) else []
        """The cost of separated games, where a round cannot do without them."""
        self.edges, self.completion = everyone.edges, everyone.mate

    def ways_to_pair(self, vertices: int) -> Candidates | None:
        """Just these, with the fewest separated games. None if they cannot all be paired."""
        candidates = perfect_matchings(self.edges, vertices, self.completion)
        if candidates and self.unavoidable:
            candidates.minimise(self.unavoidable)
        return candidates

    def ways_to_complete(self) -> Candidates:
        candidates = self.ways_to_pair(self.vertices)
        assert candidates, "`completion` is one"
        return candidates

    def prune(self) -> None:
        """Drop pairs that no way to complete the round has. It pays where a bracket is hard."""
        Implicit(self.edges, self.vertices, self.completion).prune()

    def leave(self, candidates: Candidates) -> None:
        """Only those whom these ways to complete the round have left are still to pair."""
        self.vertices, self.completion = candidates.within, candidates.mate

    def give_bye(self, in_turn: Iterable[int]) -> None:
        """To the first without whom all the others can be paired."""
        candidates = self.ways_to_complete()
        next(p for p in in_turn if candidates.take_first_if_any(self.bye, 1 << p) is not None)
        self.leave(candidates)

    def remove(self, paired: int, ahead: Mates) -> bool:
        """Take these as paired, if the round can then be completed with the pairs `ahead`."""
        taken = paired | set_of(ahead)
        rest = self.vertices & ~taken
        mate = dict(self.completion)
        abandoned = [other for player in members(taken) if rest >> (other := mate.pop(player)) & 1]
        for player in abandoned:
            del mate[player]
        if abandoned and not match_all(self.edges, mate, rest, abandoned):
            return False
        self.vertices ^= paired
        self.completion = mate | ahead
        return True
