"""Warns the teacher of what an import has done, above all to the answers and marks that were there before."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from examsmith.grading.change_log import ANSWERS, REMARKS, STATUS, Difference
from examsmith.grading.editor import RecordEditor
from examsmith.grading.entries import Entry
from examsmith.grading.record import Record
from examsmith.grading.remarks import hints_at_standing, standing_in
from examsmith.running.notices import LONG_LIST, warn, warn_of
from generator.errors import brief
from generator.text import Text

# With so many parts, a script of one answer may be a slip in typing. With fewer, it may well be all that was written.
_MANY_PARTS = 4

_STATUS_OR_REMARKS = {STATUS: Text("status", "状态"), REMARKS: Text("remarks", "备注")}
_ANSWER_TO = Text("answer to {part}", "{part} 的作答")
_MARK_FOR = Text("mark for {part}", "{part} 的分数")
_ALL_ANSWERS = Text("{student} (all {count} answers)", "{student}：全部 {count} 处作答")
_CHANGE = Text("{student}'s {what} ({before} → {after})", "{student}：{what}（{before} → {after}）")
_NONE = Text("none", "无")


def describe_losses(differences: Iterable[Difference]) -> list[Text]:
    """Describe each answer, mark or status of a student that was there, and has gone or changed."""
    lines = []
    for student, what, before, after in differences:
        only_adds_a_remark = what == REMARKS and before in after
        if not student or not before or what in ("paper", "total") or only_adds_a_remark:
            continue
        if what == ANSWERS:
            lines.append(_ALL_ANSWERS.format(student=student, count=before))
            continue
        if what.endswith(" answer"):
            name = _ANSWER_TO.format(part=what.removesuffix(" answer"))
        elif what in _STATUS_OR_REMARKS:
            name = _STATUS_OR_REMARKS[what]
        else:
            name = _MARK_FOR.format(part=what)
        lines.append(_CHANGE.format(student=student, what=name, before=brief(before), after=brief(after) or _NONE))
    return lines


def warn_of_losses(differences: Iterable[Difference], cause: str) -> None:
    """Give one notice that lists the losses among these differences, if there are any."""
    warn_of((line.en for line in describe_losses(differences)), cause, LONG_LIST)


def _students_with_cleared_cells(record: Record, entry: Entry) -> Iterator[str]:
    """Name the students who had an answer, mark or status in the last file of this name, and lack it in this one."""
    same_name = [
        other
        for other in record.imports()
        if other.source == entry.source and other is not entry and not other.taken_back
    ]
    if not same_name:
        return
    last = same_name[-1]
    for student, script in last.scripts.items():
        if student not in entry.scripts or script.answers.keys() - entry.scripts[student].answers.keys():
            yield f"{student} (import {last.number})"
    for student, marks in last.marks.items():
        if marks.keys() - entry.marks.get(student, {}).keys():
            yield f"{student} (import {last.number})"
    for student in last.standings:
        if student in record.standings and student not in entry.standings:
            yield f"{student} ({record.standings[student]}, import {last.number})"


def _warn_of_remarks(record: Record, entry: Entry) -> None:
    """Report the remarks that set no status, and the students whose status keeps their work from counting."""
    given_a_standing = {student for any_entry in record.entries for student in any_entry.standings}
    unclear, harmless = [], []
    for student, texts in entry.remarks.items():
        for text in texts:
            if student in given_a_standing and standing_in(text):
                continue
            if hints_at_standing(text):
                unclear.append(f"{student} ({brief(text)})")
            else:
                harmless.append(f"{student} ({brief(text)})")
    warn_of(unclear, "these remarks state no status plainly, so none is set; a regrade can set one", LONG_LIST)
    warn_of(harmless, "remarks, which are kept in the gradebook and change no mark", LONG_LIST)

    in_this_import = {*entry.standings, *entry.scripts, *entry.marks}
    not_counted = (
        f"{student} ({standing})"
        for student, standing in record.standings.items()
        if student in in_this_import and (student in record.scripts or record.marks.get(student))
    )
    warn_of(not_counted, "these have answers or marks, which are kept but do not count")


@contextmanager
def warn_of_import(editor: RecordEditor, entry: Entry) -> Iterator[None]:
    """Give the notices for an import, which the `with` block is to enter in the record."""
    start = len(editor.differences)
    yield
    record, changes = editor.record, editor.differences[start:]
    name = f"import {entry.number} ({entry.source})"
    is_lms_download = bool(entry.sitters)
    if entry.replaces:
        warn(f"{name} takes the place of import {', '.join(map(str, entry.replaces))}")
    if "review" not in entry.sorts:
        warn_of_losses(changes, f"{name} changes what was there")
    if not is_lms_download:
        new_papers = (f"{change.student} ({change.after})" for change in changes if change.what == "paper")
        warn_of(new_papers, "graded on another paper than before, as the file says")
    warn_of(
        _students_with_cleared_cells(record, entry),
        "empty cells erase nothing, so these keep what an earlier file of this name gave",
    )
    if len(editor.exam.parts()) >= _MANY_PARTS and not is_lms_download:
        with_one_answer = (student for student in entry.scripts if len(record.scripts[student].answers) == 1)
        warn_of(with_one_answer, "these have one answer in all, and count as having sat")
    _warn_of_remarks(record, entry)


def warn_of_gaps(editor: RecordEditor) -> None:
    """Report what a teacher should know before trusting the gradebook, such as rows that match no student."""
    record = editor.record
    if record.strays:
        listed = "; ".join(f"{stray.source}, row {stray.row}: {stray.cause}" for stray in record.strays)
        advice = "correct the id or add the student, and then grade that file again"
        warn(
            f"{len(record.strays)} row(s) are no student's; {advice}. They are in unmatched.csv ({brief(listed, 800)})"
        )
    typed_and_marked = 0
    for student, script in record.scripts.items():
        typed_and_marked += len(script.questions() & record.marks.get(student, {}).keys())
    if typed_and_marked:
        warn(f"{typed_and_marked} question(s) have both typed answers and a mark on a marks sheet, which stands")
    warn_of(
        record.with_earlier_marks(),
        "these have marks that the program would not give today, which stand until you ask a regrade to mark again",
    )
