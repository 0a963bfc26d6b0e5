import html
import io

from examsmith.classroom.marking import record_of
from examsmith.store.tables import StoredExam

BANK = "question,A,B,C,answer\nWhich is a search?,A*,ReLU,Adam,{key}\n"


def send_file(client, path, name, text):
    return client.send(path, data={"file": (io.BytesIO(text.encode()), name)}, follow_redirects=True)


def first_total(school):
    with school.db() as db:
        return record_of(db, db.get(StoredExam, 1)).results[0].total


def test_a_corrected_bank_reaches_the_papers_and_marks_change_when_she_grades_again(school):
    teacher = school.enrol().client("teacher")
    send_file(teacher, "/teacher/library", "bank.csv", BANK.format(key="B"))
    blueprint = "title: Quiz\nquestions: [{id: q, kind: concept, bank: bank.csv}]"
    teacher.send("/teacher/new/blueprint", data={"text": blueprint, "action": "create", "who": "each"})
    send_file(teacher, "/teacher/exams/1/marks", "typed.csv", "student,q.answer\n001,A*\n")
    assert first_total(school) == 0

    page = html.unescape(send_file(teacher, "/teacher/library", "bank.csv", BANK.format(key="A")).text)
    assert "“Quiz”: the papers now have the corrected key" in page and "Which is a search?" in page
    assert first_total(school) == 0
    teacher.send("/teacher/exams/1/grade")
    assert first_total(school) == 2

    reworded = BANK.format(key="B").replace("is a", "is no")
    assert "keep the old wording and key" in send_file(teacher, "/teacher/library", "bank.csv", reworded).text
