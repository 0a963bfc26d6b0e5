"""Serves the app with waitress, in one process or several."""

import logging
import os
import socket
import sys
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address
from multiprocessing import active_children, get_context, parent_process
from threading import Thread
from typing import Any
from urllib.parse import urlsplit
from wsgiref.types import WSGIApplication

from examsmith.classroom.accounts import is_shared
from examsmith.lti import sender
from examsmith.running.collector import collect_seldom
from examsmith.store.database import open_database, session
from examsmith.web.access import KILOBYTE, teacher_uploads_exam
from examsmith.web.app import create_app
from examsmith.web.context import Site
from examsmith.web.warm_up import prepare_open_exams, warm_up
from generator.errors import InputError, brief
from generator.text import Language

_CONNECTIONS = 480
_QUEUED = 2


@dataclass(frozen=True)
class Serving:
    database: str | None
    url: str | None
    language: Language | None

    def __post_init__(self) -> None:
        parts = urlsplit(self.url or "http://unset")
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.query or parts.fragment:
            raise InputError(f"'{brief(self.url)}' should be an address such as https://exam.example.edu", "url")


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=1024
        )
    except OSError as error:
        cause = (os.strerror(error.errno) if error.errno and error.errno > 0 else "no such host").lower()
        raise InputError(f"{cause}; choose another --port or --host", place=f"{brief(host)}:{port}") from None


def is_private(listener: socket.socket, serving: Serving) -> bool:
    return ip_address(listener.getsockname()[0]).is_loopback and not serving.url


def _serve(listener: socket.socket, serving: Serving) -> None:
    from waitress.server import create_server

    site = Site(open_database(serving.database), is_private(listener, serving), serving.url, serving.language)
    app = create_app(site)
    with session(site.engine) as db:
        is_for_a_class = is_shared(db) or not site.private
    if is_for_a_class:
        warm_up(app)
    # A thread that holds the database's lock must get its turn soon, since all the others wait for it.
    sys.setswitchinterval(0.0005)
    logging.basicConfig()
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    sender.start(site.engine)
    if parent_process() is None:
        Thread(target=prepare_open_exams, args=(site.engine,), daemon=True).start()
    public = urlsplit(serving.url or "")
    server: Any = create_server(
        _addressed(app, public.netloc) if serving.url else app,
        sockets=[listener],
        url_scheme=public.scheme or "http",
        url_prefix=public.path.rstrip("/"),
        connection_limit=_CONNECTIONS,
        asyncore_use_poll=True,
        # Idle connections must make way: a browser opens several.
        channel_timeout=10,
        cleanup_interval=2,
        max_request_body_size=teacher_uploads_exam.kilobytes * KILOBYTE,
        ident="examsmith",
    )
    # A worker with a queue leaves new connections to the others, or one would take most of a class that starts at once.
    could_accept, queue = server.readable, server.task_dispatcher.queue
    server.readable = lambda: could_accept() and len(queue) < _QUEUED
    server.run()


def _addressed(app: WSGIApplication, host: str) -> WSGIApplication:
    """The address is the one that was given, so no header from a proxy need be trusted."""
    return lambda environ, start: app({**environ, "HTTP_HOST": host}, start)


def _end_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(0)


def _worker(listener: socket.socket, serving: Serving) -> None:
    collect_seldom()
    Thread(target=_end_with_parent, daemon=True).start()
    with suppress(KeyboardInterrupt):
        _serve(listener, serving)


def run(listener: socket.socket, serving: Serving, workers: int) -> None:
    for _ in range(workers - 1):
        get_context("spawn").Process(target=_worker, args=(listener, serving)).start()
    try:
        _serve(listener, serving)
    finally:
        for worker in active_children():
            worker.terminate()
