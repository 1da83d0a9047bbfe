"""What a system of brackets provides: its round, and the sort key by which it judges any round."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping
from typing import ClassVar, NamedTuple

import numpy as np

from pairwright.model.history import Ints
from pairwright.model.notices import Notice
from pairwright.model.points import from_units, show_points
from pairwright.model.verdicts import Measure
from pairwright.solver.engines.matching.bitsets import Cost, Mates, members, set_of, total
from pairwright.solver.rules.colours import Preferences
from pairwright.solver.rules.model import RoundModel
from pairwright.solver.rules.rule import those
from pairwright.solver.rules.seating import Seating, as_rows, in_board_order, with_decisions
from pairwright.solver.rules.separations import of_strength, separations
from pairwright.solver.systems.fide.field import Bracket, Field
from pairwright.solver.systems.fide.unpaired import Unpaired
from pairwright.solver.systems.fide.wording import BOTH, Wording, for_sides
from pairwright.solver.systems.procedure import (
    PairedBracket,
    Procedure,
    Search,
    Shortfall,
    Solution,
    Values,
)

Pairs = list[tuple[int, int]]

_ORDERS_OF_OPPONENTS = ("exchange-order", "transposition-order", "pairing-order", "floater-order")


class Stage(NamedTuple):
    """A cost to minimise. A criterion that compares lists of scores has one for each score."""

    criterion: str
    cost: Cost
    gap: int = 1
    """In a list of scores, the score difference that this stage counts."""
    both_pay: bool = False


class Mark(NamedTuple):
    """One part of a round's sort key, in which smaller is better, and whom it is about."""

    criterion: str
    value: list[int]
    players: list[int]


class PairedRound:
    """A round's pairs among the players that the system places. Forced pairs are not judged."""

    def __init__(self, field: Field, seating: Seating) -> None:
        number = {entrant: player for player, entrant in enumerate(field.entrants.tolist())}
        # Whoever has no opponent is unpaired in every bracket, just as the bye's receiver is.
        self.mate: Mates = dict.fromkeys(range(field.bye + 1), field.bye)
        self.paired = 0
        for white, black in seating.games.tolist():
            if white in number and black in number:
                a, b = number[white], number[black]
                self.mate[a], self.mate[b] = b, a
                self.paired |= 1 << a | 1 << b
        self.byes = [number[entrant] for entrant in seating.byes if entrant in number][:1]
        self.mate[field.bye] = self.byes[0] if self.byes else field.bye

    def opponents(self, players: int) -> int:
        return set_of(map(self.mate.__getitem__, members(players)))

    def downfloaters(self, bracket: Bracket) -> list[int]:
        players = bracket.players
        return [player for player in members(players) if not players >> self.mate[player] & 1]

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

    def mark(self, stage: Stage) -> Mark:
        payers = self.payers(stage.cost)
        return Mark(stage.criterion, [len(payers)], payers)


class BracketProcedure(Procedure):
    """The rules leave exactly one round, so neither the solver chosen nor a time limit matters."""

    wordings: ClassVar[Mapping[str, Wording]]
    """Of every criterion, highest priority first."""

    def __init__(self, model: RoundModel, field: Field) -> None:
        super().__init__(model)
        self.field = field
        self._wordings = for_sides(self.wordings, model.position.tournament.sides_in_force)
        self._yielding = of_strength(separations(model.position), "unless-impossible")
        self.separated = [term for each in self._yielding for term in field.same_label(each)]
        self._notes: dict[Seating, dict[int, list[Notice]]] = {}

    def start(self) -> Unpaired:
        """Everyone. It raises `NoLegalPairing` if they cannot be paired."""
        return Unpaired(self.field, self.field.edges(self.model), self.separated)

    @abstractmethod
    def pair(self) -> Pairs:
        """Whoever is in no pair has the bye."""

    @abstractmethod
    def brackets_of(self, round: PairedRound) -> Iterator[Bracket]:
        """Those of any round, from the top."""

    @abstractmethod
    def stages(self, round: PairedRound, bracket: Bracket) -> Iterator[Stage]:
        """The bracket's criteria that are counts, which an answer adds up."""

    @abstractmethod
    def marks(self, round: PairedRound, bracket: Bracket, unpaired: Unpaired) -> Iterator[Mark]:
        """The bracket's whole sort key: its criteria, then its place in the order of generation."""

    @abstractmethod
    def order_note(self, round: PairedRound, player: int, wanted: int) -> Notice | None:
        """How the order of generation gives this player their opponent, and not `wanted`."""

    def bye_marks(self, round: PairedRound) -> Iterator[Mark]:
        """What is settled about the bye before any bracket is paired."""
        yield from ()

    def notes(self, round: PairedRound) -> Iterator[tuple[int, Notice]]:
        """What only this system has to say of players, in an explanation."""
        yield from ()

    def seating(self, search: Search) -> Seating:
        field, position, chosen = self.field, self.position, self.pair()
        left = members(field.players ^ set_of(player for pair in chosen for player in pair))
        bye = int(field.entrants[left[0]]) if left else None
        pairs, byes = with_decisions(position, field.entrants[as_rows(chosen)], bye)
        return Seating(in_board_order(position, self.model.colours(position, pairs)), byes)

    def solve(self, search: Search) -> Solution:
        seating = self.seating(search)
        unavoidable = [
            separation.explain(a, b)
            for separation in self._yielding
            for a, b in seating.games[separation.separates(*seating.games.T)].tolist()
        ]
        return Solution(seating, self.measure(seating), ["brackets"], warnings=unavoidable)

    def measure(self, seating: Seating) -> Values:
        """Each criterion that counts something, added up over the brackets."""
        round = PairedRound(self.field, seating)
        values: Values = {name: 0 for name, wording in self.wordings.items() if wording.counts}
        values |= {m.criterion: m.value[0] for m in self.bye_marks(round) if m.criterion in values}
        for bracket in self.brackets_of(round):
            for criterion, cost, gap, both_pay in self.stages(round, bracket):
                values[criterion] += gap * total(cost, round.mate) // (1 + both_pay)
        return {name: value for name, value in values.items() if name in self._wordings}

    def measures(self) -> list[Measure]:
        return [
            Measure(
                name=name, title=w.title(), counts=w.counts() if w.counts else None, unit=w.unit
            )
            for name, w in self._wordings.items()
        ]

    def shortfall(self, worse: Seating, better: Seating) -> Shortfall | None:
        round, rival = PairedRound(self.field, worse), PairedRound(self.field, better)
        if not (found := self._first_loss(round, rival)):
            return None
        score, mark, best = found
        moved = set_of(player for player, mate in round.mate.items() if mate != rival.mate[player])
        entrants, others = (
            self.field.entrants_of(set_of(players) & moved or set_of(players))
            for players in (mark.players, best.players)
        )
        wording = self._wordings[mark.criterion]
        reason = wording.reason(
            **those(self.position, entrants),
            named=self._listed(entrants),
            others=self._listed(others),
            score=show_points(from_units(score)),
            article=wording.article,
        )
        return Shortfall(mark.criterion, entrants, [reason], wording.topic)

    def _first_loss(self, round: PairedRound, rival: PairedRound) -> tuple[int, Mark, Mark] | None:
        """Brackets are compared from the top, as they are paired. The first difference decides."""
        if round.mate != rival.mate:
            unpaired = self.start()
            keys = (self._sort_key(each, unpaired) for each in (round, rival))
            for (score, mark), (_, best) in zip(*keys, strict=False):
                if mark.value != best.value:
                    return (score, mark, best) if mark.value > best.value else None
        return None

    def _listed(self, entrants: list[int]) -> list[str] | Notice:
        names = self.position.history.names(entrants)
        return BOTH(first=names[0], second=names[1]) if len(names) == 2 else names

    def _sort_key(self, round: PairedRound, unpaired: Unpaired) -> Iterator[tuple[int, Mark]]:
        """Each part with the score of the bracket that it is about."""
        yield 0, round.mark(Stage("separations", self.separated))
        yield from ((0, mark) for mark in self.bye_marks(round))
        for bracket in self.brackets_of(round):
            yield from ((bracket.score, mark) for mark in self.marks(round, bracket, unpaired))

    def preferences(self) -> Preferences:
        return self.field.wishes

    def brackets(self, seating: Seating) -> list[PairedBracket]:
        round, entrants = PairedRound(self.field, seating), self.field.entrants_of
        return [
            PairedBracket(
                score=bracket.score,
                residents=entrants(bracket.residents),
                moved_down=entrants(bracket.moved_down),
                downfloaters=entrants(set_of(round.downfloaters(bracket))),
                upfloaters=entrants(bracket.upfloaters),
            )
            for bracket in self.brackets_of(round)
        ]

    def remarks(self, seating: Seating, entrant: int) -> list[Notice]:
        if seating not in self._notes:
            notes = self._notes[seating] = {}
            for player, notice in self.notes(PairedRound(self.field, seating)):
                notes.setdefault(int(self.field.entrants[player]), []).append(notice)
        return self._notes[seating].get(entrant, [])

    def explain_order(
        self, own: Seating, other: Seating, loss: Shortfall, entrant: int
    ) -> Notice | None:
        """Told of this entrant, unless an earlier choice takes the one whom they asked for."""
        entrants = self.field.entrants.tolist()
        if loss.criterion not in _ORDERS_OF_OPPONENTS or entrant not in entrants:
            return None
        round, rival = PairedRound(self.field, own), PairedRound(self.field, other)
        player = entrants.index(entrant)
        wanted, found = rival.mate[player], self._first_loss(rival, round)
        first_choice = found[2].players if found else []
        is_taken = wanted in first_choice and player not in first_choice
        return self.order_note(round, *((wanted, player) if is_taken else (player, wanted)))


def in_turn_for_bye(field: Field, place: Ints) -> list[int]:
    """The lowest score first, then the most games played, then the last in `place`."""
    games = field.position.history.played.sum(axis=0)
    keys = np.array([-place, -games, field.position.score])
    turn: list[int] = np.lexsort(keys[:, field.entrants]).tolist()
    return turn


def turn_for_bye(round: PairedRound, in_turn: list[int]) -> Iterator[Mark]:
    return (Mark("bye-order", [in_turn.index(player)], [player]) for player in round.byes)
