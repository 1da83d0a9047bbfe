"""Separations that give way. FIDE's system has no criterion for them, so they remove pairs."""

import numpy as np

from pairwright.model.history import Flags, Ints
from pairwright.solver.engines import best_matching
from pairwright.solver.engines.matching.bitsets import as_sets
from pairwright.solver.engines.matching.trees import perfect_matching
from pairwright.solver.engines.problem import Objective, Problem, tie_break
from pairwright.solver.rules.model import RoundModel
from pairwright.solver.rules.position import Position
from pairwright.solver.rules.separations import Separation


def allowed_pairs(position: Position, rules: RoundModel, aparts: list[Separation]) -> Flags:
    """The legal pairs, less all separated `unless-impossible` but the fewest that must be."""
    teams = np.arange(len(position.score))
    allowed = ~rules.forbids(teams[:, None], teams)
    if not (yielding := _yielding(aparts)):
        return allowed
    shared: Ints = np.sum([apart.separates(teams[:, None], teams) for apart in yielding], axis=0)
    kept: Flags = allowed & (shared == 0)
    a, b = _best_compromise(position, rules, allowed, shared).T
    kept[a, b] = kept[b, a] = True
    return kept


def unwanted_matches(aparts: list[Separation], games: Ints) -> list[tuple[Separation, int, int]]:
    return [
        (apart, a, b)
        for apart in _yielding(aparts)
        for a, b in games[apart.separates(*games.T)].tolist()
    ]


def _yielding(aparts: list[Separation]) -> list[Separation]:
    return [apart for apart in aparts if apart.setting.strength == "unless-impossible"]


def _best_compromise(position: Position, rules: RoundModel, allowed: Flags, shared: Ints) -> Ints:
    """A round with the fewest separated pairs, close in score. Empty if it needs none."""
    teams = position.free
    bye = len(teams) % 2
    graph = np.pad(allowed[teams][:, teams], (0, bye))
    cost = np.pad(shared[teams][:, teams], (0, bye))
    if bye:
        graph[-1, :-1] = graph[:-1, -1] = rules.may_take_bye[teams]
    if _is_pairable(graph & (cost == 0)) or not _is_pairable(graph):
        return np.empty((0, 2), dtype=np.int64)
    score = np.pad(position.score[teams], (0, bye), mode="minimum")
    objectives = [
        Objective("separations", lambda a, b: cost[a, b]),
        Objective("score-gap", lambda a, b: (score[a] - score[b]) ** 2),
        tie_break(np.arange(len(graph))),
    ]
    matching = best_matching(Problem(len(graph), lambda a, b: graph[a, b], objectives), "blossom")
    assert matching is not None
    compromise: Ints = teams[matching.pairs[matching.pairs[:, 1] < len(teams)]]
    return compromise


def _is_pairable(graph: Flags) -> bool:
    everyone = (1 << len(graph)) - 1
    return (
        not everyone or perfect_matching(dict(enumerate(as_sets(graph))), everyone, {}) is not None
    )
