"""Every way to pair a small field, to check the solvers against."""

from functools import cache

import numpy as np

from pairwright.solver.engines.problem import LimitPerGroup

SOLVERS = ("cpsat", "milp", "blossom")


@cache
def all_matchings(size):
    """An array of matchings, each a row for each pair, smaller vertex first."""

    def of(vertices):
        if not vertices:
            yield []
            return
        first, *others = vertices
        for other in others:
            for rest in of([vertex for vertex in others if vertex != other]):
                yield [(first, other), *rest]

    matchings = list(of(list(range(size))))
    return np.array(matchings, dtype=np.int64).reshape(len(matchings), size // 2, 2)


def best_of_all(problem):
    """The best matching as a list of pairs, or None."""
    matchings, vertices = all_matchings(problem.size), np.arange(problem.size)

    def by_pair(function):
        return function(vertices[:, None], vertices[None, :])[matchings[..., 0], matchings[..., 1]]

    matchings = matchings[by_pair(problem.allowed).all(axis=1)]
    for limit in problem.limits:
        if not isinstance(limit, LimitPerGroup):
            for row in limit.rows():
                matchings = matchings[by_pair(row.load).sum(axis=1) <= row.at_most]
            continue
        for group, at_most in enumerate(limit.at_most):
            counts = (limit.group[matchings] == group).any(axis=2)
            matchings = matchings[(by_pair(limit.load) * counts).sum(axis=1) <= at_most]
    if not len(matchings):
        return None
    for objective in problem.objectives:
        costs = by_pair(objective.cost)
        values = costs.max(axis=1) if objective.is_worst else costs.sum(axis=1)
        matchings = matchings[values == values.min()]
    return matchings[0].tolist()
