"""How far a section has come."""

from contextlib import suppress

from pairwright.model.berger import schedule_of
from pairwright.model.brackets import bracket_of
from pairwright.model.document import Tournament
from pairwright.model.matches import MatchScorer
from pairwright.model.notices import Refusal


def pending_games(tournament: Tournament) -> int:
    games = [game for round in tournament.rounds for game in round.games if game.result is None]
    if not tournament.teams:
        return len(games)
    scorer = MatchScorer(tournament)
    return sum(scorer.score(match).result is None for match in games)


def is_finished(tournament: Tournament) -> bool:
    """A Swiss without `total_rounds` never is, nor a schedule that its rounds have left."""
    paired, system = tournament.rounds_paired, tournament.system_info
    if not paired or pending_games(tournament):
        return False
    with suppress(Refusal):
        if system.is_knockout:
            return bracket_of(tournament).is_finished
        length = schedule_of(tournament).length if system.is_round_robin else None
        return paired >= (length or tournament.total_rounds or paired + 1)
    return False
