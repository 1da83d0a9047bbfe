"""In a field of middle size, rustworkx finishes on the pairs that the first stages leave."""

from pairwright.solver.engines.run import Run
from pairwright.solver.engines.stages import solve_packed
from tests.exhaustive import best_of_all
from tests.solver.engines.graphs import pairs_of, random_problem


def test_the_best_matching_is_found_wherever_rustworkx_takes_over():
    for seed in range(150):
        problem = random_problem(seed)
        found = solve_packed(problem, Run(None), few=problem.size * (1 + seed % 3))
        assert (found and found.pairs.tolist()) == best_of_all(problem), seed


def test_a_field_of_middle_size_equals_rustworkx_on_every_pair():
    for seed in range(8):
        problem = random_problem(seed, size=130)
        assert pairs_of(problem, "auto") == pairs_of(problem, "blossom"), seed
