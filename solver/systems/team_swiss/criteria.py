"""Judges any round by the criteria, for the checker. Lower values are better."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pairwright.model.notices import Phrase
from pairwright.solver.engines.matching.bitsets import Mates, members, restricted, set_of, total
from pairwright.solver.rules.position import Position
from pairwright.solver.rules.seating import Seating
from pairwright.solver.systems.procedure import Shortfall
from pairwright.solver.systems.team_swiss.field import Field
from pairwright.solver.systems.team_swiss.procedure import bye_order, spares_next_group

_PHRASES = {
    "bye-order": "The bye belongs to {players}: the lowest score, then the most matches played, "
    "then the highest number.",
    "upfloaters": "The scoregroup of {players} can be paired with fewer upfloaters (C4).",
    "upfloater-scores": "The scoregroup of {players} can take upfloaters with higher scores (C5).",
    "next-scoregroup": "Other upfloaters to the scoregroup of {players} leave the next one "
    "easier to pair (C6).",
    "repeat-upfloaters": "The scoregroup of {players} can take fewer upfloaters that floated in "
    "the last round (C7).",
    "upfloater-order": "The scoregroup of {players} can take upfloaters that come earlier in "
    "order (article 3.5).",
    "colour-preferences": "In the bracket of {players}, more teams can have the colour that they "
    "prefer (C8).",
    "strong-colour-preferences": "In the bracket of {players}, more teams can have the colour "
    "that they strongly prefer (C9).",
    "repeat-opponents": "In the bracket of {players}, fewer teams that floated in the last round "
    "need meet an upfloater (C10).",
    "pairing-order": "The bracket of {players} has an equally good pairing that comes earlier in "
    "order (article 3.6).",
}
_REASONS = {name: Phrase(f"team-{name}", template) for name, template in _PHRASES.items()}


@dataclass(frozen=True, eq=False)
class _Bracket:
    residents: int
    upfloaters: int
    left: int
    """The teams still to be paired after it."""
    mate: Mates


def totals(position: Position, field: Field, seating: Seating) -> dict[str, int]:
    """The criteria that are counts, over all brackets. Score gaps are in hundredths of a point."""
    pairs = _system_pairs(position, seating)
    score = position.score.tolist()
    gaps = sum(abs(score[a] - score[b]) for a, b in pairs)
    found = Counter({"upfloaters": 0, "upfloater-scores": gaps})
    # The empty bracket names every criterion, even where all pairs are forced.
    for bracket in (_Bracket(0, 0, 0, {}), *_brackets(field, pairs)):
        found.update(_counts(field, bracket))
    return dict(found)


def shortfall(position: Position, field: Field, played: Seating, best: Seating) -> Shortfall | None:
    """Brackets are compared from the top, as they are paired. The first difference decides."""
    if played.byes != best.byes:
        order = bye_order(position, position.present)
        is_worse = [*map(order.index, played.byes)] > [*map(order.index, best.byes)]
        return _because("bye-order", position, best.byes) if is_worse else None
    rounds = (_brackets(field, _system_pairs(position, seating)) for seating in (played, best))
    for brackets in zip(*rounds, strict=False):
        theirs, ours = (_keys(position, field, bracket) for bracket in brackets)
        for (name, value), (_, least) in zip(theirs, ours, strict=True):
            if value != least:
                residents = list(members(brackets[1].residents))
                return _because(name, position, residents) if value > least else None
    return None


def _because(criterion: str, position: Position, teams: list[int]) -> Shortfall:
    history = position.history
    reason = _REASONS[criterion](players=history.names(teams), ids=history.ids(teams))
    return Shortfall(criterion, teams, [reason])


def _system_pairs(position: Position, seating: Seating) -> list[list[int]]:
    """Those that the arbiter did not force."""
    is_free = np.isin(seating.games, position.free).all(axis=1)
    pairs: list[list[int]] = seating.games[is_free].tolist()
    return pairs


def _brackets(field: Field, pairs: list[list[int]]) -> Iterator[_Bracket]:
    mate = {team: other for a, b in pairs for team, other in ((a, b), (b, a))}
    left = set_of(mate)
    while left:
        residents = field.groups_of(left)[0]
        teams = residents | set_of(mate[team] for team in members(residents))
        own = {team: mate[team] for team in members(teams)}
        yield _Bracket(residents, teams ^ residents, left ^ teams, own)
        left ^= teams


def _keys(position: Position, field: Field, bracket: _Bracket) -> Iterator[tuple[str, list[int]]]:
    counts = _counts(field, bracket)
    upfloaters = [team for group in field.groups_of(bracket.upfloaters) for team in members(group)]
    yield "upfloaters", [counts.pop("upfloaters")]
    yield "upfloater-scores", [-int(position.score[team]) for team in reversed(upfloaters)]
    yield "next-scoregroup", [not spares_next_group(field, bracket.residents, bracket.left)]
    yield "repeat-upfloaters", [counts.pop("repeat-upfloaters")]
    yield "upfloater-order", upfloaters
    yield from ((name, [count]) for name, count in counts.items())
    tops = [team for team, other in bracket.mate.items() if team < other]
    yield "pairing-order", tops + [bracket.mate[team] for team in tops]


def _counts(field: Field, bracket: _Bracket) -> dict[str, int]:
    counts = {
        "upfloaters": bracket.upfloaters.bit_count(),
        "repeat-upfloaters": (bracket.upfloaters & field.floated).bit_count(),
    }
    for name, cost in field.bracket_costs(bracket.residents, bracket.upfloaters).items():
        paid = total(restricted(cost, bracket.residents | bracket.upfloaters), bracket.mate)
        counts[name] = paid // 2 if name.endswith("preferences") else paid
    return counts
