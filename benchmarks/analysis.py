"""Explain, repair and causes at 400 players, what the look-ahead warning costs, and dead ends.

`python -m benchmarks.analysis` times. With `EVENTS [SYSTEM]` it simulates small events instead.
"""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from benchmarks.harness import Figure, best_of, report
from pairwright.exports import write
from pairwright.model.document import Tournament
from pairwright.model.edits import KeepRound
from pairwright.service.tasks import run_task
from pairwright.solver import NoLegalPairing, pair
from pairwright.solver.analysis.explain import explain
from pairwright.solver.analysis.repair import repair
from tests.simulation import entry_list, simulate

TOPIC = "analysis"
PLAYERS = 400
SYSTEMS = ("weighted", "dutch", "mcmahon")
TIGHT_EVENTS = ((6, 4), (6, 5), (8, 6), (8, 7), (10, 9))
USUAL_EVENTS = ((8, 3), (10, 5), (12, 5), (16, 5), (16, 7), (24, 5), (32, 7))
STEADY = {"forfeits": 0, "byes": 0, "withdrawals": 0}


def measure() -> list[Figure]:
    figures = [
        Figure(TOPIC, f"{case}, {system}", best_of(work), players=PLAYERS)
        for system in SYSTEMS
        for case, work in _questions(system).items()
    ]
    return [*figures, _warning("usual", USUAL_EVENTS), _warning("tight", TIGHT_EVENTS)]


def dead_ends(events: int = 1000, system: str = "dutch") -> list[Figure]:
    """With look-ahead, beside the same events without it."""
    return [
        Figure(
            TOPIC,
            f"dead ends in {events:,} events of {rounds} rounds, {system}",
            _stranded(events, system, players, rounds, look_ahead=True),
            "events",
            players,
            "without look-ahead",
            _stranded(events, system, players, rounds, look_ahead=False),
        )
        for players, rounds in TIGHT_EVENTS
    ]


def _stranded(events: int, system: str, players: int, rounds: int, *, look_ahead: bool) -> int:
    paired = (
        len(_positions(system, players, rounds, seed, look_ahead=look_ahead))
        for seed in range(events)
    )
    return sum(count < rounds for count in paired)


def _positions(
    system: str, players: int, rounds: int, seed: int, **options: bool
) -> list[Tournament]:
    """The event before each round that could be paired."""
    event, positions = entry_list(players, seed, system=system, total_rounds=rounds), []
    with suppress(NoLegalPairing):
        for position, _ in simulate(event, rounds, seed, **STEADY, **options):
            positions.append(position)
    return positions


def _questions(system: str) -> dict[str, Callable[[], object]]:
    game = "go" if system == "mcmahon" else "chess"
    event = entry_list(PLAYERS, clubs=40, game=game, system=system, total_rounds=9)
    *_, (event, pairing) = simulate(event, 6, byes=0, withdrawals=0)
    posted, games = KeepRound(pairing=pairing.as_round()).apply(event), pairing.games
    first = games[20].white
    barred = {id for out in explain(event, player=first).players[0].ruled_out for id in out.players}
    second = next(game.black for game in games[24:] if game.black not in barred)
    one_club = [p.replace(club="Torre") if n % 5 < 3 else p for n, p in enumerate(event.players)]
    never = {"separations": [{"label": "club", "exempt_leaders": False}]}
    everyone = [player.id for player in event.players]
    apart = [{"players": [first, other]} for other in everyone if other != first]
    return {
        "explain everyone": partial(explain, event),
        "why not": partial(explain, event, player=first, against=second),
        "repair five no-shows": partial(repair, posted, absent=[g.white for g in games[5::40]]),
        "repair a wrong pair": partial(repair, posted, apart=[(first, games[20].black)]),
        "cause, a large club": partial(_refused, event.replace(players=one_club, pairing=never)),
        "cause, no opponent": partial(_refused, event.replace(forbidden_pairs=apart)),
    }


def _refused(event: Tournament) -> None:
    with suppress(NoLegalPairing):
        pair(event)
        raise AssertionError("this round was meant to be impossible")


def _warning(kind: str, shapes: tuple[tuple[int, int], ...]) -> Figure:
    """An open-ended event has no rounds to look at, and is otherwise paired alike."""
    events = [
        event
        for players, rounds in shapes
        for seed in range(5)
        for event in _positions("dutch", players, rounds, seed)[: rounds - 1]
    ]

    def batch(sections: list[Tournament]) -> float:
        files = [write(section, "json").data for section in sections]
        return best_of(lambda: [run_task("pair", file, {}) for file in files]) / len(files)

    unwarned = batch([event.replace(total_rounds=None) for event in events])
    case = f"pair a {kind} small Dutch section"
    return Figure(TOPIC, case, batch(events), peer="without the warning", peer_value=unwarned)


if __name__ == "__main__":
    report(dead_ends(int(sys.argv[1]), *sys.argv[2:]) if sys.argv[1:] else measure())
