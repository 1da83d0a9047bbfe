"""Who is taken out of the field: the bye (article 3.4) and a bracket's upfloaters (article 3.5).

The rulebook lists sets of upfloaters and tries each, which is exponential. Here a set is read off
one matching of all the teams left: its pairs across the scoregroup's edge are the upfloaters'.
"""

import numpy as np

from pairwright.model.history import Flags, Ints
from pairwright.solver.position import Position
from pairwright.solver.team_swiss.field import Field, without
from pairwright.solver.team_swiss.matching import Choices, Count, best_matching, within

# Nearly always one of the first candidates will do, and trying one costs less than a matching.
_TRIALS = 4


def bye_order(position: Position, teams: Ints) -> Ints:
    """The lowest score, then the most matches played, then the highest number."""
    played = position.history.played.sum(axis=0)
    return teams[np.lexsort((-teams, -played[teams], position.score[teams]))]


def bye_among(field: Field, teams: Ints, candidates: Ints) -> int | None:
    """The first candidate without whom the others can all be paired."""
    if len(candidates) and field.can_pair(without(teams, candidates[:1])):
        return int(candidates[0])
    # The bye is one more vertex, which chooses among the candidates.
    teams = np.concatenate([candidates, without(teams, candidates)])
    graph = np.pad(within(field.allowed, teams), (0, 1))
    graph[-1, : len(candidates)] = graph[: len(candidates), -1] = True
    rank = np.broadcast_to(np.arange(len(graph)), graph.shape)
    mate = best_matching(graph, (), Choices([len(teams)], rank))
    return None if mate is None else int(teams[mate[-1]])


def upfloaters_for(field: Field, residents: Ints, lower: Ints) -> Ints:
    """The best legal set under C4 to C7. All the teams together must be pairable."""
    if len(residents) % 2 == 0:
        if _is_legal(field, residents, lower, lower[:0]):
            return lower[:0]
        return _by_matching(field, residents, lower)
    following, _ = field.top_group(lower)
    candidates = following[np.argsort(field.floated[following], kind="stable")]
    for chosen in candidates[:_TRIALS, None]:
        if _is_legal(field, residents, lower, chosen) and spares_next_group(field, lower, chosen):
            return np.asarray(chosen)
    return _by_matching(field, residents, lower)


def spares_next_group(field: Field, lower: Ints, upfloaters: Ints) -> bool:
    """C6: what is left of the next scoregroup needs no upfloater if even, and one if odd."""
    group, below = (without(teams, upfloaters) for teams in field.top_group(lower))
    if len(group) % 2 == 0:
        return _is_legal(field, group, below, below[:0])
    if any(_is_legal(field, group, below, chosen) for chosen in below[:_TRIALS, None]):
        return True
    teams = np.concatenate([group, below])
    in_group = np.arange(len(teams)) < len(group)
    crossings = Count.between(in_group, ~in_group)
    mate = best_matching(within(field.allowed, teams), [crossings])
    return mate is not None and crossings.in_matching(mate) == 1


def _is_legal(field: Field, residents: Ints, lower: Ints, upfloaters: Ints) -> bool:
    """C1 for the bracket, and C3 for the teams below it."""
    bracket = np.concatenate([residents, upfloaters])
    return field.can_pair(bracket) and field.can_pair(without(lower, upfloaters))


def _by_matching(field: Field, residents: Ints, lower: Ints) -> Ints:
    """With as few upfloaters as can be, each of them meets a resident."""
    teams = np.concatenate([residents, lower])
    graph, score = within(field.allowed, teams), field.score[teams]
    resident: Flags = score == score[0]
    levels = np.unique(field.score[lower])
    # C4, then C5: the fewest from the lowest score, then from the one above it, and so on.
    by_score = [Count.between(resident, ~resident)]
    by_score += [Count.between(resident, score == level) for level in levels[:-1]]
    into_next_group = Count.between(score == levels[-1], score < levels[-1])
    repeats = Count.between(resident, ~resident & field.floated[teams])
    # Sets are in order of their members, so each team in turn floats up if it can.
    stays_down = np.broadcast_to((~resident).astype(np.int64), graph.shape)
    order = Choices(range(len(residents), len(teams)), stays_down)
    mate = best_matching(graph, [*by_score, into_next_group, repeats], order)
    if mate is not None and into_next_group.in_matching(mate) > 1:
        # C6 is passed or failed. Where every set fails it, it prefers none.
        mate = best_matching(graph, [*by_score, repeats], order)
    assert mate is not None
    return teams[~resident & resident[mate]]
