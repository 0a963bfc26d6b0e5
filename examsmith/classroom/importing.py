"""An exam's imports on the server: files taken in, and imports taken back, put back or let replace the others."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from sqlalchemy.orm import Session

from examsmith.classroom.exams import load_exam
from examsmith.classroom.marking import marking, record_of
from examsmith.grading.editor import RecordEditor
from examsmith.grading.import_notices import describe_losses, warn_of_gaps
from examsmith.store.tables import StoredExam
from examsmith.workflows.grading_runs import Rows, comparing
from examsmith.workflows.importing import Intake
from generator.text import Text

Action = Literal["undo", "redo", "replace"]
_WHY: dict[Action, str] = {
    "undo": "import {} taken back",
    "redo": "import {} put back",
    "replace": "replaced by import {}",
}


@dataclass(frozen=True)
class Effect:
    going: list[Text]
    """The answers and marks that go or change."""
    differences: Rows


def take_files(db: Session, exam: StoredExam, who: str, files: Mapping[str, Path], anyway: bool) -> None:
    with marking(db, exam, who) as editor:
        Intake(editor, anyway=anyway).take(files)
    warn_of_gaps(editor)


def _act(editor: RecordEditor, action: Action, number: int) -> Effect:
    why, start = _WHY[action].format(number), len(editor.differences)
    methods = {"undo": editor.undo, "redo": editor.redo, "replace": editor.replace_earlier}
    with comparing(editor, why) as differences:
        methods[action](number, why)
    return Effect(describe_losses(editor.differences[start:]), differences)


def try_out(db: Session, exam: StoredExam, action: Action, number: int) -> Effect:
    """Say what the action would do, and change nothing."""
    return _act(RecordEditor(load_exam(db, exam), record_of(db, exam), ""), action, number)


def carry_out(db: Session, exam: StoredExam, who: str, action: Action, number: int) -> Effect:
    with marking(db, exam, who) as editor:
        return _act(editor, action, number)
