"""With no class, nobody signs in. A visitor through a proxy looks just like the owner, and must share nothing."""

import re

import pytest

from examsmith.classroom import limits
from examsmith.web import access
from tests.server import Server, Visitor

PROBLEM = "/p/pooling.easy.abcd"


def answer(client, text, path=PROBLEM):
    client.get(path)
    assert client.send(f"{path}/answer", json={"part": "output", "text": text}).status_code == 200


def test_each_browser_has_its_own_work(school):
    first, second, owner = school.stranger(), school.stranger(), school.client()
    answer(first, "4711")
    answer(owner, "5813")
    seen = [re.findall("4711|5813", client.get(PROBLEM).text)[:1] for client in (first, second, owner)]
    assert seen == [["4711"], [], ["5813"]]
    paper = first.send("/exams/begin", data={"sample": "quiz"}).location
    assert [client.get(paper).status_code for client in (first, second, owner)] == [200, 404, 404]


def test_the_link_brings_back_the_owners_work_and_keeps_this_browsers(school):
    answer(school.client(), "5813")
    browser, other = school.stranger(), "/p/pooling.easy.efgh"
    assert "open the link" in browser.get("/").text
    answer(browser, "4711", other)
    assert browser.get("/mine/" + "0" * 24).status_code == 404
    assert "5813" not in browser.get(PROBLEM).text
    browser.get(f"/mine/{school.owner_key()}")
    assert "5813" in browser.get(PROBLEM).text and "4711" in school.client().get(other).text


def test_her_work_outlasts_the_browsers_session_and_a_visit_as_the_teacher(school):
    answer(browser := school.stranger(), "4711")
    browser.send("/sign-in", data={"login": "teacher", "secret": school.secrets["teacher"]})
    browser.delete_cookie(school.app.config["SESSION_COOKIE_NAME"])
    assert "4711" in browser.get(PROBLEM).text
    assert browser.get_cookie(access.guest_cookie(school.app)).expires


@pytest.mark.parametrize("who", ["stranger", "client"])
def test_a_class_ends_it(school, who):
    browser = getattr(school, who)()
    assert browser.get("/").status_code == 200
    school.enrol()
    assert browser.get(f"/mine/{school.owner_key()}", follow_redirects=True).request.path == "/sign-in"


def test_dropping_the_cookie_does_not_get_round_the_rate_limit(school, monkeypatch):
    monkeypatch.setattr(limits, "_minute", lambda: 1)
    monkeypatch.setattr(access, "REQUESTS_A_MINUTE", 2)
    assert [school.stranger().get("/progress").status_code for _ in range(3)] == [200, 200, 429]


def test_the_server_prints_the_owners_link(tmp_path):
    with Server(tmp_path / "mine.db") as server:
        lines = iter(server.process.stderr.readline, "")
        link = next(found for line in lines if (found := re.search(r":(\d+)(/mine/\w+)", line)))
        port, (laptop, same_laptop, visitor) = int(link[1]), (Visitor() for _ in range(3))
        for browser in (laptop, same_laptop):
            assert browser.ask(port, link[2]) == (302, "/")
        laptop.ask(port, PROBLEM)
        laptop.ask(port, f"{PROBLEM}/answer", data={"part": "output", "text": "4711"})
        assert ["4711" in browser.ask(port, PROBLEM)[1] for browser in (same_laptop, visitor)] == [True, False]
