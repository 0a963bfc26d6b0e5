"""What a lecturer expects of a paper: its head, its runs of items, and no leaf that is nearly empty."""

import re
from functools import cache
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
import yaml
from pypdf import PdfReader

import examsmith
from examsmith.banks.reading import BankReader
from examsmith.documents.formats import typst_source
from examsmith.documents.pages import Box, Page, Question, Section
from examsmith.documents.pdf import TypstCompiler
from examsmith.documents.writer import count_abreast
from examsmith.exams.answer_sheets.composing import lay_out_sheet
from examsmith.exams.blueprint import Blueprint, sample_text
from examsmith.exams.dealing import Dealer
from examsmith.exams.exam import Seat
from examsmith.exams.sheets import edition_page
from examsmith.exams.style import Style
from generator.wording import Passage
from tests.examsmith.documents.printed import UNIVERSITY, page_texts, printed, squeezed
from tests.helpers import needs, write_csv


def choice(text, answer, marks=2, **more):
    given = {"type": "single", "text": text, "options": ["w", "x", "y", "z"], "answer": answer, **more}
    return {"kind": "concept", "given": given, "marks": marks}


CHOICES = [choice("甲？", "B", explanation="因为乙。"), choice("丙是（ ）的。", "D"), choice("丁？", "A")]
SECTIONS = [{"title": "选择题", "questions": CHOICES}, {"title": "计算题", "questions": [{"kind": "pooling"}]}]


def markdown(exam, edition):
    return squeezed((exam / edition / "A.md").read_text(encoding="utf-8"))


@needs("pandoc")
def test_a_section_of_choices_says_its_marks_once_in_every_format(tmp_path):
    head = {"open_book": "闭卷", "majors": "计算机", "setter": "王明", "reviewer": "李华", "calculator": False}
    papers = printed(tmp_path, "pdf,tex,md,html,docx", sections=SECTIONS, **UNIVERSITY, **head) / "papers"
    with ZipFile(papers / "A.docx") as archive:
        word = archive.read("word/document.xml").decode()
    tex, md, html = ((papers / f"A.{suffix}").read_text(encoding="utf-8") for suffix in ("tex", "md", "html"))
    for text in ("".join(page_texts(papers / "A.pdf")), tex.replace("~", ""), md, html, word):
        text = squeezed(text)
        assert "一、选择题（每小题2分，共6分）" in text
        assert "单项选择题" not in text
        assert "甲？（）" in text and "丙是（）的。" in text and text.count("（）") == 3
        for fact in ("考试形式：闭卷", "适用专业：计算机", "命题人：王明", "审核人：李华", "不得使用计算器"):
            assert fact in text
    assert re.search(r"A\. w +B\. x +C\. y +D\. z", PdfReader(papers / "A.pdf").pages[0].extract_text())
    assert tex.count(r"\parbox[t]{0.247\linewidth}") == 12
    assert md.count("A. w\u2003\u2003B. x\u2003\u2003C. y\u2003\u2003D. z") == 3
    assert html.count("repeat(4, 1fr)") == 3
    assert word.count("<w:tab/>") == 9


def test_the_head_says_only_what_the_blueprint_does(tmp_path):
    paper = markdown(printed(tmp_path, "md", sections=SECTIONS, **UNIVERSITY), "papers")
    assert not re.search("开卷|闭卷|适用专业|命题人|审核人|计算器|补考", paper)


def test_a_key_has_its_letters_in_one_table_and_a_solution_says_each_thing_once(tmp_path):
    exam = printed(tmp_path, "md", solutions=True, sections=SECTIONS)
    assert "|题号|1|2|3||---|---|---|---||答案|B|D|A|" in markdown(exam, "keys")
    choices = markdown(exam, "solutions").partition("选择题")[2].partition("计算题")[0]
    assert "**答案**B**解析**因为乙。**2.**" in choices
    assert (choices.count("答案"), choices.count("解析"), choices.count("解答")) == (3, 1, 0)


def test_an_english_run_has_a_heading_and_a_row_of_boxes(tmp_path):
    exam = printed(tmp_path, "md", lang="en", layout="university", questions=[*CHOICES, {"kind": "pooling"}])
    paper = markdown(exam, "papers")
    assert "|No.|1–3|4|Total|" in paper
    assert "Singlechoice(Questions1–3:2markseach,6marksinall)Chooseoneoption.**1.**甲？A." in paper
    assert "|**1.**|**2.**|**3.**|" in paper


def test_a_call_with_no_arguments_is_not_the_place_to_answer(tmp_path):
    assert "f()的值？（）" in markdown(printed(tmp_path, "md", questions=[choice("f() 的值？", "A")]), "papers")


def test_items_of_unlike_marks_show_their_own(tmp_path):
    exam = printed(tmp_path, "md", sections=[{"title": "选择题", "questions": [CHOICES[0], choice("丁？", "A", 3)]}])
    assert re.search(r"选择题（共5分）.*\*\*1\.\*\*（2分）甲.*\*\*2\.\*\*（3分）丁", markdown(exam, "papers"))
    assert "|答案|B|A||分值|2|3|" in markdown(exam, "keys")


@pytest.mark.parametrize(
    ("options", "count"),
    [
        (["A. 短"] * 4, 4),
        (["A. 短"] * 3, 3),
        (["A. 短"] * 6, 4),
        ([r"A. $\operatorname{softmax}(x)$"] * 4, 4),
        (["A. 短", "B. " + "长" * 15, "C. 短", "D. 短"], 2),
        (["A. 短", "B. " + "长" * 25], 1),
        (["A. 两\\\n行", "B. 短"], 1),
    ],
)
def test_options_share_a_line_if_they_fit(options, count):
    assert count_abreast(options) == count


def test_the_makeup_says_so_wherever_it_is_printed(tmp_path):
    blueprint, first, second = tmp_path / "b.yaml", tmp_path / "first", tmp_path / "second"
    blueprint.write_text("language: zh\nlayout: university\nquestions: [{kind: pooling}]", encoding="utf-8")
    roster = write_csv(tmp_path / "class.csv", [{"student": "001", "name": "林晓"}])
    examsmith.generate(blueprint, first, roster=roster, ab=True, formats="md")
    assert "补考" not in markdown(first, "papers")
    examsmith.makeup(first, second, roster=roster)
    pages = [folder / edition / "B.md" for folder in (first, second) for edition in ("papers", "keys", "schemes")]
    assert all("补考 B 卷" in page.read_text(encoding="utf-8") for page in pages)
    examsmith.generate(second / "blueprint.yaml", second, update=True)
    assert "补考 B 卷" in (second / "papers/B.md").read_text(encoding="utf-8")


compiler = cache(TypstCompiler)


def sides_of(page):
    return PdfReader(BytesIO(compiler().pdf(typst_source(page)))).pages


def questions_by_side(count, lines, space=0, gives_way=False):
    """Print a paper of like questions with so many lines of text, and count the questions on each side."""
    statement, box = Passage("\\\n".join(["text"] * lines), {}), Box("", 1, True, None)
    questions = (Question("Heading", statement, None, space, (box,), gives_way=gives_way),) * count
    page = Page("papers", "en", "Exam", "A", "", {}, "", (Section("", "", questions),))
    return [side.extract_text().count("Heading") for side in sides_of(page)]


def test_the_room_for_working_gives_way_unless_the_teacher_set_it():
    assert len(questions_by_side(7, 2, space=4.5)) == 3
    assert len(questions_by_side(7, 2, space=4.5, gives_way=True)) == 2


def test_no_last_leaf_is_nearly_empty():
    """The papers grow past the length at which they need a second leaf, and have no room for working to give."""
    papers = {count: questions_by_side(count, 2) for count in range(16, 21)}
    assert all(sum(sides) == count for count, sides in papers.items())
    assert {len(sides) for sides in papers.values()} == {2, 3}
    assert all(sides[-1] >= 4 for sides in papers.values())


def test_a_question_taller_than_a_page_runs_on():
    assert questions_by_side(2, 70) == [1, 1, 0]


@pytest.mark.parametrize(("code", "language"), [("P001", "zh"), ("P002", "zh"), ("P003", "en")])
def test_the_final_and_its_answer_sheet_take_a_leaf_each(code, language):
    blueprint = Blueprint.read(yaml.safe_load(sample_text("final")))
    problems = Dealer(blueprint, BankReader(Path()), "1").paper(code)
    style, seat = Style(blueprint, language), Seat(student=code, paper=code)
    assert len(sides_of(edition_page(style, seat, problems, "papers"))) == 2
    assert lay_out_sheet(style, code, problems).pages == 2
