"""Checks a round against a model's hard rules, by counting. It shares no code with the engines."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from pairwright.model.document import Round
from pairwright.model.handicap import stones_given
from pairwright.model.history import BLACK, WHITE
from pairwright.model.notices import Notice, Phrase
from pairwright.solver.rules.colours import side
from pairwright.solver.rules.hard_rules import colour_limits_title
from pairwright.solver.rules.model import RoundModel
from pairwright.solver.rules.position import Position
from pairwright.solver.rules.rule import about, who
from pairwright.solver.rules.seating import Seating

FORCED = "forced"

ONE_SEAT_EACH = Phrase("title-one-seat-each", "one seat for everyone")
DECISIONS = Phrase("title-forced", "the arbiter's forced pairs and byes")
SEATED_TWICE = Phrase("seated-twice", "{player} is paired more than once.")
NOT_PRESENT = Phrase("not-present", "{player} is paired, but is not playing in this round.")
NOT_SEATED = Phrase("not-seated", "{player} has neither an opponent nor a bye.")
SEVERAL_BYES = Phrase("several-byes", "{players} all have the pairing bye. Only one may.")
NEEDS = {
    WHITE: Phrase("needs-white", "{player} has {other}, but must have {side} in this round."),
    BLACK: Phrase("needs-black", "{player} has {other}, but must have {side} in this round."),
}
FORCED_PAIR_MISSING = Phrase("forced-pair-missing", "{first} and {second} must meet, but do not.")
FORCED_BYE_MISSING = Phrase("forced-bye-missing", "{player} must have the pairing bye.")


@dataclass(frozen=True)
class Breach:
    rule: str
    title: Notice
    notice: Notice
    is_forced: bool = False
    """The arbiter asked for it, so it is a warning and no fault."""
    is_wrong_colour: bool = False


def breaches(model: RoundModel, seating: Seating, record: Round | None = None) -> list[Breach]:
    """Every hard rule that the round breaks. Colours that its `record` leaves open are right."""
    position = model.position
    found = _seat_breaches(position, seating) + _decision_breaches(position, seating)
    found += [
        Breach(rule.name, rule.title, rule.explain(a, b), _is_forced(position, a, b))
        for rule in model.pair_rules
        for a, b in seating.games[rule.forbids(*seating.games.T)].tolist()
    ]
    games = record.games if record else []
    colourless = {id for g in games if not g.has_colours for id in (g.white, g.black)}
    wrong = _colour_breaches(model, seating)
    found += [breach for breach in wrong if not colourless.issuperset(breach.notice.params["ids"])]
    found += [
        Breach(limit.name, limit.title, notice)
        for limit in model.limits
        for notice in limit.breaches(seating)
    ]
    return found + [
        Breach(rule.name, rule.title, rule.explain(entrant), entrant == position.forced_bye)
        for rule in model.bye_rules
        for entrant in seating.byes
        if rule.bars[entrant]
    ]


def _seat_breaches(position: Position, seating: Seating) -> list[Breach]:
    is_swiss = position.tournament.is_swiss
    seated = seating.games.ravel().tolist() + seating.byes + seating.resting
    if sorted(seated) == position.present.tolist() and len(seating.byes) <= 1:
        return []
    seats, present = Counter(seated), set(position.present.tolist())
    faults = [(SEATED_TWICE, entrant) for entrant, count in seats.items() if count > 1]
    if is_swiss:
        faults += [(NOT_PRESENT, entrant) for entrant in sorted(seats.keys() - present)]
        faults += [(NOT_SEATED, entrant) for entrant in sorted(present - seats.keys())]
    notices = [phrase(**who(position, entrant)) for phrase, entrant in faults]
    if is_swiss and len(seating.byes) > 1:
        notices.append(SEVERAL_BYES(players=position.history.names(seating.byes)))
    return [Breach("one-seat-each", ONE_SEAT_EACH(), notice) for notice in notices]


def _decision_breaches(position: Position, seating: Seating) -> list[Breach]:
    notices = []
    if position.forced:
        pairs = {(min(pair), max(pair)) for pair in seating.games.tolist()}
        missing = [pair for pair in position.forced if pair not in pairs]
        notices = [FORCED_PAIR_MISSING(**about(position, *pair)) for pair in missing]
    if position.forced_bye is not None and position.forced_bye not in seating.byes:
        notices.append(FORCED_BYE_MISSING(**who(position, position.forced_bye)))
    return [Breach(FORCED, DECISIONS(), notice) for notice in notices]


def _colour_breaches(model: RoundModel, seating: Seating) -> list[Breach]:
    """Wrong colours in pairs that could have had right ones. A clash is a pair rule's to judge."""
    if model.must_have is None:
        return []
    position, needs = model.position, model.must_have[seating.games]
    wrong = (needs == np.array([BLACK, WHITE])) & (needs[:, :1] != needs[:, 1:])
    if not wrong.any():
        return []
    wrong &= (stones_given(position.history, seating.games) == 0)[:, None]
    found = []
    for board, seat in np.argwhere(wrong).tolist():
        pair, due = seating.games[board].tolist(), int(needs[board, seat])
        sides = {"side": side(position, due), "other": side(position, -due)}
        notice = NEEDS[due](**who(position, pair[seat]), **sides)
        title, is_forced = colour_limits_title(position), _is_forced(position, *pair)
        found.append(Breach("colour-limit", title, notice, is_forced, is_wrong_colour=True))
    return found


def _is_forced(position: Position, a: int, b: int) -> bool:
    return (min(a, b), max(a, b)) in position.forced
