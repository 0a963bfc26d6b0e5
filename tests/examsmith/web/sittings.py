"""What the tests of a sitting share: an exam, its teacher, and a browser whose network and timers the test controls."""

import time
from contextlib import contextmanager
from datetime import UTC, datetime

from examsmith.classroom import answering, exams, marking
from examsmith.store.tables import StoredExam, StoredSeat
from tests.web import DESKTOP, new_tab

BLUEPRINT = """
title: Test
questions:
- {id: act, kind: activation, marks: 4, given: {input: [7, 1, -9, -3], functions: [relu]}}
- {id: gaps, kind: concept, marks: 2, given: {type: fill-in, text: "____ and ____.", blanks: [[a], [b]]}}
- {id: why, kind: concept, marks: 2, given: {type: short, text: Explain., answer: Model words.}}
"""
PAPER = "/exams/1"


class Invigilator:
    """The teacher, through her own pages. Times are minutes from now."""

    def __init__(self, school, blueprint=BLUEPRINT, deadline=120, minutes=""):
        self.school, self.client = school.enrol(), school.client("teacher")
        with school.db() as db:
            exams.create_exam(db, blueprint)
        assert self.set_terms(deadline, minutes).status_code == 303

    def _post(self, path, when, **form):
        moment = datetime.fromtimestamp(time.time() + 60 * when, UTC)
        form |= {"deadline": f"{moment:%Y-%m-%dT%H:%M}", "offset": 0}
        return self.client.send(f"/teacher/exams/1/{path}", data=form)

    def set_terms(self, deadline, minutes=""):
        return self._post("online", deadline, minutes=minutes)

    def extend(self, until, seat=1):
        return self._post("online/extend", until, seat=seat)

    def release(self, choice="yes"):
        self.client.send("/teacher/exams/1/release", data={"released": choice})

    def saved(self, seat=1):
        with self.school.db() as db:
            return answering.answers_of(db, db.get(StoredSeat, seat))

    def graded(self, student="001"):
        """Her answers, as they reach the exam's record."""
        assert self.client.send("/teacher/exams/1/grade").status_code == 303
        with self.school.db() as db:
            return marking.record_of(db, db.get(StoredExam, 1)).scripts[student].answers


def begin(school, login="001"):
    """Her client, and the address of her paper, which she has opened."""
    client = school.client(login)
    paper = client.send("/exams/begin", data={"exam": 1, "attempt": 1}).location
    assert client.get(paper).status_code == 200
    return client, paper


# It stands between the page's own scripts and the real server.
_NETWORK = """
const realFetch = fetch;
const network = (window.network = { busy: 0, held: [] });
window.fetch = async (url, { signal, ...options } = {}) => {
  const mode = url.endsWith("/answers") ? sessionStorage.network : "up";
  if (mode === "delaying") sessionStorage.delayed = JSON.stringify([url, options]);
  if (mode === "down" || mode === "delaying") throw new TypeError("no network");
  network.busy++;
  const { ok, status, data } = await realFetch(url, options)
    .then(async (reply) => ({ ok: reply.ok, status: reply.status, data: await reply.json() }))
    .finally(() => network.busy--);
  if (mode === "losing replies") throw new TypeError("no reply");
  if (mode === "slow") await new Promise((arrive) => network.held.push(arrive));
  return { ok, status, json: async () => data };
};
network.settle = async () => {
  do {
    await new Promise((next) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = next;
      port2.postMessage("");
    });
    if (network.busy) await realFetch("/static/sitting.css", { cache: "no-store" });
  } while (network.busy);
};
network.become = async (mode) => {
  sessionStorage.network = mode;
  for (const arrive of network.held.splice(0)) arrive();
  await network.settle();
};
network.deliverLate = () => sessionStorage.delayed && realFetch(...JSON.parse(sessionStorage.delayed)).then(() => {});
"""
_LOOK = """() => ({
  status: document.querySelector("#saving").textContent,
  canType: !document.querySelector("fieldset.asked").disabled,
  boxes: [...document.querySelectorAll("#paper :is([type=text], textarea):not([hidden])")].map((box) => box.value),
  notices: [...document.querySelectorAll(".unsaved")].map((one) =>
    [...one.querySelectorAll(".typed")].map((quote) => quote.textContent)),
})"""


class Device:
    """A browser in which time passes only when the test says so."""

    def __init__(self, school, address, tab):
        self.school, self.address, self.tab = school, address, tab
        tab.on("dialog", lambda dialog: dialog.accept())

    def settle(self):
        # Twice, since one request may lead to the next.
        self.tab.evaluate("network.settle().then(network.settle)")

    def sign_in(self, login="001"):
        """As if in another tab."""
        name = self.school.app.config["SESSION_COOKIE_NAME"]
        cookie = self.school.client(login).get_cookie(name)
        self.tab.context.add_cookies([{"name": name, "value": cookie.value, "url": self.address}])
        return self

    def open(self, paper=PAPER):
        self.tab.goto(self.address + paper)
        self.settle()
        return self

    def network(self, mode):
        self.tab.evaluate("(mode) => network.become(mode)", mode)
        self.settle()

    def wait(self, seconds=16):
        self.tab.clock.fast_forward(1000 * seconds)
        self.settle()

    def type(self, box, text):
        self.tab.locator("#paper :is([type=text], textarea):not([hidden])").nth(box).fill(text)

    def hand_in(self):
        self.tab.click("#hand-in")
        self.settle()

    def look(self):
        return self.tab.evaluate(_LOOK)


@contextmanager
def device(school, browser, address, viewport=DESKTOP):
    with new_tab(browser, viewport) as tab:
        tab.context.add_init_script(_NETWORK)
        tab.clock.install(time=2_000_000_000)
        tab.clock.pause_at(2_000_000_100)
        yield Device(school, address, tab)
