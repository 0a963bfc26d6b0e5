"""The answer type of the answer to "who?". Any term is right of which the premises prove the claim."""

import re
from fractions import Fraction

from generator.answers.logic import Witness
from generator.first_order.effort import Effort
from generator.first_order.parsing import parse_term, tidy
from generator.first_order.printing import show_term
from generator.first_order.semantics import entails
from generator.first_order.syntax import (
    Atom,
    Fn,
    Term,
    Var,
    apply,
    atoms,
    closure,
    substitute,
    symbols_in,
    variables_in,
)
from generator.keyboard import without_lead_in
from generator.text import Text
from graders.answer_type import AnswerType
from graders.facets.controls import Typing
from graders.facets.rules import NO_PART_MARKS, Rule
from graders.judgement import READ_AS, RIGHT, Expected, Judgement, sentences
from graders.logic.symbols import respell_symbols, review_on_failure
from graders.reading.habits.phrases import refuse_words, without_label_or_reason
from graders.reading.parsing import Undecided

_PROVABLE = Text("Any answer that the premises prove is right.", "能由前提推出的答案均算对。")


def _mentions(text: str, word: str) -> bool:
    return bool(re.search(rf"(?i)(?<![a-z0-9]){re.escape(word)}(?![a-z0-9])", text))


def read(text: str, key: Witness) -> Term:
    """Read a term, or the name of one of the problem's objects in words."""
    text = tidy(text)
    # The textbook's answer literal: ANSWER(li).
    text = re.sub(r"(?i)^ans(?:wer)? ?\((.*)\)\.?$", r"\1", text)
    text = without_label_or_reason(without_lead_in(text), key.called)
    refuse_words(text, "hedge", "denial")
    text = text.removeprefix(f"{key.variable.name} =").removeprefix(f"{key.variable.name}=").strip()
    # "Li is happy" and "li (小李)" each name one object.
    symbols, glossary = key.vocabulary.symbols, key.vocabulary.glossary
    constants = [symbol.name for symbol in symbols if not symbol.arity and not symbol.predicate]
    names = {name: {name, glossary.say(name, [], "en"), glossary.say(name, [], "zh")} for name in constants}
    named = [name for name in names if any(len(word) > 1 and _mentions(text, word) for word in names[name])]
    has_functions = any(symbol.arity and not symbol.predicate for symbol in symbols)
    if len(named) == 1 and not has_functions:
        return Fn(named[0])
    with review_on_failure():
        term = parse_term(text, key.vocabulary.is_variable)
    # Only a formula can be respelt, so the term is put into one.
    (holder,) = atoms(respell_symbols(Atom("=", (term, term)), key.vocabulary.symbols))
    if isinstance(holder.args[0], Var) or not set(symbols_in(holder)) <= set(key.vocabulary.symbols):
        raise Undecided(Text("This does not name an object of the problem.", "这不是题目中某个个体的名称。"))
    return holder.args[0]


def judge(term: Term, expected: Expected[Witness]) -> Judgement:
    key = expected.key
    with review_on_failure():
        # A variable in the answer stands for anything. Its new name keeps the claim's quantifiers off it.
        renamed = apply({variable: Var(f"{variable.name}?") for variable in variables_in([term])}, term)
        if term == key.term or entails(key.premises, closure(substitute({key.variable: renamed}, key.claim)), Effort()):
            return RIGHT
    remark = Text("The premises do not prove that.", "由前提推不出这个答案。")
    return Judgement(Fraction(0), sentences(READ_AS.format(reading=show_term(term)), remark))


WITNESS = AnswerType[Witness, Term](
    key_class=Witness,
    read=read,
    judge=judge,
    preview=lambda text, key, problem: show_term(read(text, key)),
    marking_rule=lambda key, marks: Rule(sentences(_PROVABLE, NO_PART_MARKS)),
    hint=None,
    typing=Typing(Text("Type one name or term.", "请写一个名称或项。")),
    control=None,
    export=None,
)
