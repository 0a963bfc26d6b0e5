"""What a report holds. A share is from 0 to 1, and None is a figure that cannot be computed."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, is_dataclass
from fractions import Fraction
from typing import Any, Literal

from generator.text import Language, Text
from graders.verdict import shown

Flag = Literal["void", "pending", "same", "hard", "easy", "reversed", "weak", "blank"]


@dataclass(frozen=True)
class Band:
    """From `low` per cent of full marks, up to the next band."""

    low: int
    students: int


@dataclass(frozen=True)
class Summary:
    enrolled: int
    sat: int
    absent: int
    deferred: int
    exempt: int
    disqualified: int
    provisional: int
    counted: int
    """Those whose total is final; the figures below are theirs."""
    mean: Fraction | None
    median: Fraction | None
    standard_deviation: float | None
    highest: Fraction | None
    lowest: Fraction | None
    difficulty: Fraction | None
    pass_rate: Fraction | None
    bands: tuple[Band, ...]
    alpha: Fraction | None
    standard_error: float | None


@dataclass(frozen=True)
class QuestionAnalysis:
    question: str
    number: int
    title: Text
    max: Fraction
    students: int
    """Those whose mark for it is settled."""
    pending: int
    mean: Fraction | None
    difficulty: Fraction | None
    discrimination: Fraction | None
    correlation: float | None
    flags: tuple[Flag, ...]


@dataclass(frozen=True)
class MistakeCount:
    question: str
    mistake: str
    advice: Text
    students: int
    out_of: int


@dataclass(frozen=True)
class Attainment:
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


@dataclass(frozen=True)
class Cohort:
    group: str | None
    """None for everyone."""
    summary: Summary
    questions: tuple[QuestionAnalysis, ...]
    mistakes: tuple[MistakeCount, ...]
    objectives: tuple[Attainment, ...]


@dataclass(frozen=True)
class Version:
    """A paper, or a bank item."""

    name: Text
    students: int
    share: float
    gap: float | None = None
    """An item's share, less what its students' marks on the other questions predict."""


@dataclass(frozen=True)
class Comparison:
    question: str | None
    """None for the total."""
    versions: tuple[Version, ...]
    p: float | None
    adjusted_p: float | None = None
    differs: bool = False


@dataclass(frozen=True)
class Versions:
    design: Literal["one", "shared", "own"]
    """Everyone had one paper, or several shared each, or each had her own."""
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
    """Empty unless there are several."""
    versions: Versions
    students: tuple[StudentRow, ...]
    files: tuple[str, ...] = ()
    """The names that it was written under, if it was."""
    reference: bytes | None = field(default=None, repr=False)
    """The school's Word document."""

    def data(self) -> dict[str, Any]:
        """As JSON holds it, in the report's language."""

        def plain(value: object) -> Any:
            if value is None or isinstance(value, str | int):
                return value
            if isinstance(value, Fraction):
                return shown(value)
            if isinstance(value, float):
                return float(f"{value:.6g}")
            if isinstance(value, Text):
                return value[self.language]
            if isinstance(value, Mapping):
                return {name: plain(one) for name, one in value.items()}
            if is_dataclass(value):
                names = (one.name for one in fields(value) if one.repr)
                return {"class" if name == "group" else name: plain(getattr(value, name)) for name in names}
            assert isinstance(value, tuple)
            return list(map(plain, value))

        return dict(plain(self))
