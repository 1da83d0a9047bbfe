"""What a round can bring one entrant, and what that is worth."""

from enum import IntEnum
from fractions import Fraction

from pairwright.model.document import ByeKind, Result
from pairwright.model.document.scoring import Scoring
from pairwright.model.points import to_units


class Outcome(IntEnum):
    """In this order: played games, then other rounds with an opponent, then rounds without."""

    WIN = 0
    DRAW = 1
    LOSS = 2
    PENDING = 3
    FORFEIT_WIN = 4
    FORFEIT_DRAW = 5
    FORFEIT_LOSS = 6
    PAIRING_BYE = 7
    FULL_BYE = 8
    HALF_BYE = 9
    ZERO_BYE = 10
    AWAY = 11
    NOT_ENTERED = 12
    UNPAIRED = 13

    @property
    def was_played(self) -> bool:
        return self <= Outcome.LOSS

    @property
    def is_forfeit(self) -> bool:
        return Outcome.FORFEIT_WIN <= self <= Outcome.FORFEIT_LOSS


_OUTCOMES = tuple(Outcome)
# White's outcome, then Black's.
OUTCOMES_OF_RESULT: dict[Result | None, tuple[Outcome, Outcome]] = {
    None: (Outcome.PENDING, Outcome.PENDING),
    "1-0": (Outcome.WIN, Outcome.LOSS),
    "0-1": (Outcome.LOSS, Outcome.WIN),
    "1/2-1/2": (Outcome.DRAW, Outcome.DRAW),
    "0-0": (Outcome.LOSS, Outcome.LOSS),
    "1/2-0": (Outcome.DRAW, Outcome.LOSS),
    "0-1/2": (Outcome.LOSS, Outcome.DRAW),
    "1-1": (Outcome.WIN, Outcome.WIN),
    "1-1/2": (Outcome.WIN, Outcome.DRAW),
    "1/2-1": (Outcome.DRAW, Outcome.WIN),
    "+-": (Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS),
    "-+": (Outcome.FORFEIT_LOSS, Outcome.FORFEIT_WIN),
    "--": (Outcome.FORFEIT_LOSS, Outcome.FORFEIT_LOSS),
    "++": (Outcome.FORFEIT_WIN, Outcome.FORFEIT_WIN),
    "==": (Outcome.FORFEIT_DRAW, Outcome.FORFEIT_DRAW),
}
RESULT_OF_OUTCOMES = {outcomes: result for result, outcomes in OUTCOMES_OF_RESULT.items()}
OUTCOME_OF_BYE: dict[ByeKind, Outcome] = {
    "pairing": Outcome.PAIRING_BYE,
    "full": Outcome.FULL_BYE,
    "half": Outcome.HALF_BYE,
    "zero": Outcome.ZERO_BYE,
}


def outcome_values(scoring: Scoring, *, black: bool = False) -> list[int]:
    """Each outcome's points in units, indexed by `Outcome`."""
    absence = _either(scoring.absence, scoring.zero_bye)
    values = {
        Outcome.WIN: _either(scoring.black_win if black else None, scoring.win),
        Outcome.DRAW: _either(scoring.black_draw if black else None, scoring.draw),
        Outcome.LOSS: _either(scoring.black_loss if black else None, scoring.loss),
        Outcome.FORFEIT_WIN: _either(scoring.forfeit_win, scoring.win),
        Outcome.FORFEIT_DRAW: scoring.draw,
        Outcome.FORFEIT_LOSS: scoring.forfeit_loss,
        Outcome.PAIRING_BYE: _either(scoring.pairing_bye, scoring.win),
        Outcome.FULL_BYE: _either(scoring.full_bye, scoring.win),
        Outcome.HALF_BYE: _either(scoring.half_bye, scoring.draw),
        Outcome.ZERO_BYE: scoring.zero_bye,
        Outcome.AWAY: absence,
        Outcome.NOT_ENTERED: _either(scoring.late_entry, absence),
    }
    return [to_units(values[outcome]) if outcome in values else 0 for outcome in _OUTCOMES]


def _either(value: Fraction | None, default: Fraction) -> Fraction:
    return default if value is None else value
