"""A teacher's own problems, options and banks of words, with one fault each."""

import json
from copy import deepcopy
from itertools import pairwise

import pytest

from generator.banks import built_in_bank
from tests.messages.teacher import refusal, write


def ones(rows, columns):
    return [[1] * columns] * rows


def attending(**changes):
    return {"q": ones(2, 2), "k": ones(2, 2), "v": ones(2, 2)} | changes


def chaining(**changes):
    return {"rules": ["IF A THEN B"], "method": "forward", "facts": ["A"], "goal": "B"} | changes


def translating(*symbols):
    return {"sentence": "甲", "formula": "P(a)", "symbols": dict.fromkeys(symbols, "甲")}


def proving(premise, goal, **more):
    return {"premises": [premise], "goal": goal} | more


def reducing(ways):
    """An AND/OR graph in which the nodes with no reduction are primitive."""
    primitive = sorted({child for _, into in ways for child in into} - {node for node, _ in ways})
    return {"reductions": [{"node": node, "into": list(into)} for node, into in ways], "primitive": primitive[:30]}


CHAIN = [[f"E{n}", "R", f"E{n + 1}"] for n in range(12)]
# Each layer is joined to the whole of the next at one cost, so there are 243 cheapest paths.
LAYERS = ["S", "ABC", "DEF", "HIJ", "KLM", "NOP", "G"]
TIED_EDGES = [[start, end, 1] for upper, lower in pairwise(LAYERS) for start in upper for end in lower]
# Each variable stands for a term that is twice as long as the last.
DOUBLING = [
    "P(" + ",".join(f"x{n + 1}" for n in range(9)) + ")",
    "P(" + ",".join(f"f(x{n},x{n})" for n in range(9)) + ")",
]
# The key has to find that an endless order is a counter-model.
ENDLESS = ["(∀x)(∃y)L(x,y)", "(∀x)¬L(x,x)", "(∀x)(∀y)(∀z)(L(x,y) ∧ L(y,z) → L(x,z))"]

FAULTY_GIVENS = [
    ("attention", attending(x=ones(2, 2)), "只能给出其中一组"),
    ("attention", attending(q=ones(17, 2)), "词元个数超过了上限 16"),
    (
        "multi-head-attention",
        attending(q=ones(2, 10), k=ones(2, 10), heads=2, wo=ones(2, 2)),
        "q：有 10 列，上限是 8 列",
    ),
    ("multi-head-attention", attending(heads=2, wo=ones(2, 9)), "wo：有 9 列，上限是 8 列"),
    ("seq2seq-attention", {"encoder": ones(2, 9), "decoder": [1] * 9}, "向量有 9 个分量，上限是 8 个"),
    ("convolution", {"input": [ones(2, 2), ones(3, 3)], "kernel": [ones(1, 1)] * 2}, "各通道的大小不一致"),
    ("convolution", {"input": ones(30, 30), "kernel": ones(15, 15)}, "卷积所需的乘法超过了上限 30,000 次"),
    ("pooling", {"input": ones(30, 30), "window": 15, "stride": 1}, "各窗口的元素总数超过了上限 30,000"),
    (
        "next-token",
        {"prompt": "我", "length": 1, "table": [{"after": "我", "words": ["？", "好"], "probabilities": [0.4, 0.6]}]},
        "每个词都须含有文字或数字",
    ),
    ("a-star", {"edges": TIED_EDGES, "start": "S", "goal": "G"}, "最优路径超过 200 条"),
    ("and-or", reducing([("A", "BB")]), "同一个节点写了两次"),
    ("and-or", reducing([("A", [f"N{way}{n}" for n in range(5)]) for way in range(6)]), "共有 31 个节点，上限是 30"),
    (
        "and-or",
        reducing([("A", "BCDEF"), *((node, leaf) for node in "BCDEF" for leaf in "PQRS")]),
        "解图的个数超过了上限 500",
    ),
    ("knowledge-graph", {"triples": CHAIN, "text": "长" * 2001}, "长度应为 1 至 2000 个字符"),
    ("knowledge-graph", {"triples": CHAIN, "rules": ["R(x,y) & R(y,z) -> R(x,z)"]}, "推出的三元组超过 40 个"),
    ("knowledge-graph", {"triples": CHAIN, "rules": ["R(x,y) & " * 3 + "R(x,y) -> S(x,y)"]}, "最多只能有 3 个前提"),
    ("knowledge-graph", {"triples": [["Answer is", "R", "B"]], "text": "略"}, "写在答案里会被误读"),
    (
        "semantic-network",
        {
            "nodes": {"鸟": {"slots": {"会飞": "是"}}, "燕": {"ako": "鸟"}},
            "queries": [["燕", "会飞"]],
            "story": "长" * 501,
        },
        "不能超过 500 个字符",
    ),
    ("production-rules", chaining(evidence={"A": 1}), "正向、逆向推理用“facts”和“goal”"),
    ("production-rules", {"rules": ["IF A THEN B"], "method": "certainty", "evidence": {"A": 1}}, "应写可信度因子"),
    ("production-rules", chaining(goal="A"), "目标已经是初始事实"),
    ("production-rules", chaining(method="backward", conflict="recent"), "按匹配到的事实给规则排序"),
    ("production-rules", chaining(rules=["IF " + "A AND " * 40 + "A THEN B"]), "一条规则最多只能有 200 个字符"),
    ("production-rules", chaining(rules=["IF (A) C THEN B"]), "“C”之前缺少 AND、OR 或 THEN"),
    ("translation", translating("P(f(x))"), "应为名称加简单的参数"),
    ("translation", translating("P(x)", "P(y)"), "“P”重复了"),
    ("unification", {"expressions": DOUBLING}, "合一置换中有一个项过长"),
    ("resolution", proving("P(" + "a," * 12 + "a)", "Q(a)"), "参数超过了 12 个的上限"),
    ("resolution", proving("P(a)", "ANSWER(a)"), "不必自己写 ANSWER"),
    ("resolution", proving("P(a)", "P(a)", extract=True), "结论应以 ∃ 开头"),
    ("resolution", proving("(∃x)P(x)", "(∃x)P(x)", extract=True), "前提中没有能作为答案的具体个体"),
    ("resolution", proving("false", "P(a)"), "有一个公式本身就恒假"),
    ("resolution", {"premises": ENDLESS, "goal": "Q(a)"}, "既没有归结出空子句，也没有找到反模型"),
]


@pytest.mark.parametrize(("kind", "given", "expected"), FAULTY_GIVENS, ids=[kind for kind, _, _ in FAULTY_GIVENS])
def test_a_faulty_problem(kind, given, expected):
    write({"problem.json": json.dumps({"kind": kind, "given": given})})
    assert expected in refusal("solve problem.json")


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("kind: concept, level: hard, options: {item: x}, bank: bank.yaml", "题库中没有同时符合"),
        ("kind: production-rules, options: {method: backward, conflict: recent}", "“recent”只适用于正向推理"),
        ("kind: attention, options: {causal: true, query: 1}", "第 1 个词元只能看到自己"),
        ("kind: multi-head-attention, options: {heads: 3, dimension: 3}", "的乘积超过了上限 8"),
        ("kind: backprop, options: {output: relu, loss: cross-entropy}", "输出层须为 sigmoid 或 softmax，不能是 relu"),
        ("kind: and-or, options: {layers: [2, 4]}", "第一层应有 3 至 5 个节点"),
        ("kind: and-or, options: {layers: [3, 3], shared: 3}", "这些层的父节点太少"),
        ("kind: pooling, text: ' '", "应有 1 至 5000 个字符"),
        ("kind: fnn, level: easy, parts: {z1: 1.3}", "1.3 分不是给分单位"),
        (r"kind: pooling, text: '$\begin{bmatrix} 1$'", "应成对出现"),
        ("kind: pooling, text: '$α$'", "“α”应写成 TeX 命令"),
    ],
)
def test_a_faulty_question(question, expected):
    bank = "- {id: x, type: true-false, text: 对吗, answer: 对, level: easy}"
    write({"b.yaml": f"mark_step: 0.5\nquestions: [{{{question}}}]", "bank.yaml": bank})
    assert expected in refusal("lint b.yaml")


def first_in(entries):
    return deepcopy(next(iter(entries.values())))


def test_a_pattern_with_a_free_variable():
    pattern = built_in_bank("logic/patterns")["every"] | {"formula": "N(x) → P(x)"}
    write({"bank.yaml": json.dumps({"patterns": {"mine": pattern}})})
    assert "x 没有受到量词约束" in refusal("lint bank.yaml")


def test_a_theme_that_uses_a_symbol_twice():
    theme = first_in(built_in_bank("logic/themes"))
    theme["relations"] |= theme["habits"]
    write({"bank.yaml": json.dumps({"themes": {"mine": theme}})})
    assert "每个词都要有自己的符号" in refusal("lint bank.yaml")


def test_a_story_that_repeats_itself():
    story = first_in(built_in_bank("logic/stories")["settings"])
    story["stages"][1] = story["stages"][0]
    write({"bank.yaml": json.dumps({"stories": {"mine": story}})})
    assert "不能与前面的重复" in refusal("lint bank.yaml")
