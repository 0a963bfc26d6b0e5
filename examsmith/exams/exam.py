"""An exam as exam.json stores it: every paper's problems, and who sits which."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from examsmith.exams.roster import Student
from examsmith.files import naming, read_text
from examsmith.problem_files import parse_json
from generator.errors import InputError, brief
from generator.fields import explain
from generator.problem import Problem
from generator.text import Language

FORMAT = 1
MAX_MEGABYTES = 500

Problems = dict[str, Problem]


class Paper(BaseModel):
    code: str
    problems: list[dict[str, Any]] = Field(min_length=1)

    @classmethod
    def of(cls, code: str, problems: Problems) -> Self:
        return cls(code=code, problems=[{"question": name, **problem.data()} for name, problem in problems.items()])

    def posed(self) -> Problems:
        problems = {}
        for data in self.problems:
            try:
                problems[data["question"]] = Problem.read(data)
            except InputError as error:
                raise error.under(self.code, data["question"]) from None
        return problems

    def parts(self) -> list[tuple[str, str]]:
        return [(problem["question"], part) for problem in self.problems for part in problem["parts"]]


class Seat(BaseModel):
    model_config = ConfigDict(populate_by_name=True, serialize_by_alias=True, coerce_numbers_to_str=True)

    student: str
    name: str = ""
    group: str = Field("", alias="class")
    paper: str


class Exam(BaseModel):
    format: int = FORMAT
    title: str = ""
    language: Language = "en"
    seed: str = ""
    papers: list[Paper] = Field(min_length=1)
    students: list[Seat]
    """A paper that none of them has is kept for the make-up sitting."""

    def questions(self) -> list[str]:
        return [problem["question"] for problem in self.papers[0].problems]

    def parts(self) -> list[tuple[str, str]]:
        """Every question's parts, over all papers, in order."""
        found = dict.fromkeys(part for paper in self.papers for part in paper.parts())
        order = {question: index for index, question in enumerate(dict.fromkeys(name for name, _ in found))}
        return sorted(found, key=lambda part: order[part[0]])

    def json_text(self) -> str:
        """One paper or student a line: small, and still readable."""

        def written(value: object) -> str:
            if isinstance(value, list):
                return "[\n" + ",\n".join(f"    {json.dumps(item, ensure_ascii=False)}" for item in value) + "\n  ]"
            return json.dumps(value, ensure_ascii=False)

        return (
            "{\n" + ",\n".join(f'  "{name}": {written(value)}' for name, value in self.model_dump().items()) + "\n}\n"
        )


def read_exam(folder: Path) -> Exam:
    path = folder / "exam.json"
    if not path.is_file():
        raise InputError("this is not an exam folder: it has no exam.json", place=str(folder))
    data = parse_json(read_text(path, MAX_MEGABYTES), str(path))
    with naming(path):
        if isinstance(data, dict) and data.get("format") != FORMAT:
            raise InputError(
                f"its format is {brief(data.get('format'))}, but this examsmith reads {FORMAT}; upgrade it"
            )
        try:
            exam = Exam.model_validate(data)
        except ValidationError as error:
            raise explain(error) from None
        for paper in exam.papers:
            if not all(isinstance(p.get("question"), str) and isinstance(p.get("parts"), dict) for p in paper.problems):
                raise InputError("a problem lacks its 'question' or its 'parts'", paper.code)
        codes = {paper.code for paper in exam.papers}
        for seat in exam.students:
            if seat.paper not in codes:
                raise InputError(f"student {brief(seat.student)} has paper '{brief(seat.paper)}', which is not there")
    return exam


def seat(students: Sequence[Student] | int) -> list[Seat]:
    """One paper each. Without a roster, a student's id is her paper's code."""
    if isinstance(students, int):
        return [Seat(student=_code(index), paper=_code(index)) for index in range(students)]
    return [Seat(student=s.id, name=s.name, group=s.group, paper=_code(index)) for index, s in enumerate(students)]


def _code(index: int) -> str:
    return f"P{index + 1:03}"
