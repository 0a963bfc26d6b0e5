"""Marks the cuts of a search, each named as α or β."""

import re
from fractions import Fraction

from generator.answers.search import Bound, Cuts
from generator.keyboard import even_out, without_lead_in
from generator.text import Text, comma_separated
from graders.judgement import READ_AS, RIGHT, Expected, Judgement, sentences
from graders.reading.habits.choosing import Found
from graders.reading.habits.list_numbers import without_list_numbers
from graders.reading.habits.phrases import refuse
from graders.reading.names import find_paths, node_pattern, says_none
from graders.reading.parsing import Undecided

Reply = list[tuple[str, Bound]]

_BOUND = re.compile(r"(α|β|\\?alpha|\\?beta|阿尔法|贝塔)(?:[- ]?(?:剪枝|cut(?:-?off)?s?|pruning|prune))?", re.I)
_EDGES = " \n,;()[]{}->→:=."
_UNPAIRED = Text("It is not plain which nodes go with α and which with β.", "无法确定哪些结点对应 α，哪些对应 β。")
_MISNAMED = Text("The cut has the other name at {nodes}.", "{nodes} 处的剪枝类型不对。")
_FALSE = Text("There is no cut at {nodes}.", "{nodes} 处没有发生剪枝。")
_MISSING = Text("Missing cuts: {count}.", "遗漏了 {count} 处剪枝。")


def _names_nodes(group: str, key: Cuts) -> bool:
    # The article counts only in lower case, since A is a node.
    return bool(node_pattern(key.nodes).search(re.sub(r"\ba$", "", group))) or says_none(group, key.called)


def find(text: str, key: Cuts) -> Found[Reply]:
    """The nodes stand all before their bounds (D, F: α) or all after them (α: D, F)."""
    if says_none(text, key.called):
        return Found([])
    text = without_lead_in(even_out(without_list_numbers(text)))
    refuse(text, "hedge")
    pieces = _BOUND.split(text)
    groups = [piece.strip(_EDGES) for piece in pieces[::2]]
    has_nodes = [_names_nodes(group, key) for group in groups]
    if has_nodes[0] == has_nodes[-1] or not all(has_nodes[1:-1]):
        raise Undecided(_UNPAIRED)
    refuse(groups[-1] if has_nodes[0] else groups[0], "denial")
    reply: Reply = []
    doubt = None
    for group, word in zip(groups[:-1] if has_nodes[0] else groups[1:], pieces[1::2], strict=True):
        bound: Bound = "α" if re.match(r"α|\\?a|阿", word, re.I) else "β"
        if not says_none(group, key.called):
            # A cut under D is a cut at D, and a branch is named after the node that it leads to.
            found = find_paths(re.sub(r"(?i)\b(under|below)\b|\b(?-i:a)$", "", group), key.nodes, key.called, "set")
            reply += [(path[-1], bound) for path in found.reply]
            doubt = doubt or found.doubt
    return Found(reply, doubt)


def read(text: str, key: Cuts) -> Reply:
    return find(text, key).reply


def judge(reply: Reply, expected: Expected[Cuts]) -> Judgement:
    key = expected.key
    named = dict.fromkeys((key.cut_off.get(node, node), bound) for node, bound in reply)
    misnamed = [node for node, bound in named if key.bounds.get(node, bound) != bound]
    false = [node for node, _ in named if node not in key.bounds]
    hits = [node for node, _ in named if node in key.bounds and node not in misnamed]
    if len(hits) == len(key.bounds) and not false:
        return RIGHT
    reading = ", ".join(f"{node}: {bound}" for node, bound in reply[:40]) or Text("none", "“无”")
    remarks = [READ_AS.format(reading=reading)]
    remarks += [
        text.format(nodes=comma_separated(nodes)) for text, nodes in ((_MISNAMED, misnamed), (_FALSE, false)) if nodes
    ]
    if missing := len(key.bounds) - len(hits) - len(misnamed):
        remarks.append(_MISSING.format(count=missing))
    return Judgement(Fraction(max(0, len(hits) - len(false)), len(key.bounds) or 1), sentences(*remarks))
