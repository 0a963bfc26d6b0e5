"""What the web app's tests share: a class on a server, clients for it, and a browser."""

import atexit
import re
import shutil
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from tempfile import TemporaryDirectory
from threading import Thread
from unittest.mock import patch

from flask import Flask
from flask.testing import FlaskClient
from jinja2 import FileSystemBytecodeCache
from werkzeug.security import generate_password_hash
from werkzeug.serving import make_server

from examsmith.classroom import accounts, enrolment, guests
from examsmith.exams.roster import Student
from examsmith.store.database import open_database, session
from examsmith.web.access import guest_cookie
from examsmith.web.app import create_app
from examsmith.web.context import Site

ROSTER = [Student("001", "林晓", "智能1班"), Student("002", "<b>Bo", "智能1班"), Student("003", "=1+1", "智能2班")]
DESKTOP, PHONE = {"width": 1200, "height": 800}, {"width": 360, "height": 740}

# Each test makes an app and a teacher. These save it from compiling the templates again, and from a hash that is slow
# on purpose.
_TEMPLATE_CACHE_FOLDER = TemporaryDirectory()
atexit.register(_TEMPLATE_CACHE_FOLDER.cleanup)
_COMPILED_TEMPLATES = FileSystemBytecodeCache(_TEMPLATE_CACHE_FOLDER.name)
_quick_hash = partial(generate_password_hash, method="pbkdf2:sha256:1")


class Client(FlaskClient):
    """It sends the CSRF token, as the pages do."""

    token = None

    def send(self, path, **request):
        self.token = self.token or re.search('csrf-token" content="(.*?)"', self.get("/sign-in").text)[1]
        return self.post(path, headers={"X-CSRFToken": self.token}, **request)


@dataclass
class School:
    app: Flask
    database: str
    secrets: dict = field(default_factory=dict)
    """Each login's code or password."""

    def db(self):
        return session(self.app.extensions["examsmith"].engine)

    def enrol(self, roster=ROSTER):
        with self.db() as db:
            self.secrets |= {user.login: code for user, code in enrolment.enrol(db, roster).codes}
        return self

    def stranger(self):
        return Client(self.app, self.app.response_class, use_cookies=True)

    def owner_key(self):
        with self.db() as db:
            return guests.owner_key(db)

    def client(self, login=None):
        """With no login, she owns the computer."""
        client = self.stranger()
        client.set_cookie(guest_cookie(self.app), self.owner_key())
        if login:
            assert client.send("/sign-in", data={"login": login, "secret": self.secrets[login]}).status_code == 303
            client.token = None
        return client

    @contextmanager
    def serving(self):
        """Its address, while it is served from this process."""
        server = make_server("127.0.0.1", 0, self.app, threaded=True)
        Thread(target=server.serve_forever, kwargs={"poll_interval": 0.02}, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.port}"
        finally:
            server.shutdown()
            server.server_close()

    def as_owner(self, tab, address):
        tab.goto(f"{address}/mine/{self.owner_key()}")

    def sign_in(self, tab, address, login):
        tab.goto(f"{address}/sign-in")
        tab.fill("[name=login]", login)
        tab.fill("[name=secret]", self.secrets[login])
        with tab.expect_navigation():
            tab.keyboard.press("Enter")


@contextmanager
def new_school(database, url=None):
    """With a teacher and no students, so that whoever comes is alone on her laptop."""
    engine = open_database(str(database))
    made = School(create_app(Site(engine, private=not url, url=url, language=None)), str(database))
    made.app.testing = True
    made.app.jinja_env.bytecode_cache = _COMPILED_TEMPLATES
    with made.db() as db, patch.object(accounts, "generate_password_hash", _quick_hash):
        made.secrets["teacher"] = accounts.create_teacher(db)
    try:
        yield made
    finally:
        engine.dispose()


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield browser
        browser.close()


@contextmanager
def new_tab(browser, viewport=DESKTOP, locale="en-GB"):
    """It fails on a script's error, on a breach of the content security policy, and on a request to another host."""
    context, faults = browser.new_context(viewport=viewport, locale=locale), []
    context.set_default_timeout(20_000)
    context.on("weberror", lambda error: faults.append(str(error.error)))
    context.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
    context.on(
        "request", lambda sent: re.match(r"http://(127\.0\.0\.1|localhost):", sent.url) or faults.append(sent.url)
    )
    try:
        yield context.new_page()
    finally:
        context.close()
    assert not faults


def assert_accessible(tab):
    """No serious fault by axe-core, and nothing that makes the whole page scroll sideways."""
    from axe_playwright_python.sync_playwright import Axe

    found = Axe().run(tab).response["violations"]
    serious = [one for one in found if one["impact"] in ("serious", "critical")]
    assert not [(one["id"], [node["html"][:200] for node in one["nodes"]]) for one in serious], tab.url
    assert tab.evaluate("document.documentElement.scrollWidth <= innerWidth"), tab.url
