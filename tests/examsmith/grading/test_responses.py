from datetime import date

import openpyxl
import pytest
from xlsxwriter import Workbook

import examsmith
from examsmith import InputError
from tests.helpers import answer_rows, read_csv, write_csv

BLUEPRINT = """
questions:
- {id: pool, kind: pooling, marks: 3, given: {input: [[1, 2, 3, 4, 5, 6]], window: [1, 2]}}
- {id: tree, kind: alpha-beta, marks: 7}
"""


@pytest.fixture
def exam(tmp_path):
    (tmp_path / "b.yaml").write_text(BLUEPRINT)
    (tmp_path / "class.csv").write_text("student,name\n007,林晓\n008,=1+1\n009,Cy\n", encoding="utf-8")
    data = examsmith.generate(tmp_path / "b.yaml", tmp_path / "exam", roster=tmp_path / "class.csv", formats="md")
    return tmp_path / "exam", answer_rows(data)


def grade(folder, rows, **how):
    return examsmith.grade(folder, write_csv(folder / "typed.csv", rows, **how))


def test_the_gradebook(exam):
    folder, rows = exam
    rows[1] |= {"pool.output": "2 4 5", "tree.value": "see overleaf"}
    grade(folder, rows[:2])
    assert [list(row.values()) for row in read_csv(folder / "gradebook.csv")] == [
        ["007", "林晓", "3", "7", "10", "0", "final"],
        ["008", "'=1+1", "2", "6.5", "8.5", "1", "provisional"],
        ["009", "Cy", "", "", "", "0", "absent"],
    ]
    [waiting] = [row for row in read_csv(folder / "feedback.csv") if row["status"] == "review"]
    assert (waiting["student"], waiting["part"], waiting["answer"], waiting["score"]) == (
        "008",
        "value",
        "see overleaf",
        "",
    )


def test_a_question_wholly_in_review_is_not_zero(exam):
    folder, rows = exam
    rows[0]["pool.output"] = "?"
    assert grade(folder, rows)[0]["pool"] is None


def test_the_empty_forms_grade_as_an_absent_class(exam):
    for name in ("responses.csv", "responses.xlsx"):
        assert [row["status"] for row in examsmith.grade(exam[0], exam[0] / name)] == ["absent"] * 3


@pytest.mark.parametrize(
    "how", [{"encoding": "gb18030"}, {"delimiter": ";"}, {"encoding": "utf-16", "delimiter": "\t"}]
)
def test_responses_as_a_spreadsheet_saves_them(exam, how):
    folder, rows = exam
    without_zeros = [row | {"student": row["student"].lstrip("0")} for row in reversed(rows)]
    assert [row["total"] for row in grade(folder, without_zeros, **how)] == [10] * 3


def test_one_row_an_answer(exam):
    folder, rows = exam
    long = [
        {"student": row["student"], "question": name.split(".")[0], "part": name.split(".")[1], "answer": text}
        for row in rows
        for name, text in row.items()
        if "." in name
    ]
    assert grade(folder, long) == grade(folder, rows)
    with pytest.warns(UserWarning, match="repeated students.*: 007"):
        assert grade(folder, [*long, long[0] | {"answer": "1 2 3"}])[0]["to_review"] == 1


def test_a_workbook_with_numbers_and_a_date(exam):
    folder, rows = exam
    rows[0] |= {"student": 7, "tree.value": int(rows[0]["tree.value"]), "pool.output": date(2026, 1, 2)}
    with Workbook(folder / "typed.xlsx", {"default_date_format": "d-mmm"}) as workbook:
        sheet = workbook.add_worksheet()
        sheet.write_row(0, 0, rows[0])
        sheet.write_row(1, 0, rows[0].values())
    first = examsmith.grade(folder, folder / "typed.xlsx")[0]
    assert (first["tree"], first["to_review"]) == (7, 1)
    assert "looks like a date" in read_csv(folder / "feedback.csv")[0]["feedback"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda rows: [rows[0] | {"student": "0077"}], "row 2: unknown student '0077'; did you mean '007'"),
        (lambda rows: [rows[0] | {"paper": "P009"}], "row 2: unknown paper 'P009'"),
        (lambda rows: [rows[0] | {"tree.prune": ""}], "row 1: .*did you mean 'tree.pruned'"),
        (lambda rows: [{"student": "007", "pool.output": "2"}], "row 1: there is no column for tree.value"),
    ],
)
def test_bad_responses_leave_the_last_gradebook_alone(exam, change, message):
    folder, rows = exam
    grade(folder, rows)
    before = (folder / "gradebook.csv").read_bytes()
    with pytest.raises(InputError, match=f"typed.csv, {message}"):
        grade(folder, change(rows))
    assert (folder / "gradebook.csv").read_bytes() == before


def test_an_unquoted_comma_does_not_shift_the_answers(exam):
    form = exam[0] / "responses.csv"
    form.write_bytes(form.read_bytes().replace(b"P001,", b"P001,2,4,6"))
    with pytest.raises(InputError, match="row 2: it has more cells than the header"):
        examsmith.grade(exam[0], form)


def test_a_column_that_is_not_read_is_mentioned(exam):
    with pytest.warns(UserWarning, match="'bonus'"):
        grade(exam[0], [row | {"bonus": "4"} for row in exam[1]])


def test_a_row_that_names_another_student_or_splits_an_answer_is_mentioned(exam):
    folder, rows = exam
    with pytest.warns(UserWarning, match=r"row 2 is graded as 007 \(林晓\), but names Cy"):
        grade(folder, [rows[0] | {"name": "Cy"}])
    with pytest.warns(UserWarning, match="in row 2, a comma may have split"):
        grade(folder, [rows[0] | {"pool.output": "[2", "tree.value": "4", "tree.move": "6]"}])


def test_a_row_marked_absent_is_absent(exam):
    row = {name: "" if "." in name else cell for name, cell in exam[1][0].items()}
    assert grade(exam[0], [row | {"pool.output": "缺考"}])[0]["status"] == "absent"


def test_unknown_and_repeated_students_are_listed_and_the_rest_are_graded(exam):
    folder, rows = exam
    typed = [rows[0], rows[0] | {"tree.value": "99"}, rows[1], rows[1], rows[2] | {"student": "0099"}]
    with pytest.warns(UserWarning) as caught:
        book = grade(folder, typed)
    assert [(row["total"], row["status"]) for row in book] == [(9.5, "provisional"), (10, "final"), (None, "absent")]
    assert [str(warning.message).rpartition(": ")[2] for warning in caught] == [
        "007, 008",
        "unknown student '0099'; did you mean '009'?)",
    ]
    assert rows[2]["tree.nodes"] in (folder / "unmatched.csv").read_text(encoding="utf-8")
    grade(folder, rows)
    assert not (folder / "unmatched.csv").exists()


def test_swapped_papers_are_graded_as_the_file_says(exam):
    folder, rows = exam
    with pytest.warns(UserWarning, match=r"another paper.*007 \(P002\)"):
        assert grade(folder, [rows[1] | {"student": "007", "name": ""}])[0]["total"] == 10
    with pytest.warns(UserWarning, match=r"another paper.*007 \(P001\)"):
        assert grade(folder, rows)[0]["total"] == 10


def test_adding_one_answer_keeps_her_others(exam):
    folder, rows = exam
    assert grade(folder, [rows[0] | {"pool.output": "246"}])[0]["to_review"] == 1
    one = write_csv(folder / "one.csv", [{"学号": "007", "题号": "1", "小问": "output", "答案": "2 4 6"}])
    assert examsmith.grade(folder, one, add=True)[0]["total"] == 10


@pytest.mark.parametrize("cell", ["2-Jan", "1月2日", "2026/1/2", "02.01.2026", "Jan-50", "46024", "#NAME?"])
def test_what_a_spreadsheet_made_of_an_answer_goes_to_review(exam, cell):
    folder, rows = exam
    assert grade(folder, [rows[0] | {"tree.value": cell, "tree.pruned": cell}])[0]["to_review"] == 2
    assert all("spreadsheet" in row["feedback"] for row in read_csv(folder / "feedback.csv") if row["answer"] == cell)


def test_an_error_or_a_bare_formula_in_a_workbook_is_not_blank_and_every_sheet_is_read(exam):
    folder, rows = exam
    book = openpyxl.Workbook()
    for row in (rows[0] | {"tree.value": "#NAME?"}, rows[1] | {"tree.value": "=P(x)"}):
        sheet = book.create_sheet()
        sheet.append(list(row))
        sheet.append(list(row.values()))
    book.save(folder / "typed.xlsx")
    assert [row["to_review"] for row in examsmith.grade(folder, folder / "typed.xlsx")] == [1, 1, 0]


def test_a_newer_or_damaged_folder_says_so(exam):
    folder, rows = exam
    text = (folder / "exam.json").read_text(encoding="utf-8")
    for damaged, message in (
        (text.replace('"format": 2', '"format": 99'), "format is 99"),
        (text[:200], "not valid JSON"),
    ):
        (folder / "exam.json").write_text(damaged, encoding="utf-8")
        with pytest.raises(InputError, match=message):
            grade(folder, rows)
