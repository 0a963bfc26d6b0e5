"""Sizes, choices, sets and labels."""

import pytest
from hypothesis import given, strategies

from tests.helpers import marked

# A=6, B=6, C≤2 (I and J cut), D≤5 (M cut).
TREE = {"tree": [[6, 8, 7], [2, 9, 4], [9, 5, 1]]}
CONVOLUTION = {"input": [[1, 2, 3, 4], [5, 6, 7, 9], [2, 0, 1, 3]], "kernel": [[1, 2], [3, 5]]}


def share(part, text, kind="alpha-beta", problem=TREE):
    verdict = marked(kind, problem, **{part: text})[part]
    return None if verdict["score"] is None else round(verdict["score"] / verdict["max"], 2)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        *((text, 1) for text in ["2x3", "2 X 3", "２×３", "2*3", "(2, 3)", "2 by 3", "2行3列", "size = 2x3", "2x3x1"]),
        *((text, 1) for text in ["2 rows and 3 columns", r"$2\times3$", "2×3的矩阵"]),
        *((text, 1) for text in ["The size is 2x3", "H=2, W=3", "两行三列", "(3-2+1)x(4-2+1)=2x3"]),
        *[("不是2x3", None), ("not: 2x3", None)],
        *[("3x2", 0), ("2x2", 0), ("6", None), ("3列2行", 1), ("small", None)],
    ],
)
def test_sizes(text, expected):
    assert share("size", text, "convolution", CONVOLUTION) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("B", 1),
        ("b.", 1),
        ("A→B", 1),
        ("A -> B -> E", 1),
        *((text, 1) for text in ["应选B", "The best move is B", "move to B", "最佳走步是B", "从A走到B"]),
        ("C", 0),
        ("B or C", 0),
        ("left", None),
        ("Z", None),
    ],
)
def test_moves(text, expected):
    assert share("move", text) == expected


def test_any_equally_good_move_is_right():
    assert [share("move", text, problem={"tree": [5, 5, 1]}) for text in "BCD"] == [1, 1, 0]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        *(
            (text, 1)
            for text in ["I, J, M", "m、j、i", "{I J M}", "IJM", "I, J and M", "C-I, C-J, D→M", "I(9), J(4), M(1)"]
        ),
        *((text, 1) for text in ["剪掉I、J和M", "I, I, J, M", "I, J（α剪枝）, M", "(I, J), M"]),
        *((text, None) for text in ["(C,I), (C,J), (D,M)", "CI, CJ, DM", "I(C), J(C), M(D)"]),
        *[("I, J", 0.67), ("I, J, M, L", 0.67), ("C, M", 0.67), ("A", 0), ("none", 0), ("无", 0)],
        *[("I-M", None), ("9, 4, 1", None), ("Q", None), ("idk", None)],
    ],
)
def test_pruned_leaves(text, expected):
    assert share("pruned", text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [("none", 1), ("没有被剪枝的节点", 1), ("No leaves are pruned", 1), ("∅", 1), ("{}", 1), ("C", 0)],
)
def test_the_empty_set(text, expected):
    assert share("pruned", text, problem={"tree": [1, 2]}) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A=6, B=6, C≤2, D≤5", 1),
        ("a = 6; b = 6; c <= 2; d = 5", 1),
        ("A：6，B：6，C：≤2，D：≤5。", 1),
        ("A=B=6\nC(2)\nD \\le 5", 1),
        ("A=[6,6], B=[6,6], C=[-∞,2], D=(-inf,5]", 1),
        ("A=6 B=6 C=2 D=5 E=6 F=8", 1),
        ("v(A)=6 and v(B)=6, C≤2 (pruned), D≤5", 1),
        ("A-6, B-6", None),
        ("A=6, B=6", 0.5),
        ("A=6, B=6, C≥2, D=1", 0.5),
        ("A≤6, B=6, C≤2, D≤5", 0.75),
        ("A=6, B=6, C=6, D=6", 0),
        ("A=6, A=7", None),
        ("6, 6, 2, 5", None),
        ("A=6, B=6, C<2, D<5", None),
    ],
)
def test_labels(text, expected):
    assert share("nodes", text) == expected


def test_a_label_on_a_node_that_is_never_visited_costs():
    assert share("nodes", "A=5, C≤1, E=7", problem={"tree": [5, [1, [7, 3]]]}) == 0.5


@given(strategies.lists(strategies.sampled_from([*"ABIZa 12,;=≤-()[]{}x∞", "->", "inf", "none"])).map("".join))
def test_no_text_breaks_the_readers(text):
    shares = [share(part, text) for part in ("move", "pruned", "nodes")] + [
        share("size", text, "convolution", CONVOLUTION)
    ]
    assert all(value is None or 0 <= value <= 1 for value in shares)
