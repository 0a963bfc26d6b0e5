"""Draws the problems of every paper."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from random import Random

from examsmith.banks.reading import BankReader
from examsmith.exams.blueprint import Blueprint, Slot
from examsmith.exams.exam import Problems
from generator.drawing import Deck, imprint, seed_of
from generator.errors import InputError
from generator.fields import Model
from generator.kind import DrawPaper, Kind, ProblemsToAvoid
from generator.problem import Problem
from generator.registry import find_kind, read_problem


@contextmanager
def at(slot: Slot) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        # A fault in a bank has its own place.
        raise error if error.place else error.under(*slot.path) from None


class Dealer:
    def __init__(
        self,
        blueprint: Blueprint,
        shelf: BankReader,
        seed: str,
        avoided: Collection[str] = (),
        redrawn: Mapping[str, int] | None = None,
        shared: bool = False,
        practice: bool = False,
    ) -> None:
        """`avoided` holds the imprints of earlier exams' problems. The few papers that are `shared` overlap least.

        A paper for `practice` has nothing that is marked exam_only.
        """
        self._practice = practice
        self._slots, self._shelf, self._seed, self._shared = blueprint.slots(), shelf, seed, shared
        self._avoided, self._redrawn, self._deck = frozenset(avoided), redrawn or {}, Deck(avoided)
        self._wanted: dict[str, Problem | Model] = {}
        self._kinds = {slot.question.kind: find_kind(slot.question.kind) for slot in self._slots}
        self._first: dict[str, Sequence[Model]] = {}
        self._used: set[str] = set()
        self._imprint = cache(imprint)

    def problem_or_options(self, slot: Slot) -> Problem | Model:
        """The teacher's own problem, or the options to draw one with. A bank is read only when it is needed."""
        if slot.id not in self._wanted:
            with at(slot):
                self._wanted[slot.id] = self._read(slot)
        return self._wanted[slot.id]

    def _read(self, slot: Slot) -> Problem | Model:
        question, shelf = slot.question, self._shelf
        if (given := question.given) is None:
            bank = shelf.bank(question.bank) if question.bank else None
            return self._kinds[question.kind].options_at(question.level, question.options, bank)
        if isinstance(given.get("picture"), str):
            given = {**given, "picture": shelf.picture(shelf.folder, given["picture"])}
        problem = read_problem({"kind": question.kind, "given": given})
        if imprint(problem.kind, problem.given) in self._avoided:
            raise InputError("this problem was on an exam that is to be avoided; change it", "given")
        if self._is_withheld(problem.given):
            raise InputError("this question is marked exam_only, so it cannot be practised", "given")
        return problem

    def _is_withheld(self, given: Model) -> bool:
        return self._practice and bool(getattr(given, "exam_only", False))

    def has_dealt(self, imprints: Collection[str]) -> None:
        """Of an exam that is being added to."""
        self._deck.withdraw(imprints)
        self._used.update(imprints if self._shared else ())

    def _together(self, kind: Kind, draw_paper: DrawPaper, code: str, kept: Problems, old: Collection[str]) -> Problems:
        slots = [slot for slot in self._slots if slot.question.kind == kind.name]
        if all(slot.id in kept for slot in slots):
            self._first.setdefault(kind.name, [kept[slot.id].given for slot in slots])
            return {}
        wanted = (kept.get(slot.id) or self.problem_or_options(slot) for slot in slots)
        asked = [one.given if isinstance(one, Problem) else one for one in wanted]

        def is_among(given: Model, imprints: Collection[str]) -> bool:
            return bool(imprints) and self._imprint(kind, given) in imprints

        to_avoid = ProblemsToAvoid(
            lambda given: is_among(given, self._avoided) or is_among(given, old) or self._is_withheld(given),
            lambda given: is_among(given, self._used),
        )
        rng = Random(
            seed_of(self._seed, code, kind.name, *filter(None, (self._redrawn.get(slot.id) for slot in slots)))
        )
        try:
            givens = draw_paper(rng, asked, self._kinds, self._first.get(kind.name, ()), to_avoid)
        except InputError as error:
            avoiding = ", or avoid fewer exams" * bool(self._avoided)
            raise InputError(error.cause + avoiding, *slots[int(error.path[0])].path) from None
        self._first.setdefault(kind.name, givens)
        self._used.update(imprint(kind, given) for given in givens if self._shared)
        drawn = zip(slots, givens, strict=True)
        return {slot.id: Problem.pose(kind, given) for slot, given in drawn if slot.id not in kept}

    def paper(self, code: str, kept: Problems | None = None, old: Collection[str] = ()) -> Problems:
        """The `kept` problems are not drawn again. `old` holds the imprints of those that are being replaced."""
        problems = dict(kept or {})
        for kind in self._kinds.values():
            problems |= self._together(kind, kind.draw_paper, code, problems, old) if kind.draw_paper else {}
        for slot in self._slots:
            question, one = slot.question, problems.pop(slot.id, None) or self.problem_or_options(slot)
            with at(slot):
                if not isinstance(one, Problem):
                    seed = seed_of(self._seed, code, slot.id, self._redrawn.get(slot.id, 0))
                    one = self._deck.deal(self._kinds[question.kind], one, seed, question.parts)
                problems[slot.id] = one.asking(question.parts, question.marks)
        return problems
