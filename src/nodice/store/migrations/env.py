"""Run by Alembic, inside the transaction that nodice.store.upgrade has begun."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], transactional_ddl=True)
context.run_migrations()
