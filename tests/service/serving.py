"""Real servers and workers for the tests, and ways to wait for them."""

import os
import re
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import httpx
import psutil


def document(players=4, name="Open"):
    return {"name": name, "players": [{"id": f"p{number}"} for number in range(players)]}


class InThisProcess:
    """Stands in for the runner."""

    def call(self, function, *arguments, **options):
        return function(*arguments, **options)


def eventually(condition, seconds=120):
    """The first true value of the condition."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)
    return value


def submit(client, sections, **request):
    response = client.post("/v1/jobs", json={"sections": sections}, **request)
    assert response.status_code == 202, response.text
    return response.headers["location"]


def finished(client, job):
    eventually(lambda: client.get(job).json()["finished_at"])
    return client.get(job).json()


def all_results(client, job, **query):
    results, cursor = [], 0
    while cursor is not None:
        page = client.get(f"{job}/results", params={**query, "cursor": cursor}).json()
        results += page["results"]
        cursor = page["next"]
    return results


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    return True


class Command:
    """`pairwright serve` or `pairwright worker`, with its log in a file."""

    def __init__(self, log, *arguments, misbehaving=False, **settings):
        self.log = log
        variables = {f"PAIRWRIGHT_{name.upper()}": str(value) for name, value in settings.items()}
        main = "tests.service.misbehaving" if misbehaving else "pairwright.service.cli"
        if misbehaving:
            path = [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH")]
            variables["PYTHONPATH"] = os.pathsep.join(filter(None, path))
        with log.open("wb") as file:
            self.process = subprocess.Popen(
                [sys.executable, "-m", main, *arguments],
                stdout=file,
                stderr=file,
                cwd=log.parent,
                env=os.environ | variables,
            )

    def said(self, pattern):
        def found():
            text = self.log.read_text(encoding="utf-8")
            assert self.process.poll() is None, text
            return re.search(pattern, text)

        return eventually(found)

    def client(self):
        return httpx.Client(base_url=self.said(r"(http://\S+) ")[1], timeout=120, trust_env=False)

    def kill(self):
        """`kill -9` of this process alone. Gives those that it had started."""
        children = psutil.Process(self.process.pid).children(recursive=True)
        self.process.kill()
        self.process.wait()
        return children
