import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta, timezone

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

import pairwright.service.app  # noqa: F401  (defines every table)
from pairwright.service.jobs.tables import workers
from pairwright.service.store.database import (
    CannotOpenDatabase,
    NewerDatabase,
    Store,
    UnknownDatabase,
)
from pairwright.service.store.schema import VERSION_TABLE, metadata, now

PROCESSES = sa.select(workers.c.processes)


def add_counter(store, seen_at=None):
    with store.writing() as connection:
        connection.execute(workers.insert().values(id="w", processes=0, seen_at=seen_at or now()))


def test_the_migrations_build_the_tables_that_the_code_describes(store):
    with store.reading() as connection:
        context = MigrationContext.configure(connection, opts={"version_table": VERSION_TABLE})
        assert compare_metadata(context, metadata) == []


def test_processes_that_open_a_new_database_at_once_all_succeed(database_url):
    program = (
        "import sys; from pairwright.service.jobs.queue import Queues, Store\n"
        "print(flush=True); input(); Queues(Store(sys.argv[1]))"
    )
    command = [sys.executable, "-c", program, database_url]
    racers = [
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) for _ in range(3)
    ]
    for racer in racers:
        racer.stdout.readline()
    with ThreadPoolExecutor(3) as threads:
        list(threads.map(lambda racer: racer.communicate(b"\n", 60), racers))
    assert [racer.returncode for racer in racers] == [0, 0, 0]


def test_writers_under_one_lock_lose_no_update(store):
    def count(_):
        with store.writing(lock="counter") as connection:
            connection.execute(workers.update().values(processes=connection.scalar(PROCESSES) + 1))

    add_counter(store)
    with ThreadPoolExecutor(6) as threads:
        list(threads.map(count, range(60)))
    with store.reading() as connection:
        assert connection.scalar(PROCESSES) == 60


def test_a_reader_keeps_its_snapshot_and_a_failed_write_leaves_nothing(store):
    add_counter(store)
    with store.reading() as reader:
        assert reader.scalar(PROCESSES) == 0
        with store.writing() as writer:
            writer.execute(workers.update().values(processes=1))
        assert reader.scalar(PROCESSES) == 0
    with pytest.raises(KeyError), store.writing() as writer:
        writer.execute(workers.update().values(processes=2))
        raise KeyError
    with store.reading() as reader:
        assert reader.scalar(PROCESSES) == 1


def test_times_come_back_in_utc(store):
    add_counter(store, datetime(2026, 3, 1, 9, tzinfo=timezone(timedelta(hours=9))))
    with store.reading() as connection:
        seen_at = connection.scalar(sa.select(workers.c.seen_at))
    assert (seen_at, seen_at.tzinfo) == (datetime(2026, 3, 1, tzinfo=UTC), UTC)


def test_a_database_of_a_later_version_is_refused(store, database_url):
    with store.writing() as connection:
        connection.execute(sa.text("UPDATE pairwright_version SET version_num = '9999'"))
    with pytest.raises(NewerDatabase):
        Store(database_url)


@pytest.mark.parametrize("url", ["mysql://localhost/x", "sqlite://", ":memory:", "://"])
def test_other_kinds_of_database_are_refused(url):
    with pytest.raises(UnknownDatabase):
        Store(url)


def test_a_file_that_is_no_database_is_refused_and_left_alone(tmp_path):
    file = tmp_path / "entries.csv"
    file.write_bytes(b"name\nAna\n" * 100)
    with pytest.raises(CannotOpenDatabase, match="not a database"):
        Store(str(file))
    assert file.read_bytes() == b"name\nAna\n" * 100


def test_an_error_never_shows_the_password(postgres):
    with pytest.raises(CannotOpenDatabase, match="does not exist") as raised:
        Store(postgres.replace("@", ":hush@") + "/absent")
    assert "hush" not in str(raised.value)
