"""The whole week for 120 students, in Chinese, against totals and statistics that are worked out apart."""

import json
from random import Random

import numpy as np
import openpyxl
import pytest
from click.testing import CliRunner
from pypdf import PdfReader
from scipy import stats

from examsmith.cli import examsmith as cli
from tests.helpers import answer_rows, editing, needs, read_csv, write_csv

BLUEPRINT = """
title: 人工智能基础期末考试
language: zh
allow_overlap: 20%
layout: university
objectives: {1: 知识表示与搜索, 2: 神经网络}
questions:
- {id: 谓词, kind: translation, marks: 20, objectives: 1}
- {id: tree, kind: alpha-beta, parts: {value: 10, pruned: 10}, objectives: 1}
- {id: pool, kind: pooling, level: easy, marks: 20, objectives: 2}
- {id: net, kind: fnn, level: easy, parts: {z1: 20}, objectives: 2}
- {id: why, kind: concept, marks: 20, objectives: {1: 1, 2: 3}, given: {type: short, text: 为何池化, answer: 降维}}
"""
QUESTIONS = ["谓词", "tree", "pool", "net", "why"]
OBJECTIVES = np.array([[1, 1, 0, 0, 0.25], [0, 0, 1, 1, 0.75]])
IDS = [f"0240{number:03}" for number in range(120)]
ABSENT = {7, 50, 119}
SAT = [index for index in range(120) if index not in ABSENT]


def run(*arguments):
    done = CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done


@pytest.fixture
def home(tmp_path, monkeypatch):
    """The registrar's list lacks the last student, who enrols late."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "b.yaml").write_text(BLUEPRINT, encoding="utf-8")
    lines = [f"{n + 1},{one},学生{n},智能{n % 3 + 1}班" for n, one in enumerate(IDS)]
    for name, listed in (("名单.csv", lines[:-1]), ("新名单.csv", lines)):
        (tmp_path / name).write_bytes("\r\n".join(["选课名单", "序号,学号,姓名,班级", *listed]).encode("gbk"))
    return tmp_path


def upper_less_lower(marks, totals):
    """Ties at an edge share what places are left."""
    size = round(0.27 * len(totals))
    below, equal = stats.rankdata(totals, "min") - 1, (totals[:, None] == totals).sum(1)
    lower, upper = (np.clip((size - before) / equal, 0, 1) for before in (below, len(totals) - below - equal))
    return (upper - lower) @ marks / size


def check(home, marks, most):
    """`marks` has a row for each student of the roster."""
    book = read_csv(home / "期末/gradebook.csv")
    assert [row["student"] for row in book] == IDS
    assert [(row["status"], row["total"]) for n, row in enumerate(book) if n in ABSENT] == [("absent", "")] * 3
    written = [[float(book[n][name] or 0) for name in (*QUESTIONS, "total")] for n in SAT]
    assert written == pytest.approx(np.column_stack([marks, marks.sum(1)])[SAT], abs=0.005)
    report = json.loads(run("report", "期末", "--json", "--format", "html,xlsx").stdout)
    cohorts = [
        (report["overall"], SAT),
        *((one, [n for n in SAT if n % 3 == g]) for g, one in enumerate(report["classes"])),
    ]
    assert len(cohorts) == 4
    for cohort, members in cohorts:
        x, counted = marks[members], most > 0
        totals, k = x.sum(1), counted.sum()
        alpha = k / (k - 1) * (1 - x.var(0).sum() / totals.var())
        expected = [totals.mean(), np.median(totals), totals.std(ddof=1), (totals >= 0.6 * most.sum()).mean(), alpha]
        names = ("mean", "median", "standard_deviation", "pass_rate", "alpha")
        assert [cohort["summary"][name] for name in names] == pytest.approx(expected, abs=1e-3)
        for q in np.flatnonzero(counted):
            share, rest = x[:, q] / most[q], totals - x[:, q]
            found = [cohort["questions"][q][name] for name in ("difficulty", "discrimination", "correlation")]
            expected = [share.mean(), upper_less_lower(share, totals), stats.pearsonr(share, rest).statistic]
            assert found == pytest.approx(expected, abs=1e-3)
        attained = OBJECTIVES @ x.mean(0) / (OBJECTIVES @ most)
        assert [one["attainment"] for one in cohort["objectives"]] == pytest.approx(attained, abs=1e-3)
    return report


def test_the_week_with_a_red_pen(home):
    run("generate", "b.yaml", "-o", "期末", "--roster", "名单.csv", "--ab", "--seed", 1, "--format", "md")
    run("generate", "-o", "期末", "--roster", "新名单.csv", "--redraw", "net", "--format", "pdf")
    pages = PdfReader("期末/print.pdf").pages
    each = len(pages) // 120
    assert len(pages) == 120 * each and each % 2 == 0
    assert all(IDS[n] in pages[n * each].extract_text() for n in (0, 1, 119))
    rng = np.random.default_rng(1)
    marks = rng.binomial(40, rng.uniform(0.3, 0.95, (120, 1)), (120, 5)) / 2
    with editing(home / "期末/marks.xlsx", 3) as rows:
        for n in SAT:
            for cell, mark in zip(list(rows[n].values())[4:9], marks[n], strict=True):
                cell.value = mark
        rows[7]["备注"].value = "缺考"
    assert IDS[50] in run("grade", "期末", "期末/marks.xlsx").stderr
    check(home, marks, np.full(5, 20))
    run("regrade", "期末", "--void", 4, "--marks", "pool=40", "--give", IDS[0], "why", 20, "--reason", "第 4 题超纲")
    marks[0, 4] = 20
    marks *= [1, 1, 2, 0, 1]
    run("grade", "期末", "期末/marks.xlsx")
    check(home, marks, np.array([20, 20, 40, 0, 20]))
    run("makeup", "期末", "-o", "补考", "--below", 60, "--format", "md")
    owed = [one for n, one in enumerate(IDS) if n in ABSENT or marks[n].sum() < 60]
    assert [(row["student"], row["paper"]) for row in read_csv(home / "补考/responses.csv")] == [
        (one, "B") for one in owed
    ]


def answer(row, rng, ability):
    """Spoil a row of right answers in ways whose cost is plain, and return the marks."""
    marks = [20, 20, 20, 20, 0]
    if rng.random() > ability:
        row["谓词.formula"], marks[0] = f"¬({row['谓词.formula']})", 0
    if rng.random() > ability:
        row["tree.value"], marks[1] = "99", 10
    if rng.random() > ability:
        cells = np.array(json.loads(row["pool.output"]))
        cells.flat[0] += 50
        row["pool.output"], marks[2] = "；".join("，".join(map(str, line)) for line in cells), 20 - 20 / cells.size
    if rng.random() > ability:
        row["net.z1"], marks[3] = "", 0
    row["why.answer"], marks[4] = ("降低维度", 20) if rng.random() < ability else ("让图变小", 12.5)
    return marks


def test_the_week_with_typed_answers(home):
    run("generate", "b.yaml", "-o", "期末", "--roster", "名单.csv", "--seed", 1, "--format", "md", "--no-solutions")
    run("generate", "b.yaml", "-o", "期末", "--roster", "新名单.csv", "--update")
    rows, rng = answer_rows(json.loads((home / "期末/exam.json").read_bytes())), Random(1)
    marks = np.array([answer(row, rng, rng.uniform(0.3, 1)) for row in rows])
    rows[3]["tree.value"], really = "1月2日", rows[3]["tree.value"]
    done = run("grade", "期末", write_csv(home / "作答.csv", [rows[n] for n in SAT], "gb18030"))
    assert "有 118 个答案需要人工评阅" in done.stderr
    with editing(home / "期末/review.xlsx", 2) as cases:
        assert len(cases) == 3
        cases[0]["或改录为"].value = really
        for case in cases[1:]:
            case["得分"].value = {"降低维度": 20, "让图变小": 12.5}[case["学生作答"].value]
    run("grade", "期末")
    assert check(home, marks, np.full(5, 20))["typed"]
    run("regrade", "期末", "--marks", "why=10", "--marks", "tree=30", "--reason", "调整分值")
    # The marker's 12.5 of 20 becomes 6.5 of 10, which is on the step.
    check(home, np.floor(marks * [1, 1.5, 1, 1, 0.5] * 2 + 0.5) / 2, np.array([20, 30, 20, 20, 10]))
    run("feedback", "期末", "--format", "html")
    assert len(list((home / "期末/feedback").iterdir())) == len(SAT)


HOSTILE = ["=1+1", "<b>", "50% & #1", r"\input{x}", "../x", "{=1+1}", "<r>x</r>", "@SUM(1)"]


@needs("pandoc")
def test_names_and_answers_stay_text_all_week(home):
    write_csv(home / "c.csv", [{"student": text, "name": text, "class": text} for text in HOSTILE])
    (home / "b.yaml").write_text('title: "=1+1 <b>"\nquestions: [{id: q, kind: pooling}]')
    run("generate", "b.yaml", "-o", "in/exam", "--roster", "c.csv", "--format", "html,pdf")
    write_csv(home / "t.csv", [{"student": text, "q.output": f"{text} !"} for text in HOSTILE])
    run("grade", "in/exam", "t.csv", "--by", "=1+1")
    run("regrade", "in/exam", *(one for text in HOSTILE for one in ("--give", text, "q.output", 1)), "--reason", "<b>")
    run("feedback", "in/exam", "--format", "html")
    run("report", "in/exam")
    run("report", "in/exam", "--class", "../x")
    folder = home / "in/exam"
    assert [path.name for path in (home / "in").iterdir()] == ["exam"]
    assert len(list(folder.glob("feedback/*.html"))) == len(HOSTILE)
    for path in folder.rglob("*.html"):
        page = path.read_text(encoding="utf-8")
        assert "&lt;b&gt;" in page and page.count("<b>") == page.count("</b>"), path
    for path in folder.glob("*.csv"):
        assert path.read_bytes().startswith(b"\xef\xbb\xbf")
        assert not [cell for row in read_csv(path) for cell in row.values() if cell.startswith(("=", "@"))], path
    for path in folder.glob("*.xlsx"):
        cells = [cell for sheet in openpyxl.load_workbook(path) for row in sheet.iter_rows() for cell in row]
        assert all(cell.value.startswith("=IF(COUNT(") for cell in cells if cell.data_type == "f"), path
        if path.stem in ("gradebook", "marks", "responses", "report"):
            assert set(HOSTILE) <= {str(cell.value).lstrip("\u200b") for cell in cells}, path
    printed = "".join(page.extract_text() for page in PdfReader(folder / "print.pdf").pages)
    assert all(text in printed for text in HOSTILE)
    assert len(run("grade", "in/exam", "in/exam/marks.xlsx").stderr.splitlines()) == 2
