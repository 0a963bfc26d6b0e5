"""Finds what a teacher means by "question 3": a question on every paper, or one bank item wherever it stands."""

from collections.abc import Iterable

from examsmith.grading.bank_items import items_on
from examsmith.grading.editor import RecordEditor
from examsmith.grading.entries import Rule
from examsmith.grading.student_rows import StudentRows
from generator.errors import InputError, brief

ALL = "all"
_MOST_CHOICES = 40


class Targets:
    """A target is a question's id or a bank item's name, as the record's rules go by."""

    def __init__(self, editor: RecordEditor, paper: str | None) -> None:
        self.exam, self.record = editor.exam, editor.record
        self.on_all = paper is not None and paper.strip().casefold() == ALL
        self.paper = None if paper is None or self.on_all else StudentRows(editor.exam).code(paper)
        self.sat = {editor.paper_of(seat.student) for seat in editor.exam.students}
        self.items = items_on(editor.exam, self.sat | {self.paper} if self.paper else self.sat)

    def _items_at(self, question: str) -> list[str]:
        return [name for name, placed in self.items.items() if placed.papers_with_it_as(question)]

    def _items_called(self, typed: str) -> list[str]:
        """A question's id or number goes before a bank's id, which may be a number too."""
        questions = self.exam.questions()
        if typed.casefold() in [*map(str.casefold, questions), *map(str, range(1, len(questions) + 1))]:
            return []
        return [
            name
            for name, placed in self.items.items()
            if typed.casefold() in (name, (placed.item.id or name).casefold())
        ]

    def _refusal(self, typed: str, names: list[str]) -> InputError:
        lines = [
            f"{brief(typed)} names {len(names)} different bank items. Give one of these names in its place, or the "
            f"paper that you are reading (--paper CODE), or --paper {ALL} for all of them:"
        ]
        for name in names[:_MOST_CHOICES]:
            placed = self.items[name]
            papers = brief(", ".join(code for code, _ in placed.places), 30)
            lines.append(f"  {name}  {placed.words()[self.exam.language]}  (on {papers})")
        if len(names) > _MOST_CHOICES:
            lines.append(f"  and {len(names) - _MOST_CHOICES} more")
        return InputError("\n".join(lines))

    def _only(self, typed: str, names: list[str]) -> str:
        if len(names) > 1:
            raise self._refusal(typed, names)
        return names[0]

    def find(self, typed: str) -> str:
        if called := self._items_called(typed):
            return self._only(typed, called)
        question = self.exam.question(typed)
        there = self._items_at(question)
        if self.on_all or not there:
            return question
        if self.paper:
            there = [name for name in there if self.paper in self.items[name].papers_with_it_as(question)]
        return self._only(typed, there)

    def _changed(self, names: Iterable[str]) -> list[str]:
        return [name for name in names if self.record.rules.get(name, Rule()) != Rule()]

    def items_within(self, target: str) -> list[str]:
        """Name the items with a rule of their own that stand nowhere but at this question."""
        ruled = self._changed(self._items_at(target))
        return [name for name in ruled if all(there == target for _, there in self.items[name].places)]

    def to_restore(self, typed: str) -> list[str]:
        """Name the rules to take back. A number is plain enough if only one of its items has a rule."""
        if self._items_called(typed) or self.paper:
            target = self.find(typed)
            places = self.items[target].places if target in self.items else []
            for question in self._changed(dict.fromkeys(there for _, there in places)):
                if self.record.rules[question].standing != "marked":
                    raise InputError(f"{question} was changed on all papers; restore it by its number alone")
            return [target]
        question = self.exam.question(typed)
        ruled = self._changed(self._items_at(question))
        return [question, *(ruled if self.on_all or not ruled else [self._only(typed, ruled)])]

    def as_written(self, target: str) -> tuple[str, str]:
        """Give the paper and the question that an answer to accept is written for."""
        places = self.items[target].places if target in self.items else [(code, target) for code in sorted(self.sat)]
        papers = {paper.code: paper for paper in self.exam.papers}
        if self.paper and target in self.items:
            places = [place for place in places if place[0] == self.paper]
            if not places:
                raise InputError(f"paper {self.paper} does not have this item")
        elif self.paper:
            places = [(self.paper, target)]
        if len({repr(papers[code].problem(question)["given"]) for code, question in places}) > 1:
            raise InputError(f"{places[0][1]} differs from paper to paper; name the paper that the answer is for")
        code, question = places[0]
        # A printed paper stays, but an LMS's mix goes if its download is taken back.
        given = papers[code].problem(question)["given"]
        alike = [paper.code for paper in self.exam.papers if paper.problem(question)["given"] == given]
        return alike[-1] if self.record.sitters else code, question
