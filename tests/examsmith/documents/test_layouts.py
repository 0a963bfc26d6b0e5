import re
import subprocess

import pikepdf
import pytest
from pypdf import PdfReader

from examsmith.exams.answer_sheets.codes import code_of_student
from examsmith.exams.answer_sheets.geometry import BLANK_BACK, PageCode
from examsmith.exams.exam import Seat
from examsmith.exams.sheets import numeral
from generator.errors import InputError
from tests.examsmith.documents.printed import NASTY, UNIVERSITY, page_texts, printed, scanned, squeezed
from tests.helpers import needs

POOLING = [{"kind": "pooling"}]


def test_the_university_layout_in_every_format_but_word(tmp_path):
    """test_word.py opens the Word file in LibreOffice."""
    exam = printed(tmp_path, "pdf,tex,md,html", **UNIVERSITY)
    pages = page_texts(exam / "papers/A.pdf")
    texts = [squeezed((exam / f"papers/A.{suffix}").read_text(encoding="utf-8")) for suffix in ("tex", "md", "html")]
    for text in ("".join(pages), *texts):
        for wanted in (
            "示例大学",
            "第一学期",
            "课程名称：人工智能",
            "120分钟",
            "（A卷）",
            "评卷人",
            "总分",
            "二、网络",
            "王玥",
        ):
            assert wanted in text
    assert "题号一二总分分值3070100得分评卷人" in pages[0]
    assert "".join(pages).count("得分评卷人") == 3
    assert len(pages) > 1
    for number, text in enumerate(pages, start=1):
        assert f"第{number}页共{len(pages)}页" in text
        assert "密封线" in text
        assert ("王玥" in text) == (number % 2 == 1)
    assert not re.search("密封线|评卷人", "".join(page_texts(exam / "keys/A.pdf")))


@needs("pdftotext")
@pytest.mark.parametrize(("size", "width"), [("A4", 595), ("A3", 1191)])
def test_only_the_name_is_behind_the_seal_which_is_mirrored(tmp_path, size, width):
    seat = Seat(student="0240101", name="Zoe", paper="A")
    paper = printed(tmp_path, "pdf", [seat], lang="en", size=size, **UNIVERSITY) / "papers/A.pdf"
    assert round(PdfReader(paper).pages[0].mediabox.width) == width
    front, back, *_ = subprocess.check_output(["pdftotext", "-bbox", paper, "-"], encoding="utf-8").split("<page")[1:]
    front, back = (
        [(word, float(x)) for x, word in re.findall(r'xMin="(\S+)".*>(.*)</word>', side)] for side in (front, back)
    )
    seal = dict(front)["SEALING"]
    warning = {"Write", "no", "answers", "beyond", "the", "sealing", "line"}
    assert {word for word, x in front if x < seal - 1} == {"Name", "Zoe", "Student", "ID", "0240101", "Class"} | warning
    assert dict(back)["SEALING"] == pytest.approx(width - seal, abs=15)


def test_many_questions_are_scored_in_several_tables(tmp_path):
    exam = printed(tmp_path, "md", layout="university", questions=[{"kind": "pooling", "count": 13, "marks": 2}])
    heads = re.findall(r"\|题号\|(.*?)\|\|", squeezed((exam / "papers/A.md").read_text(encoding="utf-8")))
    assert heads == ["1|2|3|4|5|6|7", "8|9|10|11|12|13|总分"]


def test_the_plain_layout_names_the_school_too(tmp_path):
    [text] = page_texts(
        printed(tmp_path, "pdf", **UNIVERSITY | {"layout": "plain"}, questions=POOLING) / "papers/A.pdf"
    )
    assert all(wanted in text for wanted in ("示例大学", "第一学期", "人工智能", "120分钟"))
    assert not re.search("密封线|评卷人", text)


def test_an_answer_sheet_takes_the_boxes(tmp_path):
    choices = {"kind": "concept", "count": 3, "marks": 2, "options": {"type": "single"}}
    sections = [{"title": "甲", "questions": [choices, {"kind": "alpha-beta"}]}]
    exam = printed(tmp_path, "pdf,html", answer_sheet=True, sections=sections, **UNIVERSITY)
    paper, sheet = ((exam / name / "A.html").read_text(encoding="utf-8") for name in ("papers", "answer-sheets"))
    assert [text.count('class="box"') for text in (paper, sheet)] == [0, 7]
    assert [("<figure" in text, "演算区" in text, "评卷人" in text) for text in (paper, sheet)] == [
        (True, False, False),
        (False, True, True),
    ]
    assert "(1) 求根节点" in paper
    assert "单项选择题（第1–3题，每小题2分，共6分）1.ABCD2.ABCD3.ABCD" in page_texts(exam / "answer-sheets/A.pdf")[0]


@needs("pdftoppm")
def test_the_print_file_follows_the_roster_on_whole_leaves(tmp_path):
    seats = [Seat(student=f"00{n}", name=f"Name{n}", paper=code) for n, code in enumerate("CAC")]
    entries = {"questions": POOLING, "answer_sheet": True, "layout": "university"}
    exam = printed(tmp_path / "one", "pdf", seats, "ABC", "en", **entries)
    pages = page_texts(exam / "print.pdf")
    assert [re.findall(r"Name\d", text) for text in pages[::2]] == [[f"Name{n}"] for n in (0, 0, 1, 1, 2, 2)]
    assert ["Answersheet" in text for text in pages[::2]] == [False, True] * 3
    assert all("Thispageisblank" in text for text in pages[1::2])
    codes = scanned(exam / "print.pdf")
    assert codes[0::4] == codes[1::4] == [[code] for code in "CAC"]
    for sides, page in ((codes[2::4], 1), (codes[3::4], BLANK_BACK)):
        read = [[PageCode.read(text) for text in side] for side in sides]
        assert [[(code.paper, code.copy, code.page) for code in side] for side in read] == [
            [(seat.paper, code_of_student("", seat.student), page)] * 2 for seat in seats
        ]
    assert [bool(re.search(r"Name\d", page_texts(exam / f"papers/{c}.pdf")[0])) for c in "ABC"] == [True, False, False]
    assert {path.name for path in exam.iterdir()} == {"papers", "answer-sheets", "keys", "print.pdf"}
    again = printed(tmp_path / "two", "pdf", seats, "ABC", "en", **entries)
    assert (again / "print.pdf").read_bytes() == (exam / "print.pdf").read_bytes()


def test_a_paper_of_two_pages_is_not_padded(tmp_path):
    seats = [Seat(student=code, paper=code) for code in ("P001", "P002")]
    exam = printed(tmp_path, "pdf", seats, ("P001", "P002"), questions=[{"kind": "pooling", "count": 2, "space": 12}])
    pages = page_texts(exam / "print.pdf")
    assert pages == page_texts(exam / "papers/P001.pdf") + page_texts(exam / "papers/P002.pdf")
    assert len(pages) == 4
    with pikepdf.open(exam / "print.pdf", attempt_recovery=False) as merged:
        assert merged.check_pdf_syntax() == []
        assert merged.docinfo.Title == "试卷"
    assert "姓名学号班级" in pages[0]


def test_a_name_that_no_font_has_is_blamed_on_the_student(tmp_path):
    seats = [Seat(student="1", paper="A"), Seat(student="0240102", name="ก", paper="A")]
    with pytest.raises(InputError, match=r"student 0240102.*no font has 'ก'"):
        printed(tmp_path, "pdf", seats, questions=POOLING)


@needs("xelatex")
def test_the_heading_and_the_seal_stay_text(tmp_path):
    seat = Seat(student="1", name=NASTY[:20], paper="A")
    texts = dict.fromkeys(("school", "term", "course", "duration"), NASTY)
    entries = {"layout": "university", "size": "A3", "sections": [{"title": NASTY, "questions": POOLING}], **texts}
    papers = printed(tmp_path, "pdf,tex,html", [seat], lang="en", **entries) / "papers"
    assert "<b>" not in (papers / "A.html").read_text(encoding="utf-8")
    [typst] = page_texts(papers / "A.pdf")
    subprocess.run(["pdflatex", "-halt-on-error", "A.tex"], cwd=papers, check=True, capture_output=True)
    for text in (typst, *page_texts(papers / "A.pdf")):
        assert text.count(squeezed(NASTY)) == 5
        assert text.count(squeezed(seat.name)) == 6
    assert scanned(papers / "A.pdf") == [["A"]]


def test_schemes_come_with_the_solutions(tmp_path):
    exam = printed(tmp_path, "md", solutions=True, **UNIVERSITY)
    assert {path.name for path in exam.iterdir()} == {"papers", "keys", "solutions", "schemes", "keys-by-question"}
    assert "二、网络" in (exam / "schemes/A.md").read_text(encoding="utf-8")


def test_numerals():
    numbers = (1, 10, 14, 20, 49, 100, 109, 110)
    assert " ".join(numeral(n, "zh") for n in numbers) == "一 十 十四 二十 四十九 一百 一百零九 一百一十"
    assert " ".join(numeral(n, "en") for n in numbers) == "I X XIV XX XLIX C CIX CX"
