from fractions import Fraction

import pytest

from generator.errors import InputError
from generator.registry import read_problem

GRID = [[1, 2], [3, 4]]


def nested(depth):
    return [nested(depth - 1)] if depth else 1


@pytest.mark.parametrize(
    ("kind", "given", "message"),
    [
        ("poolng", {}, "did you mean 'pooling'"),
        ("pooling", {"input": GRID, "windw": 2}, "given > windw: unknown name 'windw'; did you mean 'window'"),
        ("pooling", {"input": GRID}, "'window' is missing"),
        ("pooling", {"input": [[1, 2], [3]], "window": 1}, "input #2: this row has 1 entries"),
        ("pooling", {"input": [[1, "x"]], "window": 1}, "input #1 #2: 'x' is not a number"),
        ("pooling", {"input": [[float("nan")]], "window": 1}, "'nan' is not a number"),
        ("pooling", {"input": GRID, "window": 3}, "spans 3 × 3 cells"),
        ("pooling", {"input": GRID, "window": 2, "mode": "avrage"}, "did you mean 'average'"),
        ("pooling", {"input": GRID, "window": 2, "stride": 0}, "stride"),
        ("pooling", {"input": [[1] * 1000], "window": 1}, "the limit is 32"),
        ("convolution", {"input": [GRID, GRID], "kernel": GRID}, "it has 1 channel"),
        ("convolution", {"input": [], "kernel": GRID}, "input: needs at least 1"),
        ("fnn", {"input": [1, 2, 3], "layers": [{"weights": GRID}]}, "layers #1 > weights: .* needs 3 weights"),
        ("attention", {"q": GRID, "k": GRID}, "'v' is missing"),
        ("attention", {"q": GRID, "k": GRID, "v": GRID, "query": 3}, "there is no token 3"),
        ("alpha-beta", {"tree": [[1], []]}, "tree #2: a node needs at least one child"),
        ("alpha-beta", {"tree": nested(200)}, "limit of 400 nodes and 12 levels"),
    ],
)
def test_a_bad_problem_is_told_its_place_and_cause(kind, given, message):
    with pytest.raises(InputError, match=message):
        read_problem({"kind": kind, "given": given})


def test_parts_choose_what_is_asked_and_what_it_is_worth():
    tree = {"kind": "alpha-beta", "given": {"tree": GRID}}
    assert read_problem({**tree, "parts": {"pruned": 1.5, "value": 2}}).data()["parts"] == {"value": 2, "pruned": 1.5}
    with pytest.raises(InputError, match="did you mean 'pruned'"):
        read_problem({**tree, "parts": ["prune"]})
    with pytest.raises(InputError, match="parts > value: marks should be above 0"):
        read_problem({**tree, "parts": {"value": -1}})


@pytest.mark.parametrize(
    ("total", "shares"), [(10, [4.5, 1.5, 3, 1]), (12, [4.5, 1.5, 4, 2]), (15, [6, 3, 4, 2]), (3, [1, 0.5, 1, 0.5])]
)
def test_a_total_is_shared_so_that_each_entry_gets_halves_where_it_can(total, shares):
    layers = [
        {"weights": [[1], [2], [3]], "activation": "relu"},
        {"weights": [[1, 0, 1], [0, 1, 1]], "activation": "relu"},
    ]
    problem = read_problem({"kind": "fnn", "given": {"input": [1], "layers": layers}})
    assert list(problem.asking(None, Fraction(total), Fraction(1, 2)).marks.values()) == shares
