"""Reads formulas, terms and substitutions, and says where it stops understanding."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, lru_cache

from lark import Lark, Token, Tree, UnexpectedInput, UnexpectedToken

from generator.errors import brief
from generator.first_order.syntax import (
    FALSE,
    TRUE,
    Atom,
    Compound,
    Fn,
    Formula,
    Not,
    Quantified,
    Term,
    Var,
    atoms,
    join,
    map_atoms,
    map_children,
    names_in,
    new_names,
)
from generator.keyboard import even_out
from generator.text import Text

MAX_LENGTH = 2000
MAX_DEPTH = 60

IsVariable = Callable[[str], bool]

_STOPPED = Text("Reading stopped at “{rest}”, after “{read}”.", "读到“{read}”之后的“{rest}”处无法理解。")
_NOT_BEGUN = Text("Reading stopped at “{rest}”.", "读到“{rest}”处无法理解。")
_CUT_SHORT = Text("It ends too soon, after “{read}”.", "在“{read}”之后没有写完。")
_UNCLOSED = Text("A bracket is not closed.", "有括号没有闭合。")
_NO_FORMULA = Text("“{name}” stands where a formula should.", "“{name}”所在的位置应当是一个公式。")
_TOO_BIG = Text(
    f"A formula may be {MAX_LENGTH} characters long and {MAX_DEPTH} levels deep.",
    f"一个公式最多 {MAX_LENGTH} 个字符、{MAX_DEPTH} 层。",
)
_QUANTIFIER = re.compile(r"(?i)\\?(for ?all|(for )?every|all|(there )?exists?|some)|对?任意|对?所有|存在|.")
_PLAIN_ATOM = re.compile(r"(?<![\w'\\-])(?!Not\(|NOT\()([A-Z][A-Za-z0-9]*)\(([a-z][a-z0-9']*(?:, ?[a-z][a-z0-9']*)*)\)")
_UNIVERSAL = re.compile(r"(?i)[∀Ɐ]|all|every|任意|所有")


class Unreadable(ValueError):
    """`position` is where, in the tidied text, reading stopped."""

    def __init__(self, reason: Text, position: int = 0) -> None:
        super().__init__(reason.en)
        self.reason = reason
        self.position = position


def tidy(text: str) -> str:
    # /\ would be taken for TeX.
    text = re.sub(r"/\\(?![a-z]{3})|︿", "∧", re.sub(r"\\/|﹀", "∨", text))
    text = re.sub(r"(?<=[A-Za-zσθ])_\{?(\d+)\}?", r"\1", even_out(text))
    text = re.sub(r"\(([AE])([u-z])\)(?= ?[(\[¬~A-Z])", lambda found: f"({'∀∃'[found[1] == 'E']}{found[2]})", text)
    text = text.replace("=/=", "≠").replace("∄", "¬∃").replace("\\nexists", "¬∃")
    return re.sub(r"(∀|∃|\\forall|\\exists)_(?:\{(\w+)\})?", r"\1 \2", text)


@lru_cache(maxsize=1024)
def is_variable_name(name: str) -> bool:
    return bool(re.fullmatch(r"[u-z][0-9']*", name))


@cache
def _parser(start: str) -> Lark:
    return Lark.open_from_package(__package__, "logic.lark", parser="lalr", start=start)


def _stopped(text: str, error: UnexpectedInput) -> Unreadable:
    if isinstance(error, UnexpectedToken) and error.token.type == "$END":
        complete = text.endswith((")", "]")) and text.count("(") > text.count(")")
        return Unreadable(_UNCLOSED if complete else _CUT_SHORT.format(read=brief(text[-20:])), len(text))
    at = error.pos_in_stream or 0
    read, rest = brief(text[:at].rstrip()[-20:]), brief(text[at:], 20)
    return Unreadable((_STOPPED if read else _NOT_BEGUN).format(read=read, rest=rest), at)


def _parse(text: str, start: str) -> Tree[Token]:
    if len(text) > MAX_LENGTH:
        raise Unreadable(_TOO_BIG)
    try:
        tree = _parser(start).parse(text)
    except UnexpectedInput as error:
        raise _stopped(text, error) from None
    level = [(tree, 0)]
    for node, depth in level:
        if depth > MAX_DEPTH:
            raise Unreadable(_TOO_BIG)
        below = len(list(_binders(_subtrees(node)[0]))) if node.data == "quantified" else 1
        level += [(child, depth + below) for child in _subtrees(node)]
    return tree


def _subtrees(tree: Tree[Token]) -> list[Tree[Token]]:
    return [child for child in tree.children if isinstance(child, Tree)]


def _term(tree: Tree[Token]) -> Fn:
    return Fn(str(tree.children[0]), tuple(map(_term, _subtrees(tree))))


def _binders(prefix: Tree[Token]) -> Iterator[tuple[str, Var]]:
    for token in map(str, prefix.children):
        word = next(_QUANTIFIER.finditer(token))[0]
        quantifier = "∀" if _UNIVERSAL.search(word) else "∃!" if "!" in token else "∃"
        for name in re.findall(r"[\w']+", token[len(word) :]):
            yield from ((quantifier, Var(one)) for one in (name if re.fullmatch("[u-z]{2,}", name) else [name]))


def _quantify(quantifier: str, variable: Var, body: Formula) -> Formula:
    if quantifier != "∃!":
        return Quantified(quantifier, variable, body)
    # Something is the one and only: ∃u∀x(φ(x) ↔ x = u).
    one = Var(next(new_names("uvwxyz", names_in(body) | {variable.name})))
    return Quantified("∃", one, Quantified("∀", variable, Compound("↔", (body, Atom("=", (variable, one))))))


def _formula(tree: Tree[Token]) -> Formula:
    parts = _subtrees(tree)
    match tree.data:
        case "atom":
            term = _term(parts[0])
            return {"nil": FALSE, "false": FALSE, "true": TRUE}.get(term.name.lower() * (not term.args), Atom(*term))
        case "equal" | "unequal":
            equation = Atom("=", tuple(map(_term, parts)))
            return equation if tree.data == "equal" else Not(equation)
        case "quantified":
            body = _formula(parts[1])
            for quantifier, variable in reversed(list(_binders(parts[0]))):
                body = _quantify(quantifier, variable, body)
            return body
        case "negation":
            return Not(_formula(parts[0]))
        case "conjunction" | "true":
            return join("∧", map(_formula, parts))
        case "disjunction" | "false":
            return join("∨", map(_formula, parts))
    op = {"iff": "↔", "xor": "⊕"}.get(tree.data, "→")
    return Compound(op, tuple(map(_formula, parts[::-1] if tree.data == "implied_by" else parts)))


def term_with_variables(term: Term, is_variable: IsVariable) -> Term:
    if isinstance(term, Fn) and term.args:
        return Fn(term.name, tuple(term_with_variables(arg, is_variable) for arg in term.args))
    return Var(term.name) if is_variable(term.name) else term


def with_variables(formula: Formula, is_variable: IsVariable, bound: frozenset[str] = frozenset()) -> Formula:
    """Make a variable of each name that is bound, and of each free one that `is_variable`."""
    if isinstance(formula, Atom):
        if formula.name[0].isdigit() or (formula.name in bound and not formula.args):
            raise Unreadable(_NO_FORMULA.format(name=brief(formula.name)))
        args = [term_with_variables(arg, lambda name: name in bound or is_variable(name)) for arg in formula.args]
        return Atom(formula.name, tuple(args))
    inside = bound | {formula.variable.name} if isinstance(formula, Quantified) else bound
    return map_children(lambda part: with_variables(part, is_variable, inside), formula)


@lru_cache(maxsize=2048)
def _outline(text: str, count: int) -> Formula | None:
    """None unless its atoms are just the stand-ins P0(a), P1(a), ..., each once."""
    with suppress(Unreadable):
        formula = _formula(_parse(text, "formula"))
        found = atoms(formula)
        if len(found) == count and set(found) == {Atom(f"P{number}", (Fn("a"),)) for number in range(count)}:
            return formula
    return None


def _by_outline(text: str) -> Formula | None:
    """A class's formulas have few shapes. Each is parsed once, with stand-ins for its plain atoms."""
    plain: list[Atom] = []

    def stand_in(found: re.Match[str]) -> str:
        plain.append(Atom(found[1], tuple([Fn(name.strip()) for name in found[2].split(",")])))
        return f"P{len(plain) - 1}(a)"

    shape = _PLAIN_ATOM.sub(stand_in, text) if len(text) <= MAX_LENGTH else ""
    outline = _outline(shape, len(plain)) if plain else None
    return outline and map_atoms(lambda atom: plain[int(atom.name[1:])], outline)


def parse_formula(text: str, is_variable: IsVariable = is_variable_name) -> Formula:
    """The text must be `tidy`, as for the other parsers."""
    return with_variables(_by_outline(text) or _formula(_parse(text, "formula")), is_variable)


def parse_term(text: str, is_variable: IsVariable = is_variable_name) -> Term:
    return term_with_variables(_term(_parse(text, "term")), is_variable)


def parse_bindings(text: str, is_variable: IsVariable) -> list[tuple[Term, Term]]:
    """The two sides of each binding, in the order written."""
    pairs = (map(_term, _subtrees(pair)) for pair in _subtrees(_parse(text, "bindings")))
    return [(term_with_variables(a, is_variable), term_with_variables(b, is_variable)) for a, b in pairs]
