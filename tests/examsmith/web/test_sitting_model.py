"""Plays a sitting on two devices, in Chromium against the server, through random outages, reloads and changes of time.

Each thing typed is a number that was never typed before. The model only follows these numbers: it knows nothing of how
they are saved. A number is owed to her until she types over it or chooses against it, with it before her eyes.
"""

import re
from collections import Counter
from itertools import count
from random import Random

import pytest

from examsmith.classroom import accounts
from examsmith.web import access
from tests.examsmith.web.sittings import Invigilator, begin, device
from tests.helpers import needs

STEPS = 70
TROUBLES = ("down", "losing replies", "delaying", "slow")


def numbers_in(*texts):
    return set(re.findall(r"\d{4}", " ".join(texts)))


class Sitting:
    def __init__(self, rng, teacher, devices):
        self.rng, self.teacher, self.devices = rng, teacher, devices
        self.fresh = count(1000)
        self.owed = {one: set() for one in devices}
        self.typed_over = {one: set() for one in devices}
        self.shown_as_saved = set()
        self.seen = Counter()

    def give_up(self, numbers):
        for owed in self.owed.values():
            owed -= numbers
        self.shown_as_saved -= numbers

    def type(self, one):
        for _ in range(self.rng.randint(1, 3)):
            if not (page := one.look())["canType"]:
                return
            box = self.rng.randrange(len(page["boxes"]))
            text = "" if self.rng.random() < 0.15 else str(next(self.fresh))
            one.type(box, text)
            self.give_up(numbers_in(page["boxes"][box]))
            self.typed_over[one] |= numbers_in(page["boxes"][box])
            self.owed[one] |= numbers_in(text)

    def wait(self, one):
        if "signed out" in one.look()["status"]:
            one.sign_in()
        one.wait()

    def lose_the_network(self, one):
        one.network(self.rng.choice(TROUBLES))
        self.type(one)
        one.wait()

    def regain_the_network(self, one):
        one.network("up")
        one.wait()

    def reload(self, one):
        one.sign_in().open()

    def deliver_an_old_request(self, one):
        one.tab.evaluate("network.deliverLate()")

    def choose(self, one):
        page = one.look()
        clashes = [notice for notice in page["notices"] if len(notice) == 2]
        if not (page["canType"] and clashes):
            self.wait(one)
            return
        saved, mine = map(numbers_in, clashes[0])
        if self.rng.random() < 0.5:
            self.give_up(mine - saved)
            one.tab.get_by_role("button", name="Keep the saved one").first.click()
        else:
            self.give_up(saved - mine)
            for numbers in self.typed_over.values():
                numbers -= mine
            one.tab.get_by_role("button", name="Use mine from here").first.click()
        self.seen["clash"] += 1
        one.settle()

    def hand_in(self, one):
        if one.look()["canType"] and one.tab.is_enabled("#hand-in"):
            one.hand_in()

    def pass_the_deadline(self, _):
        self.teacher.client.send("/teacher/exams/1/online/end-extension", data={"seat": 1})
        self.teacher.set_terms(-2)

    def move_the_deadline_on(self, _):
        self.teacher.set_terms(120)

    def extend(self, one):
        assert self.teacher.extend(self.rng.randint(130, 200)).status_code == 303
        one.wait()

    def issue_a_new_code(self, _):
        with self.teacher.school.db() as db:
            [(_, self.teacher.school.secrets["001"])] = accounts.issue_codes(db, accounts.students(db)[:1])

    def step(self):
        weights = {
            self.type: 22,
            self.wait: 16,
            self.lose_the_network: 9,
            self.regain_the_network: 14,
            self.choose: 10,
            self.reload: 5,
            self.extend: 6,
            self.deliver_an_old_request: 3,
            self.hand_in: 2,
            self.pass_the_deadline: 2,
            self.move_the_deadline_on: 2,
            self.issue_a_new_code: 1,
        }
        [action], one = self.rng.choices(list(weights), list(weights.values())), self.rng.choice(self.devices)
        print(action.__name__, self.devices.index(one))
        action(one)

    def check(self):
        on_the_server = numbers_in(*self.teacher.saved().values())
        for one in self.devices:
            page = one.look()
            in_notices = numbers_in(*(text for notice in page["notices"] for text in notice))
            missing = self.owed[one] - on_the_server
            assert missing <= numbers_in(*page["boxes"]) | in_notices, "it has vanished"
            if page["notices"]:
                self.typed_over[one].clear()
            if page["status"] in ("Saved", "Handed in.", "Time is up."):
                assert not missing and not page["notices"], "the page says that all is well"
                assert not self.typed_over[one] & on_the_server, "what she typed over has come back"
                self.shown_as_saved |= numbers_in(*page["boxes"]) & set().union(*self.owed.values())
            elif not page["canType"]:
                assert missing <= in_notices, "it is left out with no message"
            self.seen["unsaved"] += bool(missing)
        assert self.shown_as_saved <= on_the_server

    def finish(self):
        """The network comes back. Then she hands in, or else her time runs out."""
        for one in self.devices:
            one.sign_in().network("up")
        if self.rng.random() < 0.5:
            self.pass_the_deadline(None)
        else:
            self.extend(self.devices[0])
            last = self.devices[0].open()
            while last.look()["notices"]:
                self.choose(last)
            last.hand_in()
            assert last.look()["status"] == "Handed in."
        for one in self.devices:
            assert not one.open().look()["canType"]
        self.check()


@needs("chromium")
@pytest.mark.parametrize("seed", [0, 2])
def test_what_was_shown_as_saved_is_handed_in_and_nothing_vanishes_unsaid(school, browser, monkeypatch, seed):
    monkeypatch.setattr(access, "REQUESTS_A_MINUTE", 10**6)
    teacher = Invigilator(school)
    begin(school)
    with (
        school.serving() as address,
        device(school, browser, address) as laptop,
        device(school, browser, address) as phone,
    ):
        sitting = Sitting(Random(seed), teacher, [laptop.sign_in().open(), phone.sign_in().open()])
        for _ in range(STEPS):
            sitting.step()
            sitting.check()
        sitting.finish()
    print(sitting.seen)
    assert sitting.shown_as_saved <= numbers_in(*teacher.graded().values())
    assert sitting.seen["unsaved"] and sitting.shown_as_saved
