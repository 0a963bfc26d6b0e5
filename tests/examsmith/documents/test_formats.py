import json
import re
import shutil
import subprocess
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt
from pypdf import PdfReader

import examsmith
from examsmith.banks.reading import BankReader
from examsmith.documents import pages
from examsmith.documents.pdf import TypstCompiler
from examsmith.documents.text_writer import TextWriter
from examsmith.documents.typst_math import _convert, typst_math
from examsmith.exams.blueprint import Blueprint
from examsmith.exams.dealing import Dealer
from examsmith.exams.destinations import FolderDestination
from examsmith.exams.exam import Seat
from examsmith.exams.printing import Printer
from examsmith.exams.sheets import edition_page
from examsmith.exams.style import Style
from generator import wording
from generator.errors import InputError
from tests.helpers import KINDS, LEVELS, drawn, needs, spec

NASTY = r"""A&B 100% $x_1$ #set *b* <script>alert(1)</script> \input{x} "q" [l](u) ~^`|"""
EDITIONS = ("papers", "keys", "solutions")


def make(tmp_path, questions, formats, title="Exam", **more):
    blueprint = tmp_path / "blueprint.yaml"
    text = json.dumps({"title": title, "instructions": title, "questions": questions}, ensure_ascii=False)
    blueprint.write_text(text, encoding="utf-8")
    examsmith.generate(blueprint, tmp_path / "exam", seed=1, formats=formats, **more)
    return tmp_path / "exam"


def three_editions(folder, questions, formats, lang, title="Exam", name=""):
    """Without the marking schemes, which would double the time."""
    blueprint = Blueprint.read({"title": title, "instructions": title, "questions": questions})
    problems, seat = (
        Dealer(blueprint, BankReader(folder), "1").paper("P001"),
        Seat(student="1", name=name, paper="P001"),
    )
    with Printer(FolderDestination(folder), formats.split(","), ()) as printer:
        for edition in EDITIONS:
            printer.print(edition_page(Style(blueprint, lang), seat, problems, edition))
    return folder


def everything():
    levels = [{"kind": kind, "level": level} for kind in KINDS for level in LEVELS]
    return levels + [{"kind": kind, "options": options} for kind in KINDS for options in spec(kind).OPTIONS]


def pdf_text(path):
    if shutil.which("pdftotext"):  # much faster, on hundreds of pages
        return "".join(subprocess.check_output(["pdftotext", "-raw", path, "-"], encoding="utf-8").split())
    return "".join("".join(page.extract_text().split()) for page in PdfReader(path).pages)


class Html(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes |= {name for name, _ in attributes}

    def handle_data(self, data):
        self.text += data


@needs("pdftotext")
@pytest.mark.parametrize("lang", ["en", "zh"])
def test_every_kind_prints_in_every_format_and_nothing_runs_off_the_page(tmp_path, lang):
    wide = {"input": [[-123456.5] * 32] * 32, "window": 16, "mode": "average"}
    deep = {"input": [1] * 6, "layers": [{"weights": [[-1.25] * 6] * 6, "activation": "tanh"}] * 8}
    own = [{"kind": "pooling", "given": wide}, {"kind": "fnn", "given": deep}]
    exam = three_editions(tmp_path, everything() + own, "pdf,md,html", lang)
    for edition in EDITIONS:
        boxes = subprocess.check_output(["pdftotext", "-bbox", exam / edition / "P001.pdf", "-"], encoding="utf-8")
        edges = [tuple(map(float, box)) for box in re.findall(r'xMin="(\S+)" yMin="(\S+)" xMax="(\S+)"', boxes)]
        assert len(edges) > 500
        assert all(left > 45 and right < 552 and 0 < top < 815 for left, top, right in edges)
        html = Html((exam / edition / "P001.html").read_text(encoding="utf-8"))
        assert "math" in html.tags
        assert not html.attributes & {"src", "href"}
        for text in (html.text, pdf_text(exam / edition / "P001.pdf")):
            assert not re.search(r"[\\$]|\*\*|<<|Real\(|None", text)
            assert ("卷积" if lang == "zh" else "Convolution") in text
        markdown = (exam / edition / "P001.md").read_text(encoding="utf-8")
        pictures = re.findall(r"!\[.*\]\((.*)\)", markdown)
        assert bool(pictures) == (edition != "keys")
        assert all((exam / edition / picture).is_file() for picture in pictures)
        assert not re.search(r"[，。（：]\$\S+\$[，。）]", markdown)


@needs("xelatex")
@pytest.mark.parametrize(("lang", "engine", "name"), [("en", "pdflatex", "Zoë O'Neil_"), ("zh", "xelatex", "王玥")])
def test_latex_compiles(tmp_path, lang, engine, name):
    exam = three_editions(tmp_path, everything(), "tex", lang, NASTY, name)
    for edition in EDITIONS:
        command = [engine, "-interaction=nonstopmode", "-halt-on-error", "P001.tex"]
        done = subprocess.run(command, cwd=exam / edition, capture_output=True, encoding="utf-8", errors="replace")
        assert done.returncode == 0, done.stdout[-1500:]
        assert "Overfull" not in done.stdout
        assert "alert(1)" in pdf_text(exam / edition / "P001.pdf")


def test_a_teachers_text_stays_text(tmp_path):
    papers = make(tmp_path, [{"kind": "pooling"}], "pdf,md,html", NASTY) / "papers"
    assert pdf_text(papers / "P001.pdf").count(NASTY.replace(" ", "")) == 2
    rendered = MarkdownIt().render((papers / "P001.md").read_text(encoding="utf-8"))
    for html in map(Html, (rendered, (papers / "P001.html").read_text(encoding="utf-8"))):
        assert html.text.count(NASTY) >= 2
        assert not html.tags & {"script", "a"}


def test_a_character_that_no_font_has_is_an_error(tmp_path):
    with pytest.raises(InputError, match="no font has 'ก'"):
        make(tmp_path, [{"kind": "pooling"}], "pdf", "ก")
    assert [path.name for path in tmp_path.iterdir()] == ["blueprint.yaml"]


def test_a_template_cannot_read_the_working_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "private.txt").write_text("the keys", encoding="utf-8")
    with pytest.raises(InputError, match="file not found"):
        TypstCompiler().pdf('#read("private.txt")')


def test_a_paper_never_holds_its_answers(tmp_path):
    given = {"input": [[1000, 2001], [3002, 4003]], "window": 2, "mode": "average"}
    exam = make(tmp_path, [{"kind": "pooling", "given": given}], "pdf,tex,md,html")
    for edition in EDITIONS:
        texts = [(exam / edition / f"P001.{suffix}").read_text(encoding="utf-8") for suffix in ("tex", "md", "html")]
        found = {"2501.5" in text for text in (*texts, pdf_text(exam / edition / "P001.pdf"))}
        assert found == {edition != "papers"}


def test_an_answer_box_does_not_give_the_size_away():
    questions = [pages.lay_out_question(problem, "", None, "papers", "en") for problem in drawn("convolution", 60)]
    assert len({question.boxes for question in questions}) == 1


@pytest.mark.parametrize("kind", KINDS)
def test_cached_formulas_are_the_formulas(kind):
    for problem in drawn(kind, 20):
        for tex in re.findall(r"\$\$\n(.*)\n\$\$", wording.solution(problem, "en").markdown):
            assert re.sub(r"[\\ ]", "", typst_math(tex)).replace("-", "−") == re.sub(r"[\\ ]", "", _convert(tex))


def test_a_matrix_keeps_its_rows_in_a_terminal():
    lines = TextWriter("en").math(r"X_1 = \begin{bmatrix} 1 & -20 \\ 300 & 4 \end{bmatrix}", display=True).splitlines()
    assert lines == ["    X₁ =  [   1  −20 ]", "          [ 300    4 ]"]


def test_unknown_tex_is_refused():
    with pytest.raises(InputError, match=r"unknown TeX command \\foo"):
        typst_math(r"\foo x")


@pytest.mark.parametrize(
    ("tex", "typst"),
    [
        (r"\hat{y} \underline{a}", "hat(y) underline(a)"),
        (r"\mathbf{Wx} \boldsymbol{\theta}", "𝐖 𝐱 𝜽"),
        (r"\mathrm{max}", 'upright("max")'),
        (r"\sqrt[3]{x}", "root(3, x)"),
        (r"\binom{n}{2}", r"\( vec(delim: #none, n, 2) \)"),
        (r"\frac 1 2", "frac(1, 2)"),
    ],
)
def test_a_teachers_tex_keeps_its_meaning(tex, typst):
    assert typst_math(tex) == typst


def test_arg_max_is_known():
    assert "arg" in typst_math(r"\arg\max_x f(x)")
