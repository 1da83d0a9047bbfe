"""A whole event compared, audited and simulated: by command, by route, as a job and on a page."""

import io
import json
import zipfile
from csv import DictReader

import pytest
from pypdf import PdfReader

from pairwright.exports import write
from pairwright.exports.reports.plots import as_svg, interval_plot
from pairwright.service.tasks import run_task
from tests.service.console.arbiter import Arbiter, entrants, send, text_of
from tests.service.serving import finished
from tests.service.terminal import EXAMPLES, pairwright
from tests.stories import section

# Round 1 is the system's own. In round 2 each winner meets a loser. Round 3 repeats round 1.
FLAWED = section(
    [{"id": n, "name": name} for n, name in enumerate(("Ana", "Bo", "Cy", "Di"), 1)],
    *("1 1-0 3, 4 0-1 2", "4 0-1 1, 3 0-1 2", "3 0-1 1, 2 1-0 4"),
    total_rounds=3,
)
SOUND = section(4, "1 1-0 3, 4 0-1 2", total_rounds=3)


def saved(path, tournament, to="json"):
    path.write_bytes(write(tournament, to).data)
    return path


def pages_of(data):
    return [" ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(data)).pages]


def test_every_round_is_compared_and_summed_up(tmp_path, make_client):
    file = saved(tmp_path / "event.json", FLAWED)
    found = json.loads(pairwright("compare", file, "--all-rounds", "--format", "json").out)
    own, played = found["candidates"]
    assert played["rounds"] == {"identical": 1, "worse": 1, "illegal": 1}
    # As played, the gaps are 0, then 1 + 1, then 2 + 2. The system's round 2 has none.
    assert [each["score_gap"] for each in played["by_round"]] == [0, 2, 4]
    assert (played["totals"]["score_gap"], played["totals"]["floats"]) == (6, 4)
    assert [each["boards_changed"] for each in own["by_round"]] == [0, 2, 2]
    assert found["verdict"]["params"] == {"rounds": [3]}
    answer = make_client().post("/v1/compare?all_rounds=true", content=file.read_bytes()).json()
    assert answer["candidates"][1] == played


def test_every_round_is_compared_with_another_file_of_the_event(tmp_path):
    file, other = saved(tmp_path / "e.json", FLAWED), saved(tmp_path / "e.trf", FLAWED, "trf16")
    ran = pairwright("compare", file, "--all-rounds", "--with", other, "-o", tmp_path / "c.pdf")
    assert ran.code == 0
    assert "e.trf" in pages_of((tmp_path / "c.pdf").read_bytes())[0]
    (tmp_path / "one.txt").write_text("Ana - Bo\nCy - Di", encoding="utf-8")
    ran = pairwright("compare", file, "--all-rounds", "--with", tmp_path / "one.txt")
    assert "one-round-only" in ran.err


def test_a_procedure_is_not_shown_as_several_solvers():
    asked = {"system": "dutch", "solvers": "cpsat,milp,blossom"}
    found = json.loads(run_task("compare", write(SOUND, "json").data, asked).data)
    assert [card["method"] for card in found["candidates"]] == [["brackets"]]


def test_a_workbook_of_ours_is_compared_over_http(make_client):
    event = (EXAMPLES / "club-night.json").read_bytes()
    listed = run_task("pair", event, {"format": "xlsx"}).data
    files = {"file": ("event.json", event), "pairing": ("round.xlsx", listed)}
    answer = make_client().post("/v1/compare", files=files).json()
    assert answer["candidates"][-1]["verdict"] == "identical"


def with_cy_reported_first(tournament):
    lines = write(tournament, "trf16").data.decode().splitlines()
    return "\n".join(f"{s[:80]} 2.5    1{s[89:]}" if " Cy " in s else s for s in lines).encode()


def test_the_audit_has_its_verdict_first_then_rounds_then_reported_results(tmp_path):
    file, report = tmp_path / "event.trf", tmp_path / "audit.pdf"
    file.write_bytes(with_cy_reported_first(FLAWED))
    assert pairwright("check", file, "-o", report).code == 1
    first, second = pages_of(report.read_bytes())
    for words in (
        "Round 3 breaks a rule.",
        "Club Swiss",
        "Checked by Pairwright",
        "gives Cy 2.5",
    ):
        assert words in first
    for words in (
        "Round 1: identical",
        "Round 2: legal but different",
        "Round 3: illegal",
        "Di – Ana",
    ):
        assert words in second
    rows = json.loads(pairwright("check", file, "--format", "json").out)["reported"]
    assert [row["name"] for row in rows if row["points_differ"]] == ["Cy"]
    assert [row["name"] for row in rows if row["place_differs"]] == ["Cy"]


def test_many_checks_give_one_table_by_folder_batch_and_job(tmp_path, make_client):
    (inputs := tmp_path / "in").mkdir()
    saved(inputs / "flawed.trf", FLAWED, "trf16")
    saved(inputs / "sound.trf", SOUND, "trf16")
    (inputs / "torn.json").write_text("{", encoding="utf-8")
    ran = pairwright("batch", inputs, "--task", "check", "--out", tmp_path)
    assert "Without a fault: 1. With a fault: 1. Not checked: 1." in ran.out
    client = make_client(workers=1)
    files = [("files", (path.name, path.read_bytes())) for path in sorted(inputs.iterdir())]
    job = client.post("/v1/jobs?task=check", files=files).headers["location"]
    finished(client, job)
    archive = zipfile.ZipFile(io.BytesIO(client.get(f"{job}/results.zip").content))
    for table in (
        pairwright("check", inputs, "--format", "csv").out,
        (tmp_path / "summary.csv").read_text(encoding="utf-8-sig"),
        archive.read("summary.csv").decode("utf-8-sig"),
    ):
        rows = [
            (r["verdict"], r["identical"], r["illegal"]) for r in DictReader(table.splitlines())
        ]
        assert rows == [("fault", "1", "1"), ("ok", "1", "0"), ("failed", "", "")]


def test_a_simulation_repeats_on_any_number_of_cores_and_over_http(make_client):
    asked = {"players": 6, "rounds": 2, "events": 4, "seed": 7, "systems": "dutch"}
    flags = [word for name, value in asked.items() for word in (f"--{name}", value)]
    one, two = (pairwright("simulate", *flags, "--format", "json", "--jobs", n).out for n in (1, 2))
    client = make_client()
    assert json.loads(one) == json.loads(two) == client.post("/v1/simulate", params=asked).json()
    assert [each["name"] for each in json.loads(one)["candidates"]] == ["weighted", "dutch"]
    too_many = client.post("/v1/simulate", params=asked | {"events": 1_000_000})
    assert too_many.json()["code"] == "simulation-too-large"


def test_a_name_in_a_plot_stays_text():
    assert "&lt;script&gt;" in as_svg(interval_plot("", [("<script>", 0, 1, 2)]))


@pytest.fixture
def arbiter(make_client):
    return Arbiter(make_client(workers=1), json.loads(write(FLAWED, "json").data))


def test_the_console_compares_audits_and_simulates_an_event(arbiter):
    page = arbiter.do("compare", "run", round="all", **{"with": ["dutch"]})
    assert "legal as played" in text_of(page)
    assert page.text.count("<figure") == 4
    assert "Round 3 breaks a rule." in pages_of(arbiter.get("audit.pdf").content)[0]
    started = arbiter.do("simulate", "run", events=50, rounds=2, seed=3, **{"with": ["dutch"]})
    finished(arbiter.client, f"/v1/jobs/{started.url.params['job']}")
    asked = {"events": 50, "rounds": 2, "seed": 3}
    alone = json.loads(run_task("simulate", write(FLAWED, "json").data, asked).data)
    tau = alone["candidates"][0]["measures"]["kendall"]["mean"]
    assert f"(Kendall's τ) {tau:.3f}" in text_of(arbiter.client.get(started.url))


def test_a_job_shows_its_name_warnings_and_causes(make_client):
    client = make_client(workers=1)
    one_club = json.dumps({"players": entrants(4, club="Torre")})
    files = [
        ("files", ("club.json", one_club)),
        ("files", ("open.trf", with_cy_reported_first(FLAWED.replace(rounds=FLAWED.rounds[:1])))),
    ]
    page = send(client, "/jobs", "submit", files, name="Saturday", task="pair", format="json")
    finished(client, f"/v1{page.url.path}")
    text = text_of(client.get(page.url))
    for words in ("Saturday", "gives Cy 2.5 points", "same club, Torre"):
        assert words in text
    archive = zipfile.ZipFile(io.BytesIO(client.get(f"{page.url.path}/results.zip").content))
    assert b"open.trf: Line" in archive.read("warnings.txt")
