"""The Dutch rules of 2017, Dubov and Burstein, beside bbpPairings 5.0.1 and py4swiss.

    python -m benchmarks.fide_systems [PLAYERS...]

Each program is timed from the same TRF to its pairs, without start-up, on every round of one
generated event. The slowest round counts. bbpPairings has no Dubov, and its Burstein follows an
older edition, so there it is a peer for speed only.
"""

import sys
import tempfile
from functools import partial
from pathlib import Path

from py4swiss.engines import BursteinEngine, DubovEngine, DutchEngine
from py4swiss.trf import TrfParser

from benchmarks import dutch_peers as peers
from benchmarks.dutch import bbp_seconds, from_file
from benchmarks.harness import Figure, best_of, report
from pairwright.exports import write
from pairwright.model.systems import SYSTEMS
from pairwright.solver.analysis.generator import Recipe, entry_list, rounds_played

ROUNDS = 9
# Each system's engine in py4swiss, and its option in bbpPairings.
_PEERS = {
    "dutch-2017": (DutchEngine, "--dutch"),
    "dubov": (DubovEngine, None),
    "burstein": (BursteinEngine, "--burstein"),
}
# Beyond this size the peers take minutes for an event.
_LARGEST_FOR_PEERS = 200


def _py4swiss(system: str, file: Path) -> peers.Boards:
    pairs = _PEERS[system][0].generate_pairings(TrfParser.parse(file))
    return {(str(pair.white), str(pair.black)) for pair in pairs}


def _positions(recipe: Recipe, seed: int, file: Path):
    """Writes the file as it stood before each round, and gives that round."""
    *_, event = rounds_played(entry_list(recipe, seed), recipe, seed)
    for number, round in enumerate(event.rounds, 1):
        file.write_bytes(write(peers.before_round(event, number), "trf16").data)
        yield round


def _speed(system: str, players: int, file: Path) -> list[Figure]:
    recipe = Recipe(
        system=system, players=players, rounds=ROUNDS, forfeit_rate=30, half_bye_rate=10
    )
    program, option = peers.bbp_for("dutch-2017"), _PEERS[system][1]
    ours, theirs = [], {}
    for _ in _positions(recipe, 1, file):
        ours.append(best_of(partial(from_file, file.read_bytes()), 3))
        if players <= _LARGEST_FOR_PEERS:
            theirs.setdefault("py4swiss", []).append(best_of(partial(_py4swiss, system, file), 1))
            if program and option:
                seconds = bbp_seconds(program, option, file, 1)
                theirs.setdefault("bbpPairings 5.0.1", []).append(seconds)
    figure = partial(
        Figure, SYSTEMS[system].title, "slowest round, from TRF", max(ours), "s", players
    )
    return [figure(peer, max(times)) for peer, times in theirs.items()] or [figure()]


def _second_opinion(events: int, file: Path) -> Figure:
    """Even fields with every game played, since py4swiss departs from the text on the bye."""
    rounds = different = 0
    for seed in range(events):
        recipe = Recipe(system="dubov", players=20 + seed % 16 * 2, rounds=7)
        for number, round in enumerate(_positions(recipe, seed, file), 1):
            rounds += 1
            if peers.boards_of(round) != _py4swiss("dubov", file):
                different += 1
                print(f"Dubov, seed {seed}, round {number}", file=sys.stderr)
    return Figure(SYSTEMS["dubov"].title, f"unlike py4swiss, of {rounds}", different, "rounds")


def measure(sizes: tuple[int, ...] = (50, 200, 1000), events: int = 40) -> list[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "position.trf")
        figures = [f for system in _PEERS for size in sizes for f in _speed(system, size, file)]
        return [*figures, _second_opinion(events, file)]


if __name__ == "__main__":
    report(measure(tuple(map(int, sys.argv[1:]))) if sys.argv[1:] else measure())
