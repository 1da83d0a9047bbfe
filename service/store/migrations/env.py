"""Run by Alembic, on the connection and inside the transaction that `Store` gives it."""

from alembic import context

from pairwright.service.store.schema import VERSION_TABLE

context.configure(
    version_table=VERSION_TABLE,
    connection=context.config.attributes["connection"],
    transactional_ddl=True,
)
context.run_migrations()
