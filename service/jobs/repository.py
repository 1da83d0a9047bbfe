"""What a caller can do with jobs. Routes and the console both come here."""

import logging
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import sqlalchemy as sa

from pairwright.model.notices import Refusal
from pairwright.service.file_names import unique_stems
from pairwright.service.jobs.inputs import EmptyJob, Section, Submission
from pairwright.service.jobs.queue import Queues
from pairwright.service.jobs.tables import jobs, outcomes, sections
from pairwright.service.jobs.views import Job, JobPage
from pairwright.service.logs import fields
from pairwright.service.refusals import TryLater
from pairwright.service.settings import Settings
from pairwright.service.store.database import Store
from pairwright.service.store.receipts import KeyReused
from pairwright.service.store.schema import new_id, now
from pairwright.service.tasks import parse_options, task_named
from pairwright.service.webhooks.messages import JobFinished, JobNews
from pairwright.service.webhooks.outbox import announce

log = logging.getLogger(__name__)


class NoSuchJob(Refusal):
    code = "no-such-job"
    message = "You have no job {id!r}. It may have been deleted, or been kept its full time."
    kind = "missing"


class QueueFull(TryLater):
    code = "queue-full"
    message = "No more than {limit} sections may wait at once. Try again when some have finished."


class Jobs:
    """Each method acts only on the owner's jobs, and raises `NoSuchJob` for any other."""

    def __init__(self, store: Store, settings: Settings) -> None:
        self._store = store
        self._settings = settings
        self._queue = Queues(store)

    def submit(self, owner: str, submission: Submission, idempotency_key: str | None = None) -> Job:
        """Store and queue a job in one transaction: once this returns, it cannot be lost."""
        task = submission.task or "pair"
        options = parse_options(task, submission.options).model_dump(exclude_unset=True)
        if not submission.sections:
            if task_named(task).needs_file:
                raise EmptyJob
            submission = replace(submission, sections=[Section(task, task, b"")])
        fingerprint = replace(submission, task=task, options=options).fingerprint()
        id, total = new_id(), len(submission.sections)
        rows = _section_rows(id, submission)
        with self._store.writing(lock="queue") as connection:
            if earlier := _earlier_job(connection, owner, idempotency_key, fingerprint):
                return earlier
            connection.execute(
                jobs.insert().values(
                    id=id,
                    owner=owner,
                    name=submission.shown_name,
                    idempotency_key=idempotency_key,
                    fingerprint=fingerprint,
                    task=task,
                    options=options,
                    status="queued",
                    total=total,
                    created_at=now(),
                )
            )
            self._check_room(connection)
            connection.execute(sections.insert(), rows)
            self._queue.add_pending(connection, id)
            job = find_job(connection, owner, id)
        log.info("job accepted", extra=fields(job=id, task=task, sections=total))
        return job

    def get(self, owner: str, id: str) -> Job:
        with self._store.reading() as connection:
            return find_job(connection, owner, id)

    def page(self, owner: str, offset: int = 0, limit: int = 100) -> JobPage:
        query = jobs.select().where(jobs.c.owner == owner)
        query = query.order_by(jobs.c.created_at.desc(), jobs.c.id).offset(offset).limit(limit + 1)
        with self._store.reading() as connection:
            found = [Job(**row) for row in connection.execute(query).mappings()]
        return JobPage(jobs=found[:limit], next=offset + limit if found[limit:] else None)

    def cancel(self, owner: str, id: str) -> Job:
        """Results so far are kept, and no more are added. A finished job stays as it is."""
        with self._store.writing(lock=job_lock(id)) as connection:
            if not find_job(connection, owner, id).is_finished:
                update_job(connection, id, status="cancelled", finished_at=now())
            return find_job(connection, owner, id)

    def retry(self, owner: str, id: str) -> Job:
        """Run again the sections that failed or were cancelled. The others keep their results."""
        with self._store.writing(lock=job_lock(id)) as connection:
            job = find_job(connection, owner, id)
            if not job.failed and job.status != "cancelled":
                return job
            connection.execute(outcomes.delete().where(outcomes.c.job_id == id, outcomes.c.failed))
            status = "queued" if job.is_finished else job.status
            update_job(connection, id, status=status, failed=0, finished_at=None)
            self._check_room(connection)
            self._queue.add_pending(connection, id)
            return find_job(connection, owner, id)

    def delete(self, owner: str, id: str) -> None:
        with self._store.writing(lock=job_lock(id)) as connection:
            find_job(connection, owner, id)
            connection.execute(jobs.delete().where(jobs.c.id == id))

    def _check_room(self, connection: sa.Connection) -> None:
        if waiting_sections(connection) > self._settings.max_queued_sections:
            raise QueueFull(limit=self._settings.max_queued_sections)


def _section_rows(job: str, submission: Submission) -> list[Mapping[str, Any]]:
    stems = unique_stems([section.stem for section in submission.sections])
    return [
        {**section._asdict(), "job_id": job, "position": position, "stem": stems[position]}
        for position, section in enumerate(submission.sections)
    ]


def _earlier_job(
    connection: sa.Connection, owner: str, key: str | None, fingerprint: str
) -> Job | None:
    query = jobs.select().where(jobs.c.owner == owner, jobs.c.idempotency_key == key)
    row = None if key is None else connection.execute(query).mappings().first()
    if row and row["fingerprint"] != fingerprint:
        raise KeyReused(id=row["id"])
    return Job(**row) if row else None


def find_job(connection: sa.Connection, owner: str, id: str) -> Job:
    query = jobs.select().where(jobs.c.id == id, jobs.c.owner == owner)
    if row := connection.execute(query).mappings().first():
        return Job(**row)
    raise NoSuchJob(id=id[:64])


def update_job(connection: sa.Connection, id: str, **values: Any) -> None:
    connection.execute(jobs.update().where(jobs.c.id == id).values(values))
    if values.get("finished_at"):
        row = connection.execute(jobs.select().where(jobs.c.id == id)).mappings().one()
        announce(connection, row["owner"], [JobFinished(data=JobNews(**row))])


def job_lock(id: str) -> str:
    return f"job:{id}"


def waiting_sections(connection: sa.Connection) -> int:
    waiting = sa.func.sum(jobs.c.total - jobs.c.done - jobs.c.failed)
    return connection.scalar(sa.select(waiting).where(jobs.c.finished_at.is_(None))) or 0
