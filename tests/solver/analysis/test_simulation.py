import math
from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from pairwright.model.analysis import Candidate
from pairwright.model.document import Game
from pairwright.model.simulation import Chance
from pairwright.solver.analysis.simulation import joined, plan_of, simulate
from pairwright.solver.analysis.simulation.estimates import estimate
from pairwright.solver.analysis.simulation.events import kendall
from pairwright.solver.analysis.simulation.results import Luck
from tests.stories import refusal_of, section


def rated(*ratings, **settings):
    return section([{"id": n, "rating": r} for n, r in enumerate(ratings, 1)], **settings)


def means(candidate):
    return {name: value.mean for name, value in candidate.measures.items()}


def test_kendall_is_tau_b_counted_pair_by_pair():
    random = np.random.default_rng(1)
    places, strengths = random.integers(5, size=12), random.normal(size=12)
    signs = [
        np.sign((places[a] - places[b]) * (strengths[a] - strengths[b]))
        for a, b in combinations(range(12), 2)
    ]
    assert kendall(places, strengths) == pytest.approx(
        sum(signs) / math.sqrt(np.count_nonzero(signs) * len(signs))
    )


def test_intervals_are_student_s_and_wilson_s():
    # t(9) = 2.262, and the deviation of 1..10 is 3.0277.
    found = estimate(range(1, 11), "rating_gap")
    assert (found.low, found.high) == pytest.approx((3.334, 7.666), abs=1e-3)
    never = estimate([0] * 10, "dead_end")
    assert (never.low, never.high) == pytest.approx((0, 0.2775), abs=1e-4)


@pytest.mark.parametrize(
    ("gap", "draws", "result", "share"), [(200, 0, "1-0", 0.76), (0, 0.3, "1/2-1/2", 0.3)]
)
def test_results_follow_elo_s_curve_and_the_share_of_draws(gap, draws, result, share):
    event, game = rated(1800 + gap, 1800), Game(white="1", black="2")
    chance = Chance(rating_error=0, draws=draws, white_advantage=0)
    results = Counter(
        luck.played([game], round, needs_winner=False)[0].result
        for luck in (Luck(event, chance, 0, number) for number in range(50))
        for round in range(1, 100)
    )
    assert results[result] / results.total() == pytest.approx(share, abs=0.02)


def test_an_event_without_upsets_is_measured_as_by_hand():
    # Round 1 is 1-3 and 2-4, round 2 is 1-2 and 3-4: gaps of 20,000 twice, then 10,000 twice.
    rules = [
        {"name": "wide", "count": "abs(a.rating - b.rating) > 15000", "at_most": 9},
        {"name": "worst", "minimise_worst": "abs(a.rating - b.rating)", "first_round": 2},
    ]
    event = rated(40_000, 30_000, 20_000, 10_000, pairing={"rules": rules})
    (found,) = simulate(plan_of(event, rounds=2), range(2)).candidates
    assert means(found) == pytest.approx(
        means(found)
        | {"strongest_wins": 1, "tie_for_first": 0, "score_gap": 0, "floats": 0, "dead_end": 0}
        | {"rating_gap": 15_000, "colour_faults": 0, "wide": 2, "worst": 10_000}
    )


def test_a_candidate_is_measured_by_a_rule_that_it_lacks():
    cap = {"name": "cap", "forbid": "abs(a.rating - b.rating) > 150"}
    capped = Candidate(settings={"pairing": {"rules": [cap]}})
    plan = plan_of(rated(2000, 1900, 1800, 1700), [capped], rounds=1)
    assert [means(each)["cap"] for each in simulate(plan, range(2)).candidates] == [2, 0]


def test_four_players_have_no_fourth_round():
    plan = plan_of(rated(2000, 1900, 1800, 1700, pairing={"colour_limits": "off"}), rounds=4)
    (found,) = simulate(plan, range(3)).candidates
    assert [chance.mean for chance in found.dead_ends] == [0, 0, 0, 1]


def test_all_have_the_same_luck_and_parts_add_up_to_the_whole():
    plan = plan_of(section(0), [Candidate(system="weighted")], players=9, rounds=3, seed=5)
    whole = simulate(plan, range(6))
    first, second = whole.candidates
    assert first.measures == second.measures
    (in_parts, _) = joined([simulate(plan, range(1)), simulate(plan, range(1, 6))]).candidates
    for name, value in first.measures.items():
        assert dict(in_parts.measures[name]) == pytest.approx(dict(value))


def test_a_fixed_schedule_takes_the_rounds_that_it_needs():
    systems = [Candidate(system=name) for name in ("round-robin", "knockout")]
    found = simulate(plan_of(section(0), systems, players=8, rounds=2), range(2))
    assert [each.rounds for each in found.candidates] == [2, 7, 3]


def test_fold_orders_the_field_better_than_adjacent_as_the_literature_says():
    fold = section(0, pairing={"within_group": "fold"})
    adjacent = Candidate(settings={"pairing": {"within_group": "adjacent"}})
    found = simulate(plan_of(fold, [adjacent], players=32, rounds=7), range(15))
    assert found.candidates[1].measures["kendall_gain"].high < 0


def test_a_field_is_needed():
    assert refusal_of(lambda: plan_of(section(0))).code == "simulation-field-size"
