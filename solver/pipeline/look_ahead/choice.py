"""What to do about a round after which the others cannot be paired: say so, or choose another."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cmp_to_key
from heapq import heapify, heappop
from itertools import islice

import numpy as np

from pairwright.model.history import Ints
from pairwright.model.notices import Notice, Phrase
from pairwright.solver.engines.matching.bitsets import Edges, lowest, members
from pairwright.solver.engines.matching.trees import perfect_matching
from pairwright.solver.engines.problem import PairCost
from pairwright.solver.pipeline.answer import seated
from pairwright.solver.pipeline.look_ahead.completion import can_be_completed
from pairwright.solver.pipeline.look_ahead.outlook import (
    ComingRound,
    Outlook,
    colours_are_limited,
    outlook_of,
)
from pairwright.solver.rules.model import RoundModel
from pairwright.solver.rules.position import Position
from pairwright.solver.rules.problem import problem_of, vertices_of
from pairwright.solver.rules.rule import those
from pairwright.solver.rules.seating import Seating, as_rows, with_decisions
from pairwright.solver.systems.procedure import Solution
from pairwright.solver.systems.registry import procedure_of

DEAD_END_AHEAD = Phrase(
    "dead-end-ahead",
    "This pairing leads to a dead end: by round {dead_end} no legal pairing is left. "
    "Turn on look-ahead to choose one that keeps the remaining rounds pairable.",
)
DEAD_END_POSSIBLE = Phrase(
    "dead-end-possible",
    "After this pairing, it depends on the results whether round {dead_end} can be paired.",
)
DEAD_END_UNAVOIDABLE = Phrase(
    "dead-end-unavoidable",
    "However this round is paired, the event reaches a dead end: after this pairing, by round "
    "{dead_end}. Play fewer rounds, enter more players, or expect to force a pair.",
)
LOOKED_AHEAD = Phrase(
    "looked-ahead",
    "This round departs from the system's own pairing, which risks a dead end by round "
    "{dead_end}. Look-ahead changed the game of {players}.",
)

_MOST_RANKED = 500


def dead_end_warnings(model: RoundModel, seating: Seating) -> list[Notice]:
    """Where some results would leave a later round unpairable."""
    position, sure = model.position, outlook_of(model)
    after = sure.after(seating)
    # Dirac's bound is only a rule of thumb with colours, so it is enough only for a warning.
    if (not position.tournament.pairing.look_ahead and after.is_roomy()) or can_be_completed(after):
        return []
    hopeful = outlook_of(model, hopeful=True)
    if can_be_completed(hopeful.after(seating)):
        return [DEAD_END_POSSIBLE(dead_end=_dead_end(position, outlook_of(model), seating))]
    is_avoidable = _Chooser(model, seating, hopeful).is_possible()
    phrase = DEAD_END_AHEAD if is_avoidable else DEAD_END_UNAVOIDABLE
    return [phrase(dead_end=_dead_end(position, hopeful, seating))]


def keeping_pairable(model: RoundModel, own: Solution) -> Solution:
    """The best round after which the rest can be paired, or else as many of them as can be."""
    position, hopeful = model.position, outlook_of(model, hopeful=True)
    shorter = [hopeful.first(count) for count in range(len(hopeful.rounds), 0, -1)]
    for outlook in (outlook_of(model), *shorter):
        if can_be_completed(outlook.after(own.seating)):
            break
        if chosen := _Chooser(model, own.seating, outlook).best():
            moved = set(map(tuple, chosen.seating.games.tolist()))
            moved ^= set(map(tuple, own.seating.games.tolist()))
            notice = LOOKED_AHEAD(
                system=position.tournament.system,
                dead_end=_dead_end(position, outlook, own.seating),
                **those(position, sorted({entrant for game in moved for entrant in game})),
            )
            method = list(dict.fromkeys(own.method + chosen.method))
            return replace(chosen, method=method, warnings=[notice, *chosen.warnings])
    return own


def _dead_end(position: Position, outlook: Outlook, seating: Seating) -> int:
    """The first round that cannot be reached and paired."""
    after, last = outlook.after(seating), len(outlook.rounds)
    stuck = (count for count in range(1, last) if not can_be_completed(after.first(count)))
    return position.round + next(stuck, last)


class _Chooser:
    """Pairs are rows of vertices. The best pairs come first, then their colours."""

    def __init__(self, model: RoundModel, own: Seating, outlook: Outlook) -> None:
        self.model, self.position, self.outlook = model, model.position, outlook
        self.vertices = vertices_of(model)
        self.problem = problem_of(model, self.vertices)
        self.entrant = np.append(self.vertices.entrants, outlook.bye)
        """By vertex, as the outlook numbers them."""
        is_placed = ~np.isin(own.games[:, 0], self.vertices.entrants)
        byes = [bye for bye in own.byes if bye not in self.vertices.entrants]
        self.placed = Seating(own.games[is_placed], byes)

    def is_possible(self) -> bool:
        return can_be_completed(self._choosing_among(self.entrant[self.problem.pairs()]))

    def best(self) -> Solution | None:
        if not self.is_possible():
            return None
        everyone = (1 << self.problem.size) - 1
        rounds = list(islice(_matchings(_edges(self.problem.pairs()), everyone), _MOST_RANKED + 1))
        are_few = len(rounds) <= _MOST_RANKED
        pairs, is_proved = self._ranked(rounds) if are_few else self._solved()
        if not len(pairs):
            return None
        solution = seated(self.model, *self.vertices.games_and_bye(pairs))
        return replace(
            solution,
            seating=self._coloured(solution.seating),
            method=[] if are_few else ["cpsat"],
            status="optimal" if is_proved else "feasible",
        )

    def _ranked(self, rounds: list[list[tuple[int, int]]]) -> tuple[Ints, bool]:
        """Few enough rounds to put in the system's own order."""
        position, shortfall = self.position, procedure_of(self.model).shortfall

        def order(first: tuple[Ints, Seating], second: tuple[Ints, Seating]) -> int:
            return -1 if shortfall(second[1], first[1]) else 0

        entries = [
            (pairs, Seating(*with_decisions(position, *self.vertices.games_and_bye(pairs))))
            for pairs in map(as_rows, rounds)
            if all(limit.holds(pairs) for limit in self.problem.limits)
        ]
        heap = list(map(cmp_to_key(order), entries))
        heapify(heap)
        while heap:
            pairs = heappop(heap).obj[0]  # type: ignore[attr-defined]
            if can_be_completed(self._choosing_among(self.entrant[pairs])):
                return pairs, True
        return as_rows([]), True

    def _solved(self) -> tuple[Ints, bool]:
        from pairwright.solver.pipeline.look_ahead.remaining_rounds import Pair, RemainingRounds

        pairs = self.problem.pairs()
        keys: list[Pair] = [(min(pair), max(pair)) for pair in self.entrant[pairs].tolist()]

        def by_pair(cost: PairCost) -> dict[Pair, int]:
            return dict(zip(keys, cost(*pairs.T).tolist(), strict=True))

        remaining = RemainingRounds(self._choosing_among(self.entrant[pairs]))
        for row in (row for limit in self.problem.limits for row in limit.rows()):
            remaining.limit(by_pair(row.load), row.at_most)
        objectives = [(by_pair(each.cost), each.is_worst) for each in self.problem.objectives]
        chosen, is_proved = remaining.best_first_round(objectives)
        return pairs[sorted(map(keys.index, chosen))], is_proved and bool(self.model.criteria)

    def _coloured(self, seating: Seating) -> Seating:
        """From the top board down, each game keeps the system's colours if it can."""
        games = seating.games.copy()
        undecided = np.isin(games[:, 0], self.vertices.entrants)
        for board in np.flatnonzero(undecided).tolist():
            undecided[board] = False
            decided = Seating(games[~undecided], seating.byes)
            if not can_be_completed(self._choosing_among(games[undecided], decided)):
                games[board] = games[board, ::-1].copy()
        return replace(seating, games=games)

    def _choosing_among(self, pairs: Ints, decided: Seating | None = None) -> Outlook:
        """The outlook with this round in front, to be made of these pairs of entrants."""
        outlook = self.outlook.after(decided or self.placed)
        first = ComingRound(_edges(pairs), colours_are_limited(self.model))
        return replace(outlook, rounds=[first, *outlook.rounds])


def _edges(pairs: Ints) -> Edges:
    edges: Edges = {}
    for a, b in pairs.tolist():
        edges[a], edges[b] = edges.get(a, 0) | 1 << b, edges.get(b, 0) | 1 << a
    return edges


def _matchings(edges: Edges, waiting: int) -> Iterator[list[tuple[int, int]]]:
    if not waiting:
        yield []
        return
    a = lowest(waiting)
    for b in members(edges[a] & waiting):
        rest = waiting ^ (1 << a | 1 << b)
        # Without this test a large field could be searched for hours between two rounds found.
        if perfect_matching(edges, rest, {}) is not None:
            yield from ([(a, b), *others] for others in _matchings(edges, rest))
