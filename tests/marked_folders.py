"""The pages of `examsmith mark`: as an app for a test client, and as the real command in a process of its own."""

import html
import re
import subprocess
import sys
from contextlib import contextmanager
from io import BytesIO

from examsmith.classroom import markers
from examsmith.classroom.pile_keeper import PileKeeper
from examsmith.store.tables import Assignment
from examsmith.web.app import create_app
from examsmith.web.context import Site
from examsmith.web.marked_folder import MarkedFolder
from tests.web import _COMPILED_TEMPLATES, School

HOME = "/marking/1"


class Desk(School):
    """A folder's site. Its keeper works only when a test calls `keeper.look_round()`."""

    def __init__(self, path):
        self.folder = MarkedFolder(path)
        self.engine, self.store = self.folder.open_database(), self.folder.store
        super().__init__(create_app(Site(self.engine, True, None, None, folder=self.folder)), "")
        self.app.testing, self.app.jinja_env.bytecode_cache = True, _COMPILED_TEMPLATES
        self.keeper = PileKeeper(self.engine, lambda db, exam_id: self.store)

    def teacher(self):
        client = self.stranger()
        client.get(f"/open/{self.folder.key}")
        return client

    def marker(self, login, *questions):
        with self.db() as db:
            self.secrets[login] = markers.add_marker(db, login)[1]
            db.add_all(Assignment(exam_id=1, marker=login, question=question) for question in questions)
            db.commit()
        return self.client(login)


@contextmanager
def desk_at(path):
    desk = Desk(path)
    try:
        yield desk
    finally:
        desk.engine.dispose()


def upload(client, *files):
    """Each file is a path, or a name and its bytes."""
    named = [file if isinstance(file, tuple) else (file.name, file.read_bytes()) for file in files]
    return client.send(f"{HOME}/scans", data={"file": [(BytesIO(data), name) for name, data in named]})


def words(reply):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", reply.text)).split())


@contextmanager
def marking(folder, *flags):
    """Give the running command and the link that it has printed."""
    command = [sys.executable, "-m", "examsmith", "mark", str(folder), "--port", "0", *flags]
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as process:
        try:
            said = process.stderr.readline()
            link = re.search(r"http://\S+/open/\S+", said)
            assert link, said
            yield process, link[0]
        finally:
            process.kill()
