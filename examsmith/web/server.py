"""Serves the app with waitress, in one process or in several that share a listening socket."""

import logging
import os
import socket
import sys
from contextlib import suppress
from contextvars import copy_context
from dataclasses import dataclass
from ipaddress import ip_address
from multiprocessing import active_children, get_context, parent_process
from pathlib import Path
from threading import Thread
from typing import Any
from urllib.parse import urlsplit
from wsgiref.types import WSGIApplication

from sqlalchemy.orm import Session

from examsmith.classroom.accounts import is_shared
from examsmith.classroom.database_store import DatabaseStore
from examsmith.classroom.guests import owner_key
from examsmith.classroom.pile_keeper import PileKeeper
from examsmith.files.disk import system_cause
from examsmith.lti import sender
from examsmith.running.collector import collect_seldom
from examsmith.running.language import current_language, speaking
from examsmith.store.database import open_database, session
from examsmith.store.tables import StoredExam
from examsmith.web.access import KILOBYTE, teacher_uploads_exam
from examsmith.web.app import create_app
from examsmith.web.context import Site
from examsmith.web.warm_up import prepare_open_exams, warm_up
from generator.errors import InputError, brief
from generator.text import Language, Text

_MOST_WORKERS = 4
_MOST_CONNECTIONS = 480
_MOST_QUEUED_REQUESTS = 2


@dataclass(frozen=True)
class Serving:
    """The options of `examsmith serve` that every process needs. `url` is the public address, if there is a proxy."""

    database: str | None
    url: str | None
    language: Language | None
    model: Path | None = None
    """The folder of the second handwriting reader, if it is not to be downloaded."""

    def __post_init__(self) -> None:
        parts = urlsplit(self.url or "http://unset")
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.query or parts.fragment:
            raise InputError(
                Text(
                    f"'{brief(self.url)}' should be an address such as https://exam.example.edu",
                    f"“{brief(self.url)}”应为 https://exam.example.edu 这样的地址",
                ),
                "url",
            )


def listen(host: str, port: int) -> socket.socket:
    """Open the listening socket, or say why this host and port cannot be used."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        # A failure to look up the host has a negative number.
        cause = Text("no such host", "找不到这台主机")
        if error.errno and error.errno > 0:
            cause = system_cause(OSError(error.errno, os.strerror(error.errno)))
        advice = Text("; choose another --port or --host", "；请改用其他“--port”或“--host”")
        raise InputError(cause + advice, place=f"{brief(host)}:{port}") from None


def is_private(listener: socket.socket, serving: Serving) -> bool:
    """Tell whether only this machine can reach the server."""
    return ip_address(listener.getsockname()[0]).is_loopback and not serving.url


def key_for_sole_user(db: Session, listener: socket.socket, serving: Serving) -> str | None:
    """Return the key that opens the terminal's progress in a browser, or None if others may use this server."""
    return owner_key(db) if is_private(listener, serving) and not is_shared(db) else None


def _serve(listener: socket.socket, serving: Serving) -> None:
    """Make the app, start its background threads, and answer requests until the process ends."""
    private = is_private(listener, serving)
    site = Site(open_database(serving.database), private, serving.url, serving.language, model=serving.model)
    app = create_app(site)
    with session(site.engine) as db:
        is_for_a_class = is_shared(db) or not site.private
    if is_for_a_class:
        warm_up(app)
    # With a copy of the context, a thread logs in the command's language.
    Thread(target=copy_context().run, args=(sender.keep_sending, site.engine), name="grade-sender", daemon=True).start()
    if parent_process() is None:
        Thread(target=copy_context().run, args=(prepare_open_exams, site.engine), daemon=True).start()
        PileKeeper(
            site.engine, lambda db, exam_id: DatabaseStore(db, db.get_one(StoredExam, exam_id)), site.model
        ).start()
    answer_requests(app, listener, serving.url)


def answer_requests(app: WSGIApplication, listener: socket.socket, url: str | None = None) -> None:
    """Answer requests until Ctrl+C. `url` is the public address, if there is a proxy."""
    from waitress.server import create_server

    # A thread that holds the database's lock must get its turn soon, since all the others wait for it.
    sys.setswitchinterval(0.0005)
    logging.basicConfig()
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    public = urlsplit(url or "")
    server: Any = create_server(
        _with_fixed_host(app, public.netloc) if url else app,
        sockets=[listener],
        url_scheme=public.scheme or "http",
        url_prefix=public.path.rstrip("/"),
        connection_limit=_MOST_CONNECTIONS,
        asyncore_use_poll=True,
        # Idle connections must make way: a browser opens several.
        channel_timeout=10,
        cleanup_interval=2,
        max_request_body_size=teacher_uploads_exam.kilobytes * KILOBYTE,
        ident="examsmith",
    )
    # A worker with a queue leaves new connections to the others, or one would take most of a class that starts at once.
    could_accept, queue = server.readable, server.task_dispatcher.queue
    server.readable = lambda: could_accept() and len(queue) < _MOST_QUEUED_REQUESTS
    server.run()


def _with_fixed_host(app: WSGIApplication, host: str) -> WSGIApplication:
    """Have the app see every request as made to this host, so that no header from a proxy need be trusted."""
    return lambda environ, start: app({**environ, "HTTP_HOST": host}, start)


def _end_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(0)


def _serve_as_worker(listener: socket.socket, serving: Serving, log_language: Language) -> None:
    collect_seldom()
    Thread(target=_end_with_parent, daemon=True).start()
    with suppress(KeyboardInterrupt), speaking(log_language):
        _serve(listener, serving)


def run(listener: socket.socket, serving: Serving, workers: int | None) -> None:
    """Serve in this process and in `workers - 1` others, which end when this one does.

    By default there is one process for a private server, and otherwise one for each core.
    """
    if workers is None:
        workers = 1 if is_private(listener, serving) else min(_MOST_WORKERS, os.cpu_count() or 1)
    for _ in range(workers - 1):
        get_context("spawn").Process(target=_serve_as_worker, args=(listener, serving, current_language())).start()
    try:
        _serve(listener, serving)
    finally:
        for worker in active_children():
            worker.terminate()
