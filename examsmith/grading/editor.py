"""Makes every change to an exam's record, and logs who made it, when and why."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from fractions import Fraction

from examsmith.exams.exam import Exam, Paper
from examsmith.grading.change_log import Difference, differences, screen_authors, snapshot
from examsmith.grading.earlier_marks import marked_by_old_keys, remember_marks
from examsmith.grading.entries import Change, Entry, Rule, Ruling
from examsmith.grading.group_marks import StudentMarks
from examsmith.grading.record import Record
from examsmith.grading.results import Column, Result, is_group, questions_in
from examsmith.grading.sections import Section, long_name
from examsmith.grading.sitting import as_sat
from examsmith.running.notices import LONG_LIST, warn_of
from generator.errors import InputError
from generator.text import Text
from graders.verdict import round_marks


class RecordEditor:
    """Changes a record in one person's name. It works in memory: the caller scores the record again and saves it."""

    exam: Exam
    """The exam as it was sat: `printed_exam`, with any students and papers that an LMS's download has added."""

    def __init__(self, exam: Exam, record: Record, who: str, sections: Sequence[Section] = ()) -> None:
        self.printed_exam = exam
        self.sections = sections
        self.record = record
        self.who = who
        self.differences: list[Difference] = []
        """All that this editor has logged."""
        self.copies: dict[str, bytes] = {}
        """The files that this editor has taken in, by name, for the caller to keep."""
        self._when = datetime.now().astimezone().isoformat(timespec="seconds")
        self._refresh_exam()
        remember_marks(self.exam, record)
        self._warn_of_corrected_keys()

    def _refresh_exam(self) -> None:
        self.exam = as_sat(self.printed_exam, self.record)
        self._seats = {seat.student: seat for seat in self.exam.students}
        self._papers = {paper.code: paper for paper in self.exam.papers}

    def _warn_of_corrected_keys(self) -> None:
        """Log and report the marks that a person gave under a key that has been corrected since.

        The program's own marks need no warning, because it marks those answers again.
        """
        to_check = []
        for result, question in marked_by_old_keys(self.exam, self.record.results):
            marked = result.questions[result.column_of(question)]
            if marked.by or any(part.by for part in marked.parts.values()):
                to_check.append(f"{result.student} ({question})")
                self._log("key corrected", Difference("", f"{result.student}'s {question}", "", "to be marked again"))
        warn_of(
            to_check,
            Text(
                "a person marked these before their key was corrected; look at them again",
                "以下分数是在更正答案之前人工评定的，请重新查看",
            ),
            LONG_LIST,
        )

    def _log(self, why: str, difference: Difference, who: str = "") -> None:
        self.differences.append(difference)
        self.record.log.append(Change(self._when, who or self.who, why, *difference))

    @contextmanager
    def _logging_changes(self, why: str, authors: Mapping[tuple[str, str], str] | None = None) -> Iterator[None]:
        """Log whatever the `with` block changes in the record. `authors` are for the changes that others have made."""
        before = snapshot(self.exam, self.record)
        yield
        self._refresh_exam()
        after = snapshot(self.exam, self.record)
        for difference in differences(before, after, self.exam.questions(), self.max_marks):
            self._log(why, difference, (authors or {}).get((difference.student, difference.what), ""))

    def dealt_paper(self, student: str) -> str:
        """Return the code of the paper that the student was meant to sit."""
        return self._seats[student].paper

    def paper_of(self, student: str) -> str:
        """Return the code of the paper that the student really sat."""
        return self.record.seated(self._seats[student]).paper

    def paper_sat(self, student: str) -> Paper:
        # A student who is known only from an LMS's download has no seat once that import is taken back.
        return self._papers[self.paper_of(student)] if student in self._seats else self.exam.papers[0]

    def marks_of(self, student: str) -> StudentMarks:
        return StudentMarks(self.record, student, self.paper_sat(student))

    def name_of(self, column: Column) -> Text:
        """Name a question or a group for a message."""
        return long_name(column, self.exam.questions(), self.sections)

    def max_marks(self, student: str, column: Column) -> Fraction:
        """Return what a question, part or group is worth on the student's paper, after any regrade."""
        question, _, part = column.partition(".")
        paper = self.paper_sat(student)
        if not paper.worth().keys() >= set(questions_in(question)):
            return Fraction(1)
        if is_group(column):
            return StudentMarks(self.record, "", paper).max_marks(column)
        total = self.record.rules.get(question, Rule()).marks or paper.worth()[question]
        return paper.marks_out_of(question, total).get(part, total)

    def tie_to_answer(self, student: str, column: Column, ruling: Ruling | None) -> Ruling | None:
        """Return the ruling with the student's present paper and answer, so that it lapses if either changes."""
        if ruling is None:
            return None
        return replace(ruling, paper=self.paper_of(student), answer=self.record.answer(student, column))

    def enter(self, entry: Entry) -> None:
        """Add a decision or an import to the record. The imports that it replaces are taken back."""
        entry.when, entry.who = self._when, self.who
        why = entry.why or entry.source
        with self._logging_changes(why, screen_authors(entry)):
            self.record.entries.append(entry)
            if entry.replaces or entry.scanned:
                self._set_taken_back(entry.replaces, why, taken_back=True)
                self.record.replay()
            else:
                self.record.apply(entry)

    def next_number(self) -> int:
        """Return the number that the next import gets."""
        return len(self.record.imports()) + 1

    def _find_import(self, number: int) -> Entry:
        imports = self.record.imports()
        if not 1 <= number <= len(imports):
            choices = Text("nothing has been imported", "还没有导入过文件")
            if imports:
                choices = Text(f"they go from 1 to {len(imports)}", f"现有编号为 1 至 {len(imports)}")
            raise InputError(Text(f"there is no import {number}; ", f"没有第 {number} 次导入；") + choices)
        return imports[number - 1]

    def _set_taken_back(self, numbers: Iterable[int], why: str, *, taken_back: bool) -> None:
        """Flag these imports as taken back, or as in force. It has no effect until the record is replayed."""
        before, after = ("in force", "taken back") if taken_back else ("taken back", "in force")
        for entry in map(self._find_import, numbers):
            if entry.taken_back != taken_back:
                entry.taken_back = taken_back
                self._log(why, Difference("", f"import {entry.number} ({entry.source})", before, after))

    def undo(self, number: int, why: str) -> None:
        """Take an import back, and put back those that it replaced."""
        entry = self._find_import(number)
        if entry.taken_back:
            raise InputError(Text(f"import {number} has been taken back already", f"第 {number} 次导入已经撤销过了"))
        with self._logging_changes(why):
            self._set_taken_back([number], why, taken_back=True)
            self._set_taken_back(entry.replaces, why, taken_back=False)
            self.record.replay()

    def redo(self, number: int, why: str) -> None:
        """Put back an import that was taken back or replaced, in its old place among the others."""
        entry = self._find_import(number)
        if not entry.taken_back:
            raise InputError(Text(f"import {number} is in force already", f"第 {number} 次导入仍然有效，无需恢复"))
        with self._logging_changes(why):
            self._set_taken_back([number], why, taken_back=False)
            self._set_taken_back(entry.replaces, why, taken_back=True)
            self.record.replay()

    def replace_earlier(self, number: int, why: str) -> None:
        """Let an import that was added to the earlier ones of its sort take their place instead."""
        entry = self._find_import(number)
        earlier = self.record.replaceable_by(entry)
        if entry.taken_back or not earlier:
            raise InputError(Text(f"import {number} has nothing to replace", f"第 {number} 次导入没有可以替换的内容"))
        entry.replaces += earlier
        with self._logging_changes(why):
            self._set_taken_back(earlier, why, taken_back=True)
            self.record.replay()

    def log_totals(self, before: Iterable[Result], after: Iterable[Result], why: str) -> None:
        """Log each student whose total differs between two scorings."""
        old_totals = {result.student: result.total for result in before}
        for result in after:
            totals = (old_totals.get(result.student), result.total)
            old, new = ("" if total is None else str(round_marks(total, 2)) for total in totals)
            if old != new:
                self._log(why, Difference(result.student, "total", old, new))
