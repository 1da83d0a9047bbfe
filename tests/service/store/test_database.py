import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime, timedelta, timezone
from pathlib import Path
from types import SimpleNamespace

import pytest
import sqlalchemy as sa
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext

import pairwright.service.app  # noqa: F401  (defines every table)
from pairwright.service.jobs.queue import Queues
from pairwright.service.jobs.tables import workers
from pairwright.service.store import migrations
from pairwright.service.store.database import (
    CannotOpenDatabase,
    NewerDatabase,
    RoleLacksRights,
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


def test_a_new_file_and_its_journal_are_for_their_owner_only(tmp_path):
    with closing(Store(str(tmp_path / "new.db"))):
        assert {file.stat().st_mode & 0o777 for file in tmp_path.iterdir()} == {0o600}


def connect(url):
    return sa.create_engine(
        url.replace("postgresql:", "postgresql+psycopg:"), poolclass=sa.NullPool
    )


@pytest.mark.parametrize("theirs", ["ae1027a6acf", "0002"])
def test_another_applications_version_table_is_left_alone(database_url, theirs):
    with connect(database_url).begin() as connection:
        connection.execute(sa.text("CREATE TABLE alembic_version (version_num VARCHAR(32))"))
        connection.execute(sa.text(f"INSERT INTO alembic_version VALUES ('{theirs}')"))
    for _ in range(2):
        with closing(Store(database_url)) as store, store.reading() as connection:
            assert connection.scalars(sa.text("SELECT * FROM alembic_version")).all() == [theirs]


@pytest.mark.parametrize("theirs", [[], ["ae1027a6acf"]])
def test_a_database_of_version_0_1_is_taken_over(database_url, theirs):
    config = Config()
    config.set_main_option("script_location", str(Path(migrations.__file__).parent))
    with connect(database_url).begin() as connection:
        config.attributes["connection"] = connection
        command.upgrade(config, "0003")
        connection.execute(sa.text(f"ALTER TABLE {VERSION_TABLE} RENAME TO old"))
        connection.execute(sa.text("CREATE TABLE alembic_version AS SELECT * FROM old"))
        connection.execute(sa.text("DROP TABLE old"))
        for revision in theirs:
            connection.execute(sa.text(f"INSERT INTO alembic_version VALUES ('{revision}')"))
        connection.execute(workers.insert().values(id="w", processes=7, seen_at=now()))
    with closing(Store(database_url)) as store, store.reading() as connection:
        assert connection.scalar(PROCESSES) == 7
        assert sa.inspect(connection).has_table("alembic_version") == bool(theirs)
        if theirs:
            assert connection.scalars(sa.text("SELECT * FROM alembic_version")).all() == theirs
        assert sa.inspect(connection).has_table("webhooks")


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
@pytest.mark.parametrize("granted", ["USAGE", "USAGE, CREATE"])
def test_a_role_that_may_not_create_is_told_what_to_grant(database_url, granted):
    role = f"guest_{len(granted)}"
    with connect(database_url).begin() as connection:
        connection.execute(sa.text(f"CREATE ROLE {role} LOGIN"))
        connection.execute(sa.text(f"GRANT {granted} ON SCHEMA public TO {role}"))
    with pytest.raises(RoleLacksRights, match="grant it CREATE"):
        Queues(Store(database_url.replace("pairwright@", f"{role}@")))


def test_a_server_is_not_ready_while_it_cannot_write(make_client, monkeypatch):
    client = make_client()
    assert client.get("/readyz").status_code == 200
    with monkeypatch.context() as full:
        full.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=4096))
        assert client.get("/readyz").status_code == 503
    assert client.get("/readyz").status_code == 200
    engine = client.app.state.store.engine
    sa.event.listen(engine, "checkout", lambda own, *_: own.execute("PRAGMA query_only = ON"))
    assert (client.get("/readyz").status_code, client.get("/v1/events").status_code) == (503, 200)
