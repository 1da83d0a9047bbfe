"""An organiser's way from a spreadsheet to the prize list and the rating report."""

import csv
import io
import json
import os
import subprocess
import sys

import pytest
from openpyxl import load_workbook

from benchmarks.standings import gacrux_standings
from pairwright.exports import read
from pairwright.exports.files import Written
from pairwright.service import files
from tests.exports.pdf.test_sheets import page_texts
from tests.service.terminal import EXAMPLES, pairwright

ENTRIES = """Open de Logroño;;;;;;
APELLIDOS;NOMBRE;Tít.;ELO FIDE;Club;Categoría;Grupo
Núñez;Íñigo;;1800;Haro;Local;A
Peña;Inés;MI;2400;;General;A
Sáez;Raúl;;2000;Haro;Local;A
Durán;Noa;;2200;Alfil;General;A
Rey;Ana;;1700;;Local;A
Rey;Luis;;1600;;General;A
Vidal;Eva;;;;Local;B
Soto;Leo;;;;Local;B
"""


def done(*arguments):
    ran = pairwright(*arguments)
    assert ran.code == 0, ran.err
    return ran


def rows(*arguments):
    return list(csv.DictReader(io.StringIO(done(*arguments, "--format", "csv").out)))


def seated(event):
    games = json.loads(done("pairings", event, "--format", "json").out)["games"]
    return {game[side] for game in games for side in ("white", "black")}


@pytest.fixture
def made(tmp_path):
    (tmp_path / "entries.csv").write_bytes(ENTRIES.encode("cp1252"))
    return done("new", tmp_path / "entries.csv", "--rounds", 4, "-o", tmp_path / "sections")


@pytest.fixture
def event(made, tmp_path):
    """Section A after round 1: Peña, Durán and Sáez have won, Peña by forfeit."""
    event = tmp_path / "sections" / "A.json"
    done("pair", event, "--keep")
    done("result", event, "1=+-", "2=0-1", "3=1-0")
    return event


def test_a_rated_list_is_seeded_by_rating_and_an_unrated_one_as_entered(made, event):
    assert [row["white_rating"] for row in rows("pairings", event)] == ["2400", "1700", "2000"]
    assert "A.json: 6 entered, system weighted, seeding fide" in made.err
    assert "B.json: 2 entered, system weighted, seeding entry" in made.err


def test_a_warning_about_the_whole_list_is_given_once(made):
    assert made.err.count("cp1252") == 1


def test_a_spanish_title_becomes_fide_s(event):
    assert read(event.read_bytes()).tournament.players[1].title == "IM"


def test_a_kept_round_is_shown_with_its_results_as_typed(event):
    assert "(was 1-0)" in done("result", event, "3=draw").err
    assert [row["result"] for row in rows("pairings", event)] == ["+-", "0-1", "1/2-1/2"]


def test_a_player_is_found_by_any_words_that_fit_nobody_else(event):
    assert "Núñez, Íñigo is withdrawn from round 2" in done("withdraw", event, "nunez").err
    assert "rey-ana, rey-luis" in pairwright("withdraw", event, "Rey").err
    assert "closest are: saez-raul" in pairwright("withdraw", event, "Saes Raul").err


def test_a_late_entry_gets_a_half_point_for_the_round_missed(event):
    said = done("enter", event, "Quist, Nora", "--set", "federation_id=1700001").err
    assert "from round 2" in said
    done("bye", event, "Quist", "--round", 1)
    assert {row["id"]: row["score"] for row in rows("standings", event)}["quist-nora"] == "0.5"
    assert "1700001" in done("convert", event, "--to", "trf16").out
    assert pairwright("bye", event, "Peña", "--round", 1).code == 2


@pytest.mark.parametrize("arguments", [["A", "--round", 1], ["A", "--round", 5], [" "]])
def test_an_entry_needs_a_name_and_a_round_still_to_come(event, arguments):
    assert pairwright("enter", event, *arguments).code == 2


def test_someone_entered_twice_is_pointed_out_and_can_be_removed(event):
    before = rows("standings", event)
    assert "is entered twice under this name" in done("enter", event, "Ines Peña").err
    done("remove", event, "ines-pena")
    assert rows("standings", event) == before
    assert "has-played" in pairwright("remove", event, "pena-ines").err


def test_un_pairing_names_those_who_would_just_miss_the_round(event):
    done("pair", event, "--keep")
    done("enter", event, "Quist, Nora")
    done("withdraw", event, "Luis")
    said = done("unpair", event).err
    assert "enter only after round 2: Quist, Nora" in said
    assert "leave only after round 2: Rey, Luis" in said
    done("reinstate", event, "Quist")
    done("withdraw", event, "Luis")
    done("pair", event, "--keep")
    assert seated(event) & {"quist-nora", "rey-luis"} == {"quist-nora"}


def test_un_pairing_results_names_the_option_that_confirms_it(event):
    assert "--discard-results" in pairwright("unpair", event).err


@pytest.mark.parametrize("decision", [["bye", "Luis"], ["force", "Luis", "Ana"]])
def test_nothing_is_promised_for_a_player_who_is_away(event, decision):
    done("withdraw", event, "Luis")
    assert "not-taking-part" in pairwright(decision[0], event, *decision[1:]).err


def test_lists_are_set_with_commas_and_a_wrong_tiebreak_is_pointed_out(event):
    ran = done("set", event, "tables.excluded=2", "standings.tiebreaks=SB,BHH", "name=A, B")
    changed = read(event.read_bytes()).tournament
    assert (changed.tables.excluded, changed.name) == ([2], "A, B")
    assert changed.standings.tiebreaks == ["SB", "BHH"]
    assert "'BHH'" in ran.err


def test_the_prize_list_is_one_csv_and_one_sheet(event, tmp_path):
    prizes = rows("standings", event, "--by", "CATEGORIA", "--tiebreaks", "BH")
    assert list(prizes[0]) == ["place", "id", "name", "score", "BH", "category"]
    winners = [(row["category"], row["id"]) for row in prizes if row["score"] == "1"]
    assert sorted(winners) == [
        ("General", "duran-noa"),
        ("General", "pena-ines"),
        ("Local", "saez-raul"),
    ]
    (text,) = printed(event, tmp_path, "standings", "--by", "Categoría")
    assert text.index("General") < text.index("Peña") < text.index("Local") < text.index("Sáez")
    (text,) = printed(event, tmp_path, "clubs", "--best", 1)
    assert "Haro" in text
    assert "Núñez" not in text


def printed(event, folder, *arguments):
    done("print", event, *arguments, "-o", folder / "sheet.pdf")
    return page_texts(Written((folder / "sheet.pdf").read_bytes(), "application/pdf", ".pdf"))


def test_the_working_is_a_csv_of_its_own(event):
    working = rows("standings", event, "--working", "--tiebreaks", "BH")
    assert {row["id"]: row["round-1"] for row in working}["rey-ana"] == "1"


def test_game_points_are_shown_once_under_either_name():
    shown = done("standings", EXAMPLES / "team-league.json", "--tiebreaks", "TEAMP,BDW").out
    assert shown.splitlines()[2].split()[3:5] == ["MP", "BDW"]


def test_gacrux_reads_an_ascii_report_without_being_told_its_encoding(event, tmp_path):
    done("batch", event, "--out", tmp_path, "--task", "convert", "--to", "trf26", "--ascii")
    assert b"Nunez, Inigo" in (tmp_path / "A.trf").read_bytes()
    theirs = gacrux_standings(tmp_path / "A.trf", [], "-s")
    assert [float(row["tiebreakScore"][0]) for row in theirs] == [1, 1, 1, 0, 0, 0]


def test_a_batch_takes_a_solver_with_any_task(event, tmp_path):
    done("batch", event, "--out", tmp_path, "--task", "standings", "--solver", "milp")
    assert json.loads((tmp_path / "A.json").read_bytes())["round"] == 1


def test_the_name_of_the_output_chooses_its_format(event, tmp_path):
    done("standings", event, "-o", tmp_path / "table.XLSX")
    assert load_workbook(tmp_path / "table.XLSX").active["A1"].value == "place"


@pytest.mark.parametrize("command", [["standings"], ["print", "slips"], ["pair", "--keep"]])
def test_no_output_replaces_the_event(event, command):
    before = event.read_bytes()
    assert "would-overwrite" in pairwright(command[0], event, *command[1:], "-o", event).err
    assert event.read_bytes() == before


def test_a_read_only_event_is_not_replaced(event, monkeypatch):
    # The administrator may write to anything, so the mode of the file would prove nothing.
    monkeypatch.setattr(files.os, "access", lambda path, mode: mode != os.W_OK)
    assert "file-not-accessible" in pairwright("withdraw", event, "Luis").err


def in_a_process(*arguments, **options):
    command = [sys.executable, "-m", "pairwright.service.cli", *map(str, arguments)]
    return subprocess.run(command, stderr=subprocess.PIPE, timeout=120, check=False, **options)


def test_a_reader_that_has_gone_is_no_failure(event):
    reading, writing = os.pipe()
    os.close(reading)
    ran = in_a_process("standings", event, stdout=writing)
    os.close(writing)
    assert (ran.returncode, ran.stderr) == (0, b"")


def test_sections_get_files_where_the_locale_cannot_spell_their_names(tmp_path):
    (tmp_path / "list.csv").write_text("姓名,組別\n王小明,甲組\n李雅婷,乙組\n", encoding="utf-8")
    plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    ran = in_a_process("new", tmp_path / "list.csv", "-o", tmp_path, env=os.environ | plain)
    assert ran.returncode == 0, ran.stderr
    assert len(list(tmp_path.glob("*.json"))) == 2


def test_names_are_typed_where_the_locale_cannot_spell_them(tmp_path):
    event = tmp_path / "event.json"
    event.write_text('{"players": [{"id": "a"}, {"id": "b"}]}', encoding="utf-8")
    plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    ran = in_a_process("enter", event, "Núñez, 陳", env=os.environ | plain)
    assert ran.returncode == 0, ran.stderr
    assert json.loads(event.read_bytes())["players"][-1]["name"] == "Núñez, 陳"


def test_a_player_is_found_as_the_name_is_usually_typed(tmp_path):
    players = [{"id": "a", "name": "Łukasik, Inés"}, {"id": "b", "name": "吳 美玲"}]
    event = tmp_path / "event.json"
    event.write_text(json.dumps({"players": players}), encoding="utf-8")
    assert "Łukasik, Inés" in done("withdraw", event, "lukasik").err
    assert "吳 美玲" in done("withdraw", event, "吳美玲").err


def test_a_player_is_never_taken_for_the_team_with_the_same_number(tmp_path):
    done("convert", EXAMPLES / "team-league.json", "--to", "trf26", "-o", tmp_path / "league.trf")
    league = tmp_path / "league.json"
    done("convert", tmp_path / "league.trf", "--to", "json", "-o", league)
    name = read(league.read_bytes()).tournament.players[0].name
    assert pairwright("bye", league, name).code == 2
    done("withdraw", league, name)
    changed = read(league.read_bytes()).tournament
    assert changed.players[0].id == changed.teams[0].id
    assert (changed.players[0].is_away(3), changed.teams[0].is_away(3)) == (True, False)


def test_a_team_swiss_needs_no_board_column(tmp_path):
    (tmp_path / "teams.csv").write_text("Name,Team\nB,X\nA,X\nC,Y\nD,Y\n", encoding="utf-8")
    made = done("new", tmp_path / "teams.csv", "--system", "team-swiss").out
    assert [team["players"] for team in json.loads(made)["teams"]] == [["b", "a"], ["c", "d"]]


def test_a_league_s_sheets_say_who_is_at_home():
    assert rows("pairings", EXAMPLES / "team-league.json", "--round", 1)[0]["home"] == "harbour"


def test_a_round_robin_s_whole_schedule_is_printed(made, tmp_path):
    event = tmp_path / "sections" / "A.json"
    done("set", event, "system=round-robin", "total_rounds=5")
    assert "".join(printed(event, tmp_path, "schedule")).count("Durán") == 5
