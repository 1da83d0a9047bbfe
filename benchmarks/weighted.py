"""The solvers on simulated `weighted` events with clubs: a whole `pair` call, warm."""

import gzip
import json
import multiprocessing
import random
import threading
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import psutil

from benchmarks.cliffs import entries, single_pass
from benchmarks.harness import (
    ROOT,
    Figure,
    best_of,
    cpu_seconds,
    pairwright_command,
    process_seconds,
    report,
)
from pairwright.model import Tournament, parse_tournament
from pairwright.solver import pair
from tests.simulation import entry_list, simulate, with_results

SIZES = (50, 150, 400, 1_000, 5_000)
ROUNDS = (1, 2, 6, 9)
# Above this, only auto is measured: blossom's time grows with the cube of the field.
MOST_FOR_ALL = 1_000
# Above this, the blossom solver needs several passes, so the peer is a single one.
MOST_IN_ONE_PASS = 400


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
            # This process still holds what rustworkx took at the smaller sizes.
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
                peak = fresh.submit(_peak, event).result()
            figures.append(Figure("weighted", "auto, memory", peak, "MB", players))
    return [*figures, *_large_clubs()]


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
    def seconds(solver: str, repeats: int = 3) -> float:
        return best_of(partial(pair, event, round=round, solver=solver), repeats)

    if players > MOST_FOR_ALL:
        return [Figure("weighted", f"auto, round {round}", seconds("auto", 1), players=players)]
    blossom = single_pass(event, round) if players > MOST_IN_ONE_PASS else seconds("blossom")
    return [
        Figure(
            "weighted", f"{name}, round {round}", seconds(name), "s", players, "blossom", blossom
        )
        for name in (("auto", "cpsat", "milp") if round == 6 else ("auto",))
    ]


def _large_clubs() -> Iterator[Figure]:
    for path in sorted((ROOT / "tests" / "cases").glob("big-club-*.json.gz")):
        event = parse_tournament(json.loads(gzip.decompress(path.read_bytes())))
        seconds, case = best_of(partial(pair, event), 2), f"auto, {event.system}, a club of 45%"
        yield Figure(
            "weighted", case, seconds, "s", len(event.players), "blossom", single_pass(event)
        )
    rng, times = random.Random(0), []
    event = parse_tournament({"players": entries(max(SIZES), "four clubs by seeding", rng)})
    for _ in range(4):
        start, pairing = cpu_seconds(), pair(event)
        times.append(cpu_seconds() - start)
        event = with_results(event, pairing, rng)
    case = "auto, slowest of 4 rounds, four clubs by seeding"
    yield Figure("weighted", case, max(times), players=max(SIZES))


if __name__ == "__main__":
    report(measure())
