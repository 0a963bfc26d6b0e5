"""Unification, which finds a substitution that makes terms equal, and matching, which may change only one side."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from generator.first_order.effort import TooHard
from generator.first_order.syntax import Fn, Substitution, Term, Var, apply, subterms

# Each binding can double the size of a term, so a short problem could otherwise fill the memory.
MAX_TERM_SIZE = 150


class Disagreement(NamedTuple):
    """One step of unification: two subterms that differ. If either is a variable, `left` is."""

    left: Term
    right: Term
    sigma: Substitution | None
    """The whole substitution after this step, or None if unification fails here."""

    @property
    def is_clash(self) -> bool:
        """Whether unification fails at two different symbols, as opposed to at the occurs check."""
        return self.sigma is None and isinstance(self.left, Fn)


def check_term_size(term: Term) -> Term:
    """Return the term as it is, or raise TooHard if it has more than MAX_TERM_SIZE symbols."""
    if isinstance(term, Fn) and term.args and len(subterms([term])) > MAX_TERM_SIZE:
        raise TooHard
    return term


def unify_var(variable: Var, term: Term, sigma: Substitution) -> Substitution | None:
    """Compose sigma with the binding of the variable to the term. Return None if the occurs check fails."""
    if variable in subterms([term]):
        return None
    binding = {variable: check_term_size(term)}
    return {old: check_term_size(apply(binding, value)) for old, value in sigma.items()} | binding


def unification_steps(expressions: Sequence[Term]) -> Iterator[Disagreement]:
    """Run Robinson's algorithm, and yield its steps: remove the leftmost disagreement until none is left."""
    sigma: Substitution | None = {}
    # A stack of the pairs that must still be made equal, with the leftmost on top.
    pairs = [(expressions[0], other) for other in reversed(expressions[1:])]
    while pairs and sigma is not None:
        left, right = (sigma.get(term, term) if isinstance(term, Var) else term for term in pairs.pop())
        if left == right:
            continue
        if isinstance(left, Fn) and isinstance(right, Var):
            left, right = right, left
        if isinstance(left, Var):
            right = apply(sigma, right)
            sigma = unify_var(left, right, sigma)
            yield Disagreement(left, right, sigma)
        elif isinstance(right, Fn) and left.name == right.name and len(left.args) == len(right.args):
            pairs += zip(left.args[::-1], right.args[::-1], strict=True)
        else:
            yield Disagreement(apply(sigma, left), apply(sigma, right), None)
            return


def unify(expressions: Sequence[Term]) -> Substitution | None:
    """Return the most general unifier of the expressions, or None if they have no unifier."""
    steps = list(unification_steps(expressions))
    return steps[-1].sigma if steps else {}


def match(pattern: Term, term: Term, sigma: Substitution) -> Substitution | None:
    """Extend sigma so that it turns the pattern into the term, or return None if that cannot be done.

    Only the pattern's variables are bound. Those of the term are treated like constants.
    """
    if isinstance(pattern, Var):
        if pattern in sigma:
            return sigma if sigma[pattern] == term else None
        return {**sigma, pattern: term}
    if isinstance(term, Var) or pattern.name != term.name or len(pattern.args) != len(term.args):
        return None
    for pattern_arg, term_arg in zip(pattern.args, term.args, strict=True):
        extended = match(pattern_arg, term_arg, sigma)
        if extended is None:
            return None
        sigma = extended
    return sigma
