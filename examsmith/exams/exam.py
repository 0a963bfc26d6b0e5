"""An exam as exam.json stores it: every paper's problems, and who sits which."""

import json
from collections.abc import Collection, Mapping
from fractions import Fraction
from functools import lru_cache
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from examsmith.files.disk import errors_naming, read_text
from examsmith.files.problem_files import parse_json
from generator.drawing import imprint
from generator.errors import InputError, brief, unknown
from generator.fields import as_input_error
from generator.problem import Marks, Problem, read_marks
from generator.registry import find_kind, read_problem
from generator.text import Language

FORMAT = 1
MAX_MEGABYTES = 500

Problems = dict[str, Problem]

Stored = Mapping[str, Any]
"""A problem as exam.json has it."""

_marks = lru_cache(maxsize=1024)(read_marks)


def marks_of(problem: Stored) -> Fraction:
    return _sum(tuple(problem["parts"].values()))


@lru_cache(maxsize=1024)
def _sum(parts: tuple[object, ...]) -> Fraction:
    return sum(map(read_marks, parts), Fraction(0))


def imprint_of(problem: Stored) -> str:
    """The problem is not solved for it."""
    return _imprint(problem["kind"], json.dumps(problem["given"]))


@lru_cache(maxsize=1024)
def _imprint(name: str, given: str) -> str:
    kind = find_kind(name)
    return imprint(kind, kind.given.read(json.loads(given)))


class Paper(BaseModel):
    code: str
    problems: list[dict[str, Any]] = Field(min_length=1)

    @classmethod
    def of(cls, code: str, problems: Problems) -> Self:
        return cls(code=code, problems=[{"question": name, **problem.data()} for name, problem in problems.items()])

    def problem(self, question: str) -> dict[str, Any]:
        return next(data for data in self.problems if data["question"] == question)

    def pose(self, question: str) -> Problem:
        try:
            return read_problem(self.problem(question))
        except InputError as error:
            raise error.under(self.code, question) from None

    def posed(self) -> Problems:
        return {data["question"]: self.pose(data["question"]) for data in self.problems}

    def imprints(self, kinds: Collection[str] | None = None) -> dict[str, str]:
        """By question, for these kinds or all."""
        return {data["question"]: imprint_of(data) for data in self.problems if kinds is None or data["kind"] in kinds}

    def marks(self, question: str) -> Marks:
        return {part: _marks(marks) for part, marks in self.problem(question)["parts"].items()}

    def worth(self) -> Marks:
        """Each question's marks."""
        return {data["question"]: marks_of(data) for data in self.problems}

    def parts(self) -> list[tuple[str, str]]:
        return [(problem["question"], part) for problem in self.problems for part in problem["parts"]]


class Seat(BaseModel):
    model_config = ConfigDict(populate_by_name=True, serialize_by_alias=True, coerce_numbers_to_str=True)

    student: str
    name: str = ""
    group: str = Field("", alias="class")
    paper: str

    @property
    def is_nameless(self) -> bool:
        return self.student == self.paper and not self.name


class Recipe(BaseModel):
    """How a question was drawn."""

    digest: str
    redrawn: int = 0


class Exam(BaseModel):
    format: int = FORMAT
    title: str = ""
    language: Language = "en"
    seed: str = ""
    papers: list[Paper] = Field(min_length=1)
    students: list[Seat]
    makeup: str = ""
    """The code of the paper that is kept for the make-up sitting."""
    recipes: dict[str, Recipe] = Field(default_factory=dict)
    avoided: list[str] = Field(default_factory=list)
    """The imprints of earlier exams' problems, which a later draw must not repeat either."""

    @property
    def is_shared(self) -> bool:
        return self.papers[0].code.isalpha()

    def questions(self) -> list[str]:
        return [problem["question"] for problem in self.papers[0].problems]

    def parts(self) -> list[tuple[str, str]]:
        """Every question's parts, over all papers, in order."""
        found = dict.fromkeys(part for paper in self.papers for part in paper.parts())
        order = {question: index for index, question in enumerate(dict.fromkeys(name for name, _ in found))}
        return sorted(found, key=lambda part: order[part[0]])

    def question(self, name: str) -> str:
        """The id of the question with this id or printed number."""
        ids = self.questions()
        names = {str(number): one for number, one in enumerate(ids, start=1)} | {one.casefold(): one for one in ids}
        if name.casefold() not in names:
            raise InputError(unknown("question", name, ids))
        return names[name.casefold()]

    def columns(self) -> list[str]:
        """Each QUESTION, followed by its QUESTION.PARTs."""
        return list(dict.fromkeys(name for question, part in self.parts() for name in (question, f"{question}.{part}")))

    def json_text(self) -> str:
        """One paper or student a line: small, and still readable."""

        def written(value: object) -> str:
            if isinstance(value, list) and value and isinstance(value[0], dict):
                return "[\n" + ",\n".join(f"    {json.dumps(item, ensure_ascii=False)}" for item in value) + "\n  ]"
            return json.dumps(value, ensure_ascii=False)

        return (
            "{\n" + ",\n".join(f'  "{name}": {written(value)}' for name, value in self.model_dump().items()) + "\n}\n"
        )


class ProblemCache:
    """Poses an exam's problems as they are asked for, by paper and question."""

    def __init__(self, exam: Exam) -> None:
        papers = {paper.code: paper for paper in exam.papers}
        self._pose = lru_cache(maxsize=256)(lambda code, question: papers[code].pose(question))

    def __call__(self, code: str, question: str) -> Problem:
        return self._pose(code, question)


def read_exam(folder: Path) -> Exam:
    path = folder / "exam.json"
    if not path.is_file():
        raise InputError("this is not an exam folder: it has no exam.json", place=str(folder))
    data = parse_json(read_text(path, MAX_MEGABYTES), str(path))
    with errors_naming(path):
        if isinstance(data, dict) and data.get("format") != FORMAT:
            raise InputError(
                f"its format is {brief(data.get('format'))}, but this examsmith reads {FORMAT}; upgrade it"
            )
        try:
            exam = Exam.model_validate(data)
        except ValidationError as error:
            raise as_input_error(error) from None
        for paper in exam.papers:
            for name, form in {"question": str, "kind": str, "given": dict, "parts": dict}.items():
                if not all(isinstance(problem.get(name), form) for problem in paper.problems):
                    raise InputError(f"a problem lacks its '{name}'", paper.code)
            if [problem["question"] for problem in paper.problems] != exam.questions():
                raise InputError("its questions are not those of the first paper", paper.code)
        codes = {paper.code for paper in exam.papers}
        for seat in exam.students:
            if seat.paper not in codes:
                raise InputError(f"student {brief(seat.student)} has paper '{brief(seat.paper)}', which is not there")
    return exam
