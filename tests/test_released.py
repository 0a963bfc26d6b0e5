"""What users stored with a release opens whole. Commit 2174c40 wrote everything in released/."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import examsmith
from examsmith.classroom import accounts
from examsmith.store.tables import User
from tests.helpers import read_csv
from tests.web import new_school

RELEASED = Path(__file__).with_name("released")


def copy_of(name, home):
    return Path(shutil.copytree(RELEASED / name, home / name))


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("name", ["midterm", "moodle-quiz"])
def test_a_folder_keeps_its_marks(tmp_path, name):
    folder = copy_of(name, tmp_path)
    stored = read_csv(folder / "gradebook.csv")
    assert examsmith.report(folder, formats="html")["files"] == ["report.html"]
    assert len(examsmith.feedback(folder, formats="md")) == sum(row["status"] != "absent" for row in stored)
    for _ in range(2):
        examsmith.grade(folder)
        assert read_csv(folder / "gradebook.csv") == stored


def test_stored_marks_stand_until_the_teacher_asks_to_mark_again(tmp_path):
    folder = copy_of("midterm", tmp_path)
    stored = read_csv(folder / "gradebook.csv")
    # The release gave nothing for the fourth student's unfinished array.
    with pytest.warns(UserWarning, match="would not give today.*: 004"):
        assert [row["student"] for row in examsmith.regrade(folder, give=[("001", "why", 1)], reason="appeal")] == [
            "001"
        ]
        examsmith.grade(folder, folder / "typed.csv")
    assert read_csv(folder / "gradebook.csv")[1:] == stored[1:]
    changes = examsmith.regrade(folder, again=True, reason="upgrade")
    assert {row["student"] for row in changes} == {"004"}


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_what_the_release_graded_can_be_taken_back_and_its_forms_are_read(tmp_path):
    folder = copy_of("midterm", tmp_path)
    stored, log = read_csv(folder / "gradebook.csv"), (folder / "changes.csv").read_bytes()
    assert [(row["students"], row["marks"]) for row in examsmith.imports(folder)] == [(4, 0), (4, 4)]
    for number in (1, 2):
        examsmith.undo(folder, number)
    examsmith.grade(folder, [folder / "typed.csv", folder / "responses.csv"])
    examsmith.undo(folder, 2, redo=True)
    examsmith.grade(folder, folder / "marks.xlsx")
    assert read_csv(folder / "gradebook.csv") == stored
    assert (folder / "changes.csv").read_bytes().startswith(log)


@pytest.fixture
def school(tmp_path):
    with closing(sqlite3.connect(tmp_path / "school.db")) as connection:
        connection.executescript((RELEASED / "school.sql").read_text(encoding="utf-8"))
    with new_school(tmp_path / "school.db") as school:
        yield school


def test_a_database_keeps_its_marks_and_answers(school):
    with school.db() as db:
        school.secrets["teacher"] = accounts.set_password(db, db.get(User, 1), "a new password")
    teacher = school.client("teacher")

    def marks(exam):
        lines = teacher.get(f"/teacher/exams/{exam}/files/gradebook.csv").text.splitlines()
        return [line.split(",", 2)[2] for line in lines[1:]]

    midterm = ["2,2,3,6,3,7,23,0,final", "2,2,0,6,0,7,17,0,final", ",,,,,,,0,absent"]
    homework = ["4,0,4,0,final", "2,,2,1,provisional"]
    assert (marks(1), marks(2)) == (midterm, [*homework, ",,,0,provisional"])
    for exam in (1, 2):
        assert teacher.send(f"/teacher/exams/{exam}/grade").status_code == 303
    # The third student's time ran out before anyone had collected her answers.
    assert (marks(1), marks(2)) == (midterm, [*homework, "4,0,4,0,final"])
    assert "因为" in teacher.get("/teacher/exams/2/review").text
