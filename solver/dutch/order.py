"""C.04.3 articles 3 and 4: among equally good candidates, the one that is generated first.

Nothing is generated. The order of MDP sets, exchanges and transpositions is a sort key, and each
part of it narrows the candidates as a criterion does.
"""

from pairwright.solver.dutch.field import Bracket
from pairwright.solver.dutch.matching.bitsets import Cost, Term, members, set_of
from pairwright.solver.dutch.matching.candidates import Candidates

_FIRST_REACH = 8


def first_generated(candidates: Candidates, bracket: Bracket) -> list[tuple[int, int]]:
    """The bracket's pairs. The candidates are left with its downfloaters and those below."""
    below = candidates.within & ~bracket.players
    pairs = [
        (player, candidates.take_first(player, bracket.residents))
        for player in _first_mdp_set(candidates, members(bracket.moved_down), below)
    ]
    remainder = candidates.within & bracket.residents
    s1 = _first_exchange(candidates, remainder, below)
    s2 = remainder ^ s1
    return pairs + [(player, candidates.take_first(player, s2)) for player in members(s1)]


def _first_mdp_set(candidates: Candidates, moved_down: list[int], below: int) -> list[int]:
    """Article 4.4: each in turn is paired here if it can be. Whole runs are tried at once."""
    hopeful = [player for player in moved_down if candidates.edges[player] & ~below]
    if len(hopeful) <= 1:
        return [player for player in hopeful if candidates.prefer(player, ~below)]
    if candidates.avoid([Term(set_of(hopeful), below)]):
        return hopeful
    half = len(hopeful) // 2
    first = _first_mdp_set(candidates, hopeful[:half], below)
    return first + _first_mdp_set(candidates, hopeful[half:], below)


def _first_exchange(candidates: Candidates, remainder: int, below: int) -> int:
    """Article 4.3: S1 after the first exchange that leaves a candidate, or after none."""
    players = members(remainder)
    size = sum(remainder >> candidates.mate[player] & 1 for player in players) // 2
    if not size:
        return 0
    s1 = remainder & (1 << players[size]) - 1
    s2 = remainder ^ s1
    candidates.minimise(_exchanged(s1, s2, below))
    count = sum(s2 >> candidates.mate[player] & 1 for player in players[size:]) // 2
    if not count:
        return s1
    # Nearest the dividing line first, which is the order of preference on both sides.
    leaving, entering = players[size - 1 :: -1], players[size:]
    _minimise_distance(candidates, leaving, entering, below)
    for side in (leaving, entering):
        moved, further = 0, set_of(side)
        for player in side:
            further ^= 1 << player
            if candidates.prefer(player, further | below if side is leaving else further):
                s1 ^= 1 << player
                if (moved := moved + 1) == count:
                    break
    candidates.avoid(_exchanged(s1, remainder ^ s1, below))
    return s1


def _exchanged(s1: int, s2: int, below: int) -> Cost:
    """A player leaves S1 by floating or meeting a higher one, and enters by meeting a lower one."""
    return [Term(s1, s1), Term(s1, below, 2), Term(s2, s2)]


def _minimise_distance(
    candidates: Candidates, leaving: list[int], entering: list[int], below: int
) -> None:
    """The smallest difference between the sums of the numbers that enter S1 and that leave it.

    Exchanges nearly always stay near the dividing line. Those further off are first charged too
    little, all alike; where even so they are not needed, the best at full cost is the same.
    """
    reach = _FIRST_REACH
    while True:
        near: Cost = []
        far: Cost = []
        for side, floats in ((leaving, below), (entering, 0)):
            further = set_of(side)
            for distance, player in enumerate(side[:reach]):
                further ^= 1 << player
                near.append(Term(1 << player, further | floats, 2 * distance))
            far += [Term(further, further, reach - 1), Term(further, floats, 2 * (reach - 1))]
        trial = candidates.copy()
        trial.minimise(near + far)
        if trial.avoid(far):
            vars(candidates).update(vars(trial))
            return
        reach *= 4
