"""Large Dutch events built to be awkward, and the slowest round of each.

python -m benchmarks.dutch_cliffs [players]
"""

import random
import sys
import time
from collections.abc import Callable, Iterator

from benchmarks.harness import Figure, report
from pairwright.model.document import ForbiddenGroup, Game, Round, Tournament
from pairwright.solver import pair
from pairwright.solver.analysis.generator import Recipe, entry_list

ROUNDS = 9


def _field(players: int) -> Tournament:
    return entry_list(Recipe(players=players, rounds=ROUNDS, half_bye_rate=20), seed=1)


def _prohibiting(event: Tournament, groups: list[list[str]]) -> Tournament:
    return event.replace(forbidden_pairs=[ForbiddenGroup(players=group) for group in groups])


def _half(players: int, choose: Callable[[list[str], int], list[str]]) -> Tournament:
    event = _field(players).replace(booked_byes=[])
    return _prohibiting(event, [choose([player.id for player in event.players], players // 2)])


def _clubs(players: int) -> Tournament:
    event = _field(players)
    ids = random.Random(1).sample([player.id for player in event.players], players)
    return _prohibiting(event, [ids[club::3] for club in range(3)])


def _two_odd_camps(players: int) -> Tournament:
    """Five players can meet only each other and the last seed. Assignment models split them."""
    event = _field(players - players % 2).replace(booked_byes=[], total_rounds=1)
    ids = [player.id for player in event.players]
    camp = ids[: players // 2 : players // 10][:5]
    outsiders = [id for id in ids[:-1] if id not in camp]
    return _prohibiting(event, [[member, id] for member in camp for id in outsiders])


def _by_rating(game: Game, rng: random.Random) -> str:
    stronger_wins = "1-0" if int(game.white) < int(game.black) else "0-1"
    return rng.choice([stronger_wins, stronger_wins, "1-0", "0-1", "1/2-1/2"])


CASES = {
    "ordinary open": (_field, _by_rating),
    "top half prohibited": (lambda n: _half(n, lambda ids, half: ids[:half]), _by_rating),
    "random half prohibited": (lambda n: _half(n, random.Random(1).sample), _by_rating),
    "three prohibited thirds": (_clubs, _by_rating),
    "White always wins": (_field, lambda game, rng: "1-0"),
    "White mostly wins": (_field, lambda game, rng: rng.choice(["1-0"] * 8 + ["0-1", "+-"])),
    "every game drawn": (_field, lambda game, rng: "1/2-1/2"),
    "a bracket that needs odd sets": (_two_odd_camps, _by_rating),
}


def round_times(case: str, players: int) -> Iterator[float]:
    start_with, result = CASES[case]
    event, rng = start_with(players), random.Random(2)
    for _ in range(event.total_rounds):
        start = time.process_time()
        pairing = pair(event)
        yield time.process_time() - start
        games = [Game(white=g.white, black=g.black, result=result(g, rng)) for g in pairing.games]
        event = event.replace(rounds=[*event.rounds, Round(games=games, byes=pairing.byes)])


def measure(players: int = 1000) -> list[Figure]:
    list(round_times("ordinary open", 30))  # Loads OR-Tools.
    return [
        Figure("Dutch, slowest round", case, max(round_times(case, players)), players=players)
        for case in CASES
    ]


if __name__ == "__main__":
    report(measure(*map(int, sys.argv[1:])))
