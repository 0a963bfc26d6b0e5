"""Every kind at every level, on the answer sheet."""

import pytest

from examsmith.practice.catalogue import catalogue
from generator.mistakes import mistaken_answers
from graders.marking import mark
from graders.on_sheet import filled_with, form_of, text_of
from tests.answer_types import practised

LEVELS = [(name, level) for name, topic in catalogue(None).items() if not topic.items for level in topic.levels]
each_level = pytest.mark.parametrize(("name", "level"), LEVELS)


def through_the_sheet(problem, answers):
    """The answers as text: by way of the sheet where they fit its spots, and else as typed."""
    filled = {part: filled_with(problem, part, answer) for part, answer in answers.items()}
    return {
        part: answers[part].key("en") if spots is None else text_of(problem, part, spots)
        for part, spots in filled.items()
    }


@each_level
def test_the_key_fits_and_earns_full_marks(name, level):
    problem = practised(name, level)
    for part, key in problem.answers.items():
        assert (filled_with(problem, part, key) is None) == form_of(problem, part, "en").is_area
    assert mark(problem, through_the_sheet(problem, problem.answers)) == mark(problem, problem.key("en"))


@each_level
def test_a_mistake_gets_the_same_verdict_as_when_typed(name, level):
    problem = practised(name, level)
    for mistake in problem.kind.mistakes:
        wrong = mistaken_answers(mistake, problem)
        typed, written = {part: answer.key("en") for part, answer in wrong.items()}, through_the_sheet(problem, wrong)
        if written != typed:
            assert outcome(problem, written) == outcome(problem, typed), mistake.name


def outcome(problem, answers):
    return {part: (one.status, one.score, one.mistake) for part, one in mark(problem, answers).parts.items()}
