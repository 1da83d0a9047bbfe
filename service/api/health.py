"""Routes for whatever watches the server."""

import threading
from typing import Literal

from fastapi import APIRouter, Request, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from pydantic import BaseModel

from pairwright.service.refusals import DatabaseUnavailable, ShuttingDown
from pairwright.service.web.dependencies import Owner, StoreDep

router = APIRouter(tags=["Health"])

_PROBING = threading.Lock()


class Health(BaseModel):
    status: Literal["ok"]


@router.head("/healthz", include_in_schema=False)
@router.get("/healthz", operation_id="health", summary="Whether the server is up")
async def health() -> Health:
    return Health(status="ok")


@router.head("/readyz", include_in_schema=False)
@router.get("/readyz", operation_id="readiness", summary="Whether it can take work")
def readiness(request: Request, store: StoreDep) -> Health:
    """503 while the database cannot be written to, or the server is shutting down."""
    state = request.app.state
    if state.is_closing:
        raise ShuttingDown()
    # Anyone may ask, so those who ask at once share one write.
    if _PROBING.acquire(blocking=False):
        try:
            state.can_write = store.can_write()
        finally:
            _PROBING.release()
    if not getattr(state, "can_write", True):
        raise DatabaseUnavailable()
    return Health(status="ok")


@router.get(
    "/metrics",
    operation_id="metrics",
    summary="Prometheus metrics",
    response_class=PlainTextResponse,
)
def metrics(request: Request, _: Owner) -> Response:
    text = generate_latest(request.app.state.metrics.registry)
    return Response(text, media_type=CONTENT_TYPE_PLAIN_0_0_4)
