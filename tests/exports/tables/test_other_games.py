import io
import re

import pytest
from pypdf import PdfReader

from pairwright.exports import write
from pairwright.exports.pdf import print_sheet
from pairwright.exports.plain_text import plain_text
from pairwright.exports.spreadsheets.writing import write_csv
from pairwright.exports.tables import by_name_table, pairing_table
from pairwright.exports.tables.schedule import schedule_table
from pairwright.exports.tables.seats import PostedRound
from pairwright.model import parse_tournament
from pairwright.service.tasks import run_task


def event(preset, system="round-robin", **game):
    games = [{"white": "a", "black": "b", **game}]
    fields = {"players": [{"id": "a"}, {"id": "b"}], "rounds": [{"games": games}]}
    return parse_tournament({"preset": preset, "system": system, **fields})


@pytest.mark.parametrize(
    ("preset", "game", "shown", "typed"),
    [
        ("football", {"score": [0, 0]}, "0 – 0", "0-0"),
        ("magic", {"score": [1, 1], "drawn_games": 1}, "1 – 1 – 1", "1-1-1"),
        ("padel", {"sets": [[6, 4], [7, 5]]}, "6–4  7–5", "6-4 7-5"),
    ],
)
def test_scores_are_shown_and_colours_never_named(preset, game, shown, typed):
    played = event(preset, **game)
    tables = [table(played) for table in (pairing_table, by_name_table, schedule_table)]
    texts = [*map(plain_text, tables), *(write_csv(table).data.decode() for table in tables)]
    slips = PdfReader(io.BytesIO(print_sheet(played, "slips").data)).pages[0].extract_text()
    assert not re.search("white|black|colour", " ".join([*texts, slips]), re.IGNORECASE)
    assert shown in texts[0] and texts[3].splitlines()[1].endswith(f",{typed}")


def test_a_drawn_knockout_game_shows_who_goes_on():
    table = pairing_table(event("football", "knockout", score=[1, 1], winner="b")).for_people()
    assert next(table.texts())[-2:] == ["Final", "b"]


def test_a_match_with_an_empty_board_has_no_total_before_play():
    boards = [{"white": "1", "black": "3"}, {"white": None, "black": "2", "result": "-+"}]
    teams = [{"id": "a", "players": ["1", "2"]}, {"id": "b", "players": ["3"]}]
    rounds = [{"games": [{"white": "a", "black": "b", "boards": boards}]}]
    players = [{"id": id} for id in "123"]
    posted = PostedRound(parse_tournament({"players": players, "teams": teams, "rounds": rounds}))
    assert posted.result(posted.games[0][1]).text == ""


@pytest.mark.parametrize("preset", ["magic", "football"])
@pytest.mark.parametrize(
    ("task", "options"),
    [("compare", {"all_rounds": True}), ("simulate", {"events": 2, "rounds": 1})],
)
def test_reports_on_a_whole_event_name_no_colours(preset, task, options):
    played = event(preset, "weighted", score=[2, 1])
    played = played.replace(players=[p.replace(rating=1500) for p in played.players])
    text = run_task(task, write(played, "json").data, options | {"format": "table"}).data.decode()
    assert not re.search("white|black|colour", text, re.IGNORECASE)
    assert ("at home or away" in text) == (preset == "football")
