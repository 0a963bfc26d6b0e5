"""A paper, key or solution as every format sees it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from math import ceil
from typing import Literal

from generator import wording
from generator.figures import Figure, text_width
from generator.problem import Problem
from generator.real import short
from generator.templating import NO_OVERLAY, Overlay
from generator.text import Language, Text
from generator.wording import Passage

Edition = Literal["papers", "answer-sheets", "keys", "solutions", "schemes", "keys-by-question", "feedback"]
_OF_A_PAPER = ("papers", "answer-sheets", "keys", "solutions", "schemes")
_SCORES_ABREAST = 12

WORDS = {
    "name": Text("Name", "姓名"),
    "student": Text("Student ID", "学号"),
    "class": Text("Class", "班级"),
    "paper": Text("Paper", "试卷"),
    "working": Text("Working", "演算区"),
    "solution": Text("Solution", "解答"),
    "answers": Text("Answers", "答案"),
    "papers": Text("", ""),
    "keys": Text("Answer key", "参考答案"),
    "solutions": Text("Worked solutions", "详细解答"),
    "answer-sheets": Text("Answer sheet", "答题纸"),
    "schemes": Text("Marking scheme", "评分标准"),
    "keys-by-question": Text("Keys by question", "分题答案"),
    "feedback": Text("Feedback", "评阅反馈"),
    "number": Text("No.", "题号"),
    "worth": Text("Out of", "分值"),
    "score": Text("Score", "得分"),
    "marker": Text("Marker", "评卷人"),
    "total": Text("Total", "总分"),
    "sealed": Text("Write no answers beyond the sealing line", "密封线内不要答题"),
    "blank": Text("This page is blank. Write no answers on it.", "此页空白，请勿在此答题"),
}


def paper_name(code: str, language: Language) -> str:
    return Text("Paper {code}", "{code} 卷" if len(code) == 1 else "试卷 {code}").format(code=code)[language]


@lru_cache(maxsize=256)
def marks_text(marks: Fraction, language: Language) -> str:
    return Text("{n}\xa0mark" if marks == 1 else "{n}\xa0marks", "{n}\xa0分").format(n=short(marks, 2))[language]


def in_brackets(text: str, language: Language) -> str:
    return f"（{text}）" if language == "zh" else f" ({text})"


@lru_cache(maxsize=1024)
def _lines(line: str) -> float:
    matrices = line.split(r"\begin")
    return max(matrix.count(r"\\") + 1 for matrix in matrices) if len(matrices) > 1 else 0.3 + text_width(line) / 400


def _height(passage: Passage) -> float:
    """More centimetres than the passage takes."""
    lines = sum(map(_lines, passage.markdown.splitlines()))
    return 0.6 * lines + sum(figure.height for figure in passage.figures.values()) / 28


@dataclass(frozen=True)
class Box:
    """One part: `label` is Markdown. A paper's boxes have no key."""

    label: str
    lines: int
    wide: bool
    key: Passage | None

    @property
    def height(self) -> float:
        """In centimetres."""
        return round(0.35 + 0.65 * self.lines, 2)


@dataclass(frozen=True)
class Question:
    heading: str
    statement: Passage | None
    solution: Passage | None
    space: float
    boxes: tuple[Box, ...]
    asks: tuple[str, ...] = ()
    """The parts, in Markdown, where their boxes are on an answer sheet."""
    scored: bool = False
    """Whether a box for the score and the marker stands beside the heading."""
    abreast: int = 2
    """How many narrow boxes stand in a row."""

    @property
    def rows(self) -> list[list[Box]]:
        rows: list[list[Box]] = []
        for box in self.boxes:
            if rows and len(rows[-1]) < self.abreast and not (box.wide or rows[-1][0].wide):
                rows[-1].append(box)
            else:
                rows.append([box])
        return rows

    @property
    def height(self) -> float:
        """More centimetres than the question takes, its solution aside."""
        boxes = (max(_height(box.key) if box.key else box.height for box in row) + 1.2 for row in self.rows)
        asks = sum(_height(Passage(ask, {})) for ask in self.asks)
        return 1 + self.scored + (_height(self.statement) if self.statement else 0) + asks + self.space + sum(boxes)


@dataclass(frozen=True)
class Section:
    title: str
    instructions: str
    questions: tuple[Question, ...]
    scored: bool = False


@dataclass(frozen=True)
class Layout:
    size: Literal["A4", "A3"] = "A4"
    sealed: bool = False
    """Whether the student's name stands in the margin, behind a sealing line."""
    above: str = ""
    """The line over the title."""
    facts: tuple[str, ...] = ()
    """The line under it."""
    scores: tuple[tuple[str, str], ...] = ()
    """The score table's columns: a heading and the marks to be had."""

    @property
    def columns(self) -> int:
        return 2 if self.size == "A3" else 1


@dataclass(frozen=True)
class Page:
    edition: Edition
    language: Language
    title: str
    code: str
    subtitle: str
    fields: dict[str, str]
    """Who sits the paper; an empty value is a line to write on."""
    instructions: str
    sections: tuple[Section, ...]
    fonts: tuple[str, ...] = ()
    overlay: Overlay = NO_OVERLAY
    has_contents: bool = False
    """Whether the sections are listed first, where a format can link to them."""
    layout: Layout = Layout()
    reference: bytes | None = None
    """The Word document whose styles, margins and header the page takes."""

    @property
    def words(self) -> dict[str, str]:
        return {name: word[self.language] for name, word in WORDS.items()}

    @property
    def is_of_a_paper(self) -> bool:
        """Whether `code` is a paper's, and so is printed as a QR code too."""
        return self.edition in _OF_A_PAPER and not self.has_contents

    @property
    def label(self) -> str:
        """What the footer calls the page."""
        if not self.is_of_a_paper:
            return self.code
        sheet = f" · {self.words[self.edition]}" * (self.edition == "answer-sheets")
        return paper_name(self.code, self.language) + sheet

    @property
    def numbering(self) -> list[str]:
        """What stands before, between and after a page's number and the number of pages."""
        return Text("Page | of |", "第 | 页\u3000共 | 页")[self.language].split("|")

    @property
    def seal(self) -> list[str]:
        """The words along the sealing line."""
        return Text("SEALING LINE", "密 封 线")[self.language].split()

    @property
    def score_tables(self) -> list[list[list[str]]]:
        """Each table's rows. Many columns are shared evenly among several tables."""
        scores, words, tables = self.layout.scores, self.words, []
        abreast = ceil(len(scores) / ceil(len(scores) / _SCORES_ABREAST)) if scores else 1
        for start in range(0, len(scores), abreast):
            names, marks = zip(*scores[start : start + abreast], strict=True)
            empty = [""] * len(names)
            rows = {"number": names, "worth": marks, "score": empty, "marker": empty}
            tables.append([[words[name], *cells] for name, cells in rows.items()])
        return tables


@dataclass(frozen=True)
class TeacherFiles:
    """What a teacher brings to her pages."""

    pictures: Mapping[str, Figure] = field(default_factory=dict)
    overlay: Overlay = NO_OVERLAY
    reference: bytes | None = None
    """Her school's Word document, whose styles ours take."""

    def with_pictures(self, passage: Passage) -> Passage:
        figures = {name: self.pictures.get(figure.source, figure) for name, figure in passage.figures.items()}
        return Passage(passage.markdown, figures)


NO_TEACHER_FILES = TeacherFiles()


def _room_to_work(problem: Problem) -> float:
    """More parts get more, but a box as tall as a proof's is itself the room."""
    answers = problem.answers.values()
    if any(answer.lines() >= 8 for answer in answers) or not any(answer.needs_working for answer in answers):
        return 0
    return min(7, 1.5 + 0.75 * len(answers))


def lay_out_question(
    problem: Problem,
    heading: str,
    space: float | None,
    edition: Edition,
    language: Language,
    own: TeacherFiles = NO_TEACHER_FILES,
) -> Question:
    """`space` is the room to work in, in centimetres."""
    space = _room_to_work(problem) if space is None else space
    boxes = []
    for number, (part, ask) in enumerate(wording.asks(problem, language, own.overlay).items(), start=1):
        answer, several = problem.answers[part], len(problem.marks) > 1
        worth = in_brackets(marks_text(problem.marks[part], language), language)
        key = None if edition == "papers" else Passage(answer.markdown(language), {})
        boxes.append(Box(f"({number}) {ask}{worth}" if several else ask, answer.lines(), answer.wide, key))
    return Question(
        heading + in_brackets(marks_text(problem.total, language), language),
        None if edition == "keys" else own.with_pictures(wording.statement(problem, language, own.overlay)),
        own.with_pictures(wording.solution(problem, language, own.overlay)) if edition == "solutions" else None,
        space if edition == "papers" else 0,
        tuple(boxes),
    )
