"""Loading a generated list the size of FIDE's, and looking players up in it.

python -m benchmarks.rating_lists [PLAYERS]

The names are invented. A few are very common, as Kumar and Ivanov are on the real list.
"""

import multiprocessing
import random
import resource
import sys
import time
import zipfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, closing
from itertools import accumulate, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import Figure, report
from tests.service.postgres import postgres_programs, running_postgres
from tests.service.rating_lists import text_lines, xml_lines

TOPIC = "Rating lists"
SYLLABLES = [a + b + c for a in "bdfghjklmnprstvz" for b in "aeiou" for c in ("", "n", "r")]


def _players(count: int):
    rng = random.Random(1)

    def names(size: int) -> list[str]:
        pool = ["".join(rng.choices(SYLLABLES, k=rng.randint(1, 4))).title() for _ in range(size)]
        weights = list(accumulate(1 / (rank + 10) for rank in range(size)))
        return rng.choices(pool, cum_weights=weights, k=count)

    both = sorted(zip(names(count // 3), names(count // 20), strict=True))
    for id, (surname, first) in zip(rng.sample(range(10**5, 10**8), count), both, strict=True):
        rating = rng.randint(1400, 2700) if rng.random() < 0.4 else 0
        k, born = rating and 20, rng.randint(1940, 2020)
        yield str(id), f"{surname}, {first}", "ESP", "M", "", "", rating, k, rating, k, born


def _write(folder: Path, count: int) -> list[str]:
    """Both forms of the list, and what someone might type: every stage of 60 names, and ids."""
    players = list(_players(count))
    for form, lines in (("TXT", text_lines(players)), ("XML", xml_lines(players))):
        with (
            zipfile.ZipFile(folder / form, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
            archive.open("players_list", "w") as file,
        ):
            while chunk := "".join(islice(lines, 10_000)):
                file.write(chunk.encode())
    sample = random.Random(2).sample(players, 60)
    typed = [name[:end] for _, name, *_ in sample for end in range(1, len(name) + 1)]
    return typed + [player[0] for player in sample]


def _load(database: str, path: Path, typed: list[str]) -> tuple[float, float, float, list[float]]:
    from pairwright.model.games import GAMES
    from pairwright.service.registration.rating_lists import RatingLists
    from pairwright.service.store.database import Store

    with closing(Store(database)) as store, path.open("rb") as file:
        lists, start, used = RatingLists(store, "bench"), time.perf_counter(), time.process_time()
        lists.load(file)
        seconds, used = time.perf_counter() - start, time.process_time() - used
        megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        # A database server's time shows only on the clock.
        clock = time.process_time if store.is_sqlite else time.perf_counter
        timings = []
        for text in typed:
            start = clock()
            with lists.searching(GAMES["chess"], "standard") as search:
                search.offers(text)
            timings.append(clock() - start)
    return seconds, used, megabytes, sorted(timings)


def _apart(function, *arguments):
    """In a fresh process, whose peak of memory is its own."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def measure(players: int = 1_900_000) -> list[Figure]:
    figures = []
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        typed = _apart(_write, folder, players)
        cases = [("SQLite", str(folder / "lists.db"), form) for form in ("TXT", "XML")]
        if programs := postgres_programs():
            url = stack.enter_context(running_postgres(programs))
            cases.append(("PostgreSQL", f"{url}/postgres", "TXT"))
        for name, database, form in cases:
            seconds, used, megabytes, timings = _apart(_load, database, folder / form, typed)
            rows = {
                f"loading zipped {form}": (seconds, "s"),
                f"loading zipped {form}, own CPU time": (used, "s"),
                f"loading zipped {form}, peak memory": (megabytes, "MB"),
                f"median look-up after {form}": (timings[len(timings) // 2], "s"),
                f"slowest of {len(timings)} look-ups after {form}": (timings[-1], "s"),
            }
            figures += [
                Figure(TOPIC, f"{name}, {case}", *row, players) for case, row in rows.items()
            ]
    return figures


if __name__ == "__main__":
    report(measure(*map(int, sys.argv[1:])))
