"""Each owner's address, and the messages that are to go there."""

import base64
import json
import re
import secrets
from collections.abc import Iterable
from datetime import datetime
from typing import Any, Literal
from urllib.parse import urlsplit

import sqlalchemy as sa
from pydantic import BaseModel, Field

from pairwright.model.notices import Refusal
from pairwright.service.store.database import Store
from pairwright.service.store.keys import owner_named
from pairwright.service.store.schema import Moment, metadata, new_id, now
from pairwright.service.webhooks.messages import Message

DeliveryStatus = Literal["pending", "delivered", "failed"]

webhooks = sa.Table(
    "webhooks",
    metadata,
    sa.Column("owner", sa.String(64), primary_key=True),
    sa.Column("address", sa.Text, nullable=False),
    sa.Column("secret", sa.Text, nullable=False),
)

deliveries = sa.Table(
    "webhook_deliveries",
    metadata,
    sa.Column("id", sa.String(24), primary_key=True),
    sa.Column(
        "owner", sa.ForeignKey("webhooks.owner", ondelete="CASCADE"), nullable=False, index=True
    ),
    sa.Column("payload", sa.Text, nullable=False),
    sa.Column("created_at", Moment, nullable=False, index=True),
    sa.Column("status", sa.String(16), nullable=False),
    sa.Column("attempts", sa.Integer, nullable=False),
    # When it next goes on the queue. Null unless it is pending.
    sa.Column("due_at", Moment, index=True),
    sa.Column("last_answer", sa.Text),
)


class BadAddress(Refusal):
    code = "bad-webhook-address"
    message = "Give the whole address, such as https://club.example/hooks, without a password."


class NoWebhook(Refusal):
    code = "no-webhook"
    message = "The key {key!r} has no webhook. See `pairwright webhooks list`."
    kind = "missing"


class NoSuchDelivery(Refusal):
    code = "no-such-delivery"
    message = "You have no such webhook message. It may have been kept its full time."
    kind = "missing"


class Delivery(BaseModel):
    """One message, and how sending it has gone."""

    id: str = Field(description="The `webhook-id` header, which is the same at each attempt.")
    message: Message
    created_at: datetime
    status: DeliveryStatus
    attempts: int
    last_answer: str | None = Field(description="An HTTP status, or why there was none.")


def set_webhook(store: Store, key: str, address: str, *, new_secret: bool = False) -> str:
    """Gives the secret that signs the messages. A change of address keeps it."""
    if not _is_address(address):
        raise BadAddress
    owner = owner_named(store, key)
    secret = f"whsec_{base64.b64encode(secrets.token_bytes(32)).decode()}"
    is_this = webhooks.c.owner == owner
    with store.writing(lock="webhooks") as connection:
        if earlier := connection.scalar(sa.select(webhooks.c.secret).where(is_this)):
            secret = secret if new_secret else earlier
            query = webhooks.update().where(is_this)
            connection.execute(query.values(address=address, secret=secret))
        else:
            row = {"owner": owner, "address": address, "secret": secret}
            connection.execute(webhooks.insert(), row)
    return secret


def _is_address(address: str) -> bool:
    try:
        parts = urlsplit(address)
        is_whole = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
    return is_whole and "@" not in parts.netloc and re.fullmatch("[!-~]+", address) is not None


def remove_webhook(store: Store, key: str) -> None:
    """With its messages, sent or not."""
    query = webhooks.delete().where(webhooks.c.owner == owner_named(store, key))
    with store.writing(lock="webhooks") as connection:
        if not connection.execute(query).rowcount:
            raise NoWebhook(key=key)


def addresses(store: Store) -> dict[str, str]:
    with store.reading() as connection:
        rows = connection.execute(webhooks.select().order_by(webhooks.c.owner))
        return {row.owner: row.address for row in rows}


def announce(connection: sa.Connection, owner: str, messages: Iterable[Message]) -> None:
    """In the transaction of the change. `messages` is read only if the owner has an address."""
    query = sa.select(webhooks.c.owner).where(webhooks.c.owner == owner)
    if connection.scalar(query.with_for_update(read=True, key_share=True)) is None:
        return
    for message in messages:
        row = {"id": new_id(), "owner": owner, "payload": message.model_dump_json()}
        connection.execute(deliveries.insert(), row | {"created_at": now()} | _afresh())


def list_deliveries(
    store: Store, owner: str, status: DeliveryStatus | None, limit: int, offset: int
) -> list[Delivery]:
    """The newest first."""
    query = deliveries.select().where(deliveries.c.owner == owner)
    query = query.where(deliveries.c.status == status) if status else query
    query = query.order_by(deliveries.c.created_at.desc(), deliveries.c.id)
    with store.reading() as connection:
        return [_delivery(row) for row in connection.execute(query.limit(limit).offset(offset))]


def send_again(store: Store, owner: str, id: str) -> Delivery:
    query = deliveries.update().where(deliveries.c.owner == owner, deliveries.c.id == id)
    with store.writing() as connection:
        if row := connection.execute(query.values(_afresh()).returning(deliveries)).first():
            return _delivery(row)
    raise NoSuchDelivery


def _afresh() -> dict[str, Any]:
    return {"status": "pending", "attempts": 0, "due_at": now()}


def _delivery(row: sa.Row[Any]) -> Delivery:
    return Delivery(**row._asdict(), message=json.loads(row.payload))
