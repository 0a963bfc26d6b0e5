"""Makes every change to an exam's record, and logs who made it, when and why."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from fractions import Fraction

from examsmith.exams.exam import Exam
from examsmith.grading.change_log import Difference, differences, snapshot
from examsmith.grading.earlier_marks import marked_by_old_keys, remember_marks
from examsmith.grading.entries import Change, Column, Entry, Rule, Ruling
from examsmith.grading.record import Record
from examsmith.grading.results import Result
from examsmith.grading.sitting import as_sat
from examsmith.running.notices import LONG_LIST, warn_of
from generator.errors import InputError
from graders.verdict import shown


class RecordEditor:
    def __init__(self, exam: Exam, record: Record, who: str) -> None:
        self.printed_exam, self.record, self.who = exam, record, who
        self.differences: list[Difference] = []
        """All that this editor has logged."""
        self.copies: dict[str, bytes] = {}
        """The files that this editor has taken in, for the caller to keep."""
        self._when = datetime.now().astimezone().isoformat(timespec="seconds")
        self._compose()
        remember_marks(self.exam, record)
        self._note_corrected_keys()

    def _note_corrected_keys(self) -> None:
        """The program marks again by itself, but a person's marks need a person."""
        by_people = []
        for result, question in marked_by_old_keys(self.exam, self.record.results):
            marked = result.questions[question]
            if marked.by or any(part.by for part in marked.parts.values()):
                by_people.append(f"{result.student} ({question})")
                self._log("key corrected", Difference("", f"{result.student}'s {question}", "", "to be marked again"))
        warn_of(by_people, "a person marked these before their key was corrected; look at them again", LONG_LIST)

    def _compose(self) -> None:
        self.exam = as_sat(self.printed_exam, self.record)
        self._seats = {seat.student: seat for seat in self.exam.students}
        self._papers = {paper.code: paper for paper in self.exam.papers}

    def _log(self, why: str, difference: Difference) -> None:
        self.differences.append(difference)
        self.record.log.append(Change(self._when, self.who, why, *difference))

    @contextmanager
    def _logging(self, why: str) -> Iterator[None]:
        before = snapshot(self.exam, self.record)
        yield
        self._compose()
        for difference in differences(before, snapshot(self.exam, self.record), self.max_marks):
            self._log(why, difference)

    def dealt_paper(self, student: str) -> str:
        return self._seats[student].paper

    def paper_of(self, student: str) -> str:
        """Give the code of the paper that she really sat."""
        return self.record.seated(self._seats[student]).paper

    def max_marks(self, student: str, column: Column) -> Fraction:
        """Give what a question or part is worth now."""
        question, _, part = column.partition(".")
        # A student whom only an LMS's download knew loses her seat when that is taken back.
        paper = self._papers[self.paper_of(student)] if student in self._seats else self.exam.papers[0]
        if question not in paper.worth():
            return Fraction(1)
        parts = paper.marks(question)
        printed = sum(parts.values(), Fraction(0))
        return (self.record.rules.get(question, Rule()).marks or printed) * parts.get(part, printed) / printed

    def tie_to_answer(self, student: str, column: Column, ruling: Ruling | None) -> Ruling | None:
        """Tie a ruling to the paper and the answer that it was made for."""
        if ruling is None:
            return None
        return replace(ruling, paper=self.paper_of(student), answer=self.record.answer(student, column))

    def enter(self, entry: Entry) -> None:
        """Add a decision or an import. The imports that it replaces are taken back."""
        entry.when, entry.who = self._when, self.who
        with self._logging(entry.why or entry.source):
            self.record.entries.append(entry)
            if entry.replaces:
                self._set_taken_back(entry.replaces, True, entry.why or entry.source)
            else:
                self.record.apply(entry)

    def next_number(self) -> int:
        return len(self.record.imports()) + 1

    def numbered(self, number: int) -> Entry:
        imports = self.record.imports()
        if not 1 <= number <= len(imports):
            known = f"they go from 1 to {len(imports)}" if imports else "nothing has been imported"
            raise InputError(f"there is no import {number}; {known}")
        return imports[number - 1]

    def _set_taken_back(self, numbers: Iterable[int], taken_back: bool, why: str) -> None:
        words = ("in force", "taken back") if taken_back else ("taken back", "in force")
        for entry in map(self.numbered, numbers):
            if entry.taken_back != taken_back:
                entry.taken_back = taken_back
                self._log(why, Difference("", f"import {entry.number} ({entry.source})", *words))
        self.record.replay()

    def undo(self, number: int, why: str) -> None:
        """Take an import back, and put back those that it replaced."""
        entry = self.numbered(number)
        if entry.taken_back:
            raise InputError(f"import {number} has been taken back already")
        with self._logging(why):
            self._set_taken_back([number], True, why)
            self._set_taken_back(entry.replaces, False, why)

    def redo(self, number: int, why: str) -> None:
        """Put back an import that was taken back or replaced, in its old place among the others."""
        entry = self.numbered(number)
        if not entry.taken_back:
            raise InputError(f"import {number} is in force already")
        with self._logging(why):
            self._set_taken_back([number], False, why)
            self._set_taken_back(entry.replaces, True, why)

    def replace_earlier(self, number: int, why: str) -> None:
        """Let an import that was added take the place of the earlier ones after all."""
        entry = self.numbered(number)
        if entry.taken_back or not (earlier := self.record.replaceable_by(entry)):
            raise InputError(f"import {number} has nothing to replace")
        entry.replaces += earlier
        with self._logging(why):
            self._set_taken_back(earlier, True, why)

    def log_totals(self, before: Iterable[Result], after: Iterable[Result], why: str) -> None:
        earlier = {result.student: result.total for result in before}
        for result in after:
            totals = (earlier.get(result.student), result.total)
            old, new = ("" if total is None else str(shown(total, 2)) for total in totals)
            if old != new:
                self._log(why, Difference(result.student, "total", old, new))
