"""Generates both clients from a real server, and runs the programs of docs/clients.md with them."""

import os
import re
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from pairwright.service.store.database import Store
from pairwright.service.store.keys import create_key
from tests.service.serving import Command

ROOT = Path(__file__).parents[3]
TOOLS = ROOT / ".venv" / "service-tools"
MANUAL = (ROOT / "docs" / "clients.md").read_text(encoding="utf-8")

pytestmark = pytest.mark.skipif(
    not (TOOLS / "node_modules").is_dir(), reason="needs the generators: run .ci/service-tools"
)


def block(language):
    return re.search(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)[1]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clients")
    with closing(Store(str(folder / "pairwright.db"))) as store:
        key = create_key(store, "app")
    command = Command(
        folder / "log", "serve", "--port", "0", require_keys=True, workers=0, solvers=1
    )
    command.client().get("/openapi.json")  # Made once, which a generator would not wait for.
    yield command.said(r"(http://\S+) ")[1], key
    command.kill()


@pytest.fixture
def run(server, tmp_path):
    path = f"{TOOLS / 'bin'}{os.pathsep}{os.environ['PATH']}"
    variables = os.environ | {"PAIRWRIGHT_KEY": server[1], "no_proxy": "127.0.0.1", "PATH": path}

    def run(*command):
        ran = subprocess.run(command, cwd=tmp_path, env=variables, capture_output=True, text=True)
        assert ran.returncode == 0, ran.stdout + ran.stderr
        return ran.stdout + ran.stderr

    return run


def program(language, address):
    return block(language).replace("http://127.0.0.1:8000", address)


def test_the_python_client_runs_an_event(server, run, tmp_path):
    address, python = server[0], TOOLS / "bin" / "python"
    generate = ["generate", "--url", f"{address}/openapi.json", "--meta", "none"]
    assert "warning" not in run("openapi-python-client", *generate, "--fail-on-warning").lower()
    (tmp_path / "event.py").write_text(program("py", address), encoding="utf-8")
    checks = ["--strict", "--follow-imports", "silent", "--python-executable", python]
    run(sys.executable, "-m", "mypy", *checks, "event.py")
    assert run(python, "event.py") == block("console")


def test_the_typescript_client_runs_an_event(server, run, tmp_path):
    address, programs = server[0], TOOLS / "node_modules" / ".bin"
    (tmp_path / "node_modules").symlink_to(TOOLS / "node_modules")
    said = run(programs / "openapi-typescript", f"{address}/openapi.json", "-o", "pairwright.d.ts")
    assert not re.search("warn|⚠", said, re.IGNORECASE)
    types = (tmp_path / "pairwright.d.ts").read_text(encoding="utf-8")
    assert not re.search(
        r'"application/json": unknown|^ {8,}\S+: Record<string, never>;', types, re.MULTILINE
    )
    (tmp_path / "event.mts").write_text(program("ts", address), encoding="utf-8")
    options = "--strict --skipLibCheck --module nodenext --target es2022 --types node"
    run(programs / "tsc", *options.split(), "event.mts")
    assert run("node", "event.mjs") == block("console")
