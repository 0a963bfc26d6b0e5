"""Finds what a teacher means by "question 3" in a regrade.

Usually it is that question on every paper. But a question that is drawn from a bank is another item on each paper, and
the teacher then means one item, wherever it stands. Either is a *target*: a question's id or a bank item's name, under
which the record keeps the regrade's rule.
"""

from collections.abc import Iterable

from examsmith.grading.bank_items import items_on
from examsmith.grading.editor import RecordEditor
from examsmith.grading.entries import Rule
from examsmith.grading.marks_columns import column_named
from examsmith.grading.results import questions_in
from examsmith.grading.student_rows import StudentRows
from generator.errors import InputError, brief
from generator.text import Text, joined

_ALL_PAPERS = "all"
_MAX_ITEMS_LISTED = 40
_SEVERAL_ITEMS = Text(
    "{typed} names {count} different bank items. Give one of these names in its place, or the "
    "paper that you are reading (--paper CODE), or --paper all for all of them:",
    "{typed} 对应题库中 {count} 道不同的题。请改用下列名称之一，或用“--paper 试卷编号”指明你看的是哪份试卷，"
    "或用“--paper all”表示全部：",
)
_ITEM = Text("  {name}  {words}  (on {papers})", "  {name}  {words}（试卷 {papers}）")


class Targets:
    """Looks up targets. `paper` is the code of the paper that the teacher is reading, "all", or None if not given."""

    def __init__(self, editor: RecordEditor, paper: str | None) -> None:
        self.exam = editor.exam
        self.record = editor.record
        self.sections = editor.sections
        self.on_all_papers = paper is not None and paper.strip().casefold() == _ALL_PAPERS
        self.paper = None
        if paper is not None and not self.on_all_papers:
            self.paper = StudentRows(editor.exam).find_paper(paper)
        self.papers_sat = {editor.paper_of(seat.student) for seat in editor.exam.students}
        papers = self.papers_sat | {self.paper} if self.paper else self.papers_sat
        self.items = items_on(editor.exam, papers)

    def _items_at(self, question: str) -> list[str]:
        """Return the bank items that are this question on some paper."""
        return [name for name, placed in self.items.items() if placed.papers_with_it_as(question)]

    def _items_called(self, typed: str) -> list[str]:
        """Return the bank items with this name or id. A question's id or number comes first, and gives none."""
        wanted = typed.casefold()
        for number, question in enumerate(self.exam.questions(), start=1):
            if wanted in (question.casefold(), str(number)):
                return []
        return [name for name, placed in self.items.items() if wanted in (name, (placed.item.id or name).casefold())]

    def _only_item(self, typed: str, names: list[str]) -> str:
        """Return the one item among these, or raise an error that lists them for the teacher to choose from."""
        if len(names) <= 1:
            return names[0]
        lines = [_SEVERAL_ITEMS.format(typed=brief(typed), count=len(names))]
        for name in names[:_MAX_ITEMS_LISTED]:
            placed = self.items[name]
            papers = brief(", ".join(code for code, _ in placed.places), 30)
            lines.append(_ITEM.format(name=name, words=placed.words()[self.exam.language], papers=papers))
        if len(names) > _MAX_ITEMS_LISTED:
            lines.append(
                Text(f"  and {len(names) - _MAX_ITEMS_LISTED} more", f"  另有 {len(names) - _MAX_ITEMS_LISTED} 道")
            )
        raise InputError(joined(lines, "\n"))

    def find(self, typed: str) -> str:
        """Return the target for what the teacher typed: a question's id or number, or a bank item's id or name."""
        if called := self._items_called(typed):
            return self._only_item(typed, called)
        question = self.exam.question(typed)
        items = self._items_at(question)
        if self.on_all_papers or not items:
            return question
        if self.paper:
            items = [name for name in items if self.paper in self.items[name].papers_with_it_as(question)]
        return self._only_item(typed, items)

    def _questions_called(self, typed: str) -> list[str]:
        """Return the questions of the section or the range that the teacher typed, or none if it is neither."""
        group = column_named(typed, self.exam, self.sections)
        return questions_in(group) if group and not self._items_called(typed) else []

    def find_all(self, typed: str) -> list[str]:
        """Return the one target that `find` gives or, for a section or a range, its questions on all papers."""
        return self._questions_called(typed) or [self.find(typed)]

    def _regraded(self, targets: Iterable[str]) -> list[str]:
        """Return those of the targets that a regrade has changed."""
        return [target for target in targets if self.record.rules.get(target, Rule()) != Rule()]

    def regraded_items_within(self, target: str) -> list[str]:
        """Return the bank items that have a rule of their own, and that stand nowhere but at this question."""
        regraded = self._regraded(self._items_at(target))
        return [name for name in regraded if all(question == target for _, question in self.items[name].places)]

    def to_restore(self, typed: str) -> list[str]:
        """Return the targets whose rules to take back. A question's number will do if only one item there has one."""
        if questions := self._questions_called(typed):
            return questions + [item for question in questions for item in self.regraded_items_within(question)]
        if self._items_called(typed) or self.paper:
            target = self.find(typed)
            places = self.items[target].places if target in self.items else []
            for question in self._regraded(question for _, question in places):
                if self.record.rules[question].standing != "marked":
                    raise InputError(
                        Text(
                            f"{question} was changed on all papers; restore it by its number alone",
                            f"{question} 是对所有试卷一并修改的，恢复时只需给出题号",
                        )
                    )
            return [target]
        question = self.exam.question(typed)
        items = self._regraded(self._items_at(question))
        if self.on_all_papers or not items:
            return [question, *items]
        return [question, self._only_item(typed, items)]

    def place_of_problem(self, target: str) -> tuple[str, str]:
        """Return the paper and the question of the one problem that an accepted answer is written for."""
        if target in self.items:
            places = self.items[target].places
            if self.paper:
                places = [(code, question) for code, question in places if code == self.paper]
                if not places:
                    raise InputError(
                        Text(f"paper {self.paper} does not have this item", f"试卷 {self.paper} 上没有这道题")
                    )
        elif self.paper:
            places = [(self.paper, target)]
        else:
            places = [(code, target) for code in sorted(self.papers_sat)]

        papers = {paper.code: paper for paper in self.exam.papers}
        givens = [papers[code].problem(question)["given"] for code, question in places]
        code, question = places[0]
        if len(set(map(repr, givens))) > 1:
            raise InputError(
                Text(
                    f"{question} differs from paper to paper; name the paper that the answer is for",
                    f"各试卷上的 {question} 不相同，请指明这个答案针对哪份试卷",
                )
            )
        if self.record.sitters:
            # The papers that an LMS drew go if its download is taken back. The printed ones stay, and are listed last.
            alike = [paper.code for paper in self.exam.papers if paper.problem(question)["given"] == givens[0]]
            code = alike[-1]
        return code, question
