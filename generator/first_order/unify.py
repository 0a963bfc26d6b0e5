"""Unification with the occurs check, and one-way matching."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from generator.first_order.effort import TooHard
from generator.first_order.syntax import Fn, Substitution, Term, Var, apply, subterms

# Bindings can double a term at every step.
MAX_TERM_SIZE = 150


class Disagreement(NamedTuple):
    """A disagreement and the substitution after it, which is None where it cannot be mended."""

    left: Term
    right: Term
    sigma: Substitution | None

    @property
    def is_clash(self) -> bool:
        return self.sigma is None and isinstance(self.left, Fn)


def check_term_size(term: Term) -> Term:
    if isinstance(term, Fn) and term.args and len(subterms([term])) > MAX_TERM_SIZE:
        raise TooHard
    return term


def compose(sigma: Substitution, variable: Var, term: Term) -> Substitution:
    binding = {variable: check_term_size(term)}
    return {**{old: check_term_size(apply(binding, value)) for old, value in sigma.items()}, **binding}


def unification_steps(expressions: Sequence[Term]) -> Iterator[Disagreement]:
    """Robinson's algorithm: mend the leftmost disagreement until there is none. A variable comes first in a step."""
    sigma: Substitution = {}
    waiting = [(expressions[0], other) for other in reversed(expressions[1:])]
    while waiting:
        left, right = (sigma.get(term, term) if isinstance(term, Var) else term for term in waiting.pop())
        if left == right:
            continue
        if isinstance(left, Fn) and isinstance(right, Var):
            left, right = right, left
        if isinstance(left, Var):
            right = apply(sigma, right)
            if left in subterms([right]):
                yield Disagreement(left, right, None)
                return
            sigma = compose(sigma, left, right)
            yield Disagreement(left, right, sigma)
        elif isinstance(right, Fn) and left.name == right.name and len(left.args) == len(right.args):
            waiting += zip(left.args[::-1], right.args[::-1], strict=True)
        else:
            yield Disagreement(apply(sigma, left), apply(sigma, right), None)
            return


def unify(expressions: Sequence[Term]) -> Substitution | None:
    """The most general unifier, if there is one."""
    steps = list(unification_steps(expressions))
    return steps[-1].sigma if steps else {}


def match(pattern: Term, term: Term, sigma: Substitution) -> Substitution | None:
    """Extend sigma so that it turns the pattern into the term, whose own variables stay as they are."""
    if isinstance(pattern, Var):
        return {**sigma, pattern: term} if pattern not in sigma else sigma if sigma[pattern] == term else None
    if isinstance(term, Var) or pattern.name != term.name or len(pattern.args) != len(term.args):
        return None
    for inner, other in zip(pattern.args, term.args, strict=True):
        if (extended := match(inner, other, sigma)) is None:
            return None
        sigma = extended
    return sigma
