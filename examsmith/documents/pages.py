"""A paper, key or solution as every format sees it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from generator import wording
from generator.figures import Figure, text_width
from generator.problem import Problem
from generator.real import short
from generator.templating import NO_OVERLAY, Overlay
from generator.text import Language, Text
from generator.wording import Passage

Edition = Literal["papers", "keys", "solutions"]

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
}


def marks_text(marks: Fraction, language: Language) -> str:
    return Text("{n}\xa0mark" if marks == 1 else "{n}\xa0marks", "{n}\xa0分").format(n=short(marks, 2))[language]


def in_brackets(text: str, language: Language) -> str:
    return f"（{text}）" if language == "zh" else f" ({text})"


def _height(passage: Passage) -> float:
    """More centimetres than the passage takes."""
    lines = 0.0
    for line in passage.markdown.splitlines():
        matrices = line.split(r"\begin")
        lines += (
            max(matrix.count(r"\\") + 1 for matrix in matrices) if len(matrices) > 1 else 0.3 + text_width(line) / 400
        )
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

    @property
    def rows(self) -> list[list[Box]]:
        """Narrow boxes stand two abreast."""
        rows: list[list[Box]] = []
        for box in self.boxes:
            if rows and len(rows[-1]) == 1 and not (box.wide or rows[-1][0].wide):
                rows[-1].append(box)
            else:
                rows.append([box])
        return rows

    @property
    def height(self) -> float:
        """More centimetres than the question takes, its solution aside."""
        boxes = (max(_height(box.key) if box.key else box.height for box in row) + 1.2 for row in self.rows)
        return 1 + (_height(self.statement) if self.statement else 0) + self.space + sum(boxes)


@dataclass(frozen=True)
class Section:
    title: str
    instructions: str
    questions: tuple[Question, ...]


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


@dataclass(frozen=True)
class Belongings:
    """What a teacher brings to her pages."""

    pictures: Mapping[str, Figure] = field(default_factory=dict)
    overlay: Overlay = NO_OVERLAY
    reference: bytes | None = None
    """Her school's Word document, whose styles ours take."""

    def pictured(self, passage: Passage) -> Passage:
        figures = {name: self.pictures.get(figure.source, figure) for name, figure in passage.figures.items()}
        return Passage(passage.markdown, figures)


NO_BELONGINGS = Belongings()


def _room_to_work(problem: Problem) -> float:
    """More parts get more, but a box as tall as a proof's is itself the room."""
    answers = problem.answers.values()
    if any(answer.lines() >= 8 for answer in answers) or not any(answer.needs_working for answer in answers):
        return 0
    return min(7, 1.5 + 0.75 * len(answers))


def question(
    problem: Problem,
    heading: str,
    space: float | None,
    edition: Edition,
    language: Language,
    own: Belongings = NO_BELONGINGS,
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
        None if edition == "keys" else own.pictured(wording.statement(problem, language, own.overlay)),
        own.pictured(wording.solution(problem, language, own.overlay)) if edition == "solutions" else None,
        space if edition == "papers" else 0,
        tuple(boxes),
    )
