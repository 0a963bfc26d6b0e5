"""Says why a line of a proof is no resolvent."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from generator.first_order.effort import Effort
from generator.first_order.inference import embeddings, resolvents, signs, standardise_apart
from generator.first_order.printing import show_clause, show_term
from generator.first_order.syntax import Clause, Literal
from generator.first_order.unify import unify
from generator.text import Text

_TWO_PAIRS = Text("it removes two complementary pairs at once.", "一步消去了两对互补文字。")
_LOST = Text("the resolvent also holds {literals}.", "归结式中还应有 {literals}。")
_NO_UNIFIER = Text("{a} and {b} cannot be unified.", "{a} 与 {b} 不可合一。")
_SUBSTITUTION = Text("the resolvent is {clause}.", "归结式应是 {clause}。")
_EXTRA = Text("{literals} does not belong in the resolvent.", "归结式中不应有 {literals}。")


@dataclass(frozen=True)
class Fault:
    name: str
    why: Text


def _opposed(first: Clause, second: Clause) -> list[tuple[Literal, Literal]]:
    return [(a, b) for a in first for b in second if a.positive != b.positive and a.atom.name == b.atom.name]


def _leaves(line: Clause, first: Clause, second: Clause, pairs: Sequence[tuple[Literal, Literal]]) -> bool:
    """Whether the line has just the predicates that striking out these pairs would leave."""
    ours, theirs = zip(*pairs, strict=True)
    return signs(line) == signs((*(a for a in first if a not in ours), *(b for b in second if b not in theirs)))


def _wrong_substitution(line: Clause, first: Clause, second: Clause, effort: Effort) -> Iterator[Fault]:
    for clause, *_ in resolvents(first, second, effort):
        if signs(clause) == signs(line) and len(clause) == len(line):
            yield Fault("wrong-substitution", _SUBSTITUTION.format(clause=show_clause(clause)))


def _two_pairs(line: Clause, first: Clause, second: Clause, effort: Effort) -> Iterator[Fault]:
    pairs = _opposed(first, second)
    for chosen in (*combinations(pairs[:8], 2), pairs):
        if (
            len(chosen) > 1
            and all(len(set(side)) > 1 for side in zip(*chosen, strict=True))
            and _leaves(line, first, second, chosen)
        ):
            yield Fault("two-pairs", _TWO_PAIRS)


def _no_unifier(line: Clause, first: Clause, second: Clause, effort: Effort) -> Iterator[Fault]:
    second, _ = standardise_apart(first, second)
    for a, b in _opposed(first, second):
        effort.spend(100)
        if _leaves(line, first, second, [(a, b)]) and unify([a.atom, b.atom]) is None:
            yield Fault("no-unifier", _NO_UNIFIER.format(a=show_term(a.atom), b=show_term(b.atom)))


def _lost_literal(line: Clause, first: Clause, second: Clause, effort: Effort, most: int = 1) -> Iterator[Fault]:
    for clause, *_ in resolvents(first, second, effort):
        if 0 < len(clause) - len(line) <= most:
            for kept in combinations(clause, len(line)):
                effort.spend(10)
                if any(len(used) == len(line) for used in embeddings(kept, line, effort)):
                    lost = tuple(literal for literal in clause if literal not in kept)
                    yield Fault("lost-literal", _LOST.format(literals=show_clause(lost)))


def _lost_literals(line: Clause, first: Clause, second: Clause, effort: Effort) -> Iterator[Fault]:
    return _lost_literal(line, first, second, effort, most=len(first) + len(second))


def _extra_literal(line: Clause, first: Clause, second: Clause, effort: Effort) -> Iterator[Fault]:
    for clause, *_ in resolvents(first, second, effort):
        for used in embeddings(clause, line, effort):
            extra = tuple(literal for literal in line if literal not in used)
            yield Fault("extra-literal", _EXTRA.format(literals=show_clause(extra)))


Test = Callable[[Clause, Clause, Clause, Effort], Iterator[Fault]]


def find_fault(line: Clause, pairs: Sequence[tuple[Clause, Clause]], effort: Effort) -> tuple[Fault, int] | None:
    """The likeliest slip, and which of the pairs of parents it was made on."""
    # Among many pairs, one would fit any short line if several literals could be lost.
    lost: Test = _lost_literals if len(pairs) == 1 else _lost_literal
    for test in (_wrong_substitution, _two_pairs, _no_unifier, lost, _extra_literal):
        for index, (first, second) in enumerate(pairs):
            effort.spend(10 + len(first) * len(second))
            if _opposed(first, second) and (fault := next(test(line, first, second, effort), None)):
                return fault, index
    return None
