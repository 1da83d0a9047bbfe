"""What fixed schedules share. There is nothing to search for, and no decision can move a game."""

from collections.abc import Callable, Collection
from dataclasses import replace

import numpy as np

from pairwright.model.edits.fixed_schedules import AgainstSchedule
from pairwright.model.notices import Notice, Phrase, Refusal
from pairwright.solver.position import Position
from pairwright.solver.rules import Rules, about, no_forbidden_pair
from pairwright.solver.seating import Seating
from pairwright.solver.separations import separations
from pairwright.solver.system import Search, Shortfall, Solution, System

NOT_DRAWN = Phrase(
    "not-drawn", "The draw was made without {players}, and a published schedule is not redrawn."
)
SCHEDULE_OVERRULES = Phrase(
    "schedule-overrules",
    "{first} and {second} should be kept apart, but the schedule has them meet in round {round}.",
)
SCHEDULE_CUT_SHORT = Phrase(
    "schedule-cut-short", "The schedule needs {rounds} rounds, but total_rounds is {total}."
)
SCHEDULED_GAME_MISSING = Phrase(
    "scheduled-game-missing", "The schedule has {first} against {second} in this round."
)
GAME_NOT_SCHEDULED = Phrase(
    "game-not-scheduled", "The schedule does not have {first} against {second} in this round."
)


class ScheduleComplete(Refusal):
    code = "schedule-complete"
    message = "The schedule ended with round {rounds}, so there is nothing left to pair."


class TooFewToSchedule(Refusal):
    code = "too-few-to-schedule"
    message = "A schedule needs at least two entrants, and the draw has {count}. Enter more."


def fixed_system(seat: Callable[[Position], tuple[Seating, list[Notice]]]) -> System:
    """The system whose rounds `seat` reads off a schedule."""

    def solve(position: Position, rules: Rules, search: Search) -> Solution:
        seating, warnings = seat(position)
        _refuse_contrary_decisions(position, seating)
        return Solution(seating, {"schedule": 0}, warnings=warnings + _overruled(position, seating))

    def measure(position: Position, seating: Seating) -> dict[str, int]:
        return {"schedule": len(_missing(seating, seat(position)[0]))}

    return System(_no_rules, solve, measure, _shortfall)


def check_draw(position: Position, drawn: Collection[str], rounds: int) -> list[Notice]:
    """Warnings about a draw that takes so many rounds. One without a game is refused."""
    if len(drawn) < 2:
        raise TooFewToSchedule(count=len(drawn))
    history, total = position.history, position.tournament.total_rounds
    numbered = {history.index[id] for id in drawn}
    warnings = []
    if late := [entrant for entrant in position.present.tolist() if entrant not in numbered]:
        warnings.append(NOT_DRAWN(players=history.names(late), ids=history.ids(late)))
    if total and total < rounds:
        warnings.append(SCHEDULE_CUT_SHORT(rounds=rounds, total=total))
    return warnings


def _no_rules(position: Position) -> Rules:
    count = len(position.history.entrants)
    return Rules([], np.ones(count, dtype=bool), np.zeros(count, dtype=np.int64))


def _refuse_contrary_decisions(position: Position, seating: Seating) -> None:
    """A zero-point bye is only an absence. Any other would replace a game that is due."""
    history, pairs = position.history, _pairs(seating)
    contrary = [list(pair) for pair in position.forced if pair not in pairs]
    if position.forced_bye is not None and position.forced_bye not in seating.byes:
        contrary.append([position.forced_bye])
    if position.round > position.tournament.rounds_paired:
        contrary += [[history.index[bye.player]] for bye in position.excused if bye.kind != "zero"]
    if contrary:
        entrants = contrary[0]
        raise AgainstSchedule(
            players=history.names(entrants), ids=history.ids(entrants), round=position.round
        )


def _overruled(position: Position, seating: Seating) -> list[Notice]:
    wishes = no_forbidden_pair(position) + [apart.as_rule() for apart in separations(position)]
    clashes = replace(_no_rules(position), pairs=wishes).forbids(*seating.games.T)
    return [
        SCHEDULE_OVERRULES(**about(position, a, b), round=position.round)
        for a, b in seating.games[clashes].tolist()
    ]


def _shortfall(position: Position, played: Seating, due: Seating) -> Shortfall | None:
    missing = _missing(played, due)
    phrase = SCHEDULED_GAME_MISSING if missing else GAME_NOT_SCHEDULED
    if not (pairs := missing or _missing(due, played)):
        return None
    reasons = [phrase(**about(position, a, b)) for a, b in pairs]
    return Shortfall("schedule", [entrant for pair in pairs for entrant in pair], reasons)


def _missing(played: Seating, due: Seating) -> list[tuple[int, int]]:
    return sorted(_pairs(due) - _pairs(played))


def _pairs(seating: Seating) -> set[tuple[int, int]]:
    return {(min(pair), max(pair)) for pair in seating.games.tolist()}
