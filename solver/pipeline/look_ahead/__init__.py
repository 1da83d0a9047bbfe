"""Whether the rounds after this one can still be paired."""

from pairwright.solver.rules.model import RoundModel

SMALL_SECTION = 40
MOST_ROUNDS_AHEAD = 12


def rounds_ahead(model: RoundModel) -> int:
    """How many rounds to look at. No pairing can outlast a round robin, so none is asked to."""
    position = model.position
    count, total = len(position.score), position.tournament.total_rounds
    if total is None or count > SMALL_SECTION or model.allows_rematches:
        return 0
    return max(0, min(min(total, count - 1 + count % 2) - position.round, MOST_ROUNDS_AHEAD))
