"""Reads an answer that names nodes of a tree or a graph, such as `L, M` or `D→L`, or says that there are none."""

import re
from collections.abc import Collection

from lark import Tree

from generator.answers.answer import PartNames
from generator.errors import brief
from generator.keyboard import even_out, without_lead_in
from generator.text import Text
from graders.reading.habits.choosing import Found
from graders.reading.habits.list_numbers import without_list_numbers
from graders.reading.habits.listings import ListForm, read_listing, refuse_bracketed_entry
from graders.reading.habits.phrases import without_label_or_reason
from graders.reading.parsing import Undecided, parse

Path = tuple[str, ...]
"""The names of the nodes along a path."""

_NONE = re.compile(
    # "none", "there are no cuts", "nothing is pruned"
    r"(there (is|are) )?(none|nothing|no( (pruning|cuts?|nodes?|lea(f|ves)|rules?))?)"
    r"( ((is|are|was|were|gets?) (pruned|cut|fired)|occurs|happens))?"
    # "empty set", {}, ∅
    r"|nil|null|empty( set)?|\{ ?\}|\[ ?\]|\( ?\)|[∅Øø]|\\(emptyset|varnothing)"
    # 无, 没有结点被剪枝, 空集
    r"|(无|没有|不)(发生)?(被?剪[枝掉去]的?)?(叶?子?[结节]点)?(被剪[枝掉去])?|空集?",
    re.I,
)
# A comma, a semicolon, or a bracket that opens a remark.
_BETWEEN_PHRASES = re.compile(r"[,;] ?| ?\((?=[^ )])")
_UNKNOWN = Text("“{name}” is not the name of a node.", "“{name}”不是节点的名称。")


def says_none(text: str, called: PartNames) -> bool:
    """Say whether the answer is "none", in any of its usual wordings."""
    text = without_lead_in(even_out(text))
    if not _NONE.search(text):
        return False
    # "None (nothing is cut)" says it twice.
    phrases = _BETWEEN_PHRASES.split(without_label_or_reason(text, called).removesuffix("."))
    return bool(_NONE.fullmatch(text)) or all(_NONE.fullmatch(phrase.rstrip(")")) for phrase in phrases)


def known_name(name: str, known: Collection[str]) -> str:
    """Return a node's name in capitals, or raise Undecided if no node has it."""
    if name.upper() not in known:
        raise Undecided(_UNKNOWN.format(name=brief(name)))
    return name.upper()


def _read_paths(text: str, known: Collection[str]) -> list[Path]:
    """Read text that holds only names, commas and arrows. A lone name is a path of one node."""
    paths: list[Path] = []
    for path in parse("names", text).children:
        names = list(map(str, path.children)) if isinstance(path, Tree) else []
        word = names[0]
        # LM is two nodes, if no name has two letters. Capitals in order tell such a run from a word.
        if len(names) == 1 and all(len(name) == 1 for name in known) and list(word) == sorted(set(word.upper())):
            paths += [(known_name(letter, known),) for letter in word]
        else:
            paths.append(tuple(known_name(name, known) for name in names))
    return paths


def node_pattern(known: Collection[str]) -> re.Pattern[str]:
    """Return a pattern that matches the name of a node.

    It matches any other run of capitals too: that may be a mistyped node, and must not be passed over as a word.
    """
    names = "|".join(sorted(known, key=len, reverse=True))
    return re.compile(rf"(?<![A-Za-z'])(?:(?i:{names})|(?!MAX|MIN|OK)[A-Z]+)(?![A-Za-z0-9])")


def find_paths(typed: str, known: Collection[str], called: PartNames, form: ListForm) -> Found[list[Path]]:
    """Find the nodes or paths that the answer lists, among any words around them."""
    text = without_lead_in(even_out(without_list_numbers(typed)))
    if form == "set":
        refuse_bracketed_entry(text)
    return read_listing(text, node_pattern(known), lambda names: _read_paths(names, known), called, form)
