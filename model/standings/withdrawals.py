"""Who has left the event, and whose games therefore count for nobody."""

from dataclasses import replace

import numpy as np

from pairwright.model import berger
from pairwright.model.history import NOBODY, Flags, History
from pairwright.model.notices import Notice, Phrase
from pairwright.model.outcomes import Outcome

GAMES_ANNULLED = Phrase(
    "games-annulled",
    "The games of {players} count for nobody in the standings, because they withdrew with fewer "
    "than half of their games played. Those that were played are still rated.",
)


def has_left(history: History) -> Flags:
    """Who had withdrawn by then. After the latest round, those not to be paired again too."""
    tournament, rounds = history.tournament, history.rounds
    by = rounds + (tournament.rounds_paired <= rounds != tournament.total_rounds)
    left = np.zeros(len(history.entrants), dtype=np.bool_)
    for number, entrant in enumerate(history.entrants):
        for span in entrant.away:
            left[number] |= span.last_round is None and span.first_round <= by
    return left


def left_early(history: History) -> Flags:
    """FIDE C.05 6.6: those who left a round robin with under half of their games played."""
    tournament = history.tournament
    usual = "annulled" if tournament.game_info.follows_fide else "counted"
    applies = (tournament.standings.early_withdrawals or usual) == "annulled"
    if not (applies and tournament.system_info.is_round_robin):
        return np.zeros(len(history.entrants), dtype=np.bool_)
    left: Flags = has_left(history) & (history.opponent != NOBODY).any(axis=0)
    if left.any():
        schedule = berger.schedule_of(tournament)
        left &= 2 * history.played.sum(axis=0) < (len(schedule.numbers) - 1) * schedule.cycles
    return left


def without_games_of(history: History, left: Flags) -> tuple[History, list[Notice]]:
    """The history in which each game against those who `left` is a round of rest."""
    if not left.any():
        return history, []
    void = (history.opponent != NOBODY) & (left | left[history.opponent])
    blank = {"opponent": NOBODY, "outcome": int(Outcome.ZERO_BYE)}
    blank |= dict.fromkeys(("colour", "handicap", "points", "secondary"), 0)
    arrays = {name: np.where(void, value, getattr(history, name)) for name, value in blank.items()}
    who = np.flatnonzero(left)
    warning = GAMES_ANNULLED(players=history.names(who), ids=history.ids(who))
    return replace(history, **arrays), [warning]  # type: ignore[arg-type]
