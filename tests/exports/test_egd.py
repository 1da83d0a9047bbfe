import re
from fractions import Fraction

import pytest

from pairwright import exports
from pairwright.exports import egd
from pairwright.model.individual import individual_event
from pairwright.model.notices import Refusal
from pairwright.model.standings import standings
from tests.go_events import LARGE, SMALL, TEAMS, event, go_section, mutations

TABLE = """\
; CL[B]
; EV[Open de Primavera]
; PC[ES, Sevilla]
; DT[2026-04-11,2026-04-12]
; HA[h9]
; KM[6.5]
; TM[62]
;
   1 Soto_Vera Ana                   2k ES Sevi 30 56 110 2+/w0 3+/w2 |99999999
   2 Lind Bo                         3k SE Stoc 28 57 110 1-/b0    0+
   3 Moss Cy                         5k UK xxxx 26 53 106    0+ 1-/b2
"""


def read(text):
    return exports.read(text.encode()).tournament


def games(tournament):
    return [[(g.white, g.result, g.black, g.handicap) for g in r.games] for r in tournament.rounds]


def test_tags_players_and_games():
    tournament = read(TABLE)
    ana = tournament.players[0]
    assert (ana.id, ana.name, ana.rank, ana.federation_id) == (
        "1",
        "Soto Vera, Ana",
        "2k",
        "99999999",
    )
    assert games(tournament) == [[("1", "1-0", "2", 0)], [("1", "1-0", "3", 2)]]
    assert (tournament.ratings.tournament_class, tournament.details.city) == ("B", "Sevilla")
    assert [row.score for row in standings(tournament).rows] == [30, 28, 26]


def test_the_table_is_written_as_it_was_read():
    written = egd.write(read(TABLE))
    assert written.data.decode("ascii") == TABLE


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (" ", "\t"),
        ("2 Lind", "  Lind"),
        ("2 Lind", "1. Lind"),
        (" 3k ", " 3 "),
        ("/w0", "/w"),
        ("3+/w2", "3+w2"),
        ("0+\n", "0+ ; came late\n"),
        ("53 106", "0= 1?"),
        (";\n", "Pl Name Rk Co Club\n\n"),
    ],
)
def test_the_ways_that_tables_are_written(old, new):
    assert games(read(TABLE.replace(old, new))) == games(read(TABLE))


def test_the_ha_tag_implies_handicap_and_colours():
    reading = egd.read(b"; HA[h1]\n1 A A 9k XX xxxx 2+\n2 B B 4k XX xxxx 1-\n")
    assert games(reading.tournament) == [[("2", "0-1", "1", 4)]]
    assert [warning.code for warning in reading.warnings] == ["egd-handicaps-implied"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("2+/w0", "3+/w0", "In round 1, line 9 has a game against number 3"),
        ("1-/b2", "1-/b3", "In round 2, line 9"),
        ("1-/b2", "1-/b0", "In round 2, line 9"),
        ("1-/b0", "1-/w0", "In round 1, line 9"),
        ("   0+ 1-/b2", "1-/b2", "Line 11 ends in 1 readable results"),
        (" 5k ", " 5q ", "Line 11 is not a line of an EGD table"),
    ],
)
def test_a_fault_is_named(old, new, message):
    with pytest.raises(Refusal, match=message):
        read(TABLE.replace(old, new))


def results(tournament, *, played_only):
    """Each game by the ranks of its two players: names do not survive ASCII."""
    rank = {player.id: player.rank for player in tournament.players}
    return [
        sorted(
            (rank[game.white], game.result, rank[game.black], game.handicap)
            for game in round.games
            if not played_only or game.result[0].isdigit()
        )
        for round in tournament.rounds
    ]


@pytest.mark.parametrize("name", SMALL + LARGE + TEAMS)
def test_our_table_has_every_played_game(reference, name):
    original = event(reference, name)
    again = exports.read(egd.write(original).data).tournament
    expected = results(individual_event(original), played_only=True)
    assert results(again, played_only=False) == expected


@pytest.mark.parametrize("name", SMALL + LARGE + TEAMS)
def test_opengothas_table_gives_the_games_and_scores_of_its_event(reference, name):
    original = individual_event(event(reference, name))
    ours = exports.read((reference / "go" / name / "opengotha.h9").read_bytes()).tournament
    assert [len(round.games) for round in ours.rounds] == [len(r.games) for r in original.rounds]
    if all(game.has_colours for round in ours.rounds for game in round.games):
        assert results(ours, played_only=False) == results(original, played_only=False)
    scores = [sorted(row.score for row in standings(t).rows)[-10:] for t in (ours, original)]
    assert scores[0] == scores[1]


def test_defaults_absences_names_and_idle_players():
    players = [
        {
            "id": "a",
            "name": "Dvořák; Jr|, Jan Ota",
            "rank": "3p",
            "country": "gb",
            "club": "Čáslav",
        },
        {"id": "b", "name": "李, 明", "rank": "5級", "country": "CHN"},
        {"id": "c", "name": "Cy", "rating": 1000, "away": [{"first_round": 2}]},
        {"id": "idle", "rank": "1k"},
    ]
    written = egd.write(go_section(players, "a +- b, c bye", "a =-= b"))
    lines = [line.split() for line in written.data.decode("ascii").splitlines()[7:]]
    assert [line[1:6] + line[-2:] for line in lines] == [
        ["Dvorak_Jr", "Jan_Ota", "3p", "UK", "Casl", "0+", "2=/w0"],
        ["Li", "Ming", "5k", "CN", "xxxx", "0-", "1=/b0"],
        ["Cy", "-", "11k", "XX", "xxxx", "0+", "0="],
    ]
    assert Fraction(lines[1][6]) == Fraction(51, 2)
    assert [warning.params.get("ids") for warning in written.warnings] == [["b"], ["c"], None]


@pytest.mark.parametrize(
    ("players", "round", "code"),
    [
        ("A:1k B:1k", "A * B", "egd-result-pending"),
        ("A:1k B", "A 1-0 B", "egd-rank-needed"),
        ("A:1k B:1k", "A +- B", "egd-nothing-to-rate"),
    ],
)
def test_what_cannot_be_rated_is_refused(players, round, code):
    with pytest.raises(Refusal) as refusal:
        egd.write(go_section(players, round))
    assert refusal.value.code == code


def test_a_damaged_table_is_read_or_refused(reference):
    data = (reference / "go" / "mcmahon-groups-18" / "opengotha.h9").read_bytes()
    outcomes = set()
    for damaged in mutations(data, re.compile(rb"[^\s\[\]]+"), count=200):
        try:
            egd.write(exports.read(damaged).tournament)
            outcomes.add("read")
        except Refusal:
            outcomes.add("refused")
    assert outcomes == {"read", "refused"}
