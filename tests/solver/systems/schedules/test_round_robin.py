import random
from collections import Counter
from itertools import combinations, groupby

import pytest
from gacrux.berger import bergerpairing, bergertables

from pairwright.model import Refusal
from pairwright.model.berger import schedule_of
from pairwright.solver import check, pair
from tests.stories import boards, section


def robin(players, *rounds, **settings):
    return section(players, *rounds, system="round-robin", **settings)


def posted(tournament, rounds=1):
    for _ in range(rounds):
        tournament = tournament.replace(rounds=[*tournament.rounds, pair(tournament).as_round()])
    return tournament


def refusal_of(tournament):
    with pytest.raises(Refusal) as refusal:
        pair(tournament)
    return refusal.value.code


@pytest.mark.parametrize("players", range(3, 31))
def test_tables_equal_those_of_gacrux(players):
    size = players + players % 2
    table = bergertables(size)
    schedule = schedule_of(robin(players, schedule={"cycles": 2, "swap_last_rounds": False}))
    for round in range(1, size):
        games = [bergerpairing(table, round, board) for board in range(1, size // 2 + 1)]
        numbers = [(game["white"], game["black"]) for game in games]
        expected = [(str(a), str(b)) for a, b in numbers if max(a, b) <= players]
        assert schedule.pairs(round) == expected
        assert schedule.pairs(round + size - 1) == [(b, a) for a, b in expected]


@pytest.mark.parametrize("players", range(5, 31))
def test_a_double_round_robin_has_each_game_once_and_no_colour_thrice_running(players):
    schedule = schedule_of(robin(players, schedule={"cycles": 2}))
    games = [(g.white, g.black) for round in schedule.rounds() for g in round.games]
    assert len(set(games)) == len(games) == players * (players - 1)
    for id in schedule.numbers:
        colours = [game.index(id) for game in games if id in game]
        assert max(len(list(run)) for _, run in groupby(colours)) <= 2


@pytest.mark.parametrize("players", [2, 3, 6, 9])
def test_every_round_can_be_posted_before_any_result(players):
    tournament = posted(robin(players), players - 1 + players % 2)
    met = Counter(frozenset((g.white, g.black)) for r in tournament.rounds for g in r.games)
    assert met == {frozenset(map(str, two)): 1 for two in combinations(range(1, players + 1), 2)}
    assert refusal_of(tournament) == "schedule-complete"
    assert check(tournament).ok


@pytest.mark.parametrize("players", [4, 7, 8])
def test_reseeding_after_round_one_moves_no_game(players):
    tournament = posted(robin(players))
    for seed in range(20):
        shuffled = random.Random(seed).sample(tournament.players, players)
        assert boards(pair(tournament.replace(players=shuffled))) == boards(pair(tournament))


def test_a_round_typed_in_another_order_follows_the_seeding():
    assert boards(pair(robin(6, "3 1-0 4, 1 1-0 6, 2 1-0 5"))) == [
        ("6", "4"),
        ("5", "3"),
        ("1", "2"),
    ]


def test_whoever_withdraws_forfeits_their_games():
    tournament = posted(robin(4))
    players = [*tournament.players[:3], {"id": "4", "away": [{"first_round": 2}]}]
    pairing = pair(tournament.replace(players=players))
    assert [(g.white, g.result, g.black) for g in pairing.games] == [
        ("4", "-+", "3"),
        ("1", None, "2"),
    ]
    assert [warning.code for warning in pairing.warnings] == ["game-forfeited"]


@pytest.mark.parametrize(
    ("players", "first_board", "warned"), [(5, "late", []), (6, "6", ["not-drawn"])]
)
def test_a_late_entry_plays_only_if_a_number_is_free(players, first_board, warned):
    tournament = posted(robin(players))
    late = {"id": "late", "first_round": 2, "seed": 1}
    pairing = pair(tournament.replace(players=[*tournament.players, late]))
    assert boards(pairing) == [(first_board, "4"), ("5", "3"), ("1", "2")]
    assert [warning.code for warning in pairing.warnings] == warned


def test_what_a_schedule_cannot_do_is_refused():
    forced = [{"round": 1, "players": ["1", "2"]}]
    assert refusal_of(robin(4, forced_pairs=forced)) == "against-schedule"
    assert refusal_of(robin(4, "1 1-0 4, 2 1-0 3", "1 1-0 4, 2 1-0 3")) == "off-schedule"
    assert refusal_of(robin(1)) == "too-few-to-schedule"
    assert refusal_of(robin(101)) == "schedule-too-long"


def test_a_forbidden_pair_is_played_with_a_warning():
    pairing = pair(robin(4, forbidden_pairs=[{"players": ["1", "4"]}]))
    assert [warning.code for warning in pairing.warnings] == ["schedule-overrules"]


def test_a_late_entry_changes_no_earlier_round():
    tournament = posted(robin(5), 2)
    late = tournament.replace(players=[*tournament.players, {"id": "late", "first_round": 3}])
    assert {verdict.verdict for verdict in check(posted(late)).rounds} == {"identical"}


def test_a_second_cycle_can_be_added_when_the_first_is_over():
    tournament = posted(posted(robin(6), 5).replace(schedule={"cycles": 2}), 5)
    assert len({(g.white, g.black) for round in tournament.rounds for g in round.games}) == 30
    assert check(tournament).ok


@pytest.mark.parametrize(("total", "length"), [(3, 5), (5, 5), (7, 5), (10, 10)])
def test_total_rounds_can_ask_for_whole_cycles(total, length):
    assert schedule_of(robin(5, total_rounds=total)).length == length
