"""Warns the teacher of what an import has done, above all to the answers and marks that were there before."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from examsmith.grading.change_log import ANSWERS, REMARKS, STATUS, WAITING, Difference
from examsmith.grading.editor import RecordEditor
from examsmith.grading.entries import Entry, Script
from examsmith.grading.log_wording import word_value
from examsmith.grading.record import Record
from examsmith.grading.remarks import hints_at_standing, standing_in
from examsmith.grading.results import STATUS_NAMES, is_group, questions_in
from examsmith.running.notices import LONG_LIST, warn, warn_of
from generator.errors import at_row, brief
from generator.text import Text, comma_separated, joined

# With so many parts, a script of one answer may be a slip in typing. With fewer, it may well be all that was written.
_MANY_PARTS = 4

_STATUS_OR_REMARKS = {STATUS: Text("status", "状态"), REMARKS: Text("remarks", "备注")}
_ANSWER_TO = Text("answer to {part}", "{part} 的作答")
_MARK_FOR = Text("mark for {part}", "{part} 的分数")
_ALL_ANSWERS = Text("{student} (all {count} answers)", "{student}：全部 {count} 处作答")
_CHANGE = Text("{student}'s {what} ({before} → {after})", "{student}：{what}（{before} → {after}）")
_NONE = Text("none", "无")
_CONFLICTS = Text(
    "a total does not fit the other marks for its questions, so these go to review; correct a sheet, or decide there",
    "以下学生的合计分与其中各题的分数对不上，已转人工评阅；请更正登分表，或在评阅表中给分",
)
_OVER_ANSWERS = Text(
    "these totals on a marks sheet cover questions with typed answers; the total stands, and nothing is added to it",
    "以下合计分所含的题目中，有的也录入了作答；以登分表中的合计分为准，程序评出的分数不再另加",
)
_INCLUDED = Text(
    "some of their questions have marks of their own, which these totals were taken to include",
    "以下合计分中有的题另有单独的分数，已视为包含在合计分内，不重复计分",
)
_PARTLY_REGRADED = Text(
    "these have one mark, but a regrade has changed only some of their questions, so they go to review; "
    "to settle that, grade a sheet with the marks for the changed questions alone",
    "以下各项是合在一起登分的，但其中只有部分题目经过重评调整，已转人工评阅；单独登记被调整题目的分数并导入，即可解决",
)
_STRAYS = Text(
    "{count} row(s) are no student's; correct the id or add the student, and then grade that file again. "
    "They are in unmatched.csv ({rows})",
    "有 {count} 行对不上任何学生；请更正学号或添加该生，再重新导入该文件。这些行保存在 unmatched.csv 中（{rows}）",
)


def with_note(student: str, note: Text | str) -> Text:
    """Name a student in a list, with a note in brackets."""
    return Text("{student} ({note})", "{student}（{note}）").format(student=student, note=note)


def describe_losses(differences: Iterable[Difference]) -> list[Text]:
    """Describe each answer, mark or status of a student that was there, and has gone or changed."""
    lines = []
    for student, what, before, after in differences:
        only_adds_a_remark = what == REMARKS and before in after
        if not student or not before or what in ("paper", "total", WAITING) or only_adds_a_remark:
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
        old, new = word_value(what, brief(before)), word_value(what, brief(after))
        lines.append(_CHANGE.format(student=student, what=name, before=old, after=new if after else _NONE))
    return lines


def warn_of_losses(differences: Iterable[Difference], cause: Text) -> None:
    """Give one notice that lists the losses among these differences, if there are any."""
    warn_of(describe_losses(differences), cause, LONG_LIST)


def _students_with_cleared_cells(record: Record, entry: Entry) -> Iterator[Text]:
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
            yield Text(f"{student} (import {last.number})", f"{student}（第 {last.number} 次导入）")
    for student, marks in last.marks.items():
        if marks.keys() - entry.marks.get(student, {}).keys():
            yield Text(f"{student} (import {last.number})", f"{student}（第 {last.number} 次导入）")
    for student in last.standings:
        if student in record.standings and student not in entry.standings:
            words = Text("{student} ({standing}, import {number})", "{student}（{standing}，第 {number} 次导入）")
            yield words.format(student=student, standing=STATUS_NAMES[record.standings[student]], number=last.number)


def _warn_of_remarks(record: Record, entry: Entry) -> None:
    """Report the remarks that set no status, and the students whose status keeps their work from counting."""
    given_a_standing = {student for any_entry in record.entries for student in any_entry.standings}
    unclear, harmless = [], []
    for student, texts in entry.remarks.items():
        for text in texts:
            if student in given_a_standing and standing_in(text):
                continue
            if hints_at_standing(text):
                unclear.append(with_note(student, brief(text)))
            else:
                harmless.append(with_note(student, brief(text)))
    warn_of(
        unclear,
        Text(
            "these remarks state no status plainly, so none is set; a regrade can set one",
            "以下备注没有明确说明考试状态，因此未作设置，可以通过重评来设置",
        ),
        LONG_LIST,
    )
    warn_of(
        harmless,
        Text("remarks, which are kept in the gradebook and change no mark", "以下备注已记入成绩册，不影响分数"),
        LONG_LIST,
    )

    in_this_import = {*entry.standings, *entry.scripts, *entry.marks}
    not_counted = (
        with_note(student, STATUS_NAMES[standing])
        for student, standing in record.standings.items()
        if student in in_this_import and (student in record.scripts or record.marks.get(student))
    )
    warn_of(
        not_counted,
        Text(
            "these have answers or marks, which are kept but do not count", "以下学生有作答或分数，已保留但不计入成绩"
        ),
    )


@contextmanager
def warn_of_import(editor: RecordEditor, entry: Entry) -> Iterator[None]:
    """Give the notices for an import, which the `with` block is to enter in the record."""
    start = len(editor.differences)
    yield
    record, changes = editor.record, editor.differences[start:]
    name = Text(f"import {entry.number} ({entry.source})", f"第 {entry.number} 次导入（{entry.source}）")
    is_lms_download = bool(entry.sitters)
    if entry.replaces:
        replaces = Text("{name} takes the place of import {numbers}", "{name}替换了第 {numbers} 次导入")
        warn(replaces.format(name=name, numbers=comma_separated(map(str, entry.replaces))))
    if "review" not in entry.sorts:
        warn_of_losses(changes, name + Text(" changes what was there", "改动了已有内容"))
    if not is_lms_download:
        new_papers = (with_note(change.student, change.after) for change in changes if change.what == "paper")
        warn_of(
            new_papers,
            Text(
                "graded on another paper than before, as the file says",
                "以下学生已按文件中填写的试卷评分，与原先的试卷不同",
            ),
        )
    warn_of(
        _students_with_cleared_cells(record, entry),
        Text(
            "empty cells erase nothing, so these keep what an earlier file of this name gave",
            "空单元格不会清除已有内容，以下学生仍保留此前同名文件中的记录",
        ),
    )
    if len(editor.exam.parts()) >= _MANY_PARTS and not is_lms_download:
        with_one_answer = (student for student in entry.scripts if len(record.scripts[student].answers) == 1)
        warn_of(
            with_one_answer,
            Text("these have one answer in all, and count as having sat", "以下学生全卷只有一处作答，按已参加考试处理"),
        )
    _warn_of_remarks(record, entry)


def _warn_of_groups(editor: RecordEditor) -> None:
    """Report the sections and ranges whose mark meets other marks for the same questions."""
    conflicts, included, unusable, over_answers = [], [], [], []
    for result in editor.record.results:
        if result.standing:
            continue
        marks = editor.marks_of(result.student)
        for column, why in marks.conflicts.items():
            if column in result.questions:
                conflicts.append(with_note(result.student, Text(why.en.removesuffix("."), why.zh.removesuffix("。"))))
        for rest in marks.counted.keys() - marks.entered.keys() - marks.conflicts.keys():
            included.append(editor.name_of(min(marks.enclosing(rest), key=len)))
        unusable += [editor.name_of(group) for group in marks.partly_regraded()]
        typed = editor.record.scripts.get(result.student, Script()).questions()
        for column in marks.counted:
            if (is_group(column) or column not in marks.entered) and not typed.isdisjoint(questions_in(column)):
                over_answers.append(with_note(result.student, editor.name_of(column)))
    warn_of(over_answers, _OVER_ANSWERS)
    warn_of(conflicts, _CONFLICTS, LONG_LIST)
    warn_of(included, _INCLUDED)
    warn_of(unusable, _PARTLY_REGRADED)


def warn_of_gaps(editor: RecordEditor) -> None:
    """Report what a teacher should know before trusting the gradebook, such as rows that match no student."""
    record = editor.record
    if record.strays:
        rows = (at_row(stray.source, stray.row) + Text(": ", "：") + stray.cause for stray in record.strays)
        listed = joined(rows, Text("; ", "；"))
        warn(_STRAYS.format(count=len(record.strays), rows=Text(brief(listed.en, 800), brief(listed.zh, 800))))
    if record.groups:
        _warn_of_groups(editor)
    typed_and_marked = 0
    for student, script in record.scripts.items():
        typed_and_marked += len(script.questions() & record.marks.get(student, {}).keys())
    if typed_and_marked:
        warn(
            Text(
                f"{typed_and_marked} question(s) have both typed answers and a mark on a marks sheet, which stands",
                f"有 {typed_and_marked} 处既录入了作答，又在登分表中登了分，以登分表为准",
            )
        )
    warn_of(
        record.with_earlier_marks(),
        Text(
            "these have marks that the program would not give today, which stand until you ask a regrade to mark again",
            "以下学生的分数与程序现在的评法不同；在你要求重新评阅之前，原分数保持不变",
        ),
    )
