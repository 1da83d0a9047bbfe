"""Zero-half cuts, against every matching."""

import numpy as np

from pairwright.solver.engines.parity import parity_cuts
from pairwright.solver.engines.problem import Limit
from pairwright.solver.engines.subgraph import Subgraph
from tests.exhaustive import all_matchings
from tests.solver.engines.graphs import lookup, problem_of


def test_a_cut_removes_no_matching_that_keeps_the_limit():
    cuts = 0
    for seed in range(60):
        rng, size = np.random.default_rng(seed), 6 + 2 * (seed % 3)
        tight = Subgraph.whole(problem_of(rng.random((size, size)) < 0.6))
        row = Limit("limit", lookup(rng.integers(-2, 3, (size, size))), int(rng.integers(-2, 3)))
        a, b = all_matchings(size).transpose(2, 0, 1)
        is_legal = row.load(a, b).sum(axis=1) <= row.at_most
        for cut in parity_cuts([row], tight) if tight else []:
            assert (cut.load(a, b).sum(axis=1)[is_legal] <= cut.at_most).all(), seed
            cuts += 1
    assert cuts > 20


def test_an_odd_limit_on_games_that_come_in_twos_is_tightened():
    # Two halves of four players have 0, 2 or 4 games between them.
    half = np.arange(8) // 4
    across = Limit("across", lookup(1 * (half != half[:, None])), 3)
    cut = next(parity_cuts([across], Subgraph.whole(problem_of(np.ones((8, 8), dtype=bool)))))
    a, b = np.triu_indices(8, 1)
    assert (cut.at_most, cut.load(a, b).tolist()) == (2, across.load(a, b).tolist())
