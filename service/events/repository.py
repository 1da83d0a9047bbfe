"""Keeps events in the database. Each change is one transaction and one line of the log."""

import hashlib
import json
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import islice
from typing import Any

import sqlalchemy as sa

from pairwright.model.document import Part
from pairwright.model.errors import LimitExceeded
from pairwright.model.notices import Notice, Refusal
from pairwright.model.validation import refusing_invalid
from pairwright.service.events.announcements import announcements
from pairwright.service.events.changes import Change
from pairwright.service.events.differences import Difference, applied, differences, inverse
from pairwright.service.events.event import Event
from pairwright.service.events.history import Line, lines_between
from pairwright.service.events.log import Entry, Log, Logged
from pairwright.service.events.snapshots import Snapshot, Snapshots
from pairwright.service.events.table_plan import refuse_games_at_one_table
from pairwright.service.events.tables import event_metadata, events
from pairwright.service.store.database import Store
from pairwright.service.store.receipts import Receipt, forget_answers
from pairwright.service.store.schema import new_id, now
from pairwright.service.webhooks.outbox import announce

MAX_EVENT_BYTES = 32 << 20
# Each is a row by which the event can be found.
MAX_METADATA_VALUES = 100_000

# Enough for every result of the largest round.
_MAX_LINES = 10_000
_snapshots = Snapshots()
# Changes to one event wait here, rather than work on a state that is about to be replaced.
_turns = [threading.Lock() for _ in range(64)]


class NoSuchEvent(Refusal):
    code = "no-such-event"
    message = "There is no such event, or it is not yours. Check the id and the key."
    kind = "missing"


class TooMuchMetadata(Refusal):
    code = "too-much-metadata"
    message = (
        "An event's metadata may hold {limit} different values at its top level. "
        "Put those that you do not search by into an inner object."
    )
    kind = "limit"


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

    before: Snapshot
    after: Snapshot
    entry: Entry
    warnings: list[Notice]


class Listed(Part):
    id: str
    name: str
    public: bool
    version: int
    changed_at: datetime


class Events:
    """The events of one owner. A visitor, whose owner is None, only reads public ones.

    Colleagues share an owner, and `author` tells them apart. A `receipt` is kept in the
    transaction of the change, so that a request which is sent twice is carried out once.
    """

    def __init__(
        self, store: Store, owner: str | None, author: str = "", receipt: Receipt | None = None
    ) -> None:
        self._store = store
        self._owner = owner
        self._author = author
        self._receipt = receipt

    def create(self, event: Event) -> Stored:
        snapshot = Snapshot.of(event)
        id, columns = new_id(), _columns(snapshot, 1)
        with self._store.writing() as connection:
            connection.execute(events.insert().values(id=id, owner=self._owner, **columns))
            self._record(connection, id, 1, Entry("create", {"name": event.name}, [()], [], []))
            _index(connection, id, set(), snapshot.findable_by)
        return Stored(id, 1, event)

    def listed(
        self, limit: int = 100, offset: int = 0, metadata: Sequence[str] = ()
    ) -> list[Listed]:
        """The owner's events, the last changed first. Each of `metadata` is a KEY=VALUE to have."""
        query = sa.select(*(events.c[name] for name in Listed.model_fields)).where(self._is_own)
        for entry in metadata:
            having = sa.select(event_metadata.c.event_id)
            query = query.where(events.c.id.in_(having.filter_by(digest=_digest(entry))))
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
        snapshot, is_own = _snapshots.of(id, row.content), row.owner == self._owner
        return Stored(id, row.version, snapshot.event if is_own else snapshot.public, is_own)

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
                outcome = self._outcome(connection, read, change, since)
            with self._store.writing(lock=f"event:{id}") as connection:
                version = _row(connection, id, self._is_own, events.c.version).version
                if version != read.version:
                    read = _row(connection, id, self._is_own)
                    outcome = self._outcome(connection, read, change, since)
                if outcome.entry.differences:
                    return self._save(connection, id, version + 1, outcome)
        return Stored(id, version, outcome.after.event, warnings=outcome.warnings)

    def to_undo(self, id: str) -> Logged | None:
        """The author's latest change that still stands."""
        with self._store.reading() as connection:
            log = self._own_log(connection, id)
            change = log.to_undo()
            return log.shown(change) if change else None

    def to_redo(self, id: str) -> Logged | None:
        """The change that the author has just undone."""
        with self._store.reading() as connection:
            log = self._own_log(connection, id)
            found = log.to_redo()
            return log.shown(found[0]) if found else None

    def undo(self, id: str, since: int | None = None, version: int | None = None) -> Stored:
        """Take back the change `to_undo`, or anybody's that is named by its `version`."""
        return self._turn(id, "undo", since, lambda log: log.mark_undone(version), inverse)

    def redo(self, id: str, since: int | None = None, version: int | None = None) -> Stored:
        """Make again the change `to_redo`, or the undone one that is named by its `version`."""
        return self._turn(id, "redo", since, lambda log: log.mark_redone(version), list)

    def log(self, id: str, limit: int = 50, before: int | None = None) -> list[Logged]:
        """The latest changes first, or those before a version."""
        with self._store.reading() as connection:
            return self._own_log(connection, id).page(limit, before)

    def delete(self, id: str, since: int | None = None) -> None:
        with self._store.writing(lock=f"event:{id}") as connection:
            version = _row(connection, id, self._is_own, events.c.version).version
            Log(connection, id, self._author).refuse_conflict([()], since, version)
            connection.execute(events.delete().where(events.c.id == id))
            forget_answers(connection, id)

    @property
    def _is_own(self) -> sa.ColumnElement[bool]:
        return events.c.owner == self._owner

    def _own_log(self, connection: sa.Connection, id: str) -> Log:
        _row(connection, id, self._is_own, events.c.id)
        return Log(connection, id, self._author)

    def _outcome(
        self, connection: sa.Connection, row: sa.Row[Any], change: Change, since: int | None
    ) -> _Outcome:
        before = _snapshots.of(row.id, row.content)
        scopes = change.scopes(before.event)
        Log(connection, row.id, self._author).refuse_conflict(scopes, since, row.version)
        with refusing_invalid():
            event, warnings = change.apply(before.event)
        after = Snapshot.of(event, before)
        found, lines = differences(before.data, after.data), _lines(before.event, event)
        entry = Entry(change.action, change.detail(), scopes, found, lines)
        return _Outcome(before, after, entry, warnings)

    def _turn(
        self,
        id: str,
        action: str,
        since: int | None,
        mark: Callable[[Log], sa.Row[Any]],
        direction: Callable[[list[Difference]], list[Difference]],
    ) -> Stored:
        """Apply a logged change backwards, or forwards again."""
        with self._store.writing(lock=f"event:{id}") as connection:
            row, log = _row(connection, id, self._is_own), Log(connection, id, self._author)
            log.refuse_conflict([()], since, row.version)
            change = mark(log)
            found = direction(json.loads(change.differences))
            before = _snapshots.of(id, row.content)
            with refusing_invalid():
                after = Snapshot.of_data(applied(json.loads(row.content), found))
            refuse_games_at_one_table(before.event, after.event)
            detail = {"version": change.version, "action": change.action}
            scopes, lines = json.loads(change.scopes), _lines(before.event, after.event)
            outcome = _Outcome(before, after, Entry(action, detail, scopes, [], lines), [])
            return self._save(connection, id, row.version + 1, outcome)

    def _save(self, connection: sa.Connection, id: str, version: int, outcome: _Outcome) -> Stored:
        before, after = outcome.before.event, outcome.after.event
        columns = _columns(outcome.after, version)
        connection.execute(events.update().where(events.c.id == id), columns)
        _snapshots.keep(id, outcome.after)
        self._record(connection, id, version, outcome.entry)
        _index(connection, id, outcome.before.findable_by, outcome.after.findable_by)
        assert self._owner is not None
        announce(connection, self._owner, announcements(id, version, before, after))
        return Stored(id, version, after, warnings=outcome.warnings)

    def _record(self, connection: sa.Connection, id: str, version: int, entry: Entry) -> None:
        if self._receipt:
            self._receipt.issue(connection, id)
        Log(connection, id, self._author).add(version, entry)


def _row(
    connection: sa.Connection, id: str, allowed: sa.ColumnElement[bool], *columns: sa.Column[Any]
) -> sa.Row[Any]:
    query = sa.select(*(columns or events.c)).where(events.c.id == id, allowed)
    row = connection.execute(query).one_or_none() if id.isascii() and id.isalnum() else None
    if row is None:
        raise NoSuchEvent
    return row


def _lines(before: Event, after: Event) -> list[Line]:
    return list(islice(lines_between(before, after), _MAX_LINES))


def _columns(snapshot: Snapshot, version: int) -> dict[str, Any]:
    if len(snapshot.text) > MAX_EVENT_BYTES:
        raise LimitExceeded(limit=MAX_EVENT_BYTES, things="bytes")
    if len(snapshot.findable_by) > MAX_METADATA_VALUES:
        raise TooMuchMetadata(limit=MAX_METADATA_VALUES)
    return {
        "name": snapshot.event.name,
        "public": snapshot.event.public,
        "version": version,
        "changed_at": now(),
        "content": snapshot.text,
    }


def _index(connection: sa.Connection, id: str, before: set[str], after: set[str]) -> None:
    """Keep the event findable by its metadata."""
    if gone := [{"gone": _digest(entry)} for entry in before - after]:
        query = event_metadata.delete().filter_by(event_id=id, digest=sa.bindparam("gone"))
        connection.execute(query, gone)
    if new := [{"event_id": id, "digest": _digest(entry)} for entry in after - before]:
        connection.execute(event_metadata.insert(), new)


def _digest(entry: str) -> str:
    return hashlib.sha256(entry.encode(errors="surrogatepass")).hexdigest()
