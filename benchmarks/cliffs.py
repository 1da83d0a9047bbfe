"""Plays whole events over many shapes of field, and reports the slowest rounds.

    python -m benchmarks.cliffs [EVENTS [FIRST]]

Beside the slowest rounds of large fields stands one pass of the blossom solver.
An event follows from its number, so a slow one can be played again alone.
"""

import random
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from heapq import nlargest
from typing import Any

from benchmarks.harness import Figure, best_of, cpu_seconds, report
from pairwright.model import Tournament, parse_tournament
from pairwright.model.notices import Refusal
from pairwright.model.systems import SYSTEMS
from pairwright.solver import pair
from pairwright.solver.engines.blossom import MAX_WEIGHT, cheapest_matching
from pairwright.solver.engines.packing import packed
from pairwright.solver.rules.problem import problem_of, vertices_of
from pairwright.solver.systems.registry import model_of, position_of
from tests.simulation import with_absences, with_results
from tests.team_events import played, team_event

TOPIC = "Slowest round"
ROUNDS, TIME_LIMIT = 7, 20
SIZES = (31, 50, 150, 150, 400, 801, 1_000)
MOST_TEAMS, MOST_IN_ROUND_ROBIN, SMALL = 250, 50, 400
ABSENCES, DRAWS = (0, 0.03, 0.15), (0, 0.25, 0.25, 0.6, 0.95)

# The club of the player at a place between 0, the top seed, and 1. None is no club.
CLUBS: dict[str, Callable[[random.Random, float], int | None]] = {
    "no clubs": lambda rng, place: None,
    "small clubs": lambda rng, place: rng.randrange(100),
    "eight clubs": lambda rng, place: rng.randrange(8),
    "four clubs": lambda rng, place: rng.randrange(4),
    "four clubs by seeding": lambda rng, place: int(4 * place),
    "a club of 45%": lambda rng, place: 0 if rng.random() < 0.45 else rng.randrange(1, 40),
    "a club of 60%": lambda rng, place: 0 if rng.random() < 0.6 else rng.randrange(1, 40),
}
GAP, KM = "abs(a.rating - b.rating)", "abs(number(a.labels.km) - number(b.labels.km))"
DERBY = "a.labels.region == b.labels.region"


def settings_by_name(players: int) -> dict[str, dict[str, Any]]:
    """Values of `pairing`."""

    def rule(**keys: object) -> dict[str, Any]:
        return {"rules": [{"name": "own", **keys}]}

    def limit(**keys: object) -> dict[str, Any]:
        return {"limits": [keys], "separations": [{"strength": "off"}]}

    return {
        "defaults": {},
        "weights": {"weights": {"score-gap": 1000, "floats": 30, "colours": 100, "seeding": 1}},
        "fold": {"within_group": "fold"},
        "rating cap": rule(forbid=f"{GAP} > 400"),
        "closest ratings": rule(minimise=GAP),
        "least travel": rule(minimise=KM),
        "least travel first": rule(minimise=KM) | {"criteria": ["own"]},
        "smallest worst gap": rule(minimise_worst=GAP),
        "few derbies": rule(count=DERBY, at_most=players // 50),
        "many derbies": rule(count=DERBY, at_least=players // 5),
        "two derbies a region": rule(count=DERBY, at_most=2, per="a.labels.region"),
        "few wide gaps": rule(count=f"{GAP} > 300", at_most=players // 10),
        "few club games": limit(at_most=players // 8),
        "not on the top 40 boards": limit(not_on_top_boards=min(40, players // 8)),
        "club games spread": limit(spread=True),
    }


def entries(players: int, clubs: str, rng: random.Random) -> list[dict[str, Any]]:
    found = []
    ratings = sorted((rng.randint(1000, 2700) for _ in range(players)), reverse=True)
    for number, rating in enumerate(ratings):
        club, rank = CLUBS[clubs](rng, number / players), (rating - 2050) // 100
        found.append(
            {
                "id": str(number + 1),
                "rating": rating,
                "rank": f"{rank + 1}d" if rank >= 0 else f"{-rank}k",
                "labels": {"km": str(rng.randrange(500)), "region": f"R{rng.randrange(6)}"},
            }
            | ({} if club is None else {"club": f"Club {club}"})
        )
    return found


@dataclass(frozen=True)
class Timing:
    seconds: float
    players: int
    outcome: str
    case: str
    event: Tournament

    @property
    def kind(self) -> str:
        if self.event.pairing.rules:
            return "own rules"
        return "club limits" if self.event.pairing.limits else "built-in criteria"


def event(number: int) -> tuple[Tournament, str]:
    """An event before round 1, and its description."""
    rng = random.Random(number)
    whole_round = [info for info in SYSTEMS.values() if info.has_criteria]
    info = rng.choice([*SYSTEMS.values(), *whole_round * 6])
    players, clubs = rng.choice(SIZES), rng.choice(list(CLUBS))
    if not info.is_swiss and not info.is_knockout:
        players = min(players, MOST_IN_ROUND_ROBIN)
    if info.needs_teams or (info.has_criteria and rng.random() < 0.08):
        teams = min(players // 4, MOST_TEAMS)
        count = rng.choice([0, 4, 20])
        tournament = team_event(teams, 4, clubs=count, system=info.name, total_rounds=ROUNDS)
        return tournament, f"{info.name}, {teams} teams, {count} clubs"
    settings = settings_by_name(players)
    name = rng.choice([*settings, *["defaults"] * 6]) if info.has_criteria else "defaults"
    pairing = settings[name]
    if info.is_swiss and clubs == "a club of 60%":
        pairing = {"separations": [{"strength": "unless-impossible"}]} | pairing
    document = {"system": info.name, "players": entries(players, clubs, rng), "pairing": pairing}
    if info.has_mcmahon_scores:
        preset = rng.choice(["standard", "opengotha"]) if name == "defaults" else "standard"
        document |= {"game": "go", "go": {"preset": preset, "mcmahon": {"bar": "3d"}}}
        clubs += f", {preset} preset"
    return parse_tournament(document), f"{info.name}, {clubs}, {name}"


def timings(number: int) -> Iterator[Timing]:
    """An event ends early at a round that is refused."""
    tournament, case = event(number)
    rng, info = random.Random(number), SYSTEMS[tournament.system]
    # A stream of its own, or these would follow from the choice of the system.
    lot = random.Random(f"results {number}")
    absences, draws = lot.choice(ABSENCES), lot.choice(DRAWS)
    play = played if tournament.teams else partial(with_results, draws=draws)
    for round in range(1, (ROUNDS if info.is_swiss else 2 - info.is_knockout) + 1):
        if info.is_swiss and not tournament.teams:
            tournament = with_absences(tournament, rng, byes=absences, withdrawals=absences / 3)
        start, pairing = cpu_seconds(), None
        try:
            outcome = (pairing := pair(tournament, time_limit=TIME_LIMIT)).status
        except Refusal as refusal:
            outcome = refusal.code
        seconds, players = cpu_seconds() - start, len(tournament.players)
        described = f"event {number}, round {round}: {case}; {outcome}"
        yield Timing(seconds, players, outcome, described, tournament)
        if pairing is None:
            return
        tournament = play(tournament, pairing, rng)


def single_pass(event: Tournament, round: int | None = None) -> float:
    """Seconds to build the model and run rustworkx once, on as many sums as fit its 128 bits.

    Limits, worst pairs and the check of the answer are left out, which favours rustworkx.
    """

    def work() -> None:
        model = model_of(position_of(event, round))
        problem = problem_of(model, vertices_of(model))
        pairs = problem.pairs()
        costs = (each.cost(*pairs.T) for each in problem.objectives if not each.is_worst)
        weights, _ = packed(problem.size, pairs, costs, MAX_WEIGHT, [])
        cheapest_matching(problem.size, pairs, weights)

    return best_of(work, 1 if len(event.players) > SMALL else 3)


def _beside_blossom(timing: Timing, case: str) -> Figure:
    if timing.players <= SMALL or not SYSTEMS[timing.event.system].has_criteria:
        return Figure(TOPIC, case, timing.seconds, players=timing.players)
    peer = single_pass(timing.event)
    return Figure(TOPIC, case, timing.seconds, "s", timing.players, "blossom", peer)


def measure(events: int = 300, first: int = 0, shown: int = 3) -> list[Figure]:
    # Only the slowest events are kept, or the garbage collector's passes would count as cliffs.
    slowest: dict[str, list[Timing]] = defaultdict(list)
    rounds, unproved = Counter[str](), Counter[str]()
    for number in range(first, first + events):
        latest = list(timings(number))
        worst = max(latest, key=lambda timing: timing.seconds)
        print(f"{worst.seconds:6.2f} s {worst.players:5} {worst.case}", file=sys.stderr)
        kind = worst.kind
        slowest[kind] = nlargest(shown, [*slowest[kind], worst], lambda timing: timing.seconds)
        rounds[kind] += len(latest)
        unproved[kind] += sum(each.outcome in ("feasible", "out-of-time") for each in latest)
    figures = []
    for kind, (worst, *others) in sorted(slowest.items()):
        figures += [
            _beside_blossom(worst, f"{rounds[kind]:,} rounds with {kind}"),
            Figure(TOPIC, f"unproved in {TIME_LIMIT} s, with {kind}", unproved[kind], ""),
            *(_beside_blossom(timing, timing.case) for timing in others),
        ]
    return figures


if __name__ == "__main__":
    report(measure(*map(int, sys.argv[1:3])))
