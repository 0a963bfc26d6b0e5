"""Marks a formula by what it means."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import islice, product

from generator.answers.logic import Claim
from generator.first_order.effort import Effort, TooHard
from generator.first_order.parsing import MAX_LENGTH, is_variable_name, parse_formula, tidy, with_variables
from generator.first_order.printing import show, show_symbol, show_term
from generator.first_order.semantics import distinct_names, equivalent, small_model
from generator.first_order.syntax import (
    Atom,
    Compound,
    Fn,
    Formula,
    Not,
    Symbol,
    conjoin,
    free_variables,
    map_atoms,
    rename,
    subformulas,
    symbols_in,
)
from generator.first_order.worlds import Interpretation, may_be_equivalent, sampled_truth, truth_mask
from generator.keyboard import without_lead_in
from generator.text import Text, comma_separated
from graders.judgement import READ_AS, RIGHT, Expected, Judgement, sentences
from graders.logic.symbols import in_known_symbols, or_review, respelt
from graders.reading.brackets import unclosed
from graders.reading.habits.choosing import RIVALS
from graders.reading.habits.formulas import formula_among_words
from graders.reading.habits.list_numbers import without_list_numbers
from graders.reading.parsing import Undecided

_OWN_SYMBOLS = Text(
    "The student chose the symbols. A model answer: {answer}.", "符号由学生自行定义。参考答案：{answer}。"
)
_NO_FORMULA = Text("This is not a formula.", "这不是一个公式。")
_NO_SYMBOLS = Text("This has none of the problem's symbols.", "其中没有用到题目给出的任何符号。")
_UNKNOWN = Text("Not among the problem's symbols: {symbols}.", "{symbols} 不是题目给出的符号。")
_RENAMED = Text("If {symbols} means {meant}, the formula is right.", "若 {symbols} 指的是 {meant}，则公式正确。")
_ARITY = Text("{written} does not fit the symbol {listed}.", "{written} 与题目中的 {listed} 不符。")
_ROLE = {
    True: Text("{name} stands for an object, so it cannot be true or false.", "{name} 表示个体，不能当作公式使用。"),
    False: Text("{name} is true or false, so it cannot be an argument.", "{name} 是谓词，不能当作参数使用。"),
}
_FREE = Text("No quantifier binds {names} where it is used.", "{names} 有不受量词约束的出现。")
_VERDICTS = {
    True: Text("Then your formula is true, but the sentence is false.", "这时你的公式为真，而原句为假。"),
    False: Text("Then your formula is false, but the sentence is true.", "这时你的公式为假，而原句为真。"),
}
_DIFFERS = Text("It does not mean the same as the sentence.", "它与原句的意思不同。")
_NAMES = Text(
    "It differs from the key only where two of the names stand for one object.",
    "只有当两个名称指同一个个体时，它才与参考答案不同。",
)


def _known(key: Claim) -> list[Symbol]:
    """A symbol that the key does not use may be a predicate or a function."""
    used = symbols_in(*key.readings)
    unused = [item for item in key.glossary.arities.items() if all(symbol.name != item[0] for symbol in used)]
    return used + [Symbol(name, arity, predicate) for name, arity in unused for predicate in (True, False)]


def _formula(text: str, key: Claim) -> Formula:
    known = _known(key)

    def bracketed(atom: Atom) -> Atom:
        """Some books write Lxy for L(x,y)."""
        for name, arity, predicate in known if not atom.args and atom.name not in key.glossary.arities else ():
            if predicate and len(name) == 1 and atom.name[0] == name and len(atom.name) == 1 + arity:
                return Atom(name, tuple(map(Fn, atom.name[1:])))
        return atom

    with or_review():
        formula = map_atoms(
            bracketed, parse_formula(re.sub(r"^[A-Zφ] ?[=:] ?(?=\(?[∀∃¬])", "", text), lambda name: False)
        )
        formula = with_variables(formula, lambda name: is_variable_name(name) and name not in key.glossary.arities)
    formula = respelt(formula, known)
    names = {symbol.name.casefold() for symbol in known}
    if isinstance(formula, Atom) and not formula.args and formula.name.casefold() not in names:
        raise Undecided(_NO_FORMULA)
    return formula


def _is_two_tries(text: str, key: Claim) -> bool:
    """Whether "or" or ≡ parts two whole formulas about the same things, and so is no connective."""
    words = re.finditer(r"\bor\b|或者?|[≡⇔]|<=>", text)
    for word in islice((word for word in words if not unclosed(text[: word.start()])), 4):
        with suppress(Undecided):
            sides = (text[: word.start()], text[word.end() :])
            first, second = (_formula(side.strip(" ,;\n"), key) for side in sides)
            predicates = [{symbol for symbol in symbols_in(side) if symbol.predicate} for side in (first, second)]
            if len(predicates[0] & predicates[1]) > 1 and not (free_variables(first) or free_variables(second)):
                return True
    return False


def read(text: str, key: Claim) -> Formula:
    if key.own_symbols:
        model = key.model_answer()
        raise Undecided(_OWN_SYMBOLS.format(answer=Text(model.en.replace("\n", "; "), model.zh.replace("\n", "；"))))
    known = _known(key)
    text = in_known_symbols(without_lead_in(tidy(without_list_numbers(text))), known, key.glossary)
    if all(symbol.name.isascii() for symbol in known):
        # Chinese puts no space between its words and a formula.
        text = re.sub(r"(?<=[为是即得])(?=[A-Z])", " ", text)
    if len(text) <= MAX_LENGTH and _is_two_tries(text, key):
        raise Undecided(RIVALS)
    try:
        formula = _formula(text, key)
    except Undecided as unread:
        formula = formula_among_words(text, lambda part: _formula(part, key), [symbol.name for symbol in known], unread)
    return formula


def _seems_right(formula: Formula, key: Claim) -> bool:
    return sampled_truth(formula, 2) is not None and any(
        may_be_equivalent(formula, reading) for reading in key.readings
    )


def _renamings(unknown: list[Symbol], known: list[Symbol]) -> Iterator[dict[Symbol, str]]:
    choices = [[other.name for other in known if other[1:] == symbol[1:]] for symbol in unknown]
    return (dict(zip(unknown, names, strict=True)) for names in islice(product(*choices), 30))


def _misuse(formula: Formula, key: Claim) -> tuple[str, Text] | None:
    """The mistake of a formula that is not a sentence in the problem's symbols."""
    known, heads = _known(key), {gloss.head.name: gloss.head for gloss in key.glossary.glosses}
    strange = [symbol for symbol in symbols_in(formula) if symbol not in known]
    for symbol in (symbol for symbol in strange if symbol.name in heads):
        if symbol.arity == len(heads[symbol.name].args):
            return "wrong-arity", _ROLE[symbol.predicate].format(name=symbol.name)
        return "wrong-arity", _ARITY.format(written=show_symbol(symbol), listed=show_term(heads[symbol.name]))
    if (free := free_variables(formula)) and not strange:
        return "free-variable", _FREE.format(names=comma_separated([variable.name for variable in free]))
    names = comma_separated([symbol.name for symbol in strange[:5]])
    if strange and not free and sampled_truth(formula, 3) is not None and len(show(formula)) < 300:
        for renaming in _renamings(strange, [symbol for symbol in known if symbol not in symbols_in(formula)]):
            if _seems_right(rename(renaming, formula), key):
                meant = _RENAMED.format(symbols=names, meant=comma_separated(list(renaming.values())))
                raise Undecided(sentences(_UNKNOWN.format(symbols=names), meant))
    return ("unknown-symbol", _UNKNOWN.format(symbols=names)) if strange else None


def _counter_example(formula: Formula, key: Claim, effort: Effort) -> Interpretation | None:
    """Best is one that holds on every reading of the sentence, with different names for different objects."""
    differs = [Compound("⊕", (formula, reading)) for reading in key.readings]
    names, like = distinct_names(differs[0]), key.readings[0]
    for wanted in dict.fromkeys([conjoin(*differs, names), conjoin(differs[0], names)]):
        if model := small_model(wanted, effort, like):
            return model
    # A student may take it for granted that Li is not Wang, unless that is just what the sentence is about.
    if symbols_in(names) and all(small_model(conjoin(side, names), effort) for side in (like, Not(like))):
        raise Undecided(_NAMES)
    return small_model(differs[0], effort, like)


def _has_iff(formula: Formula) -> bool:
    return any(isinstance(part, Compound) and part.op == "↔" for part in subformulas(formula))


def judge(formula: Formula, expected: Expected[Claim]) -> Judgement:
    key, effort = expected.key, Effort()
    if expected.naming:
        # Advice on ↔ would puzzle a student who wrote none, even where her formula comes to the same.
        alike = tuple(other for other in key.readings if _has_iff(formula) or not _has_iff(other))
        return Judgement(Fraction(_seems_right(formula, replace(key, readings=alike))))
    theirs = {symbol.name.casefold() for symbol in symbols_in(formula)}
    if theirs and theirs.isdisjoint(symbol.name.casefold() for symbol in _known(key)):
        raise Undecided(_NO_SYMBOLS)
    reading = READ_AS.format(reading=show(formula))
    if misuse := _misuse(formula, key):
        return Judgement(Fraction(0), sentences(reading, misuse[1]), mistake=misuse[0])
    with or_review():
        if any(equivalent(formula, other, effort) for other in key.readings):
            return RIGHT
    try:
        model = _counter_example(formula, key, effort)
    except TooHard:
        model = None
    if model is None:
        return Judgement(Fraction(0), sentences(reading, _DIFFERS))
    return Judgement(
        Fraction(0), sentences(reading, key.glossary.tell(model), _VERDICTS[bool(truth_mask(formula, model))])
    )
