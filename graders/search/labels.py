"""Marks the values and bounds written on nodes."""

import re
from contextlib import suppress
from fractions import Fraction
from typing import cast

from lark import Token, Tree

from generator.answers.answer import Called
from generator.answers.search import Label, Labels, label_text
from generator.keyboard import even_out, without_lead_in
from generator.real import Real
from generator.text import Text, comma_separated
from graders.judgement import READ_AS, RIGHT, Expected, Judgement, sentences
from graders.reading.habits.choosing import Found, split, words_matter
from graders.reading.habits.figures import scan_figures, with_signs
from graders.reading.habits.list_numbers import without_list_numbers
from graders.reading.habits.statements import Statement
from graders.reading.names import known_name
from graders.reading.parsing import Undecided, parse

Reply = dict[str, Label]

_VALUE_OF = re.compile(r"\b(?:v|f|value)\(([A-Z]{1,2})\)")
_DASH = Text("The dash after a node may or may not be a minus sign.", "结点后的横线可能是负号，也可能只是连接号。")
_NO_BOUND = Text("A label is neither a value nor a single bound.", "有一个标注既不是数值，也不是单侧的界。")
_TWICE = Text("{node} is labelled twice, differently.", "{node} 有两个不同的标注。")
_WRONG = Text("Wrong: {nodes}.", "错误：{nodes}。")
_UNVISITED = Text("The search gives no such value to {nodes}.", "搜索不会给 {nodes} 这样的值。")
_MISSING = Text("Visited nodes without a label: {count}.", "有 {count} 个访问过的结点没有标注。")
_GUESS = Text("One value on every node earns nothing.", "所有结点都写同一个值不得分。")


def _finite(token: object) -> Real | None:
    return Real(Fraction(str(token).replace(" ", ""))) if str(token)[-1].isdigit() else None


def _label(value: Tree[Token]) -> Label:
    first, last = value.children[0], _finite(value.children[-1])
    if value.data == "interval":
        low = _finite(first)
        if low is None and last is not None:
            return "≤", last
        if low is not None and (last is None or last == low):
            return "≥" if last is None else "=", low
    elif last is not None:
        return "=" if len(value.children) == 1 else "≤" if re.search(
            "[<≤≦⩽小多]|\\\\le|most", str(first)
        ) else "≥", last
    raise Undecided(_NO_BOUND)


def _plain(text: str, key: Labels) -> Reply:
    reply: Reply = {}
    for entry in cast(list[Tree[Token]], parse("labels", text).children):
        *names, value = entry.children
        label = _label(cast(Tree[Token], value))
        for node in (known_name(str(name), key.nodes) for name in names):
            if reply.setdefault(node, label) != label:
                raise Undecided(_TWICE.format(node=node))
    return reply


def _entry(statement: Statement, key: Labels) -> str:
    """A statement such as "MIN level: B = min(4, 9) = 4" as the grammar takes it: B=4."""
    words = [*statement.before, *statement.after]
    for token in words:
        if token.role == "alters" or (token.role == "bound" and token.text not in statement.links[-1:]):
            raise words_matter(token.text)
    nodes = [token.text for token in words if token.text in key.nodes and token.role != "filler"]
    # Only = gives two nodes one value. In "B: the least of E and F is 4", B alone has it.
    if len(nodes) > 1 and any(token.role != "link" and token.text not in nodes for token in words):
        raise words_matter(statement.label)
    bound = next((token.text for token in words if token.role == "bound"), "")
    return "=".join(nodes) + "= " + bound + statement.value


def find(text: str, key: Labels) -> Found[Reply]:
    text = _VALUE_OF.sub(r"\1", with_signs(without_lead_in(even_out(without_list_numbers(text)))))
    if re.search(r"[A-Za-z] ?- ?\d", text) and not re.search(r"[a-z]{2} -\d", text):
        raise Undecided(_DASH)
    with suppress(Undecided):
        return Found(_plain(text, key))
    every = split(text, scan_figures, Called(own=key.nodes))
    stated = [one for one in every if one.value and not one.is_reason and not one.is_aside]
    left = (one for one in every if one not in stated and any(token.text in key.nodes for token in one.before))
    doubt = next((words_matter(one.label).reason for one in left), None)
    return Found(_plain(";".join(_entry(one, key) for one in stated), key), doubt)


def read(text: str, key: Labels) -> Reply:
    return find(text, key).reply


def judge(reply: Reply, expected: Expected[Labels]) -> Judgement:
    key = expected.key
    labels = {node: label for node, label in reply.items() if label != ("=", key.printed.get(node))}
    hits = [node for node, label in labels.items() if label in key.right.get(node, ())]
    wrong = [node for node in labels if node in key.right and node not in hits]
    unvisited = [node for node in labels if node not in key.right]
    if len(hits) == len(key.right) and not unvisited:
        return RIGHT
    remarks = [READ_AS.format(reading=", ".join(label_text(*item) for item in reply.items()))]
    remarks += [
        text.format(nodes=comma_separated(nodes)) for text, nodes in ((_WRONG, wrong), (_UNVISITED, unvisited)) if nodes
    ]
    if missing := len(key.right.keys() - labels.keys()):
        remarks.append(_MISSING.format(count=missing))
    if wrong and len(labels) > 1 and len({value for _, value in labels.values()}) == 1:
        return Judgement(Fraction(0), sentences(*remarks, _GUESS))
    return Judgement(Fraction(max(0, len(hits) - len(unvisited)), len(key.right)), sentences(*remarks))
