import csv
import io
import json
import shutil
import subprocess
import zipfile
from datetime import date
from pathlib import Path

import pytest
import xlsxwriter
from PIL import Image
from pypdf import PdfReader

import examsmith
from examsmith.banks.own_templates import read_overlay
from examsmith.banks.reading import BankReader
from tests.helpers import answer_rows, needs, write_csv

HEADER = ["题型", "题干", "A", "B", "C", "答案", "解析", "图片", "评分要点"]
ROWS = [
    [
        "单选题",
        r"图中的函数是 $\frac{1}{1+e^{-x}}$ 还是 <b>别的</b> *函数*？",
        "A. sigmoid",
        "B. $\\tanh x$",
        "C. ReLU",
        "A",
        "值域是 $(0,1)$。",
        "img/curve.png",
    ],
    ["多选", "哪些是非线性的？售价 $5 或 $6。", "tanh", "恒等", "ReLU", "A、C"],
    ["判断题", "池化层没有参数。", "", "", "", "对"],
    ["填空题", "ReLU(−2) = ____，它的全称是 ____。", "", "", "", "0；修正线性单元|线性整流函数"],
    ["匹配题", "连线：", "CNN = 图像", "RNN = 序列", "GNN = 图"],
    ["简答题", "为什么需要非线性？", "", "", "", "否则多层等于一层。", "", "", "指出线性映射的复合仍是线性的"],
]


def workbook(path, rows):
    with xlsxwriter.Workbook(path, {"default_date_format": "m/d"}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([["第三章题库"], HEADER, *rows]):
            sheet.write_row(number, 0, row)
    return path


def blueprint(folder, *questions, **more):
    (folder / "b.yaml").write_text(json.dumps({"questions": questions, **more}), encoding="utf-8")
    return folder / "b.yaml"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "img").mkdir()
    Image.radial_gradient("L").save(tmp_path / "img" / "curve.png")
    workbook(tmp_path / "bank.xlsx", ROWS)
    return tmp_path


def test_a_spreadsheet_with_tex_and_a_picture_goes_from_lint_to_the_gradebook(folder):
    assert examsmith.lint(folder / "bank.xlsx")["entries"][0]["problems"] == 6
    plan = blueprint(folder, {"id": "q", "kind": "concept", "bank": "bank.xlsx", "count": 6}, language="zh")
    assert [entry["problems"] for entry in examsmith.lint(plan)["entries"]] == [6] * 6
    exam = examsmith.generate(plan, folder / "exam", versions=3, seed=1, formats="pdf,html,md")
    pages = PdfReader(folder / "exam/papers/P001.pdf").pages
    assert any("/XObject" in page["/Resources"] for page in pages)
    html = (folder / "exam/papers/P001.html").read_text(encoding="utf-8")
    assert (
        "<mfrac>" in html
        and "data:image/png" in html
        and "&lt;b&gt;别的&lt;/b&gt; *函数*" in html
        and "$5 或 $6" in html
    )
    (picture,) = (folder / "exam/pictures").iterdir()
    assert f"../pictures/{picture.name}" in (folder / "exam/papers/P001.md").read_text(encoding="utf-8")

    shutil.rmtree(folder / "img")
    (folder / "bank.xlsx").unlink()
    rows = [{f"q-{number}.answer": "为了拟合曲线。" for number in range(1, 7)} | row for row in answer_rows(exam)]
    book = examsmith.grade(folder / "exam", write_csv(folder / "responses.csv", rows))
    assert [(row["total"], row["to_review"]) for row in book] == [(10, 1)] * 3


@needs("xelatex")
def test_its_latex_compiles(folder):
    plan = blueprint(folder, {"kind": "concept", "bank": "bank.xlsx", "count": 6}, language="zh")
    examsmith.generate(plan, folder / "exam", formats="tex")
    done = subprocess.run(["xelatex", "-halt-on-error", "P001.tex"], cwd=folder / "exam/solutions", capture_output=True)
    assert done.returncode == 0 and b"pictures/" in (folder / "exam/solutions/P001.log").read_bytes()


def test_the_example_bank_has_one_question_of_each_type():
    items = (
        BankReader(Path(__file__).parents[3] / "problem_banks" / "examples").bank(["bank.csv"]).sections["questions"]
    )
    assert len({item.type for item in items}) == len(items) == 6


def test_a_csv_in_gbk_gives_the_same_questions(folder):
    with (folder / "bank.csv").open("w", encoding="gb18030", newline="") as file:
        csv.writer(file).writerows([HEADER, *ROWS])
    drawn = [examsmith.draw("concept", seed=1, count=6, bank=folder / name) for name in ("bank.xlsx", "bank.csv")]
    assert drawn[0] == drawn[1]


def test_every_faulty_row_is_named(folder):
    faulty = {
        "should be letters from A to C": ["单选", "?", "x", "y", "z", "D"],
        "one right option, not 2": ["单选", "?", "x", "y", "z", "AB"],
        "option B is empty": ["单选", "?", "x", "", "z", "A"],
        "unknown value '单先'": ["单先", "?", "x", "y", "z", "A"],
        "has 2 blanks": ["填空", "____ ____", "", "", "", "x"],
        r"\input is not a TeX command": ["判断", r"$\text{\input{secret}}$", "", "", "", "对"],
        "^^ cannot stand": ["判断", "$^^5cinput$", "", "", "", "对"],
        "do not pair up": ["判断", r"$\frac{1}{2$", "", "", "", "对"],
        "did you mean 'curve.png'": ["判断", "?", "", "", "", "对", "", "img/curv.png"],
        "should be in the folder": ["判断", "?", "", "", "", "对", "", "..\\secret.png"],
        "is not a picture": ["判断", "?", "", "", "", "对", "", "bank.xlsx"],
        "made the date": ["填空", "____", "", "", "", date(2026, 1, 2)],
    }
    with pytest.raises(examsmith.InputError) as error:
        examsmith.lint(workbook(folder / "bad.xlsx", faulty.values()))
    for number, (line, said) in enumerate(zip(str(error.value).splitlines(), faulty, strict=True), start=3):
        assert f"bad.xlsx, row {number}: " in line and said in line


def test_cells_are_read_as_the_workbook_shows_them(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "b.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["知识点", "题型", "题干", "A", "B", "答案"])
        sheet.merge_range("A2:A4", "概率")
        sheet.write_row(1, 1, ["选择题", "哪个更大（ B ）", "", "", "B"])
        sheet.write(1, 3, 1 / 3, book.add_format({"num_format": "# ?/?"}))
        sheet.write(1, 4, 0.8, book.add_format({"num_format": "0%"}))
        sheet.write_row(2, 1, ["填空", "后验是____，绝对值是____", "", "", "(1)P(A|B)|后验；(2)|x|"])
        sheet.write_row(3, 1, ["匹配", "连线", "A* = f=g+h", "贪心 = f=h"])
    choice, blanks, pairs = BankReader(tmp_path).bank(["b.xlsx"]).sections["questions"]
    assert {item.topic for item in (choice, blanks, pairs)} == {"概率"}
    assert (choice.text.en, choice.data()["options"]) == ("哪个更大（\u3000）", ["1/3", "80%"])
    assert blanks.data()["blanks"] == [["P(A|B)", "后验"], ["|x|"]]
    assert pairs.data()["pairs"][0] == ["A*", "f=g+h"]


def test_a_superscript_and_a_sheet_with_no_question_column_are_refused(tmp_path):
    def write(name, second_header):
        with xlsxwriter.Workbook(tmp_path / name) as book:
            for title, header in (("one", "题干"), ("two", second_header)):
                sheet = book.add_worksheet(title)
                sheet.write_row(0, 0, [header, "答案"])
                sheet.write_row(1, 0, ["对吗", "对"])
            sheet.write_rich_string(1, 0, "2", book.add_format({"font_script": 1}), "10", " > 1000")
        return tmp_path / name

    with pytest.raises(examsmith.InputError, match=r"sheet two, row 2: '2\^10 > 1000' has raised"):
        examsmith.lint(write("a.xlsx", "题干"))
    with pytest.raises(examsmith.InputError, match="sheet two, row 1: no column is headed 'question'"):
        examsmith.lint(write("b.xlsx", "说法"))


OWN_LOGIC = """
patterns:
  both-kinds:
    sentence: {en: "Every {N} is also {M.a} or {P}.", zh: "每{N.measure}{N}或者是{M}，或者{P}。"}
    formula: ∀x(N(x) → M(x) ∨ P(x))
stories:
  garden:
    stages:
      - {Water(x): {en: [waters, does not water], zh: [浇水, 不浇水]},
         Dig(x): {en: [digs, does not dig], zh: [松土, 不松土]}}
      - {Grow(x): {en: [grows beans, grows no beans], zh: [种出豆子, 种不出豆子]},
         Tan(x): {en: [tans, does not tan], zh: [晒黑, 不晒黑]}}
      - {Feast(x): {en: [feasts, does not feast], zh: [饱餐, 不饱餐]}}
"""


def test_her_own_patterns_and_stories_are_drawn(tmp_path):
    bank = tmp_path / "logic.yaml"
    bank.write_text(OWN_LOGIC, encoding="utf-8")
    assert all("is also" in problem["statement"] for problem in examsmith.draw("translation", count=5, bank=bank))
    assert "feasts" in examsmith.draw("resolution", options={"steps": 3}, bank=bank)["statement"]
    assert examsmith.lint(bank)["entries"][-1]["name"] == "translation"


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("{M.a}", "{M.__class__}", "line 4: sentence: unknown blank"),
        ("M(x) ∨", "Z(x) ∨", r"line 5: formula: Z\(x\) is not one of"),
        ("Feast(x)", "'Eat(x,pie)'", "line 13: .*should be explained under 'symbols'"),
        ("或者{P}", "或者{Q}", "line 4: sentence: P should be in the formula and in each language"),
        ("patterns:", "pattern:", "did you mean 'patterns'"),
        (
            "formula: ∀x(N(x) → M(x) ∨ P(x))",
            "formula: !!python/object/apply:os.getcwd []",
            "formula: should be a valid string",
        ),
    ],
)
def test_a_faulty_pattern_or_story_is_refused_at_its_line(tmp_path, old, new, said):
    (tmp_path / "logic.yaml").write_text(OWN_LOGIC.replace(old, new), encoding="utf-8")
    with pytest.raises(examsmith.InputError, match=said):
        examsmith.lint(tmp_path / "logic.yaml")


def with_template(folder, name, text):
    (folder / "mine" / name).parent.mkdir(parents=True)
    (folder / "mine" / name).write_text(text, encoding="utf-8")
    plan = blueprint(folder, {"kind": "pooling"}, templates="mine")
    examsmith.generate(plan, folder / "exam", formats="html")
    return (folder / "exam/solutions/P001.html").read_text(encoding="utf-8")


def test_her_template_is_laid_over_ours_and_can_use_it(tmp_path):
    text = '<% import "built-in/pooling/en.md.j2" as usual %>'
    text += "<% macro statement(given) %>Think first. << usual.statement(given) >><% endmacro %>"
    html = with_template(tmp_path, "kinds/pooling/en.md.j2", text)
    assert "Think first." in html and "window" in html and "Solution" in html
    assert "Think first." not in examsmith.draw("pooling")["statement"]


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        (
            "kinds/pooling/en.md.j2",
            "\n<% macro statement(given) %><< given.__class__.__mro__ >><% endmacro %>",
            "line 2: .*unsafe",
        ),
        (
            "kinds/pooling/en.md.j2",
            "<% macro statement(given) %><< given.parse_file('b.yaml') >><% endmacro %>",
            "unsafe",
        ),
        ("papers/style.css.j2", "\n\n<% if %>", "style.css.j2, line 3"),
        ("kinds/pooling/en.md.j2", "{% macro statement(given) %}{% endmacro %}", "should define a macro"),
        ("papers/styles.css.j2", "", "did you mean 'papers/style.css.j2'"),
    ],
)
def test_a_faulty_template_is_refused_at_its_line(tmp_path, name, text, said):
    with pytest.raises(examsmith.InputError, match=said):
        with_template(tmp_path, name, text)
    assert not (tmp_path / "exam").exists()


def test_lint_counts_a_question_that_allows_few_problems(tmp_path):
    few = {"kind": "translation", "options": {"topic": "every", "theme": "travel"}}
    report = examsmith.lint(
        blueprint(tmp_path, few, {"kind": "pooling"}, {"kind": "clause-form", "given": {"formula": "P → Q"}})
    )
    few, many, one = (entry["problems"] for entry in report["entries"])
    assert (few, one) == (3 * 6, 1) and many > 5000 and "translation has too few" in report["notes"][0]


def test_files_in_memory_are_read_like_those_on_the_disk(tmp_path):
    workbook(tmp_path / "bank.xlsx", ROWS)
    for name in ("img", "own/papers"):
        (tmp_path / name).mkdir(parents=True)
    Image.new("RGB", (20, 10)).save(tmp_path / "img" / "curve.png")
    (tmp_path / "own" / "papers" / "style.css.j2").write_text("body {}", encoding="utf-8")
    archive = zipfile.ZipFile(io.BytesIO(), "w")
    archive.filename = ""
    for name in ("bank.xlsx", "img/curve.png", "own/papers/style.css.j2"):
        archive.write(tmp_path / name, name)
    on_disk, in_memory = BankReader(tmp_path), BankReader(zipfile.Path(archive))

    assert in_memory.bank(["bank.xlsx"]).sections == on_disk.bank(["bank.xlsx"]).sections
    assert len(in_memory.pictures) == 1 and in_memory.pictures == on_disk.pictures
    assert dict(read_overlay(in_memory.folder / "own").sources) == {"papers/style.css.j2": "body {}"}
    with pytest.raises(examsmith.InputError, match=r"^gone\.yaml: no such file or directory$"):
        in_memory.bank(["gone.yaml"])
