"""The types of answer in logic. Many replies are right, so each carries what is needed to check any of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from generator.answers.answer import Answer
from generator.errors import InputError, NotApplicable
from generator.first_order.cnf import MAX_CLAUSES, TEXTBOOK, Rules, clauses_of, convert, is_tautology
from generator.first_order.effort import Effort, TooHard
from generator.first_order.glossary import Glossary
from generator.first_order.inference import is_variant
from generator.first_order.parsing import is_variable_name
from generator.first_order.printing import Notation, show, show_clause, show_substitution, show_term
from generator.first_order.prover import ProofLine
from generator.first_order.syntax import (
    Clause,
    Fn,
    Formula,
    Quantified,
    Substitution,
    Symbol,
    Term,
    Var,
    subformulas,
    subterms,
    symbols_in,
)
from generator.first_order.unify import Disagreement
from generator.first_order.worlds import may_be_equivalent
from generator.text import Language, Text, literal


class _Written(Answer):
    """Its key is lines of plain text."""

    wide = True

    def markdown(self, language: Language) -> str:
        return "\\\n".join(map(literal, self.key(language).splitlines()))


@dataclass(frozen=True)
class Vocabulary:
    """The symbols that a problem itself uses, and the names of its variables."""

    symbols: tuple[Symbol, ...]
    variables: frozenset[str] = frozenset()
    glossary: Glossary = Glossary()  # noqa: RUF009 (it is frozen)

    def is_variable(self, name: str) -> bool:
        if Symbol(name, 0, False) in self.symbols:
            return False
        return is_variable_name(name) or name in self.variables or name.rstrip("0123456789'") in self.variables


@dataclass(frozen=True)
class Claim(_Written):
    readings: tuple[Formula, ...]
    glossary: Glossary
    own_symbols: bool = False

    def key(self, language: Language) -> str:
        return show(self.readings[0])

    def model_answer(self) -> Text:
        def worded(language: Language) -> str:
            glosses = [f"{show_term(gloss.head)}: {gloss.words[language]}" for gloss in self.glossary.glosses]
            return "\n".join([self.key(language), *glosses])

        return Text(worded("en"), worded("zh"))

    def markdown(self, language: Language) -> str:
        lines = self.model_answer()[language].splitlines() if self.own_symbols else map(show, self.readings)
        joint = "" if self.own_symbols else Text("or ", "或 ")[language]
        return f"\\\n{joint}".join(map(literal, lines))

    def lines(self) -> int:
        return 5 if self.own_symbols else 2

    def has_key(self) -> bool:
        return not self.own_symbols

    def apart(self, other: Self) -> bool:
        return not any(may_be_equivalent(reading, other.readings[0]) for reading in self.readings)


@dataclass(frozen=True)
class Unifier(_Written):
    expressions: tuple[Term, ...]
    steps: tuple[Disagreement, ...]
    vocabulary: Vocabulary
    notation: Notation

    replayed = True

    @property
    def mgu(self) -> Substitution | None:
        return self.steps[-1].sigma if self.steps else {}

    def key(self, language: Language) -> str:
        return Text("none", "无")[language] if self.mgu is None else show_substitution(self.mgu, self.notation)

    def is_stock(self) -> bool:
        return self.mgu is None


@dataclass(frozen=True)
class Clauses(_Written):
    """The clause form of some closed formulas; with no formulas, clauses that were given as such."""

    clauses: tuple[Clause, ...]
    vocabulary: Vocabulary
    formulas: tuple[Formula, ...] = ()
    rules: Rules = TEXTBOOK
    room: int = 5
    labels: tuple[int, ...] = ()
    """The numbers that a student gave her own clauses."""
    faithful: bool = True
    """False of a student's own set that was not right."""

    follows = True

    def skolem_symbols(self, clauses: Sequence[Clause]) -> list[Symbol]:
        """The functions and constants in any clauses that are not the problem's own."""
        terms = subterms([arg for clause in clauses for literal in clause for arg in literal.atom.args])
        used = dict.fromkeys(Symbol(term.name, len(term.args), False) for term in terms if isinstance(term, Fn))
        return [symbol for symbol in used if symbol not in self.vocabulary.symbols]

    def forms(self) -> list[tuple[Clause, ...]]:
        """The key, and the same with Skolem terms that take only the variables that they need."""
        conversions = convert(self.formulas, self.rules)
        if any(conversion.skolem_terms for conversion in conversions):
            conversions = convert(self.formulas, self.rules.tightened())
        return list(dict.fromkeys([self.clauses, clauses_of(conversions)]))

    def key(self, language: Language) -> str:
        return "\n".join(f"({number}) {show_clause(clause)}" for number, clause in enumerate(self.clauses, start=1))

    def lines(self) -> int:
        return self.room

    def apart(self, other: Self) -> bool:
        effort = Effort()

        def lacks(ours: Sequence[Clause], theirs: Sequence[Clause]) -> bool:
            return any(not is_tautology(c) and not any(is_variant(c, twin, effort) for twin in theirs) for c in ours)

        return all(lacks(form, other.clauses) or lacks(other.clauses, form) for form in self.forms())


def clause_form(formulas: tuple[Formula, ...], rules: Rules, room: int) -> Clauses:
    try:
        conversions = convert(formulas, rules)
    except TooHard:
        if rules != TEXTBOOK:
            raise NotApplicable from None
        raise InputError(f"a formula's clause form is past the limit of {MAX_CLAUSES} clauses") from None
    prefixes = (part for conversion in conversions for part in subformulas(conversion.prenex))
    universal = frozenset(part.variable.name for part in prefixes if isinstance(part, Quantified))
    return Clauses(clauses_of(conversions), Vocabulary(tuple(symbols_in(*formulas)), universal), formulas, rules, room)


@dataclass(frozen=True)
class Proof(_Written):
    """A refutation of `basis`. `steps` is the key's, and None where the goal does not follow."""

    basis: Clauses
    steps: tuple[ProofLine, ...] | None
    goal: Formula | None = None

    follows = True
    replayed = True

    def key(self, language: Language) -> str:
        if self.steps is None:
            return _NO_PROOF[language]
        return "\n".join(
            f"({line.number}) {show_clause(line.clause)}   [{min(line.parents)}, {max(line.parents)}]"
            + f" {show_substitution(line.resolvent.sigma)}" * bool(line.resolvent.sigma)
            for line in self.steps
        )

    def markdown(self, language: Language) -> str:
        return super().markdown(language).replace("   ", "\xa0" * 4)

    def lines(self) -> int:
        return 8

    def has_key(self) -> bool:
        return self.steps is not None


_NO_PROOF = Text(
    "There is no refutation. A sound reason earns the marks: a counter-model, or that no new resolvent can be made.",
    "不存在归结反演。理由成立即可得分：给出一个反模型，或说明已得不到新的归结式。",
)


@dataclass(frozen=True)
class Witness(_Written):
    """A term of which the premises prove the claim about `variable`."""

    term: Term
    premises: Formula
    variable: Var
    claim: Formula
    vocabulary: Vocabulary

    guessable = True
    wide = False

    def key(self, language: Language) -> str:
        return show_term(self.term)
