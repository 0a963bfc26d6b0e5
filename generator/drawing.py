"""Draws problems that are worth asking, and keeps them from repeating."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from hashlib import sha256
from itertools import islice
from random import Random
from typing import TypeVar

from generator.answers.answer import Answer
from generator.answers.numeric import Numbers
from generator.answers.selection import Subset
from generator.errors import InputError, NotApplicable
from generator.fields import Model
from generator.kind import Kind, Mistake, attempt, in_effect
from generator.matrices import flatten
from generator.plug_in_errors import blaming_plug_ins
from generator.problem import Problem

T = TypeVar("T")

_TRIES = 20_000
# After this many repeated answers in a row, the question is taken to have run out of new ones.
_PATIENCE = 30


def seed_of(*names: object) -> int:
    return int.from_bytes(sha256(json.dumps([str(name) for name in names]).encode()).digest())


def imprint(kind: Kind, given: Model) -> str:
    """The same for two problems that count as one."""
    return f"{seed_of(kind.name, given.identity()):064x}"[:16]


def _shows(mistake: Mistake, problem: Problem) -> bool:
    if in_effect(mistake.solve, problem.given) is problem.kind.solve:
        return False
    wrong = attempt(mistake.solve, problem.given)
    return any(answer.apart(wrong[name]) for name, answer in problem.answers.items() if name in wrong)


def is_diagnostic(problem: Problem) -> bool:
    """Whether at least two mistakes give an answer well apart from the key."""
    if any(answer.replayed for answer in problem.answers.values()):
        return True
    needed = min(2, len(problem.kind.mistakes))
    shown = (mistake for mistake in problem.kind.mistakes if _shows(mistake, problem))
    return len(list(islice(shown, needed))) == needed


def _can_be_guessed(answer: Answer) -> bool:
    if not isinstance(answer, Numbers):
        return False
    cells = flatten(answer.cells)
    dull = all(min(abs(cell), abs(cell - 1)) <= 2 * answer.unit * (cell.places > answer.decimals) for cell in cells)
    return dull or (len(cells) > 1 and len(set(cells)) == 1)


def first_fit(name: str, candidate: Callable[[], T], tries: int = _TRIES) -> T:
    """Call until it does not raise NotApplicable. `name` is the kind's."""
    for _ in range(tries):
        with suppress(NotApplicable):
            return candidate()
    raise InputError(
        f"no {name} problem with these options is worth asking (workable by hand, an answer that cannot be guessed, "
        "mistakes that show); change an option, or type the problem in as 'given'",
        "options",
    )


def draw_problem(kind: Kind, options: Model, rng: Random) -> Problem:
    def candidate() -> Problem:
        problem = Problem.pose(kind, kind.draw(rng, options))
        guessed = map(_can_be_guessed, problem.answers.values())
        if not kind.worth_asking(problem.given, problem.work) or any(guessed) or not is_diagnostic(problem):
            raise NotApplicable
        return problem

    with blaming_plug_ins():
        return first_fit(kind.name, candidate)


class _Dealt:
    """The answers that one question has had so far."""

    def __init__(self) -> None:
        self.keys: set[int] = set()
        self.sets: Counter[tuple[str, ...]] = Counter()

    def add_if_fresh(self, problem: Problem) -> bool:
        texts = problem.key("en")
        if any(answer.is_stock() for answer in problem.answers.values()) or len(texts) < len(problem.marks):
            return True
        # If each of a few possible moves were dealt once, the others' keys would give the last away.
        if all(answer.guessable for answer in problem.answers.values()):
            return True
        key = seed_of(texts)
        sets = [answer.members for answer in problem.answers.values() if isinstance(answer, Subset)]
        # A small tree has few pruned sets, and left to chance the likeliest would serve half of a class.
        if key in self.keys or any(self.sets[members] > self.sets.total() / 3 for members in sets):
            return False
        self.keys.add(key)
        self.sets.update(sets)
        return True


class Deck:
    """Deals problems so that none comes twice, and no answer does until the question has run out of new ones."""

    def __init__(self, without: Iterable[str] = ()) -> None:
        self._givens = set(without)
        self._dealt: defaultdict[int, _Dealt] = defaultdict(_Dealt)

    def withdraw(self, imprints: Iterable[str]) -> None:
        self._givens.update(imprints)

    def deal(self, kind: Kind, options: Model, seed: int, parts: object = None) -> Problem:
        rng, question = Random(seed), seed_of(kind.name, options.data(), parts)
        for tries in range(10 * _PATIENCE):
            if tries == _PATIENCE:
                self._dealt.pop(question, None)
            problem = draw_problem(kind, options, rng)
            given = imprint(kind, problem.given)
            if given not in self._givens and self._dealt[question].add_if_fresh(problem.asking(parts)):
                self._givens.add(given)
                return problem
        raise InputError(f"these options allow too few different {kind.name} problems for so many papers", "options")
