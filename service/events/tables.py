"""How events are stored."""

import sqlalchemy as sa

from pairwright.service.store.schema import Moment, metadata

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
    # Blank where it is not known.
    sa.Column("author", sa.String(64), nullable=False, server_default=""),
    sa.Column("lines", sa.Text, nullable=False, server_default="[]"),
)

# A hash of each KEY=VALUE, which fits an index whatever the caller's text holds.
event_metadata = sa.Table(
    "event_metadata",
    metadata,
    sa.Column("event_id", sa.ForeignKey("events.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("digest", sa.String(64), primary_key=True, index=True),
)
