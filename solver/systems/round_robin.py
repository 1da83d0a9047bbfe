"""`round-robin`: the next round of the Berger table, whatever results are still to come."""

from dataclasses import replace

from pairwright.model.berger import Schedule, refuse_strays, schedule_of
from pairwright.model.notices import Notice, Phrase
from pairwright.solver.rules.position import Position
from pairwright.solver.rules.seating import Seating, as_rows
from pairwright.solver.systems.fixed_schedule import (
    FixedSchedule,
    ScheduleComplete,
    check_draw,
    round_model,
)
from pairwright.solver.systems.procedure import System

GAME_FORFEITED = Phrase(
    "game-forfeited",
    "{player} is away in round {round}, so their game is entered as a forfeit. "
    "Clear the result if it is only postponed.",
)


def _seat(position: Position) -> tuple[Seating, list[Notice]]:
    """Whoever is away keeps their number and their games, so that nobody else's games move."""
    schedule, round, history = schedule_of(position.tournament), position.round, position.history
    warnings = check_draw(position, schedule.numbers, schedule.length)
    if round > schedule.length:
        raise ScheduleComplete(rounds=schedule.length)
    if round > position.tournament.rounds_paired:
        refuse_strays(position.tournament, schedule)
    schedule = _as_it_stood(position, schedule)
    games = as_rows((history.index[a], history.index[b]) for a, b in schedule.pairs(round))
    away = sorted(set(games.ravel().tolist()) - set(position.present.tolist()))
    warnings += [
        GAME_FORFEITED(player=position.name(entrant), round=round, ids=history.ids([entrant]))
        for entrant in away
    ]
    return Seating(games, resting=[history.index[id] for id in schedule.resting(round)]), warnings


def _as_it_stood(position: Position, schedule: Schedule) -> Schedule:
    """In a round posted before a late entry took the last number, that number was free."""
    history, (*others, last) = position.history, schedule.numbers
    if len(others) % 2 == 0 or position.round > position.tournament.rounds_paired:
        return schedule
    games = position.tournament.rounds[position.round - 1].games
    is_seated = any(last in (game.white, game.black) for game in games)
    if is_seated or history.entrants[history.index[last]].first_round <= position.round:
        return schedule
    return replace(schedule, numbers=others)


class RoundRobin(FixedSchedule):
    def seat(self) -> tuple[Seating, list[Notice]]:
        return _seat(self.position)


SYSTEM = System(round_model, RoundRobin)
