"""All that an exam's pages need beside its problems."""

from dataclasses import dataclass
from pathlib import Path

from examsmith.banks.own_templates import read_overlay
from examsmith.banks.pictures import stored_pictures
from examsmith.banks.reading import BankReader
from examsmith.documents.pages import NO_TEACHER_FILES, TeacherFiles
from examsmith.exams.blueprint import Blueprint, Slot, read_blueprint
from examsmith.exams.exam import Exam
from examsmith.files.disk import read_bytes
from generator.errors import InputError, brief
from generator.problem import Problem
from generator.templating import NO_OVERLAY
from generator.text import Language

MAX_REFERENCE_MEGABYTES = 20


@dataclass(frozen=True)
class Style:
    blueprint: Blueprint
    language: Language
    own: TeacherFiles = NO_TEACHER_FILES

    def heading(self, slot: Slot, problem: Problem) -> str:
        return f"{slot.number}. {(slot.question.title or problem.kind.title_of(problem.given))[self.language]}"


def belongings(blueprint: Blueprint, shelf: BankReader, stored: bool = False) -> TeacherFiles:
    """The files that a blueprint names are found from its own folder. An exam folder has them under fixed names."""
    templates, reference = blueprint.templates, blueprint.reference_doc
    if stored:
        templates = "templates" if (shelf.folder / "templates").is_dir() else templates
        reference = "reference.docx" if (shelf.folder / "reference.docx").is_file() else reference
        shelf.pictures |= stored_pictures(shelf.folder)
    return TeacherFiles(
        shelf.pictures,
        read_overlay(shelf.folder / templates) if templates else NO_OVERLAY,
        read_bytes(shelf.folder / reference.replace("\\", "/"), MAX_REFERENCE_MEGABYTES) if reference else None,
    )


def stored_style(folder: Path, exam: Exam, language: Language | None = None) -> Style:
    """From the exam folder's own copy of the blueprint, in which titles and objectives may have been edited."""
    blueprint, _ = read_blueprint(folder / "blueprint.yaml")
    if (ids := [slot.id for slot in blueprint.slots()]) != exam.questions():
        cause = f"its questions ({brief(', '.join(ids), 100)}) are not the exam's"
        raise InputError(f"{cause}; undo the change, or run generate --update", place=str(folder / "blueprint.yaml"))
    return Style(blueprint, language or exam.language, belongings(blueprint, BankReader(folder), stored=True))
