"""Virtual points: given by hand, or by the Baku method (FIDE C.04.7)."""

import numpy as np

from pairwright.model.history import History, Ints
from pairwright.model.notices import Refusal
from pairwright.model.outcomes import Outcome
from pairwright.model.points import to_units


class BakuNeedsRounds(Refusal):
    code = "baku-needs-rounds"
    message = "Baku acceleration depends on the number of rounds. Set that number."


def virtual_points(history: History, rounds: int) -> Ints:
    """Each entrant's virtual points, in units, for the pairing of rounds 1 to `rounds`.

    Points given by hand replace Baku's, as TRF's record 250 does.
    """
    tournament = history.tournament
    virtual = np.zeros((rounds, len(history.entrants)), dtype=np.int64)
    for given in tournament.virtual_points:
        columns = [history.index[id] for id in given.players]
        virtual[given.first_round - 1 : given.last_round, columns] = to_units(given.points)
    if tournament.pairing.baku and not tournament.virtual_points:
        if tournament.total_rounds is None:
            raise BakuNeedsRounds(field="total_rounds")
        accelerated = (tournament.total_rounds + 1) // 2
        group_a, win = _group_a_size(history), history.values[Outcome.WIN]
        virtual[:accelerated, :group_a] = win // 2
        virtual[: (accelerated + 1) // 2, :group_a] = win
    return virtual


def _group_a_size(history: History) -> int:
    """Article 1.3: late entries may join group A, but its last member stays the same."""
    if last := history.tournament.pairing.baku_last_in_group_a:
        return history.index[last] + 1
    starters = [n for n, entrant in enumerate(history.entrants) if entrant.first_round == 1]
    group_a = starters[: 2 * ((len(starters) + 3) // 4)]
    return group_a[-1] + 1 if group_a else 0
