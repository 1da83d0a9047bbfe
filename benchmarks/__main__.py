"""Runs every benchmark, and rewrites the table and the plot of docs/performance.md.

    python -m benchmarks [TOPIC...]

A topic replaces only its own rows, so it can be measured again alone. The plot is drawn when
`dutch` and `weighted` are measured together.
"""

import argparse
import multiprocessing
import re
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module

from benchmarks.harness import ROOT, Figure, markdown, report
from benchmarks.plot import draw

TOPICS = (
    "dutch",
    "fide_systems",
    "weighted",
    "rules",
    "cliffs",
    "go",
    "teams",
    "standings",
    "analysis",
    "simulation",
    "rating_lists",
    "service",
    "console",
    "hall",
)
PAGE = ROOT / "docs" / "performance.md"
# The page keeps the rows that a user decides by. The others are only printed.
SHOWN = (
    r"Dutch, warm.*mean round \| (50|150|1,000)|whole process.* 50 |largest field",
    r"auto, (round 6 \| (50|150|1,000|5,000)|memory)",
    r"(rating cap|least travel|few derbies) \| 1,000",
    "Slowest round.*(rounds with|unproved in)",
    "congress, slowest.*standard|200 teams|7 tie-breaks",
    r"batch of|32 clients.*(60 s|p99) \|",
    r"SQLite, loading zipped TXT \||Hall.*save.*median",
)
TABLE = re.compile(r"^\| Topic \|.*?\n(?!\|)", re.DOTALL | re.MULTILINE)


def _by_topic(table: str) -> dict[str, str]:
    """The head's two lines count as topics too, so they stay first."""
    rows: dict[str, str] = {}
    for row in table.splitlines(keepends=True):
        topic = row.split("|")[1]
        rows[topic] = rows.get(topic, "") + row
    return rows


def _rewrite(figures: Sequence[Figure]) -> None:
    shown = re.compile("|".join(SHOWN))
    figures = [figure for figure in figures if shown.search(" | ".join(figure.cells()))]

    def merged(table: re.Match[str]) -> str:
        return "".join((_by_topic(table[0]) | _by_topic(markdown(figures))).values())

    PAGE.write_text(TABLE.sub(merged, PAGE.read_text("utf-8"), count=1), "utf-8", newline="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("topics", nargs="*", metavar="TOPIC", help=", ".join(TOPICS))
    topics = parser.parse_args().topics or TOPICS
    if unknown := set(topics).difference(TOPICS):
        parser.error(f"no such topic: {', '.join(unknown)}")
    measured = []
    for topic in topics:
        # A fresh process, so that no topic inherits another's memory or warm caches.
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            figures = pool.submit(import_module(f"benchmarks.{topic}").measure).result()
        report(figures)
        _rewrite(figures)
        measured += figures
    if {"dutch", "weighted"} <= set(topics):
        draw(measured, ROOT / "docs" / "images" / "speed.png")


if __name__ == "__main__":
    main()
