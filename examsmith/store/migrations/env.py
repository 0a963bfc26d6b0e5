"""Alembic runs this, on the connection that `open_database` gives it."""

from alembic import context

if hasattr(context, "config"):
    context.configure(connection=context.config.attributes["connection"], render_as_batch=True)
    with context.begin_transaction():
        context.run_migrations()
