"""Warnings about earlier rounds that broke a rule. They happened, so they are accepted."""

import numpy as np

from pairwright.model.history import NOBODY, History, Ints
from pairwright.model.notices import Notice, Phrase
from pairwright.model.outcomes import Outcome
from pairwright.solver.rules.model import RoundModel

LEFT_OUT = Phrase(
    "left-out", "Round {round} has no game or bye for {players}, who score nothing in it."
)
PAST_REMATCH = Phrase("past-rematch", "{first} and {second} met again in round {round}.")
PAST_SECOND_BYE = Phrase("past-second-bye", "{players} had more than one pairing bye.")
PAST_COLOURS = Phrase("past-colour-limit", "The colours of {players} have broken a colour limit.")


def history_warnings(model: RoundModel) -> list[Notice]:
    history = model.position.history
    if history.tournament.pairing.rematches != "never":
        return left_out(history)
    warnings = left_out(history) + _rematches(history)
    if len(again := np.flatnonzero((history.outcome == Outcome.PAIRING_BYE).sum(axis=0) > 1)):
        warnings.append(PAST_SECOND_BYE(**_who(history, again)))
    is_limited = model.must_have is not None and model.must_have.any()
    if is_limited and len(broken := _broke_colour_limits(history)):
        warnings.append(PAST_COLOURS(**_who(history, broken)))
    return warnings


def left_out(history: History) -> list[Notice]:
    unpaired = history.outcome == Outcome.UNPAIRED
    return [
        LEFT_OUT(round=row + 1, **_who(history, np.flatnonzero(unpaired[row])))
        for row in np.flatnonzero(unpaired.any(axis=1)).tolist()
    ]


def _rematches(history: History) -> list[Notice]:
    opponent = np.where(history.played, history.opponent, NOBODY)
    rows = np.argsort(opponent, axis=0, kind="stable")
    ordered = np.take_along_axis(opponent, rows, axis=0)
    again = (ordered[1:] == ordered[:-1]) & (ordered[1:] > np.arange(len(history.entrants)))
    found = []
    for step, entrant in np.argwhere(again).tolist():
        pair = [entrant, int(ordered[step, entrant])]
        first, second = history.names(pair)
        round = int(rows[step + 1, entrant]) + 1
        found.append(PAST_REMATCH(first=first, second=second, round=round, ids=history.ids(pair)))
    return found


def _broke_colour_limits(history: History) -> Ints:
    colours = history.colour * (history.played & (history.handicap == 0))
    broken = (np.abs(np.cumsum(colours, axis=0)) > 2).any(axis=0)
    closed_up = np.take_along_axis(colours, np.argsort(colours == 0, axis=0, kind="stable"), axis=0)
    broken |= (np.abs(closed_up[2:] + closed_up[1:-1] + closed_up[:-2]) == 3).any(axis=0)
    return np.flatnonzero(broken)


def _who(history: History, entrants: Ints) -> dict[str, list[str]]:
    return {"players": history.names(entrants), "ids": history.ids(entrants)}
