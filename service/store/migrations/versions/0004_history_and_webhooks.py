"""Authors and lines in the log, metadata, idempotency keys, webhooks, and the names of jobs."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column(
        "event_changes", sa.Column("author", sa.String(64), nullable=False, server_default="")
    )
    op.add_column("event_changes", sa.Column("lines", sa.Text, nullable=False, server_default="[]"))
    op.add_column("jobs", sa.Column("name", sa.Text, nullable=False, server_default=""))
    op.add_column("jobs", sa.Column("warned", sa.Integer, nullable=False, server_default="0"))
    op.add_column("jobs", sa.Column("version", sa.Text))
    op.execute(
        "UPDATE jobs SET warned = (SELECT count(*) FROM job_outcomes "
        "WHERE job_id = jobs.id AND CAST(warnings AS TEXT) <> '[]')"
    )
    op.create_table(
        "event_metadata",
        sa.Column(
            "event_id",
            sa.String(24),
            sa.ForeignKey("events.id", ondelete="CASCADE"),
            primary_key=True,
        ),
        sa.Column("digest", sa.String(64), primary_key=True, index=True),
    )
    op.create_table("probes", sa.Column("made_at", sa.DateTime, nullable=False))
    op.create_table(
        "receipts",
        sa.Column("owner", sa.String(64), primary_key=True),
        sa.Column("key", sa.String(255), primary_key=True),
        sa.Column("fingerprint", sa.String(64), nullable=False),
        sa.Column("made_at", sa.DateTime, nullable=False, index=True),
        sa.Column("event_id", sa.String(24)),
        sa.Column("status", sa.Integer),
        sa.Column("headers", sa.JSON),
        sa.Column("body", sa.LargeBinary),
    )
    op.create_table(
        "webhooks",
        sa.Column("owner", sa.String(64), primary_key=True),
        sa.Column("address", sa.Text, nullable=False),
        sa.Column("secret", sa.Text, nullable=False),
    )
    op.create_table(
        "webhook_deliveries",
        sa.Column("id", sa.String(24), primary_key=True),
        sa.Column(
            "owner",
            sa.String(64),
            sa.ForeignKey("webhooks.owner", ondelete="CASCADE"),
            nullable=False,
            index=True,
        ),
        sa.Column("payload", sa.Text, nullable=False),
        sa.Column("created_at", sa.DateTime, nullable=False, index=True),
        sa.Column("status", sa.String(16), nullable=False),
        sa.Column("attempts", sa.Integer, nullable=False),
        sa.Column("due_at", sa.DateTime, index=True),
        sa.Column("last_answer", sa.Text),
    )
