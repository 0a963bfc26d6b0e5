"""Serves the marking pages of one exam folder, as `examsmith mark` does."""

import os
import signal
import socket
import sys
import webbrowser
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from html import escape
from pathlib import Path
from threading import Thread

from examsmith.classroom.pile_keeper import PileKeeper, bring_up_to_date
from examsmith.pile.names import SCANS_FOLDER
from examsmith.web.app import create_app
from examsmith.web.context import Site
from examsmith.web.marked_folder import MarkedFolder
from examsmith.web.server import Serving, answer_requests, is_private
from generator.text import Language

_OPENING_PAGE = "open.html"


def _has_a_desktop() -> bool:
    """Tell whether a person has started this at a computer that can show a browser."""
    has_windows = sys.platform in ("win32", "darwin") or "DISPLAY" in os.environ or "WAYLAND_DISPLAY" in os.environ
    return has_windows and sys.stderr.isatty()


@contextmanager
def _opened_in_browser(link: str, page: Path) -> Iterator[None]:
    """Open the link by way of a page that only this user can read: every user can see a program's arguments."""
    if _has_a_desktop():
        with suppress(OSError):
            page.unlink(missing_ok=True)
            page.touch(0o600, exist_ok=False)
            page.write_text(f'<meta http-equiv="refresh" content="0; url={escape(link)}">', encoding="utf-8")
            Thread(target=webbrowser.open, args=(page.absolute().as_uri(),), daemon=True).start()
    try:
        yield
    finally:
        with suppress(OSError):
            page.unlink()


@contextmanager
def _until_stopped() -> Iterator[None]:
    """End a `with` block quietly on Ctrl+C, on a request to terminate, and when the terminal is closed."""
    signals = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]
    # Under nohup, the closing of the terminal is to be ignored.
    heeded = [number for number in signals if signal.getsignal(number) != signal.SIG_IGN]
    former = {number: signal.signal(number, signal.default_int_handler) for number in heeded}
    try:
        with suppress(KeyboardInterrupt):
            yield
    finally:
        for number, handler in former.items():
            signal.signal(number, handler)


def serve_folder(
    folder: MarkedFolder,
    listener: socket.socket,
    language: Language | None,
    link: str,
    when_ready: Callable[[bool], None],
) -> bool:
    """Serve until stopped, then bring the gradebook up to date, and return whether it was behind.

    `when_ready` is told whether only this machine can reach the pages.
    """
    private = is_private(listener, Serving(None, None, language))
    site = Site(folder.open_database(), private, None, language, folder=folder, model=folder.model)
    app, keeper = create_app(site), PileKeeper(site.engine, lambda db, exam_id: folder.store, folder.model)
    keeper.start()
    with _until_stopped(), _opened_in_browser(link, folder.path / SCANS_FOLDER / _OPENING_PAGE):
        when_ready(private)
        answer_requests(app, listener)
    keeper.stop()
    site.engine.dispose()
    return bring_up_to_date(folder.store, None)
