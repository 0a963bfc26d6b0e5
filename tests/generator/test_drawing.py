from collections import Counter
from fractions import Fraction
from functools import partial

import pytest

from generator import drawing
from generator.drawing import Deck, seed_of
from generator.errors import InputError
from generator.kind import attempt
from generator.matrices import flatten
from generator.registry import find_kind
from generator.steps import share_out_marks
from tests.helpers import LEVELS, NUMERIC, drawn


def deal(name, level, count, seed=0, **options):
    kind, deck = find_kind(name), Deck()
    return [deck.deal(kind, kind.options_at(level, options), seed_of(seed, index)) for index in range(count)]


@pytest.mark.parametrize("level", LEVELS)
def test_trees_take_the_same_work_and_no_pruned_set_serves_most_of_a_class(level):
    for seed in range(5):
        pruned = Counter(problem.answers["pruned"].members for problem in deal("alpha-beta", level, 40, seed))
        assert max(pruned.values()) <= 15
        assert 0 < min(map(len, pruned)) >= max(map(len, pruned)) - 1


@pytest.mark.parametrize("kind", [*NUMERIC, "alpha-beta", "translation", "clause-form"])
def test_two_mistakes_show_in_every_problem(kind):
    for problem in drawn(kind, 100):
        wrong = (attempt(mistake.solve, problem.given) for mistake in problem.kind.mistakes)
        keys = [{part: answers[part].key("en") for part in problem.marks if part in answers} for answers in wrong]
        assert sum(any(problem.key("en")[part] != text for part, text in key.items()) for key in keys) >= 2


def test_scores_can_be_worked_by_hand_and_weights_are_not_uniform():
    for problem in drawn("attention", 200):
        assert all(abs(score) <= 4 for score in flatten(problem.answers["scores"].cells))
        assert all(len(set(row)) > 1 for row in problem.answers["weights"].cells)


def test_relu_clips_something_but_not_everything():
    for problem in deal("fnn", "easy", 100):
        assert 0 < flatten(problem.answers["a1"].cells).count(0) < 3


def test_options_that_allow_no_problem_say_so(monkeypatch):
    monkeypatch.setattr(drawing, "first_fit", partial(drawing.first_fit, tries=200))
    with pytest.raises(InputError, match="no pooling problem with these options is worth asking"):
        deal("pooling", "easy", 1, size=1, window=1)


def test_options_that_allow_too_few_problems_say_so():
    with pytest.raises(InputError, match="too few different fnn problems"):
        deal("fnn", "easy", 500, sizes=[1, 1])


@pytest.mark.parametrize(
    ("total", "weights", "shares"),
    [
        ("10", (2, 1, 2, 1), ["7/2", "3/2", "7/2", "3/2"]),
        ("1", (1, 19), ["1/2", "1/2"]),
        ("1", (1, 1, 2), ["1/5", "3/10", "1/2"]),
    ],
)
def test_marks_are_divided_in_halves_where_they_can_be(total, weights, shares):
    assert list(map(str, share_out_marks(Fraction(total), tuple(map(Fraction, weights))))) == shares
