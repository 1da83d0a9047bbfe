"""Why two entrants do not meet: make them, solve again, and see what gives way."""

from dataclasses import replace
from typing import Any

import numpy as np

from pairwright.model.analysis import WhyNot, WhyNotVerdict
from pairwright.model.history import Flags, Ints
from pairwright.model.notices import Notice, Phrase, Refusal
from pairwright.solver.analysis.causes import FORCED, Choices, cause_of
from pairwright.solver.analysis.completion import can_be_completed
from pairwright.solver.analysis.outlook import outlook_of
from pairwright.solver.analysis.remedies import limits_as_cause
from pairwright.solver.analysis.rounds import boards_of, field_of, system_of, with_forced
from pairwright.solver.analysis.seats import SITS_OUT
from pairwright.solver.answer import with_forced_colours
from pairwright.solver.errors import NoLegalPairing
from pairwright.solver.legality import FORCED_BYE_MISSING
from pairwright.solver.position import Position
from pairwright.solver.rules import PairRule, Rules, about
from pairwright.solver.seating import Seating
from pairwright.solver.system import Search
from pairwright.solver.whole_round.criteria import who

THEY_MEET = Phrase("they-meet", "{first} and {second} do meet in this round.")
MAY_NOT_MEET = Phrase("may-not-meet", "{first} and {second} may not meet.")
MUST_MEET = Phrase("must-meet", "The arbiter has forced the pair of {first} and {second}.")
STRANDS_OTHERS = Phrase(
    "strands-others", "If {first} met {second}, no legal round would be left for the others."
)
STRANDS_LATER = Phrase(
    "strands-later", "If {first} met {second}, the remaining rounds could not all be paired."
)
WOULD_BE_WORSE = Phrase(
    "would-be-worse",
    "{first} and {second} may meet, but the best round in which they do is worse on {criterion}. "
    "In that round:",
)
WOULD_BE_EQUAL = Phrase(
    "would-be-equal",
    "A round in which {first} meets {second} would be just as good. Only a tie-break decides.",
)
WOULD_BE_BETTER = Phrase(
    "would-be-better",
    "A round in which {first} meets {second} would be better on {criterion}. As it stands:",
)

_REASONS_SAID = 12


class SameEntrantTwice(Refusal):
    code = "same-entrant-twice"
    message = "{player} is named twice. Name two different players or teams."


def why_not(
    position: Position, rules: Rules, actual: Seating, a: int, b: int, search: Search
) -> WhyNot:
    """`actual` is the legal round that the answer is measured against."""
    if a == b:
        raise SameEntrantTwice(field="against", player=position.name(a))
    pair = about(position, a, b)

    def answer(verdict: WhyNotVerdict, *sentences: Notice, **fields: Any) -> WhyNot:
        first, second = position.history.ids([a, b])
        return WhyNot(players=(first, second), verdict=verdict, sentences=list(sentences), **fields)

    if sorted((a, b)) in np.sort(actual.games).tolist():
        return answer("they-meet", THEY_MEET(**pair))
    if broken := _broken_rules(position, rules, a, b):
        names = list(dict.fromkeys(name for name, _ in broken))
        return answer("breaks-rule", MAY_NOT_MEET(**pair), *(n for _, n in broken), rules=names)
    if (other := _best_with(position, rules, a, b, search)) is None:
        cause = cause_of(Choices(with_forced(position, [[a, b]]), rules))
        cause = cause or limits_as_cause(position)
        return answer(
            "impossible",
            STRANDS_OTHERS(**pair),
            *cause.headline[:1],
            *cause.examples,
            rules=[name for name in cause.rules if name != FORCED or position.forced],
            hurts=position.history.ids(cause.entrants),
        )
    kept, shortfall = set(boards_of(position, actual)), system_of(position).shortfall
    boards = [board for board in boards_of(position, other) if board not in kept]
    verdict: WhyNotVerdict
    if loss := shortfall(position, other, actual):
        verdict, phrase = "worse", WOULD_BE_WORSE
    elif _strands_later_rounds(position, rules, other):
        return answer("breaks-rule", STRANDS_LATER(**pair), rules=["look-ahead"], boards=boards)
    elif loss := shortfall(position, actual, other):
        verdict, phrase = "better", WOULD_BE_BETTER
    else:
        return answer("equal", WOULD_BE_EQUAL(**pair), boards=boards)
    return answer(
        verdict,
        phrase(**pair, criterion=loss.criterion),
        *loss.reasons[:_REASONS_SAID],
        criterion=loss.criterion,
        hurts=position.history.ids(loss.entrants),
        boards=boards,
    )


def _broken_rules(position: Position, rules: Rules, a: int, b: int) -> list[tuple[str, Notice]]:
    absent = [entrant for entrant in (a, b) if entrant not in position.present]
    broken = [("not-playing", SITS_OUT(**who(position, entrant))) for entrant in absent]
    pair = np.array([[a], [b]])
    broken += [(rule.name, rule.explain(a, b)) for rule in rules.pairs if rule.forbids(*pair)[0]]
    broken += [
        (FORCED, MUST_MEET(**about(position, *forced)))
        for forced in position.forced
        if a in forced or b in forced
    ]
    if (bye := position.forced_bye) is not None and bye in (a, b):
        broken.append((FORCED, FORCED_BYE_MISSING(**who(position, bye))))
    return broken


def _best_with(position: Position, rules: Rules, a: int, b: int, search: Search) -> Seating | None:
    """A rule holds the pair, and not a decision: the criteria pass over what is decided."""
    inside = np.isin(np.arange(len(position.score)), (a, b))

    def parts_them(x: Ints, y: Ints) -> Flags:
        parted: Flags = inside[x] != inside[y]
        return parted

    together = PairRule(FORCED, parts_them, lambda x, y: MUST_MEET(**about(position, a, b)))
    held = replace(rules, pairs=[*rules.pairs, together], may_take_bye=rules.may_take_bye & ~inside)
    if field_of(position).bye in (a, b):
        # A bye that is chosen before the pairs knows only decisions.
        position = with_forced(position, [[a, b]])
    try:
        return with_forced_colours(
            position, system_of(position).solve(position, held, search).seating
        )
    except NoLegalPairing:
        return None


def _strands_later_rounds(position: Position, rules: Rules, seating: Seating) -> bool:
    if not position.tournament.pairing.look_ahead:
        return False
    return not can_be_completed(outlook_of(position, rules).after(seating))
