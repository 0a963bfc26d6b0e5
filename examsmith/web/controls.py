"""The control that fits each type of answer. It is made only of what the statement shows."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from string import ascii_uppercase
from typing import Any

from examsmith.web.previews import preview, shape_is_known
from generator.answers.answer import Answer
from generator.answers.bank import Blanks, Letters, Matching
from generator.answers.logic import Claim, Clauses, Proof, Unifier, Vocabulary
from generator.answers.numeric import Count, Numbers, Size, Volume
from generator.answers.puzzles import Plan, Successors
from generator.answers.search import Cuts, Evaluations, Labels
from generator.answers.selection import Choice, Decision, Subset, Terms
from generator.answers.triples import Triples
from generator.figures import TreeNode
from generator.matrices import shape
from generator.problem import Problem
from generator.text import Language, Text
from generator.wording import Passage, statement
from graders.logic.line_check import clauses_part

__all__ = ["Control", "control", "preview"]

_ARITHMETIC = ("-", "/", "√", "e^", "(", ")")
_CONNECTIVES = ("∀", "∃", "¬", "∧", "∨", "→", "↔", "(", ")", ",")
_IN_A_CLAUSE = ("¬", "∨", "(", ")", ",")
_MOST_CHIPS = 40
_SIDES = (Text("Rows", "行数"), Text("Columns", "列数"))
_VOLUME = (Text("Height", "高"), Text("Width", "宽"), Text("Channels", "通道数"))
_TRIPLE = (Text("Head", "头实体"), Text("Relation", "关系"), Text("Tail", "尾实体"))


@dataclass(frozen=True)
class Control:
    widget: str = "text"
    """Its name in static/controls.js."""
    settings: dict[str, Any] = field(default_factory=dict)
    symbols: tuple[str, ...] = ()
    lines: int = 1
    """The height of the plain text box."""


def _in_order(words: Iterable[str]) -> list[str]:
    """The order in which a solver met them might tell something. r2 comes before r10."""
    return sorted(set(words), key=lambda word: (re.sub(r"\d+", lambda n: n[0].zfill(9), word.casefold()), word))


@dataclass
class _Shown:
    """What the student has before her."""

    problem: Problem
    language: Language

    @cached_property
    def passage(self) -> Passage:
        return statement(self.problem, self.language)

    @cached_property
    def tree(self) -> tuple[TreeNode, ...]:
        return next((figure.tree for figure in self.passage.figures.values() if figure.tree), ())

    @cached_property
    def words(self) -> str:
        captions = (one.text + one.subscript for figure in self.passage.figures.values() for one in figure.captions)
        return " ".join([re.sub(r"[\\_{}]", "", self.passage.markdown), *captions])

    def has(self, word: str) -> bool:
        edge = "[A-Za-z0-9]" if word.isascii() else "(?!)"
        return bool(re.search(f"(?<!{edge}){re.escape(word.replace('_', ''))}(?!{edge})", self.words))

    def all_of(self, vocabulary: Iterable[Text]) -> list[str]:
        words = _in_order(term[self.language] for term in vocabulary)
        return words if len(words) <= _MOST_CHIPS and all(map(self.has, words)) else []

    def predicates(self, vocabulary: Vocabulary) -> list[str]:
        """Where symbols are listed, all of them: the key need not use each."""
        names = vocabulary.glossary.arities or {s.name: s.arity for s in vocabulary.symbols if self.has(s.name)}
        return [name + "(" * bool(names[name]) for name in _in_order(names)[:_MOST_CHIPS] if len(name) > 1]


def _rows(pattern: str, columns: list[str], joint: str | None = None, **more: object) -> Control:
    """Each row is written as the pattern. With no joint there is just one."""
    settings = {"pattern": pattern, "columns": columns, "joint": joint, **more}
    return Control("rows", settings, lines=3 if joint else 1)


def _numbers(answer: Numbers, problem: Problem) -> Control:
    symbols = _ARITHMETIC + ("-inf",) * (answer.masked is not None)
    if not shape_is_known(problem, answer):
        return Control("grid", {"rows": 1, "columns": 1, "sizable": True}, symbols, 4)
    rows, columns = shape(answer.cells)
    if rows == columns == 1:
        return Control("number", symbols=symbols)
    return Control("grid", {"rows": rows, "columns": columns, "sizable": False}, symbols, min(rows, 4))


def _terms(answer: Terms, shown: _Shown) -> Control:
    if not (options := shown.all_of(answer.vocabulary)):
        return Control()
    if answer.form == "sequence":
        return Control("sequence", {"options": options})
    return Control("choices", {"options": options, "several": answer.form == "set", "none": answer.form == "set"})


def _logic(answer: Claim | Unifier | Clauses | Proof, shown: _Shown) -> Control:
    match answer:
        case Claim():
            names = [] if answer.own_symbols else shown.predicates(Vocabulary((), glossary=answer.glossary))
            return Control(symbols=(*_CONNECTIVES, "=", *names), lines=5 if answer.own_symbols else 1)
        case Unifier():
            return Control(symbols=("{", "}", "/", ",", "(", ")", Text("none", "无")[shown.language]))
        case Clauses():
            return Control("clauses", {"first": 1}, (*_IN_A_CLAUSE, *shown.predicates(answer.vocabulary)), 5)
        case Proof():
            # How many clauses come of some formulas is part of the answer.
            first = 1 if answer.basis.formulas else len(answer.basis.clauses) + 1
            settings = {"first": first, "proof": True, "own": clauses_part(shown.problem) is not None}
            return Control("proof", settings, (*_IN_A_CLAUSE, "NIL", *shown.predicates(answer.basis.vocabulary)), 8)


def _on_a_tree(answer: Choice | Subset | Labels | Cuts, shown: _Shown) -> Control:
    inner = [node.name for node in shown.tree if node.children]
    inner.sort(key=lambda name: (len(name), name))
    match answer:
        case Choice():
            moves = next((node.children for node in shown.tree if node.name == answer.origin), answer.options)
            return Control("choices", {"options": list(moves)})
        case Subset() if {node.name for node in shown.tree} == set(answer.names):
            return Control("tree", {"nodes": [vars(node) for node in shown.tree]})
        case Subset() if options := shown.all_of(Text(name, name) for name in answer.names):
            return Control("choices", {"options": options, "several": True, "none": True})
        case Labels():
            return Control("labels", {"nodes": inner or list(answer.nodes)}, lines=2)
        case Cuts():
            settings = {"entries": inner or list(answer.nodes), "options": ["α", "β"], "link": ": ", "none": True}
            return Control("selects", settings)
    return Control()


def _for(answer: Answer, shown: _Shown) -> Control:
    language = shown.language
    match answer:
        case Numbers():
            return _numbers(answer, shown.problem)
        case Count():
            return Control("number")
        case Size() if len(answer.sides) == 2:
            return _rows("{}x{}", [side[language] for side in _SIDES], between="×")
        case Volume():
            return _rows("{}x{}x{}", [side[language] for side in _VOLUME], between="×")
        case Decision():
            options = [Decision(yes, answer.of_a_claim).key(language) for yes in (True, False)]
            return Control("choices", {"options": options})
        case Letters():
            letters = list(ascii_uppercase[: len(answer.options)])
            return Control("choices", {"options": letters, "several": answer.several, "letters": True})
        case Matching():
            entries = [str(number) for number in range(1, len(answer.right) + 1)]
            return Control("selects", {"entries": entries, "options": [*ascii_uppercase[: answer.count]], "link": "-"})
        case Blanks() if len(answer.accepted) > 1:
            return Control("blanks", {"count": len(answer.accepted)})
        case Terms():
            return _terms(answer, shown)
        case Evaluations():
            return _rows("{}({}, {}, {})", [Text("Node", "结点")[language], "g", "h", "f"], "; ")
        case Successors() | Plan():
            width = len(answer.goal if isinstance(answer, Plan) else answer.state)
            columns = [Text("Entry {n}", "第 {n} 项").format(n=n + 1)[language] for n in range(width)]
            return _rows(f"({', '.join(['{}'] * width)})", columns, " → " if isinstance(answer, Plan) else ", ")
        case Triples():
            entities, relations = shown.all_of(answer.entities.values()), shown.all_of(answer.relations.values())
            columns = [column[language] for column in _TRIPLE]
            return _rows("({}, {}, {})", columns, "; ", options=[entities, relations, entities], none=True, wide=True)
        case Choice() | Subset() | Labels() | Cuts():
            return _on_a_tree(answer, shown)
        case Claim() | Unifier() | Clauses() | Proof():
            return _logic(answer, shown)
    return Control(lines=answer.lines())


def control(problem: Problem, part: str, language: Language) -> Control:
    return _for(problem.answers[part], _Shown(problem, language))
