import random
import re

import openpyxl
import pytest

import examsmith
from examsmith import InputError
from examsmith.exams.exam import Paper, read_exam
from tests.helpers import answer_rows, editing, make_exam, read_csv, write_csv
from tests.lms_downloads import SMALL, but, canvas_rows, drawn, grade, moodle_rows, parts, save, work


@pytest.fixture(scope="module")
def every_kind(tmp_path_factory):
    home = tmp_path_factory.mktemp("kinds")
    lines = [f"- {{id: q{n}, kind: {kind['name']}, marks: 6}}" for n, kind in enumerate(examsmith.list_kinds())]
    make_exam(home, "\n".join(["questions:", *lines]), students=3)
    return home / "exam"


def as_typed(folder, attempts, home):
    """The marks for the same problems printed on paper, and the same answers in responses.csv."""
    exam = read_exam(folder)
    exam.papers = [
        Paper.of(seat.paper, {one.question: one.problem for one, _ in sat})
        for seat, (_, sat) in zip(exam.students, attempts, strict=True)
    ]
    home.mkdir()
    (home / "exam.json").write_text(exam.json_text(), encoding="utf-8")
    (home / "blueprint.yaml").write_bytes((folder / "blueprint.yaml").read_bytes())
    rows = []
    for student, sat in attempts:
        typed = {
            f"{one.question}.{part}": one.forms[part].answer(text) if one.forms else text
            for one, done in sat
            for part, text in done.items()
        }
        rows.append({"student": student, **dict.fromkeys(map(".".join, exam.parts()), ""), **typed})
    grade(home, write_csv(home / "responses.csv", rows))
    return parts(home)


@pytest.mark.parametrize("target", ["moodle", "qti12"])
def test_every_kind_gets_the_marks_of_the_same_answers_typed(every_kind, tmp_path, target):
    rng = random.Random(target)
    attempts = [
        (
            student,
            [(one, work(one, rng if student != "001" else None)) for one in drawn(every_kind, target, rng.choice)],
        )
        for student in ("001", "002", "003")
    ]
    expected = as_typed(every_kind, attempts, tmp_path / "typed")
    assert {"correct", "wrong", "partial"} <= {part.status for part in expected.values()}
    assert all(part.status == "correct" for (student, *_), part in expected.items() if student == "001")
    forms = {"a.html": "en", "b.html": "zh", "c.csv": "old", "d.xlsx": "zh", "e.json": "en"}
    for name, lang in (forms if target == "moodle" else {"canvas.csv": ""}).items():
        download = save(tmp_path / name, moodle_rows(attempts, lang) if lang else canvas_rows(attempts))
        grade(every_kind, download, add=False)
        found = parts(every_kind)
        assert found.keys() == expected.keys()
        differ = [place for place, part in found.items() if part.score != expected[place].score]
        assert len(differ) <= (0 if name.endswith("html") or not lang else len(found) / 8), (name, differ)
        for place in differ:
            assert found[place].status == "review"
            assert re.search("download drops|awaits review", found[place].feedback.en)


@pytest.mark.parametrize(
    ("text", "marks"),
    [
        ("part 1: 1,5; part 2: 7/2", 3),
        ("part 1: 1.5; ; part 2: 7 / 2", 3),
        ("子问题 1：１.５; 子问题 2：3，5", 3),
        ("part 1: 1.5; part 2: 9", 1.5),
        ("part\xa01:\xa01.5; part 2: 3.5", 3),
        ("part 1: ; part 2:", 0),
        ("-", 0),
        ("part 1: 1.5; 3.5; part 2:", None),
        ("part 1: 1.5", None),
        ("part 1: 1.5; part 2: 1; part 2: 3.5", None),
    ],
)
def test_blanks_are_read_as_they_were_meant(quiz, text, marks):
    folder, sat = quiz
    rows, _ = grade(folder, save(folder / "r.html", moodle_rows([("7", but(sat, 0, text))])))
    assert (list(rows), rows["7"]["pool"]) == (["7"], marks)


def test_a_destroyed_answer_goes_to_review_and_html_restores_it(quiz):
    folder, sat = quiz
    key = next(iter(sat[2][1].values()))
    rows = moodle_rows([("7", but(sat, 2, f"({key})<->(({key}) | ~({key}))")), ("8", sat)])
    marks, said = grade(folder, save(folder / "r.csv", rows))
    assert (marks["7"]["say"], marks["8"]["say"]) == (None, 2)
    assert "as an HTML table" in said
    assert any("drops" in row["feedback"] for row in read_csv(folder / "feedback.csv") if row["question"] == "say")
    assert "7" not in [row.get("ID number") for row in read_csv(folder / "gradebook-moodle.csv")]
    marks, said = grade(folder, save(folder / "r.html", rows))
    assert marks["7"]["total"] == 12
    assert "HTML" not in said


def test_a_wrong_formula_that_is_whole_is_wrong_in_csv_too_and_the_exam_is_then_fixed(quiz):
    folder, sat = quiz
    rows = moodle_rows([("7", but(sat, 2, f"¬({next(iter(sat[2][1].values()))})"))])
    assert grade(folder, save(folder / "r.csv", rows))[0]["7"]["say"] == 0
    with pytest.raises(examsmith.InputError, match="has been graded"):
        examsmith.generate(output=folder, redraw="say")


@pytest.mark.parametrize(
    ("kind", "given", "whole", "cut"),
    [
        ("unification", "{expressions: ['P(x,y)', 'P(A,B)']}", "{B/x, A/y}", "{x<-A, y<-B}"),
        ("clause-form", "{formula: 'P & (Q | R)'}", "P\nQ", "P\nQ <- ~R"),
        ("resolution", "{clauses: ['P(x) | Q', '~P(A)', '~Q']}", "~P(B)\nNIL", "Q   1,2 {x<-A}\nNIL"),
    ],
)
def test_logic_that_is_plainly_whole_is_marked_in_csv_and_what_was_cut_is_not(tmp_path, kind, given, whole, cut):
    parts = ", parts: [proof]" * (kind == "resolution")
    make_exam(tmp_path, f"questions:\n- {{id: t, kind: {kind}, given: {given}{parts}}}", students=2)
    [one] = drawn(tmp_path / "exam", "moodle", lambda papers: papers[0])
    rows = moodle_rows([("001", [(one, whole)]), ("002", [(one, cut)])])
    as_csv, as_html = (grade(tmp_path / "exam", save(tmp_path / name, rows))[0] for name in ("r.csv", "r.html"))
    assert as_csv["001"]["t"] == as_html["001"]["t"] is not None
    assert as_csv["002"]["t"] is None


def test_a_bound_that_is_stripped_from_a_blank_is_never_wrong(tmp_path):
    make_exam(tmp_path, "questions:\n- {id: t, kind: alpha-beta, marks: 4, parts: [nodes]}", students=1)
    [one] = drawn(tmp_path / "exam", "moodle", lambda papers: papers[0])
    count = len(one.forms["nodes"].fields)
    for place in (0, count - 1):
        entries = ["<=99" if n == place else "77" for n in range(count)]
        rows = moodle_rows([("001", [(one, {"nodes": entries})])])
        assert grade(tmp_path / "exam", save(tmp_path / "r.csv", rows))[0]["001"]["t"] is None
        assert grade(tmp_path / "exam", save(tmp_path / "r.html", rows))[0]["001"]["t"] == 0


def test_attempts_and_rows_that_are_not_graded_are_listed(quiz):
    folder, sat = quiz
    attempts = [
        ("7", sat, "Finished", "2 June 2025  1:00 PM"),
        ("7", but(sat, 0, "-"), "Finished", "2 June 2025  11:00 AM"),
        ("7", but(sat, 0, "-"), "Finished", "30 May 2025  2:00 PM"),
        ("7", but(sat, 0, "-"), "In progress", "3 June 2025  2:00 PM"),
        ("8", sat, "Never submitted", "3 June 2025  2:00 PM"),
        ("9", sat, "-", "-"),
        ("", sat),
    ]
    rows, said = grade(folder, save(folder / "r.html", [*moodle_rows(attempts), ["Overall average", ""]]))
    assert {student: row["total"] for student, row in rows.items()} == {"7": 12, "8": None, "9": None}
    assert "the best is graded: 7 (row 2)" in said
    assert [row["row"] for row in read_csv(folder / "unmatched.csv")] == ["5", "6", "8", "9"]
    assert read_csv(folder / "gradebook-moodle.csv") == [
        {
            "ID number": "7",
            "Email address": "s7@example.org",
            "Name": "N7 Li",
            "Quiz (examsmith)": "12",
            "Quiz (examsmith) %": "100",
        }
    ]


def test_review_regrade_feedback_and_report_follow(quiz):
    folder, sat = quiz
    path = save(folder / "r.html", moodle_rows([("7", but(sat, 2, "see <b>overleaf")), ("8", but(sat, 0, "-"))]))
    grade(folder, path)
    with editing(folder / "review.xlsx", 2) as rows:
        assert rows[0]["answer"].value == "see <b>overleaf"
        rows[0]["mark"].value = 1
    assert grade(folder)[0]["7"]["total"] == grade(folder, path)[0]["7"]["total"] == 11
    grade(folder, save(folder / "late.html", moodle_rows([("9", sat)])), add=True)
    examsmith.regrade(folder, void=["tree"], reason="not taught")
    assert [row["Quiz (examsmith)"] for row in read_csv(folder / "gradebook-moodle.csv")] == ["4", "2", "5"]
    assert "not taught" in [row["why"] for row in read_csv(folder / "changes.csv")]
    examsmith.feedback(folder, formats="md")
    assert "overleaf" in (folder / "feedback" / "7-N7_Li.md").read_text(encoding="utf-8")
    examsmith.report(folder, formats=["html", "xlsx"])
    assert "N9 Li" in {
        cell for sheet in openpyxl.load_workbook(folder / "report.xlsx") for row in sheet.values for cell in row
    }


def test_canvas_with_a_roster(tmp_path):
    data, folder = make_exam(tmp_path, SMALL, students=2), tmp_path / "exam"
    sat = [(one, work(one)) for one in drawn(folder, "qti12", lambda papers: papers[1])]
    attempts = [("1", but(sat, 0, ""), "1"), ("1", but(sat, 0, "1\\,5,3.5"), "2"), ("5", but(sat, 0, "1.5"))]
    table = canvas_rows(attempts)
    table[1][0] = table[2][0] = "=1+1"
    rows, said = grade(folder, save(folder / "canvas.csv", table))
    assert {student: row["status"] for student, row in rows.items()} == {
        "001": "final",
        "002": "absent",
        "5": "provisional",
    }
    assert "not on the roster by any id, and added: 5" in said
    assert [list(row.values()) for row in read_csv(folder / "gradebook-canvas.csv")] == [
        ["Points Possible", "", "", "12"],
        ["'=1+1", "91", "A", "12"],
    ]
    rows, _ = grade(folder, write_csv(folder / "typed.csv", answer_rows(data)), add=False)
    assert {student: row["total"] for student, row in rows.items()} == {"001": 12, "002": 12}
    assert not (folder / "gradebook-canvas.csv").exists()


def test_a_question_that_the_quiz_lacks_is_not_marked_zero(quiz):
    folder, sat = quiz
    rows, said = grade(folder, save(folder / "r.html", moodle_rows([("7", sat[:2])])))
    assert (rows["7"]["say"], rows["7"]["status"]) == (None, "provisional")
    assert "--void" in said


@pytest.mark.parametrize(
    ("old", "new", "advice"),
    [
        (r"Question \d", "Other", "tick 'question text'"),
        (r"\[ES\w{10}", "[ESAAAAAAAAAA", "row 2: question 1: this exam has no variant ESAAAAAAAAAA, .* another exam"),
        (r"\[ES\w{10}", "", "no question's text has a token"),
        ("Finished", "In progress", "no finished attempt"),
        ("ID number|Email address", "Other", "Show user identity"),
        ("</table>.*", "", "breaks off"),
    ],
)
def test_a_download_that_cannot_be_graded_says_what_to_do(quiz, old, new, advice):
    folder, sat = quiz
    path = save(folder / "r.html", moodle_rows([("7", sat)]))
    path.write_text(re.sub(old, new, path.read_text(encoding="utf-8")), encoding="utf-8")
    with pytest.raises(InputError, match=advice):
        grade(folder, path)
    assert not (folder / "grading.json").exists()
