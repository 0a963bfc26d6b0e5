"""A scanned folder as `examsmith mark` serves it, with its teacher and markers who work as the screen's script does."""

import re

import pytest

from examsmith.web.app import create_app
from examsmith.web.context import Site
from examsmith.web.marked_folder import MarkedFolder
from tests.scanned_piles import confirm_all
from tests.web import _COMPILED_TEMPLATES, School


class Desk:
    """One person's browser."""

    def __init__(self, client):
        self.client = client

    def get(self, path):
        return self.client.get(f"/marking/1/{path}")

    def form(self, path, **fields):
        return self.client.send(f"/marking/1/{path}", data=fields, follow_redirects=True)

    def post(self, path, **body):
        return self.client.send(f"/marking/1/{path}", json=body)

    def take(self, question, count=9, **more):
        reply = self.post(f"questions/{question}/take", count=count, **more)
        assert reply.status_code == 200, reply.json
        return reply.json["cards"]

    def card(self, part_id):
        return self.post("parts/cards", parts=[part_id]).json["cards"][0]

    def try_saving(self, card, choice, round="waiting"):
        """Save a choice, or take the mark back with None. The card gets its new ticket."""
        marks = [{"part": card["id"], "ticket": card["ticket"], "choice": choice}]
        reply = self.post("parts/save", round=round, marks=marks)
        if reply.status_code == 200:
            card["ticket"] = reply.json["tickets"][str(card["id"])]
        return reply.json.get("error")

    def save(self, card, *items, round="waiting", **typed):
        assert self.try_saving(card, {"items": items, **typed}, round) is None


class Office(School):
    def __init__(self, store):
        self.store, self.folder = store, MarkedFolder(store.folder)
        self.engine = self.folder.open_database()
        super().__init__(create_app(Site(self.engine, True, None, None, folder=self.folder)), "")
        self.app.testing, self.app.jinja_env.bytecode_cache = True, _COMPILED_TEMPLATES
        self.teacher = Desk(self.stranger())
        self.teacher.client.get(f"/open/{self.folder.key}")

    def hire(self, login, *questions):
        """Have the teacher make a marker's account and give her these questions. Return her desk, signed in."""
        page = self.teacher.form("markers", login=login).text
        self.secrets[login] = re.search('id="code">(.*?)<', page)[1]
        address = re.findall(r'action="/marking/1/(markers/\d+)"', page)[-1]
        assert self.teacher.form(address, question=list(questions)).status_code == 200
        desk = Desk(self.stranger())
        desk.address = address
        assert desk.client.send("/sign-in", data={"login": login, "secret": self.secrets[login]}).status_code == 303
        desk.client.token = None
        return desk


@pytest.fixture
def office(scanned, scanned_class):
    """The scanned class, with every reading confirmed and nothing marked."""
    confirm_all(scanned, scanned_class.scripts)
    made = Office(scanned)
    yield made
    made.engine.dispose()
