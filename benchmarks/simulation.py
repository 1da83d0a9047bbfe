"""How fast `simulate` plays, and whether it finds what the literature found.

Sauer, Cseh and Lenzner (arXiv 2112.10522) rank ways to pair within a score group, for 32 players
and 7 rounds: fold orders the field best, then slide, random and adjacent.
`python -m benchmarks.simulation 100` plays 100 events under each, in place of 1,000.
"""

import sys

from benchmarks.harness import Figure, best_of, report
from pairwright.model.analysis import Candidate
from pairwright.model.document import Tournament
from pairwright.solver.analysis.simulation import plan_of, simulate

_TOPIC = "Simulation"
_PLAYERS, _ROUNDS = 32, 7
_BEST_FIRST = ("fold", "slide", "random", "adjacent")


def _rate(system: str, events: int = 40) -> Figure:
    plan = plan_of(Tournament(system=system, players=[]), players=_PLAYERS, rounds=_ROUNDS)
    seconds = best_of(lambda: simulate(plan, range(events)))
    return Figure(_TOPIC, f"{system}, one core", events * _ROUNDS / seconds, "rounds/s", _PLAYERS)


def measure(events: int = 1000) -> list[Figure]:
    ways = [Candidate(name=way, settings={"pairing": {"within_group": way}}) for way in _BEST_FIRST]
    plan = plan_of(Tournament(players=[]), ways, players=_PLAYERS, rounds=_ROUNDS)
    found = simulate(plan, range(events)).candidates[1:]
    orders = [
        Figure(
            _TOPIC,
            f"{each.name}, {events:,} events, ±{tau.high - tau.mean:.3f}",
            tau.mean,
            "τ",
            _PLAYERS,
        )
        for each in found
        for tau in [each.measures["kendall"]]
    ]
    return [_rate("weighted"), _rate("dutch"), *orders]


if __name__ == "__main__":
    report(measure(*map(int, sys.argv[1:])))
