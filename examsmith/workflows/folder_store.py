"""An exam that is kept in a folder, as the command line and the Python API use it."""

import getpass
import re
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from examsmith.documents.formats import FORMATS
from examsmith.exams.destinations import FolderDestination
from examsmith.exams.exam import Exam, read_exam
from examsmith.exams.folder import drafting, locked
from examsmith.exams.style import Style, stored_style
from examsmith.files.disk import errors_naming
from examsmith.grading import gradebook, record, review_book
from examsmith.grading.editor import RecordEditor
from examsmith.grading.import_copies import warn_of_edited_files
from examsmith.grading.results import Result
from examsmith.grading.sections import sections_of, stored_blueprint
from examsmith.grading.sitting import read_graded
from examsmith.lms.downloads import gradebooks
from examsmith.pile.names import DATABASE, READINGS_FILE
from examsmith.workflows.exam_store import ExamStore, Run
from examsmith.workflows.feedback import FEEDBACK_FOLDER, Feedback
from examsmith.workflows.importing import Importer
from examsmith.workflows.saving_marks import move_file, save_marks
from examsmith.workflows.staleness import warn_if_stale
from generator.errors import InputError
from generator.text import Language, Text

if TYPE_CHECKING:
    from examsmith.pile.folder import FolderPile
    from examsmith.pile.pile import Pile

# What follows the sheet's name in the name of one of its figures: the "-2-tree.svg" of "007-Li-2-tree.svg".
_FIGURE_ENDING = re.compile(r"-\d+-[^\d]+$")


def _login_name() -> str:
    with suppress(OSError, KeyError, ImportError):
        return getpass.getuser()
    return "unknown"


class FolderStore(ExamStore):
    def __init__(self, folder: Path) -> None:
        self.folder, self.place = folder, str(folder)

    @contextmanager
    def editing(self, run: Run) -> Iterator[RecordEditor]:
        """Lock the folder and open its record, with whatever has been filled into its review workbook."""
        folder = self.folder
        with locked(folder):
            exam, who = read_exam(folder), run.by or _login_name()
            editor = RecordEditor(exam, record.read_record(folder), who, sections_of(stored_blueprint(folder, exam)))
            stored_results = editor.record.results
            if (folder / review_book.NAME).exists():
                Importer(editor).take_review_edits(review_book.NAME, folder / review_book.NAME)
            yield editor
            if not run.dry_run:
                save_marks(folder, editor, stored_results, run.language)
                if self.has_pile():
                    self._write_pile_files()
        warn_if_stale(folder)
        warn_of_edited_files(folder, editor.record)

    def has_pile(self) -> bool:
        if not (self.folder / DATABASE).is_file():
            return False
        with self.pile() as pile:
            return not pile.is_empty()

    @cached_property
    def _pile(self) -> "FolderPile":
        from examsmith.pile.folder import FolderPile

        if not (self.folder / DATABASE).is_file():
            # This refuses a folder that holds no exam, before anything is made in it.
            read_exam(self.folder)
        return FolderPile(self.folder)

    def pile(self) -> "AbstractContextManager[Pile]":
        return self._pile.open()

    def _write_pile_files(self) -> None:
        from examsmith.pile.folder import write_pile_files

        with self.pile() as pile:
            write_pile_files(pile, self.folder)

    def read_graded(self) -> tuple[Exam, list[Result]]:
        return read_graded(self.folder)

    def read_style(self, exam: Exam, language: Language | None = None) -> Style:
        return stored_style(self.folder, exam, language)

    def name_imports(self, paths: Sequence[Path]) -> dict[str, Path]:
        """Return the files to grade, by the names that the record will know them by.

        A file within the exam folder is named from there, so that the folder can be moved.
        """
        home, files = self.folder.resolve(), {}
        for path in paths:
            name = path.resolve()
            if name.is_relative_to(home):
                name = name.relative_to(home)
            files[name.as_posix()] = path
        for output in (*gradebook.NAMES, READINGS_FILE, *gradebooks.NAMES.values(), record.NAME):
            if output in files:
                raise InputError(
                    Text("grading writes this file, and does not read it", "这是评分生成的文件，不能用作评分的输入"),
                    place=str(files[output]),
                )
        # The folder's own review workbook is read in every run.
        files.pop(review_book.NAME, None)
        return files

    def write_feedback(self, feedback: Feedback) -> list[Path]:
        """Print the sheets into the folder, and return their paths. Students who did not sit lose any that they had."""
        sheets = self.folder / FEEDBACK_FOLDER
        with errors_naming(self.folder), drafting(self.folder, FEEDBACK_FOLDER) as draft:
            printed = feedback.print_to(FolderDestination(draft))
            absent = {feedback.file_names[result.student] for result in feedback.results if not result.questions}
            stale = [sheets / f"{name}.{suffix}" for name in absent for suffix in FORMATS]
            stale += [path for path in sheets.glob("figures/*") if _FIGURE_ENDING.sub("", path.name) in absent]
            for path in stale:
                with errors_naming(path):
                    path.unlink(missing_ok=True)
            figures = [path.relative_to(draft).as_posix() for path in draft.glob(f"{FEEDBACK_FOLDER}/figures/*")]
            for name in figures + printed:
                with errors_naming(self.folder / name):
                    move_file(draft / name, self.folder / name)
        return [self.folder / name for name in printed]
