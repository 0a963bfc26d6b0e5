"""Tells the teacher what an import, or taking one back, does to the work that was there."""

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

# On a shorter paper, one answer may well be all that she wrote.
_TELLING_PARTS = 4

_NAMES = {STATUS: Text("status", "状态"), REMARKS: Text("remarks", "备注")}
_ALL_ANSWERS = Text("{student} (all {count} answers)", "{student}：全部 {count} 处作答")
_CHANGE = Text("{student}'s {what} ({before} → {after})", "{student}：{what}（{before} → {after}）")


def _named(what: str) -> Text:
    if what.endswith(" answer"):
        return Text("answer to {part}", "{part} 的作答").format(part=what.removesuffix(" answer"))
    return _NAMES.get(what) or Text("mark for {part}", "{part} 的分数").format(part=what)


def describe_losses(differences: Iterable[Difference]) -> list[Text]:
    """Describe each answer, mark or status that was there, and has gone or changed."""
    lines = []
    for student, what, before, after in differences:
        if not (student and before) or what in ("paper", "total") or (what == REMARKS and before in after):
            continue
        if what == ANSWERS:
            lines.append(_ALL_ANSWERS.format(student=student, count=before))
        else:
            new = brief(after) or Text("none", "无")
            lines.append(_CHANGE.format(student=student, what=_named(what), before=brief(before), after=new))
    return lines


def warn_of_losses(differences: Iterable[Difference], cause: str) -> None:
    warn_of((line.en for line in describe_losses(differences)), cause, LONG_LIST)


def _emptied(record: Record, entry: Entry) -> Iterator[str]:
    """Name what the last file of the same name had, and this one lacks."""
    same_name = [one for one in record.imports() if one.source == entry.source and one is not entry]
    for last in [one for one in same_name if not one.taken_back][-1:]:
        for student, script in last.scripts.items():
            if student not in entry.scripts or script.answers.keys() - entry.scripts[student].answers.keys():
                yield f"{student} (import {last.number})"
        for student, marks in last.marks.items():
            if marks.keys() - entry.marks.get(student, {}).keys():
                yield f"{student} (import {last.number})"
        for student in last.standings.keys() & record.standings.keys() - entry.standings.keys():
            yield f"{student} ({record.standings[student]}, import {last.number})"


def _warn_of_remarks(record: Record, entry: Entry) -> None:
    stated = {student for one in record.entries for student in one.standings}
    remarks = [(student, text) for student, texts in entry.remarks.items() for text in texts]
    remarks = [(student, text) for student, text in remarks if not (student in stated and standing_in(text))]
    doubtful = [f"{student} ({brief(text)})" for student, text in remarks if hints_at_standing(text)]
    others = [f"{student} ({brief(text)})" for student, text in remarks if not hints_at_standing(text)]
    warn_of(doubtful, "these remarks state no status plainly, so none is set; a regrade can set one", LONG_LIST)
    warn_of(others, "remarks, which are kept in the gradebook and change no mark", LONG_LIST)
    with_work = (
        f"{student} ({standing})"
        for student, standing in record.standings.items()
        if student in {*entry.standings, *entry.scripts, *entry.marks}
        and (student in record.scripts or record.marks.get(student))
    )
    warn_of(with_work, "these have answers or marks, which are kept but do not count")


@contextmanager
def warn_of_import(editor: RecordEditor, entry: Entry) -> Iterator[None]:
    """Give the notices for an import that is entered within."""
    start = len(editor.differences)
    yield
    record, made, name = editor.record, editor.differences[start:], f"import {entry.number} ({entry.source})"
    if entry.replaces:
        warn(f"{name} takes the place of import {', '.join(map(str, entry.replaces))}")
    if "review" not in entry.sorts:
        warn_of_losses(made, f"{name} changes what was there")
    moved = (f"{one.student} ({one.after})" for one in made if one.what == "paper" and not entry.sitters)
    warn_of(moved, "graded on another paper than before, as the file says")
    warn_of(_emptied(record, entry), "empty cells erase nothing, so these keep what an earlier file of this name gave")
    if len(editor.exam.parts()) >= _TELLING_PARTS and not entry.sitters:
        lone = (student for student in entry.scripts if len(record.scripts[student].answers) == 1)
        warn_of(lone, "these have one answer in all, and count as having sat")
    _warn_of_remarks(record, entry)


def warn_of_gaps(editor: RecordEditor) -> None:
    """Say what a teacher should know before she trusts the gradebook."""
    record = editor.record
    if record.strays:
        listed = "; ".join(f"{stray.source}, row {stray.row}: {stray.cause}" for stray in record.strays)
        mend = "correct the id or add the student, and then grade that file again"
        warn(f"{len(record.strays)} row(s) are no student's; {mend}. They are in unmatched.csv ({brief(listed, 800)})")
    if hidden := sum(
        len(one.questions() & record.marks.get(student, {}).keys()) for student, one in record.scripts.items()
    ):
        warn(f"{hidden} question(s) have both typed answers and a mark on a marks sheet, which stands")
    warn_of(
        record.with_earlier_marks(),
        "these have marks that the program would not give today, which stand until you ask a regrade to mark again",
    )
