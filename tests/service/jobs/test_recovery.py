"""An accepted job is never lost. These kill real servers and workers."""

import json
from datetime import timedelta

import psycopg
import pytest
import sqlalchemy as sa
from dbos import DBOS

from pairwright.service.jobs import roster, worker
from pairwright.service.refusals import ShuttingDown
from tests.service.serving import all_results, document, eventually, finished, has_ended, submit

# Chunks of two. A misbehaving worker stays in the second section of the fifth.
SECTIONS = [document(4 + 2 * (index % 7), "hang" if index == 9 else "") for index in range(64)]


def under_way(client):
    """A job whose fifth chunk is begun."""
    job = submit(client, SECTIONS)
    eventually(lambda: client.get(f"{job}/results/8").is_success)
    return job


def assert_finishes_whole(client, job):
    assert finished(client, job)["done"] == len(SECTIONS)
    results = all_results(client, job, order="finished", limit=1000)
    games = sorted((result["index"], len(result["result"]["games"])) for result in results)
    assert games == [(index, len(s["players"]) // 2) for index, s in enumerate(SECTIONS)]


def test_a_job_outlives_kill_9_of_its_server(start, database_url):
    settings = {"database": database_url, "workers": 1, "solvers": 1}
    first = start("serve", "--port", "0", misbehaving=True, **settings)
    job = under_way(first.client())
    children = first.kill()
    second = start("serve", "--port", "0", **settings)
    eventually(lambda: all(map(has_ended, children)))
    second.said("taking over")
    assert_finishes_whole(second.client(), job)


def test_a_job_outlives_a_worker_that_never_comes_back(
    start, make_client, database_url, caplog, monkeypatch
):
    doomed = start("worker", database=database_url, workers=1, misbehaving=True)
    client = make_client(database=database_url)
    job = under_way(client)
    doomed.kill()
    monkeypatch.setattr(roster, "_SILENCE", timedelta(seconds=1))
    make_client(database=database_url, workers=1)
    assert_finishes_whole(client, job)
    assert "taking over" in caplog.text


def test_a_server_told_to_stop_ends_its_streams_and_hands_on_its_job(start, make_client, tmp_path):
    database = str(tmp_path / "handed-on.db")
    settings = {"database": database, "workers": 1, "solvers": 1, "shutdown_seconds": 120}
    server = start("serve", "--port", "0", misbehaving=True, **settings)
    client = server.client()
    job = under_way(client)
    with client.stream("GET", f"{job}/events") as stream:
        lines = stream.iter_lines()
        assert next(lines) == "event: progress"
        server.process.terminate()
        assert "event: end" not in list(lines)
    assert server.process.wait(120) == 0
    _, *log = server.log.read_text(encoding="utf-8").splitlines()
    # DBOS complains of a chunk that it took just as it was stopped. That one is handed on too.
    ours = [entry for entry in map(json.loads, log) if entry["logger"] != "dbos"]
    assert "error" not in {entry["level"] for entry in ours}

    successor = make_client(database=database, workers=1)
    events = successor.get(f"{job}/events").text.split("\n\n")[:-1]
    done = [json.loads(event.partition("data: ")[2])["done"] for event in events]
    assert done == sorted(done)
    assert (events[-1].partition("\n")[0], done[-1]) == ("event: end", len(SECTIONS))
    assert_finishes_whole(successor, job)


def test_a_section_that_keeps_killing_whole_workers_fails_alone(make_client, monkeypatch):
    run_chunk = worker.run_chunk

    def die_at_section_1(store, runner, job, chunk):
        if 1 in chunk:
            # The state that a dead worker leaves: pending, under an id that nobody answers to.
            with store.writing() as connection:
                abandon = (
                    "UPDATE workflow_status SET executor_id = 'dead' WHERE workflow_uuid = :id"
                )
                connection.execute(sa.text(abandon), {"id": DBOS.workflow_id})
            raise SystemExit
        run_chunk(store, runner, job, chunk)

    monkeypatch.setattr(worker, "run_chunk", die_at_section_1)
    monkeypatch.setattr(worker, "_SWEEP_SECONDS", 0.05)
    monkeypatch.setattr(worker, "_RECOVERIES", 1)
    client = make_client(workers=1)
    job = submit(client, [document()] * 64)
    assert finished(client, job)["done"] == 63
    [failed] = all_results(client, job, status="failed")
    assert (failed["index"], failed["error"]["code"]) == (1, "worker-crashed")


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
def test_a_job_goes_on_after_its_database_was_away(make_client, database_url):
    client = make_client(database=database_url, workers=1)
    job = under_way(client)
    server, _, name = database_url.rpartition("/")
    with psycopg.connect(f"{server}/postgres", autocommit=True) as admin:
        admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        drop = "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE datname = %s"
        admin.execute(drop, [name])
        assert client.get(job).status_code == 503
        admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
    assert_finishes_whole(client, job)


def test_a_database_error_delays_a_chunk_and_fails_no_section(make_client, monkeypatch):
    run_chunk, outages = worker.run_chunk, [sa.exc.OperationalError("", None, OSError())]

    def falter(*arguments):
        if outages:
            raise outages.pop()
        run_chunk(*arguments)

    monkeypatch.setattr(worker, "run_chunk", falter)
    client = make_client(workers=1)
    assert finished(client, submit(client, [document()]))["done"] == 1
    assert not outages


def test_clean_stops_are_not_counted_against_a_long_section(make_client, monkeypatch):
    run_chunk, begun = worker.run_chunk, []

    def until_stopped(store, runner, job, chunk):
        begun.append(chunk)
        eventually(lambda: runner._closed)
        raise ShuttingDown

    monkeypatch.setattr(worker, "run_chunk", until_stopped)
    monkeypatch.setattr(worker, "_SWEEP_SECONDS", 0.05)
    monkeypatch.setattr(worker, "_RECOVERIES", 1)
    client = make_client()
    job, state = submit(client, [document()]), client.app.state
    for starts in range(1, 5):
        restarted = worker.Worker(state.store, state.settings.model_copy(update={"workers": 1}))
        restarted.start()
        try:
            eventually(lambda: len(begun) == starts or client.get(job).json()["failed"])  # noqa: B023
        finally:
            restarted.stop()
    monkeypatch.setattr(worker, "run_chunk", run_chunk)
    make_client(workers=1)
    assert finished(client, job)["done"] == 1
