"""A criterion says what each game and each bye costs. The organiser orders or trades them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from pairwright.model.errors import UnknownChoice
from pairwright.model.history import Ints
from pairwright.model.notices import Notice, Refusal
from pairwright.solver.engines.problem import MAX_COST, PairCost, costs_nothing
from pairwright.solver.position import Position
from pairwright.solver.seating import Seating

WEIGHTED_SUM = "weighted-sum"


class WeightsTooLarge(Refusal):
    code = "weights-too-large"
    message = (
        "With these weights one game could cost {cost}, and the limit is {limit}. "
        "Lower the weight of {criterion}, or put it first in pairing.criteria instead."
    )


@dataclass(frozen=True, eq=False)
class Criterion:
    """Entrants are numbered by seed. Of two, `a` is the one with the higher `Position.place`."""

    name: str
    game: PairCost = costs_nothing
    """From 0 to `MAX_COST`. It takes two lists, or a column and a row, and must not fail on
    cells where `a` is not the higher: those are ignored."""
    bye: Ints | None = None
    """What the pairing bye costs, by entrant."""
    explain_game: Callable[[int, int], list[Notice]] = lambda a, b: []
    """Whom a game that costs something hurts, and how."""
    explain_bye: Callable[[int], list[Notice]] = lambda entrant: []
    is_reported: bool = False
    """Each game that costs something is explained in the answer's warnings."""

    def value(self, position: Position, seating: Seating) -> int:
        games = self.game(*higher_first(position, seating.games).T)
        byes = [] if self.bye is None else self.bye[seating.byes].tolist()
        return sum(games.tolist()) + sum(byes)

    def costly_games(self, position: Position, seating: Seating) -> list[tuple[int, int]]:
        games = higher_first(position, seating.games)
        return [(a, b) for a, b in games[self.game(*games.T) > 0].tolist()]


@dataclass(frozen=True, eq=False)
class Tier:
    """One step of the strict order: a criterion alone, or several traded by weight."""

    name: str
    terms: list[tuple[int, Criterion]]

    def as_criterion(self) -> Criterion:
        if self.name != WEIGHTED_SUM:
            return self.terms[0][1]

        def game(a: Ints, b: Ints) -> Ints:
            return sum(
                (weight * term.game(a, b) for weight, term in self.terms), costs_nothing(a, b)
            )

        byes = [weight * term.bye for weight, term in self.terms if term.bye is not None]
        return Criterion(self.name, game, np.sum(byes, axis=0) if byes else None)

    def check_size(self, largest: Callable[[Criterion], int]) -> None:
        """Refuse weights under which a game's cost would no longer be exact."""
        shares = {term.name: weight * largest(term) for weight, term in self.terms}
        if (cost := sum(shares.values())) > MAX_COST:
            name = max(shares, key=shares.__getitem__)
            field = f"pairing.weights.{name}"
            raise WeightsTooLarge(field=field, cost=cost, limit=MAX_COST, criterion=name)


def higher_first(position: Position, games: Ints) -> Ints:
    a, b = games.T
    return np.where((position.place[a] < position.place[b])[:, None], games, games[:, ::-1])


def in_tiers(position: Position, criteria: Sequence[Criterion]) -> list[Tier]:
    """The organiser's order. The weighted sum stands where the first of its terms would."""
    settings = position.tournament.pairing
    by_name = {criterion.name: criterion for criterion in criteria}
    _check_names(position, list(by_name))
    order = [name for name in dict.fromkeys([*settings.criteria, *by_name]) if name in by_name]
    tiers: dict[str, Tier] = {}
    for name in order:
        tier = WEIGHTED_SUM if name in settings.weights else name
        term = settings.weights.get(name, 1), by_name[name]
        tiers.setdefault(tier, Tier(tier, [])).terms.append(term)
    return list(tiers.values())


def _check_names(position: Position, names: list[str]) -> None:
    """A separation's criterion may be named in rounds that it does not cover."""
    settings = position.tournament.pairing
    soft = [s for s in settings.separations if s.strength == "unless-impossible"]
    known = list(dict.fromkeys([*names, *(f"same-{setting.label}" for setting in soft)]))
    given = {f"pairing.criteria[{n}]": name for n, name in enumerate(settings.criteria)}
    given |= {f"pairing.weights.{name}": name for name in settings.weights}
    for field, name in given.items():
        if name not in known:
            raise UnknownChoice(field=field, option="criterion", value=name, choices=known)
