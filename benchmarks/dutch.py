"""Dutch speed on the large reference events, beside bbpPairings and gacrux.

    python -m benchmarks.dutch [--players 50 150] [--every-round] [--no-largest]

Every program is timed from the same TRF to its pairs as text, without start-up. Pairwright and
gacrux run in this process. bbpPairings is a process, less the time that it takes to show its
version. The rows "whole process" include start-up on both sides.
"""

import argparse
import multiprocessing
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import psutil

from benchmarks import dutch_cliffs
from benchmarks import dutch_peers as peers
from benchmarks.harness import (
    Figure,
    bbp,
    best_of,
    pairwright_command,
    process_seconds,
    reference,
    report,
)
from pairwright.exports import read
from pairwright.exports.pairs import pairs_text
from pairwright.model.document import MAX_PLAYERS, Tournament
from pairwright.solver import pair

SIZES = (50, 150, 400, 1000)
# Beyond this size bbpPairings takes minutes a round, and gacrux is by far the faster peer.
_LARGEST_FOR_BBP = 400


def _event(players: int) -> Tournament:
    return read((reference() / "dutch-large" / f"open-p{players}-r9.trf").read_bytes()).tournament


def from_file(data: bytes) -> str:
    event = read(data).tournament
    return pairs_text(event, pair(event))


def _child_seconds(command: list[str | Path], repeats: int) -> float:
    """CPU time of a process. `os.times` is too coarse for one that takes milliseconds."""
    if not hasattr(os, "wait4"):
        return process_seconds(command, repeats)
    timings = []
    for _ in range(repeats):
        child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, child.returncode, usage = os.wait4(child.pid, 0)
        timings.append(usage.ru_utime + usage.ru_stime)
    return min(timings)


def bbp_seconds(program: Path, system: str, file: Path, repeats: int) -> float:
    seconds = _child_seconds([program, system, file, "-p"], repeats)
    return seconds - _child_seconds([program, "-r"], 5)


def _faster_peer(file: Path, players: int) -> tuple[float, str]:
    repeats = 5 if players <= 150 else 1
    timings = [(best_of(lambda: peers.gacrux_pairs(file), min(2, repeats)), "gacrux")]
    if (program := bbp()) and players <= _LARGEST_FOR_BBP:
        timings.append((bbp_seconds(program, "--dutch", file, repeats), "bbpPairings"))
    return min(timings)


def _rounds(event: Tournament, folder: Path) -> list[Figure]:
    """Ours take turns, so that no round finds its own last run in a cache."""
    players, files, theirs = len(event.players), [], []
    for round in range(1, event.rounds_paired + 1):
        file = peers.save(peers.before_round(event, round), folder / "position.trf")
        files.append(file.read_bytes())
        theirs.append(_faster_peer(file, players))
    runs = [[best_of(partial(from_file, data), 1) for data in files] for _ in range(7)]
    ours = map(min, *runs)
    return [
        Figure("Dutch, warm, from TRF", f"round {round}", seconds, "s", players, peer, peer_seconds)
        for round, (seconds, (peer_seconds, peer)) in enumerate(zip(ours, theirs, strict=True), 1)
    ]


def _summary(rounds: list[Figure]) -> list[Figure]:
    """The mean round, and the one on which the lead over the peer is smallest."""
    worst = min(rounds, key=lambda figure: figure.times_better)
    ours = sum(figure.value for figure in rounds) / len(rounds)
    theirs = sum(figure.peer_value for figure in rounds) / len(rounds)
    peer = " or ".join(sorted({figure.peer for figure in rounds}))
    return [
        Figure(worst.topic, "mean round", ours, "s", worst.players, peer, theirs),
        Figure(**vars(worst) | {"case": f"least lead ({worst.case})"}),
    ]


def _whole_process(players: int, folder: Path) -> Figure:
    file = peers.save(peers.before_round(_event(players), 6), folder / "position.trf")
    ours = _child_seconds([pairwright_command("pairwright-engine"), "--dutch", file, "-p"], 5)
    peer, command = "gacrux", [sys.executable, "-m", "gacrux.pairingchecker", "-d", "T", "-i"]
    if (program := bbp()) and players <= _LARGEST_FOR_BBP:
        peer, command = "bbpPairings", [program, "--dutch"]
    theirs = _child_seconds([*command, file, "-p"], 1)
    return Figure("Dutch, whole process", "round 6", ours, "s", players, peer, theirs)


def _largest_field() -> list[Figure]:
    slowest = max(dutch_cliffs.round_times("ordinary open", MAX_PLAYERS))
    if sys.platform == "win32":
        peak = psutil.Process().memory_info().peak_wset
    else:
        import resource

        unit = 1 if sys.platform == "darwin" else 1024
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit
    return [
        Figure("Dutch, largest field", "slowest round", slowest, players=MAX_PLAYERS),
        Figure("Dutch, largest field", "peak memory", peak / 2**20, "MB", MAX_PLAYERS),
    ]


def measure(
    sizes: tuple[int, ...] = SIZES, *, every_round: bool = False, largest: bool = True
) -> list[Figure]:
    figures = []
    with tempfile.TemporaryDirectory() as folder:
        for event in map(_event, sizes):
            rounds = _rounds(event, Path(folder))
            figures += rounds if every_round else _summary(rounds)
        figures += [_whole_process(size, Path(folder)) for size in (50, 1000) if size in sizes]
        if 1000 in sizes:
            figures += dutch_cliffs.measure(1000)
    if largest:
        # A process of its own, so that the peak of memory is this field's alone.
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            figures += pool.submit(_largest_field).result()
    return figures


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, nargs="*", choices=SIZES, default=SIZES)
    parser.add_argument("--every-round", action="store_true")
    parser.add_argument("--no-largest", dest="largest", action="store_false")
    options = parser.parse_args()
    report(measure(options.players, every_round=options.every_round, largest=options.largest))
