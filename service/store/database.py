"""Opens a database, brings its schema up to date and hands out transactions."""

import os
import shutil
import sqlite3
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.util import CommandError

from pairwright.model.notices import Refusal
from pairwright.service.store.schema import VERSION_TABLE, Moment, metadata, now

_LOCK_WAIT_SECONDS = 30
_INSUFFICIENT_PRIVILEGE = "42501"
_LEAST_FREE_BYTES = 8 << 20
_EARLY_REVISIONS = ("0001", "0002", "0003")

probes = sa.Table("probes", metadata, sa.Column("made_at", Moment, nullable=False))


class UnknownDatabase(Refusal):
    code = "unknown-database"
    message = "Give the database as a file's path, sqlite:///PATH or postgresql://USER@HOST/NAME."


class CannotOpenDatabase(Refusal):
    code = "cannot-open-database"
    message = "The database {database} cannot be opened: {reason}"


class RoleLacksRights(Refusal):
    code = "database-role-lacks-rights"
    message = (
        "The database {database} cannot be set up: {reason}. Make the role its owner, or grant it "
        "CREATE on both the database and the schema public."
    )


class NewerDatabase(Refusal):
    code = "newer-database"
    message = "The database {database} was written by a later Pairwright. Upgrade to open it."


class Store:
    """A database at the latest schema. Any number of threads and processes may share one."""

    def __init__(self, database: str) -> None:
        self.url = _url(database)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        self.engine = _sqlite_engine(self.url) if self.is_sqlite else _postgres_engine(self.url)
        try:
            self._migrate()
        except sa.exc.DBAPIError as error:
            self.close()
            raise self.refusal(error) from None
        except CommandError:
            self.close()
            raise NewerDatabase(database=str(self)) from None

    def __str__(self) -> str:
        """Where the database is, without its password."""
        return str(self.url.database if self.is_sqlite else self.url.set(query={}))

    def refusal(self, error: sa.exc.DBAPIError) -> Refusal:
        if getattr(error.orig, "sqlstate", None) == _INSUFFICIENT_PRIVILEGE:
            return RoleLacksRights(database=str(self), reason=_reason(error))
        return CannotOpenDatabase(database=str(self), reason=_reason(error))

    def can_write(self) -> bool:
        """A small write may fit a file's spare room, so a disk of our own is looked at too."""
        if self.is_sqlite and shutil.disk_usage(str(self)).free < _LEAST_FREE_BYTES:
            return False
        try:
            with self.writing(lock="probe") as connection:
                connection.execute(probes.delete())
                connection.execute(probes.insert().values(made_at=now()))
        except sa.exc.DBAPIError:
            return False
        return True

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        """A snapshot: every query in it sees the same state. It never waits for a writer."""
        with self.engine.connect() as connection:
            if self.is_sqlite:
                connection.exec_driver_sql("BEGIN")
            else:
                connection.execution_options(isolation_level="REPEATABLE READ", is_reading=True)
            yield connection

    @contextmanager
    def writing(self, lock: str | None = None) -> Iterator[sa.Connection]:
        """One transaction, committed unless the block raises.

        Transactions that name the same `lock` run one after another, in all processes, so each
        can read, decide and write. SQLite has one lock for all: never solve inside this block.
        """
        with self.engine.begin() as connection:
            if self.is_sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            elif lock is not None:
                number = sa.literal(zlib.crc32(lock.encode()), sa.BigInteger)
                connection.execute(sa.select(sa.func.pg_advisory_xact_lock(number)))
            yield connection

    def close(self) -> None:
        self.engine.dispose()

    def _migrate(self) -> None:
        config = Config()
        folder = Path(__file__).with_name("migrations")
        config.set_main_option("script_location", str(folder).replace("%", "%%"))
        with self.writing(lock="migrations") as connection:
            config.attributes["connection"] = connection
            if revision := _take_over_revision(connection):
                command.stamp(config, revision)
            command.upgrade(config, "head")


def _take_over_revision(connection: sa.Connection) -> str | None:
    """Version 0.1 kept it in Alembic's default table, which another application may use too."""
    tables = set(sa.inspect(connection).get_table_names())
    if VERSION_TABLE in tables or not tables >= {"alembic_version", "job_outcomes", "job_workers"}:
        return None
    shared = sa.table("alembic_version", sa.column("version_num", sa.String))
    revisions: set[str] = set(connection.scalars(shared.select()))
    ours = max(revisions & set(_EARLY_REVISIONS), default=_EARLY_REVISIONS[-1])
    if revisions <= {ours}:
        connection.execute(sa.text("DROP TABLE alembic_version"))
    else:
        connection.execute(shared.delete().where(shared.c.version_num == ours))
    return ours


def _reason(error: sa.exc.DBAPIError) -> str:
    return str(error.orig).partition("\n")[0]


def _url(database: str) -> sa.URL:
    try:
        url = (
            sa.make_url(database)
            if "://" in database
            else sa.URL.create("sqlite", database=database)
        )
    except (sa.exc.ArgumentError, ValueError):
        raise UnknownDatabase() from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() != "sqlite" or not url.database or url.database == ":memory:":
        raise UnknownDatabase()
    return sa.URL.create("sqlite", database=str(Path(url.database).expanduser().resolve()))


def _postgres_engine(url: sa.URL) -> sa.Engine:
    url = url.set(query={"connect_timeout": "10", "client_encoding": "utf8"} | dict(url.query))
    # PgBouncer may give each transaction another connection, so nothing may outlast one.
    arguments = {"prepare_threshold": None}
    engine = sa.create_engine(
        url, connect_args=arguments, pool_size=5, max_overflow=15, pool_pre_ping=True
    )
    sa.event.listen(engine, "begin", _limit_idling)
    return engine


def _limit_idling(connection: sa.Connection) -> None:
    """A machine that vanishes inside a transaction must not keep its locks."""
    options = connection.get_execution_options()
    if not options.get("is_reading") and options.get("isolation_level") != "AUTOCOMMIT":
        setting = f"idle_in_transaction_session_timeout = '{_LOCK_WAIT_SECONDS}s'"
        connection.exec_driver_sql(f"SET LOCAL {setting}")


def _sqlite_engine(url: sa.URL) -> sa.Engine:
    # For its owner only. SQLite gives its journals the same mode, and reports any fault itself.
    with suppress(OSError):
        os.close(os.open(str(url.database), os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
    arguments = {"timeout": _LOCK_WAIT_SECONDS, "isolation_level": "IMMEDIATE"}
    engine = sa.create_engine(url, connect_args=arguments, pool_size=10, max_overflow=-1)
    sa.event.listen(engine, "connect", _prepare_sqlite)
    return engine


def _prepare_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA synchronous = FULL")
    # SQLite does not wait for the lock that turns a new file to write-ahead logging.
    deadline = time.monotonic() + _LOCK_WAIT_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.02)
