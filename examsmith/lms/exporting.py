"""Writes an exam's pools for an LMS, and says what the LMS will make of them."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import cast, get_args

from examsmith.exams.exam import Exam, read_exam
from examsmith.exams.folder import locked
from examsmith.exams.style import Style, stored_style
from examsmith.files.disk import write_together
from examsmith.lms.pools import Target
from generator.errors import InputError, unknown


@dataclass(frozen=True)
class Pool:
    question: str
    variants: int
    graded_by_the_lms: int
    """The others are text questions, for examsmith to grade."""
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Export:
    data: bytes
    pools: list[Pool]
    notes: list[str]
    """What the LMS will not do, and what the teacher must."""


Exporter = Callable[[Exam, Style, Path | None], Export]
"""The `export` of the module that is named after the target. The path is the teacher's template, if one is given."""


def export_folder(folder: Path, target: str, output: Path, template: Path | None) -> Export:
    if target not in get_args(Target):
        raise InputError(unknown("target", target, get_args(Target)))
    if (template is None) == (target == "chaoxing"):
        raise InputError("chaoxing needs the template that you have downloaded from it, and no other target takes one")
    if template and output.resolve() == template.resolve():
        raise InputError("this is your template; choose another name", place=str(output))
    with locked(folder):
        exam = read_exam(folder)
        style = stored_style(folder, exam)
    export = cast(Exporter, import_module(f"examsmith.lms.{target}").export)(exam, style, template)
    write_together({output: export.data})
    return export
