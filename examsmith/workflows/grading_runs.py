"""What a teacher does to an exam's marks: grade, regrade, and take an import back or put it back.

Each of these works on an `ExamStore`, so it is the same for a folder and for the server's database.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from examsmith.exams.exam import EXAM_FILE
from examsmith.files.disk import ReadablePath, errors_naming
from examsmith.grading import gradebook
from examsmith.grading.amendments import Amendments, amend
from examsmith.grading.editor import RecordEditor
from examsmith.grading.import_notices import describe_losses, warn_of_gaps, warn_of_losses
from examsmith.grading.results import Result
from examsmith.grading.scoring import score
from examsmith.running.notices import LONG_LIST, warn_of
from examsmith.workflows.exam_store import ExamStore, Run
from examsmith.workflows.importing import Importer
from generator.errors import InputError
from generator.text import Text

Rows = list[dict[str, Any]]

ImportAction = Literal["undo", "redo", "replace"]
"""Take an import back, put it back, or let it replace the earlier ones of its sort."""

_USUAL_REASONS: dict[ImportAction, str] = {
    "undo": "import {} taken back",
    "redo": "import {} put back",
    "replace": "replaced by import {}",
}


@dataclass
class Effect:
    """What a change does to the class."""

    differences: Rows = field(default_factory=list)
    """A row for each student whose result changes."""
    losses: list[Text] = field(default_factory=list)
    """The answers and marks that go or change."""


def _log_unexplained_totals(editor: RecordEditor, before: Sequence[Result]) -> None:
    """Log and warn of the totals that have changed though nothing in this run touched them, as by a corrected key."""
    touched = {difference.student for difference in editor.differences}
    untouched = {result.student for result in before} - touched
    after = [result for result in editor.record.results if result.student in untouched]
    start = len(editor.differences)
    editor.log_totals(before, after, "graded again")
    change, none = Text("{student} ({before} → {after})", "{student}（{before} → {after}）"), Text("none", "无")
    changes = [
        change.format(student=total.student, before=total.before or none, after=total.after or none)
        for total in editor.differences[start:]
    ]
    warn_of(
        changes,
        Text(
            "these totals have changed for another cause, such as a corrected key",
            "以下学生的总分因其他原因（如更正了答案）而变动",
        ),
        LONG_LIST,
    )


@contextmanager
def _editing(store: ExamStore, run: Run) -> Iterator[tuple[RecordEditor, Callable[[], None]]]:
    """Open the record, and give it with a function that collects the scanned scripts into it, if there are any."""
    if not store.has_pile():
        with store.editing(run) as editor:
            yield editor, lambda: None
        return
    from examsmith.pile.collecting import Collector

    with store.pile() as pile:
        collector = Collector(pile, run.dry_run)
        with store.editing(run) as editor:
            yield editor, lambda: collector.collect(editor)
        if not run.dry_run:
            collector.finish(editor.record)


def grade(
    store: ExamStore, files: Mapping[str, ReadablePath], run: Run, replace: bool = False, anyway: bool = False
) -> Rows:
    """Collect the scanned scripts, import the files, score the class, and return the gradebook's rows.

    With `replace`, the files take the place of earlier imports. With `anyway`, they may seem to be another exam's.
    """
    with _editing(store, run) as (editor, collect):
        before = editor.record.results
        if not (files or before or store.collects_scripts or store.has_pile()):
            raise InputError(
                Text(
                    "nothing has been graded yet; name the responses or the marks sheet",
                    "还没有评过分，请指定作答录入表或登分表",
                ),
                place=store.place,
            )
        collect()
        Importer(editor, run.why, replace, anyway).take_files(files)
        with errors_naming(Path(store.place, EXAM_FILE)):
            editor.record.results = score(editor.exam, editor.record, run.progress)
        _log_unexplained_totals(editor, before)
        warn_of_gaps(editor)
    return gradebook.gradebook_rows(editor.record.results, editor.exam.questions())


@contextmanager
def _comparing(editor: RecordEditor, collect: Callable[[], None], why: str, run: Run) -> Iterator[Effect]:
    """Score the class before and after a `with` block. When the block ends, the effect holds what it has changed."""
    stored = editor.record.results
    if not stored:
        raise InputError(
            Text("nothing has been graded yet; run examsmith grade first", "还没有评过分，请先运行“examsmith grade”")
        )
    collect()
    # Scored afresh, so that what the block alone does is shown.
    before = editor.record.results = score(editor.exam, editor.record, run.progress)
    _log_unexplained_totals(editor, stored)
    effect = Effect()
    yield effect
    after = editor.record.results = score(editor.exam, editor.record, run.progress)
    editor.log_totals(before, after, why)
    effect.differences = gradebook.difference_rows(before, after)


def regrade(store: ExamStore, amendments: Amendments, run: Run) -> Rows:
    """Change how the exam is marked, and return a row for each student whose result that changes."""
    if not (run.dry_run or run.why.strip()):
        raise InputError(Text("a regrade needs a reason, for the log", "重评需要填写原因，以便记入日志"))
    with _editing(store, run) as (editor, collect), _comparing(editor, collect, run.why, run) as effect:
        amend(editor, amendments, run.why)
        if amendments.sat:
            collect()
    return effect.differences


def change_import(store: ExamStore, action: ImportAction, number: int, run: Run, warn: bool = True) -> Effect:
    """Carry out the action on the import with this number. With `warn`, give a warning of the work that goes."""
    why = run.why or _USUAL_REASONS[action].format(number)
    with _editing(store, run) as (editor, collect), _comparing(editor, collect, why, run) as effect:
        start = len(editor.differences)
        if action == "undo":
            editor.undo(number, why)
        elif action == "redo":
            editor.redo(number, why)
        else:
            editor.replace_earlier(number, why)
        collect()
        effect.losses = describe_losses(editor.differences[start:])
        if warn:
            warn_of_losses(editor.differences[start:], Text("these go or change", "以下内容被清除或改动"))
    return effect
