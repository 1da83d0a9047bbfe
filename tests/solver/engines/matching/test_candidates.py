"""The matching core on arbitrary graphs, against a plain list of their perfect matchings."""

import random
from itertools import combinations

import pytest
import rustworkx

from pairwright.solver.engines.matching import duals
from pairwright.solver.engines.matching.bitsets import Term, lowest, members, set_of, total
from pairwright.solver.engines.matching.candidates import Candidates
from pairwright.solver.engines.matching.trees import perfect_matching


@pytest.fixture(autouse=True, params=["by vertex", "by class"])
def start(request, monkeypatch):
    limit = 1000 if request.param == "by vertex" else 0
    monkeypatch.setattr(duals, "LARGEST_ASSIGNMENT", limit)


def random_graph(rng, size, density):
    edges = dict.fromkeys(range(size), 0)
    for a, b in combinations(range(size), 2):
        if rng.random() < density:
            edges[a] |= 1 << b
            edges[b] |= 1 << a
    return edges


def random_cost(rng, size):
    """Leaving a set is dear, which makes odd sets matter."""
    everyone, some = (1 << size) - 1, rng.getrandbits(size)
    other = Term(rng.getrandbits(size), rng.getrandbits(size), rng.randint(0, 3))
    leaving = Term(some, everyone ^ some, rng.randint(0, 4))
    majority = some | rng.getrandbits(size)
    inside = [Term(majority, majority), Term(*[other.payers & ~majority] * 2)]
    return rng.choice([[leaving, other], [leaving, other], [leaving], inside])


def listed(edges, within):
    if not within:
        return [{}]
    a = lowest(within)
    return [
        rest | {a: b, b: a}
        for b in members(edges[a] & within)
        for rest in listed(edges, within ^ set_of([a, b]))
    ]


def narrow_both(rng, candidates, remaining, size):
    """Take one random step, and the same one on the list."""
    vertex, partners = rng.choice(members(candidates.within)), rng.getrandbits(size)
    cost = [
        Term(a & candidates.within, b & candidates.within, w) for a, b, w in random_cost(rng, size)
    ]
    step = rng.choice(["minimise"] * 3 + ["prefer", "take_first"])
    if step == "minimise":
        candidates.minimise(cost)
        least = min(total(cost, mate) for mate in remaining)
        return [mate for mate in remaining if total(cost, mate) == least]
    if step == "prefer":
        granted = [mate for mate in remaining if partners >> mate[vertex] & 1]
        assert candidates.prefer(vertex, partners) == bool(granted)
        return granted or remaining
    first = min(mate[vertex] for mate in remaining)
    assert candidates.take_first(vertex, candidates.within) == first
    return [mate for mate in remaining if mate[vertex] == first]


def test_narrowing_keeps_exactly_the_best_matchings():
    with_odd_sets = 0
    for seed in range(250):
        rng = random.Random(seed)
        size = rng.choice([6, 8, 10, 10, 12])
        edges, within = random_graph(rng, size, rng.uniform(0.3, 0.75)), (1 << size) - 1
        remaining, mate = listed(edges, within), perfect_matching(edges, within, {})
        assert (mate is None) == (not remaining)
        candidates = Candidates(edges, within, mate)
        while remaining and candidates.within:
            remaining = narrow_both(rng, candidates, remaining, size)
            with_odd_sets += bool(candidates.odd_sets)
            assert any(candidates.mate.items() <= mate.items() for mate in remaining), seed
    assert with_odd_sets > 40


def test_staged_costs_reach_the_optimum_of_another_blossom():
    for seed in range(20):
        rng = random.Random(seed)
        size = rng.choice([30, 50, 80])
        edges, within = random_graph(rng, size, rng.uniform(6, 16) / size), (1 << size) - 1
        if (mate := perfect_matching(edges, within, {})) is None:
            continue
        stages = [random_cost(rng, size) + random_cost(rng, size) for _ in range(5)]

        def weight(a, b, stages=stages):
            paid = [
                sum(w * ((p >> a & q >> b & 1) + (p >> b & q >> a & 1)) for p, q, w in cost)
                for cost in stages
            ]
            return 2**90 - sum(value << 16 * n for n, value in enumerate(reversed(paid)))

        graph = rustworkx.PyGraph()
        graph.add_nodes_from(range(size))
        graph.add_edges_from(
            [(a, b, weight(a, b)) for a in edges for b in members(edges[a]) if a < b]
        )
        best = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
        candidates = Candidates(dict(edges), within, mate)
        for cost in stages:
            candidates.minimise(cost)
        ours = []
        while candidates.within:
            vertex = lowest(candidates.within)
            ours.append((vertex, candidates.take_first(vertex, candidates.within)))
        assert all(edges[a] >> b & 1 for a, b in ours)
        assert sum(weight(*pair) for pair in ours) == sum(weight(*pair) for pair in best), seed
