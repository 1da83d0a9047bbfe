"""Puts the HTTP service together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import APIRouter, FastAPI

from pairwright.service.api.guard import Guard
from pairwright.service.api.problems import answer_with_problems
from pairwright.service.runner import Runner
from pairwright.service.settings import Settings
from pairwright.service.store.database import Store

ROUTERS: list[APIRouter] = []


def create_app(settings: Settings) -> FastAPI:
    """The service, on a database that is opened and migrated here."""
    app = FastAPI(title="Pairwright", version=version("pairwright"), lifespan=_running)
    app.state.settings = settings
    app.state.store = Store(settings.database)
    app.state.runner = Runner(
        settings.solvers, settings.max_solve_seconds, max_waiting=settings.max_waiting_requests
    )
    for router in ROUTERS:
        app.include_router(router)
    answer_with_problems(app)
    app.add_middleware(Guard, settings=settings, store=app.state.store)
    return app


@asynccontextmanager
async def _running(app: FastAPI) -> AsyncIterator[None]:
    try:
        yield
    finally:
        app.state.runner.close()
        app.state.store.close()
