"""A small run of the simulation that benchmarks/copying.py makes in full."""

from itertools import cycle, islice
from random import Random

import pytest

from examsmith.grading.text_match import distance
from tests.copying import Hall, Question

# On these a slip or a guess lands on another key most easily.
SHORT = [
    Question("attention", "easy", 0),
    Question("and-or", "easy", -1),
    Question("rnn", "easy", -1),
    Question("semantic-network", "easy", 0),
    Question("a-star", "easy", 0),
    Question("pooling", "easy"),
]
WHOLE = ["cnn-shapes", "clause-form", "knowledge-graph", "semantic-network", "translation", "softmax", "convolution"]


def test_at_most_one_honest_student_in_a_thousand_is_flagged():
    rng, flagged = Random(1), 0
    for papers in (2, 3, 4, 8, 30):
        hall = Hall(SHORT, papers, rng, in_stock=30)
        for code in islice(cycle(hall.papers), 200):
            flagged += bool(hall.flagged(code, hall.honest_script(code, rng)))
    assert flagged <= 1


@pytest.mark.parametrize("kind", WHOLE)
def test_a_whole_question_is_found_in_her_own_notation_and_either_language(kind):
    rng = Random(1)
    hall = Hall([Question(kind, "medium")], 6, rng, in_stock=6)
    assert all(hall.flagged(code, {"q0": hall.copy(code, "q0", rng)}) for code in hall.papers)


def test_short_answers_count_once_several_fit_one_paper():
    hall = Hall(SHORT[:3], 2, Random(1), in_stock=30)
    script = {name: problem.key("en") for name, problem in hall.papers["P1"].items()}
    assert hall.flagged("P0", {"q1": script["q1"]}) == {}
    assert hall.flagged("P0", script) == dict.fromkeys(script, "P1")


@pytest.mark.parametrize(
    ("written", "key", "apart"),
    [
        ("h = (-2，2，0)^T", "[-1, 2, 0]", 1),
        ("0.7311", "0.731", 0),
        ("-0.731", "0.731", 1),
        ("0.269", "0.731", 3),
        ("62x62x6", "38x38x6", 4),
        ("σ = {x/a, y/b}", "{b/y, c/x}", 2),
    ],
)
def test_distance_counts_what_differs_and_not_how_it_is_written(written, key, apart):
    assert distance(written, key) == apart
