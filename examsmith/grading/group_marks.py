"""Scores the questions that a marker gave one mark for together: a section, or a range such as 1-10.

That mark is never shared out among the questions. It is their total, so it includes any mark that one of them has of
its own: with 14 for questions 5 and 6, and 3 for question 5, question 6 has 11. Marks that cannot all be true go to
review.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from fractions import Fraction

from examsmith.exams.exam import Paper
from examsmith.grading.entries import Ruling
from examsmith.grading.marks_sheet import mark_step
from examsmith.grading.record import State
from examsmith.grading.results import Column, QuestionResult, group_of, is_group, questions_in
from examsmith.grading.sections import short_name, widest_groups
from generator.steps import rescaled
from generator.text import Text, as_text, comma_separated
from graders.verdict import round_marks

_DISAGREE = Text("The marks that were entered disagree: {marks}.", "登记的分数互相矛盾：{marks}。")
_ENTERED = Text("{mark} for {name}", "{name} 为 {mark} 分")
_INCLUDES_REGRADED = Text(
    "One mark, {mark}, was entered for {group}, but a regrade has changed only some of those questions. "
    "Give the mark for {rest} alone.",
    "第 {group} 题合计登了 {mark} 分，但其中只有部分题目经过重评调整。请单独给出 {rest} 的分数。",
)


class StudentMarks:
    """The marks that people gave one student, with each question counted once."""

    def __init__(self, state: State, student: str, paper: Paper) -> None:
        self._state, self._student, self._paper = state, student, paper
        self._printed = paper.worth()
        self._rulings = state.rulings.get(student, {})
        entered = state.marks.get(student, {}) | self._rulings
        self.entered = {name: mark for name, mark in entered.items() if self._printed.keys() >= set(questions_in(name))}
        """The marks for questions and groups, as they were given. They may overlap."""
        self.conflicts: dict[Column, Text] = {}
        """The groups whose marks cannot all be true, each with a sentence that says so."""
        self.counted: dict[Column, Ruling] = {}
        """The marks that count, which do not overlap. One that awaits a person has no share."""
        for column in self._widest(self.entered):
            self.counted |= self._settle(column)

    def worth(self, column: Column) -> Fraction:
        """Return what a question or a group was printed with."""
        return sum((self._printed[question] for question in questions_in(column)), Fraction(0))

    def earned(self, column: Column, mark: Ruling) -> Fraction:
        return (mark.share or 0) * self.worth(column)

    def enclosing(self, column: Column) -> list[Column]:
        """List the larger groups that have a mark, and hold this question or group."""
        return [other for other in self.entered if set(questions_in(column)) < set(questions_in(other))]

    def _name(self, column: Column) -> str:
        return short_name(column, list(self._printed))

    def _widest(self, columns: Iterable[Column]) -> list[Column]:
        """Join the columns that have a question in common."""
        spans = widest_groups(columns)
        return [group_of(question for question in self._printed if question in span) for span in spans]

    def _settle(self, column: Column) -> dict[Column, Ruling]:
        """Return the marks that count within a question or a group."""
        members, total = questions_in(column), self.entered.get(column)
        inner = [other for other in self.entered if set(questions_in(other)) < set(members)]
        if total and (not inner or total.share is None):
            return {column: total}
        if total and (taken_apart := self._take_apart(column, total, inner)):
            return taken_apart
        if total and column in self._rulings:
            # A person has looked at the conflict, and decided.
            return {column: total}
        marks = [
            _ENTERED.format(mark=round_marks(self.earned(name, self.entered[name]), 2), name=self._name(name))
            for name in (column, *inner)
            if name in self.entered and self.entered[name].share is not None
        ]
        self.conflicts[column] = _DISAGREE.format(marks=comma_separated(marks))
        return {column: Ruling(None, "")}

    def _take_apart(self, column: Column, total: Ruling, inner: list[Column]) -> dict[Column, Ruling] | None:
        """Return the marks within a group, and what its total leaves for the other questions; or None if they clash."""
        widest = self._widest(inner)
        if column in widest:
            return None
        settled = {name: mark for span in widest for name, mark in self._settle(span).items()}
        if not self.conflicts.keys().isdisjoint(settled):
            return None
        own = {name: mark for name, mark in settled.items() if mark.share is not None}
        covered = {question for name in own for question in questions_in(name)}
        rest = group_of(question for question in questions_in(column) if question not in covered)
        left = self.earned(column, total) - sum(self.earned(name, mark) for name, mark in own.items())
        # Marks such as a third are typed to two places.
        if abs(left) <= Fraction(len(own), 200):
            left = Fraction(0)
        if not rest:
            return None if left else own
        if not 0 <= left <= self.worth(rest):
            return None
        return own | {rest: replace(total, share=left / self.worth(rest))}

    def _by_regrade(self, column: Column) -> dict[Fraction | None, list[str]]:
        """Sort a group's questions by the factor that regrades have put on their worth: None if void or full marks."""
        sorted_out = defaultdict(list)
        for question in questions_in(column):
            rule = self._state.rule_for(self._paper.problem(question))
            scale = (rule.marks or self._printed[question]) / self._printed[question]
            sorted_out[scale if rule.standing == "marked" else None].append(question)
        return sorted_out

    def max_marks(self, column: Column) -> Fraction:
        """Return what a group's mark is out of: what it was printed with, unless a regrade has scaled all of it."""
        scale, *others = self._by_regrade(column)
        return self.worth(column) * scale if scale and not others else self.worth(column)

    def partly_regraded(self) -> list[Column]:
        """List the groups whose one mark is of no use, because a regrade has changed only some of their questions."""
        return [
            name for name, mark in self.counted.items() if mark.share is not None and len(self._by_regrade(name)) > 1
        ]

    def _results_of(self, column: Column, basis: str) -> dict[Column, QuestionResult]:
        """Score one of the counted marks. Questions that are void or full marks for all need no result from here."""
        mark, by_regrade = self.counted[column], self._by_regrade(column)
        if list(by_regrade) == [None]:
            return {}
        max_marks, remark = self.max_marks(column), as_text(mark.comment)
        if mark.share is None:
            return {column: QuestionResult(None, max_marks, {}, to_review=1, remark=self.conflicts.get(column, remark))}
        if len(by_regrade) == 1:
            step = mark_step(self._paper, column)
            score = rescaled(self.earned(column, mark), self.worth(column), max_marks, step)
            return {column: QuestionResult(score, max_marks, {}, remark=remark, by=mark.by, basis=basis)}
        results = {}
        entered = round_marks(self.earned(column, mark), 2)
        for rest in (group_of(questions) for scale, questions in by_regrade.items() if scale):
            remark = _INCLUDES_REGRADED.format(mark=entered, group=self._name(column), rest=self._name(rest))
            results[rest] = QuestionResult(None, self.max_marks(rest), {}, to_review=1, remark=remark)
        return results

    def regroup(
        self, by_question: dict[Column, QuestionResult], bases: Mapping[str, str]
    ) -> dict[Column, QuestionResult]:
        """Return the student's results, with one for each group in place of those for its questions.

        A group whose cell on the marks sheet is empty awaits one mark, and not one for each question.
        """
        grouped: dict[Column, QuestionResult] = {}
        for column in self.counted:
            if is_group(column) or self.enclosing(column):
                grouped |= self._results_of(column, group_of(bases[question] for question in questions_in(column)))
        taken = {question for column in self.counted for question in questions_in(column)}
        for column in self._state.groups:
            members = questions_in(column)
            results = [by_question.get(question) for question in members]
            is_unmarked = all(result and result.to_review and not result.parts for result in results)
            if is_unmarked and taken.isdisjoint(members) and len(self._by_regrade(column)) == 1:
                grouped[column] = replace(by_question[members[0]], max=self.max_marks(column))
                taken.update(members)

        column_of = {question: column for column in grouped for question in questions_in(column)}
        everything = by_question | grouped
        columns = (column_of.get(question, question) for question in by_question)
        return {column: everything[column] for column in columns}
