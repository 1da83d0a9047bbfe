from contextlib import ExitStack, closing

import psycopg
import pytest
from fastapi.testclient import TestClient

from pairwright.service.app import create_app
from pairwright.service.runner import Runner
from pairwright.service.settings import Settings
from pairwright.service.store.database import Store
from tests.service.postgres import postgres_programs, running_postgres
from tests.service.serving import Command


@pytest.fixture(scope="session")
def postgres():
    programs = postgres_programs()
    if not programs:
        pytest.skip("needs PostgreSQL's initdb (on Debian: apt-get install postgresql)")
    with running_postgres(programs) as url:
        with psycopg.connect(f"{url}/postgres", autocommit=True) as connection:
            connection.execute("CREATE DATABASE tests")
        yield url


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    """An empty database. A test that uses it runs once on each kind."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'test.db'}"
    # Emptying one database is much quicker than making and removing one for each test.
    url = f"{request.getfixturevalue('postgres')}/tests"
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
            "WHERE datname = 'tests' AND pid <> pg_backend_pid()"
        )
        connection.execute("DROP SCHEMA IF EXISTS public, dbos CASCADE; CREATE SCHEMA public")
    return url


@pytest.fixture
def store(database_url):
    store = Store(database_url)
    yield store
    store.close()


@pytest.fixture(scope="session")
def runner():
    """Starting a solver's process takes longer than most tests, so they share these."""
    with closing(Runner(2, 120)) as runner:
        yield runner


@pytest.fixture
def make_client(tmp_path, runner):
    """`make_client(**settings)`: a new app's client, by default on SQLite with no job workers.

    It has solvers of its own only if a setting is about them.
    """
    with ExitStack() as stack:

        def make(**settings):
            defaults = {"database": str(tmp_path / "app.db"), "workers": 0}
            app = create_app(Settings(**defaults | settings))
            client = stack.enter_context(TestClient(app, base_url="http://127.0.0.1"))
            if not settings.keys() & {"solvers", "max_solve_seconds", "max_waiting_requests"}:
                app.state.runner = runner
            return client

        yield make


@pytest.fixture
def start(tmp_path):
    """`start("serve", "--port", "0", **settings)` runs the real command until the test ends."""
    commands = []

    def start(*arguments, **settings):
        commands.append(Command(tmp_path / f"{len(commands)}.log", *arguments, **settings))
        return commands[-1]

    yield start
    for command in commands:
        command.process.kill()
        command.process.wait()
