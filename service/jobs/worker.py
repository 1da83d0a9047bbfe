"""Takes chunks from the queue, and takes over those of workers that have died."""

import logging
import signal
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import timedelta

import sqlalchemy as sa
from dbos import DBOS, DBOSPortableJSONSerializer, WorkflowStatus

from pairwright.service.jobs import deliveries, roster
from pairwright.service.jobs.chunk import record, run_chunk
from pairwright.service.jobs.queue import (
    APPLICATION,
    QUEUE,
    VERSION,
    WEBHOOK_QUEUE,
    WEBHOOK_WORKFLOW,
    WORKFLOW,
    Queues,
)
from pairwright.service.jobs.tables import jobs
from pairwright.service.logs import fields, log_to_stderr
from pairwright.service.refusals import ShuttingDown
from pairwright.service.runner import Runner, WorkerCrashed
from pairwright.service.settings import Settings
from pairwright.service.store.database import Store
from pairwright.service.store.schema import new_id, now
from pairwright.service.warm_up import warm_up

log = logging.getLogger(__name__)

_POLL_SECONDS = 0.2
_SWEEP_SECONDS = 1
_RECOVERIES = 5
_SENDERS = 8
_GIVEN_UP = "MAX_RECOVERY_ATTEMPTS_EXCEEDED"


class Worker:
    """DBOS is a singleton, so a process can run only one of these at a time."""

    def __init__(self, store: Store, settings: Settings) -> None:
        # New at each start: a worker that comes back is treated as one that never does.
        self.id = new_id()
        self._store = store
        self._settings = settings
        self._queue = Queues(store)
        self._runner = Runner(settings.workers, settings.max_solve_seconds, warm_up=warm_up)
        self._stopping = threading.Event()
        self._chores: list[threading.Thread] = []

    def start(self) -> None:
        self._beat()
        DBOS(
            config={
                "name": APPLICATION,
                "application_version": VERSION,
                "executor_id": self.id,
                "system_database_engine": self._store.engine,
                "serializer": DBOSPortableJSONSerializer(),
                "run_migrations": False,
                "use_listen_notify": False,  # Nothing waits for a message, and PgBouncer has none.
                "log_level": "WARNING",
            }
        )

        # It has no steps to checkpoint: the outcomes already saved are its progress.
        @DBOS.workflow(name=WORKFLOW, max_recovery_attempts=_RECOVERIES)
        def workflow(job: str, chunk: list[int]) -> None:
            self._run(job, chunk)

        @DBOS.workflow(name=WEBHOOK_WORKFLOW)
        def deliver(id: str, attempts: int) -> None:
            deliveries.deliver(self._store, id, attempts)
            if not self._stopping.is_set():
                DBOS.wake_queue(WEBHOOK_QUEUE)

        DBOS.launch()
        DBOS.register_queue(WEBHOOK_QUEUE, worker_concurrency=_SENDERS, on_conflict="always_update")
        self._size_queue()
        self._repeat(self._beat, roster.BEAT_SECONDS)
        self._repeat(self._sweep, _SWEEP_SECONDS)
        log.info("worker started", extra=fields(worker=self.id, processes=self._settings.workers))

    def stop(self) -> None:
        """Save what is finished, and leave the rest to the next worker."""
        self._stopping.set()
        for chore in self._chores:
            chore.join()
        DBOS.destroy(destroy_registry=True)
        self._runner.close()
        with suppress(sa.exc.DBAPIError):
            self._queue.hand_back(self.id)
            roster.leave(self._store, self.id)
        log.info("worker stopped", extra=fields(worker=self.id))

    def _run(self, job: str, chunk: list[int]) -> None:
        try:
            run_chunk(self._store, self._runner, job, chunk)
        except ShuttingDown:
            # Past DBOS's `except Exception`, so that the workflow stays pending and is handed back.
            raise SystemExit from None
        if not self._stopping.is_set():
            DBOS.wake_queue(QUEUE)

    def _repeat(self, chore: Callable[[], None], seconds: float) -> None:
        def loop() -> None:
            while not self._stopping.wait(seconds):
                try:
                    chore()
                except Exception:
                    log.exception("upkeep failed, and will be tried again")

        self._chores.append(threading.Thread(target=loop, daemon=True))
        self._chores[-1].start()

    def _beat(self) -> None:
        roster.beat(self._store, self.id, self._settings.workers)

    def _sweep(self) -> None:
        self._recover_from_the_dead()
        self._clear_ended_workflows()
        self._size_queue()
        self._forget_old_jobs()
        deliveries.queue_due(self._store, self._queue)
        DBOS.wake_queue(WEBHOOK_QUEUE)
        deliveries.forget_old(self._store, timedelta(days=self._settings.retention_days))

    def _size_queue(self) -> None:
        """DBOS has one limit for all workers, so it is set for the largest.

        Two chunks a process keep it busy while one of them waits for the database.
        """
        with self._store.reading() as connection:
            chunks = 2 * max(roster.living(connection).values(), default=self._settings.workers)
        queue = DBOS.retrieve_queue(QUEUE)
        if not queue or queue.worker_concurrency != chunks:
            DBOS.register_queue(
                QUEUE,
                worker_concurrency=chunks,
                polling_interval_sec=_POLL_SECONDS,
                on_conflict="always_update",
            )

    def _recover_from_the_dead(self) -> None:
        running = DBOS.list_workflows(status="PENDING", load_input=False, load_output=False)
        with self._store.reading() as connection:
            alive = {self.id, *roster.living(connection)}
        dead = sorted({workflow.executor_id or "" for workflow in running} - alive)
        if dead:
            log.warning("taking over from stopped workers", extra=fields(workers=dead))
            DBOS.recover_workflows(dead)

    def _clear_ended_workflows(self) -> None:
        for workflow in DBOS.list_workflows(status=["ERROR", _GIVEN_UP], load_output=False):
            if workflow.name == WORKFLOW:
                self._queue_again(workflow)
            DBOS.delete_workflow(workflow.workflow_id)
        done = DBOS.list_workflows(status="SUCCESS", load_input=False, load_output=False, limit=500)
        if done:
            DBOS.delete_workflows([workflow.workflow_id for workflow in done])

    def _queue_again(self, workflow: WorkflowStatus) -> None:
        """An error is the database's, and passes. Workers that keep dying may be a section's doing.

        So a chunk that DBOS gives up is split, and a section is failed only if it does so alone.
        """
        assert workflow.input
        job, chunk = workflow.input["args"]
        if workflow.status == _GIVEN_UP and len(chunk) == 1:
            record(self._store, job, {chunk[0]: WorkerCrashed()})
            return
        parts = [[position] for position in chunk] if workflow.status == _GIVEN_UP else [chunk]
        with self._store.writing() as connection:
            for part in parts:
                self._queue.add(connection, job, part)

    def _forget_old_jobs(self) -> None:
        is_old = jobs.c.finished_at < now() - timedelta(days=self._settings.retention_days)
        with self._store.reading() as connection:
            old = connection.scalars(sa.select(jobs.c.id).where(is_old).limit(20)).all()
        for id in old:
            with self._store.writing() as connection:
                connection.execute(jobs.delete().where(jobs.c.id == id, is_old))


def run_worker(settings: Settings) -> None:
    """Work until interrupted or told to terminate."""
    log_to_stderr(settings)
    asked_to_stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: asked_to_stop.set())
    with closing(Store(settings.database)) as store:
        worker = Worker(store, settings)
        try:
            worker.start()
            # On Windows, a wait without a limit cannot be interrupted.
            while not asked_to_stop.wait(0.5):
                pass
        finally:
            worker.stop()
