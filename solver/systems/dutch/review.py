"""Reads any round as the Dutch system would: its brackets, its criteria, its first shortfall."""

from collections.abc import Iterator
from typing import NamedTuple

from pairwright.model.notices import Phrase
from pairwright.model.points import from_units, show_points
from pairwright.solver.engines.matching.bitsets import (
    Cost,
    Mates,
    members,
    restricted,
    set_of,
    total,
)
from pairwright.solver.rules.position import Position
from pairwright.solver.rules.seating import Seating
from pairwright.solver.systems.dutch import criteria
from pairwright.solver.systems.dutch.brackets import Descent
from pairwright.solver.systems.dutch.field import Bracket, Field
from pairwright.solver.systems.procedure import PairedBracket, Shortfall

_WHERE = "In the bracket of score {score}, "
_REASONS = {
    criterion: Phrase(f"dutch-{criterion}", template)
    for criterion, template in {
        "separations": "More games than necessary are between players to keep apart: {players}.",
        "bye-score": "{players} has the pairing bye, which could go to a lower score (C5).",
        "downfloaters": _WHERE + "more players float down than need to (C6): {players}.",
        "downfloater-scores": _WHERE + "lower scores could float down (C7) in place of {players}.",
        "next-bracket": _WHERE + "floating {players} leaves the next bracket worse off (C8).",
        "bye-unplayed-rounds": _WHERE
        + "the pairing bye could go to someone with fewer unplayed rounds (C9) than {players}.",
        "topscorer-colour-difference": _WHERE
        + "too many games take a colour difference beyond two (C10): {players}.",
        "topscorer-third-colour": _WHERE
        + "too many games give one colour three times running (C11): {players}.",
        "colour-preferences": _WHERE
        + "too many games are between players who want the same colour (C12): {players}.",
        "strong-colour-preferences": _WHERE
        + "too many games deny a strong colour preference (C13): {players}.",
        "downfloat-again": _WHERE + "too many float down as in the last round (C14): {players}.",
        "upfloat-again": _WHERE + "too many float up as in the last round (C15): {players}.",
        "downfloat-two-rounds-ago": _WHERE
        + "too many float down as they did two rounds ago (C16): {players}.",
        "upfloat-two-rounds-ago": _WHERE
        + "too many float up as they did two rounds ago (C17): {players}.",
        "downfloat-again-gap": _WHERE
        + "those who floated down in the last round float too far (C18): {players}.",
        "upfloat-again-gap": _WHERE
        + "those who floated up in the last round float too far (C19): {players}.",
        "downfloat-two-rounds-ago-gap": _WHERE
        + "those who floated down two rounds ago float too far (C20): {players}.",
        "upfloat-two-rounds-ago-gap": _WHERE
        + "those who floated up two rounds ago float too far (C21): {players}.",
        "moved-down-order": _WHERE
        + "an equally good choice of moved-down players comes first (article 4.4): {players}.",
        "exchange-order": _WHERE
        + "an equally good pairing needs an earlier exchange or none (article 4.3): {players}.",
        "transposition-order": _WHERE
        + "an equally good transposition comes first (article 4.2): {players}.",
    }.items()
}


class _Mark(NamedTuple):
    """One part of a round's sort key. Smaller is better."""

    criterion: str
    value: list[int]
    players: list[int]


class _Round:
    """A round's pairs among the players that the system places. Forced pairs are not judged."""

    def __init__(self, field: Field, seating: Seating) -> None:
        self.field = field
        number = {entrant: player for player, entrant in enumerate(field.entrants.tolist())}
        # Whoever has no opponent is unpaired in every bracket, just as the bye's receiver is.
        self.mate: Mates = dict.fromkeys(range(field.bye + 1), field.bye)
        for white, black in seating.games.tolist():
            if white in number and black in number:
                a, b = number[white], number[black]
                self.mate[a], self.mate[b] = b, a
        self.byes = [number[entrant] for entrant in seating.byes if entrant in number][:1]
        self.mate[field.bye] = self.byes[0] if self.byes else field.bye

    def brackets(self) -> Iterator[tuple[Bracket, list[int]]]:
        """Each bracket with its downfloaters."""
        downfloaters: list[int] = []
        for score in self.field.scoregroups:
            bracket = self.field.bracket(score, set_of(downfloaters))
            end = bracket.residents.bit_length()
            downfloaters = [p for p in members(bracket.players) if self.mate[p] >= end]
            yield bracket, downfloaters

    def quality(self, bracket: Bracket, downfloaters: list[int]) -> Iterator[criteria.Stage]:
        decides_bye = bool(downfloaters) and downfloaters == self.byes
        return criteria.quality(self.field, bracket, decides_bye=decides_bye)

    def payers(self, cost: Cost) -> list[int]:
        """Who pays, once for each unit."""
        mate = self.mate
        return [
            player
            for payers, partners, weight in cost
            for player in members(payers)
            if partners >> mate[player] & 1
            for _ in range(weight)
        ]

    def mark(self, criterion: str, cost: Cost) -> _Mark:
        payers = self.payers(cost)
        return _Mark(criterion, [len(payers)], payers)

    def marks(self, descent: Descent) -> Iterator[tuple[int, _Mark]]:
        """The round's whole sort key, with the score of the bracket that each part is about."""
        field, unpaired = self.field, self.field.everyone
        yield 0, self.mark("separations", descent.unwanted)
        yield 0, _Mark("bye-score", [field.scores[player] for player in self.byes], self.byes)
        for bracket, downfloaters in self.brackets():
            unpaired &= ~bracket.players | set_of(downfloaters)
            for mark in self._bracket_marks(descent, bracket, downfloaters, unpaired):
                yield bracket.score, mark

    def _bracket_marks(
        self, descent: Descent, bracket: Bracket, downfloaters: list[int], unpaired: int
    ) -> Iterator[_Mark]:
        for stage in criteria.floating(self.field, bracket):
            yield self.mark(stage.criterion, stage.cost)
        # C8 asks what the next bracket could do with these downfloaters, not what it did.
        candidates = descent.ways_to_pair(unpaired)
        for stage in criteria.looking_ahead(self.field, bracket):
            if candidates:
                candidates.minimise(stage.cost)
            mate = candidates.mate if candidates else self.mate
            yield _Mark(
                stage.criterion, [total(restricted(stage.cost, unpaired), mate)], downfloaters
            )
        for stage in self.quality(bracket, downfloaters):
            yield self.mark(stage.criterion, stage.cost)
        yield from self._order_marks(bracket, set(downfloaters))

    def _order_marks(self, bracket: Bracket, downfloaters: set[int]) -> Iterator[_Mark]:
        mate = self.mate
        moved_down = members(bracket.moved_down)
        for player in moved_down:
            yield _Mark("moved-down-order", [player in downfloaters], [player])
        paired = [player for player in moved_down if player not in downfloaters]
        for player in paired:
            yield _Mark("transposition-order", [mate[player]], [player, mate[player]])
        remainder = members(bracket.residents & ~set_of(mate[player] for player in paired))
        s1 = [n for n, p in enumerate(remainder) if p not in downfloaters and p < mate[p]]
        entering = [n for n in s1 if n >= len(s1)]
        leaving = sorted(set(range(len(s1))) - set(s1), reverse=True)
        key = [len(entering), sum(s1), *(-n for n in leaving), *entering]
        yield _Mark("exchange-order", key, [remainder[n] for n in sorted(leaving + entering)])
        for player in (remainder[n] for n in s1):
            yield _Mark("transposition-order", [mate[player]], [player, mate[player]])


def brackets_of(position: Position, seating: Seating) -> list[PairedBracket]:
    """The brackets of a round, from the top. A pair belongs to that of its lower score."""
    field = Field(position)
    return [
        PairedBracket(
            score=bracket.score,
            residents=field.entrants[list(members(bracket.residents))].tolist(),
            moved_down=field.entrants[list(members(bracket.moved_down))].tolist(),
            downfloaters=field.entrants[downfloaters].tolist(),
        )
        for bracket, downfloaters in _Round(field, seating).brackets()
    ]


def criteria_of(field: Field, seating: Seating) -> dict[str, int]:
    """Each criterion summed over the brackets. C8 is the next bracket's C6 and C7, so left out."""
    round = _Round(field, seating)
    values = {name: 0 for name in criteria.ARTICLES if name != "next-bracket"}
    values["bye-score"] = sum(field.scores[player] for player in round.byes)
    for bracket, downfloaters in round.brackets():
        for stage in (*criteria.floating(field, bracket), *round.quality(bracket, downfloaters)):
            values[stage.criterion] += stage.gap * len(round.payers(stage.cost))
    return {name: n // 2 if name in criteria.COUNTED_TWICE else n for name, n in values.items()}


def first_shortfall(descent: Descent, seating: Seating, other: Seating) -> Shortfall | None:
    """The first part of the sort key on which a legal round is worse than another."""
    field = descent.field
    round, rival = _Round(field, seating), _Round(field, other)
    if round.mate == rival.mate:
        return None
    for (score, mark), (_, best) in zip(round.marks(descent), rival.marks(descent), strict=True):
        if mark.value < best.value:
            break
        if mark.value > best.value:
            entrants = field.entrants[sorted(set(mark.players))].tolist()
            history = field.position.history
            reason = _REASONS[mark.criterion](
                score=show_points(from_units(score)),
                players=history.names(entrants),
                ids=history.ids(entrants),
            )
            return Shortfall(mark.criterion, entrants, [reason])
    return None
