"""Builds a translation up from its parts, saying why each connective and quantifier is there."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from generator.first_order.glossary import Glossary
from generator.first_order.printing import show
from generator.first_order.syntax import Atom, Compound, Fn, Formula, Not, Quantified, Term, children
from generator.text import Language, Text

_JOINTS = {"∧": Text(" and ", "，并且 "), "∨": Text(" or ", "，或者 ")}
_FORMS = {
    "→": Text("if {0}, then {1}", "如果 {0}，那么 {1}"),
    "↔": Text("{0} exactly when {1}", "{0} 当且仅当 {1}"),
    "⊕": Text("either {0} or {1}, but not both", "{0} 与 {1} 恰有一个成立"),
    "∀": Text("for every {x}, {0}", "对每个 {x}，{0}"),
    "∃": Text("there is at least one {x} such that {0}", "至少存在一个 {x}，使得 {0}"),
    "¬": Text("it is not true that {0}", "并非 {0}"),
    "¬∃": Text("there is no {x} such that {0}", "不存在 {x}，使得 {0}"),
    "=": Text("{0} is the same as {1}", "{0} 就是 {1}"),
    "¬=": Text("{0} is not the same as {1}", "{0} 不是 {1}"),
}


class Piece(NamedTuple):
    formula: str
    words: Text


def _words(formula: Formula, glossary: Glossary, language: Language, named: Sequence[Formula]) -> str:
    """`named` holds the earlier pieces, which are referred to by number."""

    def term(item: Term | Atom) -> str:
        return (
            glossary.say(item.name, list(map(term, item.args)), language) if isinstance(item, Fn | Atom) else item.name
        )

    def say(part: Formula, inside: bool = False) -> str:
        if part in named:
            return f"({named.index(part) + 1})"
        match part:
            case Atom("=", sides) | Not(Atom("=", sides)):
                return _FORMS["¬" * isinstance(part, Not) + "="][language].format(*map(term, sides))
            case Atom():
                return term(part)
            case Not(Quantified("∃", variable, body)):
                return _FORMS["¬∃"][language].format(say(body), x=variable.name)
            case Not(body):
                return _FORMS["¬"][language].format(say(body, True))
            case Quantified(quantifier, variable, body):
                return _FORMS[quantifier][language].format(say(body), x=variable.name)
        parts = [say(inner, _is_grouped(inner, part)) for inner in part.parts]
        told = (
            _JOINTS[part.op][language].join(parts) if part.op in _JOINTS else _FORMS[part.op][language].format(*parts)
        )
        return f"[{told}]" if inside else told

    return say(formula)


def _is_grouped(inner: Formula, outer: Compound) -> bool:
    return isinstance(inner, Compound) and (outer.op != "→" or inner.op == "→")


def _scopes(formula: Formula, parent: Formula | None = None) -> Iterator[Formula]:
    """Each quantified part, the innermost first. A ¬ or a quantifier directly before one belongs to it."""
    for part in children(formula):
        yield from _scopes(part, formula)
    inner = formula.body if isinstance(formula, Not) else formula
    if parent is None or (isinstance(inner, Quantified) and isinstance(parent, Compound)):
        yield formula


def explain(readings: Sequence[Formula], glossary: Glossary) -> list[Piece]:
    scopes = list(_scopes(readings[0]))
    return [
        Piece(show(scope), Text(*(_words(scope, glossary, language, scopes[:index]) for language in ("en", "zh"))))
        for index, scope in enumerate(scopes)
    ]
