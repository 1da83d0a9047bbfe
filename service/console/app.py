"""Puts the console on the service."""

from pathlib import Path

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

from pairwright.service.console.pages import (
    access,
    comparing,
    creating,
    entry,
    entry_list,
    events,
    explaining,
    files,
    games,
    jobs,
    live,
    repairing,
    rounds,
    rules,
    seeding,
    standings,
)

_MODULES = (
    *(access, events, creating, entry_list, entry, seeding, rounds, games, explaining),
    *(repairing, comparing, standings, rules, files, jobs, live),
)


def add_console(app: FastAPI) -> None:
    for module in _MODULES:
        app.include_router(module.pages.router, include_in_schema=False)
    # Some installers link a package's files instead of copying them.
    static = StaticFiles(directory=Path(__file__).with_name("static"), follow_symlink=True)
    app.mount("/static", static)
