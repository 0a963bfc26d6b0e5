"""Makes every change to an exam's record, and logs who made it, when and why."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import datetime
from fractions import Fraction

from examsmith.exams.exam import Exam
from examsmith.grading.marks_sheet import MarksSheet
from examsmith.grading.record import Accepted, Change, Column, Record, Rule, Ruling, Script, Sitter, Swap
from examsmith.grading.results import Result
from examsmith.grading.sitting import as_sat, code_of
from examsmith.notices import warn
from generator.errors import brief
from generator.text import Text
from graders.verdict import shown

_DIFFER = Text(
    "The marks sheet has several rows for this student: {marks}.", "登分表中该生有多行，分数不一致：{marks}。"
)


def _warn(students: Iterable[str], cause: str) -> None:
    if listed := ", ".join(dict.fromkeys(students)):
        warn(f"{cause}: {brief(listed, 400)}")


class Clerk:
    def __init__(self, exam: Exam, record: Record, who: str) -> None:
        self.printed, self.record, self.who = exam, record, who
        self._start = len(record.log)
        self._when = datetime.now().astimezone().isoformat(timespec="seconds")
        self._compose()

    def _compose(self) -> None:
        self.exam = as_sat(self.printed, self.record)
        self._seats = {seat.student: seat for seat in self.exam.students}
        self._papers = {paper.code: paper for paper in self.exam.papers}

    @property
    def has_logged(self) -> bool:
        return len(self.record.log) > self._start

    def _log(self, why: str, student: str, what: str, before: object, after: object) -> None:
        if before != after:
            texts = ("" if value is None else str(value) for value in (before, after))
            self.record.log.append(Change(self._when, self.who, why, student, what, *texts))

    def paper_of(self, student: str) -> str:
        return self.record.seated(self._seats[student]).paper

    def most(self, student: str, column: Column) -> Fraction:
        """What a question or part is worth now."""
        question, _, part = column.partition(".")
        parts = self._papers[self.paper_of(student)].marks(question)
        printed = sum(parts.values(), Fraction(0))
        return (self.record.rules.get(question, Rule()).marks or printed) * (parts[part] / printed if part else 1)

    def described(self, student: str, column: Column, ruling: Ruling | None) -> str:
        if ruling is None:
            return ""
        mark = "" if ruling.share is None else str(shown(ruling.share * self.most(student, column), 2))
        return "; ".join(filter(None, [mark, ruling.reading and f"read as {ruling.reading}", ruling.comment]))

    def seat(self, student: str, swap: Swap, why: str) -> None:
        old = self.paper_of(student)
        self._log(why, student, "paper", old, swap.paper)
        self.record.swaps[student] = swap
        if swap.origin != "regrade" and swap.paper == self._seats[student].paper:
            del self.record.swaps[student]
        parts = (
            part
            for part, one in self.record.rulings.get(student, {}).items()
            if "." in part and one.paper == old != swap.paper
        )
        _warn(parts, f"{student}'s paper has changed, so a person's mark for the old one does not apply to")

    def seat_as_named(self, swaps: Mapping[str, Swap], why: str) -> None:
        """A form that merely still names the paper that she was given undoes no other file's correction."""
        moved, kept = [], []
        for student, new in swaps.items():
            old = self.record.swaps.get(student)
            if new.paper == self.paper_of(student):
                continue
            if old and (
                old.origin == "regrade" or (old.origin != new.origin and new.paper == self._seats[student].paper)
            ):
                kept.append(f"{student} ({old.paper}, not {new.paper})")
            else:
                self.seat(student, new, why)
                moved.append(f"{student} ({new.paper})")
        _warn(moved, "graded on another paper than before, as the file says")
        _warn(kept, "graded on the paper that was named earlier; regrade --sat changes it")

    def take_sitters(self, sitters: dict[str, Sitter], why: str) -> None:
        """They take the place of the earlier ones."""
        record = self.record
        for student in record.sitters | sitters:
            old, new = (code_of(side[student]) if student in side else "" for side in (record.sitters, sitters))
            if old != new:
                record.swaps.pop(student, None)
            if old and old != new:
                self._log(why, student, "paper", old, new)
                parts = (part for part in record.rulings.get(student, ()) if "." in part)
                _warn(parts, f"{student}'s paper has changed, so a person's mark for the old one does not apply to")
        used = {name for one in sitters.values() for name in one.variants.values()}
        record.sitters, record.variants = sitters, {name: one for name, one in record.variants.items() if name in used}
        self._compose()

    def take_scripts(self, scripts: dict[str, Script], why: str, add: bool) -> None:
        """They take the place of the earlier ones, or `add` to them answer by answer."""
        old = self.record.scripts
        if add:
            scripts = old | {student: _overlaid(old.get(student, Script()), one) for student, one in scripts.items()}
        new = self.record.scripts = scripts
        for student in old | new:
            if student not in old or student not in new:
                self._log(
                    why,
                    student,
                    "answers",
                    *(len(side[student].answers) if student in side else None for side in (old, new)),
                )
                continue
            for part in old[student].answers | new[student].answers:
                self._log(
                    why, student, f"{part} answer", old[student].answers.get(part), new[student].answers.get(part)
                )
        _warn((one for one in old if one not in new), "these had answers before and have none now (--add keeps them)")
        for student in new.keys() & old.keys() & self.record.rulings.keys():
            changed = (
                part
                for part in self.record.rulings[student]
                if old[student].answers.get(part) != new[student].answers.get(part)
            )
            _warn(changed, f"{student}'s answer has changed, so a person's mark for the old one does not apply to")

    def take_marks(self, sheet: MarksSheet, source: str, why: str) -> None:
        """An empty cell clears only a mark that came from the same file: each marker may have a sheet of her own."""
        replaced = []
        for student, questions in sheet.entries.items():
            marks = self.record.marks.setdefault(student, {})
            for question, shares in questions.items():
                old, new = marks.get(question), Ruling(shares[0], self.who, source=source) if shares else None
                if len(shares) > 1:
                    listed = ", ".join(str(shown(share * self.most(student, question), 2)) for share in shares)
                    new = Ruling(None, self.who, _DIFFER.format(marks=listed)[self.exam.language], source=source)
                before, after = (self.described(student, question, one) for one in (old, new))
                if before == after or (old and not new and old.source != source and student not in sheet.absent):
                    continue
                replaced += [f"{student} {question} ({before} → {after or 'none'})"] * bool(
                    old and old.source != source
                )
                self._log(why, student, question, before, after)
                marks.pop(question, None)
                marks |= {question: new} if new else {}
                # The sheet is now the later word.
                self.rule(student, question, None, why)
        _warn(replaced, f"{source} changes marks that came from another sheet")
        _warn(
            sorted(sheet.absent & self.record.scripts.keys()), f"absent in {source}, but graded on their typed answers"
        )

    def rule(self, student: str, column: Column, ruling: Ruling | None, why: str) -> None:
        """None takes a person's ruling back."""
        rulings = self.record.rulings.setdefault(student, {})
        old = rulings.pop(column, None)
        if ruling:
            rulings[column] = replace(ruling, paper=self.paper_of(student), answer=self.record.answer(student, column))
        before = old if old and old.holds(self.paper_of(student), self.record.answer(student, column)) else None
        self._log(why, student, column, *(self.described(student, column, one) for one in (before, ruling)))
        if not rulings:
            del self.record.rulings[student]

    def change_rule(self, question: str, why: str, **changes: object) -> None:
        old = self.record.rules.get(question, Rule())
        new = self.record.rules[question] = replace(old, **changes)  # type: ignore[arg-type]
        printed = self.exam.papers[0].worth()[question]
        self._log(why, "", question, old.standing, new.standing)
        self._log(why, "", f"{question} marks", *(shown(rule.marks or printed, 2) for rule in (old, new)))
        self._log(
            why, "", f"{question} also accepts", *("; ".join(map(_accepted, rule.accepted)) for rule in (old, new))
        )

    def note_totals(self, before: Iterable[Result], after: Iterable[Result], why: str) -> None:
        for old, new in zip(before, after, strict=True):
            self._log(
                why, new.student, "total", *(None if one.total is None else shown(one.total, 2) for one in (old, new))
            )


def _overlaid(old: Script, new: Script) -> Script:
    doubts = {part: why for part, why in old.doubts.items() if part not in new.answers}
    return Script(old.answers | new.answers, doubts | new.doubts)


def _accepted(one: Accepted) -> str:
    return f"{one.part}: {one.answer} ({one.paper})"
