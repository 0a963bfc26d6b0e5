"""A blueprint: what an exam asks."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from hashlib import sha256
from itertools import count, islice
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, ConfigDict, Field, PlainValidator, model_validator

from examsmith.files.disk import read_text
from examsmith.files.yaml_source import MAX_MEGABYTES, YamlSource
from generator.errors import InputError, PathStep, brief, unknown
from generator.fields import Model, TextField
from generator.folders import PROBLEM_BANKS
from generator.problem import read_marks
from generator.registry import find_kind
from generator.text import Language, Text

MAX_QUESTIONS = 200
# The other columns of the response file and the gradebook.
_RESERVED = ("student", "name", "class", "paper", "total", "to_review", "status")
_NO_TEXT = Text("", "")
_Names = Annotated[tuple[str, ...], BeforeValidator(lambda names: [names] if isinstance(names, str) else names)]
_Marks = Annotated[Fraction, PlainValidator(read_marks)]


def _weighted(objectives: object) -> object:
    """One name, or a list of them, weighs the same throughout."""
    if isinstance(objectives, dict):
        return objectives
    return dict.fromkeys(map(str, objectives if isinstance(objectives, list) else [objectives]), 1)


def _language(value: object) -> object:
    """zh-CN, Chinese and 中文 are all zh."""
    name = str(value).casefold()
    return "zh" if re.fullmatch("zh([-_](cn|hans))?|chinese|中文", name) else "en" if name == "english" else value


class _Entries(Model):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _empty_is_unset(cls, data: Any) -> Any:
        return {name: value for name, value in data.items() if value is not None} if isinstance(data, dict) else data


class Question(_Entries):
    kind: str
    id: str | None = None
    title: TextField | None = None
    level: str | None = None
    count: int = Field(1, ge=1, le=MAX_QUESTIONS)
    bank: _Names = ()
    options: dict[str, Any] = Field(default_factory=dict)
    given: dict[str, Any] | None = None
    marks: _Marks | None = None
    parts: Any = None
    space: float | None = Field(None, ge=0, le=20)
    topic: TextField | None = None
    objectives: Annotated[dict[str, _Marks], BeforeValidator(_weighted)] = Field(default_factory=dict)
    """The course objectives that it tests, each with its weight among them."""

    @model_validator(mode="before")
    @classmethod
    def _options_in_place(cls, data: Any) -> Any:
        for name in data if isinstance(data, dict) and "kind" in data else ():
            if name not in cls.model_fields and name in find_kind(data["kind"]).options.model_fields:
                raise InputError(f"this is an option; write it as 'options: {{{name}: ...}}'", name)
        return data

    @model_validator(mode="after")
    def _is_sound(self) -> Self:
        find_kind(self.kind)
        for name in (
            sorted({"level", "options", "count", "bank"} & self.model_fields_set) if self.given is not None else ()
        ):
            raise InputError("a question with a 'given' is not drawn, so this would do nothing", name)
        if self.id is not None and (not re.fullmatch(r"\w[\w-]{0,39}", self.id) or self.id.casefold() in _RESERVED):
            cause = f"should be up to 40 letters, digits, - or _, with no dot, and none of {', '.join(_RESERVED)}"
            raise InputError(f"'{brief(self.id)}' {cause}", "id")
        return self

    def digest(self) -> str:
        """Of all that decides which problems are drawn."""
        level = self.level or find_kind(self.kind).default_level
        recipe = [self.kind, level, self.options, self.given, self.bank]
        return sha256(json.dumps(recipe, sort_keys=True, default=str).encode()).hexdigest()[:16]

    def ids(self) -> list[str]:
        if self.id is None:
            return []
        return [self.id] if self.count == 1 else [f"{self.id}-{number + 1}" for number in range(self.count)]


class Objective(_Entries):
    title: TextField
    target: float = Field(0.6, gt=0, le=1)

    @model_validator(mode="wrap")
    @classmethod
    def _title_alone(cls, data: Any, read: Callable[[Any], Self]) -> Self:
        return read(data if isinstance(data, dict) and not data.keys() <= {"en", "zh"} else {"title": data})


class Section(_Entries):
    title: TextField = _NO_TEXT
    instructions: TextField = _NO_TEXT
    questions: tuple[Question, ...] = Field(min_length=1, max_length=MAX_QUESTIONS)


@dataclass(frozen=True)
class Slot:
    """A question in its place."""

    id: str
    number: int
    question: Question
    section: int
    path: tuple[PathStep, ...]


class Blueprint(_Entries):
    title: TextField = Text("Exam", "试卷")
    language: Annotated[Language, BeforeValidator(_language)] = "en"
    instructions: TextField = _NO_TEXT
    fonts: _Names = ()
    templates: str | None = None
    layout: Literal["plain", "university"] = "plain"
    size: Annotated[Literal["A4", "A3"], BeforeValidator(lambda size: str(size).upper())] = "A4"
    answer_sheet: bool = False
    school: TextField = _NO_TEXT
    term: TextField = _NO_TEXT
    course: TextField = _NO_TEXT
    duration: TextField = _NO_TEXT
    reference_doc: str | None = None
    objectives: dict[str, Objective] = Field(default_factory=dict, max_length=50)
    sections: tuple[Section, ...] = Field((), max_length=MAX_QUESTIONS)
    questions: tuple[Question, ...] = Field((), max_length=MAX_QUESTIONS)

    @model_validator(mode="after")
    def _is_sound(self) -> Self:
        if bool(self.sections) == bool(self.questions):
            raise InputError("a blueprint needs either 'sections' or 'questions'")
        if sum(question.count for question, _, _ in self._placed()) > MAX_QUESTIONS:
            raise InputError(f"there are more than the limit of {MAX_QUESTIONS} questions")
        for slot in self.slots():
            for name in (name for name in slot.question.objectives if name not in self.objectives):
                hint = "" if self.objectives else "; list the course's under 'objectives' at the top"
                raise InputError(unknown("objective", name, self.objectives) + hint, *slot.path, "objectives")
        return self

    @property
    def all_sections(self) -> tuple[Section, ...]:
        return self.sections or (Section(questions=self.questions),)

    def _placed(self) -> Iterator[tuple[Question, int, tuple[PathStep, ...]]]:
        for s, section in enumerate(self.all_sections):
            for q, question in enumerate(section.questions):
                yield question, s, ("sections", s, "questions", q) if self.sections else ("questions", q)

    def slots(self) -> list[Slot]:
        """A question with no id takes its kind's name, with a number if that is in use. `count` numbers an id."""
        taken: set[str] = set()
        for question, _, path in self._placed():
            for name in question.ids():
                if name.casefold() in taken:
                    raise InputError(f"two questions have the id '{name}'", *path, "id")
                taken.add(name.casefold())
        slots: list[Slot] = []
        for question, section, path in self._placed():
            numbered = (question.kind if n == 1 else f"{question.kind}-{n}" for n in count(1))
            free = (name for name in numbered if name.casefold() not in taken)
            names = question.ids() or list(islice(free, question.count))
            taken.update(name.casefold() for name in names)
            slots += [Slot(name, n, question, section, path) for n, name in enumerate(names, start=len(slots) + 1)]
        return slots


def sample_text(name: str = "sample") -> str:
    return (PROBLEM_BANKS / "blueprints" / f"{name}.yaml").read_text(encoding="utf-8")


def read_blueprint(path: Path | None) -> tuple[Blueprint, YamlSource]:
    """With no path, the sample."""
    source = YamlSource(read_text(path, MAX_MEGABYTES), str(path)) if path else YamlSource(sample_text(), "the sample")
    with source.errors_naming_line():
        return Blueprint.read(source.data), source
