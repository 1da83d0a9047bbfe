"""Judges any round by the criteria, for the checker. Lower values are better."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pairwright.model.history import Ints
from pairwright.model.notices import Phrase
from pairwright.solver.position import Position
from pairwright.solver.seating import Seating
from pairwright.solver.system import Shortfall
from pairwright.solver.team_swiss.field import Field, without
from pairwright.solver.team_swiss.matching import Count
from pairwright.solver.team_swiss.upfloaters import bye_order, spares_next_group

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
    residents: Ints
    upfloaters: Ints
    lower: Ints
    """Every team below the residents, upfloaters included."""
    pairs: Ints
    """In the order of the identifier."""


def totals(position: Position, field: Field, seating: Seating) -> dict[str, int]:
    """The criteria that are counts, summed over the brackets. Gaps are in hundredths of a point."""
    return _counts(field, _system_pairs(position, seating))


def shortfall(position: Position, field: Field, played: Seating, best: Seating) -> Shortfall | None:
    """Brackets are compared from the top, as they are paired. The first difference decides."""
    if played.byes != best.byes:
        order = bye_order(position, position.present).tolist()
        is_worse = [*map(order.index, played.byes)] > [*map(order.index, best.byes)]
        return _because("bye-order", position, best.byes) if is_worse else None
    rounds = (_brackets(field, _system_pairs(position, seating)) for seating in (played, best))
    for theirs, ours in zip(*rounds, strict=False):
        for (name, value), (_, least) in zip(_keys(field, theirs), _keys(field, ours), strict=True):
            if value != least:
                return _because(name, position, ours.residents.tolist()) if value > least else None
    return None


def _because(criterion: str, position: Position, teams: list[int]) -> Shortfall:
    history = position.history
    reason = _REASONS[criterion](players=history.names(teams), ids=history.ids(teams))
    return Shortfall(criterion, teams, [reason])


def _system_pairs(position: Position, seating: Seating) -> Ints:
    """Those that the arbiter did not force."""
    pairs: Ints = seating.games[np.isin(seating.games, position.free).all(axis=1)]
    return pairs


def _brackets(field: Field, pairs: Ints) -> Iterator[_Bracket]:
    pairs = np.sort(pairs, axis=1)
    pairs = pairs[np.argsort(pairs[:, 0])]
    left = field.ranked(pairs.ravel())
    while len(left):
        residents, lower = field.top_group(left)
        own = pairs[np.isin(pairs, residents).any(axis=1)]
        upfloaters = lower[np.isin(lower, own)]
        yield _Bracket(residents, upfloaters, lower, own)
        left = without(lower, upfloaters)


def _keys(field: Field, bracket: _Bracket) -> Iterator[tuple[str, list[int]]]:
    upfloaters, counts = bracket.upfloaters, _counts(field, bracket.pairs)
    yield "upfloaters", [len(upfloaters)]
    yield "upfloater-scores", (-field.score[upfloaters[::-1]]).tolist()
    yield "next-scoregroup", [not spares_next_group(field, bracket.lower, upfloaters)]
    yield "repeat-upfloaters", [counts["repeat-upfloaters"]]
    yield "upfloater-order", upfloaters.tolist()
    for name in ("colour-preferences", "strong-colour-preferences", "repeat-opponents"):
        yield name, [counts[name]]
    yield "pairing-order", bracket.pairs.T.ravel().tolist()


def _counts(field: Field, pairs: Ints) -> dict[str, int]:
    low, high = np.take_along_axis(pairs, np.argsort(field.score[pairs], axis=1), axis=1).T
    gap = field.score[high] - field.score[low]
    counted = {
        "upfloaters": gap > 0,
        "upfloater-scores": gap,
        "repeat-upfloaters": (gap > 0) & field.floated[low],
        "colour-preferences": Count.inside(field.wanting).counts(low, high),
        "strong-colour-preferences": Count.inside(field.insisting).counts(low, high),
        "repeat-opponents": (gap > 0) & field.floated[high],
    }
    return {name: int(values.sum()) for name, values in counted.items()}
