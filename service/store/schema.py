"""What all tables share. Each part of the service defines its own tables on `metadata`."""

import secrets
from datetime import UTC, datetime

from sqlalchemy import DateTime, Dialect, MetaData, TypeDecorator

VERSION_TABLE = "pairwright_version"

metadata = MetaData()


class Moment(TypeDecorator[datetime]):
    """A time that comes back in UTC from either database. In a migration it is `DateTime()`."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


def now() -> datetime:
    return datetime.now(UTC)


def new_id() -> str:
    """24 hexadecimal digits that nobody can guess."""
    return secrets.token_hex(12)
