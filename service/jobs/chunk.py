"""Works through one chunk of a job. Running it twice, even at once, changes nothing."""

import json
import logging
import time
from concurrent.futures import Future, wait
from typing import Any

import sqlalchemy as sa

from pairwright.model.notices import Refusal
from pairwright.model.version import VERSION
from pairwright.service.jobs.repository import job_lock, update_job
from pairwright.service.jobs.tables import jobs, outcomes, sections, sections_with_outcomes
from pairwright.service.jobs.views import Failure
from pairwright.service.logs import fields
from pairwright.service.refusals import InternalError, ShuttingDown
from pairwright.service.runner import Runner
from pairwright.service.store.database import Store
from pairwright.service.store.schema import now
from pairwright.service.tasks import Output, run_task

log = logging.getLogger(__name__)

# Outcomes are saved together, since a commit takes as long as a small section.
_SAVE_SECONDS = 0.5


def run_chunk(store: Store, runner: Runner, id: str, positions: list[int]) -> None:
    with store.reading() as connection:
        job = _open_job(connection, id)
        if not job:
            return
        pending = connection.execute(
            sa.select(sections.c.position, sections.c.data)
            .select_from(sections_with_outcomes)
            .where(sections.c.job_id == id, sections.c.position.in_(positions))
            .where(outcomes.c.sequence.is_(None))
            .order_by(sections.c.position)
        ).all()
    if job.status == "queued":
        record(store, id, {})
    finished: dict[int, Output | Refusal] = {}
    due = time.monotonic() + _SAVE_SECONDS
    try:
        for position, data in pending:
            future = runner.submit(run_task, job.task, data, job.options)
            while not wait([future], due - time.monotonic()).done:
                is_wanted = record(store, id, finished) if finished else _is_open(store, id)
                finished, due = {}, time.monotonic() + _SAVE_SECONDS
                if not is_wanted:
                    runner.abandon(future)
                    return
            finished[position] = _outcome(future, id, position)
    finally:
        if finished:
            record(store, id, finished)


def _outcome(future: Future[Output], job: str, position: int) -> Output | Refusal:
    try:
        return future.result()
    except ShuttingDown:
        raise
    except Refusal as refusal:
        return refusal
    except Exception:
        log.exception("section broke", extra=fields(job=job, section=position))
        return InternalError()


def record(store: Store, id: str, finished: dict[int, Output | Refusal]) -> bool:
    """Save outcomes for those sections that have none. False if the job no longer wants any."""
    with store.writing(lock=job_lock(id)) as connection:
        job = _open_job(connection, id)
        if not job:
            return False
        saved = sa.select(outcomes.c.position).where(
            outcomes.c.job_id == id, outcomes.c.position.in_(finished)
        )
        new = sorted(finished.keys() - set(connection.scalars(saved)))
        rows = [
            {"job_id": id, "position": position, "sequence": sequence, **_row(finished[position])}
            for sequence, position in enumerate(new, start=job.last_sequence + 1)
        ]
        if rows:
            connection.execute(outcomes.insert(), rows)
        failed = job.failed + sum(row["failed"] for row in rows)
        ended = job.done + job.failed + len(rows)
        update_job(
            connection,
            id,
            done=ended - failed,
            failed=failed,
            version=VERSION,
            warned=job.warned + sum(bool(row["warnings"]) for row in rows),
            last_sequence=job.last_sequence + len(rows),
            status="done" if ended == job.total else "running",
            finished_at=now() if ended == job.total else None,
        )
    if ended == job.total:
        log.info("job done", extra=fields(job=id, done=ended - failed, failed=failed))
    return True


def _row(outcome: Output | Refusal) -> dict[str, Any]:
    failed = isinstance(outcome, Refusal)
    if isinstance(outcome, Refusal):
        # A message may quote a lone surrogate from its input, which UTF-8 cannot hold.
        text = json.dumps(Failure.of(outcome).model_dump(), ensure_ascii=False, indent=2)
        outcome = Output(text.encode(errors="replace"), "application/json", ".error.json", ok=False)
    return {
        "failed": failed,
        "ok": outcome.ok,
        "media_type": outcome.media_type,
        "suffix": outcome.suffix,
        "warnings": [warning.model_dump() for warning in outcome.warnings],
        "data": outcome.data,
    }


def _open_job(connection: sa.Connection, id: str) -> sa.Row[Any] | None:
    query = jobs.select().where(jobs.c.id == id, jobs.c.finished_at.is_(None))
    return connection.execute(query).first()


def _is_open(store: Store, id: str) -> bool:
    with store.reading() as connection:
        return _open_job(connection, id) is not None
