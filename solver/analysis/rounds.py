"""What every analysis needs: the round in question."""

from pairwright.model.document import Round, Tournament
from pairwright.model.errors import UnknownPlayer
from pairwright.model.history import history_of
from pairwright.model.notices import Refusal
from pairwright.model.outcomes import Outcome
from pairwright.solver.checking.replay import Board
from pairwright.solver.rules.position import Position
from pairwright.solver.rules.seating import Seating


class FixedSchedule(Refusal):
    code = "fixed-schedule"
    message = (
        "The system “{system_words}” follows a fixed schedule, so there is no choice of pairs to "
        "compare, explain or repair. Check its rounds instead, and enter a forfeit for whoever "
        "is absent."
    )


class SameEntrantTwice(Refusal):
    code = "same-entrant-twice"
    message = "{player} is named twice. Name two different players or teams."


def round_in_question(tournament: Tournament, round: int | None) -> int:
    """By default the next round, or the last while that is being played or ends the event."""
    if not tournament.is_swiss:
        title = tournament.system_info.title
        raise FixedSchedule(field="system", system=tournament.system, system_words=title)
    if round is not None:
        return round
    last = tournament.rounds_paired
    if last == tournament.total_rounds:
        return last
    is_running = (history_of(tournament).outcome[-1:] == Outcome.PENDING).any()
    return last if is_running else last + 1


def as_played(tournament: Tournament, round: int) -> Round | None:
    return tournament.rounds[round - 1] if round <= tournament.rounds_paired else None


def number_of(position: Position, id: str, field: str) -> int:
    if id not in position.history.index:
        raise UnknownPlayer(field=field, id=id)
    return position.history.index[id]


def boards_of(position: Position, seating: Seating) -> list[Board]:
    """White and Black of each game, then the pairing bye."""
    ids = [entrant.id for entrant in position.history.entrants]
    games: list[Board] = [(ids[white], ids[black]) for white, black in seating.games.tolist()]
    return games + [(ids[entrant], None) for entrant in seating.byes]
