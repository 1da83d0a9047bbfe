"""The candidates to start from, in the form that is quicker for their number of vertices."""

from pairwright.solver.engines.matching.bitsets import Edges, Mates
from pairwright.solver.engines.matching.candidates import Candidates
from pairwright.solver.engines.matching.enumerated import Enumerated
from pairwright.solver.engines.matching.implicit import Implicit
from pairwright.solver.engines.matching.trees import perfect_matching

MOST_ENUMERATED = 12


def perfect_matchings(edges: Edges, within: int, hint: Mates) -> Candidates | None:
    """All that these vertices have, or None. `edges` stays as it is. `hint` saves searching."""
    if within.bit_count() <= MOST_ENUMERATED:
        listed = Enumerated(edges, within) if within.bit_count() % 2 == 0 else None
        return listed if listed and listed.left else None
    mate = perfect_matching(edges, within, hint)
    return None if mate is None else Implicit(dict(edges), within, mate)
