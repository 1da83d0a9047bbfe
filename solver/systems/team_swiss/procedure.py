"""The procedure of article 3: the bye, then each bracket's upfloaters and its pairs.

The rulebook lists sets of upfloaters and tries each, which is exponential. Here a set is read off
a pairing of all the teams left: with the fewest upfloaters each of them meets a resident, so they
are the far ends of the pairs that leave the scoregroup. Each criterion narrows those pairings.
"""

from collections.abc import Iterator

import numpy as np

from pairwright.model.history import Ints
from pairwright.solver.engines.matching.bitsets import Term, members, set_of, total, union
from pairwright.solver.engines.matching.candidates import Candidates
from pairwright.solver.rules.position import Position
from pairwright.solver.systems.team_swiss.field import Field


def bye_order(position: Position, teams: Ints) -> list[int]:
    """Article 3.4: the lowest score, then the most matches played, then the highest number."""
    played = position.history.played.sum(axis=0)
    order: list[int] = teams[np.lexsort((-teams, -played[teams], position.score[teams]))].tolist()
    return order


def bye_among(field: Field, teams: int, candidates: list[int]) -> int | None:
    """The first candidate without whom the others can all be paired."""
    return next((team for team in candidates if field.pairings(teams ^ 1 << team)), None)


def pair_brackets(field: Field, teams: int) -> Iterator[tuple[int, int]]:
    """Teams that can be paired, from the top scoregroup down."""
    while teams:
        residents, *lower = field.groups_of(teams)
        upfloaters = _upfloaters(field, residents, lower)
        yield from _pair_bracket(field, residents, upfloaters)
        teams ^= residents | upfloaters


def spares_next_group(field: Field, residents: int, left: int) -> bool:
    """Whether a legal bracket passes C6, by the teams that it has `left` unpaired."""
    return _spare(_pairings(field, left), field.following(residents) & left, left)


def _upfloaters(field: Field, residents: int, lower: list[int]) -> int:
    """Article 3.5: the best set under C4 to C7, and of those the first in order."""
    below = union(lower)
    pairings = _pairings(field, residents | below)
    crossings = [Term(residents, below)]
    pairings.minimise(crossings)  # C4
    if not (needed := total(crossings, pairings.mate)):
        return 0
    for group in reversed(lower[1:]):
        pairings.minimise([Term(residents, group)])  # C5
    # C6 is passed or failed. Where every set fails it, it prefers none.
    if _spare(sparing := pairings.copy(), field.following(residents) & below, below):
        pairings = sparing
    pairings.minimise([Term(residents, below & field.floated)])  # C7
    in_order = (team for group in lower for team in members(group))
    able = (team for team in in_order if pairings.prefer(team, residents))
    return set_of(next(able) for _ in range(needed))


def _spare(pairings: Candidates, group: int, lower: int) -> bool:
    """C6: what is left of the next scoregroup needs no upfloater if even, and one if odd."""
    crossings = [Term(group, lower ^ group)]
    pairings.minimise(crossings)
    return total(crossings, pairings.mate) <= 1


def _pair_bracket(field: Field, residents: int, upfloaters: int) -> list[tuple[int, int]]:
    """Article 3.6: C8 to C10, then the lowest identifier.

    That lists each pair's top member, the one with the smaller number, and then their opponents.
    """
    teams = residents | upfloaters
    pairings = _pairings(field, teams)
    for cost in field.bracket_costs(residents, upfloaters).values():
        pairings.minimise(cost)
    tops = (team for team in members(teams) if pairings.prefer(team, teams >> team << team))
    top_members = [next(tops) for _ in range(teams.bit_count() // 2)]
    return [(team, pairings.take_first(team, teams)) for team in top_members]


def _pairings(field: Field, teams: int) -> Candidates:
    pairings = field.pairings(teams)
    assert pairings is not None, "C3 keeps the teams that are left pairable"
    return pairings
