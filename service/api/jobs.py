"""Routes for jobs."""

import asyncio
import time
from collections.abc import AsyncIterator
from typing import Annotated, Literal, cast

from fastapi import APIRouter, Depends, Header, Path, Query, Request, Response
from fastapi.responses import StreamingResponse
from fastapi.sse import format_sse_event
from starlette.concurrency import run_in_threadpool

from pairwright.service.api.answers import file_answer
from pairwright.service.api.job_requests import described, read_submission
from pairwright.service.jobs.repository import Jobs, NoSuchJob
from pairwright.service.jobs.results import Order, result_page
from pairwright.service.jobs.views import Job, JobPage, ResultPage
from pairwright.service.web.dependencies import Owner, RunnerDep, SettingsDep, StoreDep
from pairwright.service.web.downloads import job_result, job_zip

router = APIRouter(prefix="/v1/jobs", tags=["Jobs"])

_LARGEST = 2**31 - 2
_WATCH_SECONDS = 0.25
_KEEP_ALIVE_SECONDS = 15


async def _jobs(request: Request) -> Jobs:
    return cast(Jobs, request.app.state.jobs)


JobsDep = Annotated[Jobs, Depends(_jobs)]
Cursor = Annotated[int, Query(ge=0, le=_LARGEST)]
Limit = Annotated[int, Query(ge=1, le=1000)]


@router.post("", status_code=202, operation_id="submit_job", openapi_extra=described())
async def submit_job(
    request: Request,
    response: Response,
    owner: Owner,
    jobs: JobsDep,
    settings: SettingsDep,
    runner: RunnerDep,
    idempotency_key: Annotated[
        str, Header(max_length=255, description="Sent again, it gives the same job.")
    ] = "",
) -> Job:
    """Run one task on many sections, sent as documents, as files or as a zip."""
    submission = await read_submission(request, settings, runner)
    job = await run_in_threadpool(jobs.submit, owner, submission, idempotency_key or None)
    response.headers["Location"] = f"{router.prefix}/{job.id}"
    return job


@router.get("", operation_id="list_jobs")
def list_jobs(owner: Owner, jobs: JobsDep, offset: Cursor = 0, limit: Limit = 100) -> JobPage:
    return jobs.page(owner, offset, limit)


@router.get("/{id}", operation_id="get_job")
def get_job(id: str, owner: Owner, jobs: JobsDep) -> Job:
    return jobs.get(owner, id)


@router.delete("/{id}", status_code=204, operation_id="delete_job")
def delete_job(id: str, owner: Owner, jobs: JobsDep) -> None:
    """Stop the job, and remove it with its results."""
    jobs.delete(owner, id)


@router.post("/{id}/cancel", operation_id="cancel_job")
def cancel_job(id: str, owner: Owner, jobs: JobsDep) -> Job:
    """Stop the job and keep its results so far. A finished job stays as it is."""
    return jobs.cancel(owner, id)


@router.post("/{id}/retry", status_code=202, operation_id="retry_job")
def retry_job(id: str, owner: Owner, jobs: JobsDep) -> Job:
    """Run again the sections that failed or were cancelled. The others keep their results."""
    return jobs.retry(owner, id)


@router.get("/{id}/results", operation_id="list_results")
def list_results(
    id: str,
    owner: Owner,
    store: StoreDep,
    order: Order = "index",
    status: Literal["done", "failed", "warned"] | None = None,
    cursor: Cursor = 0,
    limit: Limit = 100,
) -> ResultPage:
    """By `index`, every section. By `finished`, each once as it finishes, until `next` is null."""
    return result_page(store, owner, id, order=order, status=status, cursor=cursor, limit=limit)


@router.get(
    "/{id}/results/{index}",
    operation_id="get_result",
    response_class=Response,
    responses=file_answer("The file that the task gave."),
)
def get_result(
    id: str, index: Annotated[int, Path(ge=0, le=_LARGEST)], owner: Owner, store: StoreDep
) -> Response:
    return job_result(store, owner, id, index)


@router.get(
    "/{id}/results.zip",
    operation_id="download_results",
    response_class=Response,
    responses=file_answer("A zip with a file for each section."),
)
def download_results(id: str, owner: Owner, store: StoreDep) -> Response:
    """The sections finished so far. One that failed is `<stem>.error.json`."""
    return job_zip(store, owner, id)


@router.get(
    "/{id}/events",
    operation_id="watch_job",
    response_class=Response,
    responses={
        200: {
            "description": "Server-sent events.",
            "content": {"text/event-stream": {}},
        }
    },
)
def watch_job(id: str, request: Request, owner: Owner, jobs: JobsDep) -> Response:
    """A `progress` event now and at each change, and `end` when finished. Each holds the job."""
    events = _events(request, jobs, owner, jobs.get(owner, id))
    headers = {"Cache-Control": "no-cache", "X-Accel-Buffering": "no"}
    return StreamingResponse(events, media_type="text/event-stream", headers=headers)


async def _events(request: Request, jobs: Jobs, owner: str, job: Job) -> AsyncIterator[bytes]:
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
            job = await run_in_threadpool(jobs.get, owner, job.id)
        except NoSuchJob:
            return
