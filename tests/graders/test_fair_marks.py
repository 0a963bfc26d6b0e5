"""Tolerance, ranges, invented work, and solvers that fail."""

from dataclasses import replace
from fractions import Fraction

import pytest

import examsmith
from examsmith.grading.automatic_marks import mark_question
from examsmith.grading.entries import Script
from generator.kind import Mistake
from generator.problem import Problem
from generator.real import Real, exp, sqrt
from generator.registry import read_problem
from generator.text import Text
from graders.marking import mark
from tests.helpers import marked, statuses


def sigmoid(z, text, decimals=3, marks=1):
    given = {"input": [z], "layers": [{"weights": [[1]], "activation": "sigmoid"}], "decimals": decimals}
    return examsmith.check({"kind": "fnn", "given": given, "parts": {"a1": marks}, "answers": {"a1": text}})["score"]


def test_a_value_outside_the_functions_range_is_wrong_however_near():
    assert [sigmoid(-8, text) for text in ("0.000", "0.001", "-0.001")] == [1, 1, 0]
    assert [sigmoid(8, text) for text in ("1", "1.001")] == [1, 0]


def test_at_one_place_the_tolerance_is_one_unit():
    assert [sigmoid(1, text, decimals=1) for text in ("0.6", "0.7", "0.8", "0.9")] == [0, 1, 1, 0]


def test_one_place_too_few_costs_half_a_mark_but_never_the_last():
    assert [sigmoid(3, "0.95", marks=marks) for marks in (3, 1, 0.5)] == [2.5, 0.5, 0.5]
    assert [sigmoid(3, text) for text in ("0.950", "0.96", "1.0", "0.9")] == [0, 0, 0, 0]


def test_an_empty_cell_costs_once():
    given = {"input": [1, 2], "layers": [{"weights": [[1, 1], [2, 3]], "activation": "relu"}, {"weights": [[2, 1]]}]}
    assert statuses("fnn", given, z1="[4, ?]", a1="4, 8", z2="16") == {"z1": "wrong", "a1": "carried", "z2": "carried"}


BLOCK = {
    "input": [[4, 1, -1], [-2, 0, 3], [2, 5, -3]],
    "filters": [{"kernel": [[1, 2], [-2, 1]], "bias": 1}, {"kernel": [[-2, 0], [1, 1]], "bias": 2}],
    "pool": {"window": 2},
}


def block(first, second):
    answers = {}
    for number, z in enumerate((first, second), start=1):
        a = [[max(0, cell) for cell in row] for row in z]
        answers |= {f"z{number}": str(z), f"a{number}": str(a), f"y{number}": str(max(map(max, a)))}
    return examsmith.check({"kind": "conv-pool", "given": BLOCK, "answers": answers})


def test_work_on_invented_maps_earns_a_quarter_and_less_than_honest_work_without_the_bias():
    assert block([[11, 3], [0, -6]], [[-8, 3], [13, 4]])["score"] == 16
    invented = block([[21, -17], [30, 19]], [[25, 16], [-14, 22]])
    assert invented["score"] == 4
    assert "a quarter" in invented["parts"]["y2"]["feedback"]
    assert block([[10, 2], [-1, -7]], [[-10, 1], [11, 2]])["score"] == 8


def test_a_named_mistake_with_a_slip_is_not_invented_and_an_honest_filter_is_not_capped():
    assert block([[10, 2], [-1, -9]], [[-10, 1], [12, 2]])["score"] == 8
    assert block([[21, -17], [30, 19]], [[-8, 3], [15, 4]])["score"] == 4 + 3 + 4


def _fails_oddly(x):
    return [Real(1)][int(x.value) - 49] + 6


@pytest.mark.parametrize(("function", "typed"), [(sqrt, "-7"), (_fails_oddly, "-7"), (exp, "99999999")])
def test_a_solver_that_fails_on_a_students_value_sends_only_what_differs_to_review(function, typed):
    def solve(given, work):
        work.part("root", function(work.part("square", Real(49))))

    def mistaken(given, work):
        work.part("root", function(work.part("square", Real(49))) + 5)

    usual = read_problem({"kind": "pooling", "given": {"input": [[1]], "window": 1}})
    kind = replace(usual.kind, solve=solve, mistakes=(Mistake("five-more", mistaken, Text("No.", "不对。")),))
    problem = Problem.pose(kind, usual.given)
    for root, status in ((problem.key("en")["root"], "correct"), ("3", "review"), ("", "blank")):
        parts = mark(problem, {"square": typed, "root": root}).parts
        assert (parts["square"].status, parts["root"].status) == ("wrong", status)


@pytest.mark.parametrize("cell", ["48000", "46024"])
def test_a_wrong_count_is_no_date(cell):
    problem = read_problem(
        {"kind": "cnn-shapes", "given": {"input": [20, 20, 1], "layers": [{"type": "fc", "units": 120}]}}
    )
    verdict = mark_question("q", problem, Script({"q.params1": cell})).parts["params1"]
    assert (verdict.status, verdict.score) == ("wrong", Fraction(0))


@pytest.mark.parametrize(
    "given",
    [
        {"clauses": ["P(g(b))", "¬P(y) ∨ G(y)", "¬G(g(b))"]},
        {"premises": ["∀x∃y F(x,y)", "∀x∀y(F(x,y) → G(y))"], "goal": "∃z G(z)"},
        {"premises": ["∀x Q(g(x))"], "goal": "∃y Q(y)", "extract": True},
    ],
)
def test_the_key_is_right_where_a_function_and_a_predicate_differ_in_case_or_the_answer_has_a_variable(given):
    key = examsmith.solve({"kind": "resolution", "given": given})["key"]
    assert set(statuses("resolution", given, **key).values()) == {"correct"}


def test_a_conclusion_starts_from_its_own_factor():
    given = {"rules": ["IF A THEN H (0.8)"], "evidence": {"A": 0.5, "H": 0.5}}
    assert marked("production-rules", given, cf1="0.7")["cf1"]["status"] == "correct"
    assert marked("production-rules", given, cf1="0.4")["cf1"]["status"] == "wrong"


def test_sixteen_dimensions_can_be_encoded():
    key = examsmith.solve({"kind": "positional-encoding", "given": {"positions": [1], "dimension": 16}})["key"]
    assert key["encoding"].startswith("[0.841, 0.540, 0.311, 0.950,") and key["encoding"].count(",") == 15


def test_a_chance_hit_does_not_make_an_invented_map_honest():
    given = {
        "input": [[4, 1, -1], [-2, 0, 3], [2, 5, -3]],
        "filters": [{"kernel": [[2]], "bias": 1}],
        "pool": {"window": 2, "stride": 1},
    }
    z = [[9, 12, 17], [14, -20, 15], [-11, 13, 18]]
    answers = {"z1": str(z), "a1": "9 12 17; 14 0 15; 0 13 18", "y1": "14 17; 14 18"}
    parts = marked("conv-pool", given, **answers)
    assert parts["a1"]["score"] + parts["y1"]["score"] == 13 / 4
