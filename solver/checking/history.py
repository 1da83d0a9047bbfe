"""Warnings about earlier rounds that broke a rule. They happened, so they are accepted."""

import numpy as np

from pairwright.model.history import NOBODY, History, Ints
from pairwright.model.notices import Notice, Phrase
from pairwright.model.outcomes import Outcome
from pairwright.solver.rules.model import RoundModel
from pairwright.solver.rules.position import Position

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
    byes = (history.outcome == Outcome.PAIRING_BYE.value).sum(axis=0)
    if len(again := (byes > 1).nonzero()[0]):
        warnings.append(PAST_SECOND_BYE(**_who(history, again)))
    is_limited = model.must_have is not None and model.must_have.any()
    if is_limited and len(broken := _broke_colour_limits(model.position)):
        warnings.append(PAST_COLOURS(**_who(history, broken)))
    return warnings


def left_out(history: History) -> list[Notice]:
    unpaired = history.outcome == Outcome.UNPAIRED.value
    return [
        LEFT_OUT(round=row + 1, **_who(history, np.flatnonzero(unpaired[row])))
        for row in unpaired.any(axis=1).nonzero()[0].tolist()
    ]


def _rematches(history: History) -> list[Notice]:
    opponent = np.where(history.played, history.opponent, NOBODY)
    ordered = np.sort(opponent, axis=0)
    again = (ordered[1:] == ordered[:-1]) & (ordered[1:] > np.arange(len(history.entrants)))
    found = []
    for step, entrant in zip(*(each.tolist() for each in again.nonzero()), strict=True):
        pair = [entrant, int(ordered[step, entrant])]
        first, second = history.names(pair)
        round = int(opponent[:, entrant].argsort(kind="stable")[step + 1]) + 1
        found.append(PAST_REMATCH(first=first, second=second, round=round, ids=history.ids(pair)))
    return found


def _broke_colour_limits(position: Position) -> Ints:
    colours = position.colours
    too_wide = np.abs(position.colours_by_round.cumsum(axis=0)) > 2
    third_time = np.abs(colours[2:] + colours[1:-1] + colours[:-2]) == 3
    return np.flatnonzero((too_wide | third_time).any(axis=0))


def _who(history: History, entrants: Ints) -> dict[str, list[str]]:
    return {"players": history.names(entrants), "ids": history.ids(entrants)}
