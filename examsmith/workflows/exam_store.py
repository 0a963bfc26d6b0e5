"""Where an exam is kept. The command line keeps it in a folder, and the server keeps it in its database.

Both hold the same things: the `Exam`, the `Record` of its marks, and the `Style` that it is printed in. Grading,
regrading, undoing and feedback are written once, for any `ExamStore`.
"""

from abc import ABC, abstractmethod
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import TYPE_CHECKING

from examsmith.exams.exam import Exam
from examsmith.exams.style import Style
from examsmith.grading.editor import RecordEditor
from examsmith.grading.results import Result
from examsmith.running.progress import Progress, ignore_progress
from generator.text import Language

if TYPE_CHECKING:
    from examsmith.pile.pile import Pile


@dataclass(frozen=True)
class Run:
    """One change to an exam's marks: who makes it and why, for the log, and how it is carried out."""

    by: str | None = None
    why: str = ""
    dry_run: bool = False
    """Whether only to show what would change, and save nothing."""
    language: Language | None = None
    """The language of the files that it writes, if not the exam's own."""
    progress: Progress = ignore_progress


class ExamStore(ABC):
    place = ""
    """What an error message calls this exam."""
    collects_scripts = False
    """Whether students' answers arrive by themselves, so that there may be work to grade when no file is named."""

    @abstractmethod
    def editing(self, run: Run) -> AbstractContextManager[RecordEditor]:
        """Open the record for a `with` block, and save it if the block ends well and is no dry run.

        The block must leave the record's results up to date.
        """

    @abstractmethod
    def has_pile(self) -> bool:
        """Say whether any script has been scanned."""

    @abstractmethod
    def pile(self) -> "AbstractContextManager[Pile]":
        """Open the pile of scanned scripts for a `with` block. It is empty until the first scan."""

    @abstractmethod
    def read_graded(self) -> tuple[Exam, list[Result]]:
        """Return the exam as it was sat, and its results. Refuse if there are none, or they go by an old key."""

    @abstractmethod
    def read_style(self, exam: Exam, language: Language | None = None) -> Style:
        """Return all that is needed to print this exam, in its own language unless another is given."""
