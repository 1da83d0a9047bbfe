"""A criterion says what each game and each bye costs. The organiser orders or trades them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import lcm
from typing import Literal

import numpy as np

from pairwright.model.document.own_rules import RuleNameTaken
from pairwright.model.errors import UnknownChoice
from pairwright.model.history import Ints
from pairwright.model.notices import Notice, Phrase, Refusal
from pairwright.model.points import as_number
from pairwright.model.verdicts import Measure
from pairwright.solver.engines.problem import MAX_COST, TIE_BREAK, PairCost, costs_nothing
from pairwright.solver.rules.position import Position
from pairwright.solver.rules.seating import Seating, higher_first

Topic = Literal[
    "scores", "colours", "floats", "bye", "order", "floater-order", "shifter-order", "weight"
]
"""What a criterion is about, by which an explanation for players chooses its words."""

WEIGHTED_SUM = "weighted-sum"
_TITLE = Phrase("title-weighted-sum", "the weighted sum")
_COUNTS = Phrase("counts-weighted-sum", "These, each times its weight: {titles}.")


class WeightsTooLarge(Refusal):
    code = "weights-too-large"
    message = (
        "With these weights one game could cost {cost}, and the limit is {limit}. "
        "Lower the weight of {title}, or put it first among the criteria instead."
    )


class WorstCannotBeWeighted(Refusal):
    code = "worst-cannot-be-weighted"
    message = (
        "The weights include {title}, which is about the worst game and so is not a sum. "
        "Give it a place in the order of criteria instead."
    )


@dataclass(frozen=True, eq=False)
class Criterion:
    """Entrants are numbered by seed. Of two, `a` is the one with the higher `Position.place`."""

    name: str
    title: Notice
    counts: Notice
    game: PairCost = costs_nothing
    """Within `MAX_COST` of zero. It takes two lists, or a column and a row, and must not fail on
    cells where `a` is not the higher: those are ignored."""
    bye: Ints | None = None
    """What the pairing bye costs, by entrant."""
    explain_game: Callable[[int, int], list[Notice]] = lambda a, b: []
    """Whom a game that costs something hurts, and how."""
    explain_bye: Callable[[int], list[Notice]] = lambda entrant: []
    explain_order: Callable[[int, int], Notice] | None = None
    """For a criterion that only keeps an order: why that gives the first entrant the second."""
    is_reported: bool = False
    """Each game that costs something is explained in the answer's warnings."""
    is_last_resort: bool = False
    """It stays ahead of the criteria that the organiser puts first, unless they name it too."""
    is_worst: bool = False
    """Its value is the largest of the games' costs, and not their sum."""
    unit: int = 1
    """Costs are whole numbers. So many of them make one of what the answer reports."""
    topic: Topic | None = None

    @property
    def measure(self) -> Measure:
        return Measure(name=self.name, title=self.title, counts=self.counts)

    def cost(self, position: Position, seating: Seating) -> int:
        games: list[int] = self.game(*higher_first(position, seating.games).T).tolist()
        if self.is_worst:
            return max(games, default=0)
        return sum(games) + (0 if self.bye is None else sum(self.bye[seating.byes].tolist()))

    def reported(self, cost: int) -> int | float:
        return as_number(Fraction(cost, self.unit))

    def costly_games(self, position: Position, seating: Seating) -> list[tuple[int, int]]:
        games = higher_first(position, seating.games)
        costs = self.game(*games.T)
        counted = costs == self.cost(position, seating) if self.is_worst else costs != 0
        return [(a, b) for a, b in games[counted].tolist()]


@dataclass(frozen=True, eq=False)
class Tier:
    """One step of the strict order: a criterion alone, or several traded by weight."""

    criterion: Criterion
    terms: list[tuple[int, Criterion]]
    """Each criterion in it, with what its cost is multiplied by."""

    def check_size(self, largest: Callable[[Criterion], int]) -> None:
        """Refuse weights under which a game's cost would no longer be exact."""
        if self.criterion.name != WEIGHTED_SUM:
            return
        shares = {term: weight * largest(term) for weight, term in self.terms}
        if (cost := sum(shares.values())) > MAX_COST:
            term = max(shares, key=shares.__getitem__)
            raise WeightsTooLarge(
                field=f"pairing.weights.{term.name}",
                cost=cost // self.criterion.unit,
                limit=MAX_COST // self.criterion.unit,
                criterion=term.name,
                title=term.title,
            )


def in_tiers(position: Position, criteria: Sequence[Criterion]) -> list[Tier]:
    """The organiser's order. The weighted sum stands where the first of its terms would."""
    settings = position.tournament.pairing
    _check_names(position, [criterion.name for criterion in criteria])
    by_name = {criterion.name: criterion for criterion in criteria}
    first = [c.name for c in criteria if c.is_last_resort and c.name not in settings.criteria]
    names = dict.fromkeys([*first, *settings.put_first, *by_name])
    order = [by_name[name] for name in names if name in by_name]
    traded = [criterion for criterion in order if criterion.name in settings.weights]
    return [
        _traded(traded, settings.weights) if each in traded else Tier(each, [(1, each)])
        for each in order
        if each not in traded[1:]
    ]


def _traded(criteria: list[Criterion], weights: dict[str, int]) -> Tier:
    for worst in (criterion for criterion in criteria if criterion.is_worst):
        raise WorstCannotBeWeighted(field=f"pairing.weights.{worst.name}", title=worst.title)
    unit = lcm(*(criterion.unit for criterion in criteria))
    terms = [(weights[term.name] * unit // term.unit, term) for term in criteria]

    def game(a: Ints, b: Ints) -> Ints:
        return sum((weight * term.game(a, b) for weight, term in terms), costs_nothing(a, b))

    byes = [weight * term.bye for weight, term in terms if term.bye is not None]
    counts = _COUNTS(titles=[term.title for term in criteria])
    bye = np.sum(byes, axis=0) if byes else None
    return Tier(Criterion(WEIGHTED_SUM, _TITLE(), counts, game, bye, unit=unit), terms)


def _check_names(position: Position, names: list[str]) -> None:
    """A criterion may be named in rounds, and in events, to which it does not apply."""
    settings = position.tournament.pairing
    own = [rule.name for rule in settings.rules if rule.kind.startswith("minimise")]
    for number, rule in enumerate(settings.rules):
        is_shared = names.count(rule.name) > rule.covers(position.round)
        if rule.name in own and (is_shared or rule.name in (WEIGHTED_SUM, TIE_BREAK)):
            raise RuleNameTaken(field=f"pairing.rules[{number}].name", rule=rule.name)
    soft = [f"same-{s.label}" for s in settings.separations if s.strength == "unless-impossible"]
    sideless = [] if position.tournament.has_sides else ["colours"]
    known = list(dict.fromkeys([*names, *soft, *own, *sideless, *(["score-gap"] if own else [])]))
    given = {f"pairing.criteria[{n}]": name for n, name in enumerate(settings.criteria)}
    given |= {f"pairing.weights.{name}": name for name in settings.weights}
    for field, name in given.items():
        if name not in known:
            raise UnknownChoice(field=field, option="criterion", value=name, choices=known)
