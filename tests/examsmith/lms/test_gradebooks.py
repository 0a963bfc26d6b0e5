"""The files that go back into an LMS take the place of the quiz's own grade."""

from zipfile import ZipFile

import pytest

import examsmith
from tests.examsmith.lms.qti_players import bare
from tests.helpers import make_exam, read_csv
from tests.lms_downloads import SMALL, but, canvas_rows, drawn, grade, moodle_rows, save, work


@pytest.fixture
def canvas(tmp_path):
    """With a roster of five, and the three questions of a student who is right."""
    make_exam(tmp_path, SMALL, students=5)
    return tmp_path / "exam", [(one, work(one)) for one in drawn(tmp_path / "exam", "qti12", lambda papers: papers[1])]


def column(folder, lms, heading):
    return [row[heading] for row in read_csv(folder / f"gradebook-{lms}.csv")]


def test_canvas_is_given_the_quizs_own_title_and_points_even_after_a_question_is_void(canvas):
    folder, sat = canvas
    examsmith.export(folder, "qti12", folder / "quiz.zip")
    with ZipFile(folder / "quiz.zip") as package:
        [quiz] = [bare(package.read(name)) for name in package.namelist() if name.endswith("assessment_meta.xml")]
    grade(folder, save(folder / "canvas.csv", canvas_rows([("001", sat), ("002", but(sat, 0, ""))])))
    title = quiz.findtext("title")
    assert list(read_csv(folder / "gradebook-canvas.csv")[0]) == ["Student", "ID", "Section", title]
    assert column(folder, "canvas", title) == [quiz.findtext("points_possible"), "12", "9"]
    examsmith.regrade(folder, void=["tree"], reason="not taught")
    assert column(folder, "canvas", title) == ["12", "12", "4.8"]


def test_canvas_keeps_the_points_of_her_own_question_and_her_own_scale(canvas):
    folder, sat = canvas
    header, row = canvas_rows([("001", but(sat, 0, ""))])
    header[9] = "15.0"
    rows = [[*header[:8], "99: Her own", "5.0", *header[8:]], [*row[:8], "Yes", "4.5", *row[8:]]]
    grade(folder, save(folder / "canvas.csv", rows))
    assert column(folder, "canvas", "Quiz") == [str(9 / 12 * 24 + 4.5)]


def test_moodle_is_given_a_column_on_the_quizs_scale_unless_it_has_other_questions(quiz):
    folder, sat = quiz
    header, row = moodle_rows([("7", but(sat, 0, "-"))], "zh")
    grade(folder, save(folder / "r.html", [header, row]))
    assert column(folder, "moodle", "Quiz grade/10") == ["7.5"]
    grade(folder, save(folder / "r.html", [[*header, "试题 4", "回答4"], [*row, "Her own", "Yes"]]))
    assert list(read_csv(folder / "gradebook-moodle.csv")[0])[-1] == "Quiz (examsmith) %"


def test_canvas_is_told_who_is_excused_or_disqualified_even_if_she_did_not_sit(canvas):
    folder, sat = canvas
    grade(folder, save(folder / "canvas.csv", canvas_rows([(student, sat) for student in ("001", "002", "003")])))
    statuses = {"001": "disqualified", "002": "exempt", "003": "deferred", "004": "exempt"}
    examsmith.regrade(folder, status=statuses, reason="the office")
    rows = read_csv(folder / "gradebook-canvas.csv")
    assert list(rows[0]) == ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Quiz"]
    assert [(row["ID"], row["SIS User ID"], row["Quiz"]) for row in rows[1:]] == [
        ("9001", "001", "0"),
        ("9002", "002", "EX"),
        ("", "004", "EX"),
    ]


def test_moodle_is_given_0_for_the_disqualified_and_she_is_told_of_the_exempt(quiz):
    folder, sat = quiz
    grade(folder, save(folder / "r.html", moodle_rows([(student, sat) for student in "789"])))
    examsmith.regrade(folder, status={"7": "disqualified", "8": "exempt", "9": "deferred"}, reason="the office")
    assert "in Moodle yourself: 8 (exempt), 9 (deferred)" in grade(folder)[1]
    assert (column(folder, "moodle", "ID number"), column(folder, "moodle", "Quiz (examsmith)")) == (["7"], ["0"])
