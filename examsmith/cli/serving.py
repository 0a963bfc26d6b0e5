"""The command that serves the web app."""

import os
import socket
from typing import Any

import click

from examsmith.cli.options import LANGUAGES, say

_MOST_WORKERS = 4
_DATABASE = click.option(
    "--database", metavar="URL", envvar="EXAMSMITH_DATABASE", help="A SQLite file, or postgresql://..."
)


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets other machines in.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
@_DATABASE
@click.option("--url", help="The address that users type, if a proxy stands in front.")
@click.option(
    "--workers", type=click.IntRange(1, 64), help="Processes.  [default: 1 for this machine, else one a core]"
)
@click.option("--lang", "language", type=LANGUAGES, help="In place of each browser's language.")
@click.option("--reset-teacher", is_flag=True, help="Give the teacher a new password.")
def serve(host: str, port: int, workers: int | None, reset_teacher: bool, **choices: Any) -> None:
    """Serve practice for students, and pages for their teacher."""
    from examsmith.classroom.accounts import TEACHER, create_teacher, is_shared
    from examsmith.classroom.guests import owner_key
    from examsmith.store.database import default_database, open_database, session
    from examsmith.web.server import Serving, is_private, listen, run

    serving = Serving(**choices)
    listener, engine = listen(host, port), open_database(serving.database)
    with session(engine) as db:
        if password := create_teacher(db, reset_teacher):
            say(f"The teacher signs in as '{TEACHER}' with the password {password}. It is shown only now.")
        key = owner_key(db) if is_private(listener, serving) and not is_shared(db) else None
    engine.dispose()
    if not serving.database:
        say(f"The data is in {default_database()}.")
    name = socket.gethostname() if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    public = f" for {serving.url}" if serving.url else ""
    address = f"http://{name}:{listener.getsockname()[1]}/"
    say(f"Serving at {address}{public} (Ctrl+C stops it)")
    if key:
        say(f"To have your own progress in any browser, as in the terminal, open {address}mine/{key} once.")
    run(listener, serving, workers or (1 if is_private(listener, serving) else min(_MOST_WORKERS, os.cpu_count() or 1)))


@click.command()
@click.argument("name", required=False)
@click.option("--revoke", is_flag=True, help="End this name's token.")
@_DATABASE
def token(name: str | None, revoke: bool, database: str | None) -> None:
    """Make a token for the server's JSON API. With no NAME, list who has one."""
    from examsmith.classroom.tokens import issue_token, revoke_token, token_names
    from examsmith.store.database import open_database, session

    if revoke and not name:
        raise click.UsageError("Name the token to revoke.")
    with session(open_database(database)) as db:
        if name and revoke:
            revoke_token(db, name)
        else:
            for line in [issue_token(db, name)] if name else token_names(db):
                click.echo(line)
