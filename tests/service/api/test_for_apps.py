"""What an app leans on: repeats, its own metadata, a round's results at once, and the version."""

import io
import json
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from importlib.metadata import version
from pathlib import Path
from typing import get_args

import pytest
from fastapi.testclient import TestClient
from openpyxl import Workbook

from pairwright.service.api import idempotency
from pairwright.service.app import create_app
from pairwright.service.settings import Settings
from pairwright.service.store.keys import create_key
from pairwright.service.store.receipts import Receipt
from pairwright.service.tasks import TASK_NAMES, task_named
from tests.service.serving import document, finished


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    database = str(tmp_path_factory.mktemp("apps") / "apps.db")
    app = create_app(Settings(database=database, workers=0, solvers=1))
    with TestClient(app, base_url="http://127.0.0.1") as client:
        yield client


def key(name):
    return {"Idempotency-Key": name}


def published(client, players=6):
    event = client.post("/v1/events", json=document(players)).headers["location"]
    client.post(f"{event}/sections/open/pair")
    return event, client.post(f"{event}/sections/open/publish").json()["games"]


def test_a_repeat_gets_the_first_answer_and_changes_nothing(client):
    def twice(path, name, **request):
        first, again = (client.post(path, headers=key(name), **request) for _ in range(2))
        assert first.is_success, first.text
        assert (again.status_code, again.content) == (first.status_code, first.content)
        assert again.headers["etag"] == first.headers["etag"]
        assert again.headers["idempotent-replayed"] == "true"
        return again

    event = twice("/v1/events", "create", files={"file": b"name\nAna\nBo\n"}).headers["location"]
    twice(f"{event}/sections", "section", json=document())
    penalty = {"op": "adjust", "adjustment": {"player": "p0", "points": -1}}
    twice(f"{event}/sections/open/edits", "edit", json=[penalty])
    draft = twice(f"{event}/sections/open/pair", "pair").content
    twice(f"{event}/sections/open/publish", "publish")
    assert client.post(f"{event}/sections/open/pair", headers=key("pair")).content == draft
    assert client.get(event).json()["version"] == 5


def test_what_is_stored_beside_events_takes_a_key_too(client):
    def twice(method, path, **request):
        first, again = (
            client.request(method, path, headers=key(method + path), **request) for _ in range(2)
        )
        assert first.is_success, first.text
        assert (again.status_code, again.content) == (first.status_code, first.content)
        assert again.headers["idempotent-replayed"] == "true"
        return first

    listed = (Path(__file__).parents[3] / "examples" / "rating-list.txt").read_bytes()
    kind = twice("POST", "/v1/rating-lists", content=listed).json()["kind"]
    twice("DELETE", f"/v1/rating-lists/{kind}")
    body = {"name": "A", "sections": [document()]}
    job = client.post("/v1/jobs", json=body, headers=key("job")).headers["location"]
    renamed = client.post("/v1/jobs", json=body | {"name": "B"}, headers=key("job"))
    assert renamed.json()["code"] == "idempotency-key-reused"
    twice("POST", f"{job}/cancel")
    twice("POST", f"{job}/retry")
    twice("DELETE", job)


def test_a_key_serves_one_request_of_one_owner(client):
    assert client.post("/v1/events", json={"players": 1}, headers=key("k")).status_code == 422
    first = client.post("/v1/events", json={"name": "A"}, headers=key("k"))
    for path, body in (("/v1/events", {"name": "B"}), ("/v1/events?name=B", {"name": "A"})):
        refused = client.post(path, json=body, headers=key("k"))
        assert (refused.status_code, refused.json()["code"]) == (422, "idempotency-key-reused")
    other = key("k") | {"Authorization": f"Bearer {create_key(client.app.state.store, 'bo')}"}
    theirs = client.post("/v1/events", json={"name": "A"}, headers=other)
    assert theirs.json()["id"] != first.json()["id"]


def test_twins_sent_at_once_make_one_event(client):
    body = {"name": "Twins", "metadata": {"test": "twins"}}
    with ThreadPoolExecutor(6) as threads:
        sent = [
            threads.submit(client.post, "/v1/events", json=body, headers=key("twins"))
            for _ in range(6)
        ]
    [listed] = client.get("/v1/events?metadata=test=twins").json()
    assert {answer.result().json()["id"] for answer in sent} == {listed["id"]}


def test_a_server_that_dies_before_it_answers_makes_no_second_event(client, monkeypatch):
    body = {"name": "Lost", "metadata": {"test": "lost"}}
    with monkeypatch.context() as dying:
        dying.setattr(Receipt, "keep", lambda *_: 1 / 0)
        assert client.post("/v1/events", json=body, headers=key("lost")).status_code == 500
    monkeypatch.setattr(idempotency, "_ANSWER_WAIT", timedelta(0))
    again = client.post("/v1/events", json=body, headers=key("lost")).json()
    [listed] = client.get("/v1/events?metadata=test=lost").json()
    assert (again["code"], again["params"]["event"]) == ("already-done", listed["id"])


def test_metadata_comes_back_untouched_and_finds_its_event(client):
    own = {"ref": " É\u0000=1 ", "n": 7, "deep": {"none": None, "list": [1.5, True]}}
    section = document() | {"metadata": {"division": "A"}}
    section["players"][0]["metadata"] = member = {"member": 12, "own": own}
    whole = {"metadata": own, "sections": [{"id": "open", "tournament": section}]}
    event = client.post("/v1/events", json=whole).headers["location"]
    client.post(f"{event}/pair")
    outline = client.get(event).json()
    assert (outline["metadata"], outline["sections"][0]["metadata"]) == (own, {"division": "A"})
    assert client.get(f"{event}/sections/open").json()["players"][0]["metadata"] == member

    def found(*entries):
        return [one["id"] for one in client.get("/v1/events", params={"metadata": entries}).json()]

    assert found("n=7") == found("n=7", "division=A") == [outline["id"]]
    assert found("n=7", "division=B") == []
    for misspelt in ("metadata=n", "metadata.n=7", "metadata[n]=7"):
        assert client.get(f"/v1/events?{misspelt}").json()["field"] == "metadata"
    assert found("member=12") == [outline["id"]]
    change = {"op": "change-player", "player": "p0", "fields": {"metadata": {"member": 13}}}
    client.post(f"{event}/sections/open/edits", json=[change])
    assert (found("member=12"), found("member=13")) == ([], [outline["id"]])
    client.patch(event, json={"metadata": {"n": 8}})
    assert (found("n=7"), found("n=8")) == ([], [outline["id"]])
    client.post(f"{event}/undo")
    assert found("n=7") == [outline["id"]]
    assert client.patch(event, json={"metadata": {"n": "x" * 5000}}).status_code == 422


def test_a_rounds_results_are_kept_together_or_not_at_all(client):
    event, games = published(client)
    round = f"{event}/sections/open/rounds/1"
    results = [{"table": 1, "result": "1-0"}, {"player": games[1]["black"], "result": "1-0"}]
    wrong = client.post(f"{round}/results", json=[*results, {"table": 9, "result": "1-0"}])
    assert wrong.json()["code"] == "no-such-table"
    assert client.post(f"{event}/sections/open/pair").json()["params"]["tables"] == [1, 2, 3]
    assert client.post(f"{round}/results", json=results).json()["sections"][0]["pending"] == 1
    assert [game["result"] for game in client.get(round).json()["games"]] == ["1-0", "0-1", None]


def test_undo_says_what_it_would_take_back(client):
    event, _ = published(client)
    client.put(f"{event}/sections/open/rounds/1/tables/2/result", json={"result": "0-1"})
    named = client.get(f"{event}/undo").json()["undo"]
    assert [(x["table"], x["before"], x["after"]) for x in named["lines"]] == [(2, None, "0-1")]
    colleague = create_key(client.app.state.store, "local", same_owner=True)
    unasked = client.post(f"{event}/undo", headers={"Authorization": f"Bearer {colleague}"})
    assert unasked.json()["code"] == "nothing-to-undo"
    pending = [
        client.post(f"{event}/{step}?version={named['version']}").json()["sections"][0]["pending"]
        for step in ("undo", "redo")
    ]
    assert pending == [3, 2]


def test_an_import_keeps_the_festivals_name(client):
    lone = client.post("/v1/events?name=Spring Festival", content=b"name\nAna\nBo\n")
    event = lone.headers["location"]
    assert lone.json()["sections"][0]["name"] == "Spring Festival"
    added = client.post(f"{event}/sections?name=Juniors", content=b"name\nCy\nDi\n").json()
    assert (added["name"], added["sections"][1]["id"]) == ("Spring Festival", "juniors")
    trf = client.get(f"{event}/sections/juniors/convert?to=trf16").text
    assert "Spring Festival" in trf.partition("012 ")[2].splitlines()[0]


def test_an_export_added_as_a_section_keeps_its_draft_at_free_tables(client):
    source = client.post("/v1/events", json=document(name="Late")).headers["location"]
    client.post(f"{source}/pair")
    event, _ = published(client)
    client.post(f"{event}/sections", content=client.get(f"{source}/export").content)
    round = client.get(f"{event}/sections/late/rounds/1").json()
    assert (round["draft"], [game["table"] for game in round["games"]]) == (True, [4, 5])


def test_a_section_without_enough_tables_stops_no_other(client):
    event = client.post("/v1/events", json=document(8, "Big")).headers["location"]
    client.post(f"{event}/sections", json=document(4, "Small"))
    client.patch(event, json={"tables": {"last": 3}})
    paired = client.post(f"{event}/pair").json()
    assert ([*paired["refused"]], [s["rounds"] for s in paired["sections"]]) == (["big"], [0, 1])


def test_compare_takes_a_workbook(client):
    book, file = Workbook(), io.BytesIO()
    for row in (["White", "Black"], ["p0", "p1"], ["p2", "p3"]):
        book.active.append(row)
    book.save(file)
    section = json.dumps(document()).encode()
    answer = client.post(
        "/v1/compare", files={"file": section, "pairing": ("x.xlsx", file.getvalue())}
    )
    assert "x.xlsx" in [candidate["name"] for candidate in answer.json()["candidates"]]


def test_answers_say_which_version_made_them(client):
    about = client.get("/v1/version").json()
    assert (about["version"], about["format"]) == (version("pairwright"), 1)
    assert "2026" in about["editions"]["systems"]["dutch"]
    assert about["limits"]["body_bytes"] == 64 << 20
    event, _ = published(client)
    assert client.get(f"{event}/sections/open/rounds/1").json()["made_by"] == about["version"]
    assert client.post("/v1/pair", json=document()).json()["made_by"] == about["version"]
    assert client.get("/v1/nothing").headers["pairwright-version"] == about["version"]


@pytest.mark.parametrize("task", TASK_NAMES)
def test_every_tasks_json_names_its_version(task):
    result = task_named(task).result
    for model in get_args(result) or filter(None, [result]):
        assert "made_by" in model.model_fields


def test_an_unknown_address_gives_a_browser_a_page_in_its_language(client):
    browser = {"Accept": "text/html,*/*;q=0.8", "Accept-Language": "es"}
    page = client.get("/nowhere", headers=browser)
    assert (page.status_code, '<html lang="es"' in page.text) == (404, True)
    assert client.get("/nowhere").json()["code"] == "no-such-route"


def test_a_job_has_a_name_counts_its_warnings_and_may_need_no_file(make_client):
    client = make_client(workers=1)
    sections = [document(), "name,shoe size\nAna,38\nBo,44\n"]
    job = client.post("/v1/jobs?name=Week 3", json={"sections": sections}).headers["location"]
    ended = finished(client, job)
    assert (ended["name"], ended["warned"], ended["version"]) == (
        "Week 3",
        1,
        version("pairwright"),
    )
    [warned] = client.get(f"{job}/results?status=warned").json()["results"]
    assert (warned["index"], bool(warned["warnings"])) == (1, True)

    assert client.post("/v1/jobs").json()["code"] == "empty-job"
    query = "task=simulate&players=4&rounds=2&events=2"
    job = client.post(f"/v1/jobs?{query}").headers["location"]
    assert finished(client, job)["done"] == 1
    assert client.get(f"{job}/results/0").json()["candidates"][0]["measures"]["kendall"]
