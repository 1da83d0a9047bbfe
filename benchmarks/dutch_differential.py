"""Fresh random events, paired here and checked by another engine.

    python -m benchmarks.dutch_differential [--events 5000] [--system dutch-2017] [--state FILE]

bbpPairings checks every round, and every dead end; under today's rules gacrux is asked wherever it
disagrees. Without bbpPairings, gacrux checks them all. A difference is explained only if the other
peer sides with Pairwright, or if the peer's round breaks a hard rule.

Event number n has seed n, and every core plays some. The tally is kept in the `--state` file, and a
later run goes on from it until there are `--events` in all. With `--events 0` it is only shown.
"""

import argparse
import json
import random
import sys
import tempfile
import time
from dataclasses import asdict, dataclass, field
from functools import partial
from multiprocessing import Pool
from pathlib import Path

from benchmarks import dutch_peers as peers
from benchmarks.harness import Figure, report
from pairwright.model.document import Tournament
from pairwright.service.files import write_atomically
from pairwright.service.runner import cores
from pairwright.solver import NoLegalPairing
from pairwright.solver.analysis.generator import Recipe, entry_list, rounds_played
from pairwright.solver.checking.replay import illegality
from pairwright.solver.systems.registry import model_of, position_of

_AT_ONCE = 50
_SCORINGS = [{}] * 6 + [
    {"win": 3, "draw": 1},
    {"win": 2, "draw": 1},
    {"pairing_bye": 0.5},
    {"win": 3, "draw": 1, "pairing_bye": 1},
]


def awkward_recipe(seed: int) -> Recipe:
    """Mostly small fields with many rounds, where the hard rules bite."""
    rng = random.Random(seed)
    least, most = rng.choices([(5, 12), (13, 24), (25, 50), (51, 110)], [45, 35, 17, 3])[0]
    players = rng.randint(least, most)
    scoring = rng.choice(_SCORINGS)
    groups = rng.choice([0, 0, 1, 2, 5])
    return Recipe(
        players=players,
        rounds=rng.randint(max(3, min(players // 2, 7)), min(players - 1, 13)),
        draw_percentage=rng.choice([0, 10, 30, 60]),
        forfeit_rate=rng.choice([0, 4, 10, 30]),
        retired_rate=rng.choice([0, 8, 25]),
        late_entry_rate=rng.choice([0, 0, 8]),
        half_bye_rate=rng.choice([0, 2, 6]),
        zero_bye_rate=rng.choice([0, 2, 6]),
        full_bye_rate=rng.choice([0, 0, 8]),
        prohibited_groups=groups,
        prohibited_group_size=rng.randint(2, max(2, players // (1 + max(1, groups)))),
        scoring=scoring,
        baku=not scoring and rng.random() < 0.2,
    )


@dataclass
class Tally:
    system: str = "dutch"
    events: int = 0
    rounds: int = 0
    dead_ends: int = 0
    slowest: tuple[float, int] = (0, 0)
    """Seconds, and players."""
    explained: list[str] = field(default_factory=list)
    unexplained: list[str] = field(default_factory=list)

    def add(self, other: "Tally") -> None:
        self.events += other.events
        self.rounds += other.rounds
        self.dead_ends += other.dead_ends
        self.slowest = max(tuple(self.slowest), other.slowest)
        self.explained += other.explained
        self.unexplained += other.unexplained


def play(seed: int, tally: Tally) -> Tournament:
    """The event, to its end or to a dead end."""
    recipe = awkward_recipe(seed).replace(system=tally.system)
    event = entry_list(recipe, seed)
    rounds = rounds_played(event, recipe, seed)
    try:
        for _ in range(recipe.rounds):
            start = time.process_time()
            event = next(rounds)
            tally.slowest = max(tally.slowest, (time.process_time() - start, recipe.players))
    except NoLegalPairing:
        tally.dead_ends += 1
    tally.events += 1
    tally.rounds += event.rounds_paired
    return event


def compare(seed: int, program: Path | None, folder: Path, tally: Tally) -> None:
    event = play(seed, tally)
    paired = event.rounds_paired
    doubtful = list(range(1, paired + 1))
    if program and paired:
        finished = event.replace(booked_byes=[])
        doubtful = peers.bbp_disputes(program, peers.save(finished, folder / "event.trf"))
    for round in doubtful + [paired + 1] * (paired != event.total_rounds):
        before = peers.before_round(event, round)
        file = peers.save(before, folder / "position.trf")
        ours = peers.boards_of(event.rounds[round - 1]) if round <= paired else None
        theirs = peers.bbp_pairs(program, file) if program else peers.gacrux_pairs(file)
        if theirs == ours:
            continue
        where = f"seed {seed}, round {round}"
        if theirs and (
            verdict := illegality(model_of(position_of(before)), peers.as_round(theirs))
        ):
            tally.explained.append(f"{where}: the peer's round breaks {', '.join(verdict.rules)}")
        elif program and tally.system == "dutch" and peers.gacrux_pairs(file) == ours:
            tally.explained.append(f"{where}: gacrux agrees with Pairwright")
        else:
            tally.unexplained.append(where)


def compared(system: str, program: Path | None, seeds: range) -> Tally:
    tally = Tally(system)
    with tempfile.TemporaryDirectory() as folder:
        for seed in seeds:
            compare(seed, program, Path(folder), tally)
    return tally


def _warm_up() -> None:
    """Imports are no part of any round's time."""
    import ortools.graph.python.min_cost_flow  # noqa: F401

    play(0, Tally())


def run(tally: Tally, events: int, program: Path | None, state: Path | None = None) -> None:
    seeds = range(tally.events, events)
    parts = [seeds[start : start + _AT_ONCE] for start in range(0, len(seeds), _AT_ONCE)]
    with Pool(cores(), _warm_up) as pool:
        for part in pool.imap(partial(compared, tally.system, program), parts):
            tally.add(part)
            if state:
                write_atomically(state, json.dumps(asdict(tally)).encode(), durable=False)


def figures(tally: Tally) -> list[Figure]:
    seconds, players = tally.slowest
    counts = {
        "events": tally.events,
        "rounds": tally.rounds,
        "dead ends": tally.dead_ends,
        "explained differences": len(tally.explained),
        "unexplained differences": len(tally.unexplained),
    }
    topic = "Dutch differential" if tally.system == "dutch" else "Dutch 2017 differential"
    return [Figure(topic, case, count, "") for case, count in counts.items()] + [
        Figure(topic, "slowest round", seconds, players=players)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=5000)
    parser.add_argument("--system", choices=("dutch", "dutch-2017"), default="dutch")
    parser.add_argument("--state", type=Path)
    options = parser.parse_args()
    tally = Tally(options.system)
    if options.state and options.state.exists():
        tally = Tally(**json.loads(options.state.read_bytes()))
    program = peers.bbp_for(tally.system)
    if tally.events < options.events:
        if not program and tally.system != "dutch":
            parser.error("gacrux lacks the rules of 2017: set PAIRWRIGHT_BBP_2017")
        run(tally, options.events, program, options.state)
    report(figures(tally))
    for line in tally.explained + [f"UNEXPLAINED {where}" for where in tally.unexplained]:
        print(line)
    sys.exit(bool(tally.unexplained))


if __name__ == "__main__":
    main()
