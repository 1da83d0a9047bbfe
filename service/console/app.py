"""Puts the console on the service. Every module of `pages` brings its own routes."""

from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

from fastapi import FastAPI, Response
from fastapi.staticfiles import StaticFiles

from pairwright.model.notices import Refusal
from pairwright.service.console import pages
from pairwright.service.console.hall import Hall
from pairwright.service.console.pages.live import NEWS
from pairwright.service.console.routing import Page
from pairwright.service.console.visits import Visit


class NoSuchPage(Refusal):
    code = "no-such-page"
    message = "There is no page at this address. Check it for a typing mistake."
    kind = "missing"


def _nowhere(visit: Visit) -> Response:
    raise NoSuchPage


def add_console(app: FastAPI) -> None:
    for found in iter_modules(pages.__path__, f"{pages.__name__}."):
        app.include_router(import_module(found.name).pages.router, include_in_schema=False)
    # It is asked for hundreds of times a second, so it is tried before every other route.
    app.router.routes.insert(0, NEWS)
    app.state.hall = Hall(app.state.store, app.state.runner)
    app.state.page_not_found = Page(_nowhere, is_public=True).serve
    # Some installers link a package's files instead of copying them.
    static = StaticFiles(directory=Path(__file__).with_name("static"), follow_symlink=True)
    app.mount("/static", static)
