"""The hand-written matching core beside rustworkx, on the graphs that a Dutch round solves.

python -m benchmarks.dutch_matching
"""

import random
from itertools import combinations

import rustworkx

from benchmarks.harness import Figure, best_of, report
from pairwright.solver.engines.matching.bitsets import Term, set_of
from pairwright.solver.engines.matching.implicit import Implicit
from pairwright.solver.engines.matching.trees import perfect_matching


def _figures(size: int) -> list[Figure]:
    """Each player has met a few others. An odd scoregroup is dear to leave, as under C6."""
    rng, everyone = random.Random(size), (1 << size) - 1
    pairs = [pair for pair in combinations(range(size), 2) if rng.random() > 6 / size]
    edges = dict.fromkeys(range(size), 0)
    for a, b in pairs:
        edges[a] |= 1 << b
        edges[b] |= 1 << a
    some = set_of(rng.sample(range(size), size // 2 | 1))
    graph = rustworkx.PyGraph()
    graph.add_nodes_from(range(size))
    graph.add_edges_from([(a, b, 2 - (some >> a ^ some >> b) % 2) for a, b in pairs])

    def cheapest() -> None:
        mate = perfect_matching(edges, everyone, {})
        Implicit(dict(edges), everyone, mate).minimise([Term(some, everyone ^ some)])

    cases = {
        "any matching": (lambda: perfect_matching(edges, everyone, {}), lambda weight: 1),
        "cheapest matching": (cheapest, int),
    }
    return [
        Figure(
            "Matching core",
            case,
            best_of(ours),
            players=size,
            peer="rustworkx",
            peer_value=best_of(
                lambda weight=weight: rustworkx.max_weight_matching(graph, True, weight), 1
            ),
        )
        for case, (ours, weight) in cases.items()
    ]


def measure() -> list[Figure]:
    return [figure for size in (50, 300, 1000) for figure in _figures(size)]


if __name__ == "__main__":
    report(measure())
