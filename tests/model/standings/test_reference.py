"""Standings against FIDE's exercises, gacrux and OpenGotha."""

import csv
from fractions import Fraction

import pytest

from benchmarks.standings import differences_from_gacrux
from pairwright.exports import read
from pairwright.model.standings import standings

GO_EVENTS = [
    "mcmahon-chinese-names-20",
    "mcmahon-congress-594",
    "mcmahon-even-167",
    "mcmahon-groups-18",
    "mcmahon-handicap-38",
    "swiss-30",
    "swiss-handicap-21",
]
GO_TEAM_EVENTS = ["teams-handicap-35x3", "teams-round-robin-7x4"]


def event(path):
    return read(path.read_bytes()).tournament


def lines(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize(
    ("name", "edition"),
    [
        ("swiss-16x5", 2026),
        ("swiss-16x5", 2024),
        ("swiss-16x9-de", 2026),
        ("round-robin-6", 2026),
        ("team-14x7", 2026),
        ("team-14x7", 2024),
    ],
)
def test_every_value_of_the_fide_exercises(reference, name, edition):
    tournament = event(reference / "tiebreak-exercises" / f"{name}.trf")
    expected = lines(reference / "tiebreak-exercises" / f"{name}.expected-{edition}.csv")
    for column in list(expected[0])[1:]:
        codes = column.removeprefix("rank:").split("+")
        rows = standings(tournament, tiebreaks=codes, edition=edition).rows
        got = {
            str(row.seed): row.place if column.startswith("rank:") else row.tiebreaks[column]
            for row in rows
        }
        if column in ("AOB", "SSSC"):  # Printed with two decimals.
            got = {
                id: Fraction(int(100 * value + Fraction(1, 2)), 100) for id, value in got.items()
            }
        wanted = {line["id"]: Fraction(line[column]) if line[column] else None for line in expected}
        assert got == wanted, column


@pytest.mark.parametrize("start", range(0, 227, 19))
def test_gacrux_agrees_on_every_player(reference, start):
    path = sorted((reference / "dutch").glob("*.trf"))[start]
    assert differences_from_gacrux(path) == []
    assert differences_from_gacrux(path, round=3, edition=2024) == []


@pytest.mark.parametrize("name", GO_EVENTS + GO_TEAM_EVENTS)
def test_every_value_and_place_equals_opengothas(reference, name):
    tournament = event(reference / "go" / name / "tournament.xml")
    expected = lines(reference / "go" / name / "standings.csv")
    options = {"round": tournament.total_rounds, "players": True}

    own = standings(tournament, **options)
    assert [(row.id, row.place) for row in own.rows] == [
        (line["key"], int(line["place"])) for line in expected
    ]
    if "SDC" in own.tiebreaks:
        assert [row.tiebreaks["SDC"] for row in own.rows] == [int(x["SDC"]) for x in expected]

    codes = list(expected[0])[5:-2]
    rows = standings(tournament, tiebreaks=codes, **options).rows
    assert {row.id: row.tiebreaks for row in rows} == {
        line["key"]: {code: Fraction(line[code]) for code in codes} for line in expected
    }


@pytest.mark.parametrize("name", GO_TEAM_EVENTS)
def test_team_standings_equal_opengothas(reference, name):
    tournament = event(reference / "go" / name / "tournament.xml")
    expected = lines(reference / "go" / name / "team-standings.csv")
    assert [(row.name, row.place, row.score) for row in standings(tournament).rows] == [
        (line["team"], int(line["place"]), int(line["TEAMP"])) for line in expected
    ]
    codes = ["TEAMP", "SOST", "BDW", "BDW2U", "BDW1U", "MNR"]
    assert {row.name: row.tiebreaks for row in standings(tournament, tiebreaks=codes).rows} == {
        line["team"]: {code: Fraction(line[code]) for code in codes} for line in expected
    }


def test_rounds_not_yet_played_count_only_when_asked_for(reference):
    tournament = event(reference / "go" / "mcmahon-chinese-names-20" / "tournament.xml")
    played, planned = standings(tournament), standings(tournament, round=20)
    assert played.round == 8
    # The winner started on 18, which stands in for an opponent in each of 12 more rounds.
    assert planned.rows[0].tiebreaks["SOSM"] - played.rows[0].tiebreaks["SOSM"] == 12 * 18
