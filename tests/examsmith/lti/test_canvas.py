"""Where Canvas differs: it registers on the school's own host, and keeps submissions beside the marks."""

import re
import time

import pytest
import requests

from examsmith.store.tables import StoredExam, StoredSeat


@pytest.fixture
def canvas(course):
    course.lms.canvas = True
    return course


def review_all(course, mark):
    course.teacher.send("/teacher/exams/1/grade")
    cases = re.findall('name="case" value="(.*?)"', course.teacher.get("/teacher/exams/1/review").text)
    assert cases
    course.teacher.send("/teacher/exams/1/review", data={"case": cases} | {f"mark-{case}": mark for case in cases})


def test_the_issuer_may_name_the_schools_own_host_to_register_at_and_nobody_else_may(unregistered):
    course, lms = unregistered, unregistered.lms
    # The one mock answers under both of its names.
    school = f"http://127.0.0.1:{lms.port}"
    lms.configured = {"registration_endpoint": f"{school}/registration", "issuer": school}
    assert "another host" in requests.post(course.invitation(), timeout=30).text
    assert lms.tool is None
    lms.configured["issuer"] = lms.url
    assert "is registered" in requests.post(course.invitation(), timeout=30).text
    assert course.choose().ok and course.launch("3").ok


def test_work_that_waited_for_a_review_is_dated_when_it_was_handed_in(canvas):
    canvas.answer(canvas.launch("3"), "2", "Because.")
    canvas.change(StoredSeat, started=time.time() - 90_000, submitted=(handed_in := time.time() - 86_400))
    canvas.deliver()
    review_all(canvas, "2")
    canvas.deliver()
    assert canvas.lms.gradebook() == {"3": 0.75}
    assert canvas.lms.submissions == {"3": [pytest.approx(handed_in, abs=0.01)]}


def test_work_whose_time_ran_out_is_dated_at_the_deadline(canvas):
    canvas.answer(canvas.launch("3"), "2", hand_in=False)
    canvas.change(StoredSeat, started=time.time() - 900)
    canvas.change(StoredExam, deadline=(deadline := time.time() - 600))
    canvas.deliver()
    assert canvas.lms.submissions == {"3": [pytest.approx(deadline, abs=0.01)]}


def test_one_submission_is_recorded_after_a_failed_try_and_no_more_when_the_mark_is_sent_again(canvas):
    canvas.answer(canvas.launch("3"), "2")
    canvas.lms.troubles = [("", 503)]
    canvas.deliver()
    canvas.deliver(later=True)
    assert len(canvas.lms.submissions.get("3", [])) == 1
    page = canvas.launch("2")
    canvas.post(page, f"{page.url}/send", data={"which": "all"})
    canvas.deliver()
    assert (len(canvas.lms.posts), len(canvas.lms.submissions["3"])) == (3, 1)


@pytest.mark.parametrize(("allowed", "recorded"), [(None, 2), (1, 1)])
def test_a_better_attempt_is_a_new_submission_and_its_mark_arrives_if_canvas_allows_none(canvas, allowed, recorded):
    canvas.lms.attempts_allowed = allowed
    canvas.answer(page := canvas.launch("3"), "7")
    canvas.deliver()
    canvas.change(StoredExam, attempts=2)
    canvas.answer(canvas.post(page, f"{canvas.address}/exams/begin", data={"exam": 1, "attempt": 2}), "2")
    assert [score.state for score in canvas.deliver()] == ["sent"]
    assert (canvas.lms.gradebook(), len(canvas.lms.submissions["3"])) == ({"3": 0.5}, recorded)
