import random
from itertools import combinations

import pytest

from pairwright.exports.formats import read
from pairwright.model import Refusal
from pairwright.solver import check, pair
from tests.stories import boards, opponents, pairing_bye, section
from tests.team_events import (
    as_trf,
    gacrux_matches,
    listed_matches,
    matches_of,
    played,
    random_event,
    team_event,
)


def league_of(teams, *rounds, **settings):
    """Teams without rosters, whose matches have only a result."""
    story = section(teams, *rounds)
    entries = [{"id": player.id} for player in story.players]
    return story.replace(system="team-swiss", players=[], teams=entries, **settings)


def test_every_reference_position(reference):
    paths = sorted((reference / "team-swiss").glob("*.trf"))
    assert len(paths) == 68
    for path in paths:
        expected = listed_matches(path.with_suffix(".pairs").read_text(encoding="utf-8"))
        assert matches_of(pair(read(path.read_bytes()).tournament)) == expected, path.name


# In event 66 virtual points must not decide colours. In 155 an emptied scoregroup passes C6.
@pytest.mark.parametrize("seed", [66, 155, *range(1000, 1008)])
def test_fresh_events_agree_with_gacrux(seed, tmp_path):
    path = tmp_path / "event.trf"
    for tournament, pairing in random_event(seed):
        path.write_text(as_trf(tournament), encoding="utf-8")
        assert (pairing and matches_of(pairing)) == gacrux_matches(path)


def test_round_one_is_upper_half_against_lower_half():
    pairing = pair(league_of(7))
    assert boards(pairing) == [("1", "4"), ("5", "2"), ("3", "6")]
    assert pairing_bye(pairing) == "7"


def test_a_forced_pair_stands_and_the_rest_are_paired_around_it():
    forced = [{"round": 1, "players": ["1", "2"], "white": "2"}]
    assert set(boards(pair(league_of(6, forced_pairs=forced)))) == {
        ("2", "1"),
        ("3", "5"),
        ("6", "4"),
    }


def test_a_round_of_forced_pairs_only():
    pairing = pair(league_of(2, forced_pairs=[{"round": 1, "players": ["1", "2"]}]))
    assert opponents(pairing) == {("1", "2")}


def test_teams_that_have_all_met_have_no_round():
    with pytest.raises(Refusal) as refusal:
        pair(league_of(2, "1 1-0 2"))
    assert refusal.value.code == "no-legal-pairing"


def test_an_event_without_teams_is_refused():
    with pytest.raises(Refusal) as refusal:
        pair(section(4, system="team-swiss"))
    assert refusal.value.code == "no-teams"


def test_two_clubs_kept_apart_need_many_upfloaters_and_no_search():
    # Every match is between the clubs and Club 0 wins them all, so it must pull up all 30 others.
    tournament = team_event(60, clubs=2, pairing={"separations": [{"label": "club"}]})
    first = pair(tournament)
    games = [g.replace(boards=[], result="1-0" if int(g.white) % 2 else "0-1") for g in first.games]
    pairing = pair(tournament.replace(rounds=[{"games": games}]))
    assert pairing.criteria["upfloaters"] == 30
    assert all((int(white) + int(black)) % 2 for white, black in boards(pairing))


def test_a_big_club_meets_itself_no_more_than_it_must():
    teams = [{"id": str(n), "club": "Big" if n <= 6 else ""} for n in range(1, 9)]
    rules = {"separations": [{"label": "club", "strength": "unless-impossible"}]}
    pairing = pair(league_of(8, pairing=rules).replace(teams=teams))
    assert [warning.code for warning in pairing.warnings] == ["same-label"] * 2
    assert ("7", "8") not in opponents(pairing)


def test_the_checker_finds_every_exchange_of_opponents_worse():
    rng, criteria = random.Random(3), set()
    tournament = team_event(10, total_rounds=7, matches={"colour_model": "type-b"})
    for round in range(1, 5):
        pairing = pair(tournament)
        for a, b in combinations(pairing.games, 2):
            games = [game for game in pairing.games if game not in (a, b)]
            games += [{"white": a.white, "black": b.black}, {"white": b.white, "black": a.black}]
            altered = tournament.replace(rounds=[*tournament.rounds, {"games": games}])
            verdict = check(altered, round=round).rounds[0]
            assert verdict.is_fault
            criteria.add(verdict.criterion)
        tournament = played(tournament, pairing, rng)
    assert check(tournament).ok
    assert {"upfloaters", "upfloater-order", "pairing-order"} <= criteria


def test_the_checker_names_a_bye_given_out_of_turn():
    verdict = check(league_of(3, "1 1-0 3, 2 bye")).rounds[0]
    assert verdict.criterion == "bye-order"
