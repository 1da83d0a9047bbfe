"""The procedure of a system that states criteria: the engines find the model's optimum."""

import numpy as np

from pairwright.model.notices import Notice
from pairwright.model.verdicts import Measure
from pairwright.solver.engines import best_matching
from pairwright.solver.engines.problem import Matching
from pairwright.solver.errors import NoLegalPairing
from pairwright.solver.rules.criterion import Criterion
from pairwright.solver.rules.problem import problem_of, vertices_of
from pairwright.solver.rules.seating import Seating, as_rows, in_board_order, with_decisions
from pairwright.solver.systems.procedure import Procedure, Search, Shortfall, Solution, Values


class Optimum(Procedure):
    def seating(self, search: Search) -> Seating:
        return self._best(search)[0]

    def _best(self, search: Search) -> tuple[Seating, Matching]:
        model, position, vertices = self.model, self.position, vertices_of(self.model)
        matching = best_matching(problem_of(model, vertices), search.solver, search.time_limit)
        if matching is None:
            raise NoLegalPairing(round=position.round)
        pairs, byes = with_decisions(position, *vertices.games_and_bye(matching.pairs))
        return Seating(in_board_order(position, model.colours(position, pairs)), byes), matching

    def solve(self, search: Search) -> Solution:
        seating, matching = self._best(search)
        return Solution(
            seating,
            self.measure(seating),
            matching.method,
            "feasible" if matching.bound else "optimal",
            self._reported(matching.bound) if matching.bound else None,
            self._concessions(seating),
        )

    def measure(self, seating: Seating) -> Values:
        return {c.name: c.reported(c.cost(self.position, seating)) for c in self._criteria()}

    def measures(self) -> list[Measure]:
        return [criterion.measure for criterion in self._criteria()]

    def shortfall(self, worse: Seating, better: Seating) -> Shortfall | None:
        """Within a weighted sum, the term that loses most is named."""
        position = self.position
        for tier in self.model.objectives:
            losses = {
                term: weight * (term.cost(position, worse) - term.cost(position, better))
                for weight, term in tier.terms
            }
            if (loss := sum(losses.values())) > 0:
                return self._hurt(max(losses, key=losses.__getitem__), worse, better)
            if loss < 0:
                break
        return None

    def explain_order(
        self, own: Seating, other: Seating, loss: Shortfall, entrant: int
    ) -> Notice | None:
        explain = next(c.explain_order for c in self._criteria() if c.name == loss.criterion)
        opponent = own.opponent_of(entrant)
        return explain(entrant, opponent) if explain and opponent is not None else None

    def _criteria(self) -> list[Criterion]:
        """A weighted sum is followed by its terms."""
        tiers = self.model.objectives
        ordered = (c for tier in tiers for c in (tier.criterion, *(t for _, t in tier.terms)))
        return [*dict.fromkeys(ordered), *self.model.figures]

    def _reported(self, bound: dict[str, int]) -> Values:
        """The arbiter's own games count in the criteria, so they count in a bound too."""
        decided = Seating(*with_decisions(self.position, as_rows([]), self.model.chosen_bye))
        return bound | {
            c.name: c.reported(
                bound[c.name] + (0 if c.is_worst else c.cost(self.position, decided))
            )
            for c in self._criteria()
            if c.name in bound
        }

    def _concessions(self, seating: Seating) -> list[Notice]:
        return [
            notice
            for tier in self.model.objectives
            for weight, criterion in tier.terms
            if weight and criterion.is_reported
            for game in criterion.costly_games(self.position, seating)
            for notice in criterion.explain_game(*game)
        ]

    def _hurt(self, criterion: Criterion, worse: Seating, better: Seating) -> Shortfall:
        """Blames the costly games and the bye that the better round does without."""
        position = self.position
        shared = set(criterion.costly_games(position, better))
        games = [game for game in criterion.costly_games(position, worse) if game not in shared]
        costly_byes = [] if criterion.bye is None else np.flatnonzero(criterion.bye).tolist()
        byes = [bye for bye in worse.byes if bye in costly_byes and bye not in better.byes]
        reasons = [notice for game in games for notice in criterion.explain_game(*game)]
        reasons += [notice for bye in byes for notice in criterion.explain_bye(bye)]
        named = [position.history.index[id] for r in reasons for id in r.params.get("ids", ())]
        entrants = named or [entrant for game in games for entrant in game] + byes
        return Shortfall(criterion.name, list(dict.fromkeys(entrants)), reasons, criterion.topic)
