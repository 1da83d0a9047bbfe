import json
import shutil

import pytest

from pairwright.exports import read, write
from pairwright.model import edits
from pairwright.model.document import Player
from pairwright.service.events.changes import Publish
from pairwright.service.events.repair import RepairRequest, repair_section
from pairwright.service.tasks import run_task
from tests.service.serving import all_results, finished
from tests.service.terminal import EXAMPLES, pairwright
from tests.service.test_events import Desk, InThisProcess
from tests.stories import opponents, section

CLUB_NIGHT = EXAMPLES / "club-night.json"
BIG_CLUB = section([{"id": n, "club": "Torre" * (n < 12)} for n in range(20)])
SCENARIO_1 = section(
    6, "1 0-1 4, 5 =-= 2, 3 =-= 6", "2 0-1 1, 4 0-1 3, 6 1-0 5", system="dutch", total_rounds=5
)


def saved(tournament, path):
    path.write_bytes(write(tournament, "json").data)
    return path


@pytest.mark.parametrize("example", ["club-night", "go-mcmahon", "team-league"])
@pytest.mark.parametrize("task", ["compare", "explain", "repair"])
def test_command_and_route_need_no_option_and_agree(task, example, make_client):
    file = EXAMPLES / f"{example}.json"
    assert (ran := pairwright(task, file)).code == 0
    assert "Round " in ran.out
    by_command = json.loads(pairwright(task, file, "--format", "json").out)
    over_http = make_client().post(f"/v1/{task}", content=file.read_bytes()).json()
    for card in [*by_command.get("candidates", []), *over_http.get("candidates", [])]:
        assert card.pop("seconds") > 0
    assert by_command == over_http


def test_an_outside_round_is_compared_by_command_query_form_and_job_options(tmp_path, make_client):
    theirs = tmp_path / "dutch.pairs"
    pairwright(
        "pair", CLUB_NIGHT, "--system", "dutch", "--round", 2, "--format", "pairs", "-o", theirs
    )
    ran = pairwright("compare", CLUB_NIGHT, "--round", 2, "--with", theirs)
    assert "“dutch.pairs” is worse than “Club Swiss” on seeding." in ran.out

    client, event, text = make_client(), CLUB_NIGHT.read_bytes(), theirs.read_text(encoding="utf-8")
    files = {"file": ("event.json", event), "pairing": ("dutch.pairs", text)}
    as_object = json.loads(run_task("pair", event, {"system": "dutch", "round": 2}).data)
    for answer in (
        client.post("/v1/compare", params={"round": 2, "pairing": text}, content=event).json(),
        client.post("/v1/compare?round=2", files=files).json(),
        json.loads(run_task("compare", event, {"round": 2, "pairing": as_object}).data),
    ):
        assert [card["verdict"] for card in answer["candidates"]] == ["best", "worse", "identical"]


def test_a_job_compares_with_the_options_of_the_route(make_client):
    client = make_client(workers=1)
    options = {
        "solvers": ["cpsat", "milp"],
        "systems": "dutch",
        "settings": {"pairing": {"criteria": ["colours"]}},
        "pairing": ["3-1\n2-4\n", {"games": [{"white": "1", "black": "2"}]}],
        "pairing_name": ["typed", "short"],
    }
    sections = [write(section(4), "json").data.decode()]
    job = client.post(
        "/v1/jobs", json={"task": "compare", "sections": sections, "options": options}
    )
    assert finished(client, job.headers["location"])["done"] == 1
    cards = all_results(client, job.headers["location"])[0]["result"]["candidates"]
    assert [card["name"] for card in cards] == [
        *("cpsat", "milp", "dutch", "variant", "typed", "short")
    ]
    assert [card["verdict"] for card in cards[-2:]] == ["worse", "illegal"]


def test_a_comparison_prints_and_a_folder_is_summed_up(tmp_path):
    assert pairwright("compare", CLUB_NIGHT, "-o", tmp_path / "card.pdf").code == 0
    assert (tmp_path / "card.pdf").read_bytes().startswith(b"%PDF")
    shutil.copy(CLUB_NIGHT, tmp_path)
    saved(BIG_CLUB, tmp_path / "big.json")
    ran = pairwright("compare", tmp_path, "--solvers", "cpsat,blossom", "--format", "json")
    summary = json.loads(ran.out)
    assert ran.code == 1
    assert [s["verdict"]["code"] for s in summary["sections"]] == [
        "no-legal-pairing",
        "all-identical",
    ]
    assert [tally["sections"] for tally in summary["candidates"]] == [{"best": 1}, {"identical": 1}]


def test_a_folder_of_refused_files_has_no_table_of_candidates(tmp_path):
    (tmp_path / "broken.json").write_text("{")
    ran = pairwright("compare", tmp_path)
    assert ran.code == 1
    assert ran.out.splitlines()[-1].startswith("broken.json")


def test_why_not_takes_names():
    ran = pairwright("explain", CLUB_NIGHT, "Alba Ferrer", "Dara Novák")
    assert "Alba Ferrer and Dara Novák have the same club, Torre." in ran.out


def test_repair_changes_the_document_only_with_keep(tmp_path):
    file = saved(section(8, "1 * 5, 6 * 2, 3 * 7, 8 * 4"), tmp_path / "event.json")
    before, asked = file.read_bytes(), ["--absent", "2", "--absent", "4"]
    assert "Table 2" in pairwright("repair", file, *asked).out
    assert pairwright("repair", file, *asked, "--lock", "1-2", "--keep").code == 2
    assert file.read_bytes() == before
    assert pairwright("repair", file, *asked, "--lock", "1,3", "--keep").code == 0
    assert ("6", "8") in opponents(read(file.read_bytes()).tournament.rounds[0])


def test_a_stored_repair_keeps_clear_of_other_sections_tables(store):
    desk = Desk(store)
    desk.pair()
    desk.change(Publish())
    desk.edit(*(edits.EnterPlayer(player=Player(id=id)) for id in ("Ana", "Bo")))
    request = RepairRequest(arrivals=["Ana,Bo"])
    _, found = repair_section(desk.events, InThisProcess(), desk.id, "a", request)
    assert (desk.tables("a"), desk.tables("b")) == ([1, 2, 3, 6], [4, 5])
    assert [move.after.table for move in found.tell] == [6, 6]


def test_a_stored_section_is_repaired_and_remedied_over_http(make_client):
    client = make_client()
    event = client.post("/v1/events", content=write(BIG_CLUB, "json").data).json()
    path = f"/v1/events/{event['id']}/sections/{event['sections'][0]['id']}"
    refused = client.post(f"{path}/pair")
    assert (refused.status_code, refused.json()["code"]) == (409, "no-legal-pairing")
    assert client.post(f"{path}/edits", json=refused.json()["params"]["edits"]).status_code == 200
    white = client.post(f"{path}/pair").json()["games"][0]["white"]
    shown = client.get(f"{path}/repair", params={"absent": white}).json()
    kept = client.post(f"{path}/repair", params={"absent": white}).json()
    assert kept["tell"] == shown["tell"] != []
    assert len(client.get(f"{path}/rounds/1").json()["games"]) == 9


def test_the_cause_reaches_the_terminal_and_a_batch(tmp_path):
    file = saved(BIG_CLUB, tmp_path / "big.json")
    ran = pairwright("pair", file)
    assert (ran.code, ran.err.count("2 club games are unavoidable")) == (1, 1)
    pairwright("batch", file, "--out", tmp_path / "out")
    failure = json.loads((tmp_path / "out" / "big.error.json").read_bytes())
    assert failure["params"]["edits"][0]["op"] == "settings"


def test_look_ahead_is_an_option_of_command_and_route(tmp_path, make_client):
    file = saved(SCENARIO_1, tmp_path / "six.json")
    assert "dead end" in pairwright("pair", file).err
    assert "departs from the system's own pairing" in pairwright("pair", file, "--look-ahead").err
    answer = make_client().post("/v1/pair?look_ahead=true", content=file.read_bytes()).json()
    assert [warning["code"] for warning in answer["warnings"]] == ["looked-ahead"]


def test_the_model_is_exported_by_command_and_route(make_client):
    text = pairwright("export-model", CLUB_NIGHT, "--to", "mps").out
    answer = make_client().post("/v1/export-model?to=mps", content=CLUB_NIGHT.read_bytes())
    assert answer.text == text
    assert "x_9_2" in text
    assert "no-single-model" in pairwright("export-model", CLUB_NIGHT, "--system", "dutch").err
