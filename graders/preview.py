"""Says how an answer is read, without judging it. What a reader would look up in the key is taken out first."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

from generator.answers.answer import Answer
from generator.answers.bank import Blanks, Letters, Matching
from generator.answers.logic import Claim, Clauses, Proof, Unifier, Witness
from generator.answers.numeric import Count, Numbers, Size, Volume
from generator.answers.puzzles import Plan, Successors, written
from generator.answers.search import Cuts, Evaluations, Labels, label_text, row_text
from generator.answers.selection import Choice, Decision, Subset, Terms
from generator.answers.triples import Triples
from generator.first_order.printing import show, show_clause, show_term
from generator.first_order.syntax import Fn, Formula, Literal, Symbol, as_clause
from generator.matrices import shape
from generator.real import short
from generator.text import Text, comma_separated
from graders.logic import claim, clauses, unifier
from graders.logic.clause_lines import prepared, read_lines
from graders.logic.symbols import or_review
from graders.marking import grader_of
from graders.reading.arithmetic import EMPTY, INFINITY
from graders.reading.array_answers import find_array
from graders.reading.brackets import pieces
from graders.reading.parsing import check_limits

_NONE = Text("none", "“无”")
_NOT_UNIFIABLE = Text("there is no unifier", "不可合一")
# Nothing fits it, so no reading is preferred for its shape.
_ANY_SHAPE = (1, 0)
_ANY_CLAUSE = (Literal(True, Fn("P")), Literal(True, Fn("Q")))


def blinded(basis: Clauses) -> Clauses:
    """Without the clauses, and without telling which of the listed predicates they use."""
    vocabulary = basis.vocabulary
    used = {symbol.name for symbol in vocabulary.symbols}
    listed_only = [item for item in vocabulary.glossary.arities.items() if item[0] not in used]
    symbols = (*vocabulary.symbols, *(Symbol(name, arity, name[0].isupper()) for name, arity in listed_only))
    return Clauses((_ANY_CLAUSE,), replace(vocabulary, symbols=symbols))


def as_line(formula: Formula) -> str:
    clause = as_clause(formula)
    return show(formula) if clause is None else show_clause(clause)


def _number(cell: Fraction) -> str:
    if cell == EMPTY:
        return "?"
    return short(cell, 6) if abs(cell) != INFINITY else "∞" if cell > 0 else "-∞"


def _array(text: str, key: Numbers, shape_is_known: bool) -> str:
    cells = find_array(text, shape(key.cells) if shape_is_known else _ANY_SHAPE, key.called).reply
    rows = "; ".join(", ".join(map(_number, row)) for row in cells)
    return rows if shape(cells) == (1, 1) else f"[{rows}]"


def _logic(text: str, key: Claim | Unifier | Clauses | Proof) -> Text | str | None:
    match key:
        case Claim():
            return None if key.own_symbols else show(claim.read(text, replace(key, readings=())))
        case Unifier():
            if (pairs := unifier.read(text, replace(key, steps=()))) is None:
                return _NOT_UNIFIABLE
            return "{" + ", ".join("/".join(map(show_term, pair)) for pair in pairs) + "}"
        case Clauses():
            reply = clauses.read(text, blinded(key))
            numbered = (f"({n}) {show_clause(clause)}" for n, clause in zip(reply.labels, reply.clauses, strict=True))
            return "\n".join([*numbered, *map(show, reply.others)])
        case Proof():
            basis = blinded(key.basis)
            entries = read_lines(pieces(prepared(text, basis.vocabulary), "\n;"), basis).entries
            return "\n".join(f"({entry.label}) " * bool(entry.label) + as_line(entry.formula) for entry in entries)


def _plain(text: str, key: Answer) -> Text | str | None:
    """These readers look only at what the statement shows."""

    def read() -> list[Any]:
        return list(grader_of(key).read(text, key))

    match key:
        case Terms():
            return comma_separated(grader_of(key).read(text, replace(key, right=())))
        case Size():
            return " × ".join(map(str, read()))
        case Choice() | Subset() | Letters():
            return ", ".join(read())
        case Cuts():
            return ", ".join(f"{node}: {bound}" for node, bound in read())
        case Evaluations():
            return "; ".join(map(row_text, read()))
        case Triples():
            return Text(key.written(triples := read(), "en"), key.written(triples, "zh"))
        case Blanks() if len(key.accepted) > 1:
            fillings = grader_of(key).read(text, replace(key, accepted=((),) * len(key.accepted), wrong=()))
            return "; ".join(f"({number}) {words}" for number, words in enumerate(fillings, start=1))
        case Volume() | Count() | Decision() | Labels() | Matching() | Plan() | Successors() | Witness():
            return _shown(grader_of(key).read(text, key), key)
    return None


def _shown(reply: Any, key: Answer) -> Text | str:
    match key:
        case Volume():
            return " × ".join(map(str, reply.sides if isinstance(reply, Volume) else reply))
        case Count():
            return _number(reply)
        case Decision():
            said = replace(key, yes=reply)
            return Text(said.key("en"), said.key("zh"))
        case Labels():
            return ", ".join(label_text(*item) for item in reply.items())
        case Matching():
            return ", ".join(f"{number}-{letter}" for number, letter in sorted(reply.items()))
        case Plan() | Successors():
            reply.check_all_read()
            return (" → " if isinstance(key, Plan) else ", ").join(map(written, reply.states))
    return show_term(reply)


def reading(text: str, key: Answer, shape_is_known: bool) -> Text | None:
    """None where there is nothing to say, as of an essay. It raises Undecided where the text cannot be read."""
    check_limits(text)
    found: Text | str | None
    with or_review():
        if isinstance(key, Numbers):
            found = _array(text, key, shape_is_known)
        else:
            found = _logic(text, key) if isinstance(key, Claim | Unifier | Clauses | Proof) else _plain(text, key)
    if found is None:
        return None
    found = Text(found, found) if isinstance(found, str) else found
    return found if found.en else _NONE
