"""Every import belongs to one exam, adds to what is there, and can be taken back."""

import shutil

import pytest
from click.testing import CliRunner

import examsmith
from examsmith import InputError
from examsmith.cli import examsmith as cli
from examsmith.running.notices import collect_notices
from tests.helpers import answer_rows, contents, editing, make_exam, read_csv, write_csv

BLUEPRINT = """
questions:
- {id: pool, kind: pooling, marks: 4}
- {id: net, kind: fnn, marks: 6}
- {id: why, kind: concept, marks: 2, given: {type: short, text: Explain., answer: Because.}}
"""


def run(*words):
    return CliRunner().invoke(cli, list(map(str, words)))


def new_exam(home, **more):
    home.mkdir(exist_ok=True)
    rows = answer_rows(make_exam(home, BLUEPRINT, **more))
    return home / "exam", [row | {"why.answer": ""} for row in rows]


@pytest.fixture
def exam(tmp_path):
    return new_exam(tmp_path)


def totals(folder):
    return [row["total"] for row in read_csv(folder / "gradebook.csv")]


def grade(folder, rows, name="typed.csv", **more):
    with collect_notices() as notices:
        examsmith.grade(folder, write_csv(folder.parent / name, rows), **more)
    return "\n".join(notices)


def fill_in(form, rows, only=""):
    with editing(form, 1) as cells:
        for row, answers in zip(cells, rows, strict=True):
            for name in (name for name in answers if "." in name and name.startswith(only)):
                row[name].value = answers[name]
    return form


def test_another_exams_form_is_refused(exam, tmp_path):
    other, rows = new_exam(tmp_path / "other", seed=2)
    form = fill_in(other / "responses.xlsx", rows)
    refused = run("grade", exam[0], form)
    assert refused.exit_code == 1
    assert "row 2: this form was made for another exam" in refused.stderr
    assert not (exam[0] / "grading.json").exists()
    assert run("grade", other, form).exit_code == 0
    assert run("grade", exam[0], form, "--anyway").exit_code == 0


def test_a_form_stops_only_for_the_questions_that_were_redrawn_since(exam, tmp_path):
    folder, rows = exam
    old = [shutil.copy(folder / "responses.xlsx", tmp_path / name) for name in ("all.xlsx", "net.xlsx")]
    sheet = shutil.copy(folder / "marks.xlsx", tmp_path)
    examsmith.generate(output=folder, redraw="pool")
    with editing(sheet, 3) as cells:
        cells[0]["1. pool\n(4 marks)"].value = 4
    for form in (fill_in(old[0], rows), sheet):
        with pytest.raises(InputError, match="pool has been redrawn since"):
            examsmith.grade(folder, form)
    assert examsmith.grade(folder, fill_in(old[1], rows, only="net"))[0]["net"] == 6


def test_a_form_outlasts_a_late_student_and_a_new_title(exam, tmp_path):
    folder, rows = exam
    form = fill_in(shutil.copy(folder / "responses.xlsx", tmp_path), rows)
    (tmp_path / "b.yaml").write_text(f"title: Final{BLUEPRINT}")
    write_csv(tmp_path / "class.csv", [*read_csv(tmp_path / "class.csv"), {"student": "004", "name": "Late"}])
    examsmith.generate(tmp_path / "b.yaml", folder, roster=tmp_path / "class.csv", update=True)
    assert [row["total"] for row in examsmith.grade(folder, form)] == [10, 10, 10, None]


def test_a_file_with_no_stamp_that_fits_next_to_nothing_is_refused(exam, tmp_path):
    folder, own = exam
    _, foreign = new_exam(tmp_path / "other", seed=2)
    with pytest.raises(InputError, match=r"typed\.csv: its answers fit next to nothing"):
        grade(folder, foreign)
    grade(folder, [own[0], *foreign[1:]])
    assert totals(folder)[0] == "10"


def test_a_second_class_and_the_empty_form_erase_nothing(exam):
    folder, rows = exam
    grade(folder, [rows[1] | {"student": "001", "name": ""}])
    grade(folder, rows[2:])
    for form in ("responses.xlsx", "marks.xlsx"):
        examsmith.grade(folder, folder / form)
        assert totals(folder) == ["10", "", "10"]


def test_replacing_lists_what_goes_and_can_be_taken_back(exam, tmp_path):
    folder, rows = exam
    grade(folder, rows[:2])
    grade(folder, [{"student": "002", "why": 2}], "marks.csv")
    second, before = write_csv(tmp_path / "second.csv", rows[1:]), contents(folder)
    for more, after in ((["--dry-run"], ["10", "12", ""]), ([], ["", "12", "10"])):
        assert contents(folder) == before
        assert "001 (all 5 answers)" in run("grade", folder, second, "--replace", *more).stderr
        assert totals(folder) == after
    listed = [line.split() for line in run("grade", folder, "--imports").stdout.splitlines()[1:]]
    assert [(words[0], words[-1]) for words in listed] == [("1", "replaced"), ("2", "1"), ("3", "10")]
    assert run("grade", folder, "--undo", 3).exit_code == 0
    assert (folder / "gradebook.csv").read_bytes() == before["gradebook.csv"]
    assert run("grade", folder, "--redo", 3).exit_code == 0
    assert totals(folder) == ["", "12", "10"]


def test_a_stray_cell_in_an_absent_students_row_can_be_taken_back(exam):
    folder, rows = exam
    grade(folder, rows[:2])
    empty = {name: "" if "." in name else text for name, text in rows[2].items()}
    assert "one answer in all, and count as having sat: 003" in grade(folder, [empty | {"pool.output": "0"}], "x.csv")
    [change] = examsmith.undo(folder, 2)
    assert (change["student"], change["status_before"], change["status"]) == ("003", "final", "absent")


@pytest.mark.parametrize(("words", "cause"), [(["--undo", 2], "no import 2"), (["--redo", 1], "in force already")])
def test_a_wrong_number_changes_nothing(exam, words, cause):
    grade(*exam)
    before, refused = contents(exam[0]), run("grade", exam[0], *words)
    assert (refused.exit_code, contents(exam[0])) == (1, before)
    assert cause in refused.stderr


def test_files_that_are_graded_together_and_differ_go_to_review(exam, tmp_path):
    folder, rows = exam
    files = [
        write_csv(tmp_path / f"{number}.csv", [row])
        for number, row in enumerate(
            [rows[0], rows[0] | {"pool.output": "1"}, {"student": "001", "why": 1}, {"student": "001", "why": 2}]
        )
    ]
    with pytest.warns(UserWarning):
        first = examsmith.grade(folder, files)[0]
    assert (first["total"], first["to_review"]) == (6, 2)


def test_a_colleagues_review_of_the_same_name_clears_nothing(exam, tmp_path):
    folder, rows = exam
    grade(folder, [row | {"why.answer": row["name"]} for row in rows])
    empty = (folder / "review.xlsx").read_bytes()
    for row in (0, 1):
        (tmp_path / "copy.xlsx").write_bytes(empty)
        with editing(tmp_path / "copy.xlsx", 2) as cells:
            cells[row]["mark"].value = 2
        examsmith.grade(folder, tmp_path / "copy.xlsx")
    assert totals(folder) == ["12", "12", "10"]
    examsmith.undo(folder, 2)
    assert totals(folder) == ["10", "12", "10"]


def test_a_row_that_is_nobodys_stays_listed_until_it_is_found(exam):
    folder, _ = exam
    grade(folder, [{"student": "001", "why": 2}, {"student": "077", "why": 2}])
    assert "unknown student '077'" in grade(folder, [{"student": "001", "why": 2}, {"student": "002", "why": 1}])
    assert "077" not in grade(folder, [{"student": "003", "why": 2}], "corrected.csv")


def test_each_file_and_each_earlier_state_is_kept(exam, tmp_path):
    folder, rows = exam
    grade(folder, rows[:1])
    file, state = (tmp_path / "typed.csv").read_bytes(), (folder / "grading.json").read_bytes()
    grade(folder, rows[1:])
    assert (folder / "imports" / examsmith.imports(folder)[0]["copies"][0]).read_bytes() == file
    assert (folder / "earlier/grading-1/grading.json").read_bytes() == state


def test_the_log_outlasts_a_lost_record(exam):
    folder, rows = exam
    grade(folder, rows[:1])
    log = (folder / "changes.csv").read_bytes()
    (folder / "grading.json").unlink()
    assert "changes.csv had lines" in grade(folder, rows[1:])
    assert (folder / "earlier/grading-1/changes.csv").read_bytes() == log


def test_a_report_and_feedback_with_old_marks_do_not_stay(exam):
    folder, rows = exam
    grade(folder, rows)
    examsmith.report(folder, formats="html")
    sheets = examsmith.feedback(folder, formats="md")
    examsmith.grade(folder)
    assert (folder / "report.html").exists()
    with pytest.warns(UserWarning, match="2 file.s. showed the old marks"):
        examsmith.regrade(folder, give=[("002", "why", 1)], reason="appeal")
    assert [path.exists() for path in (folder / "report.html", *sheets)] == [False, True, False, True]
    assert (folder / "earlier/grading-1/report.html").exists()


def test_no_feedback_names_the_paper_that_an_answer_may_be_copied_from(exam):
    folder, rows = exam
    grade(folder, [rows[0] | {name: text for name, text in rows[1].items() if name.startswith("net.")}, *rows[1:]])
    [sheet] = examsmith.feedback(folder, students="001", formats="md")
    assert "P002" not in sheet.read_text(encoding="utf-8") + (folder / "feedback.csv").read_text(encoding="utf-8")
    with editing(folder / "review.xlsx", 2) as cells:
        assert "key of paper P002" in cells[0]["why it is here"].value


def test_a_question_that_nobody_has_typed_in_is_not_yet_zero(tmp_path):
    folder, rows = new_exam(tmp_path, students=10)
    grade(folder, rows)
    assert {(row["why"], row["status"]) for row in read_csv(folder / "gradebook.csv")} == {("", "provisional")}
    grade(folder, [rows[0] | {"why.answer": "blank"}])
    assert {(row["why"], row["status"]) for row in read_csv(folder / "gradebook.csv")} == {("0", "final")}


def test_a_sheet_that_covers_a_reviewed_mark_lists_it(exam):
    folder, rows = exam
    grade(folder, [rows[0] | {"why.answer": "回答2"}])
    examsmith.regrade(folder, give=[("001", "why.answer", 2)], reason="read")
    assert "001's mark for why.answer (2 → none)" in grade(folder, [{"student": "001", "why": 1}], "m.csv")


def test_an_id_is_not_corrected_under_her_marks(exam, tmp_path):
    folder, rows = exam
    grade(folder, rows)
    roster = write_csv(
        tmp_path / "new.csv", [*read_csv(tmp_path / "class.csv")[:2], {"student": "033", "name": "Name 3"}]
    )
    with pytest.raises(InputError, match="Name 3 has been graded as 003"):
        examsmith.generate(output=folder, roster=roster, update=True)
    examsmith.undo(folder, 1)
    examsmith.generate(output=folder, roster=roster, update=True)
    grade(folder, [*rows[:2], rows[2] | {"student": "033"}])
    assert totals(folder) == ["10"] * 3
