"""Which workers are alive. DBOS leaves it to the application to notice a dead one."""

from datetime import datetime, timedelta

import sqlalchemy as sa

from pairwright.service.jobs.tables import workers
from pairwright.service.store.database import Store
from pairwright.service.store.schema import now

BEAT_SECONDS = 1.5
_SILENCE = timedelta(seconds=6)


def beat(store: Store, worker: str, processes: int) -> None:
    """Say that this worker is alive, and strike off those that have not."""
    with store.writing(lock="roster") as connection:
        moment = _clock(connection)
        gone = (workers.c.id == worker) | (workers.c.seen_at < moment - _SILENCE)
        connection.execute(workers.delete().where(gone))
        connection.execute(workers.insert().values(id=worker, processes=processes, seen_at=moment))


def leave(store: Store, worker: str) -> None:
    with store.writing(lock="roster") as connection:
        connection.execute(workers.delete().where(workers.c.id == worker))


def living(connection: sa.Connection) -> dict[str, int]:
    """The number of processes of each worker."""
    query = workers.select().where(workers.c.seen_at >= _clock(connection) - _SILENCE)
    return {row.id: row.processes for row in connection.execute(query)}


def _clock(connection: sa.Connection) -> datetime:
    """Machines' clocks differ, so all go by the database's. SQLite is on one machine."""
    if connection.dialect.name == "sqlite":
        return now()
    moment: datetime = connection.execute(sa.select(sa.func.clock_timestamp())).scalar_one()
    return moment
