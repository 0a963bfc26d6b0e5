"""A scanned folder as `examsmith mark` serves it, with its teacher and markers who work as the screen's script does."""

import re
from contextlib import contextmanager

import numpy as np
import pytest

import examsmith
from examsmith.pile.marks import parts_in_use
from examsmith.pile.pages import attach_page
from examsmith.pile.problems import pages_in
from examsmith.store.tables import ScannedPage, WrittenPart
from tests.marked_folders import Desk
from tests.scanned_piles import confirm_all, save_pictures

ANN, FANG, CARL, MING = "20240101", "20240102", "20240103", "20240104"


class Person:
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


class Office(Desk):
    def __init__(self, store):
        super().__init__(store.folder)
        self.teacher = Person(self.teacher())

    def hire(self, login, *questions):
        """Have the teacher make a marker's account and give her these questions. Return her, signed in."""
        page = self.teacher.form("markers", login=login).text
        self.secrets[login] = re.search('id="code">(.*?)<', page)[1]
        address = re.findall(r'action="/marking/1/(markers/\d+)"', page)[-1]
        assert self.teacher.form(address, question=list(questions)).status_code == 200
        marker = Person(self.client(login))
        marker.address = address
        return marker


@contextmanager
def office_of(store):
    made = Office(store)
    try:
        yield made
    finally:
        made.engine.dispose()


@pytest.fixture
def office(scanned, scanned_class):
    """The scanned class, with every reading confirmed and nothing marked."""
    confirm_all(scanned, scanned_class.scripts)
    with office_of(scanned) as made:
        yield made


def part_id(office, student, question, part):
    with office.store.pile() as pile:
        its = parts_in_use(pile, [question]).where(ScannedPage.student == student, WrittenPart.part == part)
        return pile.db.scalar(its).id


def graded(office):
    """Make the gradebook, and return the result of each (student, question, part)."""
    examsmith.grade(office.store.folder)
    return {
        (result.student, question, name): part
        for result in office.store.read_graded()[1]
        for question, marked in result.questions.items()
        for name, part in marked.parts.items()
    }


def attach_extra_sheet(office, home, student, question):
    """Scan a page of scribbles, and attach it."""
    picture = np.full((1600, 1130), 255, np.uint8)
    picture[300:1300:50, 200:900] = picture[301:1301:50, 200:900] = picture[302:1302:50, 200:900] = 0
    examsmith.scan(office.store.folder, save_pictures(home / "extra", [picture]))
    with office.store.pile() as pile:
        attach_page(pile, pages_in(pile)[0].id, student, question, "teacher")
