import pytest

from pairwright.exports import tables
from pairwright.exports.spreadsheets.writing import write_csv
from pairwright.model import Refusal
from pairwright.model.rating_changes import rating_changes
from pairwright.model.standings import board_table, club_table, standings
from pairwright.solver import pair
from tests.exports.tables import events
from tests.stories import section


def shown(table, *keys):
    table = table.for_people()
    places = [[column.key for column in table.columns].index(key) for key in keys]
    return ["|".join(row[place] for place in places) for row in table.texts()]


def test_pairings_show_the_scores_brought_into_the_round():
    table = tables.pairing_table(events.chess())
    assert table.title == "Pairings for round 2"
    assert shown(table, "table", "white", "white_score", "result", "black", "black_score") == [
        "1|Ed|1|0 – 1|FM Ana|1",
        "2|Cy|½|+ : −|Di|0",
        "|Bo|½||Half-point bye|",
    ]


def test_a_fresh_pairing_is_listed_by_table_number():
    event = section([{"id": "Ana", "table": 9}, "Bo", "Cy", "Di"])
    assert shown(tables.pairing_table(event, pair(event)), "table", "result") == ["1|", "9|"]


def test_a_round_that_is_not_paired_is_refused():
    for event, round, code in (
        (events.chess(), 3, "no-such-round"),
        (section(2), None, "no-round-paired"),
    ):
        with pytest.raises(Refusal) as raised:
            tables.pairing_table(event, round)
        assert raised.value.code == code


def test_by_name_ignores_accents_and_case():
    event = section("Zoe Émile ana", "Zoe 1-0 Émile, ana bye")
    assert shown(tables.by_name_table(event), "name", "table", "colour", "opponent") == [
        "ana|||Bye",
        "Émile|1|Black|Zoe",
        "Zoe|1|White|Émile",
    ]


def test_by_name_files_a_crossed_letter_under_its_plain_one():
    event = section("Zoe Øyvind Mia Łucja", "Zoe 1-0 Øyvind, Mia 1-0 Łucja")
    assert shown(tables.by_name_table(event), "name") == ["Łucja", "Mia", "Øyvind", "Zoe"]


def test_go_pairings_have_ranks_mcmahon_scores_handicap_and_komi():
    keys = "white_rank", "white_score", "black_rank", "black_score", "handicap", "komi"
    assert shown(tables.pairing_table(events.go()), *keys) == ["1d|30|4k|26|3|0.5"]


def test_each_team_keeps_its_side_whatever_its_colour():
    table = tables.pairing_table(events.teams())
    assert table.leading_rows == {0}
    assert shown(table, "board", "colour", "white", "result", "black") == [
        "||Rooks|1½ – ½|Pawns",
        "1|White|Ana|½ – ½|Cy",
        "2|Black|Bo|1 – 0|Di",
    ]
    by_name = shown(tables.by_name_table(events.teams()), "name", "team", "board", "colour")
    assert by_name == [
        "Ana|Rooks|1|White",
        "Bo|Rooks|2|Black",
        "Cy|Pawns|1|Black",
        "Di|Pawns|2|White",
    ]


def test_standings_csv_has_exactly_the_agreed_columns():
    ranked = standings(events.chess(), tiebreaks="WIN,DE,BH/C1,DE")
    header, *rows = write_csv(tables.standings_table(ranked)).data.decode().splitlines()
    assert header == "place,id,name,score,WIN,DE,BH/C1,DE"
    assert [row.split(",")[:5] for row in rows[:2]] == [
        ["1", "Ana", "Ana", "2", "2"],
        ["2", "Cy", "Cy", "1.5", "1"],
    ]


def test_people_are_not_shown_the_score_twice():
    table = tables.standings_table(standings(events.go(), tiebreaks="NBW,SOSW"))
    assert [column.heading for column in table.for_people().columns].count("NBW") == 1
    assert write_csv(table).data.startswith(b"place,id,name,score,NBW,SOSW\n")


def test_people_see_what_split_a_tie():
    table = tables.standings_table(standings(events.chess()))
    assert shown(table, "place", "name", "score", "decided_by")[2:4] == ["3|Ed|1|WIN", "4|Bo|1|"]


def test_standings_with_a_pending_game_say_provisional():
    table = tables.standings_table(standings(section(2, "1 * 2"), tiebreaks="WIN"))
    assert table.title == "Standings after round 1 (provisional)"
    assert shown(table, "place") == ["1=", "1="]


def crosstable(event):
    return tables.crosstable(event, standings(event, results=True))


def test_a_crosstable_names_opponents_by_their_line():
    assert shown(crosstable(events.chess()), "name", "round_1", "round_2") == [
        "FM Ana|5w1|3b1",
        "Cy|4b½|5w+",
        "Ed|(1)|1w0",
        "Bo|2w½|(½)",
        "Di|1b0|2b−",
    ]


def test_go_has_a_wall_list_and_teams_have_game_points():
    assert shown(crosstable(events.go()), "rank", "round_1") == ["1d|2-/w3", "4k|1+/b3"]
    assert shown(crosstable(events.teams()), "name", "round_1") == ["Rooks|2w1½", "Pawns|1b½"]


def test_a_round_robin_is_a_grid():
    event = section(2, "1 1-0 2", "2 =-= 1", system="round-robin", schedule={"cycles": 2})
    assert shown(crosstable(event), "against_1", "against_2") == ["×|1 ½", "0 ½|×"]


def test_club_category_board_and_rating_tables():
    players = [
        {"id": id, "club": club, "rating": 2000, "k_factor": 20} for id, club in ("AX", "BY")
    ]
    event = section(players, "A 1-0 B")
    clubs = tables.clubs_table(club_table(event, best=1))
    assert shown(clubs, "name", "score", "players") == ["X|1|A (1)", "Y|0|B (0)"]
    categories = tables.category_tables(standings(event, by="club"))
    assert [shown(table, "place", "name") for table in categories] == [["1|A"], ["1|B"]]
    ratings = tables.ratings_table(rating_changes(event))
    assert shown(ratings, "name", "change", "new_rating") == ["A|+10|2010", "B|-10|1990"]
    boards = tables.boards_table(board_table(events.teams()))
    assert shown(boards, "board", "name", "score")[2:] == ["2|Bo|1", "2|Di|0"]
