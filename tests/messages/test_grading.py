"""Grading, reviewing and regrading."""

import json
from pathlib import Path

import openpyxl
import pytest

from tests.helpers import editing, read_csv, write_csv
from tests.messages.teacher import QUICKLY, refusal, run, write

MARKS = "学号,pool,net,why\n1,4,3,3\n"
ANSWERS = "学号,pool.output,net.z1,net.a1,why.answer\n1,3,-2,0,为了缩小\n"
REGRADE = "regrade exam --reason 申诉"
SECTIONS = """
sections:
- {title: 甲, questions: [{kind: pooling, level: easy, count: 2}]}
- {title: 乙, questions: [{kind: fnn, level: easy, count: 2}]}
"""


@pytest.mark.parametrize(
    ("graded", "lines", "expected"),
    [
        (ANSWERS, [f"{REGRADE} --accept net=1"], "请指明 net 的某个小问：net.z1、net.a1"),
        (MARKS, [f"{REGRADE} --void pool", f"{REGRADE} --give 1 pool 2"], "pool 已作废或已全体给满分，请先恢复此题"),
        (MARKS, [f"{REGRADE} --status 1=deferred", f"{REGRADE} --give 1 pool 2"], "1 的状态是缓考，分数不计入成绩"),
        (MARKS, ["grade exam --undo 1", "grade exam --undo 1"], "第 1 次导入已经撤销过了"),
        (MARKS, ["report exam --class 二班"], "“二班”还没有任何成绩"),
        (ANSWERS, ["makeup exam -o again --below 9"], "请先完成人工评阅，以下学生仍有可能及格：1"),
    ],
)
def test_a_refused_command(exam, graded, lines, expected):
    write({"graded.csv": graded})
    for line in ("grade exam graded.csv", *lines[:-1]):
        run(line)
    assert expected in refusal(lines[-1])


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        ("学号,姓名\n1,张三", "没有可以读取的列"),
        ("学号,一,二\n1,4,6", "“一”是大题，但本场考试的组卷方案没有分大题"),
        ("学号,2003-02-01\n1,1", "电子表格把题号范围改成了日期“2003-02-01”"),
    ],
)
def test_a_sheet_with_no_column_to_read(exam, sheet, expected):
    write({"sheet.csv": sheet})
    assert expected in refusal("grade exam sheet.csv")


def test_a_number_that_is_not_in_its_section():
    sheet = '学号,"二\n1","二\n7"\n1,1,1'
    write({"b.yaml": SECTIONS, "class.csv": "学号,姓名\n1,张三", "sheet.csv": sheet})
    run(f"generate b.yaml -o exam --roster class.csv {QUICKLY}")
    assert "“二”下的 7 不是这道大题中的题号" in refusal("grade exam sheet.csv")


def test_a_remark_that_names_nobody(exam):
    write({"marks.csv": f"缺考：王五\n{MARKS}"})
    assert "这行文字没有指明学生，未据此设置状态：缺考：王五" in run("grade exam marks.csv")


def test_a_marks_sheet_with_another_title(exam):
    book = openpyxl.load_workbook(exam / "marks.xlsx")
    book.active["A1"] = "另一场考试"
    book.active["E4"] = 2
    book.active.delete_cols(book.active.max_column)
    book.save("marks.xlsx")
    assert "表的标题是“另一场考试”" in refusal("grade exam marks.xlsx")
    assert "表的标题是“另一场考试”" in run("grade exam marks.xlsx --anyway")


def test_a_form_for_a_paper_that_is_not_there(exam):
    row = read_csv(exam / "responses.csv")[0]
    stamp = list(row)[-1]
    write_csv(Path("typed.csv"), [row | {"pool.output": "3", stamp: row[stamp].replace("/A/", "/Z/")}])
    assert "这张表属于另一场考试：本场考试没有试卷 Z" in refusal("grade exam typed.csv")


def test_a_file_does_not_undo_a_regrades_paper(exam):
    write({"marks.csv": MARKS, "again.csv": "学号,试卷,pool\n1,A,3"})
    run("grade exam marks.csv")
    run(f"{REGRADE} --sat 1=B")
    assert "仍按此前指定的试卷评分，可以通过重评来更改：1（按 B，而非 A）" in run("grade exam again.csv")


def test_feedback_on_a_paper_that_has_gone(exam):
    write({"marks.csv": MARKS})
    run("grade exam marks.csv")
    data = json.loads((exam / "exam.json").read_bytes())
    for paper_or_seat, name in [(data["papers"][0], "code"), *((seat, "paper") for seat in data["students"])]:
        paper_or_seat[name] = "C"
    write({"exam/exam.json": json.dumps(data)})
    assert "成绩对应的试卷“A”已不存在" in refusal("feedback exam --format md")


def test_an_answer_accepted_on_a_paper_that_lacks_the_item():
    bank = "".join(f"- {{id: {name}, type: true-false, text: {name} 对吗, answer: 对}}\n" for name in ("x", "y"))
    write({"bank.yaml": bank, "b.yaml": "questions: [{id: q, kind: concept, bank: bank.yaml}]"})
    write({"class.csv": "学号,姓名\n1,张三\n2,李四", "typed.csv": "学号,q.answer\n1,对\n2,对"})
    run(f"generate b.yaml -o exam --roster class.csv --shared 2 {QUICKLY}")
    run("grade exam typed.csv")
    on_b = json.loads(Path("exam/exam.json").read_bytes())["papers"][1]["problems"][0]["given"]["id"]
    assert "试卷 A 上没有这道题" in refusal(f"{REGRADE} --paper A --accept {on_b}.answer=错")


def review(exam, graded, cells):
    """Grade a file, and change these cells in the first row of the review workbook."""
    write({"graded.csv": graded})
    run("grade exam graded.csv")
    with editing(exam / "review.xlsx", 2) as rows:
        for heading, value in cells.items():
            rows[0][heading].value = value


@pytest.mark.parametrize(
    ("graded", "cells", "expected"),
    [
        (ANSWERS, {"得分": 1, "examsmith review": None}, "这一行末尾的隐藏单元格已丢失"),
        (ANSWERS, {"得分": 1, "学号": "9"}, "本场考试中找不到学生“9”的 why.answer"),
        (MARKS + "1,2,3,3", {"或改录为": "3"}, "此题是纸面评阅的，只能给分"),
    ],
)
def test_a_faulty_row_of_the_review(exam, graded, cells, expected):
    review(exam, graded, cells)
    assert expected in refusal("grade exam")


def test_a_status_in_a_reviews_comment(exam):
    review(exam, ANSWERS, {"得分": 0, "评语": "作弊"})
    assert "第 3 行的备注不会改变考试状态" in run("grade exam")


def test_a_review_that_has_lost_a_column(exam):
    review(exam, ANSWERS, {"得分": 1})
    book = openpyxl.load_workbook(exam / "review.xlsx")
    book.worksheets[0]["D2"] = "分数"
    book.save(exam / "review.xlsx")
    assert "应当恰有一列的表头是“得分”或“mark”" in refusal("grade exam")
