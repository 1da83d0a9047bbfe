"""The `opengotha` preset against OpenGotha's own output."""

import numpy as np
import pytest

from pairwright.solver import check, pair
from pairwright.solver.systems.mcmahon.pair_weights import PairWeights
from pairwright.solver.systems.registry import position_of
from tests.go_events import LARGE, SMALL, TEAMS, event, go_section, table, with_go
from tests.stories import opponents, pairing_bye

PRESET = {"preset": "opengotha"}


def weigh(position, pairs):
    numbers = np.array([[position.history.index[id] for id in ids] for ids in pairs])
    return PairWeights(position)(*numbers.T).tolist()


def assert_round_matches(reference, name, round, solver):
    pairing = pair(event(reference, name), round=round, solver=solver)
    rows = [row for row in table(reference, name, "pairings") if row["round"] == str(round)]
    quality = next(r for r in table(reference, name, "pairing-quality") if r["round"] == str(round))
    assert pairing.status == "optimal"
    assert pairing.criteria["opengotha-weight"] == int(quality["weight_sum"])
    assert pairing_bye(pairing) == next((row["bye"] for row in rows if row["bye"]), None)
    handicaps = [int(row["handicap"]) for row in rows if not row["bye"]]
    assert sorted(game.handicap for game in pairing.games) == sorted(handicaps)
    # Optima are not unique, but a pair that both chose has the same colours and handicap.
    theirs = {frozenset((row["white"], row["black"])): row for row in rows}
    for game in pairing.games:
        if row := theirs.get(frozenset((game.white, game.black))):
            assert (game.white, game.handicap) == (row["white"], int(row["handicap"]))


@pytest.mark.parametrize("solver", ["cpsat", "milp", "blossom"])
@pytest.mark.parametrize("name", [*SMALL, LARGE[0]])
def test_every_round_weighs_what_opengothas_does(reference, name, solver):
    for round in range(1, event(reference, name).rounds_paired + 1):
        assert_round_matches(reference, name, round, solver)


@pytest.mark.parametrize("solver", ["cpsat", "milp", "blossom"])
def test_every_round_of_the_congress_weighs_what_opengothas_does(reference, solver):
    # Blossom takes over a second for each, and the other two check all ten.
    for round in (2, 10) if solver == "blossom" else range(1, 11):
        assert_round_matches(reference, LARGE[1], round, solver)


@pytest.mark.parametrize("name", SMALL)
def test_every_possible_pair_has_the_weight_of_version_3_51(reference, name):
    tournament = event(reference, name)
    rules = tournament.go.opengotha.replace(exempt_from_geography=False)
    for round in ("2", "4"):
        rows = [row for row in table(reference, name, "pair-weights") if row["round"] == round]
        position = position_of(with_go(tournament, opengotha=rules), int(round))
        weights = weigh(position, [(row["first"], row["second"]) for row in rows])
        assert weights == [int(row["weight"]) for row in rows]


@pytest.mark.parametrize("name", SMALL + LARGE)
def test_opengothas_pairs_get_its_colours_and_handicaps(reference, name):
    tournament, rows = event(reference, name), table(reference, name, "pairings")
    games = [row for row in rows if not row["bye"]]
    forced = [{"round": int(r["round"]), "players": (r["black"], r["white"])} for r in games]
    tournament = tournament.replace(forced_pairs=forced)
    ours = {
        (str(round), game.white, game.black, str(game.handicap))
        for round in range(1, tournament.rounds_paired + 1)
        for game in pair(tournament, round=round, solver="blossom").games
    }
    assert ours == {(r["round"], r["white"], r["black"], r["handicap"]) for r in games}


@pytest.mark.parametrize("name", TEAMS)
def test_each_board_of_a_match_gets_opengothas_colours_and_handicap(reference, name):
    tournament, rows = event(reference, name), table(reference, name, "team-boards")
    forced = [
        {"round": number, "players": (match.white, match.black)}
        for number, round in enumerate(tournament.rounds, 1)
        for match in round.games
    ]
    tournament = tournament.replace(forced_pairs=forced)
    ours = {
        (str(round), str(number), board.white, board.black, str(board.handicap))
        for round in range(1, tournament.rounds_paired + 1)
        for match in pair(tournament, round=round, solver="blossom").games
        for number, board in enumerate(match.boards, 1)
    }
    assert ours == {(r["round"], r["board"], r["white"], r["black"], r["handicap"]) for r in rows}


def test_an_unavoidable_rematch_is_paired_with_a_warning():
    pairing = pair(go_section("Ana:1k Bo:1k", "Ana +- Bo", go=PRESET))
    assert opponents(pairing) == {("Ana", "Bo")}
    assert [warning.code for warning in pairing.warnings] == ["rematch"]


def test_clubmates_meet_rather_than_cross_a_wide_gap():
    # A different club is worth a gap of about 4, and these are 10 apart.
    players = "Ana:5k:X Bo:5k:X Cy:15k:Y Di:15k:Y"
    assert opponents(pair(go_section(players, go=PRESET))) == {("Ana", "Bo"), ("Cy", "Di")}


@pytest.mark.parametrize("strength", ["never", "unless-impossible", "up-to-gap"])
def test_the_organisers_own_separation_is_obeyed(strength):
    rules = {"separations": [{"label": "club", "strength": strength, "gap": 20}]}
    pairing = pair(go_section("Ana:5k:X Bo:5k:X Cy:15k:Y Di:15k:Y", go=PRESET, pairing=rules))
    assert ("Ana", "Bo") not in opponents(pairing)


def test_categories_outweigh_scores():
    go = PRESET | {"categories": ["5k"], "mcmahon": {"pair_by": "wins"}}
    players = "Ana:1k Bo:2k Cy:11k Di:12k"
    assert opponents(pair(go_section(players, go=go))) == {("Ana", "Bo"), ("Cy", "Di")}
    del go["categories"]
    assert opponents(pair(go_section(players, go=go))) == {("Ana", "Cy"), ("Bo", "Di")}


def test_related_clubs_are_half_kept_apart():
    go = PRESET | {"opengotha": {"club_groups": {"City": ["Nord", "Sud"]}}}
    position = position_of(go_section("A:5k:Nord B:5k:Nord C:5k:Sud D:5k:Far", go=go))
    same, related, unrelated = weigh(position, [("A", "B"), ("A", "C"), ("A", "D")])
    assert same + 10**9 < related < unrelated - 10**9


def test_check_names_what_a_played_round_lost():
    played = go_section("Ana:1k Bo:1k Cy:9k Di:9k", "Ana 1-0 Cy, Bo 1-0 Di", go=PRESET)
    assert check(played).rounds[0].criterion == "opengotha-loss"
    played = go_section("Ana:1k Bo:1k Cy:9k", "Ana 1-0 Cy, Bo bye", go=PRESET)
    assert check(played).rounds[0].criterion == "bye"
