"""Hard rules. Each is written once, and serves the solver, the checker and the explanations."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from pairwright.model.history import WHITE, Flags, Ints
from pairwright.model.notices import Notice, Phrase
from pairwright.model.outcomes import Outcome
from pairwright.solver.colours import ABSOLUTE, preferences
from pairwright.solver.position import Position

REMATCH = Phrase("rematch", "{first} and {second} already met in round {met_in}.")
FORBIDDEN_PAIR = Phrase("forbidden-pair", "{first} and {second} may not meet in round {round}.")
BOTH_NEED_WHITE = Phrase("both-need-white", "{first} and {second} must both have White.")
BOTH_NEED_BLACK = Phrase("both-need-black", "{first} and {second} must both have Black.")


@dataclass(frozen=True, eq=False)
class PairRule:
    """Removes pairs. `forbids` broadcasts: it takes a list of pairs, or a column and a row."""

    name: str
    forbids: Callable[[Ints, Ints], Flags]
    explain: Callable[[int, int], Notice]


@dataclass(frozen=True, eq=False)
class Rules:
    """Everything that a legal round must respect."""

    pairs: list[PairRule]
    may_take_bye: Flags
    must_have: Ints
    """The colour that each entrant must have in an even game, or 0."""

    def forbids(self, a: Ints, b: Ints) -> Flags:
        forbidden: Flags = a == b
        for rule in self.pairs:
            forbidden |= rule.forbids(a, b)
        return forbidden


def no_rematch(position: Position, meetings: Flags | None = None) -> PairRule:
    """Nobody plays an opponent twice. Unless `meetings` says so, a forfeit is not a meeting."""
    history = position.history
    meetings = history.played if meetings is None else meetings
    rows, entrants = np.nonzero(meetings)
    met = np.zeros((len(history.entrants),) * 2, dtype=bool)
    met[entrants, history.opponent[rows, entrants]] = True

    def explain(a: int, b: int) -> Notice:
        row = np.argmax(meetings[:, a] & (history.opponent[:, a] == b))
        return REMATCH(**about(position, a, b), met_in=int(row) + 1)

    return PairRule("rematch", lambda a, b: met[a, b], explain)


def no_forbidden_pair(position: Position) -> list[PairRule]:
    """The organiser's forbidden groups, where this round has any."""
    groups = [g for g in position.tournament.forbidden_pairs if g.covers(position.round)]
    if not groups:
        return []
    index = position.history.index
    apart = np.zeros((len(index),) * 2, dtype=bool)
    for group in groups:
        members = np.array([index[id] for id in group.players])
        apart[np.ix_(members, members)] = True

    def explain(a: int, b: int) -> Notice:
        return FORBIDDEN_PAIR(**about(position, a, b), round=position.round)

    return [PairRule("forbidden-pair", lambda a, b: apart[a, b], explain)]


def absolute_colours(position: Position) -> Ints:
    """The colour that keeps a difference within ±2 and avoids a third in a row, or 0."""
    wishes = preferences(position)
    return np.where(wishes.strength == ABSOLUTE, wishes.wants, 0)


def no_colour_clash(position: Position, must_have: Ints) -> PairRule:
    """Two entrants who must have the same colour do not meet."""
    small = must_have.astype(np.int8)

    def explain(a: int, b: int) -> Notice:
        phrase = BOTH_NEED_WHITE if must_have[a] == WHITE else BOTH_NEED_BLACK
        return phrase(**about(position, a, b))

    return PairRule("colour-limit", lambda a, b: small[a] * small[b] > 0, explain)


def may_take_bye(position: Position) -> Flags:
    """C.04.1 article 4: not after a pairing bye, nor after a win's points without playing."""
    history = position.history
    unplayed_win = ~history.played & (history.points >= history.values[Outcome.WIN])
    barred = np.isin(history.outcome, (Outcome.PAIRING_BYE, Outcome.FORFEIT_WIN, Outcome.FULL_BYE))
    eligible: Flags = ~(barred | unplayed_win).any(axis=0)
    return eligible


def about(position: Position, a: int, b: int) -> dict[str, object]:
    """The parameters that every notice about a pair has."""
    ids = position.history.ids([a, b])
    return {"first": position.name(a), "second": position.name(b), "ids": ids}
