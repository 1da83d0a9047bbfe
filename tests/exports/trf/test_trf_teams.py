"""Team files that leave something unsaid."""

from pathlib import Path

import pytest

from pairwright.exports import read
from pairwright.model.history import history_of
from pairwright.model.standings import standings
from tests.exports.trf.samples import codes, player, scores, trf

CASES = Path(__file__).parents[2] / "cases"
ONE_MATCH = [player(2, 1, "3 w 1"), player(3, 0, "2 b 0")]


def teams(*totals):
    """Team n is player n alone."""
    return [
        f"310 {n:3} Team {n}".ljust(54) + f"{matches:6.1f} {games:6.1f} {n:3}  {n:4}"
        for n, (matches, games) in enumerate(totals, 1)
    ]


def rosters(count):
    return [f"013 Team {n}".ljust(36) + f"{n:4}" for n in range(1, count + 1)]


def test_a_board_won_against_an_empty_seat_counts():
    reading = read((CASES / "team-empty-board.trf").read_bytes())
    assert history_of(reading.tournament).secondary_totals[-1].tolist() == [300, 200]
    assert [(row.name, row.place) for row in standings(reading.tournament).rows] == [
        ("Otter", 1),
        ("Heron", 2),
    ]
    assert codes(reading) == ["trf-board-from-total"] * 2


def test_an_empty_seat_is_looked_for_in_the_match_that_is_short_of_games():
    lines = [
        player(1, 1, "4 w 1", "4 b 0"),
        player(2, 0, "5 b 0", "0000 - -"),
        player(3, 1, "0000 - -", "0000 - -"),
        player(4, 1, "1 b 0", "1 w 1"),
        player(5, 1, "2 w 1", ""),
        "013 Otter".ljust(36) + "   1    2    3",
        "013 Heron".ljust(36) + "   4    5",
    ]
    history = history_of(read(trf("142 3", *lines)).tournament)
    assert history.secondary.tolist() == [[100, 100], [100, 100]]


def test_the_one_team_without_a_match_had_the_pairing_bye():
    reading = read((CASES / "team-bye-unmarked.trf").read_bytes())
    [bye] = reading.tournament.rounds[0].byes
    assert (bye.player, bye.kind, scores(reading.tournament)) == ("3", "pairing", [2, 0, 1])
    assert codes(reading) == ["trf-team-left-over"]


@pytest.mark.parametrize(
    ("cell", "lines"),
    [
        ("0000 - Z", rosters(3)),
        ("0000 - -", [*rosters(3), "240 Z   1    1"]),
        ("0000 - -", teams((0, 0), (2, 1), (0, 0))),
    ],
)
def test_a_team_that_is_said_to_be_absent_gets_no_bye(cell, lines):
    reading = read(trf("142 3", player(1, 0, cell), *ONE_MATCH, *lines))
    assert (scores(reading.tournament), codes(reading)) == ([0, 2, 0], [])


def test_a_team_that_has_withdrawn_gets_no_bye():
    lines = [player(1, 0, "", ""), player(2, 2, "3 w 1", "3 b 1"), player(3, 0, "2 b 0", "2 w 0")]
    assert scores(read(trf("142 3", *lines, *rosters(3))).tournament) == [0, 4, 0]


@pytest.mark.parametrize(
    ("lines", "points", "warnings"),
    [
        (rosters(3), 0, ["trf-bye-read-as"]),
        (teams((0, 0), (2, 1), (0, 0)), 0, ["trf-bye-read-as"]),
        (teams((2, 1), (2, 1), (0, 0)), 2, []),
    ],
)
def test_a_resting_team_scores_only_if_its_total_says_so(lines, points, warnings):
    reading = read(trf("192 BERGER_TEAM_ROUNDROBIN", player(1, 0, "0000 - U"), *ONE_MATCH, *lines))
    assert (scores(reading.tournament), codes(reading)) == ([points, 2, 0], warnings)


def test_summaries_and_byes_as_sharly_chess_writes_them():
    """Its record 802 has 14 columns a round, and its 320 lists a requested bye too."""
    cells = {1: ["  2 w  1.0", "PAB    0.5"], 2: ["  1 b  0.0", "  3 w  1.0"]}
    cells[3] = ["HPB    0.5", "  2 b  0.0"]
    summaries = [
        f"802 {n:2} T{n}       0.0    0.0" + "".join(f"  {cell}  " for cell in row)
        for n, row in cells.items()
    ]
    players = [player(n, 0) for n in cells]
    lines = [*teams((3, 1.5), (2, 1), (1, 0.5)), "320  1.0  0.5   3   1", "240 H   1    3"]
    reading = read(trf("142 3", *players, *lines, *summaries))
    assert (scores(reading.tournament), codes(reading)) == ([3, 2, 1], [])
    assert [round.byes[0].kind for round in reading.tournament.rounds] == ["half", "pairing"]
