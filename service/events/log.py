"""An event's log: what each change was, which changes conflict, and which can be taken back."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import sqlalchemy as sa
from pydantic import Field

from pairwright.model.document import Part
from pairwright.model.notices import Refusal
from pairwright.service.events.changes import Scope
from pairwright.service.events.differences import Difference, overlap
from pairwright.service.events.history import Line
from pairwright.service.events.tables import event_changes
from pairwright.service.refusals import ServiceRefusal
from pairwright.service.store.schema import now

_NOT_UNDONE = ("create", "undo", "redo")
_COLUMN = event_changes.c


class ChangedMeanwhile(ServiceRefusal):
    code = "changed-meanwhile"
    message = "Someone has changed this since you read it. Read it again, then repeat your change."
    kind = "conflict"
    status = 412


class NothingToUndo(Refusal):
    code = "nothing-to-undo"
    message = "There is no such change left to undo. The history shows what was done."
    kind = "conflict"


class NothingToRedo(Refusal):
    code = "nothing-to-redo"
    message = "There is no such change to redo. The history shows what was undone."
    kind = "conflict"


class ChangedSince(Refusal):
    code = "changed-since"
    message = (
        "A later change touches the same thing, so nothing was done. "
        "Find it in the history, or put this right by hand."
    )
    kind = "conflict"


class Logged(Part):
    """One change."""

    version: int = Field(description="The event's version after this change.")
    made_at: datetime
    action: str
    detail: dict[str, Any] = Field(description="What was asked.")
    lines: list[Line] = Field(description="What it altered, by round, table and name.")
    differences: list[dict[str, Any]] = Field(description="Each `path`, `before` and `after`.")
    undone: bool
    is_own: bool = Field(description="Whether it was made with this key, or in this browser.")


@dataclass(frozen=True)
class Entry:
    """A change that is about to be logged."""

    action: str
    detail: dict[str, Any]
    scopes: list[Scope]
    differences: list[Difference]
    lines: list[Line]


@dataclass(frozen=True)
class Log:
    """The log of one event, as one author uses it within one transaction."""

    connection: sa.Connection
    event_id: str
    author: str

    def add(self, version: int, entry: Entry) -> None:
        lines = [line.model_dump(mode="json", exclude_defaults=True) for line in entry.lines]
        row = {
            "event_id": self.event_id,
            "version": version,
            "made_at": now(),
            "action": entry.action,
            "detail": json.dumps(entry.detail),
            "scopes": json.dumps(entry.scopes),
            "differences": json.dumps(entry.differences),
            "undone": False,
            "author": self.author,
            "lines": json.dumps(lines),
        }
        self.connection.execute(event_changes.insert(), row)

    def page(self, limit: int, before: int | None) -> list[Logged]:
        rows = self._latest(sa.true() if before is None else _COLUMN.version < before, limit=limit)
        return [self.shown(row) for row in rows]

    def shown(self, row: sa.Row[Any]) -> Logged:
        return Logged(
            **{name: json.loads(getattr(row, name)) for name in ("detail", "lines", "differences")},
            version=row.version,
            made_at=row.made_at,
            action=row.action,
            undone=row.undone,
            is_own=row.author in ("", self.author),
        )

    def refuse_conflict(self, scopes: list[Scope], since: int | None, current: int) -> None:
        if since is None or since == current:
            return
        if not 0 < since < current:
            raise ChangedMeanwhile
        later = sa.select(_COLUMN.scopes).where(self._is_of_event, _COLUMN.version > since)
        if any(_meet(scopes, json.loads(text)) for text in self.connection.scalars(later)):
            raise ChangedMeanwhile

    def to_undo(self, version: int | None = None) -> sa.Row[Any] | None:
        """The change of that version, else the author's latest, if it still stands."""
        chosen = self._is_own if version is None else _COLUMN.version == version
        rows = self._latest(chosen, ~_COLUMN.undone, _COLUMN.action.not_in(_NOT_UNDONE), limit=1)
        return rows[0] if rows else None

    def to_redo(self, version: int | None = None) -> tuple[sa.Row[Any], sa.Row[Any]] | None:
        """An undone change and its undo: that version, else what the author has just undone."""
        if version is None:
            is_open = (_COLUMN.action != "redo") & ~((_COLUMN.action == "undo") & _COLUMN.undone)
            undos = self._latest(self._is_own, is_open, limit=1)
        else:
            undos = self._latest(_COLUMN.action == "undo", ~_COLUMN.undone)
        for undo in undos:
            target = json.loads(undo.detail)["version"] if undo.action == "undo" else None
            if target and version in (None, target):
                return self._latest(_COLUMN.version == target)[0], undo
        return None

    def mark_undone(self, version: int | None) -> sa.Row[Any]:
        """Gives the change. No later one that stands may rest on it."""
        if (change := self.to_undo(version)) is None:
            raise NothingToUndo
        is_standing = ~_COLUMN.undone & _COLUMN.action.not_in(_NOT_UNDONE)
        _refuse_overlap(change, self._latest(_COLUMN.version > change.version, is_standing))
        self._mark(change, undone=True)
        return change

    def mark_redone(self, version: int | None) -> sa.Row[Any]:
        """Gives the change. What it touches must be as its undo left it."""
        if (found := self.to_redo(version)) is None:
            raise NothingToRedo
        change, undo = found
        is_since = (_COLUMN.version > undo.version) & _COLUMN.action.not_in(_NOT_UNDONE)
        is_undone_since = _COLUMN.version.in_(
            json.loads(row.detail)["version"]
            for row in self._latest(
                _COLUMN.version > undo.version, _COLUMN.action == "undo", ~_COLUMN.undone
            )
        )
        _refuse_overlap(change, self._latest(is_since | is_undone_since))
        self._mark(change, undone=False)
        self._mark(undo, undone=True)
        return change

    def _mark(self, row: sa.Row[Any], *, undone: bool) -> None:
        query = event_changes.update().where(self._is_of_event, _COLUMN.version == row.version)
        self.connection.execute(query.values(undone=undone))

    def _latest(
        self, *conditions: sa.ColumnElement[bool], limit: int | None = None
    ) -> Sequence[sa.Row[Any]]:
        query = event_changes.select().where(self._is_of_event, *conditions)
        return self.connection.execute(query.order_by(_COLUMN.version.desc()).limit(limit)).all()

    @property
    def _is_of_event(self) -> sa.ColumnElement[bool]:
        return _COLUMN.event_id == self.event_id

    @property
    def _is_own(self) -> sa.ColumnElement[bool]:
        return _COLUMN.author.in_(("", self.author))


def _meet(ours: Sequence[Scope], theirs: Sequence[Scope]) -> bool:
    return any(
        all(a == b for a, b in zip(one, other, strict=False)) for one in ours for other in theirs
    )


def _refuse_overlap(change: sa.Row[Any], others: Sequence[sa.Row[Any]]) -> None:
    scopes, paths = json.loads(change.scopes), _paths(change)
    for other in others:
        if _meet(scopes, json.loads(other.scopes)) or any(
            overlap(ours, theirs) for theirs in _paths(other) for ours in paths
        ):
            raise ChangedSince(version=other.version)


def _paths(change: sa.Row[Any]) -> list[list[str | int]]:
    """A draft is made from its whole section, so whatever makes or drops one touches all of it."""
    paths = [difference["path"] for difference in json.loads(change.differences)]
    return paths + [[*path[:2], "tournament"] for path in paths if path[2:] == ["draft"]]
