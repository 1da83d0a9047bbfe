"""Which rounds a table counts, and whether they are finished."""

from pairwright.model.document import Tournament
from pairwright.model.errors import NoSuchRound
from pairwright.model.history import History, history_of
from pairwright.model.mcmahon import with_planned_rounds
from pairwright.model.notices import Notice, Phrase

PROVISIONAL = Phrase(
    "results-missing",
    "These figures are provisional. Games without a result: {games}, the first in round {round}.",
)


def last_round(tournament: Tournament, round: int | None) -> int:
    """The round asked for, else the last one paired. Round 0 is the start.

    Go alone has a value for a round not yet paired, so only there may a planned round be named.
    """
    last = paired = tournament.rounds_paired
    if tournament.game_info.counts_wins:
        last = max(paired, tournament.total_rounds or 0)
    if round is not None and not 0 <= round <= last:
        raise NoSuchRound(field="round", round=round, first=0, last=last)
    return paired if round is None else round


def history_after(tournament: Tournament, round: int) -> History:
    history = history_of(tournament)
    return with_planned_rounds(history, round) if round > history.rounds else history.until(round)


def results_missing(tournament: Tournament, round: int) -> list[Notice]:
    """One warning if any game or board up to that round is pending."""
    pending = [
        number
        for number, each in enumerate(tournament.rounds[:round], 1)
        for game in each.games
        if game.result is None
        for result in [board.result for board in game.boards] or [None]
        if result is None
    ]
    return [PROVISIONAL(games=len(pending), round=pending[0])] if pending else []
