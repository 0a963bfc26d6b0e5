import html
import re
from contextlib import ExitStack
from urllib.parse import parse_qsl, urlsplit

import pytest
import requests
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
from sqlalchemy import select, update

from examsmith.classroom.settings import set_setting
from examsmith.lti import sender
from examsmith.store.tables import Score
from tests.examsmith.store.conftest import database, postgresql  # noqa: F401
from tests.lti_platform import Platform, rsa_key
from tests.web import new_school

BLUEPRINT = """
questions:
- {id: pool, kind: pooling, marks: 4, given: {input: [[1, 3]], window: [1, 2], mode: average}}
- {id: why, kind: concept, marks: 4, given: {type: short, text: Explain., answer: Model words.}}
"""


def field(page, name):
    found = re.search(f'name="{name}" value="(.*?)"', page.text)
    assert found, page.text[-600:]
    return html.unescape(found[1])


class Course:
    """The tool and a platform, with plain HTTP clients where the browsers would be."""

    def __init__(self, school, address, lms, running):
        self.school, self.address, self.lms, self.running = school, address, lms, running
        self.teacher = school.client("teacher")

    def invitation(self, token="granted"):
        path = re.search('id="invitation">http://localhost(.*?)<', self.teacher.send("/teacher/lms/invite").text)[1]
        return f"{self.address}{path}?openid_configuration={self.lms.url}/configuration&registration_token={token}"

    def log_in(self, browser, user, **place):
        """The platform's claims, and the state."""
        reply = browser.post(f"{self.address}/lti/login", self.lms.login_fields(user, **place), allow_redirects=False)
        if reply.headers["Location"].startswith("/"):
            reply = browser.get(self.address + reply.headers["Location"], allow_redirects=False)
        asked = dict(parse_qsl(urlsplit(reply.headers["Location"]).query))
        return self.lms.claims(asked), asked["state"]

    def launch(self, user, item=0, changes=None, **place):
        """The page that she lands on, which knows her `browser`."""
        claims, state = self.log_in(browser := requests.Session(), user, item=item, **place)
        token = self.lms.sign(claims | (changes or {}))
        page = browser.post(f"{self.address}/lti/launch", {"id_token": token, "state": state})
        page.browser = browser
        return page

    def choose(self, **form):
        form = {"ticket": field(self.launch("2", None), "ticket"), "source": "blueprint", "text": BLUEPRINT} | form
        page = requests.post(f"{self.address}/lti/chosen", {"title": "<b>Quiz", "attempts": 1} | form, timeout=30)
        if page.ok:
            to = html.unescape(re.search('action="(.*?)"', page.text)[1])
            requests.post(to, {"JWT": field(page, "JWT")}, timeout=30).raise_for_status()
        return page

    def post(self, page, url, **sent):
        token = re.search('csrf-token" content="(.*?)"', page.text)[1]
        reply = page.browser.post(url, headers={"X-CSRFToken": token}, **sent)
        reply.browser = page.browser
        return reply

    def answer(self, page, output, why="", hand_in=True):
        sent = {"answers": {"pool.output": output, "why.answer": why}, "hand_in": hand_in}
        self.post(page, f"{page.url}/answers", json=sent).raise_for_status()

    def change(self, table, **values):
        with self.school.db() as db:
            db.execute(update(table).values(**values))
            db.commit()

    def deliver(self, later=False):
        """The outbox after a round; `later`, when every wait is over."""
        if later:
            self.change(Score, due=0)
        sender.send_due_scores(self.school.app.extensions["examsmith"].engine)
        with self.school.db() as db:
            return db.scalars(select(Score).order_by(Score.user_id)).all()


@pytest.fixture
def place(tmp_path):
    return tmp_path / "school.db"


@pytest.fixture
def unregistered(place):
    with new_school(place) as school, school.serving() as address, ExitStack() as running:
        with school.db() as db:
            key = rsa_key("tool").private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
            set_setting(db, "lti key", key.decode())
        yield Course(school, address, running.enter_context(Platform().serving()), running)


@pytest.fixture
def course(unregistered):
    requests.post(unregistered.invitation(), timeout=30).raise_for_status()
    unregistered.choose().raise_for_status()
    return unregistered
