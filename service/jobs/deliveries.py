"""Sends the outbox's messages, signed, until each is taken or has been tried enough."""

import logging
from contextlib import closing
from datetime import timedelta
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from urllib.parse import urlsplit

import sqlalchemy as sa
from standardwebhooks import Webhook

from pairwright.model.version import VERSION
from pairwright.service.jobs.queue import Queues
from pairwright.service.logs import fields
from pairwright.service.store.database import Store
from pairwright.service.store.keys import is_revoked
from pairwright.service.store.schema import now
from pairwright.service.webhooks.outbox import deliveries, webhooks

log = logging.getLogger(__name__)

# Seconds from each failed attempt to the next.
BACK_OFF = (5, 30, 300, 1800, 2 * 3600, 5 * 3600, 10 * 3600, 24 * 3600)

_ANSWER_SECONDS = 10
# An attempt that the queue has lost, as to a fault of the database, is queued again by then.
_LOST_AFTER = timedelta(minutes=10)


def queue_due(store: Store, queues: Queues) -> None:
    is_due = deliveries.c.due_at <= now()
    due = sa.select(deliveries.c.id, deliveries.c.attempts).where(is_due)
    with store.reading() as connection:
        if not connection.execute(due.limit(1)).first():
            return
    with store.writing(lock="webhooks") as connection:
        for id, attempts in connection.execute(due.order_by(deliveries.c.due_at).limit(200)).all():
            query = deliveries.update().where(deliveries.c.id == id, is_due)
            if connection.execute(query.values(due_at=now() + _LOST_AFTER)).rowcount:
                queues.add_delivery(connection, id, attempts)


def deliver(store: Store, id: str, attempts: int) -> None:
    """Make one attempt, unless another worker has made it."""
    is_this = sa.and_(
        deliveries.c.id == id, deliveries.c.attempts == attempts, deliveries.c.status == "pending"
    )
    query = sa.select(deliveries.c.payload, webhooks).join_from(deliveries, webhooks).where(is_this)
    with store.reading() as connection:
        if not (row := connection.execute(query).first()):
            return
        has_left = is_revoked(connection, row.owner)
    answer = "the key is revoked" if has_left else _post(row.address, row.secret, id, row.payload)
    if isinstance(answer, int) and 200 <= answer < 300:
        status, due_at = "delivered", None
    elif attempts < len(BACK_OFF) and not has_left:
        status, due_at = "pending", now() + timedelta(seconds=BACK_OFF[attempts])
    else:
        status, due_at = "failed", None
    outcome = {"status": status, "due_at": due_at, "last_answer": str(answer)}
    with store.writing() as connection:
        connection.execute(
            deliveries.update().where(is_this).values(**outcome, attempts=attempts + 1)
        )
    level = logging.INFO if status == "delivered" else logging.WARNING
    log.log(level, "webhook", extra=fields(id=id, owner=row.owner, status=status, answer=answer))


def _post(address: str, secret: str, id: str, payload: str) -> int | str:
    """The status, or why there was none. `http.client` follows no redirect."""
    parts, moment = urlsplit(address), now()
    headers = {
        "Content-Type": "application/json",
        "User-Agent": f"Pairwright/{VERSION}",
        "webhook-id": id,
        "webhook-timestamp": str(int(moment.timestamp())),
        "webhook-signature": Webhook(secret).sign(id, moment, payload),
    }
    target = parts._replace(scheme="", netloc="", path=parts.path or "/", fragment="").geturl()
    connect = HTTPSConnection if parts.scheme == "https" else HTTPConnection
    try:
        with closing(connect(parts.netloc, timeout=_ANSWER_SECONDS)) as connection:
            connection.request("POST", target, payload.encode(), headers)
            return connection.getresponse().status
    except (OSError, HTTPException, UnicodeError) as error:
        return getattr(error, "strerror", None) or type(error).__name__


def forget_old(store: Store, kept: timedelta) -> None:
    is_old = (deliveries.c.created_at < now() - kept) & (deliveries.c.status != "pending")
    with store.reading() as connection:
        old = connection.scalars(sa.select(deliveries.c.id).where(is_old).limit(500)).all()
    if old:
        with store.writing() as connection:
            connection.execute(deliveries.delete().where(deliveries.c.id.in_(old), is_old))
