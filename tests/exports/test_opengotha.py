import re
from pathlib import Path

import pytest

from pairwright import exports
from pairwright.exports import opengotha
from pairwright.model.notices import Refusal
from pairwright.model.standings import standings
from pairwright.solver import pair
from tests.go_events import LARGE, SMALL, TEAMS, event, go_section, mutations, table
from tests.team_events import team_event

EXAMPLE = Path(__file__).parents[2] / "examples" / "go-mcmahon.json"
FILE = """<?xml version="1.0" encoding="UTF-8"?>
<Tournament>
<Players>
<Player name="Núñez" firstName="Ana María" rank="2K" grade=" 1K" rating="1900"/>
<Player name="Cho" firstName="Bo" rank="7D" grade="2P" participating="11000"/>
<Player name="Moss" firstName="Cy" rank="5K" participating="01011"/>
</Players>
<Games>
<Game roundNumber="1" tableNumber="4" whitePlayer="CHOBO" blackPlayer="NÚÑEZANAMARÍA"
  handicap="2" result="RESULT_BLACKWINS_BYDEF"/>
</Games>
<ByePlayers><ByePlayer roundNumber="1" player="MOSSCY"/></ByePlayers>
</Tournament>
"""


def read(text):
    return opengotha.read(text.encode()).tournament


def with_doctype(doctype, text=FILE):
    return text.replace("<Tournament>", f"{doctype}\n<Tournament>")


def test_players_games_and_absences():
    tournament = read(FILE)
    ana, bo, cy = tournament.players
    assert (ana.id, ana.name, ana.rank) == ("NÚÑEZANAMARÍA", "Núñez, Ana María", "2k")
    assert (ana.labels, bo.rank, bo.rating) == ({"grade": "1k"}, "2p", -900)
    assert [(span.first_round, span.last_round) for span in bo.away] == [(3, None)]
    # The bye of round 1 overrides the absence.
    assert [round for round in range(1, 6) if cy.is_away(round)] == [3]
    (game,) = tournament.rounds[0].games
    assert (game.table, game.white, game.handicap, game.result) == (4, "CHOBO", 2, "-+")


@pytest.mark.parametrize(
    "data",
    [
        FILE.replace("UTF-8", "ISO-8859-1").encode("latin-1"),
        FILE.replace("UTF-8", "ISO-8859-1").encode("utf-8"),
        FILE.encode("cp1252"),
        FILE.encode("utf-16"),
        ("\n" + FILE).replace("\n", "\r\n").encode("utf-8-sig"),
    ],
)
def test_however_it_was_saved(data):
    assert exports.read(data).tournament == read(FILE)


def test_an_old_file_has_lower_ratings_and_plainer_keys():
    old = FILE.replace("<Tournament>", '<Tournament dataVersion="200">').replace("1900", "-150")
    tournament = read(old.replace("NÚÑEZANAMARÍA", "NEZANAMARA"))
    assert tournament == read(FILE)


def test_a_dtd_that_is_named_is_not_opened(tmp_path):
    dtd = tmp_path / "tournament.dtd"
    dtd.write_text('<!ATTLIST Player club CDATA "Read"> not even well-formed', encoding="utf-8")
    assert read(with_doctype(f'<!DOCTYPE Tournament SYSTEM "{dtd.as_uri()}">')) == read(FILE)


@pytest.mark.parametrize("entity", ['x "Moss"', 'x SYSTEM "{file}"', '% x SYSTEM "{file}"'])
def test_no_entity_is_expanded(tmp_path, entity):
    file = tmp_path / "name.txt"
    file.write_text("Moss", encoding="utf-8")
    doctype = f"<!DOCTYPE Tournament [<!ENTITY {entity.format(file=file.as_uri())}>]>"
    with pytest.raises(Refusal, match="Line 2 declares an XML entity"):
        read(with_doctype(doctype, FILE.replace('"Moss"', '"&x;"')))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"5K"', '"55K"', "Line 6: '55K' cannot be the rank of a Player"),
        ('whitePlayer="CHOBO"', 'whitePlayer="CHO"', "Line 9 names 'CHO'"),
        ("</Games>", "", "Line 13 is not well-formed XML"),
        ('player="MOSSCY"', 'player="CHOBO"', "Round 1 lists Cho, Bo twice"),
    ],
)
def test_a_fault_is_named(old, new, message):
    with pytest.raises(Refusal, match=message):
        read(FILE.replace(old, new))


def test_a_preliminary_registration_is_never_paired_and_survives_a_round_trip():
    reading = opengotha.read(FILE.replace('"5K"', '"5K" registeringStatus="PRE"').encode())
    assert [warning.code for warning in reading.warnings] == ["preliminary-registration"]
    assert [(b.player, b.kind) for b in pair(reading.tournament).byes] == [("MOSSCY", "zero")]
    again = opengotha.read(opengotha.write(reading.tournament).data).tournament
    assert again.booked_byes == reading.tournament.booked_byes


@pytest.mark.parametrize("name", SMALL + LARGE + TEAMS)
def test_a_round_trip_changes_nothing(reference, name):
    written = opengotha.write(event(reference, name))
    assert opengotha.read(written.data).tournament == event(reference, name)
    assert written.warnings == []


@pytest.mark.parametrize("name", TEAMS)
def test_matches_are_inferred_from_the_games(reference, name):
    rows = standings(event(reference, name)).rows
    expected = table(reference, name, "team-standings")
    assert [(row.name, row.score) for row in rows] == [
        (row["team"], int(row["TEAMP"])) for row in expected
    ]


def test_teams_that_play_no_matches_leave_an_individual_event():
    teams = '<Teams><Team teamName="A"><Board boardNumber="1" player="CHOBO"/></Team></Teams>'
    reading = opengotha.read(FILE.replace("<Games>", f"{teams}<Games>").encode())
    assert (reading.tournament.teams, reading.warnings[0].code) == ([], "teams-left-out")


def test_our_own_event_keeps_its_standings_in_opengotha():
    ours = exports.read(EXAMPLE.read_bytes()).tournament
    theirs = opengotha.read(opengotha.write(ours).data).tournament
    tables = [[(r.name, r.score, r.tiebreaks) for r in standings(t).rows] for t in (ours, theirs)]
    assert tables[0] == tables[1]
    assert theirs.go.handicap.threshold == ours.go.mcmahon.bar


def test_a_match_result_without_boards_is_reported_as_left_out():
    teams = [{"id": "T", "players": ["A"]}, {"id": "U", "players": ["B"]}]
    written = opengotha.write(go_section("A:1k B:1k", "T +- U", teams=teams))
    assert written.warnings[-1].params["fields"] == ["system", "rounds.games.result"]


def test_what_the_format_cannot_hold_is_reported():
    players = [{"id": id, "name": 'Kim <"&">, Jo', "rank": "3k"} for id in "abc"]
    forbidden = [{"players": ["a", "b"]}]
    written = opengotha.write(go_section(players, "a 1-0 c, b half", forbidden_pairs=forbidden))
    names, byes, settings = (warning.params for warning in written.warnings)
    assert (names["ids"], byes["ids"], settings["fields"]) == (
        ["b", "c"],
        ["b"],
        ["forbidden_pairs"],
    )
    assert opengotha.read(written.data).tournament.players[2].name == 'Kim <"&">, Jo 3'


def test_too_many_rounds_and_foreign_results_are_refused():
    with pytest.raises(Refusal, match="20 rounds"):
        opengotha.write(go_section("A:1k B:1k", total_rounds=21))
    with pytest.raises(Refusal, match="no result 1/2-0"):
        opengotha.write(go_section("A:1k B:1k", "A 1/2-0 B"))


@pytest.mark.parametrize("name", ["mcmahon-groups-18", "teams-round-robin-7x4"])
def test_a_damaged_file_is_read_or_refused(reference, name):
    data = opengotha.write(event(reference, name)).data
    outcomes = set()
    for damaged in mutations(data, re.compile(rb'(?<==")[^"]*'), count=80):
        try:
            tournament = opengotha.read(damaged).tournament
            pair(tournament, round=2, solver="blossom")
            opengotha.write(tournament)
            outcomes.add("read")
        except Refusal:
            outcomes.add("refused")
    assert outcomes == {"read", "refused"}


def test_a_player_without_a_rank_keeps_their_starting_score():
    players = [{"id": "A", "rank": "1d"}, {"id": "B", "rank": "9k"}, {"id": "C"}]
    back = opengotha.read(opengotha.write(go_section(players)).data).tournament
    assert [row.score for row in standings(back).rows] == [30, 21, 21]


def test_what_a_team_event_loses_is_named():
    league = team_event(2, system="round-robin", game="go", matches={"win": 3})
    assert opengotha.write(league).warnings[-1].params["fields"] == ["system", "matches"]


@pytest.mark.parametrize(
    ("results", "differs"),
    [("1-0 0-0", True), ("0-0 0-0", True), ("1-0 1-0", False), ("1-0 1-1", False)],
)
def test_a_match_that_opengotha_scores_otherwise_is_reported(results, differs):
    teams = team_event(2, game="go")
    match = pair(teams).games[0]
    boards = [b.replace(result=r) for b, r in zip(match.boards, results.split(), strict=True)]
    data = opengotha.write(teams.replace(rounds=[{"games": [match.replace(boards=boards)]}])).data
    codes = [warning.code for warning in opengotha.read(data).warnings]
    assert codes == ["opengotha-match-scored-otherwise"] * differs


def test_a_team_that_rested_scores_nothing_as_in_opengotha():
    text = opengotha.write(team_event(3, 1, game="go")).data.decode()
    game = '<Game roundNumber="1" whitePlayer="1-" blackPlayer="2-" result="RESULT_WHITEWINS"/>'
    bye = '<ByePlayer roundNumber="1" player="3-"/>'
    text = text.replace("<Games />", f"<Games>{game}</Games><ByePlayers>{bye}</ByePlayers>")
    assert [row.score for row in standings(read(text)).rows] == [2, 0, 0]
