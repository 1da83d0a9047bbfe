"""All the rounds to come as one CP-SAT model, for what the short search cannot settle."""

from collections import defaultdict
from collections.abc import Sequence

from ortools.sat.python import cp_model

from pairwright.model.history import BLACK, WHITE
from pairwright.solver.engines.matching.bitsets import members
from pairwright.solver.pipeline.look_ahead.outlook import Colours, Outlook

Pair = tuple[int, int]
"""Smaller vertex first."""

_WORK_TO_BUILD = 0.05


class RemainingRounds:
    def __init__(self, outlook: Outlook) -> None:
        self.outlook, self.model = outlook, cp_model.CpModel()
        self.games = [
            {
                (white, black): self.model.new_bool_var("")
                for white, others in round.edges.items()
                for black in members(others)
                if white != outlook.bye
            }
            for round in outlook.rounds
        ]
        """By round, then by White and Black. The bye is always Black."""
        self._seat_everyone_once()
        self._meet_at_most_once()
        self._keep_tallies()
        for entrant in range(outlook.bye):
            self._keep_colour_limits(entrant)

    def may_be_possible(self) -> bool:
        return self._solve()[0] != cp_model.INFEASIBLE

    def limit(self, loads: dict[Pair, int], at_most: int) -> None:
        """Bounds a sum over the pairs of the first round."""
        self.model.add(self._sum(loads) <= at_most)

    def best_first_round(
        self, objectives: Sequence[tuple[dict[Pair, int], bool]]
    ) -> tuple[list[Pair], bool]:
        """The pairs that cost least, in strict order, and whether that is proved. Or no pairs.

        Each objective is the pairs' costs, and whether their largest counts in place of the sum.
        """
        pairs: list[Pair] = []
        for cost, is_worst in objectives:
            value = self._largest(cost) if is_worst else self._sum(cost)
            self.model.minimize(value)
            status, solver = self._solve()
            if status in (cp_model.OPTIMAL, cp_model.FEASIBLE):
                pairs = [
                    (min(g), max(g)) for g, held in self.games[0].items() if solver.value(held)
                ]
            if status != cp_model.OPTIMAL:
                return pairs, False
            self.model.add(value <= solver.value(value))
        return pairs, True

    def _largest(self, costs: dict[Pair, int]) -> cp_model.LinearExpr:
        largest = self.model.new_int_var(min(costs.values()), max(costs.values()), "")
        for game, held in self.games[0].items():
            self.model.add(largest >= costs[min(game), max(game)]).only_enforce_if(held)
        return largest

    def _solve(self) -> tuple[cp_model.CpSolverStatus, cp_model.CpSolver]:
        """One worker and a limit on work, not on time, give the same answer on every machine."""
        solver = cp_model.CpSolver()
        solver.parameters.num_workers = 1
        solver.parameters.absolute_gap_limit = 0
        solver.parameters.max_deterministic_time = max(0.0, self.outlook.budget.work)
        solver.parameters.catch_sigint_signal = False
        solver.parameters.linearization_level = 2
        status = solver.solve(self.model)
        if status == cp_model.MODEL_INVALID:
            raise RuntimeError(f"CP-SAT refused the model: {self.model.validate()}")
        self.outlook.budget.work -= solver.deterministic_time + _WORK_TO_BUILD
        return status, solver

    def _sum(self, weights: dict[Pair, int]) -> cp_model.LinearExpr:
        games = self.games[0]
        by_game = [weights[min(game), max(game)] for game in games]
        return cp_model.LinearExpr.weighted_sum(list(games.values()), by_game)

    def _seat_everyone_once(self) -> None:
        for round, games in zip(self.outlook.rounds, self.games, strict=True):
            for vertex in round.edges:
                self.model.add_exactly_one(held for game, held in games.items() if vertex in game)

    def _meet_at_most_once(self) -> None:
        meetings = defaultdict(list)
        for games in self.games:
            for game, held in games.items():
                meetings[frozenset(game)].append(held)
        for chances in meetings.values():
            self.model.add_at_most_one(chances)

    def _keep_tallies(self) -> None:
        for rounds, tally in self.outlook.tallies():
            count = cp_model.LinearExpr.sum(
                [
                    held
                    for round in rounds
                    for game, held in self.games[round].items()
                    if self.outlook.bye not in game and tally.counted[game]
                ]
            )
            self.model.add(count >= tally.bound if tally.is_least else count <= tally.bound)

    def _keep_colour_limits(self, entrant: int) -> None:
        colours = []
        for round, games in zip(self.outlook.rounds, self.games, strict=True):
            if round.limits_colours and entrant in round.edges:
                own = [game for game in games if entrant in game and self.outlook.bye not in game]
                colours.append(self.model.new_int_var(BLACK, WHITE, ""))
                signed = (games[game] * (WHITE if game[0] == entrant else BLACK) for game in own)
                self.model.add(colours[-1] == sum(signed))
        if colours:
            states, steps = _colour_steps(self.outlook.colours[entrant])
            self.model.add_automaton(colours, 0, range(states), steps)


def _colour_steps(start: Colours) -> tuple[int, list[tuple[int, int, int]]]:
    """The number of pasts that this one can grow into, and each lawful step between them."""
    pasts, steps = [start], []
    for number, past in enumerate(pasts):
        for colour in (0, past.need) if past.need else (0, WHITE, BLACK):
            if past.after(colour) not in pasts:
                pasts.append(past.after(colour))
            steps.append((number, colour, pasts.index(past.after(colour))))
    return len(pasts), steps
