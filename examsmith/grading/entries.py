"""What an import or a decision says: answers, marks, rules and remarks."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal

from pydantic import BaseModel, Field

from examsmith.grading.results import Standing
from generator.keyboard import even_out
from generator.text import Text

Column = str
"""QUESTION or QUESTION.PART."""


@dataclass
class Script:
    """One student's typed answers."""

    answers: dict[Column, str] = field(default_factory=dict)
    doubts: dict[Column, Text] = field(default_factory=dict)
    """Why the file does not show what she answered."""

    def questions(self) -> set[str]:
        return {part.partition(".")[0] for part in self.answers}

    def with_changes(self, later: "Script") -> "Script":
        """Lay later answers over these. An empty one takes an answer away."""
        answers = {part: text for part, text in (self.answers | later.answers).items() if text.strip()}
        doubts = {part: why for part, why in self.doubts.items() if part not in later.answers}
        return Script(answers, doubts | later.doubts)


@dataclass(frozen=True)
class Ruling:
    """A person's word on one student's question or part. It is a share, so that it outlasts a change of marks."""

    share: Fraction | None
    by: str
    comment: str = ""
    reading: str = ""
    """In place of a share: the answer retyped, for the program to mark."""
    paper: str = ""
    answer: str = ""
    source: str = ""
    """The marks sheet that it came from."""

    def holds(self, paper: str, answer: str) -> bool:
        """For a part, only as long as her paper and answer are those that it was made for."""
        return paper == self.paper and (answer == self.answer or even_out(answer) == even_out(self.answer))


@dataclass(frozen=True)
class Accepted:
    """Another right answer to a part, as it is written on this paper."""

    question: str
    part: str
    paper: str
    answer: str


@dataclass
class Rule:
    """What regrades have said of a question, or of a bank item wherever it stands."""

    standing: Literal["marked", "void", "full"] = "marked"
    marks: Fraction | None = None
    accepted: list[Accepted] = field(default_factory=list)


@dataclass(frozen=True)
class Change:
    when: str
    who: str
    why: str
    student: str
    what: str
    before: str
    after: str


@dataclass(frozen=True)
class Stray:
    """A row that is no student's."""

    source: str
    row: int
    cause: str
    cells: list[str]


@dataclass(frozen=True)
class Swap:
    """A student sat another paper than she was given."""

    paper: str
    origin: Literal["responses", "marks", "regrade"]


Lms = Literal["moodle", "canvas"]


@dataclass(frozen=True)
class Sitter:
    """A student as an LMS's download has her."""

    lms: Lms
    ids: dict[str, str]
    """By the heading that the LMS's gradebook has for each."""
    name: str
    group: str
    variants: dict[str, str]
    """By question, its name among the record's variants. Empty if she finished no attempt."""
    worth: Fraction | None = None
    """What the exam's questions are worth in the LMS's quiz, if the download tells."""
    other_points: Fraction = Fraction(0)
    """What the LMS gave her for the quiz's questions that are not the exam's."""


Rulings = dict[str, dict[Column, Ruling]]
"""By student."""


Sort = Literal["answers", "marks", "remarks", "review"]


class Entry(BaseModel):
    """One import, one batch of scripts from the browser, or one decision. None takes an earlier value away."""

    when: str = ""
    who: str = ""
    why: str = ""
    number: int = 0
    """Imports count from 1. Nothing else has a number."""
    source: str = ""
    copies: list[str] = Field(default_factory=list)
    """The names under which its files are kept."""
    sorts: list[Sort] = Field(default_factory=list)
    replaces: list[int] = Field(default_factory=list)
    taken_back: bool = False

    scripts: dict[str, Script] = Field(default_factory=dict)
    sitters: dict[str, Sitter] = Field(default_factory=dict)
    variants: dict[str, dict[str, Any]] = Field(default_factory=dict)
    swaps: dict[str, Swap | None] = Field(default_factory=dict)
    marks: Rulings = Field(default_factory=dict)
    rulings: dict[str, dict[Column, Ruling | None]] = Field(default_factory=dict)
    rules: dict[str, Rule] = Field(default_factory=dict)
    remarks: dict[str, list[str]] = Field(default_factory=dict)
    standings: dict[str, Standing | None] = Field(default_factory=dict)
    seen: dict[str, str] = Field(default_factory=dict)
    strays: list[Stray] = Field(default_factory=list)
    found: list[Stray] = Field(default_factory=list)
    """Earlier rows that were nobody's, and that this file has under a student's id."""
