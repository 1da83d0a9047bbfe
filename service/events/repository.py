"""Keeps events in the database. Each change is one transaction and one line of the log."""

import json
import threading
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

import sqlalchemy as sa
from pydantic import Field

from pairwright.model.document import Part
from pairwright.model.errors import LimitExceeded
from pairwright.model.notices import Notice, Refusal
from pairwright.model.validation import refusing_invalid
from pairwright.service.events.changes import Change, Scope
from pairwright.service.events.differences import Difference, differences, reverted
from pairwright.service.events.event import Event
from pairwright.service.events.snapshots import Snapshot, Snapshots
from pairwright.service.refusals import ServiceRefusal
from pairwright.service.store.database import Store
from pairwright.service.store.schema import Moment, metadata, new_id, now

events = sa.Table(
    "events",
    metadata,
    sa.Column("id", sa.String(24), primary_key=True),
    sa.Column("owner", sa.String(64), nullable=False, index=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("public", sa.Boolean, nullable=False),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("changed_at", Moment, nullable=False),
    sa.Column("content", sa.Text, nullable=False),
)
event_changes = sa.Table(
    "event_changes",
    metadata,
    sa.Column("event_id", sa.ForeignKey("events.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("version", sa.Integer, primary_key=True),
    sa.Column("made_at", Moment, nullable=False),
    sa.Column("action", sa.String(32), nullable=False),
    sa.Column("detail", sa.Text, nullable=False),
    sa.Column("scopes", sa.Text, nullable=False),
    sa.Column("differences", sa.Text, nullable=False),
    sa.Column("undone", sa.Boolean, nullable=False),
)

MAX_EVENT_BYTES = 32 << 20

_NOT_UNDONE = ("create", "undo")
_snapshots = Snapshots()
# Changes to one event wait here, rather than work on a state that is about to be replaced.
_turns = [threading.Lock() for _ in range(64)]


class NoSuchEvent(Refusal):
    code = "no-such-event"
    message = "There is no such event, or it is not yours. Check the id and the key."
    kind = "missing"


class ChangedMeanwhile(ServiceRefusal):
    code = "changed-meanwhile"
    message = "Someone has changed this since you read it. Read it again, then repeat your change."
    kind = "conflict"
    status = 412


class NothingToUndo(Refusal):
    code = "nothing-to-undo"
    message = "The event is as it was created, so there is nothing to undo."
    kind = "conflict"


@dataclass(frozen=True)
class Stored:
    """An event as it is now, with what the last change warned of."""

    id: str
    version: int
    event: Event
    is_own: bool = True
    warnings: list[Notice] = field(default_factory=list)


@dataclass(frozen=True)
class _Outcome:
    """What a change makes of one version of an event."""

    snapshot: Snapshot
    scopes: list[Scope]
    differences: list[Difference]
    warnings: list[Notice]


class Listed(Part):
    id: str
    name: str
    public: bool
    version: int
    changed_at: datetime


class Logged(Part):
    version: int = Field(description="The event's version after this change.")
    made_at: datetime
    action: str
    detail: dict[str, Any] = Field(description="What was asked.")
    differences: list[dict[str, Any]] = Field(description="Each `path`, `before` and `after`.")
    undone: bool


class Events:
    """The events of one owner. A visitor, whose owner is None, only reads public ones."""

    def __init__(self, store: Store, owner: str | None) -> None:
        self._store = store
        self._owner = owner

    def create(self, event: Event) -> Stored:
        id, columns = new_id(), _columns(Snapshot.of(event), 1)
        with self._store.writing() as connection:
            connection.execute(events.insert().values(id=id, owner=self._owner, **columns))
            _log(connection, id, 1, "create", {"name": event.name}, [()], [])
        return Stored(id, 1, event)

    def listed(self, limit: int = 100, offset: int = 0) -> list[Listed]:
        """The owner's events, the last changed first."""
        query = sa.select(*(events.c[name] for name in Listed.model_fields)).where(self._is_own)
        query = query.order_by(events.c.changed_at.desc(), events.c.id).limit(limit).offset(offset)
        with self._store.reading() as connection:
            return [Listed(**row._asdict()) for row in connection.execute(query)]

    def read(self, id: str) -> Stored:
        """The owner's own event, whole."""
        with self._store.reading() as connection:
            row = _row(connection, id, self._is_own)
        return Stored(id, row.version, _snapshots.of(id, row.content).event)

    def view(self, id: str) -> Stored:
        """The owner's own event, or what the public may see of another's."""
        with self._store.reading() as connection:
            row = _row(connection, id, self._is_own | events.c.public)
        event, is_own = _snapshots.of(id, row.content).event, row.owner == self._owner
        return Stored(id, row.version, event if is_own else event.for_the_public(), is_own)

    def version(self, id: str) -> int:
        """For those who poll: it reads no document."""
        with self._store.reading() as connection:
            return int(
                _row(connection, id, self._is_own | events.c.public, events.c.version).version
            )

    def change(self, id: str, change: Change, since: int | None = None) -> Stored:
        """With `since`, refuse if a change after that version touched what this one touches.

        It is worked out before the transaction, in which SQLite would hold up every other writer,
        and again within it only if another process has changed the event meanwhile.
        """
        with _turns[hash(id) % len(_turns)]:
            with self._store.reading() as connection:
                read = _row(connection, id, self._is_own)
                outcome = _outcome(connection, read, change, since)
            with self._store.writing(lock=f"event:{id}") as connection:
                version = _row(connection, id, self._is_own, events.c.version).version
                if version != read.version:
                    outcome = _outcome(
                        connection, _row(connection, id, self._is_own), change, since
                    )
                if found := outcome.differences:
                    version = _save(connection, id, version, outcome.snapshot)
                    scopes = outcome.scopes
                    _log(connection, id, version, change.action, change.detail(), scopes, found)
        return Stored(id, version, outcome.snapshot.event, warnings=outcome.warnings)

    def undo(self, id: str, since: int | None = None) -> Stored:
        """Take back the last change that still stands. That is logged, but cannot be undone."""
        log = event_changes.c
        with self._store.writing(lock=f"event:{id}") as connection:
            row = _row(connection, id, self._is_own)
            _refuse_conflict(connection, row, [()], since)
            standing = (log.event_id == id) & ~log.undone & log.action.not_in(_NOT_UNDONE)
            query = event_changes.select().where(standing).order_by(log.version.desc()).limit(1)
            if (last := connection.execute(query).one_or_none()) is None:
                raise NothingToUndo
            data = reverted(json.loads(row.content), json.loads(last.differences))
            event = Event.model_validate(data)
            version = _save(connection, id, row.version, Snapshot.of(event))
            that_one = (log.event_id == id) & (log.version == last.version)
            connection.execute(event_changes.update().where(that_one).values(undone=True))
            detail = {"version": last.version, "action": last.action}
            _log(connection, id, version, "undo", detail, json.loads(last.scopes), [])
        return Stored(id, version, event)

    def log(self, id: str, limit: int = 50, before: int | None = None) -> list[Logged]:
        """The latest changes first, or those before a version."""
        log = event_changes.c
        query = event_changes.select().where(log.event_id == id)
        query = query if before is None else query.where(log.version < before)
        with self._store.reading() as connection:
            _row(connection, id, self._is_own, events.c.id)
            return [
                Logged(
                    version=row.version,
                    made_at=row.made_at,
                    action=row.action,
                    detail=json.loads(row.detail),
                    differences=json.loads(row.differences),
                    undone=row.undone,
                )
                for row in connection.execute(query.order_by(log.version.desc()).limit(limit))
            ]

    def delete(self, id: str, since: int | None = None) -> None:
        with self._store.writing(lock=f"event:{id}") as connection:
            _refuse_conflict(connection, _row(connection, id, self._is_own), [()], since)
            connection.execute(events.delete().where(events.c.id == id))

    @property
    def _is_own(self) -> sa.ColumnElement[bool]:
        return events.c.owner == self._owner


def _row(
    connection: sa.Connection, id: str, allowed: sa.ColumnElement[bool], *columns: sa.Column[Any]
) -> sa.Row[Any]:
    query = sa.select(*(columns or events.c)).where(events.c.id == id, allowed)
    row = connection.execute(query).one_or_none() if id.isascii() and id.isalnum() else None
    if row is None:
        raise NoSuchEvent
    return row


def _outcome(
    connection: sa.Connection, row: sa.Row[Any], change: Change, since: int | None
) -> _Outcome:
    before = _snapshots.of(row.id, row.content)
    scopes = change.scopes(before.event)
    _refuse_conflict(connection, row, scopes, since)
    with refusing_invalid():
        event, warnings = change.apply(before.event)
    after = Snapshot.of(event, before)
    return _Outcome(after, scopes, differences(before.data, after.data), warnings)


def _columns(snapshot: Snapshot, version: int) -> dict[str, Any]:
    if len(snapshot.text) > MAX_EVENT_BYTES:
        raise LimitExceeded(limit=MAX_EVENT_BYTES, things="bytes")
    return {
        "name": snapshot.event.name,
        "public": snapshot.event.public,
        "version": version,
        "changed_at": now(),
        "content": snapshot.text,
    }


def _save(connection: sa.Connection, id: str, version: int, snapshot: Snapshot) -> int:
    """Gives the version that follows."""
    connection.execute(events.update().where(events.c.id == id), _columns(snapshot, version + 1))
    _snapshots.keep(id, snapshot)
    return version + 1


def _log(
    connection: sa.Connection,
    id: str,
    version: int,
    action: str,
    detail: dict[str, Any],
    scopes: list[Scope],
    found: list[Difference],
) -> None:
    connection.execute(
        event_changes.insert().values(
            event_id=id,
            version=version,
            made_at=now(),
            action=action,
            detail=json.dumps(detail),
            scopes=json.dumps(scopes),
            differences=json.dumps(found),
            undone=False,
        )
    )


def _refuse_conflict(
    connection: sa.Connection, row: sa.Row[Any], scopes: list[Scope], since: int | None
) -> None:
    if since is None or since == row.version:
        return
    if not 0 < since < row.version:
        raise ChangedMeanwhile
    log = event_changes.c
    later = sa.select(log.scopes).where(log.event_id == row.id, log.version > since)
    for theirs in (scope for text in connection.scalars(later) for scope in json.loads(text)):
        if any(all(a == b for a, b in zip(ours, theirs, strict=False)) for ours in scopes):
            raise ChangedMeanwhile
