"""What fixed schedules share. There is nothing to search for, and no decision can move a game."""

from abc import abstractmethod
from collections.abc import Collection

from pairwright.model.edits.fixed_schedules import AgainstSchedule
from pairwright.model.notices import Notice, Phrase, Refusal
from pairwright.model.verdicts import Measure
from pairwright.solver.rules.hard_rules import forbidden_pairs
from pairwright.solver.rules.model import RoundModel
from pairwright.solver.rules.position import Position
from pairwright.solver.rules.rule import about
from pairwright.solver.rules.seating import Seating
from pairwright.solver.systems.procedure import Procedure, Search, Shortfall, Solution, Values

THE_SCHEDULE = Phrase("title-schedule", "the schedule")
COUNTS_SCHEDULE = Phrase("counts-schedule", "The number of scheduled games that are missing.")
NOT_DRAWN = Phrase(
    "not-drawn", "The draw was made without {players}, and a published schedule is not redrawn."
)
SCHEDULE_OVERRULES = Phrase(
    "schedule-overrules",
    "{first} and {second} should be kept apart, but the schedule has them meet in round {round}.",
)
SCHEDULE_CUT_SHORT = Phrase(
    "schedule-cut-short", "The schedule needs {rounds} rounds, but the event is set to {total}."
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


def round_model(position: Position) -> RoundModel:
    """No rule binds a schedule. The arbiter is told where it overrules a forbidden pair."""

    def overruled(seating: Seating) -> list[Notice]:
        return [
            SCHEDULE_OVERRULES(**about(position, a, b), round=position.round)
            for rule in forbidden_pairs(position)
            for a, b in seating.games[rule.forbids(*seating.games.T)].tolist()
        ]

    return RoundModel(position, remarks=[overruled])


class FixedSchedule(Procedure):
    @abstractmethod
    def seat(self) -> tuple[Seating, list[Notice]]:
        """The round as the schedule has it, and what to say about it."""

    def solve(self, search: Search) -> Solution:
        seating, warnings = self.seat()
        _refuse_contrary_decisions(self.position, seating)
        return Solution(seating, {"schedule": 0}, ["schedule"], warnings=warnings)

    def measure(self, seating: Seating) -> Values:
        return {"schedule": len(_missing(seating, self.seat()[0]))}

    def measures(self) -> list[Measure]:
        return [Measure(name="schedule", title=THE_SCHEDULE(), counts=COUNTS_SCHEDULE())]

    def shortfall(self, worse: Seating, better: Seating) -> Shortfall | None:
        missing = _missing(worse, better)
        phrase = SCHEDULED_GAME_MISSING if missing else GAME_NOT_SCHEDULED
        if not (pairs := missing or _missing(better, worse)):
            return None
        reasons = [phrase(**about(self.position, a, b)) for a, b in pairs]
        return Shortfall("schedule", [entrant for pair in pairs for entrant in pair], reasons)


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


def _missing(played: Seating, due: Seating) -> list[tuple[int, int]]:
    return sorted(_pairs(due) - _pairs(played))


def _pairs(seating: Seating) -> set[tuple[int, int]]:
    return {(min(pair), max(pair)) for pair in seating.games.tolist()}
