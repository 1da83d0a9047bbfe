"""Puts the console on the service. Every module of `pages` brings its own routes."""

from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

from pairwright.service.console import pages


def add_console(app: FastAPI) -> None:
    for found in iter_modules(pages.__path__, f"{pages.__name__}."):
        app.include_router(import_module(found.name).pages.router, include_in_schema=False)
    # Some installers link a package's files instead of copying them.
    static = StaticFiles(directory=Path(__file__).with_name("static"), follow_symlink=True)
    app.mount("/static", static)
