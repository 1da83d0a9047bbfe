"""How jobs are stored. DBOS keeps the queue in tables of its own, in the same database."""

import sqlalchemy as sa

from pairwright.service.store.schema import Moment, metadata

jobs = sa.Table(
    "jobs",
    metadata,
    sa.Column("id", sa.String(24), primary_key=True),
    sa.Column("owner", sa.String(64), nullable=False),
    sa.Column("idempotency_key", sa.String(255)),
    sa.Column("fingerprint", sa.String(64), nullable=False),
    sa.Column("task", sa.String(32), nullable=False),
    sa.Column("options", sa.JSON, nullable=False),
    sa.Column("status", sa.String(16), nullable=False),
    sa.Column("total", sa.Integer, nullable=False),
    sa.Column("done", sa.Integer, nullable=False, default=0),
    sa.Column("failed", sa.Integer, nullable=False, default=0),
    # Outcomes so far. Unlike done + failed, it does not fall when sections run again.
    sa.Column("last_sequence", sa.Integer, nullable=False, default=0),
    sa.Column("created_at", Moment, nullable=False),
    sa.Column("finished_at", Moment, index=True),
    sa.Column("name", sa.Text, nullable=False, server_default=""),
    sa.Column("warned", sa.Integer, nullable=False, server_default="0"),
    sa.Column("version", sa.Text),
    sa.UniqueConstraint("owner", "idempotency_key", name="uq_jobs_idempotency_key"),
)

sections = sa.Table(
    "job_sections",
    metadata,
    sa.Column("job_id", sa.ForeignKey("jobs.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("position", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("stem", sa.Text, nullable=False),
    sa.Column("data", sa.LargeBinary, nullable=False),
)

# A section is pending while it has no row here, and the key allows it only one.
outcomes = sa.Table(
    "job_outcomes",
    metadata,
    sa.Column("job_id", sa.ForeignKey("jobs.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("position", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("sequence", sa.Integer, nullable=False),
    sa.Column("failed", sa.Boolean, nullable=False),
    sa.Column("ok", sa.Boolean, nullable=False),
    sa.Column("media_type", sa.Text, nullable=False),
    sa.Column("suffix", sa.Text, nullable=False),
    sa.Column("warnings", sa.JSON, nullable=False),
    sa.Column("data", sa.LargeBinary, nullable=False),
    sa.UniqueConstraint("job_id", "sequence", name="uq_job_outcomes_sequence"),
)

workers = sa.Table(
    "job_workers",
    metadata,
    sa.Column("id", sa.String(24), primary_key=True),
    sa.Column("processes", sa.Integer, nullable=False),
    sa.Column("seen_at", Moment, nullable=False),
)

sections_with_outcomes = sections.outerjoin(
    outcomes,
    (outcomes.c.job_id == sections.c.job_id) & (outcomes.c.position == sections.c.position),
)
