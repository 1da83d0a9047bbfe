"""What the names in a caller's expression stand for, as arrays by entrant."""

from decimal import Decimal, InvalidOperation
from fractions import Fraction

import numpy as np

from pairwright.model.history import NOBODY, Ints
from pairwright.model.outcomes import Outcome
from pairwright.model.points import UNIT
from pairwright.ratings.rank import parse_rank
from pairwright.solver.rules.position import Position
from pairwright.solver.rules.rationals import Rationals
from pairwright.solver.rules.separations import plain

FROM_RESULTS = frozenset({"score", "place", "games", "wins", "byes", "floats", "colour_balance"})
_RATING_DECIMALS, _LABEL_DECIMALS, _LABEL_DIGITS = 4, 6, 12


def numbers(position: Position, name: str) -> Rationals:
    history, outcome = position.history, position.history.outcome
    match name:
        case "rating":
            ratings = [entrant.rating for entrant in history.entrants]
            return Rationals.of([None if r is None else _exact(r) for r in ratings])
        case "rank":
            ranks = [entrant.rank for entrant in history.entrants]
            return Rationals.of([Fraction(parse_rank(r).index) if r else None for r in ranks])
        case "score":
            return Rationals.whole(position.score, UNIT)
        case "seed":
            values = np.arange(len(position.score)) + 1
        case "place":
            values = position.place + 1
        case "games":
            values = history.played.sum(axis=0)
        case "wins":
            values = (outcome == Outcome.WIN).sum(axis=0)
        case "byes":
            values = ((outcome >= Outcome.PAIRING_BYE) & (outcome <= Outcome.ZERO_BYE)).sum(axis=0)
        case "floats":
            values = np.abs(position.floats).sum(axis=0)
        case _:
            values = position.colour_difference
    return Rationals.whole(values)


def meetings(position: Position, name: str, a: Ints, b: Ints) -> Rationals:
    """Rounds since a meeting that never was are missing. No table of all pairs is kept."""
    history, is_count = position.history, name == "times_met"
    found, others = np.zeros(np.broadcast_shapes(a.shape, b.shape), np.int8), b.astype(np.int16)
    opponents = np.where(history.played, history.opponent, NOBODY).astype(np.int16)
    for round, opponent in enumerate(opponents, 1):
        if is_count:
            found += opponent[a] == others
        else:
            found[opponent[a] == others] = position.round - round
    return Rationals(found.astype(np.int64), position.round, known=is_count or found > 0)


class Texts:
    """Gives each text a code, so that texts compare as numbers do. A blank one is missing."""

    def __init__(self) -> None:
        self._codes: dict[str, int] = {}

    def code(self, text: str) -> int:
        folded = plain(text)
        return self._codes.setdefault(folded, len(self._codes)) if folded else NOBODY

    def as_numbers(self, codes: set[int]) -> tuple[Rationals, Ints]:
        """By code, each of these texts as a number, and the codes of those that are none."""
        values = [_number_in(text) if n in codes else None for text, n in self._codes.items()]
        unreadable = [n for n, value in enumerate(values) if value is None and n in codes]
        return Rationals.of([*values, None]), np.array(unreadable, dtype=np.int64)


def _exact(rating: float) -> Fraction:
    return round(Fraction(rating), _RATING_DECIMALS)


def _number_in(text: str) -> Fraction | None:
    try:
        value = Decimal(text)
    except InvalidOperation:
        return None
    if not value.is_finite() or value.adjusted() >= _LABEL_DIGITS:
        return None
    return Fraction(round(value, _LABEL_DECIMALS))
