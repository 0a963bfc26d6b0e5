"""Every mark arrives, and an older one never overwrites a newer."""

import re
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from examsmith.classroom import answering
from examsmith.lti import connection
from examsmith.store.tables import Score, StoredExam, StoredSeat
from tests.server import Server


def regrade(course, **change):
    assert course.teacher.send("/teacher/exams/1/grade").status_code == 303
    reply = course.teacher.send("/teacher/exams/1/regrade", data={"action": "apply", "why": "fair"} | change)
    assert reply.status_code == 303


def give(course, mark):
    regrade(course, change="give", student="lms1-3", column="pool.output", mark=mark)


class TestOnEachDatabase:
    @pytest.fixture
    def place(self, database):
        return database

    def test_marks_go_once_each_to_their_own_gradebook(self, course):
        course.answer(course.launch("3"), "2")
        course.answer(course.launch("4"), "")
        course.answer(course.launch("5"), "2", hand_in=False)
        course.answer(course.launch("3", course="2"), "7")
        course.answer(course.launch("4", link="2"), "2")
        with ThreadPoolExecutor(3) as threads:
            list(threads.map(course.deliver, [False] * 3))
        assert [score.state for score in course.deliver()] == ["sent"] * 4
        books = [course.lms.gradebook(item) for item in ("1-1", "2-1", "1-2")]
        assert books == [{"3": 0.5, "4": 0}, {"3": 0}, {"4": 0.5}]
        give(course, "1")
        course.deliver()
        assert (course.lms.gradebook(), len(course.lms.posts)) == ({"3": 0.125, "4": 0}, 5)


def test_time_running_out_sends_the_mark_and_so_does_an_extension(course):
    course.answer(page := course.launch("3"), "7", hand_in=False)
    course.change(StoredExam, minutes=1)
    assert not course.deliver()
    course.change(StoredSeat, started=time.time() - 100)
    course.deliver()
    assert course.lms.gradebook() == {"3": 0}
    with course.school.db() as db:
        answering.extend(db, db.get(StoredSeat, 1), time.time() + 100)
    course.answer(page, "2", hand_in=False)
    course.change(StoredSeat, deadline=time.time() - 20)
    course.deliver()
    assert course.lms.gradebook() == {"3": 0.5}


def test_a_regrade_is_sent_though_the_minutes_were_raised_after_she_had_seen_her_solutions(course):
    course.answer(course.launch("3"), "2", hand_in=False)
    course.change(StoredSeat, sealed=time.time() - 60)
    course.change(StoredExam, minutes=120)
    give(course, "1")
    course.deliver()
    assert course.lms.gradebook() == {"3": 0.125}


def test_the_best_attempt_counts_and_a_review_holds_only_its_own(course):
    page = course.launch("3")
    course.change(StoredExam, attempts=4)
    course.answer(course.launch("4"), "2", "Because.")
    for attempt, answers in enumerate([("7", ""), ("2", ""), ("7", ""), ("2", "Since.")], start=1):
        page = course.post(page, f"{course.address}/exams/begin", data={"exam": 1, "attempt": attempt})
        course.answer(page, *answers)
        outbox = course.deliver()
    assert course.post(page, f"{course.address}/exams/begin", data={"exam": 1, "attempt": 5}).status_code == 403
    assert [post["scoreGiven"] for post in course.lms.posts] == [0, 4]
    assert ([score.state for score in outbox], course.lms.gradebook()) == (["held", "held"], {"3": 0.5})
    course.teacher.send("/teacher/exams/1/grade")
    cases = re.findall('name="case" value="(.*?)"', course.teacher.get("/teacher/exams/1/review").text)
    course.teacher.send("/teacher/exams/1/review", data={"case": cases} | {f"mark-{case}": "2" for case in cases})
    assert [score.state for score in course.deliver()] == ["sent", "sent"]
    assert course.lms.gradebook() == {"3": 0.75, "4": 0.75}


@pytest.mark.parametrize(
    ("status", "state", "share"),
    [("disqualified", "sent", 0), ("exempt", "unmarked", None), ("deferred", "unmarked", None)],
)
def test_a_status_takes_the_place_of_the_mark_until_it_is_taken_back(course, status, state, share):
    course.answer(course.launch("3"), "2")
    course.deliver()
    regrade(course, change="status", student="lms1-3", status=status)
    course.lms.troubles = [("", 503)]
    course.deliver()
    assert (course.deliver(later=True)[0].state, course.lms.gradebook()) == (state, {"3": share})
    assert ("no mark" in course.launch("2").text) == (share is None)
    regrade(course, change="status", student="lms1-3", status="auto")
    assert (course.deliver()[0].state, course.lms.gradebook()) == ("sent", {"3": 0.5})


def test_it_is_retried_with_longer_waits_until_the_platform_takes_it(course):
    lms = course.lms
    course.answer(course.launch("3"), "2")
    course.running.close()
    assert "ConnectionError" in course.deliver()[0].cause
    course.running.enter_context(lms.serving(lms.port))
    lms.troubles = [("", 503), ("", 409), ("", 302, {"Location": "/certs"}), ("Rate Limit Exceeded", 403)]
    for tries in range(1, 5):
        before, (score,) = time.time(), course.deliver(later=True)
        assert score.state == "waiting" and before <= score.due - 2**tries <= time.time()
    lms.troubles = [("", 429, {"Retry-After": "900"})]
    course.answer(course.launch("4"), "7")
    assert all(score.due > time.time() + 800 for score in course.deliver(later=True)) and len(lms.posts) == 5
    assert "HTTP 429" in course.launch("2").text
    lms.tokens.clear()
    assert "HTTP 401" in str([score.cause for score in course.deliver(later=True)])
    course.deliver(later=True)
    assert lms.gradebook() == {"3": 0.5, "4": 0}


def test_a_platform_that_hangs_is_left_and_tried_again(course, monkeypatch):
    course.answer(course.launch("3"), "2")
    course.deliver()
    give(course, "1")
    left = Event()
    course.lms.troubles = [lambda: left.wait(30) and ("", 500)]
    with monkeypatch.context() as patch:
        patch.setattr(connection, "TIMEOUTS", 0.1)
        assert "Timeout" in course.deliver()[0].cause
    left.set()
    course.deliver(later=True)
    assert course.lms.gradebook() == {"3": 0.125}


def test_a_refusal_is_shown_and_can_be_sent_again(course):
    course.answer(course.launch("3"), "2")
    course.lms.troubles = [({"error": "<i>unpublished"}, 422)]
    course.deliver()
    assert (course.deliver(later=True)[0].state, len(course.lms.posts)) == ("refused", 1)
    assert re.findall(r'"number">(\d)', course.teacher.get("/teacher/lms").text) == ["0", "0", "0", "1", "0"]
    page = course.launch("2")
    assert "&lt;i&gt;unpublished" in page.text
    course.post(page, f"{page.url}/send")
    assert (course.deliver()[0].state, course.lms.gradebook()) == ("sent", {"3": 0.5})


@pytest.mark.parametrize(("canvas", "overtaken"), [(False, False), (False, True), (True, True)])
def test_a_mark_that_changes_while_the_old_one_is_on_its_way(course, canvas, overtaken):
    def meanwhile():
        give(course, "1")
        if overtaken:
            course.change(Score, leased_until=0)
        course.deliver()

    course.answer(course.launch("3"), "2")
    course.lms.canvas, course.lms.troubles = canvas, [meanwhile]
    assert [score.state for score in course.deliver()] == ["sent"]
    assert ([post["scoreGiven"] for post in course.lms.posts], course.lms.gradebook()) == ([4, 1], {"3": 0.125})


def test_choosing_other_content_cuts_the_old_off_from_the_column(course):
    course.answer(course.launch("3"), "2")
    course.deliver()
    course.choose()
    course.answer(course.launch("3", 1), "7")
    course.deliver()
    give(course, "3")
    course.deliver(later=True)
    assert course.lms.gradebook() == {"3": 0}


def test_a_server_that_is_killed_loses_no_mark(course):
    def kill():
        first.process.kill()
        first.process.wait()
        killed.set()
        return "", 500

    course.answer(course.launch("3"), "2")
    killed, course.lms.troubles = Event(), [kill]
    with Server(course.school.database) as first:
        assert killed.wait(60)
    course.answer(course.launch("4"), "7")
    # Its lease would run out in a minute.
    course.change(Score, leased_until=time.time() + 1)
    with Server(course.school.database):
        course.lms.wait_for({"3": 0.5, "4": 0})
