"""A student is her id: through corrections, removal, and enrolment late in the term."""

import html
import io
import re
import time

import pytest
from python_calamine import CalamineWorkbook
from sqlalchemy import select

from examsmith.classroom import accounts, enrolment
from examsmith.classroom.exams import create_exam, seats_of
from examsmith.exams.roster import Student
from examsmith.store.tables import StoredExam, User

PROBLEM = "/p/pooling.easy.abcd"


@pytest.fixture
def teacher(school):
    """Exam 1 is open to S2024a and S2024b."""
    school.enrol([Student("S2024a", "Lin Xiao", "1"), Student("S2024b", "Bo", "1")])
    with school.db() as db:
        exam = create_exam(db, "questions: [{id: q, kind: pooling}]")
        exam.assigned, exam.deadline = True, time.time() + 3600
        db.commit()
    return school.client("teacher")


def upload(school, teacher, *rows):
    """Return the page that follows, and keep its codes."""
    roster = "\n".join(["student,name,class", *rows]).encode()
    text = teacher.send(
        "/teacher/class/roster", data={"file": (io.BytesIO(roster), "r.csv")}, follow_redirects=True
    ).text
    school.secrets |= dict(re.findall(r'(?s)class="typed">(.*?)<.*?class="typed code">(.*?)<', text))
    return html.unescape(text)


def page_of(school, login):
    with school.db() as db:
        return f"/teacher/class/{db.scalars(select(User.id).filter_by(login=login)).one()}"


def sit(client, attempt=1):
    return client.send("/exams/begin", data={"exam": 1, "attempt": attempt})


def seats(school):
    with school.db() as db:
        return [(seat.student, seat.name, seat.group) for seat in seats_of(db, db.get(StoredExam, 1))]


def set_deadline(school, seconds_from_now):
    with school.db() as db:
        db.get(StoredExam, 1).deadline = time.time() + seconds_from_now
        db.commit()


def gradebook(teacher):
    book = CalamineWorkbook.from_filelike(io.BytesIO(teacher.get("/teacher/exams/1/files/gradebook.xlsx").data))
    header, *rows = book.get_sheet_by_index(0).to_python()
    return {row[0]: dict(zip(header, row, strict=True)) for row in rows}


@pytest.mark.parametrize(("login", "typed"), [("S2024a", "s2024A"), ("Ölaf7", "öLAF7"), ("b12", "Ｂ１２")])
def test_she_signs_in_with_her_id_in_any_case(school, login, typed):
    school.enrol([Student(login)])
    assert school.stranger().send("/sign-in", data={"login": typed, "secret": school.secrets[login]}).status_code == 303


def test_a_roster_in_another_case_corrects_her_and_makes_no_second_student(school, teacher):
    sit(school.client("S2024a"))
    assert "S2024a: Lin Xiao → Lin Xiaoyu" in upload(school, teacher, "S2024A,Lin Xiaoyu,2")
    assert seats(school) == [("S2024a", "Lin Xiaoyu", "2")]
    assert teacher.send("/teacher/class/add", data={"login": "s2024A", "name": "Other"}).status_code == 400
    assert "Students: 2" in teacher.get("/teacher/class").text


def test_one_roster_cannot_give_an_id_to_two_people(school, teacher):
    assert re.search("one id|already in row", upload(school, teacher, "x1,Ann,1", "X1,Ben,1"))
    assert "Students: 2" in teacher.get("/teacher/class").text


def test_ids_that_differ_in_their_zeros_are_two_if_both_are_listed(school):
    assert list(school.enrol([Student("007"), Student("7")]).secrets) == ["teacher", "007", "7"]


def test_removed_she_cannot_sign_in_and_enrolled_again_she_finds_everything(school, teacher):
    her, old_code = school.client("S2024a"), school.secrets["S2024a"]
    her.get(PROBLEM)
    her.send(f"{PROBLEM}/answer", json={"part": "output", "text": "4711"})
    paper = sit(her).location
    teacher.send(page_of(school, "S2024a") + "/remove")
    assert her.get(paper).location.startswith("/sign-in")
    teacher.send("/teacher/class/codes")
    assert school.stranger().send("/sign-in", data={"login": "S2024a", "secret": old_code}).status_code == 401
    assert "Students: 1" in teacher.get("/teacher/class").text

    upload(school, teacher, "s2024a,Lin Xiaoyu,1")
    her = school.client("S2024a")
    assert (sit(her).location, sit(her, attempt=2).status_code) == (paper, 403)
    assert seats(school) == [("S2024a", "Lin Xiaoyu", "1")]
    set_deadline(school, -60)
    assert "4711" in her.get(PROBLEM).text


def test_removing_the_last_student_does_not_let_strangers_in(school, teacher):
    for login in ("S2024a", "S2024b"):
        teacher.send(page_of(school, login) + "/remove")
    assert school.stranger().get("/").location.startswith("/sign-in")


def test_a_correction_reaches_a_gradebook_that_is_already_made(school, teacher):
    set_deadline(school, -60)
    teacher.send("/teacher/exams/1/grade")
    teacher.send(page_of(school, "S2024b"), data={"name": "Bo Li", "group": "3"})
    row = gradebook(teacher)["S2024b"]
    assert (row["name"], row["class"]) == ("Bo Li", "3")


def test_one_enrolled_after_the_close_is_not_absent(school, teacher):
    set_deadline(school, -60)
    upload(school, teacher, "S2024c,Late,1")
    teacher.send("/teacher/exams/1/grade")
    assert {student: row["status"] for student, row in gradebook(teacher).items()} == {
        "S2024a": "absent",
        "S2024b": "absent",
    }


def test_who_was_expected_follows_removals_and_a_new_deadline(school, teacher):
    def expected():
        with school.db() as db:
            return [user.login for user in enrolment.expected_at(db, db.get(StoredExam, 1))]

    teacher.send(page_of(school, "S2024a") + "/remove")
    set_deadline(school, 0)
    teacher.send(page_of(school, "S2024b") + "/remove")
    upload(school, teacher, "S2024a,,", "S2024b,,", "S2024c,Late,1")
    assert expected() == ["S2024b"]
    set_deadline(school, 60)
    assert expected() == ["S2024a", "S2024b", "S2024c"]


def test_two_accounts_from_an_older_database_are_joined_with_the_work_of_both(school, teacher):
    with school.db() as db:
        db.add(double := User(role="student", login="S2024A", name="Lin Xiaoyu"))
        db.flush()
        school.secrets["S2024A"] = accounts.issue_codes(db, [double])[0][1]
    first, second = school.client("S2024a"), school.client("S2024A")
    first.get(PROBLEM)
    first.send(f"{PROBLEM}/answer", json={"part": "output", "text": "4711"})
    paper = sit(first).location
    assert "differ only in letter case" in teacher.get("/teacher/class").text
    teacher.send(page_of(school, "S2024A") + "/join")
    assert sit(second).location == paper
    set_deadline(school, -60)
    assert "4711" in second.get(PROBLEM).text
    assert first.get("/").location.startswith("/sign-in")
    assert "differ only" not in teacher.get("/teacher/class").text
