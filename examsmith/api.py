"""The Python API: the commands' work, on the same data."""

import warnings
from collections.abc import Iterator, Mapping, Sequence
from os import PathLike
from pathlib import Path
from secrets import token_hex
from typing import Any, cast, get_args, overload

from examsmith.documents.writer import svg
from examsmith.progress import Progress, quiet
from generator import wording
from generator.banks import Bank
from generator.drawing import Deck, seed_of
from generator.errors import InputError, brief, unknown
from generator.problem import Problem
from generator.registry import all_kinds, find_kind
from generator.text import Language
from graders.marking import mark

__all__ = ["InputError", "check", "draw", "gallery", "generate", "grade", "lint", "list_kinds", "solve"]

Data = dict[str, Any]
PathName = str | PathLike[str]

MAX_COUNT = 100_000


def _language(lang: str) -> Language:
    if lang not in get_args(Language):
        raise InputError(unknown("language", lang, get_args(Language)))
    return cast(Language, lang)


def list_kinds(lang: str = "en") -> list[Data]:
    """Each kind's name, title, options, levels and named mistakes."""
    language = _language(lang)
    return [
        {
            "name": kind.name,
            "title": kind.title[language],
            "options": kind.option_meanings(),
            "levels": {level: kind.options_at(level).data() for level in kind.levels},
            "mistakes": {mistake.name: mistake.advice[language] for mistake in kind.mistakes},
        }
        for kind in all_kinds()
    ]


def _worded(problem: Problem, language: Language) -> Data:
    statement = wording.statement(problem, language)
    figures = {name: svg(figure) for name, figure in statement.figures.items()}
    return {"statement": statement.markdown, "asks": wording.asks(problem, language), "figures": figures}


def _bank(path: PathName) -> Bank:
    from examsmith.banks.reading import Shelf

    return Shelf(Path()).bank([str(path)])


def drawn(
    kind: str,
    seed: object,
    count: int,
    level: str | None,
    options: Mapping[str, object] | None,
    lang: str,
    bank: PathName | None = None,
) -> Iterator[Data]:
    """`draw`, one problem at a time."""
    language, found, deck = _language(lang), find_kind(kind), Deck()
    chosen = found.options_at(level, options, None if bank is None else _bank(bank))
    if not 0 < count <= MAX_COUNT:
        raise InputError(f"the count should be from 1 to {MAX_COUNT:,}, not {count}")
    seed = token_hex(8) if seed is None else seed
    for index in range(count):
        problem = deck.deal(found, chosen, seed_of(seed, kind, index))
        yield problem.data() | _worded(problem, language)


@overload
def draw(
    kind: str,
    seed: object = ...,
    count: None = ...,
    level: str | None = ...,
    options: Mapping[str, object] | None = ...,
    lang: str = ...,
    bank: PathName | None = ...,
) -> Data: ...
@overload
def draw(
    kind: str,
    seed: object = ...,
    *,
    count: int,
    level: str | None = ...,
    options: Mapping[str, object] | None = ...,
    lang: str = ...,
    bank: PathName | None = ...,
) -> list[Data]: ...
def draw(
    kind: str,
    seed: object = None,
    count: int | None = None,
    level: str | None = None,
    options: Mapping[str, object] | None = None,
    lang: str = "en",
    bank: PathName | None = None,
) -> Data | list[Data]:
    """One problem, or with `count` a list of different ones."""
    problems = drawn(kind, seed, 1 if count is None else count, level, options, lang, bank)
    return next(problems) if count is None else list(problems)


def solve(problem: Mapping[str, Any], lang: str = "en") -> Data:
    """The problem again, with its `key` and its worked `solution`."""
    language, posed = _language(lang), Problem.read(problem)
    solution, worded = wording.solution(posed, language), _worded(posed, language)
    worded["figures"] |= {name: svg(figure) for name, figure in solution.figures.items()}
    return {**problem, **worded, "key": posed.key(language), "solution": solution.markdown}


def _typed(answer: object, depth: int = 0) -> str:
    """An answer that YAML or a program gave as data, as a student would type it."""
    if depth > 10:
        raise InputError("an answer should be text", "answers")
    if isinstance(answer, Mapping):
        entries = (name if value is None else f"{name}={_typed(value, depth + 1)}" for name, value in answer.items())
        return "{" + ", ".join(map(str, entries)) + "}"
    if isinstance(answer, list | tuple):
        return "[" + ", ".join(_typed(item, depth + 1) for item in answer) + "]"
    return "" if answer is None else str(answer)


def check(problem: Mapping[str, Any], lang: str = "en") -> Data:
    """The verdict on the problem's `answers`."""
    language, posed = _language(lang), Problem.read(problem)
    answers = {} if problem.get("answers") is None else problem["answers"]
    if not isinstance(answers, Mapping):
        raise InputError(f"should be {{PART: TEXT}}, but is '{brief(answers)}'", "answers")
    if "answers" not in problem and "answer" in problem:
        raise InputError(unknown("name", "answer", ["answers"]), "answer")
    for part in answers:
        if part not in posed.work.parts:
            raise InputError(unknown("part", part, posed.marks), "answers", str(part))
    return mark(posed, {part: _typed(answer) for part, answer in answers.items()}).data(language)


def generate(
    blueprint: PathName | None = None,
    output: PathName = "exam",
    *,
    roster: PathName | None = None,
    versions: int | None = None,
    seed: object = None,
    lang: str | None = None,
    formats: str | Sequence[str] = "pdf",
    solutions: bool = True,
    force: bool = False,
    progress: Progress = quiet,
) -> Data:
    """Make an exam folder, and return what its exam.json holds. With no blueprint, the sample exam."""
    from examsmith.exams.generating import generate_exam

    if roster is not None and versions is not None:
        raise InputError("give a roster or a number of versions, not both")
    names = formats.replace("，", ",").split(",") if isinstance(formats, str) else formats
    exam = generate_exam(
        None if blueprint is None else Path(blueprint),
        Path(output),
        Path(roster) if roster is not None else 1 if versions is None else versions,
        None if seed is None else str(seed),
        None if lang is None else _language(lang),
        list(dict.fromkeys(name.strip().lower() for name in names)),
        solutions,
        force,
        progress,
    )
    return exam.model_dump()


def grade(folder: PathName, responses: PathName, *, lang: str | None = None, progress: Progress = quiet) -> list[Data]:
    """Write gradebook.csv and feedback.csv into the exam folder, and return the gradebook's rows."""
    from examsmith.exams.grading import grade_exam

    graded = grade_exam(Path(folder), Path(responses), None if lang is None else _language(lang), progress)
    for warning in graded.warnings:
        warnings.warn(f"{responses}: {warning}", stacklevel=2)
    return graded.gradebook


def lint(file: PathName, *, progress: Progress = quiet) -> Data:
    """Check a bank or a blueprint: how many problems each of its `entries` allows, and some `notes`."""
    from examsmith.linting import lint_file

    return lint_file(Path(file), progress)


def gallery(
    output: PathName = "gallery.html",
    *,
    kinds: Sequence[str] = (),
    seed: object = 0,
    lang: str = "en",
    progress: Progress = quiet,
) -> None:
    """Write every kind, or these, at every level with its solution, as one HTML page or PDF."""
    from examsmith.showcase import write_gallery

    write_gallery(
        Path(output), [find_kind(name) for name in kinds] or all_kinds(), str(seed), _language(lang), progress
    )
