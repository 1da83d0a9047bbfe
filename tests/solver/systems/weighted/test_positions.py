"""Random positions against exhaustive search, and whole events against the hard rules."""

import random
from collections import defaultdict
from functools import cache

import pytest

from pairwright.solver import pair
from pairwright.solver.engines import best_matching
from pairwright.solver.rules.problem import problem_of, vertices_of
from pairwright.solver.systems.registry import model_of, position_of
from tests.exhaustive import SOLVERS, best_of_all
from tests.simulation import at_random, entry_list, simulate

POSITIONS = 1_000
NAMES = ["bye", "score-gap", "floats", "colours", "seeding"]


@cache
def case(seed):
    rng = random.Random(seed)
    strength = rng.choice(["never", "unless-impossible", "up-to-gap", "off"])
    settings = {
        "separations": [{"strength": strength, "exempt_leaders": rng.random() < 0.3}],
        "criteria": rng.sample(NAMES, rng.choice([0, 0, 2])),
        "weights": {
            name: 10 ** rng.randrange(12) for name in rng.sample(NAMES, rng.choice([0, 3]))
        },
    }
    players = rng.randint(2, 12)
    event = entry_list(players, seed, clubs=rng.choice([0, 3, 6]), pairing=settings)
    position = position_of(at_random(event, rng.randrange(min(players, 6)), seed))
    problem = problem_of(model := model_of(position), vertices_of(model))
    return problem, best_of_all(problem)


@pytest.mark.parametrize("solver", SOLVERS)
def test_every_solver_equals_exhaustive_search(solver):
    for seed in range(POSITIONS):
        problem, expected = case(seed)
        matching = best_matching(problem, solver)
        assert (matching and matching.pairs.tolist()) == expected, seed
        assert matching is None or matching.bound is None, seed
    assert 0.05 < sum(case(seed)[1] is None for seed in range(POSITIONS)) / POSITIONS < 0.5


@pytest.mark.parametrize("players", [31, 40, 57, 90])
def test_simulated_events_never_break_a_hard_rule(players):
    event = entry_list(players, players, clubs=players // 4)
    *_, (event, last) = simulate(event, 9, players, forfeits=0.06, byes=0.05, withdrawals=0.02)
    club = {player.id: player.club for player in event.players}
    met, unplayed_win, colours = set(), set(), defaultdict(str)
    for number, round in enumerate([*event.rounds, last.as_round()], 1):
        seated = [id for game in round.games for id in (game.white, game.black)]
        expected = [player.id for player in event.players if not player.is_away(number)]
        assert sorted(seated + [bye.player for bye in round.byes]) == sorted(expected)
        byes = {bye.player for bye in round.byes if bye.kind == "pairing"}
        assert len(byes) <= 1 and not byes & unplayed_win
        unplayed_win |= byes
        for game in round.games:
            assert club[game.white] != club[game.black]
            both = frozenset((game.white, game.black))
            assert both not in met
            if game.result in ("+-", "-+"):
                unplayed_win.add(game.white if game.result == "+-" else game.black)
            elif game.result != "--":
                met.add(both)
                colours[game.white] += "W"
                colours[game.black] += "B"
        for had in colours.values():
            assert abs(had.count("W") - had.count("B")) <= 2
            assert "WWW" not in had and "BBB" not in had


@pytest.mark.parametrize("clubs", [2, 12])
def test_the_solvers_give_the_same_answer_in_every_round(clubs):
    soft = {"separations": [{"strength": "unless-impossible"}]}
    for event, pairing in simulate(entry_list(101, clubs=clubs, pairing=soft), 9):
        assert pairing.status == "optimal"
        for solver in ("milp", "blossom"):
            other = pair(event, solver=solver)
            assert other.replace(solver="auto", method=pairing.method) == pairing
