import json
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from pairwright.exports import Reading, write
from pairwright.model.edits import EnterResult
from pairwright.model.notices import Notice, Refusal
from pairwright.service.catalogue import TASKS
from pairwright.service.cli.document import opened
from pairwright.service.file_names import safe_stem, unique_stems
from pairwright.service.tasks import run_on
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


def test_edits_come_from_a_file_whose_faults_are_named_by_line(event, tmp_path):
    edits, edit = tmp_path / "edits.json", '{"op": "book-bye", "player": "lucia", "kind": "half"}'
    edits.write_text(f"[\n{edit}\n{edit}]", encoding="utf-16")
    assert "line 3, column 1" in pairwright("edit", event, edits).err
    edits.write_text(edit, encoding="utf-16")
    assert pairwright("edit", event, edits).code == 0
    assert json.loads(event.read_bytes())["booked_byes"][-1]["player"] == "lucia"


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
        ["--format", "html"],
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
    assert ran.out.splitlines()[:2] == [
        "Round 1: identical",
        "Round 2: illegal, as it breaks: no rematches",
    ]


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
    pairwright("batch", saved(tmp_path / "stuck.json", section(2)), "--out", out)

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


@pytest.mark.parametrize("players", [4, 2], ids=["pairs", "fails"])
def test_an_event_beside_its_export_is_left_alone(tmp_path, players):
    live = saved(tmp_path / "open.json", section(players, "1 1-0 2"))
    before, export = live.read_bytes(), tmp_path / "open.trf"
    assert pairwright("convert", live, "--to", "trf16", "-o", export).code == 0
    for command in (["batch", export, "--out", tmp_path], ["convert", export, "-o", live]):
        ran = pairwright(*command)
        assert ran.code == 2
        assert "file-exists" in ran.err
    assert live.read_bytes() == before


def test_only_an_unchanged_answer_is_replaced(event):
    out = event.with_name("table.csv")
    assert pairwright("standings", event, "--round", "1", "-o", out).code == 0
    first = out.read_bytes()
    assert pairwright("standings", event, "-o", out).code == 0
    assert out.read_bytes() != first
    out.write_bytes(noted := out.read_bytes() + b"my own note")
    assert pairwright("standings", event, "-o", out).code == 2
    assert out.read_bytes() == noted
    assert pairwright("standings", event, "--round", "1", "-o", out, "--overwrite").code == 0
    assert out.read_bytes() == first


def test_a_batch_runs_again_over_its_own_answers_among_its_inputs(event):
    command = ["batch", event.parent, "--out", event.parent, "--task=standings", "--format", "csv"]
    assert pairwright(*command, "--round", "1").code == 0
    first = event.with_suffix(".csv").read_bytes()
    assert "1 done, 0 failed" in pairwright(*command).err
    assert event.with_suffix(".csv").read_bytes() != first


@pytest.mark.parametrize(
    ("command", "name", "start"),
    [
        ("standings", "x.pdf", b"%PDF"),
        ("pair", "x.XLSX", b"PK"),
        ("pair", "x.pairs", b"7\n"),
        ("convert", "x.json", b"{"),
        ("convert --to trf16", "x.txt", b"012"),
        ("standings", "x.docx", None),
        ("standings --format csv", "x.pdf", None),
        ("pair --keep", "x.html", None),
        ("convert", "x.trf", None),
        ("convert --to trf26", "x.json", None),
        ("print pairings", "x.txt", None),
        ("export-model", "x.pdf", None),
        ("next-phase --top 4", "x.pdf", None),
    ],
)
def test_the_suffix_chooses_the_format_or_is_refused(event, command, name, start):
    before, out = event.read_bytes(), event.with_name(name)
    first, *rest = command.split()
    ran = pairwright(first, event, *rest, "-o", out)
    assert ran.code == (0 if start else 2), ran.err
    assert out.read_bytes().startswith(start) if start else not out.exists()
    assert event.read_bytes() == before


@pytest.mark.parametrize("task", TASKS)
def test_every_task_is_a_command_with_its_options(task):
    ran = pairwright(task, "--help")
    assert ran.code == 0
    assert "--language" in ran.out


def test_a_refusal_shows_what_was_assumed_in_reading_the_file():
    assumed = Notice(code="assumed", params={}, message="Everyone is marked absent.")
    with pytest.raises(Refusal) as refused:
        run_on("pair", Reading(section(0), "trf", [assumed]), {})
    assert assumed in refused.value.details


def test_file_names_are_safe_and_distinct():
    assert [safe_stem(name) for name in ("../x", "CON", "a\nb", "")] == [
        "_x",
        "CON_",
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


def test_a_converted_document_gives_way_only_to_the_same_batch(tmp_path):
    export, live = tmp_path / "open.trf", tmp_path / "open.json"
    assert pairwright("convert", EXAMPLES / "club-night.json", "--to=trf16", "-o", export).code == 0
    converting = ["batch", export, "--out", tmp_path, "--task=convert", "--to=json"]
    assert [pairwright(*converting).code for _ in range(2)] == [0, 0]
    before = live.read_bytes()
    assert pairwright("batch", export, "--out", tmp_path).code == 2
    assert pairwright("convert", EXAMPLES / "masters.json", "-o", live).code == 2
    assert live.read_bytes() == before
