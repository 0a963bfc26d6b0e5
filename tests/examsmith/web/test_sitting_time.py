"""Until when a student may write, and when she is shown the solutions."""

import re
import time
from datetime import datetime

import pytest
from sqlalchemy import func, select, update

from examsmith.classroom import accounts, answering, exams, library
from examsmith.classroom.database_store import DatabaseStore
from examsmith.store.tables import SparePaper, StoredExam, StoredPaper, StoredSeat
from examsmith.workflows.exam_store import Run
from tests.examsmith.web.sittings import Invigilator, begin

KEY = "Model words"


def standing(her, paper, **sent):
    return her.send(f"{paper}/answers", json={"answers": {}, **sent}).json


def minutes_left(her, paper):
    return standing(her, paper)["seconds_left"] / 60


def can_write(her, paper):
    return her.send(f"{paper}/answers", json={"answers": {"why.answer": str(time.time())}}).status_code == 200


def age(school, seconds):
    """As if everyone had started so much earlier."""
    with school.db() as db:
        db.execute(update(StoredSeat).values(started=StoredSeat.started - seconds))
        db.commit()


def test_an_extension_can_be_shortened_and_taken_back(school):
    teacher = Invigilator(school, deadline=10)
    her, paper = begin(school)
    for given, expected in [(100, 100), (30, 30), (5, 10)]:
        assert teacher.extend(given).status_code == 303
        assert expected - 2 < minutes_left(her, paper) <= expected
    assert teacher.extend(5).status_code == 400


def test_five_minutes_after_handing_in_are_five_minutes_on_every_page(school):
    teacher = Invigilator(school, deadline=600)
    her, paper = begin(school)
    standing(her, paper, hand_in=True)
    teacher.extend(5)
    assert 3 < minutes_left(her, paper) <= 5
    pages = [her.get("/exams"), her.get(paper), teacher.client.get("/teacher/exams/1/online")]
    [end] = {re.findall('<time datetime="(.*?)"', page.text)[-1] for page in pages}
    with school.db() as db:
        assert datetime.fromisoformat(end).timestamp() == pytest.approx(db.get(StoredSeat, 1).deadline, abs=1)
    teacher.client.send("/teacher/exams/1/online/end-extension", data={"seat": 1})
    assert not can_write(her, paper)


def test_extra_time_never_leaves_her_with_less_than_the_class(school):
    teacher = Invigilator(school, deadline=10)
    her, paper = begin(school)
    teacher.extend(20)
    teacher.set_terms(-2)
    assert "for those with extra time" in teacher.client.get("/teacher/").text
    teacher.set_terms(60)
    assert minutes_left(her, paper) > 58


def test_her_minutes_run_from_when_the_paper_arrives(school):
    Invigilator(school, minutes=10)
    her = school.client("001")
    paper = her.send("/exams/begin", data={"exam": 1, "attempt": 1}).location
    age(school, 300)
    her.get(paper)
    assert minutes_left(her, paper) > 9.5
    age(school, 200)
    her.get(paper)
    # Her browser is believed once, and for half a minute.
    for _ in range(2):
        assert 400 < standing(her, paper, arrived=True)["seconds_left"] <= 430


def test_when_she_finished_is_never_after_she_was_due(school):
    Invigilator(school, minutes=10)
    her, paper = begin(school)
    age(school, 601)
    standing(her, paper, hand_in=True)
    with school.db() as db:
        seat = db.get(StoredSeat, 1)
        assert answering.finished_at(seat) == seat.started + 600 < seat.submitted


def test_results_wait_for_the_last_who_can_write(school):
    teacher = Invigilator(school)
    (her, paper), (other, others_paper) = begin(school), begin(school, "002")
    standing(her, paper, hand_in=True)
    teacher.release()
    assert "will appear when the last has finished" in teacher.client.get("/teacher/exams/1/online").text
    assert KEY not in her.get(paper).text and "See the marks" not in her.get("/exams").text
    standing(other, others_paper, hand_in=True)
    assert KEY not in her.get(paper).text, "the third has not started"
    teacher.extend(200, seat=2)
    teacher.set_terms(-2)
    assert KEY not in her.get(paper).text, "the second has more time"
    standing(other, others_paper, hand_in=True)
    assert KEY in her.get(paper).text


@pytest.mark.parametrize("way", ["minutes", "deadline", "extension"])
def test_nothing_reopens_a_paper_whose_solutions_she_has_seen(school, way):
    teacher = Invigilator(school, minutes=5)
    (her, paper), (other, others_paper), _ = (begin(school, login) for login in ("001", "002", "003"))
    if way == "deadline":
        teacher.set_terms(-2, minutes=60)
    age(school, 400)
    teacher.release()
    assert KEY in her.get(paper).text

    def reopen(seat):
        return teacher.extend(200, seat) if way == "extension" else teacher.set_terms(120, minutes=60)

    assert reopen(seat=2).status_code == 400
    teacher.release("no")
    reopen(seat=1)
    reopen(seat=2)
    assert not can_write(her, paper) and can_write(other, others_paper)
    assert her.send("/exams/begin", data={"exam": 1, "attempt": 2}).status_code == 403


def test_an_lms_activity_withholds_the_keys_that_others_or_her_next_attempt_could_use(school):
    blueprint = (
        f"questions: [{{id: own, kind: pooling}}, {{kind: concept, given: {{type: short, text: Why, answer: {KEY}}}}}]"
    )
    with school.enrol().db() as db:
        exam = exams.create_exam(db, blueprint, "lms")
        exam.assigned, exam.released, exam.attempts = True, True, 3
        exams.take_seat(db, exam, accounts.students(db)[0])

    def set_deadline(deadline):
        with school.db() as db:
            db.get(StoredExam, 1).deadline = deadline
            db.commit()

    her, paper = begin(school)
    standing(her, paper, hand_in=True)
    marks = her.get(paper).text
    assert marks.count("Worked solution") == 1 and KEY not in marks
    assert "Try again" in her.get("/exams").text
    set_deadline(1.0)
    assert KEY in her.get(paper).text
    set_deadline(None)
    assert her.send("/exams/begin", data={"exam": 1, "attempt": 2}).status_code == 403


def test_what_she_types_while_her_script_is_being_graded_is_graded_next_time(school):
    teacher = Invigilator(school)
    her, paper = begin(school)
    standing(her, paper, answers={"why.answer": "first"}, hand_in=True)
    with school.db() as db, DatabaseStore(db, db.get(StoredExam, 1)).editing(Run("Wu")):
        teacher.extend(5)
        standing(her, paper, answers={"why.answer": "second"}, hand_in=True)
    assert teacher.graded() == {"why.answer": "second"}


def test_papers_are_made_ahead_but_never_from_a_bank_that_has_since_been_corrected(school, monkeypatch):
    with school.db() as db:
        library.add_upload(db, "bank.yaml", b"- {type: true-false, text: Old, answer: 'true'}")
    Invigilator(school, "questions: [{kind: concept, bank: bank.yaml}, {kind: pooling}]")
    with monkeypatch.context() as patch:
        patch.delattr("examsmith.exams.dealing.Dealer.paper")
        patch.delattr("examsmith.exams.exam.Paper.pose")
        her, paper = begin(school)
    with school.db() as db:
        assert [db.scalar(select(func.count(table.id))) for table in (StoredPaper, SparePaper)] == [1, 2]
        library.add_upload(db, "bank.yaml", b"- {type: true-false, text: Corrected, answer: 'false'}")
    other, others_paper = begin(school, "002")
    assert "Old" in her.get(paper).text and "Corrected" in other.get(others_paper).text
