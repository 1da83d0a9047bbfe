import json
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from pairwright.exports import write
from pairwright.model.edits import EnterResult
from pairwright.service.cli.document import opened
from pairwright.service.files import safe_stem, unique_stems
from tests.service.terminal import EXAMPLES, pairwright
from tests.stories import section


def saved(path, tournament):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(write(tournament, "json").data)
    return path


@pytest.fixture
def event(tmp_path):
    return shutil.copy(EXAMPLES / "club-night.json", tmp_path / "event.json")


def test_help_loads_no_heavy_library():
    script = "import sys, pairwright.service.cli.app; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    assert not {"numpy", "pydantic", "rich", "fastapi", "ortools"} & set(loaded.stdout.split())


def test_scenario_8_pairs_format(tmp_path):
    ran = pairwright("pair", saved(tmp_path / "seven.json", section(7)), "--format", "pairs")
    assert ran == (0, "4\n1 4\n5 2\n3 6\n7 0\n", "")


def test_an_impossible_round_is_exit_code_1(tmp_path):
    ran = pairwright("pair", saved(tmp_path / "two.json", section(2, "1 1-0 2")))
    assert (ran.code, ran.out) == (1, "")
    assert "no-legal-pairing" in ran.err


@pytest.mark.parametrize(
    "arguments",
    [
        ["--solver", "magic"],
        ["--round", "9"],
        ["--format", "pdf"],
        ["--time-limit", "-1"],
        ["--total-rounds", "1"],
    ],
)
def test_bad_usage_is_exit_code_2_with_a_sentence(event, arguments):
    ran = pairwright("pair", event, *arguments)
    assert (ran.code, ran.out) == (2, "")
    assert ran.err.startswith("error [")


def test_a_missing_file_is_named(tmp_path):
    ran = pairwright("pair", tmp_path / "nowhere.json")
    assert ran.code == 2
    assert "nowhere.json" in ran.err


def test_a_check_that_finds_a_fault_is_exit_code_1(tmp_path):
    ran = pairwright("check", saved(tmp_path / "e.json", section(2, "1 1-0 2", "2 1-0 1")))
    assert ran.code == 1
    assert ran.out.splitlines()[:2] == ["Round 1: identical", "Round 2: illegal (rematch)"]


def test_a_round_is_run_from_one_file(event):
    for command in (
        ["enter", event, "Nora Quist", "--rating", "1700"],
        ["withdraw", event, "Grant, Milo"],
        ["bye", event, "alba"],
        ["pair", event, "--keep"],
        ["result", event, "1=1-0", "2=draw", "3=--", "4=-+", "5=0-1"],
        ["result", event, "6", "-+"],
    ):
        assert pairwright(*command).code == 0
    third = json.loads(event.read_bytes())["rounds"][2]
    assert [game["result"] for game in third["games"]] == [
        "1-0",
        "1/2-1/2",
        "--",
        "-+",
        "0-1",
        "-+",
    ]
    seated = {game[side] for game in third["games"] for side in ("white", "black")}
    assert "nora-quist" in seated
    assert not {"milo", "alba"} & seated
    assert pairwright("check", event).code == 0


def test_a_command_that_fails_half_way_changes_nothing(event):
    before = event.read_bytes()
    assert pairwright("result", event, "1=--", "99=1-0").code == 2
    assert event.read_bytes() == before


def test_two_terminals_lose_none_of_each_other_s_results(event):
    def enter(table):
        with opened(event) as document:
            document.apply(EnterResult(table=table, result="--"))

    with ThreadPoolExecutor(6) as threads:
        list(threads.map(enter, range(1, 7)))
    assert {game["result"] for game in json.loads(event.read_bytes())["rounds"][1]["games"]} == {
        "--"
    }


def test_a_batch_answers_each_section_and_a_failure_stops_no_other(tmp_path):
    inputs, out = tmp_path / "in", tmp_path / "in" / "out"
    saved(inputs / "a" / "open.json", section(4))
    saved(inputs / "b" / "OPEN.json", section(6))
    saved(inputs / "stuck.json", section(2, "1 1-0 2"))
    (inputs / "torn.json").write_text("{", encoding="utf-8")
    out.mkdir()
    (out / "stuck.json").write_text("an earlier answer", encoding="utf-8")

    ran = pairwright("batch", inputs, "--out", out)

    answers = {path.name: json.loads(path.read_bytes()) for path in out.iterdir()}
    assert ran.code == 1
    assert "2 done, 2 failed" in ran.err
    assert set(answers) == {"open.json", "OPEN-2.json", "stuck.error.json", "torn.error.json"}
    assert answers["stuck.error.json"]["code"] == "no-legal-pairing"
    alone = pairwright("pair", inputs / "b" / "OPEN.json", "--format", "json")
    assert answers["OPEN-2.json"] == json.loads(alone.out)


def test_a_batch_never_writes_over_its_input(event):
    before = event.read_bytes()
    assert pairwright("batch", event.parent, "--out", event.parent).code == 2
    assert event.read_bytes() == before


def test_file_names_are_safe_and_distinct():
    assert [safe_stem(name) for name in ("../x", "CON", "a\nb", "")] == [
        "_x",
        "_CON",
        "a_b",
        "section",
    ]
    assert unique_stems(["a", "A", "a-2", "a.error"]) == ["a", "A-3", "a-2", "a_error"]


def test_a_round_robin_lists_its_whole_schedule(tmp_path):
    event = saved(tmp_path / "three.json", section(3, system="round-robin"))
    rows = pairwright("schedule", event, "--format", "csv").out.split()
    assert rows[0] == "round,white,black,home"
    assert rows[1:] == ["1,2,3,", "1,1,,", "2,1,2,", "2,3,,", "3,3,1,", "3,2,,"]
    assert pairwright("pair", event, "--format", "pairs").out == "2\n2 3\n1 0\n"
