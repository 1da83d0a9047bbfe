"""A request id, a log line and metrics for every request, and a problem for every bug."""

import logging
import re
import time
from collections.abc import Iterator

import sqlalchemy as sa
from prometheus_client import CollectorRegistry, Counter, Histogram, Metric, ProcessCollector
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pairwright.model.version import VERSION
from pairwright.service.jobs import roster
from pairwright.service.jobs.repository import waiting_sections
from pairwright.service.jobs.tables import jobs
from pairwright.service.logs import fields, request_id
from pairwright.service.refusals import DatabaseUnavailable, InternalError
from pairwright.service.runner import Runner
from pairwright.service.store.database import Store
from pairwright.service.store.schema import new_id
from pairwright.service.web.problems import METHODS, problem_response

log = logging.getLogger(__name__)

_REQUEST_ID = re.compile(r"[A-Za-z0-9._-]{1,64}")
_POLLED = ("/healthz", "/readyz", "/metrics")
_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 120)


class Metrics(Collector):
    """Requests are counted for this server. Jobs and workers are those of the whole database."""

    def __init__(self, store: Store, runner: Runner) -> None:
        self._store = store
        self._runner = runner
        self.registry = CollectorRegistry()
        self.requests = Counter(
            "pairwright_requests",
            "Requests answered",
            ["method", "route", "status"],
            registry=self.registry,
        )
        self.seconds = Histogram(
            "pairwright_request_seconds",
            "Time to answer a request",
            ["route"],
            buckets=_SECONDS,
            registry=self.registry,
        )
        ProcessCollector(registry=self.registry)
        self.registry.register(self)

    def collect(self) -> Iterator[Metric]:
        yield _gauge("solves_in_hand", "Requests solving or waiting to", self._runner.calls_in_hand)
        with self._store.reading() as connection:
            query = sa.select(jobs.c.status, sa.func.count()).group_by(jobs.c.status)
            counts = dict(connection.execute(query).all())
            waiting, workers = waiting_sections(connection), roster.living(connection)
        yield _gauge("sections_waiting", "Sections of jobs without an outcome yet", waiting)
        yield _gauge("workers", "Workers alive", len(workers))
        by_status = GaugeMetricFamily("pairwright_jobs", "Jobs kept", labels=["status"])
        for status in ("queued", "running", "done", "cancelled"):
            by_status.add_metric([status], counts.get(status, 0))
        yield by_status


def _gauge(name: str, meaning: str, value: int) -> Metric:
    return GaugeMetricFamily(f"pairwright_{name}", meaning, value)


class Observer:
    def __init__(self, app: ASGIApp, metrics: Metrics) -> None:
        self._app = app
        self._metrics = metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        given = Headers(scope=scope).get("x-request-id", "")
        id = given if _REQUEST_ID.fullmatch(given) else new_id()
        status = 0

        async def send_marked(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                headers = MutableHeaders(scope=message)
                headers["X-Request-ID"] = id
                headers["Pairwright-Version"] = VERSION
                headers["X-Content-Type-Options"] = "nosniff"
            await send(message)

        token, start = request_id.set(id), time.perf_counter()
        try:
            await self._app(scope, receive, send_marked)
        except Exception as error:
            log.exception("request broke")
            if status:
                raise
            is_outage = isinstance(error, sa.exc.OperationalError | sa.exc.TimeoutError)
            refusal = DatabaseUnavailable() if is_outage else InternalError()
            await problem_response(refusal)(scope, receive, send_marked)
        finally:
            self._note(scope, status, time.perf_counter() - start)
            request_id.reset(token)

    def _note(self, scope: Scope, status: int, seconds: float) -> None:
        # Labels come from a fixed set, or callers could make the metrics grow without end.
        route = getattr(scope.get("route"), "path", "none")
        method = scope["method"] if scope["method"] in METHODS else "other"
        self._metrics.requests.labels(method, route, status).inc()
        self._metrics.seconds.labels(route).observe(seconds)
        values = fields(
            method=scope["method"],
            path=scope["path"],
            status=status,
            ms=round(seconds * 1000, 1),
            owner=scope.get("state", {}).get("owner"),
        )
        log.log(logging.DEBUG if route in _POLLED else logging.INFO, "request", extra=values)
