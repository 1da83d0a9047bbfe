"""Alembic migrations, which `Store` applies when it opens a database."""
