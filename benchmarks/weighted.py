"""The three back ends on simulated `weighted` events with clubs: a whole `pair` call, warm."""

import random
import threading
from functools import partial

import psutil

from benchmarks.harness import ROOT, Figure, best_of, pairwright_command, process_seconds, report
from pairwright.model import Tournament
from pairwright.solver import pair
from tests.simulation import entry_list, simulate, with_results

SIZES = (50, 150, 400, 1_000, 5_000)
ROUNDS = (1, 2, 6, 9)
# Above this, only cpsat is measured: blossom's time grows with the cube of the field.
MOST_FOR_ALL = 1_000


def played_event(players: int) -> Tournament:
    *_, (event, last) = simulate(entry_list(players, clubs=players // 10), max(ROUNDS))
    return with_results(event, last, random.Random(0))


def measure(sizes: tuple[int, ...] = SIZES) -> list[Figure]:
    figures = _start_up()
    for players in sizes:
        event = played_event(players)
        for round in ROUNDS:
            figures += _round(event, round, players)
        if players > MOST_FOR_ALL:
            figures.append(Figure("weighted", "cpsat, memory", _peak(event), "MB", players))
    return figures


def _start_up() -> list[Figure]:
    """Whole processes. `--help` must answer in under 0.3 s."""
    commands = {"--help": [], "pair": [ROOT / "examples" / "club-night.json"]}
    return [
        Figure(
            "weighted", f"pairwright {name}", process_seconds([pairwright_command(), name, *rest])
        )
        for name, rest in commands.items()
    ]


def _peak(event: Tournament) -> float:
    """The most that the whole process holds while pairing round 2, which has the largest groups."""
    work = threading.Thread(target=partial(pair, event, round=2))
    work.start()
    peak = 0
    while work.is_alive():
        peak = max(peak, psutil.Process().memory_info().rss)
        work.join(0.01)
    return peak / 1e6


def _round(event: Tournament, round: int, players: int) -> list[Figure]:
    def seconds(solver: str, repeats: int) -> float:
        return best_of(partial(pair, event, round=round, solver=solver), repeats)

    if players > MOST_FOR_ALL:
        return [Figure("weighted", f"cpsat, round {round}", seconds("cpsat", 1), players=players)]
    blossom = seconds("blossom", 1 if players == MOST_FOR_ALL else 3)
    return [
        Figure(
            "weighted",
            f"{solver}, round {round}",
            seconds(solver, 3),
            "s",
            players,
            "blossom",
            blossom,
        )
        for solver in ("cpsat", "milp")
    ]


if __name__ == "__main__":
    report(measure())
