"""Marks that are entered for a whole section or a range of questions, as a paper's score table has them."""

import json
import shutil
from datetime import date
from random import Random

import openpyxl
import pytest

import examsmith
from examsmith import InputError
from examsmith.running.language import speaking
from tests.helpers import answer_rows, editing, make_exam, read_csv, write_csv

BLUEPRINT = """
layout: university
objectives: {1: Know, 2: Compute}
sections:
  - title: {en: Single choice, zh: 单项选择题}
    questions: [{id: pick, kind: concept, count: 4, marks: 2, options: {type: single}, objectives: 1}]
  - title: {en: Networks, zh: 计算题}
    questions:
      - {id: pool, kind: pooling, marks: 4, objectives: 1}
      - {id: net, kind: fnn, marks: 6, objectives: 2}
  - title: {en: Filters, zh: 卷积}
    questions: [{id: conv, kind: convolution, marks: 12, objectives: 2}]
"""
WHOLE = "student,I,II,III\n001,6,7.5,10\n002,2,10,3"
AS_ENTERED = {"1–4": 6, "5–6": 7.5, "conv": 10, "total": 23.5}


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    home = tmp_path_factory.mktemp("sections")
    return make_exam(home, BLUEPRINT), home / "exam"


@pytest.fixture
def folder(made, tmp_path):
    return shutil.copytree(made[1], tmp_path / "exam")


def marks_in(row):
    """Return the marks in a row of the gradebook, with the total."""
    others = ("student", "name", "to_review", "status")
    return {name: mark for name, mark in row.items() if name not in others and mark is not None}


def grade(folder, text=None, name="m.csv"):
    """Grade a sheet, and return the first student's marks."""
    if text is None:
        return marks_in(examsmith.grade(folder)[0])
    (folder / name).write_text(f"{text}\n", encoding="utf-8")
    return marks_in(examsmith.grade(folder, folder / name, by="Wu")[0])


def headings(path, row=3):
    return [cell.value for cell in openpyxl.load_workbook(path).active[row]]


def test_the_form_has_the_score_tables_columns_and_a_second_has_the_questions(folder):
    columns = headings(folder / "marks.xlsx")[4:-3]
    assert columns == ["I. Single choice\n(8 marks)", "II. Networks\n(10 marks)", "III. Filters\n(12 marks)"]
    assert len(headings(folder / "marks-by-question.xlsx")[4:-3]) == 7
    with editing(folder / "marks.xlsx", 3) as rows:
        for column, mark in zip(columns, (6, 7.5, 10), strict=True):
            rows[0][column].value = mark
    assert marks_in(examsmith.grade(folder, folder / "marks.xlsx")[0]) == AS_ENTERED
    assert headings(folder / "gradebook.xlsx", 1)[3:6] == ["I. Single choice", "II. Networks", "III. Filters"]
    assert [row["question"] for row in read_csv(folder / "feedback.csv")] == ["1–4", "5–6", "conv"]
    assert json.loads((folder / "grading.json").read_bytes())["format"] == 3


def test_with_no_sections_the_form_has_the_score_tables_ranges(tmp_path):
    choices = "{id: pick, kind: concept, count: 3, marks: 2, options: {type: single}}"
    make_exam(tmp_path, f"layout: university\nquestions: [{choices}, {{id: pool, kind: pooling, marks: 4}}]")
    form = tmp_path / "exam/marks.xlsx"
    with editing(form, 3) as rows:
        rows[0]["1–3\n(6 marks)"].value, rows[0]["4. pool\n(4 marks)"].value = 4, 3
    assert marks_in(examsmith.grade(tmp_path / "exam", form)[0]) == {"1–3": 4, "pool": 3, "total": 7}


def test_the_form_reads_back_though_its_titles_differ_only_in_brackets(tmp_path):
    titles = ("池化", "池化（选做）", "池化（选做）")
    sections = [{"title": title, "questions": [{"kind": "pooling", "marks": 4}]} for title in titles]
    make_exam(tmp_path, json.dumps({"layout": "university", "language": "zh", "sections": sections}))
    with editing(tmp_path / "exam/marks.xlsx", 3) as rows:
        rows[0]["二、池化（选做）\n（4 分）"].value = 3
    assert marks_in(examsmith.grade(tmp_path / "exam", tmp_path / "exam/marks.xlsx")[0]) == {"pooling-2": 3, "total": 3}


@pytest.mark.parametrize(
    "header",
    [
        "学号,一,二,三",
        "学号,第一题,第二题,第三题",
        "学号,第一大题（8分）,第2大题 10分,三、卷积（共 12 分）",
        "学号,一、选择题（每题 2 分）,二、计算题,三",
        "学号,单项选择题,计算题,卷积",
        "学号,Ⅰ,Ⅱ,Ⅲ",
        "student,Part I,Section 2,Part C",
        "student,single choice,Networks /10,conv",
        "学号,1-4,5-6,7.0",
        "学号,１－４,５～６,第7题",
        "学号,第1至4题,Q5–Q6 (10 marks),Q7",
        "学号,各题得分,,\n,一,二,三",
        "学号,一,二,三\n,8,10,12",
        "学号,一,二,三\n,8分,10分,12分",
        "学号,一,二,三\n满分,8,10,12",
        "学号,一,二,三\n,1-4,5-6,7",
        "学号,一,二,三\n,1-4,1-2,1",
        "学号,一,二,三\n,选择题,计算题,小计",
    ],
)
def test_the_ways_to_head_a_section(folder, header):
    assert grade(folder, f"{header}\n001,6,7.5,10") == AS_ENTERED


@pytest.mark.parametrize("dates", ["1月4日,5月6日", "4-Jan,6-May", "01/04/2026,05/06/2026", "46026,46148", None])
def test_a_range_that_a_spreadsheet_has_made_a_date_of(folder, dates):
    book = openpyxl.Workbook()
    book.active.append(["学号", *(dates.split(",") if dates else (date(2026, 4, 1), date(2026, 5, 6))), 7])
    book.active.append(["001", 6, 7.5, 10])
    book.save(folder / "own.xlsx")
    with pytest.warns(UserWarning, match=r"was read as section II?\. "):
        assert marks_in(examsmith.grade(folder, folder / "own.xlsx")[0]) == AS_ENTERED


def test_a_real_date_beside_the_marks_is_no_range(folder):
    with pytest.warns(UserWarning, match="column 5 was not read"):
        assert grade(folder, "学号,一,二,三,2026-01-02\n001,6,7.5,10,1") == AS_ENTERED


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ("student,I\n001,8.5", "row 2: section I. Single choice: '8.5': this should be a mark from 0 to 8"),
        ("student,II\n001,7.3", r"steps of 0.5 \(mark_step\); give 7 or 7.5"),
        ("student,II (20 marks)\n001,7", "out of 20 here, but was printed with 10"),
        ("学号,一、计算题\n001,7", "does not match the paper"),
        ("学号,一,二,三,四\n001,1,1,1,1", "'四' does not match the paper"),
        ("学号,1-10\n001,7", "which go from 1 to 7"),
        ("学号,1-3,3-6\n001,1,1", "would count twice"),
        ("学号,一,1-4\n001,1,1", "two columns hold the marks for section I"),
        ("学号,一,二\n,6,5\n001,1,1", "6 under '一' is none of that section's questions"),
    ],
)
def test_a_sheet_that_does_not_fit_the_paper_is_refused(folder, sheet, cause):
    with pytest.raises(InputError, match=cause):
        grade(folder, sheet)
    assert not (folder / "grading.json").exists()


def test_numbers_of_parts_are_no_ranges(folder):
    with pytest.warns(UserWarning, match="was not read"):
        assert grade(folder, "学号,1-1,1-2,7\n001,1,1,10") == {"conv": 10, "total": 10}


def test_two_markers_share_the_sections_and_an_empty_cell_is_one_case(folder):
    assert grade(folder, "student,I,II,III\n001,6,,", "li.csv") == {"1–4": 6, "total": 6}
    with editing(folder / "review.xlsx", 2) as [networks, conv]:
        assert (networks["part"].value, networks["out of"].value) == ("section II. Networks", 10)
        conv["mark"].value = 10
    assert grade(folder, "student,I,II,III\n001,,7.5,", "wu.csv") == AS_ENTERED
    examsmith.undo(folder, 1)
    assert grade(folder) == {"5–6": 7.5, "conv": 10, "total": 17.5}


def test_a_total_includes_the_marks_of_its_questions(folder):
    grade(folder, WHOLE)
    with pytest.warns(UserWarning, match="taken to include: section II"):
        marks = grade(folder, "student,pool\n001,3", "pool.csv")
    assert marks == {"1–4": 6, "pool": 3, "net": 4.5, "conv": 10, "total": 23.5}


def test_a_subtotal_beside_its_questions_is_not_counted_twice(folder):
    marks = grade(folder, "student,1-2,3-4,I,5,6,II,III,total\n001,4,2,6,3,4.5,7.5,10,23.5")
    assert marks == {"1–2": 4, "3–4": 2, "pool": 3, "net": 4.5, "conv": 10, "total": 23.5}


@pytest.mark.parametrize("other", ["pool,net\n001,3,5", "pool\n001,1"])
def test_marks_that_cannot_all_be_true_go_to_review(folder, other):
    grade(folder, WHOLE)
    with pytest.warns(UserWarning, match=r"001 \(The marks that were entered disagree: 7.5 for 5–6, \d for pool"):
        assert grade(folder, f"student,{other}", "other.csv") == {"1–4": 6, "conv": 10, "total": 16}
    with editing(folder / "review.xlsx", 2) as [row]:
        row["mark"].value = 9
    assert grade(folder)["total"] == 25


def test_ranges_from_two_files_that_overlap_go_to_review(folder):
    grade(folder, "student,1-3,5-7\n001,6,20")
    with pytest.warns(UserWarning, match="6 for 1–3, 2 for 3–4"):
        assert grade(folder, "student,3-4\n001,2", "other.csv") == {"5–7": 20, "total": 20}


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("seed", range(3))
def test_groups_within_groups_count_once_in_any_order(folder, seed):
    rng, worth = Random(seed), [2, 2, 2, 2, 4, 6, 12]
    true = [rng.randint(0, 2 * marks) / 2 for marks in worth]
    spans = [(1, 7), *rng.sample([(1, 4), (1, 2), (2, 2), (5, 7), (6, 7), (7, 7)], 4)]
    for first, last in spans:
        heading = f"{first}-{last}" if first < last else first
        marks = grade(folder, f"student,{heading}\n001,{sum(true[first - 1 : last])}", f"{heading}.csv")
        assert marks.pop("total") == sum(marks.values()) == sum(true)


def test_typed_answers_add_to_other_sections_and_yield_to_their_own(made, folder):
    rows = answer_rows(made[0])
    typed = [{name: "" if name.startswith(("net.", "conv.")) else text for name, text in row.items()} for row in rows]
    examsmith.grade(folder, write_csv(folder / "typed.csv", typed))
    with pytest.warns(UserWarning, match=r"nothing is added to it: 001 \(section II. Networks\)"):
        marks = grade(folder, "student,I,II,III\n001,,7.5,10")
    assert marks == {"pick-1": 2, "pick-2": 2, "pick-3": 2, "pick-4": 2, "5–6": 7.5, "conv": 10, "total": 25.5}


@pytest.mark.parametrize("change", [{"void": ["net"]}, {"full": ["6"]}, {"marks": {"net": 3}}])
def test_a_question_inside_one_mark_cannot_be_regraded_alone(folder, change):
    grade(folder, WHOLE)
    with pytest.raises(InputError, match=r"2 student\(s\) have one mark for section II.* 001, 002"):
        examsmith.regrade(folder, reason="unfair", **change)
    assert grade(folder) == AS_ENTERED


def test_it_can_once_its_own_marks_are_entered(folder):
    grade(folder, WHOLE)
    with pytest.warns(UserWarning, match="taken to include"):
        grade(folder, "student,2\n001,0\n002,2", "second.csv")
    changes = examsmith.regrade(folder, void=["2"], paper="all", reason="not taught")
    assert [(row["after"], row["max_after"]) for row in changes] == [(23.5, 28), (13, 28)]
    examsmith.undo(folder, 2)
    with pytest.warns(UserWarning, match="a regrade has changed only some"):
        assert grade(folder)["total"] == 17.5
    with editing(folder / "review.xlsx", 2) as [first, _]:
        assert (first["part"].value, first["out of"].value) == ("questions 1,3–4", 6)
        first["mark"].value = 4
    with pytest.warns(UserWarning):
        assert grade(folder)["total"] == 21.5


def test_a_whole_section_can_be_regraded(folder):
    grade(folder, WHOLE)
    examsmith.regrade(folder, void=["一"], marks={"pool": 8, "net": 12}, reason="unfair")
    assert grade(folder) == {"5–6": 15, "conv": 10, "total": 25}
    examsmith.regrade(folder, restore=["1-4", "II"], reason="fair")
    assert grade(folder) == AS_ENTERED


def test_an_appeal_names_the_section(folder):
    grade(folder, WHOLE)
    with pytest.raises(InputError, match=r"none for net alone; set that mark, by naming 5-6"):
        examsmith.regrade(folder, give=[("001", "net", 6)], reason="appeal")
    assert examsmith.regrade(folder, give=[("001", "二", 9)], reason="appeal")[0]["after"] == 25
    line = read_csv(folder / "changes.csv")[-2]
    assert (line["what"], line["before"], line["after"]) == ("5–6", "7.5", "9")
    assert examsmith.regrade(folder, give=[("001", "5-6", "auto")], reason="withdrawn")[0]["after"] == 23.5


def test_a_mark_won_on_appeal_does_not_come_off_the_rest_of_the_section(folder):
    grade(folder, "student,I,pool,net,II,III\n001,6,3,4.5,7.5,10")
    examsmith.regrade(folder, give=[("001", "pool", 4)], reason="appeal")
    assert grade(folder) == {"1–4": 6, "pool": 4, "net": 4.5, "conv": 10, "total": 24.5}
    examsmith.regrade(folder, give=[("001", "pool", "auto")], reason="withdrawn")
    assert grade(folder) == {"1–4": 6, "pool": 3, "net": 4.5, "conv": 10, "total": 23.5}


def test_the_feedback_sheet_gives_a_sections_mark_once(folder):
    grade(folder, WHOLE)
    [sheet] = examsmith.feedback(folder, formats="md", students="001")
    text = sheet.read_text(encoding="utf-8").replace("\xa0", " ")
    assert "Questions 5–6, marked together (7.5 / 10)" in text
    assert "/ 4" not in text and "/ 6" not in text


def test_the_report_goes_by_section_and_says_what_it_cannot_know(folder):
    grade(folder, WHOLE)
    grade(folder, "student,1,2,3,4,5,6,7\n003,2,2,0,0,1,1,5", "by-question.csv")
    report = examsmith.report(folder, formats="html")
    figures = {row["label"]: (row["students"], row["mean"]) for row in report["overall"]["questions"]}
    assert [figures[label] for label in ("I", "II", "III", "6")] == [(3, 4), (3, 6.5), (3, 6), (1, 1)]
    # The three sections' variances are 4, 16.75 and 13, and that of the totals is 40.75.
    assert report["overall"]["summary"]["alpha"] == pytest.approx(1.5 * (1 - 33.75 / 40.75), abs=1e-4)
    know = report["overall"]["objectives"][0]
    assert know["attainment"] == pytest.approx((12 + 0.4 * 17.5 + 1) / 36, abs=1e-4)
    assert know["estimated_from"] == ["pool+net"]
    page = (folder / "report.html").read_text(encoding="utf-8")
    assert "are estimates: Objective 1, Objective 2" in page and "several questions in sections I, II" in page


def test_a_chinese_exams_workbooks_log_and_messages(tmp_path):
    exam = make_exam(tmp_path, f"language: zh\n{BLUEPRINT}")
    folder = tmp_path / "exam"
    assert headings(folder / "responses.xlsx", 1)[:3] == ["学号", "姓名", "试卷"]
    assert next(iter(read_csv(folder / "responses.csv")[0])) == "student"
    with editing(folder / "responses.xlsx", 1) as rows, editing(folder / "marks.xlsx", 3) as marks:
        for part, answer in list(answer_rows(exam)[0].items()):
            if part.startswith("pick"):
                rows[0][part].value = answer
        marks[0]["二、计算题\n（10 分）"].value, marks[0]["三、卷积\n（12 分）"].value = 7.5, 10
    assert examsmith.grade(folder, [folder / "responses.xlsx", folder / "marks.xlsx"])[0]["total"] == 25.5
    book = openpyxl.load_workbook(folder / "gradebook.xlsx")["成绩册"]
    assert [[cell.value for cell in row[-5:]] for row in book[1:2]] == [
        ["二、计算题", "三、卷积", "总分", "待评阅数", "状态"],
        [7.5, 10, 25.5, 0, "已定"],
    ]
    with pytest.raises(InputError) as refusal:
        examsmith.grade(folder, shutil.copy(folder / "gradebook.xlsx", tmp_path))
    assert "第 1 行：这是成绩册" in refusal.value.message("zh")
    with speaking("zh"), pytest.warns(UserWarning, match="以下内容被清除或改动：001：5–6 的分数（7.5 → 无）"):
        examsmith.undo(folder, 2)
    log = [[row[name] for name in ("why", "what", "after")] for row in read_csv(folder / "changes.csv")]
    assert ["撤销第 2 次导入", "第 2 次导入（marks.xlsx）", "已撤销"] in log and [
        "marks.xlsx",
        "第 5–6 题",
        "7.5",
    ] in log
    examsmith.grade(folder, lang="en")
    assert not list(folder.glob("earlier/*/changes.csv"))
