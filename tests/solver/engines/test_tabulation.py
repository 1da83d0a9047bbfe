"""The time limit stops the pass over the pairs."""

from dataclasses import replace

import numpy as np

from pairwright.solver.engines import best_matching
from tests.solver.engines.graphs import pairs_of, problem_of, random_problem

SIZE = 1000
APART = np.abs(np.arange(SIZE) - np.arange(SIZE)[:, None])


def test_with_no_time_few_pairs_are_tried_and_the_bound_is_true():
    problem, tried = problem_of(APART >= 5, APART), []

    def allowed(a, b):
        tried.append(np.broadcast(a, b).size)
        return problem.allowed(a, b)

    matching = best_matching(replace(problem, allowed=allowed), time_limit=1e-9)
    assert sorted(matching.pairs.ravel()) == list(range(SIZE))
    assert problem.allowed(*matching.pairs.T).all()
    assert matching.bound["cost-0"] <= 5 * SIZE // 2
    assert sum(tried) < SIZE**2 / 6


def test_with_no_time_a_matching_of_distant_vertices_is_still_found():
    matching = best_matching(problem_of(APART == SIZE // 2, APART), time_limit=1e-9)
    assert (APART[*matching.pairs.T] == SIZE // 2).all()


def test_a_time_limit_that_is_not_reached_changes_nothing():
    problem = random_problem(0, size=300)
    assert best_matching(problem, time_limit=600).pairs.tolist() == pairs_of(problem, "auto")
