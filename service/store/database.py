"""Opens a database, brings its schema up to date and hands out transactions."""

import sqlite3
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.util import CommandError

from pairwright.model.notices import Refusal

_LOCK_WAIT_SECONDS = 30


class UnknownDatabase(Refusal):
    code = "unknown-database"
    message = "Give the database as a file's path, sqlite:///PATH or postgresql://USER@HOST/NAME."


class CannotOpenDatabase(Refusal):
    code = "cannot-open-database"
    message = "The database {database} cannot be opened: {reason}"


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
            reason = str(error.orig).partition("\n")[0]
            raise CannotOpenDatabase(database=str(self), reason=reason) from None
        except CommandError:
            self.close()
            raise NewerDatabase(database=str(self)) from None

    def __str__(self) -> str:
        """Where the database is, without its password."""
        return str(self.url.database if self.is_sqlite else self.url.set(query={}))

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        """A snapshot: every query in it sees the same state. It never waits for a writer."""
        with self.engine.connect() as connection:
            if self.is_sqlite:
                connection.exec_driver_sql("BEGIN")
            else:
                connection.execution_options(isolation_level="REPEATABLE READ")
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
            command.upgrade(config, "head")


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
    # A machine that vanishes inside a transaction must not keep its locks.
    options = f"-c idle_in_transaction_session_timeout={_LOCK_WAIT_SECONDS}s"
    defaults = {"connect_timeout": "10", "client_encoding": "utf8", "options": options}
    url = url.set(query=defaults | dict(url.query))
    return sa.create_engine(url, pool_size=5, max_overflow=15, pool_pre_ping=True)


def _sqlite_engine(url: sa.URL) -> sa.Engine:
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
