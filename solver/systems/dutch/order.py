"""C.04.3 articles 3 and 4: among equally good candidates, the one that is generated first.

Nothing is generated. The order of MDP sets, exchanges and transpositions is a sort key, and each
part of it narrows the candidates as a criterion does.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from pairwright.model.notices import Phrase
from pairwright.model.points import from_units, show_points
from pairwright.solver.engines.matching.bitsets import Cost, Term, members, set_of, total
from pairwright.solver.engines.matching.candidates import Candidates
from pairwright.solver.systems.fide.field import Bracket, Field
from pairwright.solver.systems.fide.procedure import Mark, PairedRound, Pairs

_PARTS = 8

LEFT_OVER = Phrase(
    "dutch-left-over",
    "The rules then go by seeding. In the group with a score of {score}, the others take their "
    "opponents in order, and {player} is left over (article {article}).",
)
TAKEN_BY_MOVED_DOWN = Phrase(
    "dutch-taken-by-moved-down",
    "The rules then go by seeding. {opponent} comes down to the group with a score of {score}, "
    "and meets its highest seed who fits as well as any other. That is {player} "
    "(article {article}).",
)
IN_TOP_HALF = Phrase(
    "dutch-in-top-half",
    "The rules then go by seeding. {player} is number {place} in the top half of the group, and "
    "meets the first of the lower half who is still free and fits as well as any other. That is "
    "{opponent}, number {other_place} there (article {article}).",
)
IN_LOWER_HALF = Phrase(
    "dutch-in-lower-half",
    "The rules then go by seeding: each of the top half of the group meets the first of the lower "
    "half who is still free and fits as well as any other. So {player}, number {place} in the "
    "lower half, meets {opponent}, number {other_place} in the top half (article {article}).",
)
CHANGES_HALVES = Phrase(
    "dutch-changes-halves",
    "The top half of the group cannot all be paired as well against the lower half, so some "
    "change halves, as near the middle as possible. {player} is one of them, and so meets "
    "{opponent} (article {article}).",
)


def first_generated(candidates: Candidates, field: Field, bracket: Bracket) -> Pairs:
    """The bracket's pairs. The candidates are left with its downfloaters and those below."""
    below = candidates.within & ~bracket.players
    mdp_set = [
        player
        for _, players in field.by_score(bracket.moved_down)
        for player in _first_mdp_set(candidates, members(players), below)
    ]
    pairs = [(player, candidates.take_first(player, bracket.residents)) for player in mdp_set]
    remainder = candidates.within & bracket.residents
    s1 = _first_exchange(candidates, remainder, below)
    s2 = remainder ^ s1
    return pairs + [(player, candidates.take_first(player, s2)) for player in members(s1)]


def marks(round: PairedRound, bracket: Bracket) -> Iterator[Mark]:
    """The same order, as a sort key for any pairing of the bracket."""
    mate, downfloaters = round.mate, set(round.downfloaters(bracket))
    moved_down = members(bracket.moved_down)
    for player in moved_down:
        yield Mark("moved-down-order", [player in downfloaters], [player])
    paired = [player for player in moved_down if player not in downfloaters]
    for player in paired:
        yield Mark("transposition-order", [mate[player]], [player, mate[player]])
    remainder, s1 = _remainder(round, bracket)
    entering = [n for n in s1 if n >= len(s1)]
    leaving = sorted(set(range(len(s1))) - set(s1), reverse=True)
    key = [len(entering), sum(s1), *(-n for n in leaving), *entering]
    yield Mark("exchange-order", key, [remainder[n] for n in sorted(leaving + entering)])
    for player in (remainder[n] for n in s1):
        yield Mark("transposition-order", [mate[player]], [player, mate[player]])


def role(
    round: PairedRound, bracket: Bracket, field: Field, player: int
) -> tuple[Phrase, str, dict[str, object]]:
    """What the order does with a resident: the sentence, its criterion and its parameters."""
    opponent, score = round.mate[player], {"score": show_points(from_units(bracket.score))}
    if not bracket.players >> opponent & 1:
        return LEFT_OVER, "transposition-order", field.about(player) | score
    params = field.about(player, opponent) | score
    if bracket.moved_down >> opponent & 1:
        return TAKEN_BY_MOVED_DOWN, "transposition-order", params
    remainder, places = _remainder(round, bracket)
    if (remainder.index(player) < len(places)) != (player < opponent):
        return CHANGES_HALVES, "exchange-order", params
    s1 = [remainder[place] for place in places]
    s2 = sorted(set(remainder) - set(s1))
    own, other = (s1, s2) if player < opponent else (s2, s1)
    params |= {"place": own.index(player) + 1, "other_place": other.index(opponent) + 1}
    return IN_TOP_HALF if player < opponent else IN_LOWER_HALF, "transposition-order", params


def _remainder(round: PairedRound, bracket: Bracket) -> tuple[Sequence[int], list[int]]:
    """The residents whom no moved-down player meets, and the places among them of S1."""
    players = bracket.residents & ~round.opponents(bracket.moved_down)
    mate, remainder = round.mate, members(players)
    return remainder, [n for n, p in enumerate(remainder) if p < mate[p] and players >> mate[p] & 1]


def _first_mdp_set(candidates: Candidates, moved_down: Sequence[int], below: int) -> list[int]:
    """Article 4.4, for the players of one score: each in turn is paired here if it can be.

    C7 has settled how many are. Whole runs are tried at once, and halved where they fail.
    """
    mate = candidates.mate
    wanted = size = sum(not below >> mate[player] & 1 for player in moved_down)
    if wanted == len(moved_down):
        return list(moved_down)
    chosen: list[int] = []
    waiting = moved_down
    while len(chosen) < wanted:
        hopeful = [player for player in waiting if candidates.edges[player] & ~below]
        run = hopeful[: min(size, wanted - len(chosen))]
        if len(run) == 1:
            is_paired = candidates.prefer(run[0], ~below)
        else:
            is_paired = candidates.avoid([Term(set_of(run), below)])
        chosen += run if is_paired else []
        waiting = hopeful[len(run) :] if is_paired or len(run) == 1 else hopeful
        size = 2 * len(run) if is_paired else (len(run) + 1) // 2
    return chosen


def _first_exchange(candidates: Candidates, remainder: int, below: int) -> int:
    """Article 4.3: S1 after the first exchange that leaves a candidate, or after none."""
    players = members(remainder)
    size = total([Term(remainder, remainder)], candidates.mate) // 2
    if not size:
        return 0
    s1 = remainder & (1 << players[size]) - 1
    s2 = remainder ^ s1
    candidates.minimise(_exchanged(s1, s2, below))
    count = total([Term(s2, s2)], candidates.mate) // 2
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
    candidates: Candidates, leaving: Sequence[int], entering: Sequence[int], below: int
) -> None:
    """The smallest difference between the sums of the numbers that enter S1 and that leave it.

    Each player exchanged pays their distance from the dividing line. To keep the model small,
    those far off are charged in blocks, a little less than the nearest of the block should pay.
    Blocks that are used get split. Once none is needed, the best at full cost is the same.
    """
    sides = ((leaving, below), (entering, 0))
    cuts = [_first_cuts(len(players)) for players, _ in sides]
    while True:
        cost: Cost = []
        blocks = []
        for (players, floats), side_cuts in zip(sides, cuts, strict=True):
            further = set_of(players)
            for start, end in pairwise(sorted(side_cuts)):
                block = set_of(players[start:end])
                further ^= block
                charge = start - (end - start > 1)
                terms = [Term(block, further | floats, 2 * charge), Term(block, block, charge)]
                cost += terms
                if end - start > 1:
                    blocks.append((terms, side_cuts, start, end))
        trial = candidates.copy()
        trial.minimise(cost)
        if trial.avoid([term for terms, *_ in blocks for term in terms]):
            candidates.narrow_to(trial)
            return
        for terms, side_cuts, start, end in blocks:
            if total(terms, trial.mate):
                side_cuts.update(range(start, end, 1 + (end - start) // _PARTS))


def _first_cuts(size: int) -> set[int]:
    """Single players near the dividing line, then blocks of doubling width."""
    cuts = {*range(_PARTS), *(_PARTS << n for n in range(size.bit_length()))}
    return {min(cut, size) for cut in cuts}
