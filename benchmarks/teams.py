"""Team Swiss beside gacrux: speed, and agreement on fresh random events.

python -m benchmarks.teams [EVENTS]
"""

import random
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import Figure, best_of, report
from pairwright.solver import pair
from tests.team_events import as_trf, gacrux_matches, matches_of, played, random_event, team_event

TOPIC = "Team Swiss"
ROUNDS = 9


def measure(sizes: tuple[int, ...] = (50, 200)) -> list[Figure]:
    """The slowest round of an event for each engine, in one process. gacrux reads a file too."""
    figures = []
    with TemporaryDirectory() as folder:
        for teams in sizes:
            ours, theirs = zip(*_timings(teams, Path(folder, "event.trf")), strict=True)
            case = f"slowest of {ROUNDS} rounds, {teams} teams"
            figures.append(Figure(TOPIC, case, max(ours), "s", 4 * teams, "gacrux", max(theirs)))
    return figures


def agreement(events: int) -> list[Figure]:
    """Every round of so many events must have gacrux's matches, colours and bye."""
    rounds = different = 0
    with TemporaryDirectory() as folder:
        path = Path(folder, "event.trf")
        for seed in range(events):
            for tournament, pairing in random_event(seed):
                path.write_text(as_trf(tournament), encoding="utf-8")
                rounds += 1
                if gacrux_matches(path) != (pairing and matches_of(pairing)):
                    different += 1
                    print(f"Event {seed}, round {len(tournament.rounds) + 1}", file=sys.stderr)
    return [Figure(TOPIC, f"unlike gacrux, of {rounds} in {events} events", different, "rounds")]


def _timings(teams: int, path: Path) -> list[tuple[float, float]]:
    rng, timings = random.Random(teams), []
    tournament = team_event(teams, 4, total_rounds=ROUNDS, matches={"colour_model": "type-b"})
    for _ in range(ROUNDS):
        path.write_text(as_trf(tournament), encoding="utf-8")
        ours = best_of(partial(pair, tournament), 2)
        timings.append((ours, best_of(partial(gacrux_matches, path), 1)))
        tournament = played(tournament, pair(tournament), rng)
    return timings


if __name__ == "__main__":
    report(measure() + agreement(int(sys.argv[1]) if sys.argv[1:] else 500))
