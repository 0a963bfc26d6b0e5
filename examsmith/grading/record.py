"""grading.json: the answers as they were typed, all that people have decided, and the results."""

from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, Field, ValidationError

from examsmith.exams.exam import Seat
from examsmith.files import naming, read_bytes
from examsmith.grading.results import Result
from examsmith.notices import warn
from generator.errors import InputError
from generator.fields import explain
from generator.keyboard import even_out
from generator.text import Text

NAME = "grading.json"
MAX_MEGABYTES = 1000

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

    part: str
    paper: str
    answer: str


@dataclass
class Rule:
    """What regrades have said of a question."""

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


class Record(BaseModel):
    format: Literal[1] = 1
    scripts: dict[str, Script] = Field(default_factory=dict)
    swaps: dict[str, Swap] = Field(default_factory=dict)
    marks: Rulings = Field(default_factory=dict)
    """From marks sheets."""
    rulings: Rulings = Field(default_factory=dict)
    """From review and regrades. They stand above `marks`, so that reading a sheet again does not undo them."""
    seen: dict[str, str] = Field(default_factory=dict)
    """What each review workbook last said in a row, so that only a new edit counts."""
    strays: list[Stray] = Field(default_factory=list)
    rules: dict[str, Rule] = Field(default_factory=dict)
    sitters: dict[str, Sitter] = Field(default_factory=dict)
    variants: dict[str, dict[str, Any]] = Field(default_factory=dict)
    """The problems that an LMS drew, with the parts that it asked, as exam.json would have them."""
    log: list[Change] = Field(default_factory=list)
    results: list[Result] = Field(default_factory=list)

    def seated(self, seat: Seat) -> Seat:
        """With the paper that she really sat."""
        swap = self.swaps.get(seat.student)
        return seat.model_copy(update={"paper": swap.paper}) if swap else seat

    def answer(self, student: str, part: Column) -> str:
        return self.scripts[student].answers.get(part, "") if student in self.scripts else ""

    def whole_mark(self, student: str, question: str) -> Ruling | None:
        return self.rulings.get(student, {}).get(question) or self.marks.get(student, {}).get(question)

    def json_bytes(self) -> bytes:
        return self.model_dump_json().encode()


def read_record(folder: Path) -> Record:
    """An empty one, if the exam has not been graded."""
    path = folder / NAME
    if not path.exists():
        return Record()
    with naming(path):
        try:
            return Record.model_validate_json(read_bytes(path, MAX_MEGABYTES))
        except ValidationError as error:
            cause = f"it is damaged, or from a newer examsmith ({explain(error)}); put back a copy, or upgrade"
            raise InputError(cause) from None


def read_results(folder: Path) -> list[Result]:
    return results_of(read_record(folder), folder)


def results_of(record: Record, folder: Path) -> list[Result]:
    results = record.results
    if record.strays:
        warn(f"{len(record.strays)} row(s) in unmatched.csv are no student's, so some absent may have sat")
    if not any(result.questions for result in results):
        raise InputError("nobody has a mark yet; run examsmith grade first", place=str(folder))
    return results
