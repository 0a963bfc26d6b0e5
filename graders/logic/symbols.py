"""What the logic graders share: the problem's own spelling of a student's symbols, and the way to give up."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache

from generator.first_order.effort import TooHard
from generator.first_order.glossary import Glossary
from generator.first_order.parsing import Unreadable
from generator.first_order.prover import ANSWER
from generator.first_order.syntax import Formula, Symbol, rename, symbols_in
from generator.text import Text
from graders.reading.parsing import Undecided

TOO_HARD = Text("The program could not decide this within its limit of work.", "程序在限定的计算量之内无法判定。")


@contextmanager
def or_review() -> Iterator[None]:
    try:
        yield
    except Unreadable as error:
        raise Undecided(error.reason) from None
    except TooHard:
        raise Undecided(TOO_HARD) from None


def in_known_symbols(text: str, known: Sequence[Symbol], glossary: Glossary) -> str:
    """Mend what only the problem's symbols can tell: PvQ, Ans(x), and a name written as the sentence has it."""
    propositions = {symbol.name for symbol in known if symbol.predicate and not symbol.arity}
    names = {symbol.name for symbol in known}

    def disjunction(word: re.Match[str]) -> str:
        parts = word[0].split("v")
        joined = word[0] not in names and any(parts) and propositions.issuperset(filter(None, parts))
        return " ∨ ".join(parts) if joined else word[0]

    text = re.sub("[A-Za-z0-9]+", disjunction, text) if propositions else text
    text = re.sub(r"(?i)(?<![a-z])ans(wer)?(?= ?\()", ANSWER, text) if ANSWER in names else text
    for head, words in ((gloss.head, gloss.words) for gloss in glossary.glosses if not gloss.head.args):
        for name in (name for name in (words.en, words.zh) if len(name) > 1 and name not in names):
            text = re.sub(rf"(?<=[(,]) ?{re.escape(name)} ?(?=[,)])", head.name, text)
    return text


@lru_cache(maxsize=1024)
def _loosely(symbol: Symbol) -> Symbol:
    return symbol._replace(name=symbol.name.casefold().replace("_", ""))


def respelt(formula: Formula, known: Sequence[Symbol]) -> Formula:
    """Capitals do not matter where one known symbol is meant. A one-letter term may be new: A is no slip for a."""
    names: dict[Symbol, str] = {}
    for symbol in symbols_in(formula):
        if symbol not in known and (symbol.predicate or len(symbol.name) > 1):
            meant = [other.name for other in known if _loosely(other) == _loosely(symbol)]
            names |= {symbol: meant[0]} if len(meant) == 1 else {}
    return rename(names, formula) if names else formula
