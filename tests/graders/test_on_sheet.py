"""Every kind at every level, on the answer sheet."""

from dataclasses import replace
from functools import cache

import pytest

from examsmith.practice.catalogue import catalogue
from generator.mistakes import mistaken_answers
from generator.problem import Problem
from generator.registry import read_problem
from graders.marking import mark
from graders.on_sheet import expected_in, filled_with, form_of, text_of
from graders.reading.parsing import Undecided
from tests.answer_types import from_the_bank, practised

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


@each_level
def test_the_papers_of_a_question_have_the_same_cells_and_as_many_ticks(name, level):
    problems = [practised(name, level, seed) for seed in "abc"]
    for part in set.intersection(*(set(problem.marks) for problem in problems)):
        forms = [form_of(problem, part, "en") for problem in problems]
        if not all(form.is_area for form in forms):
            assert len({tuple(replace(spot, value="", label="") for spot in form.spots) for form in forms}) == 1, part


@each_level
def test_every_expected_spelling_is_right_or_carried(name, level):
    problem = practised(name, level)
    scripts = [problem.answers, *(mistaken_answers(mistake, problem) for mistake in problem.kind.mistakes[:2])]
    for answers in scripts:
        typed = {part: answer.key("en") for part, answer in answers.items()}
        verdicts = mark(problem, typed).parts
        for part, answer in answers.items():
            expected = expected_in(problem, part, typed)
            if not expected:
                continue
            # The first spelling is the key's, and the last is of what follows from the student's answers.
            for choice in (0, -1):
                filled = dict(filled_with(problem, part, problem.answers[part]))
                filled |= {at: spellings[choice] for at, spellings in expected.items()}
                verdict = mark(problem, typed | {part: text_of(problem, part, filled)}).parts[part]
                assert verdict.status in ("correct", "carried") or "a quarter" in verdict.feedback.en, (part, filled)
            if verdicts[part].status == "correct" and answers is problem.answers:
                written = filled_with(problem, part, answer)
                assert all(written[at] in spellings for at, spellings in expected.items())


def test_what_follows_from_a_slip_is_expected_beside_the_key():
    layers = [{"weights": [[1, 2], [-1, 1]], "bias": [0, 0], "activation": "sigmoid"}]
    problem = read_problem({"kind": "fnn", "given": {"input": [1, 1], "layers": layers}})
    assert expected_in(problem, "a1", {})[1, 1] == ("0.953", "0.9530", ".953", ".9530")
    expected = expected_in(problem, "a1", {"z1": "[2, 0]"})
    assert {"0.953", "0.881"} < set(expected[1, 1]) and {"0.5", ".5", "0.500"} < set(expected[1, 2])
    assert expected_in(problem, "z1", {"a1": "[0.2, 0.3]"}) == {(1, 1): ("3",), (1, 2): ("0",)}


@cache
def pooling(stride=2):
    cells = [[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12], [13, 14, 15, 16]]
    return read_problem({"kind": "pooling", "given": {"input": cells, "window": 2, "stride": stride}})


def test_a_grid_says_nothing_of_the_size_that_must_be_found():
    assert pooling(1).key("en") != pooling(2).key("en")
    assert form_of(pooling(1), "output", "en") == form_of(pooling(2), "output", "en")


def test_an_array_too_large_for_the_page_gets_an_area():
    cells = [list(range(row, row + 20)) for row in range(20)]
    problem = read_problem({"kind": "pooling", "given": {"input": cells, "window": 2, "stride": 1}})
    assert form_of(problem, "output", "en").is_area
    with pytest.raises(Undecided, match="now answered in words"):
        text_of(problem, "output", {(1, 1): "3"})


POOLED = {(1, 1): "6", (1, 2): "8", (2, 1): "14", (2, 2): "16"}


@pytest.mark.parametrize(
    ("entry", "written"),
    [
        ("1/2", "1/2"),
        ("e / (1+e)", "e/(1+e)"),
        ("0,5", "0.5"),
        ("-inf", "-inf"),
        ("≈０．５", "0.5"),
        ("1/2 = 0.5", "0.5"),
        (" ", "?"),
    ],
)
def test_whatever_is_typed_in_a_cell_stays_one_cell(entry, written):
    assert text_of(pooling(), "output", POOLED | {(1, 2): entry}) == f"[[6, {written}], [14, 16]]"


@pytest.mark.parametrize(
    "filled",
    [
        POOLED | {(1, 2): "(1, 2)"},
        POOLED | {(1, 2): "1 2"},
        POOLED | {(3, 1): "7"},
        POOLED | {(5, 5): "7"},
        {(row + 1, column + 1): entry for (row, column), entry in POOLED.items()},
    ],
)
def test_a_grid_that_is_no_one_array_goes_to_a_person(filled):
    with pytest.raises(Undecided):
        text_of(pooling(), "output", filled)


def test_a_hole_in_a_grid_costs_only_its_cell():
    holed = {at: entry for at, entry in POOLED.items() if at != (2, 1)}
    assert mark(pooling(), {"output": text_of(pooling(), "output", holed)}).score == pooling().total * 3 / 4


def test_the_nodes_of_a_tree_take_a_tick_or_a_written_sign():
    tree = practised("alpha-beta")
    filled = {(1, 3): "4", (2, 1): "B≤", (2, 3): "-0,5", (3, 3): ">= 2"}
    assert text_of(tree, "nodes", filled) == "A=4, B≤-0.5, C>=2"
    for unclear in ({(2, 1): "B≤"}, {(2, 1): "B≤", (2, 2): "B≥", (2, 3): "1"}, {(2, 3): "1, C=2"}):
        with pytest.raises(Undecided):
            text_of(tree, "nodes", unclear)


def test_no_pruned_leaf_is_a_tick_of_its_own():
    tree = practised("alpha-beta")
    form = form_of(tree, "pruned", "zh")
    first, *_, none = form.spots
    assert form.arrangement == "under-leaves" and (none.value, none.label) == ("none", "无")
    assert mark(tree, {"pruned": text_of(tree, "pruned", {(1, none.column): "none"})}).parts["pruned"].status == "wrong"
    with pytest.raises(Undecided, match="is ticked, and so is"):
        text_of(tree, "pruned", {(1, 1): first.value, (1, none.column): "none"})


@pytest.mark.parametrize(
    ("answer_type", "status"), [("Letters", "wrong"), ("Decision", "review"), ("Matching", "review")]
)
def test_two_ticks_where_one_is_wanted_earn_nothing_by_themselves(answer_type, status):
    problem = from_the_bank(answer_type)
    (part,) = problem.marks
    filled = {(1, spot.column): spot.value for spot in form_of(problem, part, "en").spots if spot.row == 1}
    assert mark(problem, {part: text_of(problem, part, filled)}).parts[part].status == status


def test_every_question_of_the_bank_earns_full_marks_from_the_sheet():
    problems = [Problem.pose(topic.kind, item) for topic in catalogue(None).values() for item in topic.items]
    with_cells = [
        one for one in problems if any(form_of(one, part, "en").spots[0].type == "number" for part in one.marks)
    ]
    assert with_cells
    for problem in problems:
        if all(key.has_key() for key in problem.answers.values()):
            assert mark(problem, through_the_sheet(problem, problem.answers)).score == problem.total
