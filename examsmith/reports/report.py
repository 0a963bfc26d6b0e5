"""The figures that a report holds, before they are put into words.

A share runs from 0 to 1, and None is a figure that cannot be computed. The fields' names are also the keys of the
report's JSON, so they must not change.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, is_dataclass
from fractions import Fraction
from typing import Any, Literal

from generator.text import Language, Text
from graders.verdict import round_marks

Flag = Literal["void", "pending", "same", "hard", "easy", "reversed", "weak", "blank"]
"""What the report points out about a question. `sections/questions.py` has the words for each."""


@dataclass(frozen=True)
class Band:
    """How many students have a total from `low` per cent of full marks up to the next band."""

    low: int
    students: int


@dataclass(frozen=True)
class Summary:
    """Who sat the exam, and how their totals fell."""

    enrolled: int
    sat: int
    absent: int
    deferred: int
    exempt: int
    disqualified: int
    provisional: int
    """How many sat, but still have a mark in review."""
    counted: int
    """How many have a final total. The figures below are about these students only."""
    mean: Fraction | None
    median: Fraction | None
    standard_deviation: float | None
    highest: Fraction | None
    lowest: Fraction | None
    difficulty: Fraction | None
    pass_rate: Fraction | None
    bands: tuple[Band, ...]
    alpha: Fraction | None
    """Cronbach's α, which measures the exam's reliability."""
    standard_error: float | None
    """The standard error of measurement of one student's total."""


@dataclass(frozen=True)
class QuestionAnalysis:
    """How one question worked, or a group of questions that were marked together."""

    question: str
    """Its id. A group has its questions' ids, with + between them."""
    number: int
    """Its printed number, or that of a group's first question."""
    numbers: tuple[int, ...]
    label: Text
    """What a score table calls it: "3", "1–10" or, for a section, 一."""
    title: Text
    max: Fraction
    students: int
    """How many students have a settled mark for it."""
    pending: int
    """How many are still waiting for one."""
    mean: Fraction | None
    difficulty: Fraction | None
    """The share of the marks that were earned: the higher, the easier."""
    discrimination: Fraction | None
    """That share among the best students, less the share among the weakest."""
    correlation: float | None
    """How closely its marks follow those on the other questions."""
    flags: tuple[Flag, ...]


@dataclass(frozen=True)
class MistakeCount:
    """How many students made a named mistake on a question, out of those whose answers were typed in."""

    question: str
    mistake: str
    title: Text
    advice: Text
    students: int
    out_of: int


@dataclass(frozen=True)
class Attainment:
    """How far the students attained one course objective: their `mean` over the marks `available` for it."""

    objective: str
    title: Text
    target: Fraction
    questions: tuple[int, ...]
    students: int
    available: Fraction | None
    mean: Fraction | None
    attainment: Fraction | None
    met: bool | None
    reaching: Fraction | None
    """The share of students who reach the target themselves."""
    estimated_from: tuple[str, ...] = ()
    """The groups whose one mark is shared between this objective and others, by the questions' worth."""


@dataclass(frozen=True)
class Cohort:
    """The figures for one class, or for everyone."""

    group: str | None
    """The class's name, or None for everyone."""
    summary: Summary
    questions: tuple[QuestionAnalysis, ...]
    mistakes: tuple[MistakeCount, ...]
    objectives: tuple[Attainment, ...]


@dataclass(frozen=True)
class Version:
    """A paper or a bank item, with the share of its marks that its students earned."""

    name: Text
    students: int
    share: float
    gap: float | None = None
    """An item's share, less what its students' marks on the other questions predict."""


@dataclass(frozen=True)
class Comparison:
    """The test of whether the versions of one question differ by more than chance would explain."""

    question: str | None
    """The question's id, or None for the total."""
    versions: tuple[Version, ...]
    p: float | None
    adjusted_p: float | None = None
    """The p-value, raised to allow for the number of comparisons."""
    differs: bool = False


@dataclass(frozen=True)
class Versions:
    design: Literal["one", "shared", "own"]
    """Whether everyone had the same paper, several students shared each paper, or each student had their own."""
    comparisons: tuple[Comparison, ...]


@dataclass(frozen=True, slots=True)
class StudentRow:
    student: str
    name: str
    group: str
    paper: str
    status: str
    total: Fraction | None
    """None unless it is final."""
    scores: Mapping[str, Fraction | None]
    objectives: Mapping[str, Fraction | None]


@dataclass(frozen=True)
class Report:
    language: Language
    title: Text
    school: Text
    term: Text
    course: Text
    max: Fraction
    typed: bool
    """Whether any answers were typed in, so that mistakes could be named."""
    overall: Cohort
    classes: tuple[Cohort, ...]
    """The figures for each class. It is empty unless there are several."""
    versions: Versions
    students: tuple[StudentRow, ...]
    files: tuple[str, ...] = ()
    """The names of the report's files, once they have been written."""
    reference: bytes | None = field(default=None, repr=False)
    """The school's Word document, whose styles the Word report takes. The JSON leaves it out."""

    def data(self) -> dict[str, Any]:
        """Return the report as plain data for JSON, in the report's language."""

        def plain(value: object) -> Any:
            if value is None or isinstance(value, str | int):
                return value
            if isinstance(value, Fraction):
                return round_marks(value)
            if isinstance(value, float):
                return float(f"{value:.6g}")
            if isinstance(value, Text):
                return value[self.language]
            if isinstance(value, Mapping):
                return {name: plain(item) for name, item in value.items()}
            if is_dataclass(value):
                names = [attribute.name for attribute in fields(value) if attribute.repr]
                # "class" cannot be a name in Python, so the field is called "group".
                return {"class" if name == "group" else name: plain(getattr(value, name)) for name in names}
            assert isinstance(value, tuple)
            return list(map(plain, value))

        return dict(plain(self))
