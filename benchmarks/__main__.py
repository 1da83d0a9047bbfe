"""Runs every benchmark, then rewrites the table and the plot of docs/performance.md.

    python -m benchmarks [TOPIC...]

Each topic's figures are kept under build/figures, so one topic can be measured again alone.
"""

import argparse
import json
import multiprocessing
import re
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict
from importlib import import_module

from benchmarks.harness import ROOT, Figure, markdown, report
from benchmarks.plot import draw

TOPICS = (
    "dutch",
    "dutch_differential",
    "weighted",
    "go",
    "teams",
    "standings",
    "analysis",
    "service",
    "console",
)
KEPT = ROOT / "build" / "figures"
PAGE = ROOT / "docs" / "performance.md"
TABLE = re.compile(r"^\| Topic \|.*?\n(?!\|)", re.DOTALL | re.MULTILINE)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("topics", nargs="*", metavar="TOPIC", help=", ".join(TOPICS))
    topics = parser.parse_args().topics or TOPICS
    if unknown := set(topics).difference(TOPICS):
        parser.error(f"no such topic: {', '.join(unknown)}")
    KEPT.mkdir(parents=True, exist_ok=True)
    for topic in topics:
        # A fresh process, so that no topic inherits another's memory or warm caches.
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            figures = pool.submit(import_module(f"benchmarks.{topic}").measure).result()
        report(figures)
        (KEPT / f"{topic}.json").write_text(json.dumps(list(map(asdict, figures))), "utf-8")
    files = [KEPT / f"{topic}.json" for topic in TOPICS]
    if all(file.exists() for file in files):
        figures = [Figure(**fields) for file in files for fields in json.loads(file.read_bytes())]
        page = TABLE.sub(lambda _: markdown(figures), PAGE.read_text("utf-8"), count=1)
        PAGE.write_text(page, "utf-8", newline="\n")
        draw(figures, ROOT / "docs" / "images" / "speed.png")


if __name__ == "__main__":
    main()
