"""Why two entrants do not meet: make them, solve again, and see what gives way."""

from dataclasses import replace
from typing import Any

import numpy as np

from pairwright.model.analysis import WhyNot, WhyNotVerdict
from pairwright.model.history import Flags, Ints
from pairwright.model.notices import Notice, Phrase
from pairwright.solver.analysis.causes import Choices, cause_of, limits_as_cause
from pairwright.solver.analysis.objections import nearest_first, objection
from pairwright.solver.analysis.rounds import SameEntrantTwice, boards_of
from pairwright.solver.analysis.seats import SITS_OUT
from pairwright.solver.checking.legality import FORCED, FORCED_BYE_MISSING, breaches
from pairwright.solver.errors import NoLegalPairing
from pairwright.solver.pipeline.answer import solved
from pairwright.solver.pipeline.look_ahead.completion import can_be_completed
from pairwright.solver.pipeline.look_ahead.outlook import outlook_of
from pairwright.solver.rules.model import RoundModel
from pairwright.solver.rules.rule import ByeRule, PairRule, about, who
from pairwright.solver.rules.seating import Seating
from pairwright.solver.systems.procedure import Search
from pairwright.solver.systems.registry import model_of, procedure_of

THEY_MEET = Phrase("they-meet", "{first} and {second} do meet in this round.")
MAY_NOT_MEET = Phrase("may-not-meet", "{first} and {second} may not meet.")
MUST_MEET = Phrase("must-meet", "The arbiter has forced the pair of {first} and {second}.")
STRANDS_OTHERS = Phrase(
    "strands-others", "If {first} met {second}, no legal round would be left for the others."
)
STRANDS_LATER = Phrase(
    "strands-later", "If {first} met {second}, the remaining rounds could not all be paired."
)
FOUND_WORSE = Phrase(
    "found-worse", "The search ran out of time, so a better round with that game may exist."
)
DECIDED_BY = Phrase("decided-by", "The criterion that decides: {title}.")
IT_COUNTS = Phrase("it-counts", "What it counts: {counts}")
WOULD_BE_EQUAL = Phrase(
    "would-be-equal",
    "A round in which {first} meets {second} would be just as good. Only a tie-break decides.",
)
WOULD_BE_BETTER = Phrase(
    "would-be-better",
    "A round in which {first} meets {second} would be better when it comes to {title}.",
)
IS_OWN_GAME = Phrase(
    "is-own-game", "That game would be right: the round as it stands breaks a rule."
)

_REASONS_SAID = 12


def why_not(
    model: RoundModel, actual: Seating, own: Seating, a: int, b: int, search: Search
) -> WhyNot:
    """The answer is measured against the system's `own` round.

    A round that was repaired, or changed by hand, is no yardstick: nearly anything beats it.
    """
    position = model.position
    if a == b:
        raise SameEntrantTwice(field="against", player=position.name(a))
    pair = about(position, a, b)

    def answer(verdict: WhyNotVerdict, *sentences: Notice, **fields: Any) -> WhyNot:
        first, second = position.history.ids([a, b])
        return WhyNot(players=(first, second), verdict=verdict, sentences=list(sentences), **fields)

    if actual.opponent_of(a) == b:
        return answer("they-meet", THEY_MEET(**pair))
    if broken := _broken_rules(model, a, b):
        names, reasons = list(dict.fromkeys(name for name, _ in broken)), [n for _, n in broken]
        return answer("breaks-rule", MAY_NOT_MEET(**pair), *reasons, rules=names)
    try:
        best = solved(_holding(model, a, b), search)
    except NoLegalPairing:
        held = model_of(position.with_forced([[a, b]]))
        cause = cause_of(Choices(held)) or limits_as_cause(_holding(model, a, b), search.time_limit)
        return answer(
            "impossible",
            STRANDS_OTHERS(**pair),
            cause.headline[0],
            working=[*cause.headline[1:], *cause.examples],
            rules=[name for name in cause.rules if name != FORCED or position.forced],
            hurts=position.history.ids(cause.entrants),
        )
    procedure, other, kept = procedure_of(model), best.seating, set(boards_of(position, actual))
    boards = [board for board in boards_of(position, other) if board not in kept]
    verdict: WhyNotVerdict
    if loss := procedure.shortfall(other, own):
        verdict, sentences = "worse", objection(procedure, own, other, loss, a, b)
        sentences += [] if best.status == "optimal" else [FOUND_WORSE()]
    elif position.tournament.pairing.look_ahead and _strands_later_rounds(model, other):
        return answer("breaks-rule", STRANDS_LATER(**pair), rules=["look-ahead"], boards=boards)
    elif loss := procedure.shortfall(actual if _is_legal(model, actual) else own, other):
        title = procedure.title(loss.criterion)
        verdict = "better"
        sentences = [WOULD_BE_BETTER(**pair, criterion=loss.criterion, title=title)]
    elif own.opponent_of(a) == b and not _is_legal(model, actual):
        return answer("better", IS_OWN_GAME(), boards=boards)
    else:
        return answer("equal", WOULD_BE_EQUAL(**pair), boards=boards)
    measure = next(each for each in procedure.measures() if each.name == loss.criterion)
    reasons = nearest_first(loss.reasons, position.history.ids([a, b]))
    counts = measure.counts and IT_COUNTS(counts=measure.counts)
    working = [DECIDED_BY(title=measure.title), *filter(None, [counts]), *reasons]
    return answer(
        verdict,
        *sentences,
        working=working[:_REASONS_SAID],
        criterion=loss.criterion,
        hurts=position.history.ids(loss.entrants),
        boards=boards,
    )


def _broken_rules(model: RoundModel, a: int, b: int) -> list[tuple[str, Notice]]:
    position, pair = model.position, np.array([[a], [b]])
    if absent := [entrant for entrant in (a, b) if entrant not in position.present]:
        return [("not-playing", SITS_OUT(**who(position, entrant))) for entrant in absent]
    broken = [(r.name, r.explain(a, b)) for r in model.pair_rules if r.forbids(*pair)[0]]
    broken += [
        (FORCED, MUST_MEET(**about(position, *forced)))
        for forced in position.forced
        if a in forced or b in forced
    ]
    if (bye := position.forced_bye) is not None and bye in (a, b):
        broken.append((FORCED, FORCED_BYE_MISSING(**who(position, bye))))
    return broken


def _holding(model: RoundModel, a: int, b: int) -> RoundModel:
    """A rule holds the pair, and not a decision: the criteria pass over what is decided."""
    position, said = model.position, MUST_MEET(**about(model.position, a, b))
    if model.chosen_bye in (a, b):
        # A bye that is chosen before the pairs knows only decisions.
        return model_of(position.with_forced([[a, b]]))
    inside = np.isin(np.arange(len(position.score)), (a, b))

    def parts_them(x: Ints, y: Ints) -> Flags:
        parted: Flags = inside[x] != inside[y]
        return parted

    together = PairRule(FORCED, said, parts_them, lambda x, y: said, lambda x, others: said)
    no_bye = ByeRule(FORCED, said, inside, lambda x: said, lambda those: said)
    return replace(
        model, pair_rules=[*model.pair_rules, together], bye_rules=[*model.bye_rules, no_bye]
    )


def _is_legal(model: RoundModel, seating: Seating) -> bool:
    """Criteria mean nothing for an illegal round."""
    return all(breach.is_forced for breach in breaches(model, seating))


def _strands_later_rounds(model: RoundModel, seating: Seating) -> bool:
    return not can_be_completed(outlook_of(model).after(seating))
