"""Makes a `System` of hard rules, criteria and a way to give colours."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from pairwright.model.history import History, Ints
from pairwright.model.notices import Notice
from pairwright.solver.colours import allocate_colours
from pairwright.solver.engines import best_matching
from pairwright.solver.engines.problem import Problem, tie_break
from pairwright.solver.errors import NoLegalPairing
from pairwright.solver.position import Position
from pairwright.solver.rules import Rules
from pairwright.solver.seating import Seating, in_board_order, with_decisions
from pairwright.solver.separations import Apart, exemptions_used, separations, unused_labels
from pairwright.solver.system import Search, Shortfall, Solution, System
from pairwright.solver.whole_round.criterion import WEIGHTED_SUM, Criterion, Tier, in_tiers
from pairwright.solver.whole_round.field import Field
from pairwright.solver.whole_round.limits import round_limits


@dataclass(frozen=True)
class WholeRound:
    """Build one and publish its `system()`."""

    rules: Callable[[Position], Rules]
    criteria: Callable[[Position], list[Criterion]]
    """In their default order."""
    colours: Callable[[Position, Ints], Ints] = allocate_colours
    """Turns each row of two entrants so that White comes first."""
    totals: Callable[[History], Ints] = lambda history: history.totals
    separations: Callable[[Position], list[Apart]] = separations
    """Only to report the games that an exemption allowed."""
    chosen_bye: Callable[[Position], int | None] = lambda position: None
    """Who of an odd `Position.free` has the bye before the rest are paired, if it is so chosen."""

    def system(self) -> System:
        return System(self.rules, self.solve, self.measure, self.shortfall, self.totals)

    def field(self, position: Position) -> Field:
        return Field.of(position, self.chosen_bye(position) if len(position.free) % 2 else None)

    def problem(self, field: Field, rules: Rules, tiers: list[Tier] | None = None) -> Problem:
        problem = Problem(field.size, field.allowed(rules), [], odd_sets=field.odd_sets())
        tiers = tiers or self._tiers(field.position)
        for tier in tiers:
            if tier.name == WEIGHTED_SUM:
                tier.check_size(lambda term: problem.largest(field.objective(term).cost))
        objectives = [field.objective(tier.as_criterion()) for tier in tiers]
        objectives.append(tie_break(field.numbers_entered))
        return replace(problem, objectives=objectives, limits=round_limits(field))

    def solve(self, position: Position, rules: Rules, search: Search) -> Solution:
        field, tiers = self.field(position), self._tiers(position)
        problem = self.problem(field, rules, tiers)
        matching = best_matching(problem, search.solver, search.time_limit)
        if matching is None:
            raise NoLegalPairing(round=position.round)
        pairs, byes = with_decisions(position, *field.games_and_bye(matching.pairs))
        seating = Seating(in_board_order(position, self.colours(position, pairs)), byes)
        criteria = self.measure(position, seating)
        warnings = matching.warnings + _concessions(position, tiers, seating)
        warnings += exemptions_used(self.separations(position), seating.games)
        warnings += unused_labels(position)
        if matching.bound is None:
            return Solution(seating, criteria, warnings=warnings)
        # The arbiter's own games count in the criteria, so they count in the bound too.
        decided = Seating(*with_decisions(position, pairs[:0], field.bye))
        settled = self.measure(position, decided)
        bound = {name: value + settled.get(name, 0) for name, value in matching.bound.items()}
        return Solution(seating, criteria, "feasible", bound, warnings)

    def measure(self, position: Position, seating: Seating) -> dict[str, int]:
        values = {}
        for tier in self._tiers(position):
            terms = {term.name: term.value(position, seating) for _, term in tier.terms}
            values[tier.name] = sum(weight * terms[term.name] for weight, term in tier.terms)
            values |= terms
        return values

    def shortfall(self, position: Position, worse: Seating, better: Seating) -> Shortfall | None:
        """Within a weighted sum, the term that loses most is named."""
        for tier in self._tiers(position):
            losses = {
                term: weight * (term.value(position, worse) - term.value(position, better))
                for weight, term in tier.terms
            }
            if (loss := sum(losses.values())) > 0:
                return _hurt(position, max(losses, key=losses.__getitem__), worse, better)
            if loss < 0:
                break
        return None

    def _tiers(self, position: Position) -> list[Tier]:
        return in_tiers(position, self.criteria(position))


def _concessions(position: Position, tiers: list[Tier], seating: Seating) -> list[Notice]:
    reported = [term for tier in tiers for _, term in tier.terms if term.is_reported]
    return [
        notice
        for criterion in reported
        for game in criterion.costly_games(position, seating)
        for notice in criterion.explain_game(*game)
    ]


def _hurt(position: Position, criterion: Criterion, worse: Seating, better: Seating) -> Shortfall:
    """Blames the costly games and the bye that the better round does without."""
    shared = set(criterion.costly_games(position, better))
    games = [game for game in criterion.costly_games(position, worse) if game not in shared]
    costly_byes = [] if criterion.bye is None else np.flatnonzero(criterion.bye).tolist()
    byes = [bye for bye in worse.byes if bye in costly_byes and bye not in better.byes]
    reasons = [notice for game in games for notice in criterion.explain_game(*game)]
    reasons += [notice for bye in byes for notice in criterion.explain_bye(bye)]
    named = [position.history.index[id] for r in reasons for id in r.params.get("ids", ())]
    entrants = named or [entrant for game in games for entrant in game] + byes
    return Shortfall(criterion.name, list(dict.fromkeys(entrants)), reasons)
