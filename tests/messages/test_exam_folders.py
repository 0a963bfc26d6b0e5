"""Making, updating and opening an exam folder."""

import json
from pathlib import Path

import pytest

import examsmith
from examsmith import InputError
from examsmith.running.language import speaking
from examsmith.workflows import publishing
from tests.messages.teacher import QUICKLY, refusal, run, write

UPDATE = f"generate -o exam --update {QUICKLY}"


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        (lambda: examsmith.generate("b.yaml", "new", versions=1, lang="fr"), "没有名为“fr”的语言"),
        (lambda: examsmith.generate("b.yaml", "new", roster="class.csv", versions=2), "学生名单和试卷份数只能指定一项"),
        (lambda: examsmith.generate("b.yaml", "new", versions=2, ab=True), "“shared”和“ab”只能指定一项"),
        (lambda: examsmith.draw("fnn", level="tough"), "没有名为“tough”的难度"),
        (lambda: examsmith.export("exam", "word", "bank.xml"), "没有名为“word”的导出目标"),
        (lambda: examsmith.regrade("exam", void="pool"), "重评需要填写原因"),
    ],
)
def test_a_faulty_call_from_python(exam, call, expected):
    with pytest.raises(InputError) as refused:
        call()
    assert expected in refused.value.message("zh")


@pytest.mark.parametrize(
    ("damage", "expected"),
    [
        (lambda data: data["papers"][1]["problems"][0].pop("given"), "B：有一道题缺少“given”"),
        (lambda data: data["papers"][1]["problems"].pop(), "B：这份试卷的题目与第一份试卷不一致"),
        (lambda data: data["students"][0].update(paper="Z"), "学生 1 的试卷“Z”不存在"),
    ],
)
def test_a_damaged_exam(exam, damage, expected):
    data = json.loads((exam / "exam.json").read_bytes())
    damage(data)
    write({"exam/exam.json": json.dumps(data)})
    assert expected in refusal("grade exam --imports")


@pytest.mark.parametrize(
    ("files", "line", "expected"),
    [
        ({}, "grade . --imports", "这不是考试文件夹"),
        ({}, f"{UPDATE} --versions 5", "只能增加按数字编号的试卷"),
        ({"exam/sources.json": "[]"}, UPDATE, "sources.json：文件已损坏"),
        (
            {"exam/blueprint.yaml": "questions: [{id: other, kind: fnn}]"},
            "export exam --to moodle -o bank.xml",
            "其中的题目（other）与这次考试的不一致",
        ),
    ],
)
def test_a_refused_command(exam, files, line, expected):
    write(files)
    assert expected in refusal(line)


def test_an_update_keeps_students_ids_and_the_language(exam):
    write({"marks.csv": "学号,pool\n1,4", "new.csv": "学号,姓名\n001,张三"})
    run("grade exam marks.csv")
    printed = run(f"{UPDATE} --roster new.csv")
    assert "学号 1 已有成绩，因此不改为 001" in printed
    assert "以下学生已不在名单上，但仍保留在考试中：2" in printed

    write({"b.yaml": Path("b.yaml").read_text("utf-8").replace("language: zh", "language: en")})
    with pytest.warns(UserWarning) as warned, speaking("zh"):
        examsmith.generate("b.yaml", "exam", update=True)
    assert "试卷仍用原来的语言（zh）" in str(warned[0].message)


def test_an_exam_that_is_replaced(exam):
    assert f"原有的考试已移到 {exam}.old" in run(f"generate b.yaml -o exam --versions 1 --force {QUICKLY}")


def test_too_many_papers_for_schemes(exam, monkeypatch):
    monkeypatch.setattr(publishing, "_MOST_SCHEMES", 1)
    assert "只有加上“--schemes”才会生成评分标准" in run("generate b.yaml -o new --versions 2 --format md")


def test_the_make_up_needs_a_kept_paper_and_a_folder_of_its_own(exam):
    run(f"generate b.yaml -o other --versions 1 {QUICKLY}")
    assert "这场考试没有留出补考卷" in refusal("makeup other -o again --roster class.csv")
    assert "这个文件夹里已有另一场考试" in refusal("makeup exam -o other --roster class.csv")


def test_the_gallery():
    assert "已生成 gallery.html" in run("gallery pooling -o gallery.html")
