"""Standings of teams, and their boards."""

import pytest

from pairwright.model import Refusal, parse_tournament
from pairwright.model.rating_changes import rating_changes
from pairwright.model.standings import board_table, standings, tiebreak_codes

RESULTS = {"1": "1-0", "=": "1/2-1/2", "0": "0-1", "*": None}


def league(*rounds, **settings):
    """`league("A 10= B, C bye")`: the first team's result on each of three boards."""
    names = sorted({word for r in rounds for word in r.replace(",", "").split() if word.isupper()})
    teams = [{"id": name, "players": [f"{name}{n}" for n in (1, 2, 3)]} for name in names]
    players = [{"id": id, "rating": 2000} for team in teams for id in team["players"]]
    played = [{"games": [], "byes": []} for _ in rounds]
    for round, text in zip(played, rounds, strict=True):
        for white, results, *black in (entry.split() for entry in text.split(",")):
            if not black:
                round["byes"].append({"player": white, "kind": "pairing"})
                continue
            boards = [
                {"white": f"{white}{n}", "black": f"{black[0]}{n}", "result": RESULTS[result]}
                for n, result in enumerate(results, 1)
            ]
            round["games"].append({"white": white, "black": black[0], "boards": boards})
    return parse_tournament({"players": players, "teams": teams, "rounds": played, **settings})


def order(event, tiebreaks):
    return " ".join(f"{row.place}{row.id}" for row in standings(event, tiebreaks=tiebreaks).rows)


@pytest.mark.parametrize(
    ("tiebreaks", "expected"),
    [
        ("EDE", "1A 1B"),
        # A has boards 1 and 3 and B has board 2 twice: a board count of 4 each.
        ("BC", "1A 1B"),
        ("TBR", "1A 2B"),
        ("BBE", "1B 2A"),
        ("EDEBT", "1A 2B"),
        ("EDEBB", "1B 2A"),
        ("EDET", "1A 2B"),
        ("EDEB", "1B 2A"),
    ],
)
def test_the_boards_part_two_level_teams(tiebreaks, expected):
    assert order(league("A 10= B", "A =01 B"), tiebreaks) == expected


def test_board_count_decides_only_among_equal_game_points():
    assert order(league("A 011 C, B 110 D"), "BC") == "1B 2A 3C 4D"
    assert order(league("A 111 C, B 110 D"), "BC") == "1A 1B 3C 3D"


def test_either_score_may_lead():
    event = league("A 1== B, C 111 D", "A 1== C, B === D")
    assert order(event, "MPvGP") == "1A 2C 3B 4D"
    table = standings(event, tiebreaks="GPTS,MPvGP")
    assert [(r.id, r.score, r.tiebreaks["MPvGP"]) for r in table.rows[:2]] == [
        ("A", 4, 4),
        ("C", 4, 2),
    ]
    assert standings(event.replace(matches={"primary": "game-points"})).score == "GPTS"


def test_the_table_by_board_ranks_players_and_counts_a_bye_as_wins():
    table = board_table(league("A 1=0 B, C bye", "C 0=* A, B bye"))
    assert table.provisional
    first, _, third = table.boards
    assert [(r.place, r.id, r.score, r.games, r.percentage) for r in first.rows] == [
        (1, "A1", 2, 2, 100),
        (2, "B1", 0, 1, 0),
        (2, "C1", 0, 1, 0),
    ]
    assert [row.id for row in third.rows] == ["B3", "A3"]
    assert {team.id: team.points for team in table.teams}["B"] == [1, 1.5, 2]


def test_only_teams_have_boards():
    with pytest.raises(Refusal, match="team event"):
        board_table(parse_tournament({"players": []}))


def test_a_board_is_rated_as_soon_as_it_ends():
    changes = rating_changes(league("A 1** B"))
    assert changes.provisional
    assert {p.id: p.change for p in changes.players if p.games} == {"A1": 10, "B1": -10}


@pytest.mark.parametrize("round", [0, 1])
def test_every_team_tiebreak_copes_with_an_unfinished_first_round(round):
    event = league("A 1** B, C bye")
    for code in tiebreak_codes(event):
        table = standings(event, round=round, tiebreaks=[code], working=True)
        assert sorted(row.id for row in table.rows) == ["A", "B", "C"]
