import asyncio
import json
import logging
import mimetypes
import re
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
import sqlalchemy as sa
from fastapi import Request
from prometheus_client.parser import text_string_to_metric_families

from pairwright.service.api.uploads import CallerLeft, while_wanted
from pairwright.service.logs import JsonLines
from pairwright.service.runner import Runner
from tests.service.serving import document, eventually, submit


def test_every_kind_of_error_is_a_problem_document(make_client):
    client = make_client()
    client.app.get("/broken")(lambda: 1 / 0)
    form = {"Content-Type": "multipart/form-data; boundary=b"}
    cases = [
        (client.get("/nowhere"), 404, "no-such-route", None),
        (client.put("/v1/jobs"), 405, "method-not-allowed", None),
        (client.get("/v1/jobs?limit=0"), 422, "invalid-field", "limit"),
        (client.post("/v1/jobs", json={"sections": 3}), 422, "invalid-field", "sections"),
        (client.post("/v1/jobs", content=b"x", headers=form), 422, "unreadable-body", None),
        (client.get("/broken"), 500, "internal-error", None),
    ]
    for response, status, code, field in cases:
        problem = response.json()
        assert response.headers["content-type"] == "application/problem+json"
        assert response.status_code == problem["status"] == status
        assert (problem["code"], problem["field"]) == (code, field)
        assert problem["detail"] == problem["message"] != ""
    assert cases[1][0].headers["allow"] == "GET, POST"


def test_a_hard_solve_stalls_no_other_request(make_client):
    client = make_client(solvers=2)
    hard = client.app.state.runner.submit(time.sleep, 600)
    assert len(client.post("/v1/pair", json=document(4)).json()["games"]) == 2
    assert not hard.done()


def test_a_caller_who_leaves_frees_the_solver():
    async def leave():
        return {"type": "http.disconnect"}

    with closing(Runner(1, 600)) as runner:
        call = runner.submit(time.sleep, 600)
        eventually(call.running)
        with pytest.raises(CallerLeft):
            asyncio.run(while_wanted(Request({"type": "http"}, leave), runner, call))
        assert runner.call(abs, -1) == 1


def test_requests_that_wait_for_a_solver_leave_threads_for_the_others(make_client):
    client = make_client(solvers=1)
    runner = client.app.state.runner
    event = client.post("/v1/events", json=document()).headers["location"]
    hard = runner.submit(time.sleep, 600)
    eventually(hard.running)
    with ThreadPoolExecutor(45) as threads:
        try:
            waiting = threads.map(client.get, [f"{event}/sections/open/standings"] * 45)
            eventually(lambda: runner.calls_in_hand == 46)
            assert client.head("/readyz").status_code == 200
        finally:
            runner.abandon(hard)
        assert {response.status_code for response in waiting} == {200}


def test_each_request_is_logged_under_its_id(make_client, caplog):
    client = make_client()
    caplog.set_level(logging.INFO, "pairwright")
    caplog.handler.setFormatter(JsonLines())
    submit(client, [document()], headers={"X-Request-ID": "desk-7"})
    accepted, answered = map(json.loads, caplog.text.splitlines())
    assert accepted["request_id"] == answered["request_id"] == "desk-7"
    assert (answered["path"], answered["status"], answered["owner"]) == ("/v1/jobs", 202, "local")
    replaced = client.get("/healthz", headers={"X-Request-ID": '"><'}).headers["x-request-id"]
    assert re.fullmatch("[0-9a-f]{24}", replaced)


def test_metrics_count_by_route_and_show_the_queue(make_client):
    client = make_client()
    client.get(submit(client, [document()] * 3))
    client.get("/v1/jobs/other")
    samples = {
        (sample.name.removeprefix("pairwright_"), *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(client.get("/metrics").text)
        for sample in family.samples
    }
    assert samples["requests_total", "GET", "/v1/jobs/{id}", "404"] == 1
    assert samples["request_seconds_count", "/v1/jobs/{id}"] == 2
    assert (samples["sections_waiting",], samples["jobs", "queued"]) == (3, 1)


def test_without_its_database_the_server_is_alive_but_not_ready(make_client, tmp_path):
    client = make_client()
    client.app.state.store.engine = sa.create_engine(f"sqlite:///{tmp_path}/gone/app.db")
    assert client.get("/healthz").json() == {"status": "ok"}
    assert client.get("/readyz").json()["code"] == "database-unavailable"
    assert client.get("/v1/jobs").status_code == 503


def test_the_reference_page_needs_no_internet(make_client):
    client = make_client()
    links = re.findall(r'(?:href|src)="(?!data:)([^"]+)"', client.get("/docs").text)
    assert [client.get(f"/{link}").status_code for link in links] == [200] * 3


def test_scripts_and_styles_keep_their_types_whatever_the_system_calls_them(make_client):
    types = {"console.js": "text/javascript", "base.css": "text/css", "icon.svg": "image/svg+xml"}
    for suffix in (".js", ".css", ".svg"):
        mimetypes.add_type("text/plain", suffix)
    client = make_client()
    for name, type in types.items():
        assert client.get(f"/static/{name}").headers["Content-Type"].startswith(type)


def test_serve_says_why_it_cannot_start(start):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        crowded = start("serve", "--port", str(taken.getsockname()[1]))
        keyless = start("serve", "--port", "0", require_keys=True)
        for server, code in [(crowded, "cannot-listen"), (keyless, "no-keys")]:
            assert server.process.wait(120) == 2
            assert server.log.read_text(encoding="utf-8").startswith(f"error [{code}]")
