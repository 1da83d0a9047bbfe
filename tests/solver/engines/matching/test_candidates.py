"""The matching core on arbitrary graphs, against a plain list of their perfect matchings."""

import random
from itertools import combinations

import pytest
import rustworkx

from pairwright.solver.engines.matching import duals, start
from pairwright.solver.engines.matching.bitsets import Term, lowest, members, set_of, total
from pairwright.solver.engines.matching.implicit import Implicit
from pairwright.solver.engines.matching.trees import perfect_matching


@pytest.fixture(params=["from zero", "from an assignment"])
def implicit(request, monkeypatch):
    monkeypatch.setattr(start, "MOST_ENUMERATED", 0)
    monkeypatch.setattr(duals, "MOST_FROM_ZERO", 1000 if request.param == "from zero" else 0)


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
    step = rng.choice(["minimise"] * 3 + ["avoid", "prefer", "take_first"])
    if step == "minimise":
        candidates.minimise(cost)
        least = min(total(cost, mate) for mate in remaining)
        return [mate for mate in remaining if total(cost, mate) == least]
    if step == "avoid":
        free = [mate for mate in remaining if not total(cost, mate)]
        assert candidates.avoid(cost) == bool(free)
        return free or remaining
    if step == "prefer":
        granted = [mate for mate in remaining if partners >> mate[vertex] & 1]
        assert candidates.prefer(vertex, partners) == bool(granted)
        return granted or remaining
    first = min(mate[vertex] for mate in remaining)
    assert candidates.take_first(vertex, candidates.within) == first
    return [mate for mate in remaining if mate[vertex] == first]


def narrowed():
    """Candidates after each of many random steps, beside the list of what must be left."""
    for seed in range(250):
        rng = random.Random(seed)
        size = rng.choice([6, 8, 10, 10, 12])
        edges, within = random_graph(rng, size, rng.uniform(0.3, 0.75)), (1 << size) - 1
        remaining, candidates = listed(edges, within), start.perfect_matchings(edges, within, {})
        assert (candidates is None) == (not remaining)
        while remaining and candidates.within:
            remaining = narrow_both(rng, candidates, remaining, size)
            assert any(candidates.mate.items() <= mate.items() for mate in remaining), seed
            yield candidates, remaining


def test_narrowing_keeps_exactly_the_best_matchings(implicit):
    assert sum(bool(candidates.odd_sets) for candidates, _ in narrowed()) > 40


def test_a_few_vertices_keep_as_many_matchings_as_the_list_has():
    for candidates, remaining in narrowed():
        assert candidates.left.bit_count() == len(remaining)
        assert candidates.is_single == (len(remaining) == 1)


def test_staged_costs_reach_the_optimum_of_another_blossom(implicit):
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
        candidates = Implicit(dict(edges), within, mate)
        for cost in stages:
            candidates.minimise(cost)
        ours = []
        while candidates.within:
            vertex = lowest(candidates.within)
            ours.append((vertex, candidates.take_first(vertex, candidates.within)))
        assert all(edges[a] >> b & 1 for a, b in ours)
        assert sum(weight(*pair) for pair in ours) == sum(weight(*pair) for pair in best), seed
