"""The promises that every kind keeps, at every level. LONG=1 checks 1,000 problems where a quick run checks fewer."""

import json
import os

import numpy as np
import pytest

import examsmith
from examsmith.documents import formats, pages
from examsmith.documents.pdf import TypstCompiler
from examsmith.documents.text_writer import TextWriter
from generator.answers.numeric import Numbers
from generator.drawing import Deck, seed_of
from generator.kind import attempt, seen_by_grader
from generator.matrices import shape
from generator.registry import all_kinds, find_kind
from graders.marking import mark
from tests.helpers import KINDS, LEVELS, LOGIC, drawn, spec

MANY = 1000 if os.environ.get("LONG") else 120
COMPUTED = [kind for kind in KINDS if kind != "concept"]


def deal(name, level, count):
    kind, deck = find_kind(name), Deck()
    return [deck.deal(kind, kind.options_at(level), seed_of(0, index)) for index in range(count)]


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
    named, mistakes = set(), find_kind(kind).mistakes
    for problem in map(with_every_part, drawn(kind, getattr(spec(kind), "ENOUGH_FOR_EVERY_MISTAKE", 40))):
        for mistake in mistakes:
            wrong = {part: a for part, a in attempt(mistake.solve, problem.given).items() if part in problem.marks}
            if any(problem.answers[part].apart(answer) for part, answer in wrong.items()):
                parts = mark(problem, {part: answer.key("en") for part, answer in wrong.items()}).parts.values()
                assert any(mistake.advice.en in part.feedback.en for part in parts), (mistake.name, problem.data())
                named |= {part.mistake for part in parts}
    assert named >= {mistake.name for mistake in mistakes if mistake.solve is not seen_by_grader}
    assert len(mistakes) >= 4


@pytest.mark.parametrize("other_way", [False, True])
@pytest.mark.parametrize("kind", COMPUTED)
def test_a_student_who_rounds_every_step_gets_full_marks(kind, other_way):
    for problem in map(with_every_part, drawn(kind, MANY)):
        cells = [(x, a) for a in problem.answers.values() if isinstance(a, Numbers) for row in a.cells for x in row]
        if hasattr(spec(kind), "by_hand"):
            data = problem.data()
            answers = problem.key("en") | spec(kind).by_hand(data["given"], other_way)
            verdict = examsmith.check({**data, "answers": answers})
            assert verdict["score"] == verdict["max"], (data, answers, verdict)
        else:
            assert all(cell.places <= answer.decimals for cell, answer in cells), "this kind needs a by_hand student"


def filled(answer, value):
    if isinstance(answer, Numbers):
        return str(np.full(shape(answer.cells), value).tolist())
    return ", ".join(f"{node}={value}" for node in answer.right) if hasattr(answer, "printed") else str(value)


def everything(answer):
    leaves = [name for name, under in getattr(answer, "names", {}).items() if under == (name,)]
    terms = getattr(answer, "vocabulary", ())
    return ", ".join([term.en for term in terms] if isinstance(terms, tuple) else leaves) or ", ".join(leaves)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("kind", COMPUTED)
def test_a_constant_answer_earns_under_a_tenth(kind, level):
    problems = deal(kind, level, 30)
    for guess in (lambda a: filled(a, 0), lambda a: filled(a, 1), lambda a: "none", lambda a: "yes", everything):
        marks = [mark(problem, {part: guess(a) for part, a in problem.answers.items()}).score for problem in problems]
        limit = getattr(spec(kind), "GUESS_LIMIT", 0.1)
        assert sum(marks) < limit * sum(sum(problem.marks.values()) for problem in problems)


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("kind", KINDS)
def test_every_level_and_option_prints_in_every_format(kind, language):
    problems = drawn(kind, 6 + len(spec(kind).OPTIONS))[3:]
    questions = tuple(pages.lay_out_question(with_every_part(p), "1.", None, "solutions", language) for p in problems)
    page = pages.Page("solutions", language, kind, "P1", "", {}, "", (pages.Section("", "", questions),))
    assert TypstCompiler().pdf(formats.typst_source(page)).startswith(b"%PDF")
    for suffix in ("tex", "md", "html"):
        assert all("<<" not in text and "None" not in text for text in formats.text_files(page, suffix).values())
    assert all(TextWriter(language).passage(question.solution).strip() for question in questions)
