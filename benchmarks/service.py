"""Jobs beside `pairwright batch`, batches beside bbpPairings, and the server under load.

`python -m benchmarks.service 0.1` runs it at a tenth of its size. All figures are wall time.
"""

import http.client
import io
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from itertools import count, cycle, islice
from pathlib import Path
from typing import Any

import psutil

from benchmarks.harness import Figure, bbp, pairwright_command, process_seconds, report
from pairwright.exports import write
from pairwright.service.runner import cores
from tests.simulation import entry_list, simulate

_TOPIC = "Service"
_EVENTS = 20
_CLIENTS = 32


def _events(players: int) -> list[bytes]:
    """Different Dutch events of nine rounds as TRF files, each with five rounds played."""
    entries = (entry_list(players, seed, system="dutch", total_rounds=9) for seed in range(_EVENTS))
    before_round_6 = (list(simulate(event, 6, seed))[-1][0] for seed, event in enumerate(entries))
    return [write(event, "trf16").data for event in before_round_6]


def _named(events: Sequence[bytes], sections: int) -> dict[str, bytes]:
    return {f"{n}.trf": data for n, data in enumerate(islice(cycle(events), sections))}


def _zipped(files: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


@dataclass(frozen=True)
class _Service:
    port: int
    processes: list[psutil.Process]

    def ask(self, path: str, body: bytes | None = None) -> bytes:
        with closing(http.client.HTTPConnection("127.0.0.1", self.port)) as connection:
            connection.request("POST" if body else "GET", path, body)
            response = connection.getresponse()
            if response.status >= 400:
                raise RuntimeError(response.read())
            return response.read()

    def job_seconds(self, archive: bytes) -> float:
        """From sending the zip to holding the zip of results."""
        start = time.perf_counter()
        job = f"/v1/jobs/{json.loads(self.ask('/v1/jobs', archive))['id']}"
        self.ask(f"{job}/events")
        self.ask(f"{job}/results.zip")
        seconds = time.perf_counter() - start
        ended = json.loads(self.ask(job))
        if ended["done"] != ended["total"]:
            raise RuntimeError(f"sections failed: {ended}")
        return seconds

    def megabytes(self) -> float:
        family = [
            p for parent in self.processes for p in (parent, *parent.children(recursive=True))
        ]
        return sum(process.memory_info().rss for process in family) / 1e6


@contextmanager
def _service(embedded: int, separate: int = 0) -> Iterator[_Service]:
    """A server with `embedded` processes for jobs, and `separate` workers of one process each."""
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())

        def start(*arguments: str) -> Any:
            process = psutil.Popen(
                [pairwright_command(), *arguments],
                cwd=folder,
                env=os.environ | {"PAIRWRIGHT_LOG_LEVEL": "warning"},
                stdout=subprocess.PIPE,
            )
            stack.enter_context(process)
            stack.callback(process.terminate)
            return process

        server = start("serve", "--port", "0", "--workers", str(embedded))
        port = int(re.findall(rb":(\d+) ", server.stdout.readline())[0])
        service = _Service(
            port, [server, *(start("worker", "--workers", "1") for _ in range(separate))]
        )
        while f"pairwright_workers {bool(embedded) + separate}.0".encode() not in service.ask(
            "/metrics"
        ):
            time.sleep(0.1)
        yield service


@contextmanager
def _folder(files: dict[str, bytes]) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as name:
        for file, data in files.items():
            Path(name, file).write_bytes(data)
        yield Path(name)


def _batch_seconds(folder: Path) -> float:
    try:
        return process_seconds([pairwright_command(), "batch", folder, "--out", folder / "out"], 1)
    except subprocess.CalledProcessError as error:
        raise RuntimeError(f"batch failed: {error.stderr.decode()[-2000:]}") from None


def _job_rates(events: Sequence[bytes], sections: int) -> Iterator[Figure]:
    """Each job is its server's first, so it pays for starting its processes, as a batch does."""
    files = _named(events, sections)
    with _folder(files) as folder:
        batch = sections / _batch_seconds(folder)
    cases = [("all cores", cores(), 0), ("one worker", 0, 1), ("two workers", 0, 2)]
    for case, embedded, separate in cases:
        with _service(embedded, separate) as service:
            rate = sections / service.job_seconds(_zipped(files))
        peer = ("pairwright batch", batch) if embedded else ("", None)
        yield Figure(_TOPIC, f"job of {sections:,} sections, {case}", rate, "sections/s", 50, *peer)


def _batch_rate(sections: int) -> Figure:
    """bbpPairings is run once for each file, on all cores too."""
    with _folder(_named(_events(150), sections)) as folder:
        commands = [[bbp(), "--dutch", file, "-p"] for file in folder.iterdir()]
        ours, theirs = sections / _batch_seconds(folder), None
        if bbp():
            start = time.perf_counter()
            with ThreadPoolExecutor(cores()) as threads:
                list(threads.map(lambda command: process_seconds(command, 1), commands))
            theirs = sections / (time.perf_counter() - start)
    case = f"batch of {sections:,} sections"
    return Figure(_TOPIC, case, ours, "sections/s", 150, "bbpPairings", theirs)


def _client(port: int, events: Sequence[bytes], until: float) -> list[tuple[int, float]]:
    answers = []
    with closing(http.client.HTTPConnection("127.0.0.1", port)) as connection:
        for turn in count():
            if (start := time.perf_counter()) > until:
                break
            connection.request("POST", "/v1/pair", events[turn % len(events)])
            response = connection.getresponse()
            response.read()
            answers.append((response.status, time.perf_counter() - start))
    return answers


def _under_load(events: Sequence[bytes], seconds: float) -> Iterator[Figure]:
    with _service(0) as service, ThreadPoolExecutor(_CLIENTS) as threads:
        service.ask("/v1/pair", events[0])  # Start-up is not what is measured here.
        until = time.perf_counter() + seconds
        runs = threads.map(lambda _: _client(service.port, events, until), range(_CLIENTS))
        answers = [answer for run in runs for answer in run]
    percentiles = statistics.quantiles([took for _, took in answers], n=100)
    case = f"{_CLIENTS} clients on /v1/pair for {seconds:g} s"
    yield Figure(_TOPIC, case, len(answers) / seconds, "requests/s", 50)
    yield Figure(_TOPIC, f"{case}, p50", percentiles[49], players=50)
    yield Figure(_TOPIC, f"{case}, p99", percentiles[98], players=50)
    yield Figure(_TOPIC, f"{case}, errors", sum(status != 200 for status, _ in answers), "", 50)


def _memory(events: Sequence[bytes], sections: int) -> Iterator[Figure]:
    """Of the server and all its processes, over ten jobs in a row."""
    archive = _zipped(_named(events, sections))
    with _service(cores()) as service:
        for jobs in range(1, 11):
            service.job_seconds(archive)
            if jobs in (1, 5, 10):
                case = f"memory after {jobs * sections:,} sections"
                yield Figure(_TOPIC, case, service.megabytes(), "MB", 50)


def measure(scale: float = 1) -> list[Figure]:
    events, sections = _events(50), round(1000 * scale)
    return [
        *_job_rates(events, sections),
        _batch_rate(round(200 * scale)),
        *_under_load(events, 60 * scale),
        *_memory(events, sections),
    ]


if __name__ == "__main__":
    report(measure(*map(float, sys.argv[1:])))
