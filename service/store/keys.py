"""API keys. A key's name is the owner of the jobs and events made with it.

A key is `pw_<id>_<secret>`. The secret is 192 random bits, so a plain SHA-256 keeps it safe:
a slow hash is only for passwords that can be guessed. The console's sessions are kept the same
way, so nothing in the database or in a backup lets its reader in.
"""

import hashlib
import hmac
import re
import secrets
from dataclasses import dataclass
from datetime import datetime, timedelta

import sqlalchemy as sa

from pairwright.model.notices import Refusal
from pairwright.service.store.database import Store
from pairwright.service.store.schema import Moment, metadata, now

# Owns whatever is made on a server that asks for no key.
LOCAL_OWNER = "local"

_KEY = re.compile(r"pw_([0-9a-f]{12})_[0-9a-f]{48}")
_NAME = re.compile(r"\w[\w .@-]{0,63}")

api_keys = sa.Table(
    "api_keys",
    metadata,
    sa.Column("id", sa.String(12), primary_key=True),
    sa.Column("name", sa.String(64), nullable=False),
    sa.Column("digest", sa.String(64), nullable=False),
    sa.Column("created_at", Moment, nullable=False),
    sa.Column("revoked_at", Moment),
)

sessions = sa.Table(
    "sessions",
    metadata,
    sa.Column("digest", sa.String(64), primary_key=True),
    sa.Column("key_id", sa.String(12), sa.ForeignKey("api_keys.id"), nullable=False),
    sa.Column("ends_at", Moment, nullable=False),
)


class BadKeyName(Refusal):
    code = "bad-key-name"
    message = "Name the key with up to 64 letters, digits, spaces, dots, hyphens or @ signs."


class KeyNameTaken(Refusal):
    code = "key-name-taken"
    message = (
        "A key has been named {name!r} before. Choose another name, or pass --same-owner to make "
        "a key that sees the same jobs and events."
    )
    kind = "conflict"


class NoSuchKey(Refusal):
    code = "no-such-key"
    message = "No key in use has the id or name {key!r}. See `pairwright keys list`."
    kind = "missing"


@dataclass(frozen=True)
class KeyRecord:
    id: str
    name: str
    created_at: datetime
    revoked_at: datetime | None


def create_key(store: Store, name: str, *, same_owner: bool = False) -> str:
    """A new key. This is the only time that it can be read."""
    if not _NAME.fullmatch(name):
        raise BadKeyName()
    id = secrets.token_hex(6)
    key = f"pw_{id}_{secrets.token_hex(24)}"
    with store.writing(lock="keys") as connection:
        if not same_owner and connection.scalar(
            sa.select(sa.exists().where(api_keys.c.name == name))
        ):
            raise KeyNameTaken(name=name)
        connection.execute(
            api_keys.insert().values(id=id, name=name, digest=_digest(key), created_at=now())
        )
    return key


def owner_of(store: Store, key: str) -> str | None:
    """The name of the key, or None if it is wrong or revoked."""
    parts = _KEY.fullmatch(key)
    if not parts:
        return None
    with store.reading() as connection:
        row = connection.execute(
            api_keys.select().where(api_keys.c.id == parts[1], api_keys.c.revoked_at.is_(None))
        ).first()
    return str(row.name) if row and hmac.compare_digest(row.digest, _digest(key)) else None


def key_id(key: str) -> str:
    return key.split("_")[1]


def owner_named(store: Store, id_or_name: str) -> str:
    """The name of the key with this id or name."""
    chosen = (api_keys.c.id == id_or_name) | (api_keys.c.name == id_or_name)
    with store.reading() as connection:
        name: str | None = connection.scalar(sa.select(api_keys.c.name).where(chosen).limit(1))
    if name is None and id_or_name != LOCAL_OWNER:
        raise NoSuchKey(key=id_or_name)
    return name or LOCAL_OWNER


def is_revoked(connection: sa.Connection, owner: str) -> bool:
    """Whether every key of this name is. The machine's own user needs none."""
    in_use = sa.exists().where(api_keys.c.name == owner, api_keys.c.revoked_at.is_(None))
    return owner != LOCAL_OWNER and not connection.scalar(sa.select(in_use))


def list_keys(store: Store) -> list[KeyRecord]:
    with store.reading() as connection:
        rows = connection.execute(api_keys.select().order_by(api_keys.c.created_at))
        return [KeyRecord(row.id, row.name, row.created_at, row.revoked_at) for row in rows]


def revoke_keys(store: Store, id_or_name: str) -> int:
    """Revoke the key with this id, or all with this name, and say how many that was."""
    chosen = (api_keys.c.id == id_or_name) | (api_keys.c.name == id_or_name)
    with store.writing() as connection:
        revoked = connection.execute(
            api_keys.update()
            .where(chosen, api_keys.c.revoked_at.is_(None))
            .values(revoked_at=now())
        ).rowcount
    if not revoked:
        raise NoSuchKey(key=id_or_name)
    return revoked


def open_session(store: Store, key: str, lasting: timedelta) -> str | None:
    """A secret that stands for the key for a while, or None if the key is wrong or revoked."""
    if owner_of(store, key) is None:
        return None
    secret = secrets.token_hex(24)
    with store.writing() as connection:
        connection.execute(sessions.delete().where(sessions.c.ends_at <= now()))
        connection.execute(
            sessions.insert().values(
                digest=_digest(secret), key_id=key_id(key), ends_at=now() + lasting
            )
        )
    return secret


def owner_of_session(store: Store, secret: str) -> str | None:
    """The name of its key, or None once the session has ended or the key is revoked."""
    query = (
        sa.select(api_keys.c.name)
        .join_from(sessions, api_keys)
        .where(sessions.c.digest == _digest(secret), sessions.c.ends_at > now())
        .where(api_keys.c.revoked_at.is_(None))
    )
    with store.reading() as connection:
        name: str | None = connection.scalar(query)
    return name


def end_session(store: Store, secret: str) -> None:
    with store.writing() as connection:
        connection.execute(sessions.delete().where(sessions.c.digest == _digest(secret)))


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
