"""What a student and her teacher are told once results are released."""

import io
import re
import time

from examsmith.classroom import exams
from examsmith.store.tables import StoredExam
from tests.examsmith.web.sittings import BLUEPRINT, Invigilator, begin

ONE_ITEM = "questions: [{id: pick, kind: concept, marks: 2, options: {item: activation-tanh-range}}]"


def hand_in(her, paper):
    assert her.send(f"{paper}/answers", json={"hand_in": True}).status_code == 200


def test_a_released_quiz_holds_back_a_key_that_open_homework_could_ask(school):
    teacher = Invigilator(school, ONE_ITEM)
    her, paper = begin(school)
    hand_in(her, paper)
    teacher.set_terms(-2)
    teacher.release()
    with school.db() as db:
        homework = exams.create_exam(db, ONE_ITEM)
        homework.assigned, homework.deadline = True, time.time() + 7 * 86400
        db.commit()
    assert "0 / 2" in her.get(paper).text and "Worked solution" not in her.get(paper).text
    with school.db() as db:
        db.get(StoredExam, 2).deadline = 1.0
        db.commit()
    assert "Worked solution" in her.get(paper).text


def test_a_paper_exam_is_listed_once_it_is_released_and_cannot_be_sat(school):
    teacher, her, absent = school.enrol().client("teacher"), school.client("001"), school.client("002")
    teacher.send("/teacher/new/blueprint", data={"text": BLUEPRINT, "action": "create", "who": "each"})
    sheet = io.BytesIO(b"student,act,gaps,why\n001,4,2,1\n")
    teacher.send("/teacher/exams/1/marks", data={"file": (sheet, "marks.csv")})
    assert her.get("/exams/1").status_code == 404
    teacher.send("/teacher/exams/1/release", data={"released": "yes"})
    assert 'href="/exams/1"' in her.get("/exams").text and "7 / 8" in her.get("/exams/1").text
    assert absent.send("/exams/begin", data={"exam": 1, "attempt": 1}).status_code == 403
    told = absent.get("/exams/2", follow_redirects=True).text
    assert "You have no marks for this exam: absent." in told and "Model words" not in told


def test_one_who_may_still_sit_is_not_absent_and_closing_changes_no_time_of_handing_in(school):
    teacher = Invigilator(school)
    her, paper = begin(school)
    hand_in(her, paper)
    teacher.client.send("/teacher/exams/1/online/seat", data={"student": 3})
    teacher.graded()
    handed_in = re.findall("<time.*?>", her.get("/exams").text)
    assert teacher.client.get("/teacher/exams/1/files/gradebook.csv").text.split()[-1].endswith("provisional")
    teacher.set_terms(-5)
    assert teacher.client.get("/teacher/exams/1/files/gradebook.csv").text.split()[-1].endswith("absent")
    assert re.findall("<time.*?>", her.get("/exams").text) == handed_in != []


def test_no_mock_begins_in_the_middle_of_an_exam(school):
    Invigilator(school, minutes=30)
    her, _ = begin(school)
    assert her.send("/exams/begin", data={"sample": "quiz"}).status_code == 403
