"""The commands for the web app: serve and token."""

import socket
from typing import Any

import click

from examsmith.cli.options import LANGUAGES, say

_database_option = click.option(
    "--database", metavar="URL", envvar="EXAMSMITH_DATABASE", help="A SQLite file, or postgresql://..."
)


def _address(host: str, port: int) -> str:
    """Return the address to open in a browser, for a server that listens at this host and port."""
    if host in ("0.0.0.0", "::"):
        return f"http://{socket.gethostname()}:{port}/"
    is_ipv6 = ":" in host
    return f"http://[{host}]:{port}/" if is_ipv6 else f"http://{host}:{port}/"


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets other machines in.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
@_database_option
@click.option("--url", help="The address that users type, if a proxy stands in front.")
@click.option(
    "--workers", type=click.IntRange(1, 64), help="Processes.  [default: 1 for this machine, else one a core]"
)
@click.option("--lang", "language", type=LANGUAGES, help="In place of each browser's language.")
@click.option("--reset-teacher", is_flag=True, help="Give the teacher a new password.")
def serve(host: str, port: int, workers: int | None, reset_teacher: bool, **choices: Any) -> None:
    """Serve practice for students, and pages for their teacher."""
    from examsmith.classroom.accounts import TEACHER, create_teacher
    from examsmith.store.database import default_database, open_database, session
    from examsmith.web.server import Serving, key_for_sole_user, listen, run

    serving = Serving(**choices)
    listener, engine = listen(host, port), open_database(serving.database)
    with session(engine) as db:
        if password := create_teacher(db, reset_teacher):
            say(f"The teacher signs in as '{TEACHER}' with the password {password}. It is shown only now.")
        key = key_for_sole_user(db, listener, serving)
    engine.dispose()
    if not serving.database:
        say(f"The data is in {default_database()}.")
    # With --port 0, the system has chosen the port.
    address = _address(host, port=listener.getsockname()[1])
    public = f" for {serving.url}" if serving.url else ""
    say(f"Serving at {address}{public} (Ctrl+C stops it)")
    if key:
        say(f"To have your own progress in any browser, as in the terminal, open {address}mine/{key} once.")
    run(listener, serving, workers)


@click.command()
@click.argument("name", required=False)
@click.option("--revoke", is_flag=True, help="End this name's token.")
@_database_option
def token(name: str | None, revoke: bool, database: str | None) -> None:
    """Make a token for the server's JSON API. With no NAME, list who has one."""
    from examsmith.classroom.tokens import issue_token, revoke_token, token_names
    from examsmith.store.database import open_database, session

    if revoke and not name:
        raise click.UsageError("Name the token to revoke.")
    with session(open_database(database)) as db:
        if name and revoke:
            revoke_token(db, name)
        elif name:
            click.echo(issue_token(db, name))
        else:
            for holder in token_names(db):
                click.echo(holder)
