"""Draws problems that are worth asking, and keeps them from repeating."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from itertools import islice
from random import Random
from typing import TypeVar

from generator.errors import InputError, NotApplicable
from generator.fields import Model
from generator.kind import Kind
from generator.mistakes import parts_showing
from generator.plug_in_errors import blaming_plug_ins
from generator.problem import Problem
from generator.text import Text
from generator.without_calculator import without_calculator

T = TypeVar("T")

# How many candidates are drawn before the options are taken to allow no good problem.
_TRIES = 20_000
# After this many repeated answers in a row, the question is taken to have run out of new ones.
_PATIENCE = 30
_MOST_DRAWS_A_DEAL = 10 * _PATIENCE
_IMPRINT_LENGTH = 16


def seed_of(*names: object) -> int:
    """Make a seed from some names. It is the same on every machine and in every version of Python."""
    return int.from_bytes(sha256(json.dumps([str(name) for name in names]).encode()).digest())


def imprint(kind: Kind, given: Model) -> str:
    """Return a short fingerprint of a problem, which is the same for two problems that count as one."""
    return f"{seed_of(kind.name, given.identity()):064x}"[:_IMPRINT_LENGTH]


def is_diagnostic(problem: Problem) -> bool:
    """Tell whether at least two of the named mistakes give an answer well apart from the key."""
    if any(answer.replayed for answer in problem.answers.values()):
        return True
    needed = min(2, len(problem.kind.mistakes))
    showing = (mistake for mistake in problem.kind.mistakes if any(parts_showing(mistake, problem)))
    return len(list(islice(showing, needed))) == needed


def first_fit(name: str, candidate: Callable[[], T], tries: int = _TRIES) -> T:
    """Call `candidate` until it does not raise NotApplicable, and return what it gives. `name` is the kind's."""
    for _ in range(tries):
        with suppress(NotApplicable):
            return candidate()
    raise InputError(
        Text(
            f"no {name} problem with these options is worth asking (workable by hand, an answer that cannot be "
            "guessed, mistakes that show); change an option, or type the problem in as 'given'",
            f"按这些选项出不了合适的 {name} 题（要能手算、猜不出答案、能区分常见错误）；"
            f"请调整选项，或在“given”下自拟题目",
        ),
        "options",
    )


def draw_problem(kind: Kind, options: Model, rng: Random, calculator: bool = True) -> Problem:
    """Draw a problem that the kind finds worth asking, that cannot be guessed, and on which mistakes show."""
    draw = kind.draw if calculator else kind.draw_by_hand

    def candidate() -> Problem:
        problem = Problem.pose(kind, draw(rng, options))
        if not kind.worth_asking(problem.given, problem.work):
            raise NotApplicable
        if any(answer.is_trivial() for answer in problem.answers.values()) or not is_diagnostic(problem):
            raise NotApplicable
        return problem

    with blaming_plug_ins():
        return first_fit(kind.name, candidate)


def _draw_without_calculator(kind: Kind, options: Model, rng: Random, parts: object) -> Problem:
    """Draw a problem whose `parts` can be worked on paper, with the reference values for them."""
    refusals = 0
    while True:
        problem = draw_problem(kind, options, rng, calculator=False)
        asked = problem.asking(parts)
        try:
            return replace(problem, reference=without_calculator(asked).reference)
        except InputError as refusal:
            refusals += 1
            if refusals == _PATIENCE:
                raise refusal.under("options") from None


class _DealtKeys:
    """The keys that one question has had so far."""

    def __init__(self) -> None:
        self.keys: set[int] = set()
        """A hash of each whole key."""
        self.common: Counter[str] = Counter()
        """How often each answer has come up in the parts that have few possible keys."""

    def add_if_fresh(self, problem: Problem) -> bool:
        """Record the problem's key and return True, unless the question has had that key too often."""
        texts = problem.key("en")
        has_part_without_key = len(texts) < len(problem.marks)
        if has_part_without_key or any(answer.is_stock() for answer in problem.answers.values()):
            return True
        # If each of a few possible moves were dealt once, the others' keys would give the last away.
        if all(answer.guessable for answer in problem.answers.values()):
            return True
        key = seed_of(texts)
        common = [texts[part] for part, answer in problem.answers.items() if answer.has_few_keys]
        # A small tree has few pruned sets, and left to chance the likeliest would serve half of a class.
        if key in self.keys or any(self.common[text] > self.common.total() / 3 for text in common):
            return False
        self.keys.add(key)
        self.common.update(common)
        return True


class Deck:
    """Deals problems so that none comes twice, and no answer does until the question has run out of new ones."""

    def __init__(self, without: Iterable[str] = (), calculator: bool = True) -> None:
        self._calculator = calculator
        self._imprints = set(without)
        self._dealt: defaultdict[int, _DealtKeys] = defaultdict(_DealtKeys)

    def withdraw(self, imprints: Iterable[str]) -> None:
        """Keep the problems with these imprints from being dealt."""
        self._imprints.update(imprints)

    def deal(self, kind: Kind, options: Model, seed: int, parts: object = None) -> Problem:
        """Draw the next problem of a question. `parts` says which of its parts are asked."""
        rng, question = Random(seed), seed_of(kind.name, options.data(), parts)
        for tries in range(_MOST_DRAWS_A_DEAL):
            if tries == _PATIENCE:
                self._dealt.pop(question, None)
            if self._calculator:
                problem = draw_problem(kind, options, rng)
            else:
                problem = _draw_without_calculator(kind, options, rng, parts)
            its_imprint = imprint(kind, problem.given)
            if its_imprint not in self._imprints and self._dealt[question].add_if_fresh(problem.asking(parts)):
                self._imprints.add(its_imprint)
                return problem
        raise InputError(
            Text(
                f"these options allow too few different {kind.name} problems for so many papers",
                f"按这些选项能生成的不同 {kind.name} 题太少，不够这么多份试卷使用",
            ),
            "options",
        )
