"""What the tests of migrations share."""

from contextlib import contextmanager

from alembic import command
from sqlalchemy import create_engine

from examsmith.store.database import _url, migrations, open_database, session


@contextmanager
def upgraded(database, statements):
    """Fill a database at `v2_lti` by these SQL statements, and give a session on it once it is migrated."""
    engine = create_engine(_url(database))
    with engine.begin() as connection:
        command.upgrade(migrations(connection), "2")
        for statement in statements.split(";"):
            connection.exec_driver_sql(statement)
    engine.dispose()
    with session(engine := open_database(database)) as db:
        yield db
    engine.dispose()
