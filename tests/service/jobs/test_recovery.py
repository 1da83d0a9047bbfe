"""An accepted job is never lost. These kill real servers and workers."""

import json
import time

import psutil
import psycopg
import pytest
import sqlalchemy as sa
from dbos import DBOS

from pairwright.service.jobs import worker
from tests.service.serving import all_results, document, eventually, finished, has_ended, submit

SECTIONS = [document(4 + 2 * (index % 7), f"s{index}") for index in range(150)]


def under_way(client):
    job = submit(client, SECTIONS)
    eventually(lambda: client.get(job).json()["done"])
    return job


def kill_with_a_chunk_in_hand(command, store):
    """Between two chunks, a worker would leave nothing to recover."""
    process = psutil.Process(command.process.pid)
    table = "workflow_status" if store.is_sqlite else "dbos.workflow_status"

    def frozen_at_work():
        process.resume()
        time.sleep(0.02)
        process.suspend()
        time.sleep(0.1)  # For a commit that is on its way.
        with store.reading() as connection:
            return connection.scalar(sa.text(f"SELECT 1 FROM {table} WHERE status = 'PENDING'"))

    eventually(frozen_at_work)
    return command.kill()


def assert_finishes_whole(client, job):
    assert finished(client, job)["done"] == len(SECTIONS)
    results = all_results(client, job, order="finished", limit=1000)
    games = sorted((result["index"], len(result["result"]["games"])) for result in results)
    assert games == [(index, len(s["players"]) // 2) for index, s in enumerate(SECTIONS)]


def test_a_job_outlives_kill_9_of_its_server(start, database_url, store):
    first = start("serve", "--port", "0", database=database_url, workers=1, solvers=1)
    job = under_way(first.client())
    children = kill_with_a_chunk_in_hand(first, store)
    eventually(lambda: all(map(has_ended, children)), seconds=15)
    second = start("serve", "--port", "0", database=database_url, workers=1, solvers=1)
    second.said("worker started")
    eventually(lambda: "taking over" in second.log.read_text(encoding="utf-8"), seconds=15)
    assert_finishes_whole(second.client(), job)


def test_a_job_outlives_a_worker_that_never_comes_back(start, make_client, database_url, caplog):
    client = make_client(database=database_url)
    doomed = start("worker", database=database_url, workers=1)
    job = under_way(client)
    kill_with_a_chunk_in_hand(doomed, client.app.state.store)
    make_client(database=database_url, workers=1)
    eventually(lambda: "taking over" in caplog.text, seconds=15)
    assert_finishes_whole(client, job)


def test_a_server_told_to_stop_ends_its_streams_and_hands_on_its_job(start, make_client, tmp_path):
    database = str(tmp_path / "handed-on.db")
    server = start("serve", "--port", "0", database=database, workers=1, solvers=1)
    client = server.client()
    job = under_way(client)
    with client.stream("GET", f"{job}/events") as stream:
        lines = stream.iter_lines()
        assert next(lines) == "event: progress"
        server.process.terminate()
        assert "event: end" not in list(lines)
    assert server.process.wait(30) == 0
    _, *log = server.log.read_text(encoding="utf-8").splitlines()
    assert {json.loads(line)["level"] for line in log} == {"info"}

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
    job = submit(client, [document()] * 96)
    assert finished(client, job)["done"] == 95
    [failed] = all_results(client, job, status="failed")
    assert (failed["index"], failed["error"]["code"]) == (1, "worker-crashed")


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
def test_a_job_goes_on_after_its_database_was_away(make_client, database_url):
    client = make_client(database=database_url, workers=1)
    job = under_way(client)
    server, _, name = database_url.rpartition("/")
    with psycopg.connect(f"{server}/postgres", autocommit=True) as admin:
        admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        drop = "SELECT pg_terminate_backend(pid, 1000) FROM pg_stat_activity WHERE datname = %s"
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
