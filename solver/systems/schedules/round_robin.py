"""`round-robin`: the next round of the Berger table, whatever results are still to come."""

from dataclasses import replace

from pairwright.model.berger import Schedule, schedule_of
from pairwright.model.notices import Notice, Phrase, Refusal
from pairwright.solver.position import Position
from pairwright.solver.seating import Seating, as_rows
from pairwright.solver.systems.schedules.fixed import ScheduleComplete, check_draw, fixed_system

GAME_FORFEITED = Phrase(
    "game-forfeited",
    "{player} is away in round {round}, so their game is entered as a forfeit. "
    "Clear the result if it is only postponed.",
)


class OffSchedule(Refusal):
    code = "off-schedule"
    message = (
        "Round {round} has {first} against {second}, but the Berger table does not. Enter each "
        "game in the round for which it was scheduled, and check the `schedule` settings."
    )


def _seat(position: Position) -> tuple[Seating, list[Notice]]:
    """Whoever is away keeps their number and their games, so that nobody else's games move."""
    schedule, round, history = schedule_of(position.tournament), position.round, position.history
    warnings = check_draw(position, schedule.numbers, schedule.length)
    if round > schedule.length:
        raise ScheduleComplete(rounds=schedule.length)
    if round > position.tournament.rounds_paired:
        _refuse_strays(position, schedule)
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


def _refuse_strays(position: Position, schedule: Schedule) -> None:
    """To go on after a game off the table would have some meet twice and others never."""
    index = position.history.index
    for number, round in enumerate(position.tournament.rounds[: position.round - 1], 1):
        due = {frozenset(pair) for pair in schedule.pairs(number)}
        for board, game in enumerate(round.games):
            if frozenset((game.white, game.black)) not in due:
                raise OffSchedule(
                    field=f"rounds[{number - 1}].games[{board}]",
                    round=number,
                    first=position.name(index[game.white]),
                    second=position.name(index[game.black]),
                    ids=[game.white, game.black],
                )


SYSTEM = fixed_system(_seat)
