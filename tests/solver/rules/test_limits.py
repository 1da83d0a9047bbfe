"""Limits over the whole round, against counting the games of every possible round."""

import itertools
import random

import numpy as np
import pytest

from pairwright.model.notices import Refusal
from pairwright.solver import pair
from pairwright.solver.engines import best_matching, branching, run
from pairwright.solver.errors import OutOfTime
from pairwright.solver.rules import label_limits
from pairwright.solver.rules.problem import problem_of, vertices_of
from pairwright.solver.rules.seating import Seating, with_decisions
from pairwright.solver.systems.registry import model_of, position_of, procedure_of
from tests.exhaustive import all_matchings, best_of_all
from tests.simulation import at_random, entry_list
from tests.stories import boards, section

LIMITS = [{"at_most": 1}, {"not_on_top_boards": 2}, {"not_on_top_boards": 3}, {"spread": True}]


def limited(players, seed, limit):
    rng = random.Random(seed)
    event = entry_list(players, seed, clubs=3, pairing={"limits": [limit], "colour_limits": "off"})
    rounds = rng.randrange(4)
    forced = [{"round": rounds + 1, "players": rng.sample(range(1, players + 1), 2)}]
    return at_random(event, rounds, seed).replace(forced_pairs=forced * (seed % 3 == 0))


@pytest.mark.parametrize("limit", LIMITS)
def test_the_rows_allow_exactly_the_rounds_that_keep_the_limit(limit):
    verdicts = set()
    for seed in range(24):
        position = position_of(limited(7 + seed % 2, seed, limit))
        vertices = vertices_of(model := model_of(position))
        limits = problem_of(model, vertices).limits
        rows = [row for each in limits for row in each.rows()]
        for pairs in all_matchings(vertices.size):
            seating = Seating(*with_decisions(position, *vertices.games_and_bye(pairs)))
            verdicts.add(is_kept := not any(each.breaches(seating) for each in model.limits))
            assert all(each.holds(pairs) for each in limits) == is_kept, seed
            assert all(row.holds(pairs) for row in rows) == is_kept, seed
    assert verdicts == {True, False}


@pytest.mark.parametrize("limit", LIMITS)
def test_the_best_round_within_a_limit_is_found_and_proved(limit):
    for seed in range(24):
        event = limited(11 + seed % 2, seed, limit)
        position = position_of(event)
        vertices = vertices_of(model := model_of(position))
        if best := best_of_all(problem_of(model, vertices)):
            seating = Seating(*with_decisions(position, *vertices.games_and_bye(np.array(best))))
            pairing = pair(event)
            assert (pairing.status, pairing.criteria) == (
                "optimal",
                procedure_of(model).measure(seating),
            )
        else:
            with pytest.raises(Refusal, match="no legal pairing"):
                pair(event)


def test_a_large_club_is_spread_by_branching_with_the_same_result(monkeypatch):
    monkeypatch.setattr(label_limits, "_LARGE_PART", 1)
    for seed in range(24):
        event = limited(12 + seed % 2, seed, {"spread": True})
        event = event.replace(pairing=event.pairing.replace(separations=[{"strength": "off"}]))
        vertices = vertices_of(model := model_of(position_of(event)))
        found = []
        for few in (0, 99):
            monkeypatch.setattr(label_limits, "_FEW_CLUBMATES", few)
            matching = best_matching(problem_of(model, vertices))
            found.append(matching and (matching.bound, matching.pairs.tolist()))
        assert found[0] == found[1], seed


@pytest.mark.parametrize("limit", LIMITS[2:])
def test_branching_cut_short_keeps_the_limit_and_its_bound_is_true(monkeypatch, limit):
    monkeypatch.setattr(run, "monotonic", itertools.count(step=60).__next__)
    outcomes = set()
    for seed in range(8):
        model = model_of(position_of(limited(12, seed, limit)))
        problem = problem_of(model, vertices_of(model))
        if (best := best_of_all(problem)) is None:
            continue
        optimum = problem.values(np.array(best))
        for ticks in [3, 20, 50, 100, 200]:
            try:
                matching = best_matching(problem, "auto", 60 * ticks)
            except OutOfTime:
                continue
            assert problem.is_solved_by(matching.pairs)
            outcomes.add(matching.bound is None)
            for objective, value in zip(problem.objectives, optimum, strict=True):
                if objective.name in (matching.bound or {}):
                    assert matching.bound[objective.name] <= value
                    break
                assert objective.value(matching.pairs) == value
    assert outcomes == {True, False}


def by_seeding_all_clubmates(limit):
    return section(
        [{"id": n, "club": "ABCD"[n % 4]} for n in range(8)], pairing={"limits": [limit]}
    )


@pytest.mark.parametrize("solver", ["cpsat", "milp"])
def test_club_games_are_few_or_low_as_asked(solver):
    def club_games(limit):
        pairing = pair(by_seeding_all_clubmates(limit), solver=solver)
        return [int(a) % 4 == int(b) % 4 for a, b in boards(pairing)]

    assert club_games({}) == [True] * 4
    assert sum(club_games({"at_most": 2})) == 2
    assert club_games({"not_on_top_boards": 2}) == [False, False, True, True]


def test_blossom_declines_limits():
    with pytest.raises(Refusal, match="Use auto, cpsat or milp"):
        pair(by_seeding_all_clubmates({"at_most": 2}), solver="blossom")


def test_with_no_time_a_round_within_the_limit_is_still_found():
    event = entry_list(60, clubs=6, pairing={"limits": [{"at_most": 0}]})
    assert pair(event, time_limit=1e-9).status == "feasible"


def test_limits_that_clash_are_refused_before_any_branching(monkeypatch):
    rule = {"name": "derbies", "count": "a.club == b.club", "at_least": 3}
    event = entry_list(60, 1, clubs=3, pairing={"limits": [{"spread": True, "at_most": 2}]})
    event = at_random(event, 2, 1)
    model = model_of(position_of(event.replace(pairing=event.pairing.replace(rules=[rule]))))
    monkeypatch.setattr(branching, "only", lambda *_: pytest.fail("a branch was made"))
    assert best_matching(problem_of(model, vertices_of(model))) is None
