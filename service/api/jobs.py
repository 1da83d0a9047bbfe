"""Routes for jobs."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import IO, Annotated, Literal, cast

from fastapi import APIRouter, Depends, Header, Path, Query, Request, Response
from fastapi.responses import StreamingResponse
from fastapi.sse import format_sse_event
from starlette.concurrency import run_in_threadpool

from pairwright.service.api.answers import disposition
from pairwright.service.api.dependencies import Owner, RunnerDep, SettingsDep, StoreDep
from pairwright.service.api.job_requests import described, read_submission
from pairwright.service.jobs.desk import JobDesk, NoSuchJob
from pairwright.service.jobs.results import Order, result_file, result_page, write_results_zip
from pairwright.service.jobs.views import Job, JobPage, ResultPage

router = APIRouter(prefix="/v1/jobs", tags=["Jobs"])

_LARGEST = 2**31 - 2
_WATCH_SECONDS = 0.25
_KEEP_ALIVE_SECONDS = 15
_MIB = 1 << 20


async def _desk(request: Request) -> JobDesk:
    return cast(JobDesk, request.app.state.desk)


Desk = Annotated[JobDesk, Depends(_desk)]
Cursor = Annotated[int, Query(ge=0, le=_LARGEST)]
Limit = Annotated[int, Query(ge=1, le=1000)]


@router.post("", status_code=202, operation_id="submit_job", openapi_extra=described())
async def submit_job(
    request: Request,
    response: Response,
    owner: Owner,
    desk: Desk,
    settings: SettingsDep,
    runner: RunnerDep,
    idempotency_key: Annotated[
        str, Header(max_length=255, description="Sent again, it gives the same job.")
    ] = "",
) -> Job:
    """Run one task on many sections, sent as documents, as files or as a zip."""
    submission = await read_submission(request, settings, runner)
    job = await run_in_threadpool(desk.submit, owner, submission, idempotency_key or None)
    response.headers["Location"] = f"{router.prefix}/{job.id}"
    return job


@router.get("", operation_id="list_jobs")
def list_jobs(owner: Owner, desk: Desk, offset: Cursor = 0, limit: Limit = 100) -> JobPage:
    return desk.page(owner, offset, limit)


@router.get("/{id}", operation_id="get_job")
def get_job(id: str, owner: Owner, desk: Desk) -> Job:
    return desk.get(owner, id)


@router.delete("/{id}", status_code=204, operation_id="delete_job")
def delete_job(id: str, owner: Owner, desk: Desk) -> None:
    """Stop the job, and remove it with its results."""
    desk.delete(owner, id)


@router.post("/{id}/cancel", operation_id="cancel_job")
def cancel_job(id: str, owner: Owner, desk: Desk) -> Job:
    """Stop the job and keep its results so far. A finished job stays as it is."""
    return desk.cancel(owner, id)


@router.post("/{id}/retry", status_code=202, operation_id="retry_job")
def retry_job(id: str, owner: Owner, desk: Desk) -> Job:
    """Run again the sections that failed or were cancelled. The others keep their results."""
    return desk.retry(owner, id)


@router.get("/{id}/results", operation_id="list_results")
def list_results(
    id: str,
    owner: Owner,
    store: StoreDep,
    order: Order = "index",
    status: Literal["done", "failed"] | None = None,
    cursor: Cursor = 0,
    limit: Limit = 100,
) -> ResultPage:
    """By `index`, every section. By `finished`, each once as it finishes, until `next` is null."""
    return result_page(store, owner, id, order=order, status=status, cursor=cursor, limit=limit)


@router.get(
    "/{id}/results/{index}",
    operation_id="get_result",
    response_class=Response,
    responses={200: {"description": "The file that the task gave.", "content": {"*/*": {}}}},
)
def get_result(
    id: str, index: Annotated[int, Path(ge=0, le=_LARGEST)], owner: Owner, store: StoreDep
) -> Response:
    stem, file = result_file(store, owner, id, index)
    return Response(file.data, media_type=file.media_type, headers=disposition(stem, file.suffix))


@router.get(
    "/{id}/results.zip",
    operation_id="download_results",
    response_class=Response,
    responses={
        200: {"description": "A file for each section.", "content": {"application/zip": {}}}
    },
)
def download_results(id: str, owner: Owner, store: StoreDep) -> Response:
    """The sections finished so far. One that failed is `<stem>.error.json`."""
    file = SpooledTemporaryFile(8 * _MIB)  # noqa: SIM115  (`_sent` closes it)
    write_results_zip(store, owner, id, file)
    headers = disposition(f"job-{id}", ".zip") | {"Content-Length": str(file.tell())}
    return StreamingResponse(_sent(file), media_type="application/zip", headers=headers)


def _sent(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        yield from iter(partial(file.read, _MIB), b"")


@router.get(
    "/{id}/events",
    operation_id="watch_job",
    response_class=Response,
    responses={200: {"description": "Server-sent events.", "content": {"text/event-stream": {}}}},
)
def watch_job(id: str, request: Request, owner: Owner, desk: Desk) -> Response:
    """A `progress` event now and at each change, and `end` when finished. Each holds the job."""
    events = _events(request, desk, owner, desk.get(owner, id))
    headers = {"Cache-Control": "no-cache", "X-Accel-Buffering": "no"}
    return StreamingResponse(events, media_type="text/event-stream", headers=headers)


async def _events(request: Request, desk: JobDesk, owner: str, job: Job) -> AsyncIterator[bytes]:
    told, told_at = None, 0.0
    while not request.app.state.is_closing:
        # Proxies drop a connection that stays silent.
        if job != told or time.monotonic() > told_at + _KEEP_ALIVE_SECONDS:
            yield format_sse_event(event="progress", data_str=job.model_dump_json())
            told, told_at = job, time.monotonic()
        if job.is_finished:
            yield format_sse_event(event="end", data_str=job.model_dump_json())
            return
        await asyncio.sleep(_WATCH_SECONDS)
        try:
            job = await run_in_threadpool(desk.get, owner, job.id)
        except NoSuchJob:
            return
