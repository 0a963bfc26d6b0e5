"""The items for marking on screen give what the printed scheme and the grader give."""

from dataclasses import replace
from fractions import Fraction

import pytest

from generator.answers.bank import Essay
from generator.text import Text
from graders.marking import mark
from graders.on_sheet import marks_for, rubric_of
from graders.registry import type_of
from graders.slips import slips
from tests.answer_types import practised

HALF = Fraction(1, 2)


def marker(items, marks, step=HALF):
    by_name = {item.name: item for item in items}
    return lambda *names: marks_for([by_name[name] for name in names], Fraction(marks), step)


def story():
    return practised("resolution", "medium").asking({"clauses": 6, "proof": 8}, step=HALF)


@pytest.mark.parametrize("name", ["resolution", "translation", "state-space", "unification", "a-star", "fnn"])
def test_a_named_mistake_gives_what_the_scheme_lists(name):
    problem = practised(name, "medium").asking(None, Fraction(12), HALF)
    for part, wrong in slips(problem).items():
        listed = {one.name: slip.score for slip in wrong for one in slip.mistakes if slip.score is not None}
        names = {mistake.name for mistake in problem.kind.mistakes}
        assert {item.name: item.marks for item in rubric_of(problem, part, "en") if item.name in names} == listed


def test_missing_clauses_cost_what_the_grader_takes_off():
    problem = story()
    give, lines = marker(rubric_of(problem, "clauses", "en"), 6), problem.key("en")["clauses"].splitlines()
    for missing in range(1, len(lines)):
        assert give(*["fault"] * missing) == mark(problem, {"clauses": "\n".join(lines[missing:])}).score
    assert give("replaced") == give("fault", "fault") < give("fault")
    assert give(*["replaced"] * 20) == 0 and give() is None


def test_a_proof_earns_its_best_stage_as_from_the_grader():
    problem = story()
    items, key = rubric_of(problem, "proof", "en"), problem.key("en")
    stages = [item for item in items if item.name.startswith("stage-")]
    give, lines = marker(items, 8), key["proof"].splitlines()

    def graded(count):
        return mark(problem, key | {"proof": "\n".join(lines[:count])}).parts["proof"].score

    assert give(stages[0].name) == graded(1) > 0
    assert give("nearly-whole") == graded(len(lines) - 1)
    assert give(*(stage.name for stage in stages)) == stages[-1].marks < 8


def essay(points, marks, step=HALF):
    key = Essay(Text("A model.", "范文。"), tuple(Text(point, point) for point in points))
    return marker(type_of(key).rubric(key, Fraction(marks), step), marks, step), key


def test_an_essays_points_add_their_own_marks():
    give, _ = essay(["a (1 mark)", "b (2 marks)", "c (3 marks)"], 6)
    assert [give("point-1"), give("point-1", "point-3"), give("all-but-2"), give("point-1", "all-but-1")] == [
        1,
        4,
        4,
        6,
    ]


def test_points_too_fine_for_the_step_are_added_before_they_are_rounded_down():
    give, _ = essay(["a (1 mark)", "b (2 marks)", "c (3 marks)"], 2, Fraction(1))
    assert [give("point-1"), give("point-2"), give("point-1", "point-2")] == [0, 0, 1]


@pytest.mark.parametrize("marks", [4, 5, 7])
def test_equal_points_are_counted_on_the_schemes_scale(marks):
    give, key = essay("abc", marks)
    scale = type_of(key).rule(key, Fraction(marks), HALF).scale
    made = [give("point-2"), give("point-1", "point-3"), give("point-1", "point-2", "point-3")]
    assert made == [scale[2], scale[1], marks] and give("makes-2") == scale[1]


def test_an_essay_with_no_points_is_marked_by_shares():
    key = replace(essay("a", 6)[1], rubric=())
    assert [item.marks for item in type_of(key).rubric(key, Fraction(6), HALF)] == [1.5, 3, 4.5]
