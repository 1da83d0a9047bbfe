"""An owner's rating lists: loading one, and finding players in them."""

import gc
import shutil
import tempfile
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime, timedelta
from itertools import islice
from pathlib import Path
from typing import IO

import sqlalchemy as sa
from pydantic import BaseModel, Field

from pairwright.exports import rating_lists
from pairwright.exports.rating_lists import KIND_OF_SPEED, ListKind, NotARatingList
from pairwright.model.document.standings_rules import Speed
from pairwright.model.errors import LimitExceeded
from pairwright.model.games import GAMES, GameInfo
from pairwright.model.notices import N_, Refusal
from pairwright.service.registration.list_search import ListSearch
from pairwright.service.registration.list_tables import ListTable
from pairwright.service.runner import Runner
from pairwright.service.store.database import Store
from pairwright.service.store.schema import Moment, metadata, new_id, now

MAX_PLAYERS = 5_000_000
LIST_TITLES: dict[ListKind, str] = {
    "fide": N_("FIDE, all speeds"),
    "fide-standard": N_("FIDE standard"),
    "fide-rapid": N_("FIDE rapid"),
    "fide-blitz": N_("FIDE blitz"),
    "egd": N_("European Go Database"),
}

# SQLite has one writer at a time, so results are saved between one batch and the next.
_BATCH = 20_000
_LONGEST_LOAD = timedelta(minutes=30)
_loading = threading.Lock()

lists = sa.Table(
    "rating_lists",
    metadata,
    sa.Column("id", sa.String(24), primary_key=True),
    sa.Column("owner", sa.String(64), nullable=False, index=True),
    sa.Column("kind", sa.String(16), nullable=False),
    sa.Column("file_name", sa.Text, nullable=False),
    sa.Column("loaded_at", Moment, nullable=False),
    # Null until the whole file has been read.
    sa.Column("players", sa.Integer),
)


class NoRatingList(Refusal):
    code = "no-rating-list"
    message = "The list that this needs is not loaded: {list_words}. Load it first."
    kind = "missing"


class NoListLoaded(Refusal):
    code = "no-list-loaded"
    message = "No rating list is loaded. Load one first."
    kind = "missing"


class NoListForGame(Refusal):
    code = "no-list-for-game"
    message = "Rating lists are read for chess and Go only. Type the ratings, or import a sheet."


class AlreadyLoading(Refusal):
    code = "rating-list-loading"
    message = "Another rating list is being loaded. Try again in a minute."
    kind = "conflict"


class RatingList(BaseModel):
    kind: ListKind
    file_name: str
    loaded_at: datetime
    players: int = Field(description="How many it lists.")


class RatingLists:
    """An owner has at most one list of each kind."""

    def __init__(self, store: Store, owner: str) -> None:
        self._store = store
        self._owner = owner
        self._is_loaded = (lists.c.owner == owner) & lists.c.players.is_not(None)

    def loaded(self) -> list[RatingList]:
        with self._store.reading() as connection:
            rows = connection.execute(lists.select().where(self._is_loaded).order_by("kind"))
            return [RatingList(**row._asdict()) for row in rows]

    def load(self, file: IO[bytes], name: str = "", speed: Speed | None = None) -> RatingList:
        """It replaces the list of its kind, but only once all of it has been read."""
        self._drop(lists.c.players.is_(None) & (lists.c.loaded_at < now() - _LONGEST_LOAD))
        id, name = new_id(), "".join(filter(str.isprintable, name))[:200]
        with rating_lists.opened(file, name, speed) as read:
            loaded = RatingList(kind=read.kind, file_name=name, loaded_at=now(), players=0)
            with self._store.writing() as connection:
                fields = loaded.model_dump(exclude={"players"})
                connection.execute(lists.insert().values(id=id, owner=self._owner, **fields))
                ListTable(connection, id).create()
            # Nothing read refers to itself, and looking for such circles would double the time.
            gc.disable()
            try:
                loaded.players = self._fill(id, map(ListTable.row, read.players))
            except BaseException:
                self._drop(lists.c.id == id)
                raise
            finally:
                gc.enable()
        with self._store.writing(lock=f"rating-lists:{self._owner}") as connection:
            _drop(connection, self._is_loaded & (lists.c.kind == read.kind))
            connection.execute(lists.update().filter_by(id=id).values(players=loaded.players))
        return loaded

    def load_apart(self, file: IO[bytes], name: str, speed: Speed | None) -> RatingList:
        """In a process of its own, so that a server goes on answering for that minute."""
        if not _loading.acquire(blocking=False):
            raise AlreadyLoading
        try:
            with (
                tempfile.TemporaryDirectory() as folder,
                closing(Runner(1, _LONGEST_LOAD.total_seconds())) as runner,
            ):
                with (path := Path(folder, "list")).open("wb") as copy:
                    shutil.copyfileobj(file, copy)
                database = self._store.url.render_as_string(hide_password=False)
                return runner.call(_load, database, self._owner, path, name, speed)
        finally:
            _loading.release()

    def remove(self, kind: ListKind) -> None:
        if not self._drop(self._is_loaded & (lists.c.kind == kind)):
            raise NoRatingList(list_words=LIST_TITLES[kind])

    def serves(self, game: GameInfo, speed: Speed) -> bool:
        return any(loaded.kind in _kinds(game, speed) for loaded in self.loaded())

    def usual_search(self) -> tuple[GameInfo, Speed]:
        """The game and speed to search for where the caller names none: those that are loaded."""
        for game in GAMES.values():
            for speed in KIND_OF_SPEED:
                if self.serves(game, speed):
                    return game, speed
        raise NoListLoaded

    @contextmanager
    def searching(self, game: GameInfo, speed: Speed) -> Iterator[ListSearch]:
        """In the latest list that has this speed, and for a faster one in the standard list too."""
        kinds = _kinds(game, speed)
        if not kinds:
            raise NoListForGame
        with self._store.reading() as connection:
            query = lists.select().where(self._is_loaded).order_by(lists.c.loaded_at.desc())
            rows = connection.execute(query).all()
            own, standard = (
                next((row.id for row in rows if row.kind in wanted), None)
                for wanted in (kinds, _kinds(game, "standard"))
            )
            if own is None:
                raise NoRatingList(list_words=LIST_TITLES[kinds[0]])
            ids = dict.fromkeys(id for id in (own, standard) if id)
            tables = [ListTable(connection, id) for id in ids]
            yield ListSearch(tables, speed if game.follows_fide else "standard")

    def _fill(self, id: str, rows: Iterator[tuple[str, str]]) -> int:
        count = 0
        while batch := list(islice(rows, _BATCH)):
            count += len(batch)
            if count > MAX_PLAYERS:
                raise LimitExceeded(limit=MAX_PLAYERS, things="players")
            with self._store.writing() as connection:
                ListTable(connection, id).add(batch)
        if not count:
            raise NotARatingList
        with self._store.writing() as connection:
            ListTable(connection, id).finish()
        return count

    def _drop(self, which: sa.ColumnElement[bool]) -> int:
        with self._store.writing(lock=f"rating-lists:{self._owner}") as connection:
            return _drop(connection, which)


def _drop(connection: sa.Connection, which: sa.ColumnElement[bool]) -> int:
    ids = connection.execute(lists.delete().where(which).returning(lists.c.id)).scalars().all()
    for id in ids:
        ListTable(connection, id).drop()
    return len(ids)


def _kinds(game: GameInfo, speed: Speed) -> tuple[ListKind, ...]:
    if game.follows_fide:
        return KIND_OF_SPEED[speed], "fide"
    return ("egd",) if game.has_ranks else ()


def _load(database: str, owner: str, path: Path, name: str, speed: Speed | None) -> RatingList:
    with closing(Store(database)) as store, path.open("rb") as file:
        return RatingLists(store, owner).load(file, name, speed)
