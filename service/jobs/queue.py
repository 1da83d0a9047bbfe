"""Puts work on the DBOS queues: webhooks, and sections with a chunk to each workflow.

A workflow costs several commits, which is more than pairing a small section does.
"""

from collections.abc import Iterator, Sequence

import sqlalchemy as sa
from dbos import DBOS, DBOSClient, DBOSPortableJSONSerializer, EnqueueOptions

from pairwright.service.jobs.tables import outcomes, sections, sections_with_outcomes
from pairwright.service.store.database import Store

APPLICATION = "pairwright"
# DBOS runs a workflow only under the version that queued it. Never change this.
VERSION = "1"
QUEUE = "sections"
WORKFLOW = "run_chunk"
WEBHOOK_QUEUE = "webhooks"
WEBHOOK_WORKFLOW = "deliver"

_CHUNK_SECTIONS = 50
_CHUNK_BYTES = 512 * 1024
# A small job is still cut into this many, so that it spreads over the workers.
_FEWEST_CHUNKS = 32


class Queues:
    def __init__(self, store: Store) -> None:
        try:
            DBOS.migrate(store.url.render_as_string(hide_password=False))
        except sa.exc.DBAPIError as error:
            raise store.refusal(error) from None
        self._client = DBOSClient(
            system_database_engine=store.engine,
            application_name=APPLICATION,
            serializer=DBOSPortableJSONSerializer(),
            retry_connection_errors=False,
        )

    def add_pending(self, connection: sa.Connection, job: str) -> None:
        """Queue each section that has no outcome, as part of the caller's transaction."""
        sizes = connection.execute(
            sa.select(sections.c.position, sa.func.length(sections.c.data))
            .select_from(sections_with_outcomes)
            .where(sections.c.job_id == job, outcomes.c.sequence.is_(None))
            .order_by(sections.c.position)
        )
        # Every job's first chunks go before any job's later ones: a long job starves no other.
        for priority, chunk in enumerate(_chunks([tuple(row) for row in sizes]), start=1):
            self.add(connection, job, chunk, priority)

    def add(self, connection: sa.Connection, job: str, chunk: list[int], priority: int = 1) -> None:
        self._client.enqueue_in_transaction(
            connection, _options(QUEUE, WORKFLOW, priority), job, chunk
        )

    def add_delivery(self, connection: sa.Connection, id: str, attempts: int) -> None:
        """First attempts go first, so that an address which is away holds up no other for long."""
        options = _options(WEBHOOK_QUEUE, WEBHOOK_WORKFLOW, attempts + 1)
        self._client.enqueue_in_transaction(connection, options, id, attempts)

    def hand_back(self, worker: str) -> None:
        """Queue again what a worker had begun. DBOS would count it as a worker's death."""
        for queue in (QUEUE, WEBHOOK_QUEUE):
            begun = self._client.list_workflows(
                status="PENDING", executor_id=worker, queue_name=queue, load_input=False
            )
            if begun:
                ids = [workflow.workflow_id for workflow in begun]
                self._client.resume_workflows(ids, queue_name=queue)


def _options(queue: str, workflow: str, priority: int) -> EnqueueOptions:
    return {
        "queue_name": queue,
        "workflow_name": workflow,
        "app_version": VERSION,
        "priority": priority,
    }


def _chunks(sizes: Sequence[tuple[int, int]]) -> Iterator[list[int]]:
    most = min(_CHUNK_SECTIONS, len(sizes) // _FEWEST_CHUNKS)
    chunk: list[int] = []
    held = 0
    for position, size in sizes:
        if chunk and (len(chunk) >= most or held + size > _CHUNK_BYTES):
            yield chunk
            chunk, held = [], 0
        chunk.append(position)
        held += size
    if chunk:
        yield chunk
