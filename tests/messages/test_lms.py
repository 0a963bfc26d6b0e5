"""An LMS's templates and downloads."""

import json
from pathlib import Path

import pytest

from tests.lms_downloads import canvas_rows, drawn, moodle_rows, save, work
from tests.messages.teacher import refusal, run, with_member, workbook, write

CHAOXING = "目录,题目类型,大题题干,正确答案,答案解析,难易度,选项数,选项A,选项B"


@pytest.fixture
def sat(exam):
    """The questions of a student who is right."""
    return [(one, work(one)) for one in drawn(exam, "moodle", lambda papers: papers[0])]


def with_cell(rows, row, column, text):
    rows[row][column] = text
    return rows


@pytest.mark.parametrize(
    ("name", "rows", "expected"),
    [
        ("canvas.csv", lambda sat: with_cell(canvas_rows([("1", sat)]), 1, 9, "好"), "第 10 列应为得分，但写的是“好”"),
        ("canvas.csv", lambda sat: [row[3:] for row in canvas_rows([("1", sat)])], "这份学生分析报告是匿名的"),
        ("canvas.csv", lambda sat: [*canvas_rows([("1", sat)]), ["李四", "92", "2"]], "这一行的单元格比表头少"),
        (
            "moodle.csv",
            lambda sat: [*moodle_rows([("1", sat)]), ["李", "四", "2", "", "Finished"]],
            "这一行的单元格比表头少",
        ),
        ("moodle.csv", lambda sat: moodle_rows([("1", [*sat, sat[0]])]), "这次作答含有 pool 的两个变式"),
        ("page.html", lambda sat: [["新闻"], ["天气"]], "表头与 Moodle 的作答报告不符"),
    ],
)
def test_a_faulty_download(sat, name, rows, expected):
    save(Path(name), rows(sat))
    assert expected in refusal(f"grade exam {name}")


def test_json_with_no_headings(exam):
    write({"moodle.json": json.dumps([[["张", "三", "1"]]])})
    assert "这个 JSON 文件没有表头" in refusal("grade exam moodle.json")


def test_a_question_added_after_the_download_was_graded(sat):
    save(Path("moodle.csv"), moodle_rows([("1", sat)]))
    assert "可导入教学平台的成绩" in run("grade exam moodle.csv")
    data = json.loads(Path("exam/exam.json").read_bytes())
    for paper in data["papers"]:
        paper["problems"].append(paper["problems"][0] | {"question": "late"})
    blueprint = Path("b.yaml").read_text("utf-8") + "- {id: late, kind: pooling}"
    write({"exam/exam.json": json.dumps(data), "exam/blueprint.yaml": blueprint})
    assert "已评分的教学平台答卷中没有 late" in refusal("grade exam")


def test_a_chaoxing_template_that_is_no_workbook(exam):
    write({"template.csv": CHAOXING})
    assert "请用 Excel 或 WPS 打开这个模板" in refusal("export exam --to chaoxing -o bank.xlsx --template template.csv")


def test_a_chaoxing_template_that_cannot_be_opened(exam):
    def unknown_font(styles):
        return styles.replace(b'<scheme val="minor"', b'<scheme val="wps"')

    write({"template.xlsx": with_member(workbook(CHAOXING), "xl/styles.xml", unknown_font)})
    assert "请另存为 .xlsx" in refusal("export exam --to chaoxing -o bank.xlsx --template template.xlsx")
