from fractions import Fraction

import pytest

from pairwright.solver import pair
from tests.go_events import go_section


def only_game(players, *rounds, **settings):
    (game,) = pair(go_section(players, *rounds, **settings), solver="blossom").games
    return game


@pytest.mark.parametrize(
    ("weaker", "stronger", "stones"),
    [
        ("5k", "4k", 0),
        ("5k", "3k", 1),
        ("5k", "1k", 3),
        ("3k", "5d", 2),
        ("1d", "5d", 0),
        ("20k", "1k", 9),
    ],
)
def test_stones_by_rank_with_a_threshold_of_one_dan(weaker, stronger, stones):
    game = only_game(f"Ana:{weaker} Bo:{stronger}", go={"handicap": {"threshold": "1d"}})
    assert game.handicap == stones
    assert game.komi == (Fraction(1, 2) if stones else Fraction(13, 2))
    assert not stones or game.black == "Ana"


@pytest.mark.parametrize(
    ("handicap", "stones"),
    [({}, 5), ({"correction": 0}, 6), ({"correction": -1}, 7), ({"cap": 4}, 4), ({"cap": 0}, 0)],
)
def test_correction_and_cap(handicap, stones):
    assert only_game("Ana:3k Bo:4d", go={"handicap": handicap}).handicap == stones


def test_equals_play_even_whatever_the_correction():
    assert only_game("Ana:3k Bo:3k", go={"handicap": {"correction": -1}}).handicap == 0


@pytest.mark.parametrize("system", ["weighted", "dutch", "round-robin", "knockout"])
def test_other_systems_have_handicap_only_when_it_is_set(system):
    assert only_game("Ana:9k Bo:1k", system=system, total_rounds=1).handicap == 0
    game = only_game("Ana:9k Bo:1k", system=system, total_rounds=1, go={"handicap": {}})
    assert (game.white, game.handicap) == ("Bo", 7)


def test_a_player_without_a_rank_plays_even():
    assert only_game("Ana:5d Bo").handicap == 0


def test_by_mcmahon_score_whole_points_count_and_the_floor_levels():
    go = {"handicap": {"basis": "mcmahon"}, "mcmahon": {"floor": "20k"}}
    assert only_game("Ana:30k Bo:20k", go=go).handicap == 0
    bonus = [{"player": "Ana", "points": 2.5}]
    assert only_game("Ana:5k Bo:8k", go=go, adjustments=bonus).handicap == 4


def test_the_top_group_plays_even_unless_the_rising_bar_governs():
    players = [{"id": "Ana", "rank": "6d"}, {"id": "Bo", "rank": "1d"}]
    gone = [{"id": id, "rank": "1d", "away": [{"first_round": 2}]} for id in ("Cy", "Di")]

    def stones(even_from, result):
        go = {"mcmahon": {"bar": "1d"}, "handicap": {"even_from": even_from}}
        return only_game(players + gone, f"Ana 1-0 Cy, Bo {result} Di", go=go).handicap

    assert (stones(None, "1-0"), stones(None, "0-1")) == (0, 0)
    assert (stones("rising-bar", "1-0"), stones("rising-bar", "0-1")) == (0, 4)
    assert stones("off", "1-0") == 4


@pytest.mark.parametrize(
    ("decision", "expected"),
    [
        ({}, ("Bo", 3)),
        ({"handicap": 6}, ("Bo", 6)),
        ({"handicap": 2, "white": "Ana"}, ("Ana", 2)),
        ({"handicap": 0, "white": "Ana"}, ("Ana", 0)),
        ({"white": "Ana"}, ("Ana", 0)),
        ({"white": "Bo"}, ("Bo", 3)),
    ],
)
def test_the_arbiter_overrides_the_formula(decision, expected):
    forced = [{"round": 1, "players": ["Ana", "Bo"], **decision}]
    game = only_game("Ana:5k Bo:1k", forced_pairs=forced)
    assert (game.white, game.handicap) == expected


def test_forced_stones_hold_for_every_board_of_a_match():
    teams = [{"id": "T", "players": ["A", "B"]}, {"id": "U", "players": ["C", "D"]}]
    forced = [{"round": 1, "players": ["T", "U"], "handicap": 2}]
    match = only_game("A:9k B:1k C:1k D:9k", teams=teams, forced_pairs=forced)
    assert [(board.black, board.handicap) for board in match.boards] == [("A", 2), ("D", 2)]


def test_forced_stones_go_to_the_weaker_player_in_an_even_event():
    forced = [{"round": 1, "players": ["Ana", "Bo"], "handicap": 2}]
    game = only_game("Ana:5k Bo:1k", system="weighted", forced_pairs=forced)
    assert (game.black, game.handicap, game.komi) == ("Ana", 2, Fraction(1, 2))
