"""The standard preset, on stories small enough to check by hand."""

from collections import Counter

import pytest

from pairwright.model.standings import standings
from pairwright.solver import check, pair
from pairwright.solver.errors import NoLegalPairing
from pairwright.solver.systems.registry import position_of
from tests.go_events import go_section
from tests.simulation import entry_list, simulate
from tests.stories import boards, opponents, pairing_bye, section

EIGHT = " ".join(f"{seed}:5k" for seed in range(1, 9))


def codes(pairing):
    return [warning.code for warning in pairing.warnings]


@pytest.mark.parametrize("solver", ["cpsat", "milp", "blossom"])
def test_players_meet_their_own_level_and_the_weakest_has_the_bye(solver):
    pairing = pair(go_section("Ana:9k Bo:2d Cy:20k Di:10k Ed:1d"), solver=solver)
    assert opponents(pairing) == {("Bo", "Ed"), ("Ana", "Di")}
    assert pairing_bye(pairing) == "Cy"


def test_without_ranks_or_seeds_it_is_a_plain_swiss():
    pairing = pair(section(7, game="go", system="mcmahon"))
    assert opponents(pairing) == {("1", "4"), ("2", "5"), ("3", "6")}
    assert {game.handicap for game in pairing.games} == {0}
    assert (pairing_bye(pairing), pairing.warnings) == ("7", [])


def test_bands_of_seeds_pair_a_chess_event():
    pairing = pair(section(8, system="mcmahon", go={"mcmahon": {"seed_bands": [4]}}))
    assert opponents(pairing) == {("1", "3"), ("2", "4"), ("5", "7"), ("6", "8")}
    assert {game.handicap for game in pairing.games} == {None}


@pytest.mark.parametrize(
    ("pattern", "expected"), [("slip", "15 26 37 48"), ("fold", "18 27 36 45")]
)
def test_seeding_patterns(pattern, expected):
    event = go_section(EIGHT, go={"mcmahon": {"seeding": [{"pattern": pattern}]}})
    assert opponents(pair(event)) == set(map(tuple, expected.split()))


def test_seeding_changes_by_round():
    go = {"mcmahon": {"seeding": [{"pattern": "fold", "first_round": 2}]}}
    event = go_section(EIGHT, "1 1-0 5, 2 1-0 6, 3 1-0 7, 4 1-0 8", go=go)
    assert ("1", "5") in opponents(pair(event, round=1))
    assert opponents(pair(event)) == {("1", "4"), ("2", "3"), ("5", "8"), ("6", "7")}


def test_scenario_20_random_seeding_stays_within_a_score_group_and_repeats():
    ranks = ["5d"] * 8 + ["1k"] * 8 + ["17k"] * 8
    players = [{"id": f"{rank}-{n}", "rank": rank} for n, rank in enumerate(ranks)]
    go = {"mcmahon": {"seeding": [{"pattern": "random"}]}}
    draws = [pair(go_section(players, go=go, lot_seed=seed)) for seed in (0, 1, 2, 3, 0)]
    for draw in draws:
        assert all(a.split("-")[0] == b.split("-")[0] for a, b in boards(draw))
    assert draws[0] == draws[-1]
    assert len({frozenset(opponents(draw)) for draw in draws}) == 4


def test_scenario_21_paired_by_mcmahon_score_and_ranked_by_wins():
    players, first = "Ana:2d Bo:2d Cy:2d Di:2d Ed:9k Fay:9k Gil:9k Hu:9k", "Ana 1-0 Cy, Di 0-1 Bo, "
    by_mcmahon = go_section(players, first + "Ed 1-0 Gil, Hu 0-1 Fay")
    by_wins = by_mcmahon.replace(standings={"tiebreaks": ["NBW", "SOSW"]})
    assert pair(by_wins) == pair(by_mcmahon)
    assert opponents(pair(by_wins)) == {("Ana", "Bo"), ("Cy", "Di"), ("Ed", "Fay"), ("Gil", "Hu")}
    assert {row.id for row in standings(by_wins).rows[:4]} == {"Ana", "Bo", "Ed", "Fay"}


def test_nobody_meets_twice():
    with pytest.raises(NoLegalPairing):
        pair(go_section("Ana:1k Bo:1k", "Ana 1-0 Bo"))


def test_clubs_are_kept_apart_unless_impossible_and_countries_up_to_one_point():
    assert ("A", "B") not in opponents(pair(go_section("T:5d U:5d A:5k:X B:5k:X C:15k D:15k")))
    assert codes(pair(go_section("A:5k:X B:5k:X C:5k:X D:5k:Y"))) == ["same-label"]
    near = go_section("T:5d U:5d A:5k::ES B:5k::ES C:6k::FR D:6k::FR")
    far = go_section("T:5d U:5d A:5k::ES B:5k::ES C:7k::FR D:7k::FR")
    assert ("A", "B") not in opponents(pair(near))
    assert ("A", "B") in opponents(pair(far))


def test_only_those_at_the_rising_bar_are_free_of_club_separation():
    players, go = "A:3d:X B:1d:X C:1d:Y D:1d:Y E:1k F:1k", {"mcmahon": {"bar": "1d"}}
    pairing = pair(go_section(players, "A 1-0 C, D 0-1 B, E =-= F", go=go))
    assert ("A", "B") in opponents(pairing)
    assert ("C", "D") not in opponents(pairing)
    assert codes(pairing) == ["exempt-from-separation"]


def test_colours_balance_over_even_games_only():
    event = go_section("Ana:5k Bo:5k Cy:9k Di:5k", "Ana 1-0 Cy, Bo 1-0 Di")
    first, second = event.rounds[0].games
    event = event.replace(rounds=[{"games": [first.replace(handicap=3), second]}])
    assert ("Ana", "Bo") in boards(pair(event))


def test_colour_limits_are_off_unless_asked_for():
    rounds = ("A 1-0 C, B 1-0 D, E =-= F", "A 1-0 E, B 1-0 F, C =-= D")
    event = go_section("A:5k B:5k C:5k D:5k E:5k F:5k", *rounds)
    assert ("A", "B") in opponents(pair(event))
    assert ("A", "B") not in opponents(pair(event.replace(pairing={"colour_limits": "on"})))


def test_handicap_overrules_colour_limits():
    rounds = ("A 1-0 C, B 0-1 D", "A 1-0 D, B 0-1 C")
    event = go_section("A:1d B:9k C:1d D:9k", *rounds, pairing={"colour_limits": "on"})
    assert ("A", "B") in boards(pair(event))


def test_our_own_first_round_checks_although_the_top_seed_does_not_lead():
    players = [{"id": "A", "rank": "1d"}, {"id": "B", "rank": "1d", "mcmahon_correction": 1}]
    event = go_section(players)
    assert check(event.replace(rounds=[pair(event).as_round()])).ok


def test_advice_on_a_missing_bar_and_a_missing_rank():
    players = [{"id": str(n), "rank": f"{n}k"} for n in range(1, 20)] + [{"id": "New"}]
    no_rank, no_bar = pair(go_section(players, total_rounds=5)).warnings
    assert (no_rank.params["ids"], no_bar.params["bar"]) == (["New"], "6k")


def test_teams_start_from_the_mean_rank_of_their_boards():
    ranks = {"a": "1d 3d", "b": "9k 11k", "c": "2d 2d", "d": "5k 15k"}
    players = [{"id": f"{t}{n}", "rank": r} for t in ranks for n, r in enumerate(ranks[t].split())]
    teams = [{"id": team, "players": [f"{team}0", f"{team}1"]} for team in ranks]
    pairing = pair(go_section(players, teams=teams))
    assert opponents(pairing) == {("a", "c"), ("b", "d")}
    given = {(b.white, b.black, b.handicap) for b in pairing.games[1].boards}
    assert given == {("d0", "b0", 3), ("b1", "d1", 3)}


@pytest.mark.parametrize("preset", ["standard", "opengotha"])
def test_a_whole_event_is_legal_and_the_same_on_another_back_end(preset):
    go = {"preset": preset, "mcmahon": {"bar": "3d", "floor": "8k"}}
    start = entry_list(41, seed=5, clubs=9, game="go", system="mcmahon", total_rounds=6, go=go)
    for event, pairing in simulate(start, 6, seed=5):
        assert opponents(pair(event, solver="blossom")) == opponents(pairing)
        assert not (position_of(event).score % 100).any()
    assert check(event).ok
    played = (g for round in event.rounds for g in round.games if g.result in ("1-0", "0-1"))
    assert max(Counter(frozenset((g.white, g.black)) for g in played).values()) == 1


def test_bands_that_nobody_asked_for_are_announced():
    players = [{"id": str(seed), "seed": seed} for seed in range(1, 21)]
    warnings = pair(go_section(players, total_rounds=3)).warnings
    assert [(w.code, w.params) for w in warnings] == [("seed-bands-assumed", {"size": 8})]


@pytest.mark.parametrize("preset", ["standard", "opengotha"])
def test_a_late_entry_changes_no_earlier_round(preset):
    players = [{"id": str(n), "rank": f"{1 + n // 5}k"} for n in range(14)]
    late = [{"id": f"late {n}", "rank": f"{n}k", "first_round": 2} for n in (1, 2, 3)]
    before, after = (
        pair(go_section(field, go={"preset": preset})) for field in (players, players + late)
    )
    assert (before.games, before.criteria) == (after.games, after.criteria)
