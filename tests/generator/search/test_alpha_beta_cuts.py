from math import inf

import pytest

import examsmith
from tests.helpers import drawn

# E (MAX) sees 6 under B's β of 5 and cuts K; C (MIN) gets 2 under A's α of 5 and cuts G.
TREE = {"tree": [[[3, 5], [6, 9]], [[1, 2], [0, 7]]]}


def marked(text, given=TREE):
    problem = {"kind": "alpha-beta", "given": given, "parts": ["cuts"], "answers": {"cuts": text}}
    return examsmith.check(problem)["parts"]["cuts"]


def negamax(node, alpha, beta, on_equal, cuts):
    sign = 1 if node.maximises else -1
    if not node.children:
        return sign * node.utility.value
    best = -inf
    for child in node.children:
        if best > beta or (on_equal and best == beta):
            cuts.append(f"{node.name}: {'β' if sign > 0 else 'α'}")
            break
        best = max(best, -negamax(child, -beta, -max(alpha, best), on_equal, cuts))
    return best


def test_the_cuts_agree_with_negamax_and_are_asked_only_by_name():
    for problem in drawn("alpha-beta", 120):
        cuts = []
        negamax(problem.given.top(), -inf, inf, problem.given.cut_on_equal, cuts)
        assert problem.asking(["cuts"]).key("en") == {"cuts": ", ".join(cuts)}
        assert list(problem.marks) == ["value", "move", "pruned", "nodes"]


@pytest.mark.parametrize(
    "text",
    [
        "E: β, C: α",
        "c alpha; e beta",
        "C(α) E(β)",
        "α：C；β：E。",
        "在 E 处发生 β 剪枝，在 C 处发生 α 剪枝",
        "a beta cut at E and an alpha cut-off at C",
        r"E: $\beta$, C: $\alpha$",
        "E→K: β, C-G: α",
        "K β, G α",
    ],
)
def test_right_answers_as_people_type_them(text):
    assert marked(text)["status"] == "correct"


@pytest.mark.parametrize(
    ("text", "score"),
    [
        ("E: β", 1),
        ("α: none; β: E", 1),
        ("E, C: β", 1),
        ("E: β, C: α, B: α", 1),
        ("α: C, E; β: C, E", 0),
        ("none", 0),
        ("E, C", None),
        ("E: β, C", None),
        ("β, α", None),
        ("E: β=5, C: α=5", 2),
    ],
)
def test_each_cut_earns_its_share_and_what_is_unclear_goes_to_review(text, score):
    assert marked(text)["score"] == score


def test_swapped_names_are_named():
    assert marked("E: α, C: β")["mistake"] == "cut-names-swapped"


def test_a_tree_with_no_cut():
    assert marked("无", {"tree": [[1, 2], [3, 4]]})["status"] == "correct"
