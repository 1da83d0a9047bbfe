"""Jobs over HTTP. Most run their chunks by hand, so that each state can be looked at."""

import io
import json
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from pairwright.service.jobs import chunk
from pairwright.service.store.keys import create_key
from pairwright.service.tasks import run_task
from tests.service import misbehaving
from tests.service.serving import all_results, document, eventually, finished, submit

# The only two players have met.
IMPOSSIBLE = document(2) | {
    "rounds": [{"games": [{"white": "p0", "black": "p1", "result": "1-0"}]}]
}
INVALID = {"players": [{"id": "a", "rating": "high"}]}


@pytest.fixture
def client(make_client, database_url):
    return make_client(database=database_url, max_queued_sections=10)


@pytest.fixture
def work(client, runner):
    return lambda job, *indexes: chunk.run_chunk(
        client.app.state.store, runner, job.rpartition("/")[2], list(indexes)
    )


def counts(job):
    return job["status"], job["total"], job["done"], job["failed"]


def test_a_bad_section_fails_alone(make_client, database_url, monkeypatch):
    monkeypatch.setattr(chunk, "run_task", misbehaving.run_task)
    client = make_client(database=database_url, workers=1)
    bad = [INVALID, IMPOSSIBLE, *(document(name=name) for name in ("bug", "crash"))]
    # Enough sections that the bad ones share their chunks with good ones.
    job = submit(client, [part for one in bad for part in (one, document(5))] + [document(5)] * 60)
    assert counts(finished(client, job)) == ("done", 68, 64, 4)
    errors = [result["error"] for result in all_results(client, job, status="failed")]
    codes = ["invalid-field", "no-legal-pairing", "internal-error", "worker-crashed"]
    assert [error["code"] for error in errors] == codes
    assert errors[0]["field"] == "players[0].rating"
    expected = json.loads(run_task("pair", json.dumps(document(5)).encode(), {}).data)
    assert [r["result"] for r in all_results(client, job, status="done")] == [expected] * 64


def test_a_section_is_stopped_at_the_time_limit(make_client, monkeypatch):
    monkeypatch.setattr(chunk, "run_task", misbehaving.run_task)
    client = make_client(workers=1, max_solve_seconds=0.1)
    job = submit(client, [document(name="hang")])
    assert counts(finished(client, job)) == ("done", 1, 0, 1)
    assert all_results(client, job)[0]["error"]["code"] == "too-slow"


def test_results_can_be_followed_as_they_finish(client, work):
    job = submit(client, [document()] * 4)
    assert counts(client.get(job).json()) == ("queued", 4, 0, 0)
    work(job, 3)
    assert counts(client.get(job).json()) == ("running", 4, 1, 0)
    statuses = [result["status"] for result in all_results(client, job, limit=3)]
    assert statuses == ["pending", "pending", "pending", "done"]
    first = client.get(f"{job}/results?order=finished").json()
    work(job, 0, 1, 2, 3)  # Section 3 a second time, as after a crash.
    rest = client.get(f"{job}/results?order=finished&cursor={first['next']}").json()
    assert [result["index"] for result in first["results"] + rest["results"]] == [3, 0, 1, 2]
    assert rest["next"] is None
    assert counts(client.get(job).json()) == ("done", 4, 4, 0)


def test_two_workers_on_one_chunk_leave_one_result_for_each_section(client, work):
    job = submit(client, [document()] * 6)
    with ThreadPoolExecutor(3) as threads:
        list(threads.map(lambda _: work(job, *range(5)), range(3)))
    assert counts(client.get(job).json()) == ("running", 6, 5, 0)


def test_cancelling_keeps_results_and_retrying_runs_only_the_rest(
    client, work, monkeypatch, tmp_path
):
    monkeypatch.setattr(chunk, "run_task", misbehaving.run_task)
    cure = tmp_path / "cure"
    job = submit(client, [document(), document(name=f"needs {cure}"), document()])
    work(job, 0, 1)
    assert counts(client.post(f"{job}/cancel").json()) == ("cancelled", 3, 1, 1)
    work(job, 2)
    before = all_results(client, job)
    assert [result["status"] for result in before] == ["done", "failed", "cancelled"]
    cure.touch()
    assert counts(client.post(f"{job}/retry").json()) == ("queued", 3, 1, 0)
    work(job, 0, 1, 2)
    assert counts(client.post(f"{job}/cancel").json()) == ("done", 3, 3, 0)
    assert all_results(client, job)[0] == before[0]


def test_cancelling_stops_the_section_in_hand_and_old_jobs_are_forgotten(make_client, monkeypatch):
    monkeypatch.setattr(chunk, "run_task", misbehaving.run_task)
    client = make_client(workers=1, retention_days=1e-9)
    stuck = submit(client, [document(name="hang")])
    eventually(lambda: client.get(stuck).json()["status"] == "running")
    client.post(f"{stuck}/cancel")
    after = submit(client, [document()])
    # Only a finished job is forgotten, and the one process was needed to finish it.
    eventually(lambda: client.get(after).status_code == 404)
    assert client.get("/v1/jobs").json()["jobs"] == []


def test_files_and_zips_go_in_and_a_zip_comes_out(client, work):
    text, archive = json.dumps(document(2)), io.BytesIO()
    with zipfile.ZipFile(archive, "w") as writer:
        writer.writestr("../../Open.json", text)
        writer.writestr("broken.json", "{")
    files = [("files", ("open.json", text)), ("files", ("all.zip", archive.getvalue()))]
    job = client.post("/v1/jobs?format=pairs", files=files).headers["location"]
    work(job, 0, 1, 2)
    with zipfile.ZipFile(io.BytesIO(client.get(f"{job}/results.zip").content)) as results:
        assert results.namelist() == ["open.pairs", "Open-2.pairs", "broken.error.json"]
        assert results.read("open.pairs").split() == [b"1", b"1", b"2"]
    assert client.get(f"{job}/results/1").text == all_results(client, job)[1]["result"]
    assert client.get(f"{job}/results/2").json()["code"] == "no-result"


def test_a_job_can_rank_and_check(client, work):
    ranking = submit(client, [IMPOSSIBLE], params={"task": "standings", "tiebreaks": "BH,SB"})
    rematch = IMPOSSIBLE | {"rounds": IMPOSSIBLE["rounds"] * 2}
    checking = client.post("/v1/jobs", json={"sections": [rematch], "task": "check"})
    work(ranking, 0)
    work(checking.headers["location"], 0)
    assert all_results(client, ranking)[0]["result"]["tiebreaks"] == ["BH", "SB"]
    [checked] = all_results(client, checking.headers["location"])
    assert (checked["status"], checked["ok"]) == ("done", False)


def test_a_request_repeated_with_its_idempotency_key_makes_one_job(client):
    key = {"Idempotency-Key": "round-5"}
    with ThreadPoolExecutor(4) as threads:
        jobs = set(threads.map(lambda _: submit(client, [document()], headers=key), range(4)))
    assert len(jobs) == len(client.get("/v1/jobs").json()["jobs"]) == 1
    other = client.post("/v1/jobs", json={"sections": [document(6)]}, headers=key)
    assert (other.status_code, other.json()["code"]) == (422, "idempotency-key-reused")


def test_a_full_queue_takes_no_job_until_there_is_room(client):
    first = submit(client, [document()] * 8)
    refused = client.post("/v1/jobs", json={"sections": [document()] * 3})
    assert (refused.status_code, refused.headers["retry-after"]) == (429, "1")
    assert client.delete(first).status_code == 204
    second = submit(client, [document()] * 3)
    assert [job["id"] for job in client.get("/v1/jobs").json()["jobs"]] == [second[-24:]]


def test_each_key_sees_only_its_own_jobs(client):
    ana, bo = (
        {"Authorization": f"Bearer {create_key(client.app.state.store, name)}"}
        | {"Idempotency-Key": "same"}
        for name in ("ana", "bo")
    )
    job = submit(client, [document()], headers=ana)
    assert client.get("/v1/jobs", headers=bo).json()["jobs"] == []
    reads = [("GET", tail) for tail in ("", "/results", "/results/0", "/results.zip", "/events")]
    for method, tail in [*reads, ("POST", "/cancel"), ("POST", "/retry"), ("DELETE", "")]:
        assert client.request(method, job + tail, headers=bo).json()["code"] == "no-such-job"
    assert submit(client, [document()], headers=bo) != job


def test_bad_options_and_too_many_files_are_refused_before_anything_is_queued(make_client):
    client = make_client(max_sections=2)
    for query in ("task=juggle", "solver=guess", "colour=red", "time_limit=9999"):
        problem = client.post(f"/v1/jobs?{query}", json={"sections": [document()]}).json()
        assert (problem["status"], problem["field"]) == (422, query.partition("=")[0])
    assert client.post("/v1/jobs", files=[("files", ("a", "x"))] * 3).status_code == 413
    assert client.get("/v1/jobs").json()["jobs"] == []
