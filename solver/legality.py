"""Checks a round against the hard rules. It shares no code with the back ends."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from pairwright.model.history import BLACK, WHITE
from pairwright.model.notices import Notice, Phrase
from pairwright.solver.handicap import stones_given
from pairwright.solver.limit_check import broken_limits
from pairwright.solver.position import Position
from pairwright.solver.rules import Rules, about
from pairwright.solver.seating import Seating

SEATED_TWICE = Phrase("seated-twice", "{player} is paired more than once.")
NOT_PRESENT = Phrase("not-present", "{player} is paired, but is not playing in this round.")
NOT_SEATED = Phrase("not-seated", "{player} has neither an opponent nor a bye.")
SEVERAL_BYES = Phrase("several-byes", "{players} all have the pairing bye. Only one may.")
SECOND_BYE = Phrase(
    "second-bye", "{player} has the pairing bye after a bye or a win without playing."
)
NEEDS_WHITE = Phrase("needs-white", "{player} has Black, but the colour limits require White.")
NEEDS_BLACK = Phrase("needs-black", "{player} has White, but the colour limits require Black.")
FORCED_PAIR_MISSING = Phrase("forced-pair-missing", "{first} and {second} must meet, but do not.")
FORCED_BYE_MISSING = Phrase("forced-bye-missing", "{player} must have the pairing bye.")


@dataclass(frozen=True)
class Breach:
    rule: str
    notice: Notice
    is_forced: bool = False
    """The arbiter asked for it, so it is a warning and no fault."""
    is_wrong_colour: bool = False


def breaches(position: Position, rules: Rules, seating: Seating) -> list[Breach]:
    """Every hard rule that the round breaks."""
    found = _seat_breaches(position, seating) + _decision_breaches(position, seating)
    white, black = seating.games.T
    for rule in rules.pairs:
        for a, b in seating.games[rule.forbids(white, black)].tolist():
            found.append(Breach(rule.name, rule.explain(a, b), _is_forced(position, a, b)))
    found += _colour_breaches(position, rules, seating)
    found += [Breach("round-limit", notice) for notice in broken_limits(position, seating)]
    for entrant in seating.byes:
        if not rules.may_take_bye[entrant]:
            notice = _of(SECOND_BYE, position, entrant)
            found.append(Breach("second-bye", notice, entrant == position.forced_bye))
    return found


def _seat_breaches(position: Position, seating: Seating) -> list[Breach]:
    is_swiss = position.tournament.is_swiss
    seats = Counter(seating.games.ravel().tolist() + seating.byes + seating.resting)
    present = set(position.present.tolist())
    faults = [(SEATED_TWICE, entrant) for entrant, count in seats.items() if count > 1]
    if is_swiss:
        faults += [(NOT_PRESENT, entrant) for entrant in sorted(seats.keys() - present)]
        faults += [(NOT_SEATED, entrant) for entrant in sorted(present - seats.keys())]
    notices = [_of(phrase, position, entrant) for phrase, entrant in faults]
    if is_swiss and len(seating.byes) > 1:
        notices.append(SEVERAL_BYES(players=position.history.names(seating.byes)))
    return [Breach("one-seat-each", notice) for notice in notices]


def _decision_breaches(position: Position, seating: Seating) -> list[Breach]:
    notices = []
    if position.forced:
        pairs = {(min(pair), max(pair)) for pair in seating.games.tolist()}
        missing = [pair for pair in position.forced if pair not in pairs]
        notices = [FORCED_PAIR_MISSING(**about(position, *pair)) for pair in missing]
    if position.forced_bye is not None and position.forced_bye not in seating.byes:
        notices.append(_of(FORCED_BYE_MISSING, position, position.forced_bye))
    return [Breach("forced", notice) for notice in notices]


def _colour_breaches(position: Position, rules: Rules, seating: Seating) -> list[Breach]:
    """Wrong colours in pairs that could have had right ones. A clash is a pair rule's to judge."""
    needs = rules.must_have[seating.games]
    wrong = (needs == np.array([BLACK, WHITE])) & (needs[:, :1] != needs[:, 1:])
    if position.tournament.game == "go" and wrong.any():
        wrong &= (stones_given(position, seating.games) == 0)[:, None]
    found = []
    for board, side in np.argwhere(wrong).tolist():
        pair = seating.games[board].tolist()
        notice = _of(NEEDS_WHITE if side else NEEDS_BLACK, position, pair[side])
        found.append(
            Breach("colour-limit", notice, _is_forced(position, *pair), is_wrong_colour=True)
        )
    return found


def _is_forced(position: Position, a: int, b: int) -> bool:
    return (min(a, b), max(a, b)) in position.forced


def _of(phrase: Phrase, position: Position, entrant: int) -> Notice:
    return phrase(player=position.name(entrant), ids=position.history.ids([entrant]))
