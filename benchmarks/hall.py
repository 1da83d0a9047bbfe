"""A thousand phones poll the public page of a 1,000-player event while its results come in."""

import asyncio
import gzip
import re
import statistics
import time
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

import httpx
import psutil

from benchmarks.harness import Figure, reference, report
from pairwright.exports import read
from tests.service.console.arbiter import token_of
from tests.service.serving import Command

TOPIC = "Hall"
PLAYERS = PHONES = 1000
POLL_SECONDS = 5
RESULTS = 60
"""One a second, after a fifth as many that warm the server up."""
VIEWS = ("pairings", "pairings", "standings", "crosstable")


@dataclass
class _Tally:
    fetched: list[int] = field(default_factory=list)
    """Bytes of each answer that brought a change, headers included."""
    waited: list[float] = field(default_factory=list)
    saving: list[float] = field(default_factory=list)
    memory: list[float] = field(default_factory=list)
    cpu: float = 0
    """The server's own process, in percent of one core."""


def measure() -> list[Figure]:
    event = read((reference() / "dutch-large" / f"open-p{PLAYERS}-r9.trf").read_bytes()).tournament
    with TemporaryDirectory() as folder:
        server = Command(Path(folder, "serve.log"), "serve", "--port", "0", "--workers", "0")
        try:
            with server.client() as client:
                made = client.post("/v1/events", content=event.model_dump_json()).json()
                client.patch(f"/v1/events/{made['id']}", json={"public": True})
                process = psutil.Process(server.process.pid)
                names = [player.name for player in event.players]
                alone, crowded = (
                    asyncio.run(_run(client, process, made, names[:phones]))
                    for phones in (0, PHONES)
                )
        finally:
            server.process.terminate()
            server.process.wait()

    def figure(case: str, value: float, unit: str = "s", without: float | None = None) -> Figure:
        return Figure(TOPIC, case, value, unit, PLAYERS, "no phones" if without else "", without)

    median, ninth = statistics.median, lambda times: statistics.quantiles(times, n=10)[-1]
    third = RESULTS // 3
    return [
        figure("a phone fetches for a change, median", median(crowded.fetched) / 1000, "KB"),
        figure("a phone fetches for a change, most", max(crowded.fetched) / 1000, "KB"),
        figure("a phone waits, median", median(crowded.waited)),
        figure("save a result, median", median(crowded.saving), "s", median(alone.saving)),
        figure("save a result, 9 in 10", ninth(crowded.saving), "s", ninth(alone.saving)),
        figure("server's share of one core", crowded.cpu, "%"),
        figure("server's memory, first third", max(crowded.memory[:third]), "MB"),
        figure("server's memory, last third", max(crowded.memory[-third:]), "MB"),
    ]


async def _run(
    client: httpx.Client, process: psutil.Process, made: dict, names: list[str]
) -> _Tally:
    tally = _Tally()
    phones = [
        asyncio.create_task(_phone(client.base_url, made["id"], number, name, tally))
        for number, name in enumerate(names)
    ]
    process.cpu_percent()
    await asyncio.to_thread(_arbiter, client, process, made, tally, 1 if names else 0.05)
    tally.cpu = process.cpu_percent()
    for phone in phones:
        if phone.done():
            phone.result()
        phone.cancel()
    return tally


def _arbiter(
    client: httpx.Client, process: psutil.Process, made: dict, tally: _Tally, pause: float
) -> None:
    """Changes the last round's results one by one, as the round page does."""
    section = f"/events/{made['id']}/sections/{made['sections'][0]['id']}"
    games = client.get(f"/v1{section}/rounds/9").json()["games"]
    form = {"token": token_of(client), "action": "result"}
    for number, game in enumerate(games[: RESULTS + RESULTS // 5]):
        seen = {name: game[name] for name in ("table", "white", "black")} | {"was": game["result"]}
        typed = form | seen | {"result": "0-1" if game["result"] == "1-0" else "1-0"}
        start = time.perf_counter()
        client.post(f"{section}/rounds/9", data=typed).raise_for_status()
        if number >= RESULTS // 5:
            tally.saving.append(time.perf_counter() - start)
            tally.memory.append(process.memory_info().rss / 1e6)
        time.sleep(pause)


async def _phone(server: httpx.URL, id: str, number: int, name: str, tally: _Tally) -> None:
    """Plain sockets, since an HTTP library would take more of the machine than the server does.

    Every other phone has typed its owner's name. Each poll opens a connection of its own.
    """
    asked = {
        "view": VIEWS[number % 4],
        "page": 1 + number // 8 % 5,
        "name": name * (number // 4 % 2),
    }
    await asyncio.sleep(POLL_SECONDS * number / PHONES)
    while True:
        start = time.perf_counter()
        reader, writer = await asyncio.open_connection(server.host, server.port)
        with closing(writer):
            writer.write(
                f"GET /live/{id}/news?{urlencode(asked)} HTTP/1.1\r\nHost: {server.host}\r\n"
                "Accept-Encoding: gzip\r\nConnection: close\r\n\r\n".encode()
            )
            answer = await reader.read()
        head, _, body = answer.partition(b"\r\n\r\n")
        assert head.startswith((b"HTTP/1.1 200", b"HTTP/1.1 204")), head
        if body:
            asked["seen"] = re.findall(rb'data-version="(\d+)"', gzip.decompress(body))[0].decode()
            tally.fetched.append(len(answer))
        tally.waited.append(time.perf_counter() - start)
        await asyncio.sleep(POLL_SECONDS - tally.waited[-1])


if __name__ == "__main__":
    report(measure())
