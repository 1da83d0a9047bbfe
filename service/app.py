"""Puts the HTTP service together."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from importlib import import_module
from pkgutil import iter_modules

from anyio.to_thread import current_default_thread_limiter
from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from pairwright.model.version import VERSION
from pairwright.service import api
from pairwright.service.api.idempotency import Idempotent
from pairwright.service.api.reference import add_reference
from pairwright.service.console.app import add_console
from pairwright.service.jobs.repository import Jobs
from pairwright.service.jobs.worker import Worker
from pairwright.service.runner import Runner
from pairwright.service.settings import Settings
from pairwright.service.store.database import Store
from pairwright.service.warm_up import warm_up
from pairwright.service.web.guard import Guard
from pairwright.service.web.observing import Metrics, Observer
from pairwright.service.web.problems import METHODS, answer_with_problems

# Windows' registry may call a script plain text, which a browser then refuses to run.
_STATIC_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def create_app(settings: Settings) -> FastAPI:
    """The service, on a database that is opened and migrated here."""
    for suffix, media_type in _STATIC_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app = FastAPI(
        title="Pairwright",
        summary="Pairings for chess, Go and any other game",
        version=VERSION,
        lifespan=_running,
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
        separate_input_output_schemas=False,
    )
    store = Store(settings.database)
    runner = Runner(
        settings.solvers,
        settings.max_solve_seconds,
        max_waiting=settings.max_waiting_requests,
        warm_up=warm_up,
    )
    app.state.settings = settings
    app.state.store = store
    app.state.runner = runner
    app.state.jobs = Jobs(store, settings)
    app.state.metrics = Metrics(store, runner)
    app.state.is_closing = False

    for module in iter_modules(api.__path__, f"{api.__name__}."):
        if router := vars(import_module(module.name)).get("router"):
            app.include_router(router)
    add_console(app)
    add_reference(app, settings)
    answer_with_problems(app, app.state.page_not_found)

    # The last one added meets a request first.
    app.add_middleware(Idempotent, settings=settings, store=store)
    app.add_middleware(Guard, settings=settings, store=store)
    app.add_middleware(Observer, metrics=app.state.metrics)
    if settings.cors_origins:
        app.add_middleware(
            CORSMiddleware,
            allow_origins=settings.cors_origins,
            allow_methods=METHODS,
            allow_headers=["*"],
            expose_headers=["*"],
        )
    app.add_middleware(ProxyHeadersMiddleware, trusted_hosts=list(settings.trusted_proxies))
    return app


@asynccontextmanager
async def _running(app: FastAPI) -> AsyncIterator[None]:
    settings = app.state.settings
    # A route that waits for a solver holds a thread, and must leave the usual number to the rest.
    current_default_thread_limiter().total_tokens += (
        settings.solvers + settings.max_waiting_requests
    )
    async with AsyncExitStack() as stack:
        stack.callback(app.state.store.close)
        stack.callback(app.state.runner.close)
        if settings.workers:
            worker = Worker(app.state.store, settings)
            stack.push_async_callback(asyncio.to_thread, worker.stop)
            # DBOS would run its own coroutines on a loop that it finds running.
            await asyncio.to_thread(worker.start)
        yield
