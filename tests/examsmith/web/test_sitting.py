"""Assigned and mock exams, from the student's side."""

import time

import pytest
from sqlalchemy import select

from examsmith import InputError
from examsmith.classroom import accounts, answering, exams, library
from examsmith.store.tables import StoredExam, StoredSeat, Upload
from tests.helpers import needs
from tests.web import PHONE, assert_accessible, new_tab

BLUEPRINT = """
title: <b>Homework
questions:
- {id: pool, kind: pooling, marks: 4, given: {input: [[1000, 3711]], window: [1, 2], mode: average}}
- {id: why, kind: concept, marks: 2, given: {type: short, text: Explain., answer: Model words.}}
"""


def assign(school, **settings):
    with school.enrol().db() as db:
        exam = exams.create_exam(db, BLUEPRINT)
        for name, value in {"assigned": True, **settings}.items():
            setattr(exam, name, value)
        db.commit()


def change(school, table, **values):
    with school.db() as db:
        for name, value in values.items():
            setattr(db.get(table, 1), name, value)
            db.commit()


def test_the_key_and_the_marks_wait_until_they_are_released(school):
    assign(school)
    her = school.client("001")
    paper = her.send("/exams/begin", data={"exam": 1, "attempt": 1}).location
    sent = [her.get("/exams").text, her.get(paper).text]
    sent += [
        her.send(f"{paper}/preview", json={"name": name, "text": "7"}).text for name in ("pool.output", "why.answer")
    ]
    for _ in range(2):
        handed = her.send(
            f"{paper}/answers", json={"answers": {"pool.output": "3711", "why.answer": "x"}, "hand_in": True}
        )
        assert handed.status_code == 200
    assert her.send(f"{paper}/answers", json={"answers": {"pool.output": "1"}}).status_code == 409
    for text in (*sent, her.get(paper).text):
        assert not any(secret in text for secret in ("2355.5", "Model words", "<b>Homework"))
    change(school, StoredExam, released=True, deadline=1.0)
    assert all(shown in her.get(paper).text for shown in ("2355.5", "0 / 6", "1 answer(s) await the teacher"))


@pytest.mark.parametrize("settings", [{"assigned": False}, {"deadline": 1.0}, {"for_all": False}])
def test_an_exam_that_is_not_open_to_her_cannot_be_begun(school, settings):
    assign(school, **settings)
    assert school.client("001").send("/exams/begin", data={"exam": 1, "attempt": 1}).status_code == 403


def test_the_solver_is_off_while_graded_work_is_open(school):
    assign(school, deadline=time.time() + 60)
    her = school.client("001")
    assert her.get("/solve").status_code == 403
    change(school, StoredExam, deadline=1.0)
    assert her.get("/solve").status_code == 200


def test_a_mock_exam_is_new_each_time_and_marked_at_once(school):
    her, papers = school.client(), []
    for _ in range(2):
        paper = her.send("/exams/begin", data={"sample": "quiz"}).location
        assert her.send("/exams/begin", data={"sample": "quiz"}).location == paper
        her.get(paper)
        with school.db() as db:
            seat = db.scalars(select(StoredSeat).order_by(StoredSeat.id)).all()[-1]
            assert answering.due(seat) > time.time() and answering.solver_is_on(db)
            problems = exams.paper_of(db, seat.exam_id, seat.paper).posed()
        key = {f"{name}.{part}": text for name, one in problems.items() for part, text in one.key("en").items()}
        her.send(f"{paper}/answers", json={"answers": key, "hand_in": True})
        total = sum(one.total for one in problems.values())
        assert f"{total} / {total}" in her.get(paper).text
        assert "100%" in her.get("/progress").text
        papers.append(key)
    assert papers[0] != papers[1]


def test_a_mock_exam_has_no_exam_only_item(school):
    bank = "- {type: true-false, text: Secret, answer: 'true', exam_only: true}\n"
    bank += "- {type: true-false, text: Open, answer: 'true'}"
    with school.db() as db:
        library.add_upload(db, "bank.yaml", bank.encode())
        blueprint = "questions: [{kind: concept, bank: bank.yaml}]"
        with pytest.raises(InputError, match="for exams only"):
            exams.create_exam(db, blueprint, "mock")
        db.get(Upload, "bank.yaml").for_practice = True
        exam = exams.create_exam(db, blueprint, "mock")
        exam.assigned = True
        with pytest.raises(InputError, match="could not draw its questions"):
            library.add_upload(db, "bank.yaml", bank.splitlines()[0].encode())
        seats = [exams.take_seat(db, exam, accounts.solo_user(db), attempt) for attempt in range(1, 12)]
        assert {exams.paper_of(db, exam.id, seat.paper).problems[0]["given"]["text"] for seat in seats} == {"Open"}


@needs("chromium")
def test_she_answers_on_a_phone_through_a_lost_connection_and_the_clock_hands_in(school, browser):
    assign(school, released=True, minutes=30)
    with school.serving() as address, new_tab(browser, PHONE) as tab:
        tab.on("dialog", lambda dialog: dialog.accept())
        school.sign_in(tab, address, "001")
        tab.goto(f"{address}/exams")
        assert_accessible(tab)
        tab.get_by_role("button", name="Start").first.click()
        tab.wait_for_selector("#clock:has-text(':')")
        assert_accessible(tab)
        tab.context.set_offline(True)
        tab.locator("#paper input:visible").first.fill("4711/2")
        tab.wait_for_selector("#saving.failed")
        change(school, StoredExam, deadline=time.time() + 4)
        tab.context.set_offline(False)
        assert tab.inner_text("#total") == "4 / 6"
        assert_accessible(tab)


def test_a_sitting_without_calculators_shows_the_reference_values(school):
    with school.enrol().db() as db:
        exams.create_exam(db, "calculator: false\nquestions: [{kind: attention, level: easy}]").assigned = True
        db.commit()
    her = school.client("001")
    page = her.get(her.send("/exams/begin", data={"exam": 1, "attempt": 1}).location).text
    assert "Reference values" in page and "54.598" in page


def test_a_student_reads_the_teachers_own_words(school):
    own = "{kind: pooling, text: 'A <i>camera. {{statement}}', prompts: {output: Shrink it.}, wording_checked: true}"
    with school.enrol().db() as db:
        exams.create_exam(db, f"questions: [{own}]").assigned = True
        db.commit()
    her = school.client("001")
    paper = her.get(her.send("/exams/begin", data={"exam": 1, "attempt": 1}).location).text
    assert "A &lt;i&gt;camera." in paper and "Shrink it." in paper
