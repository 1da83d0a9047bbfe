import random
from collections import Counter

import pytest

from pairwright.exports.tables.schedule import schedule_table
from pairwright.model import Refusal
from pairwright.model.berger import whole_schedule
from pairwright.model.individual import individual_event
from pairwright.model.matches import MatchScorer
from pairwright.solver import pair
from tests.team_events import played, team_event


def seats(tournament):
    return [(b.white, b.result, b.black) for b in pair(tournament).games[0].boards]


def test_colours_follow_the_pattern_and_reserves_wait():
    tournament = team_event(2, 4, reserves=1, matches={"colours": "WBBW"})
    assert [(w, b) for w, _, b in seats(tournament)] == [
        ("1", "6"),
        ("7", "2"),
        ("8", "3"),
        ("4", "9"),
    ]


def test_the_team_moves_up_when_a_player_is_away():
    tournament = team_event(2, 2, reserves=1)
    players = [{"id": "1", "away": [{"last_round": 1}]}, *tournament.players[1:]]
    assert seats(tournament.replace(players=players)) == [("2", None, "4"), ("5", None, "3")]


def test_empty_boards_are_forfeited():
    line_ups = [
        {"team": "1", "round": 1, "players": [None, "1"]},
        {"team": "2", "round": 1, "players": ["6", "4"]},
    ]
    assert seats(team_event(2, 3, line_ups=line_ups)) == [
        (None, "-+", "6"),
        ("4", None, "1"),
        (None, "--", None),
    ]


def test_a_line_up_longer_than_the_match_is_refused():
    line_ups = [{"team": "1", "round": 1, "players": ["1", "2", "3"]}]
    with pytest.raises(Refusal) as refusal:
        pair(team_event(2, 2, reserves=1, line_ups=line_ups))
    assert refusal.value.field == "line_ups[0].players"


def test_a_forfeited_match_overrules_a_board_that_was_posted_empty():
    tournament = team_event(2, 2, line_ups=[{"team": "1", "round": 1, "players": ["1"]}])
    match = pair(tournament).games[0].replace(result="+-")
    assert MatchScorer(tournament).score(match).game_points == (200, 0)


@pytest.mark.parametrize("teams", range(3, 15))
def test_a_league_balances_venues_and_returns_every_match(teams):
    tournament = team_event(
        teams, 1, system="round-robin", matches={"league": True}, schedule={"cycles": 2}
    )
    balance = Counter()
    for _ in range(2):
        for _ in range(teams - 1 + teams % 2):
            tournament = played(tournament, pair(tournament), random.Random(0))
            for game in tournament.rounds[-1].games:
                balance.update(
                    {id: 1 if id == game.home else -1 for id in (game.white, game.black)}
                )
        assert max(map(abs, balance.values())) <= 1
    assert not any(balance.values())


def test_the_venue_does_not_follow_the_colour():
    games = [
        {"white": "1", "black": "4", "result": "1-0", "home": "1"},
        {"white": "2", "black": "3", "result": "1-0", "home": "3"},
    ]
    league = team_event(
        4, system="round-robin", matches={"league": True}, rounds=[{"games": games}]
    )
    assert [(g.white, g.black, g.home) for g in pair(league).games] == [
        ("4", "3", "4"),
        ("1", "2", "2"),
    ]


@pytest.mark.parametrize("system", ["weighted", "mcmahon", "knockout"])
def test_other_systems_pair_teams_with_boards(system):
    game = "go" if system == "mcmahon" else "chess"
    tournament = team_event(8, 3, system=system, game=game, clubs=4)
    players = [p.replace(rank=f"{p.id}k") for p in tournament.players]
    tournament, met = tournament.replace(players=players), set()
    for _ in range(3):
        pairing = pair(tournament)
        assert all(len(match.boards) == 3 for match in pairing.games)
        pairs = {frozenset((match.white, match.black)) for match in pairing.games}
        assert pairs
        assert not pairs & met
        met |= pairs
        games = [
            match.replace(boards=[board.replace(result="1-0") for board in match.boards])
            for match in pairing.games
        ]
        tournament = tournament.replace(rounds=[*tournament.rounds, {"games": games}])


def test_a_forfeited_match_leaves_no_board_pending():
    tournament = team_event(2, 2)
    match = pair(tournament).games[0].replace(result="-+")
    games = individual_event(tournament.replace(rounds=[{"games": [match]}])).rounds[0].games
    assert [(g.white, g.result, g.black) for g in games] == [("1", "-+", "3"), ("4", "+-", "2")]


def test_the_fixture_list_names_the_venues_that_pairing_will():
    league = team_event(5, 1, system="round-robin", matches={"league": True})
    listed = [(round, home.value) for round, *_, home in schedule_table(league).rows if home]
    for _ in range(5):
        league = played(league, pair(league), random.Random(0))
    assert listed == [(n, g.home) for n, round in enumerate(league.rounds, 1) for g in round.games]
    moved = league.rounds[0].replace(
        games=[g.replace(home=g.black) for g in league.rounds[0].games]
    )
    first, second, *_ = whole_schedule(league.replace(rounds=[moved]))
    assert [game.home for game in first.games + second.games] == ["5", "4", None, None]


@pytest.mark.parametrize("seed", range(5))
def test_a_swiss_league_keeps_venues_close_to_level(seed):
    league, rng = team_event(16, matches={"league": True}, total_rounds=7), random.Random(seed)
    for _ in range(7):
        league = played(league, pair(league), rng)
    at_home = Counter(game.home for round in league.rounds for game in round.games)
    assert sum(at_home[team.id] in (3, 4) for team in league.teams) >= 14
