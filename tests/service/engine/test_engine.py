"""The engine as a tournament manager calls it. Expected layouts are those of bbpPairings 6."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.dutch_peers import before_round, boards_of, gacrux_pairs, save
from pairwright.exports import read
from pairwright.service.engine import command, tasks
from tests.stories import section

CASES = Path(__file__).parents[2] / "cases"
ROUND_1 = "1 1-0 3, 4 0-1 2, 5 bye"


@pytest.fixture
def engine(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def call(line):
        monkeypatch.setattr(sys, "argv", ["pairwright-engine", *line.split()])
        with pytest.raises(SystemExit) as exit:
            command.main()
        return exit.value.code, *capsys.readouterr()

    return call


def trf(name, players, *rounds, **settings):
    settings = {"system": "dutch", "seeding": "entry", "total_rounds": 5} | settings
    return save(section(players, *rounds, **settings), Path(name))


def text(name):
    return Path(name).read_text(encoding="utf-8")


@pytest.mark.parametrize("line", ["--dutch in.trf -p", "--fast in.trf -p", "in.trf -w -q 100 -p"])
def test_pairs_go_to_stdout_with_the_bye_last(engine, line):
    trf("in.trf", 5)
    assert engine(line) == (0, "3\n1 3\n4 2\n5 0\n", "")


def test_a_bare_file_name_means_the_folder_of_the_input(engine):
    Path("event").mkdir()
    trf("event/in.trf", 4)
    assert engine("event/in.trf -p out.txt -l") == (0, "", "")
    assert engine("event/in.trf -p ./here.txt")[0] == 0
    assert text("event/out.txt") == text("here.txt") == "2\n1 3\n4 2\n"
    assert Path("event/in.list").exists()


def test_baku_is_an_option(engine):
    trf("in.trf", 8)
    assert engine("in.trf -b -p")[1] == "4\n1 3\n4 2\n5 7\n8 6\n"


def test_the_checklist_shows_what_the_criteria_saw(engine):
    trf("in.trf", 5, ROUND_1)
    # 5 has just had a downfloat, the bye, so 2 floats down in that place.
    assert engine("in.trf -p -l list.txt")[1] == "3\n5 1\n2 3\n4 0\n"
    rows = [[cell.strip() for cell in line.split("\t")] for line in text("list.txt").split("\n")]
    assert rows[1:9] == [
        ["ID", "Pts", "--", "Pref", "C2", "C14", "C16", "Cur", "", "R1", ""],
        [""],
        ["1", "1.0", "W", "(B)", "Y", "", "", "(5B)", "", "3", ""],
        ["2", "1.0", "B", "(W)", "Y", "", "", "(3W)", "", "4", ""],
        ["5", "1.0", "", "A", "N", "D", "", "(1W)", "", "", ""],
        [""],
        ["3", "0.0", "B", "(W)", "Y", "", "", "(2B)", "", "1", ""],
        ["4", "0.0", "W", "(B)", "Y", "", "", "(bye)", "", "2", ""],
    ]


def test_a_check_lists_the_boards_that_differ_and_still_succeeds(engine):
    trf("in.trf", 5, ROUND_1, "5 1-0 1, 2 1-0 4, 3 bye")
    second = (
        "in: Round #2\n"
        "  Checker pairings        Tournament pairings \n"
        "      2 -   3                  2 -   4\n"
        "      4 -   0                  3 -   0\n\n\n"
    )
    assert engine("--dutch in.trf -c -l")[:2] == (0, f"in: Round #1\n{second}")
    assert engine("in.trf -c 2")[:2] == (0, second)
    assert text("in.list").count("Round #") == 2


def test_an_impossible_round_leaves_no_stale_pairs(engine):
    trf("in.trf", 2, "1 1-0 2")
    Path("out.txt").write_text("1\n1 2\n", encoding="utf-8")
    code, _, errors = engine("in.trf -p out.txt")
    assert (code, text("out.txt")) == (1, "")
    assert "Round 2" in errors
    trf("in.trf", 2, "1 1-0 2", "2 1-0 1")
    assert engine("in.trf -c 2")[:2] == (
        0,
        "in: Round #2\nNo valid pairing exists for round 2.\n\n\n",
    )


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("--dutch", 3),
        ("--lim in.trf -p", 3),
        ("in.trf -p -c", 3),
        ("--team in.trf -p", 3),
        ("in.trf -c 9", 3),
        ("in.trf -p in.trf", 3),
        ("-g", 3),
        ("junk.trf -p", 3),
        ("--dutch dubov.trf -p", 3),
        ("--team -g -o out.trf", 3),
        ("long.trf -p", 4),
        ("missing.trf -p", 5),
        ("in.trf -p missing/out.txt", 5),
    ],
)
def test_failures_have_the_exit_codes_of_bbp_pairings(engine, line, code):
    before = trf("in.trf", 4).read_bytes()
    Path("junk.trf").write_bytes(b"\x00\x01")
    Path("dubov.trf").write_bytes(before.replace(b"FIDE_DUTCH", b"FIDE_DUBOV"))
    Path("long.trf").write_bytes(before.replace(b"142 5", b"142 500"))
    found, output, errors = engine(line)
    assert (found, output) == (code, "")
    assert "error" in errors
    assert Path("in.trf").read_bytes() == before


def test_a_crash_is_not_taken_for_an_impossible_round(engine, monkeypatch):
    monkeypatch.setattr(tasks, "perform", lambda request: 1 / 0)
    assert engine("in.trf -p")[0] == 2


def test_the_version_needs_no_solver():
    script = (
        "import sys; from pairwright.service.engine.command import run;"
        "run(['-r']); print('numpy' in sys.modules)"
    )
    version, loaded = subprocess.check_output(
        [sys.executable, "-c", script], text=True
    ).splitlines()
    assert version.startswith("Pairwright ")
    assert loaded == "False"


def test_a_generated_event_follows_its_configuration_and_its_seed(engine):
    lines = ["# Test", "PlayersNumber=13", "RoundsNumber = 5", "PointsForWin=3", "PointsForDraw=1"]
    Path("config").write_bytes("\r\n".join(lines).encode("utf-8-sig"))
    for name, seed in (("a", 7), ("b", 7), ("c", 8)):
        assert engine(f"--dutch -g config -o {name}.trf -s {seed} -l")[0] == 0
    assert text("a.trf") == text("b.trf") != text("c.trf")
    assert text("a.list").count("Round #") == 5
    event = read(Path("a.trf").read_bytes()).tournament
    assert (len(event.players), event.rounds_paired, event.scoring.win) == (13, 5, 3)
    for number, round in enumerate(event.rounds, 1):
        assert gacrux_pairs(save(before_round(event, number), Path("x.trf"))) == boards_of(round)
    assert engine("a.trf -g -o like.trf -s 1")[0] == 0
    like = read(Path("like.trf").read_bytes()).tournament
    assert (len(like.players), like.rounds_paired, like.scoring.win) == (13, 5, 3)


def test_a_number_after_g_is_the_seed(engine):
    assert engine("-g 4 -o a.trf")[0] == engine("-g -o b.trf -s 4")[0] == 0
    assert text("a.trf") == text("b.trf")
    assert "Checker" not in engine("a.trf -c")[1]


@pytest.mark.parametrize("line", ["Players=9", "nonsense", "PlayersNumber=x", "PointsForWin=0"])
def test_a_bad_configuration_names_its_line(engine, line):
    Path("config").write_text(f"RoundsNumber=3\n{line}\n", encoding="utf-8")
    code, _, errors = engine("-g config -o out.trf")
    assert code == 3
    assert "Line 2" in errors
    assert not Path("out.trf").exists()


def test_a_booked_bye_may_be_written_as_sharly_chess_writes_it(engine):
    case = CASES / "engine-booked-bye.trf"
    assert engine(f"--dutch {case} -p") == (0, "1\n5 4\n", "")
    booked = read(case.read_bytes()).tournament.booked_byes
    assert [bye.kind for bye in booked] == ["zero", "zero", "half"]


def test_an_impossible_round_is_told_as_lichess_and_sharly_chess_expect(engine):
    code, _, errors = engine(f"--dutch {CASES / 'engine-no-pairing.trf'} -p ./out -l ./list")
    assert (code, text("out")) == (1, "")
    assert "No valid pairing exists" in errors
    assert text("list").count("Y\t") == 6


def test_a_round_from_which_all_are_excused_has_no_pairs(engine):
    byes = [{"player": id, "round": 2, "kind": "zero"} for id in "12"]
    trf("in.trf", 2, "1 1-0 2", booked_byes=byes)
    assert engine("in.trf -p")[:2] == (0, "0\n")


def test_teams_are_paired_by_their_numbers(engine):
    # Otter (1) beat Vole (2), and Heron (3) had the bye, which is worth a draw.
    case = CASES / "team-bye-unmarked.trf"
    assert engine(f"--team {case} -p ./out")[0] == 0
    assert text("out") == "2\n3 1\n2 0\n"
    assert engine(f"--dutch {case} -p")[0] == 3


def test_a_pipe_gets_utf_8_whatever_the_locale(tmp_path):
    players = [{"id": "1", "name": "Žáková"}, {"id": "2", "name": "王"}]
    file = trf(tmp_path / "in.trf", players, "1 1-0 2")
    script = "from pairwright.service.engine.command import main; main()"
    done = subprocess.run(
        [sys.executable, "-c", script, file, "-p"],
        capture_output=True,
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
    )
    assert "王" in done.stderr.decode("utf-8")


@pytest.mark.parametrize("system", ["dutch-2017", "dubov", "burstein"])
def test_each_system_generates_events_that_only_it_accepts(engine, system):
    Path("config").write_text(
        "PlayersNumber=21\nRoundsNumber=7\nZeroPointByeRate=1", encoding="utf-8"
    )
    assert engine(f"--{system} -g config -o a.trf -s 3 -l")[0] == 0
    assert f"192 FIDE_{system.upper().replace('-', '_')}\n" in text("a.trf")
    for line in ("a.trf -c", f"--{system} a.trf -c"):
        code, output, _ = engine(line)
        assert (code, output.count("Round #"), "Checker" in output) == (0, 7, False)
    unnamed = [line for line in text("a.trf").splitlines() if line[:3] not in ("092", "192")]
    Path("b.trf").write_text("\n".join(unnamed), encoding="utf-8")
    assert "Checker" not in engine(f"--{system} b.trf -c")[1]
    assert "Checker" in engine("--dutch b.trf -c")[1]


def test_dutch_means_the_edition_of_the_files_date_unless_one_is_asked_for(engine):
    # Only today's rules bar the bye after a full-point bye.
    trf("in.trf", 3, "1 1-0 2, 3 full", adjustments=[{"player": "2", "points": 2}])
    Path("in.trf").write_text(f"042 2025/06/01\n{text('in.trf')}", encoding="utf-8")
    _, _, errors = engine("--dutch in.trf -p -l old")
    assert "dated 2025-06-01" in errors
    assert "dated" not in engine("--dutch-2026 in.trf -p -l new")[2]
    assert (text("old").count("N\t"), text("new").count("N\t")) == (0, 1)


@pytest.mark.parametrize(
    "line",
    [
        "in.trf -p live.json",
        "in.trf -p other.trf",
        "in.trf -c -l live.json",
        "-g 4 -o live.json",
        "-g 4 -o other.trf",
    ],
)
def test_an_output_does_not_replace_an_event(engine, line):
    trf("in.trf", 4)
    Path("live.json").write_text(section(4).model_dump_json(), encoding="utf-8")
    before = text("live.json"), trf("other.trf", 6).read_bytes()
    assert engine(line)[0] == 3
    assert (text("live.json"), Path("other.trf").read_bytes()) == before


def test_a_made_up_event_replaces_an_earlier_one(engine):
    Path("small.cfg").write_text("PlayersNumber=8\nRoundsNumber=2\n", encoding="utf-8")
    assert [engine(f"-g small.cfg -o a.trf -s {seed}")[0] for seed in (1, 2)] == [0, 0]
    assert text("a.trf").startswith("012 Random tournament 2\n")
