import os
import shutil
import socket
import subprocess
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from sqlalchemy import create_engine

_numbers = count()


def _programs():
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    if not found and not os.environ.get("CI"):
        pytest.skip("PostgreSQL is not installed")
    return Path(found).parent


@pytest.fixture(scope="session")
def postgresql():
    """The address of a server of our own, which lives as long as the tests."""
    programs = _programs()
    # It refuses to run as root.
    user = {"user": "postgres"} if getattr(os, "geteuid", lambda: 1)() == 0 else {}
    with TemporaryDirectory() as home, socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
        free.close()
        if user:
            shutil.chown(home, **user)

        def run(program, *arguments):
            command = [programs / program, "-D", Path(home, "data"), *arguments]
            subprocess.run(command, check=True, cwd=home, stdout=subprocess.DEVNULL, **user)

        run("initdb", "--username=tests", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")
        run("pg_ctl", "start", "--wait", "--log=log", "-o", f"-p {port} -h 127.0.0.1 -c unix_socket_directories=")
        try:
            yield f"postgresql://tests@127.0.0.1:{port}"
        finally:
            run("pg_ctl", "stop", "--mode=immediate")


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request, tmp_path):
    """An empty one."""
    if request.param == "sqlite":
        return str(tmp_path / "课程 #1%20.db")
    server, name = request.getfixturevalue("postgresql"), f"test{next(_numbers)}"
    engine = create_engine(f"{server}/postgres".replace(":", "+psycopg:", 1), isolation_level="AUTOCOMMIT")
    with engine.connect() as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name}")
    engine.dispose()
    return f"{server}/{name}"
