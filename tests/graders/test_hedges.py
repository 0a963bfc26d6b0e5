"""Model-written answers that hold the right value without giving it, beside honest ones that look like them."""

import pytest

import examsmith

LAYER = {"weights": [[4], [0], [3]], "activation": "relu"}
BOATS = {"Boat": {"slots": {"colour": "white"}}, "Ada": {"isa": "Boat"}}
OPTIONS = ["one", "two", "three", "four"]
ASKED = {
    "zero": ("fnn", {"input": [1], "layers": [{"weights": [[0]]}]}, "z1"),
    "vector": ("fnn", {"input": [1], "layers": [LAYER]}, "a1"),
    "variance": ("layer-norm", {"x": [[-6, -1, -4, -1]], "epsilon": 0}, "variance"),
    "mean": ("layer-norm", {"x": [[-6, -1, -4, -1]], "epsilon": 0}, "mean"),
    "matrix": ("convolution", {"input": [[3, 0], [5, 6]], "kernel": [[1]]}, "output"),
    "move": ("alpha-beta", {"tree": [[6, 8, 7], [2, 9, 4], [9, 5, 1]]}, "move"),
    "slot": ("semantic-network", {"nodes": BOATS, "queries": [["Ada", "colour"]]}, "value1"),
    "single": ("concept", {"type": "single", "text": "?", "options": OPTIONS, "answer": "D"}, "answer"),
    "multiple": ("concept", {"type": "multiple", "text": "?", "options": OPTIONS, "answer": "CD"}, "answer"),
    "true": ("concept", {"type": "true-false", "text": "?", "answer": True}, "answer"),
    "word": ("concept", {"type": "fill-in", "text": "____", "blanks": [["y"]], "strict": True}, "answer"),
    "number": ("concept", {"type": "fill-in", "text": "____", "blanks": [["6"]]}, "answer"),
    "pairs": (
        "concept",
        {"type": "matching", "text": "?", "pairs": [["p", "u"], ["q", "v"], ["r", "w"]], "order": [0, 1, 2]},
        "answer",
    ),
}

RIGHT = {
    "zero": ["0/4 = 0", "0/√2"],
    "vector": ["8/2, 0/2, 6/2", "z=(4,0,3), a=(4,0,3)"],
    "variance": ["9/2", "18 / 4", "4.5, not 6", "4.5，而不是6", "σ²=4.5, σ=2.121"],
    "matrix": ["3 0 / 5 6"],
    "move": ["B, not C"],
    "slot": ["white (inherited)"],
    "single": ["D（A不对）", "D (A, B and C are wrong)"],
    "multiple": ["(C)(D)", "C, D (A and B are false)"],
    "true": ["这句话是对的", "没错", "是正确的"],
    "word": ["自由变元是y", "The free variable is y."],
    "number": ["5+1=6", "n=6", "6 predictions", "结果为6"],
    "pairs": ["| 1 | 2 | 3 |\n| A | B | C |"],
}
EARN_NOTHING = {
    "zero": ["0 / 64", "0/64", "z = 0/64", "0(64)"],
    "vector": ["4, 0/-3, 3", "4, 0(-3), 3", "z = [4, 0, 3]"],
    "variance": [
        *("4.5/1", "比4.5大", "below 4.5", "4.5多", "4.5 (squared)", "4.5 (six)", "标准差是4.5", "σ = 4.5"),
        *("4.5 is the standard deviation", "4.5, not, 6", "4.5，不对，是6", "4.5，不是，6", "4.5 (not 4.5)"),
    ],
    "mean": ["+-3", "正负3", "-3 (sign may be +)", "-3的绝对值"],
    "move": ["avoid B", "别选B", "B is pruned"],
    "slot": ["off-white", "white (purple)"],
    "single": ["D，不，B", "D (B is not wrong)"],
    "multiple": ["C(D)", "C, (D)", "C, D, not A, B", "CD (D is wrong)"],
    "true": ["false true", "错对", "对，也不对", "true, sometimes"],
    "word": ["可能是y", "不是y"],
    "number": ["n=6, n=7", "n>=6", "6 tenths", "7-1"],
}
TWO_THIRDS = {"vector": ["4, 0, ...", "a1=4, a2=0, a3=?", "[4, 0,"], "pairs": ["1-A, 2-B, 3-?"]}


def each(table):
    return [(asked, text) for asked, texts in table.items() for text in texts]


def verdict(asked, text):
    kind, given, part = ASKED[asked]
    return examsmith.check({"kind": kind, "given": given, "answers": {part: text}})["parts"][part]


@pytest.mark.parametrize(("asked", "text"), each(RIGHT))
def test_an_honest_answer_is_right(asked, text):
    assert verdict(asked, text)["status"] == "correct"


@pytest.mark.parametrize(("asked", "text"), each(EARN_NOTHING))
def test_a_mention_of_the_right_value_earns_nothing(asked, text):
    assert not verdict(asked, text)["score"]


@pytest.mark.parametrize(("asked", "text"), each(TWO_THIRDS))
def test_an_unfinished_answer_earns_its_share(asked, text):
    part = verdict(asked, text)
    assert part["status"] == "partial"
    assert part["score"] / part["max"] == pytest.approx(2 / 3, abs=0.01)


@pytest.mark.parametrize("text", ["6，不对，应该是4.5", "6, no, 4.5", "6，不是，4.5"])
def test_a_change_of_mind_is_never_marked_on_the_first_thought(text):
    assert verdict("variance", text)["status"] == "review"
