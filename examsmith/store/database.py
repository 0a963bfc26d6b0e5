"""Opens the server's database, a SQLite file or PostgreSQL, and brings its tables up to date."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from filelock import FileLock
from platformdirs import user_data_path
from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.orm import Session

from examsmith.files.disk import errors_naming
from examsmith.store.tables import Base
from generator.errors import InputError, brief
from generator.text import Text

# Any number would do to name PostgreSQL's lock. This one spells "exam".
_MIGRATION_LOCK = 0x6578616D
_WAIT_SECONDS = 30


def default_database() -> str:
    """Return the file that is used when no database is named."""
    folder = os.environ.get("EXAMSMITH_DATA") or user_data_path("examsmith", appauthor=False)
    return str(Path(folder, "examsmith.db"))


def _url(database: str) -> URL:
    """Read what the user gave as the database. A name that is no URL is a file for SQLite."""
    if "://" not in database:
        return URL.create("sqlite", database=database)
    try:
        url = make_url(database)
    except (ArgumentError, ValueError):
        raise InputError(
            Text(
                "the database should be a file, or a URL such as postgresql://USER@HOST/NAME",
                "数据库应为一个文件，或形如 postgresql://USER@HOST/NAME 的地址",
            )
        ) from None
    if url.get_backend_name() in ("postgresql", "postgres"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        raise InputError(
            Text("the database should be a SQLite file or PostgreSQL", "数据库应为 SQLite 文件或 PostgreSQL")
        )
    return url


def _open_sqlite(url: URL) -> Engine:
    path = Path(str(url.database))
    with errors_naming(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        # Only its owner may read it, since it holds the keys and the server's secret.
        path.touch(0o600)
        # Changing the journal does not wait for another process, as other statements do.
        with FileLock(f"{path}.lock"), closing(sqlite3.connect(path, timeout=_WAIT_SECONDS)) as connection:
            connection.execute("PRAGMA journal_mode = WAL")
    engine = create_engine(url, connect_args={"timeout": _WAIT_SECONDS}, max_overflow=30)
    event.listen(engine, "connect", lambda connection, _: connection.execute("PRAGMA foreign_keys = ON"))
    return engine


def migrations(connection: Connection) -> Config:
    """Return Alembic's settings for running our migrations on this connection."""
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "examsmith.store:migrations")
    return config


def _migrate(engine: Engine) -> None:
    """Bring the tables up to date. Of several processes that start together, one does it while the others wait."""
    with engine.begin() as connection:
        is_sqlite = engine.dialect.name == "sqlite"
        connection.exec_driver_sql(
            "BEGIN IMMEDIATE" if is_sqlite else f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})"
        )
        command.upgrade(migrations(connection), "head")


def open_database(database: str | None = None) -> Engine:
    """Open this database, or the default one, and make or update its tables."""
    url = _url(database or default_database())
    place = str(url.database) if url.get_backend_name() == "sqlite" else url.set(query={}).render_as_string()
    try:
        engine = _open_sqlite(url) if url.get_backend_name() == "sqlite" else create_engine(url, pool_pre_ping=True)
        try:
            _migrate(engine)
        except Exception:
            # Windows cannot delete or replace a file that is open.
            engine.dispose()
            raise
    except ImportError:
        raise InputError(
            Text(
                "PostgreSQL needs its driver: install examsmith[postgresql]",
                "使用 PostgreSQL 需要驱动程序，请安装 examsmith[postgresql]",
            ),
            place=place,
        ) from None
    except (DBAPIError, sqlite3.Error) as error:
        why = brief(getattr(error, "orig", error), 300)
        raise InputError(Text(f"it cannot be opened: {why}", f"无法打开，数据库报错：“{why}”"), place=place) from None
    except CommandError:
        raise InputError(
            Text(
                "it was made by a newer examsmith; upgrade this one",
                "该数据库由更新版本的 examsmith 创建；请升级当前版本",
            ),
            place=place,
        ) from None
    return engine


def session(engine: Engine) -> Session:
    return Session(engine, expire_on_commit=False)


def insert(db: Session, table: type[Base]) -> Any:
    """Return an INSERT for this database that has `on_conflict_do_nothing` and `on_conflict_do_update`."""
    return (sqlite if db.get_bind().dialect.name == "sqlite" else postgresql).insert(table)
