"""What to do about a round after which the others cannot be paired: say so, or choose another."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cmp_to_key
from heapq import heapify, heappop
from itertools import islice

import numpy as np

from pairwright.model.history import Ints
from pairwright.model.notices import Notice, Phrase
from pairwright.solver.analysis.completion import can_be_completed
from pairwright.solver.analysis.outlook import (
    ComingRound,
    Outlook,
    colours_are_limited,
    outlook_of,
)
from pairwright.solver.analysis.rounds import (
    field_of,
    has_pair_costs,
    problem_of,
    seated,
    system_of,
)
from pairwright.solver.engines.matching.bitsets import Edges, lowest, members
from pairwright.solver.engines.matching.trees import perfect_matching
from pairwright.solver.engines.problem import PairCost
from pairwright.solver.position import Position
from pairwright.solver.rules import Rules
from pairwright.solver.seating import Seating, as_rows, with_decisions
from pairwright.solver.system import Solution

DEAD_END_AHEAD = Phrase(
    "dead-end-ahead",
    "This pairing leads to a dead end: by round {dead_end} no legal pairing is left. "
    "Turn on pairing.look_ahead to choose one that keeps the remaining rounds pairable.",
)
DEAD_END_POSSIBLE = Phrase(
    "dead-end-possible",
    "After this pairing, it depends on the results whether round {dead_end} can be paired.",
)
DEAD_END_UNAVOIDABLE = Phrase(
    "dead-end-unavoidable",
    "However this round is paired, the event reaches a dead end: after this pairing, by round "
    "{dead_end}. Lower total_rounds, enter more players, or expect to force a pair.",
)
LOOKED_AHEAD = Phrase(
    "looked-ahead",
    "This round departs from the {system} system, whose own pairing risks a dead end by round "
    "{dead_end}. Look-ahead changed the opponent or the colour of {players}.",
)

_MOST_RANKED = 500


def dead_end_warning(position: Position, rules: Rules, seating: Seating) -> Notice:
    """For a round that is known not to keep the rest pairable, whatever the results."""
    hopeful = outlook_of(position, rules, hopeful=True)
    if can_be_completed(hopeful.after(seating)):
        return DEAD_END_POSSIBLE(dead_end=_dead_end(position, outlook_of(position, rules), seating))
    is_avoidable = _Chooser(position, rules, seating, hopeful).is_possible()
    phrase = DEAD_END_AHEAD if is_avoidable else DEAD_END_UNAVOIDABLE
    return phrase(dead_end=_dead_end(position, hopeful, seating))


def keeping_pairable(position: Position, rules: Rules, own: Solution) -> Solution:
    """The best round after which the rest can be paired, or else as many of them as can be."""
    sure, hopeful = outlook_of(position, rules), outlook_of(position, rules, hopeful=True)
    shorter = [hopeful.first(count) for count in range(len(hopeful.rounds), 0, -1)]
    for outlook in (sure, *shorter):
        if can_be_completed(outlook.after(own.seating)):
            break
        if chosen := _Chooser(position, rules, own.seating, outlook).best():
            moved = set(map(tuple, chosen.seating.games.tolist()))
            moved ^= set(map(tuple, own.seating.games.tolist()))
            entrants = sorted({entrant for game in moved for entrant in game})
            notice = LOOKED_AHEAD(
                system=position.tournament.system,
                dead_end=_dead_end(position, outlook, own.seating),
                players=position.history.names(entrants),
                ids=position.history.ids(entrants),
            )
            return replace(chosen, warnings=[notice, *chosen.warnings])
    return own


def _dead_end(position: Position, outlook: Outlook, seating: Seating) -> int:
    """The first round that cannot be reached and paired."""
    after, last = outlook.after(seating), len(outlook.rounds)
    stuck = (count for count in range(1, last) if not can_be_completed(after.first(count)))
    return position.round + next(stuck, last)


class _Chooser:
    """Pairs are rows of the field's vertices. The best pairs come first, then their colours."""

    def __init__(self, position: Position, rules: Rules, own: Seating, outlook: Outlook) -> None:
        self.position, self.rules, self.outlook = position, rules, outlook
        self.field = field_of(position)
        self.problem = problem_of(self.field, rules)
        self.entrant = np.append(self.field.entrants, outlook.bye)
        """By vertex, as the outlook numbers them."""
        is_placed = ~np.isin(own.games[:, 0], self.field.entrants)
        byes = [bye for bye in own.byes if bye not in self.field.entrants]
        self.placed = Seating(own.games[is_placed], byes)

    def is_possible(self) -> bool:
        return can_be_completed(self._choosing_among(self.entrant[self.problem.pairs()]))

    def best(self) -> Solution | None:
        if not self.is_possible():
            return None
        everyone = (1 << self.problem.size) - 1
        rounds = list(islice(_matchings(_edges(self.problem.pairs()), everyone), _MOST_RANKED + 1))
        pairs, is_proved = self._ranked(rounds) if len(rounds) <= _MOST_RANKED else self._solved()
        if not len(pairs):
            return None
        solution = seated(self.position, self.rules, *self.field.games_and_bye(pairs))
        seating = self._coloured(solution.seating)
        return replace(solution, seating=seating, status="optimal" if is_proved else "feasible")

    def _ranked(self, rounds: list[list[tuple[int, int]]]) -> tuple[Ints, bool]:
        """Few enough rounds to put in the system's own order."""
        position, shortfall = self.position, system_of(self.position).shortfall

        def order(first: tuple[Ints, Seating], second: tuple[Ints, Seating]) -> int:
            return -1 if shortfall(position, second[1], first[1]) else 0

        entries = [
            (pairs, Seating(*with_decisions(position, *self.field.games_and_bye(pairs))))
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
        from pairwright.solver.analysis.season import Pair, Season

        pairs = self.problem.pairs()
        keys: list[Pair] = [(min(pair), max(pair)) for pair in self.entrant[pairs].tolist()]

        def by_pair(cost: PairCost) -> dict[Pair, int]:
            return dict(zip(keys, cost(*pairs.T).tolist(), strict=True))

        season = Season(self._choosing_among(self.entrant[pairs]))
        for limit in self.problem.limits:
            season.limit(by_pair(limit.load), limit.at_most)
        costs = [by_pair(objective.cost) for objective in self.problem.objectives]
        chosen, is_proved = season.best_first_round(costs)
        return pairs[sorted(map(keys.index, chosen))], is_proved and has_pair_costs(self.position)

    def _coloured(self, seating: Seating) -> Seating:
        """From the top board down, each game keeps the system's colours if it can."""
        games = seating.games.copy()
        undecided = np.isin(games[:, 0], self.field.entrants)
        for board in np.flatnonzero(undecided).tolist():
            undecided[board] = False
            decided = Seating(games[~undecided], seating.byes)
            if not can_be_completed(self._choosing_among(games[undecided], decided)):
                games[board] = games[board, ::-1].copy()
        return replace(seating, games=games)

    def _choosing_among(self, pairs: Ints, decided: Seating | None = None) -> Outlook:
        """The outlook with this round in front, to be made of these pairs of entrants."""
        outlook = self.outlook.after(decided or self.placed)
        first = ComingRound(_edges(pairs), colours_are_limited(self.position, self.rules))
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
