from datetime import date

import openpyxl
import pytest

import examsmith
from examsmith import InputError
from tests.helpers import answer_rows, editing, make_exam, read_csv, write_csv

BLUEPRINT = "questions: [{id: pool, kind: pooling, marks: 4}, {id: net, kind: fnn, marks: 6}]"
POOL, NET = "1. pool\n(4 marks)", "2. net\n(6 marks)"


@pytest.fixture
def folder(tmp_path):
    make_exam(tmp_path, BLUEPRINT)
    return tmp_path / "exam"


def grade(folder, text, name="m.csv"):
    (folder / name).write_text(f"{text}\n", encoding="utf-8")
    return [(row["total"], row["status"]) for row in examsmith.grade(folder, folder / name, by="Wu")]


def test_an_empty_cell_is_not_zero_and_absent_is_not_zero(folder):
    with editing(folder / "marks.xlsx", 3) as rows:
        rows[0][POOL].value, rows[0][NET].value = 0, 5.5
        rows[1][POOL].value = 4
        rows[2]["remark"].value = "缺考"
    book = examsmith.grade(folder, folder / "marks.xlsx")
    assert [list(row.values())[2:] for row in book] == [
        [0, 5.5, 5.5, 0, "final"],
        [4, None, 4, 1, "provisional"],
        [None, None, None, 0, "absent"],
    ]


def test_the_form_checks_each_range(folder):
    checks = openpyxl.load_workbook(folder / "marks.xlsx").active.data_validations.dataValidation
    assert [(str(one.sqref), one.formula1, one.formula2) for one in checks] == [
        ("E4:E6", "0", "4"),
        ("F4:F6", "0", "6"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "student,pool,net\n001,3.5,6",
        "序号;学号;第2题;第1题（4分）;总分\n1;1;６分;3,5;9.5\n;合计;6;3,5;",
        "Marks\n\nStudent ID\tQ1\tQ2 /6\n001\t3.5/4\t 6 ",
    ],
)
def test_a_teachers_own_sheet(folder, text):
    assert grade(folder, text)[0] == (9.5, "final")


def test_every_bad_mark_is_named_and_nothing_is_taken(folder):
    with editing(folder / "marks.xlsx", 3) as rows:
        rows[0][POOL].value, rows[1][NET].value = 4.5, date(2026, 1, 2)
        rows[2][POOL].value, rows[2]["remark"].value = 1, "absent"
    with pytest.raises(InputError, match=r"(?s)row 4: pool: '4.5'.* 0 to 4.*row 5: net: .*a date.*row 6: .*absent"):
        examsmith.grade(folder, folder / "marks.xlsx")
    assert not (folder / "grading.json").exists()


def test_each_marker_has_her_own_sheet_and_an_empty_cell_clears_nothing(folder):
    grade(folder, "student,pool,net\n001,3,", "li.csv")
    assert grade(folder, "student,pool,net\n001,,5", "wu.csv")[0] == (8, "final")
    with pytest.warns(UserWarning, match=r"empty cells erase nothing.*001 \(import 1\)"):
        assert grade(folder, "student,pool,net\n001,,", "li.csv")[0] == (8, "final")
    with pytest.warns(UserWarning, match=r"001's mark for net \(5 → 2\)"):
        grade(folder, "student,net\n001,2", "li.csv")
    log = [
        (row["who"], row["why"], row["what"], row["before"], row["after"]) for row in read_csv(folder / "changes.csv")
    ]
    assert log == [
        ("Wu", "li.csv", "pool", "", "3"),
        ("Wu", "wu.csv", "net", "", "5"),
        ("Wu", "li.csv", "net", "5", "2"),
    ]


def test_absent_on_a_corrected_sheet_sets_her_marks_aside(folder):
    grade(folder, "student,pool,net\n001,3,5")
    with pytest.warns(UserWarning, match="kept but do not count: 001"):
        assert grade(folder, "student,pool,net,备注\n001,,,缺考", "later.csv")[0] == (None, "absent")


def test_another_exams_sheet_is_noticed(folder):
    with pytest.raises(InputError, match="net is out of 20 here, but was printed with 6"):
        grade(folder, "student,1(4分),2(20分)\n001,3,5")
    examsmith.generate(
        folder.parent / "b.yaml", folder.parent / "zh", lang="zh", formats="md", roster=folder.parent / "class.csv"
    )
    with pytest.raises(InputError, match="row 4: this form was made for another exam"):
        examsmith.grade(folder, folder.parent / "zh/marks.xlsx")


def test_a_copy_of_the_gradebook_is_not_taken_for_marks(folder):
    grade(folder, "student,pool,net\n001,3,5")
    with pytest.raises(InputError, match="this is a gradebook"):
        grade(folder, (folder / "gradebook.csv").read_text(encoding="utf-8"))


def test_repeated_rows_that_differ_go_to_review_and_a_wrong_total_is_mentioned(folder):
    with pytest.warns(UserWarning) as caught:
        assert grade(folder, "student,pool,net,total\n001,3,5,8\n001,3,4,9")[0] == (3, "provisional")
    assert ["add up to 7" in str(caught[0].message), "repeated" in str(caught[1].message)] == [True, True]
    with editing(folder / "review.xlsx", 2) as [row]:
        assert "5, 4" in row["why it is here"].value
        row["mark"].value = 4
    assert examsmith.grade(folder)[0]["total"] == 7


def test_one_question_typed_and_one_marked_on_paper(tmp_path):
    rows = answer_rows(make_exam(tmp_path, BLUEPRINT))
    folder = tmp_path / "exam"
    typed = [{name: "" if name.startswith("net.") else text for name, text in row.items()} for row in rows]
    examsmith.grade(folder, write_csv(folder / "typed.csv", typed))
    assert grade(folder, "student,net\n001,2")[1] == (4, "provisional")
    with pytest.warns(UserWarning, match="both typed answers and a mark"):
        examsmith.grade(folder, write_csv(folder / "typed.csv", [rows[0], *typed[1:]]))
        assert grade(folder, "student,net\n001,2\n002,0") == [(6, "final"), (4, "final"), (4, "provisional")]


def test_a_mark_that_is_shown_in_per_cent_is_a_share(folder):
    with editing(folder / "marks.xlsx", 3) as rows:
        rows[0][POOL].value, rows[0][NET].value, rows[0][NET].number_format = 4, 0.75, "0%"
    with pytest.warns(UserWarning, match=r"001 net \(75% is 4.5\)"):
        assert examsmith.grade(folder, folder / "marks.xlsx")[0]["net"] == 4.5


SECTIONS = "questions: [{id: a, kind: concept, marks: 2, count: 2}, {id: b, kind: pooling, marks: 5, count: 2}]"


@pytest.mark.parametrize(
    "header",
    [
        "学号,姓名,一、选择题,,二、计算题,,总分\n,,1,2,3,4,",
        "学号,姓名,一、选择题,,二、计算题,,总分\n,,1,2,1,2,",
        "学号,姓名,一、选择题（4分）,,二、计算题（10分）,,总分\n,,第1题（2分）,第2题（2分）,(1),(2),",
        "Student ID,Name,Part A,,Part B,,Total\n,,Q1,Q2,Q3,Q4,",
        "学号,姓名,选择题,,计算题,,总分\n,,1,2,3,4,",
        "学号,姓名,各题得分,,,,总分\n,,1,2,3,4,",
        "学号,姓名,第一题,第二题,第三题,第四题,总分",
    ],
)
def test_a_header_of_two_tiers(tmp_path, header):
    make_exam(tmp_path, SECTIONS)
    (tmp_path / "m.csv").write_text(f"{header}\n001,Name 1,2,0,4.5,3,9.5\n", encoding="utf-8")
    row = examsmith.grade(tmp_path / "exam", tmp_path / "m.csv")[0]
    assert [row[name] for name in ("a-1", "a-2", "b-1", "b-2")] == [2, 0, 4.5, 3]


@pytest.mark.parametrize("upper", ["二、计算题", "Part B", "计算题"])
def test_one_section_that_counts_from_1_is_not_taken_for_the_first(tmp_path, upper):
    make_exam(tmp_path, SECTIONS)
    with pytest.raises(InputError, match="head each with its printed number"):
        grade(tmp_path / "exam", f"学号,姓名,{upper},\n,,1,2\n001,Name 1,2,1")


def test_sections_go_by_their_numerals_and_not_by_their_place(tmp_path):
    make_exam(tmp_path, SECTIONS)
    grade(tmp_path / "exam", "学号,姓名,二、计算题,,一、选择题,\n,,1,2,1,2\n001,Name 1,1,1.5,2,0")
    assert list(read_csv(tmp_path / "exam/gradebook.csv")[0].values())[2:6] == ["2", "0", "1", "1.5"]


@pytest.mark.parametrize(
    ("upper", "cause"), [("各题扣分", "marks that were lost"), ("平时作业", "may not be question 1")]
)
def test_an_upper_heading_that_says_they_are_other_marks(tmp_path, upper, cause):
    make_exam(tmp_path, SECTIONS)
    with pytest.raises(InputError, match=cause):
        grade(tmp_path / "exam", f"学号,姓名,{upper},,,\n,,1,2,3,4\n001,Name 1,2,1,0,0")


def test_a_sheet_that_is_edited_after_grading_is_noticed(folder):
    grade(folder, "student,pool,net\n001,3,5")
    (folder / "m.csv").write_text("student,pool,net\n001,4,5\n")
    for run in (lambda: examsmith.grade(folder), lambda: examsmith.report(folder, formats="html")):
        with pytest.warns(UserWarning, match=r"saved again since it was graded.*m\.csv"):
            run()
