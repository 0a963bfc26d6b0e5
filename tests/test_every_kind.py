"""The promises that every kind keeps, at every level. LONG=1 checks 1,000 problems where a quick run checks fewer.

That every kind prints in every format is tested in tests/examsmith/documents/test_formats.py.
"""

import json
import os
from collections import Counter
from functools import cache, partial
from itertools import cycle

import numpy as np
import pytest

import examsmith
from generator.answers.numeric import Numbers
from generator.drawing import Deck, seed_of
from generator.kind import attempt, seen_by_grader
from generator.matrices import flatten, shape
from generator.registry import all_kinds, find_kind
from generator.steps import EXACT, HALVES
from graders.marking import mark
from tests.helpers import KINDS, LEVELS, LOGIC, drawn, spec

MANY = 1000 if os.environ.get("LONG") else 120
# Once a mistake has been named in so many problems, the time goes on the rarer ones.
TRIES_A_MISTAKE = MANY // 6
COMPUTED = [kind for kind in KINDS if kind != "concept"]


@cache
def dealt_so_far(name, level):
    return Deck(), []


def deal(name, level, count):
    """The first problems that a class would be dealt. Dealing is slow, so the tests share them."""
    kind = find_kind(name)
    deck, problems = dealt_so_far(name, level)
    for index in range(len(problems), count):
        problems.append(deck.deal(kind, kind.options_at(level), seed_of(0, index)))
    return problems[:count]


def with_every_part(problem):
    return problem.asking(list(problem.work.parts))


def test_the_suite_knows_every_kind():
    assert {kind.name for kind in all_kinds()} == set(KINDS)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("kind", COMPUTED)
def test_a_level_gives_many_different_problems_of_equal_worth(kind, level):
    problems = deal(kind, level, MANY)
    assert len({json.dumps(problem.data()) for problem in problems}) == MANY
    keys = [json.dumps(problem.key("en")) for problem in problems[:40] if problem.key("en") != {"mgu": "none"}]
    assert len(set(keys)) == len(keys) > 30
    assert len({tuple(problem.marks.items()) for problem in problems}) == 1


@pytest.mark.parametrize("kind", KINDS)
def test_a_stored_problem_has_the_same_key_and_the_key_earns_full_marks(kind):
    for index, problem in enumerate(map(with_every_part, drawn(kind, MANY))):
        language = "zh" if index % 2 else "en"
        key, stored = problem.key(language), json.loads(json.dumps(problem.data()))
        verdict = examsmith.check({**stored, "answers": dict.fromkeys(problem.marks, "Because it is so.") | key})
        for part, marked in verdict["parts"].items():
            assert marked["status"] == ("correct" if part in key else "review"), (stored, part, marked)


@pytest.mark.parametrize("kind", [kind for kind in COMPUTED if kind not in LOGIC])
def test_every_mistake_typed_in_is_named(kind):
    times_named, mistakes = Counter(), find_kind(kind).mistakes
    for problem in map(with_every_part, drawn(kind, getattr(spec(kind), "ENOUGH_FOR_EVERY_MISTAKE", 40))):
        for mistake in mistakes:
            if times_named[mistake.name] >= TRIES_A_MISTAKE:
                continue
            answers = attempt(mistake.solve, problem.given)
            wrong = {part: answer for part, answer in answers.items() if part in problem.marks}
            if any(problem.answers[part].apart(answer) for part, answer in wrong.items()):
                parts = mark(problem, {part: answer.key("en") for part, answer in wrong.items()}).parts.values()
                assert any(mistake.advice.en in part.feedback.en for part in parts), (mistake.name, problem.data())
                times_named.update({part.mistake for part in parts})
    assert times_named.keys() >= {mistake.name for mistake in mistakes if mistake.solve is not seen_by_grader}
    assert len(mistakes) >= 4


@pytest.mark.parametrize("kind", COMPUTED)
def test_a_student_who_rounds_every_step_gets_full_marks(kind):
    for problem in map(with_every_part, drawn(kind, MANY)):
        if not hasattr(spec(kind), "by_hand"):
            numbers = [answer for answer in problem.answers.values() if isinstance(answer, Numbers)]
            is_exact = all(cell.places <= answer.decimals for answer in numbers for cell in flatten(answer.cells))
            assert is_exact, "this kind needs a by_hand student"
            continue
        data = problem.data()
        one_way, other_way = (spec(kind).by_hand(data["given"], other_way) for other_way in (False, True))
        for rounded in [one_way] if one_way == other_way else [one_way, other_way]:
            verdict = examsmith.check({**data, "answers": problem.key("en") | rounded})
            assert verdict["score"] == verdict["max"], (data, rounded, verdict)


def filled_with(value, answer):
    """The guess that has this value in every cell, or at every node."""
    if isinstance(answer, Numbers):
        return str(np.full(shape(answer.cells), value).tolist())
    if hasattr(answer, "printed"):
        return ", ".join(f"{node}={value}" for node in answer.right)
    return str(value)


def every_choice(answer):
    """The guess that lists every term, or every leaf."""
    terms = getattr(answer, "vocabulary", ())
    if terms and isinstance(terms, tuple):
        return ", ".join(term.en for term in terms)
    return ", ".join(name for name, leaves in getattr(answer, "names", {}).items() if leaves == (name,))


def test_the_guesses_fit_the_answers():
    """They look for attributes by name, and would turn harmless unnoticed if one were renamed."""
    tree = with_every_part(drawn("alpha-beta", 1)[0]).answers
    assert filled_with(0, tree["nodes"]).startswith("A=0, ")
    assert set(every_choice(tree["pruned"]).split(", ")) > set(tree["pruned"].members)
    assert any(map(every_choice, with_every_part(drawn("knowledge-graph", 1)[0]).answers.values()))


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("kind", COMPUTED)
def test_a_constant_answer_earns_under_a_tenth(kind, level):
    # Half are marked in exact shares, and half in steps.
    problems = [problem.asking(step=step) for problem, step in zip(deal(kind, level, 30), cycle((EXACT, HALVES)))]
    limit = getattr(spec(kind), "GUESS_LIMIT", 0.1) * sum(problem.total for problem in problems)
    for guess in (partial(filled_with, 0), partial(filled_with, 1), lambda _: "none", lambda _: "yes", every_choice):
        scores = [
            mark(problem, {part: guess(answer) for part, answer in problem.answers.items()}).score
            for problem in problems
        ]
        assert sum(scores) < limit
