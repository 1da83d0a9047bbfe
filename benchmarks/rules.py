"""Round 6 under a caller's rule or a limit: a whole `pair` call, beside one pass of blossom."""

import random
from functools import partial

from benchmarks.cliffs import entries, settings_by_name, single_pass
from benchmarks.harness import Figure, best_of, report
from pairwright.model import Tournament, parse_tournament
from pairwright.solver import pair
from tests.simulation import with_results

SIZES = (150, 1_000)
TIME_LIMIT = 20


def before_round_6(players: int) -> Tournament:
    """Those in eight clubs have been free to meet, so that limits on their games matter."""
    rng, settings = random.Random(players), {"separations": [{"strength": "off"}]}
    event = parse_tournament({"players": entries(players, "eight clubs", rng), "pairing": settings})
    for _ in range(5):
        event = with_results(event, pair(event), rng)
    return event


def measure(sizes: tuple[int, ...] = SIZES) -> list[Figure]:
    figures = []
    for players in sizes:
        played = before_round_6(players)
        for name, settings in settings_by_name(players).items():
            if not settings.keys() & {"rules", "limits"}:
                continue
            event = played.replace(pairing=played.pairing.replace(**settings))
            work = partial(pair, event, time_limit=TIME_LIMIT)
            case = name if work().status == "optimal" else f"{name}, unproved"
            seconds, peer = best_of(work, 1), single_pass(event)
            figures.append(Figure("Own rules", case, seconds, "s", players, "blossom", peer))
    return figures


if __name__ == "__main__":
    report(measure())
