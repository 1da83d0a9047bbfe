"""Proof that a request with an Idempotency-Key was carried out, and the answer that it got."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from pairwright.model.notices import Refusal
from pairwright.service.store.database import Store
from pairwright.service.store.schema import Moment, metadata, now

receipts = sa.Table(
    "receipts",
    metadata,
    sa.Column("owner", sa.String(64), primary_key=True),
    sa.Column("key", sa.String(255), primary_key=True),
    sa.Column("fingerprint", sa.String(64), nullable=False),
    sa.Column("made_at", Moment, nullable=False, index=True),
    sa.Column("event_id", sa.String(24)),
    # The answer follows the change, so these are null for a moment.
    sa.Column("status", sa.Integer),
    sa.Column("headers", sa.JSON),
    sa.Column("body", sa.LargeBinary),
)


class KeyReused(Refusal):
    code = "idempotency-key-reused"
    message = "Another request has had this Idempotency-Key. Use a new key for a new request."


class AlreadyDone(Refusal):
    code = "already-done"
    message = (
        "This request has been carried out once, and its answer was not kept. "
        "Read the event to see the outcome."
    )
    kind = "conflict"


@dataclass
class Receipt:
    owner: str
    key: str
    fingerprint: str
    is_issued: bool = False

    def issue(self, connection: sa.Connection, event_id: str) -> None:
        """In the transaction of the change, which fails if a twin of the request came first."""
        if not (self.is_issued or self._insert(connection, event_id=event_id)):
            raise AlreadyDone(event=event_id)
        self.is_issued = True

    def find(self, store: Store) -> sa.Row[Any] | None:
        with store.reading() as connection:
            row = connection.execute(receipts.select().where(self._is_this)).first()
        if row and row.fingerprint != self.fingerprint:
            raise KeyReused
        return row

    def keep(self, store: Store, lasting: timedelta, answer: dict[str, Any]) -> bool:
        """A request that changed nothing gets its receipt only now. False if a twin has it."""
        with store.writing() as connection:
            connection.execute(receipts.delete().where(receipts.c.made_at < now() - lasting))
            if not self.is_issued:
                return self._insert(connection, **answer)
            connection.execute(receipts.update().where(self._is_this).values(answer))
            return True

    @property
    def _is_this(self) -> sa.ColumnElement[bool]:
        return (receipts.c.owner == self.owner) & (receipts.c.key == self.key)

    def _insert(self, connection: sa.Connection, **values: Any) -> bool:
        dialect = sqlite if connection.dialect.name == "sqlite" else postgresql
        own = {"owner": self.owner, "key": self.key, "fingerprint": self.fingerprint}
        query = dialect.insert(receipts).values(**own, made_at=now(), **values)
        query = query.on_conflict_do_nothing().returning(receipts.c.key)
        return connection.execute(query).first() is not None


def forget_answers(connection: sa.Connection, event_id: str) -> None:
    """What was said of an event goes when it does. A late repeat is still not carried out."""
    query = receipts.update().where(receipts.c.event_id == event_id)
    connection.execute(query.values(status=None, body=None))
