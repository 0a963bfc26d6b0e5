"""Settles, for the key of a resolution problem, whether its clauses have a refutation or a model.

Either search alone may run for ever, so the two take turns, each with a budget.
"""

from contextlib import suppress
from functools import lru_cache

from generator.errors import InputError
from generator.first_order.effort import Effort, TooHard
from generator.first_order.prover import ANSWER, ProofLine, any_refutation, shortest_refutation
from generator.first_order.semantics import distinct_names, small_model
from generator.first_order.syntax import Clause, Formula, atoms, clauses_as_formula, conjoin
from generator.first_order.worlds import Interpretation
from generator.text import Text

_USUAL_EFFORT, _LONG_EFFORT = 150_000, 1_000_000
_SEARCHES = ((shortest_refutation, _USUAL_EFFORT), (shortest_refutation, _LONG_EFFORT), (any_refutation, _LONG_EFFORT))


def counter_model(formula: Formula) -> Interpretation | None:
    """Return a small model of the formula, or None if none is found. Different names get different objects if they can.

    The formula is the premises with the negated goal, so its model is a counter-model to the argument.
    """
    for wanted in (conjoin(formula, distinct_names(formula)), formula):
        with suppress(TooHard):
            if model := small_model(wanted, Effort(_USUAL_EFFORT), like=formula):
                return model
    return None


@lru_cache(maxsize=256)
def refutation(clauses: tuple[Clause, ...]) -> tuple[ProofLine, ...] | None:
    """Return a refutation of the clauses, a shortest one if possible, or None if they are satisfiable.

    Raise InputError if neither can be shown, since the problem then has no key.
    """
    # ANSWER stands in for NIL, so a model must make it false.
    without_answers = [tuple(literal for literal in clause if literal.atom.name != ANSWER) for clause in clauses]
    formula = clauses_as_formula(without_answers)
    has_equality = any(atom.name == "=" for atom in atoms(formula))
    for search, units in _SEARCHES:
        with suppress(TooHard):
            lines = search(clauses, Effort(units))
            if lines is None and has_equality and not counter_model(formula):
                raise InputError(
                    Text(
                        "this needs reasoning about =, which resolution alone cannot do; "
                        "use a predicate with its axioms",
                        "本题需要关于等词的推理，单靠归结做不到；请改用普通谓词并写出它的公理",
                    )
                )
            return lines
        # The search ran out of effort. Before the long ones, see whether a model shows them to be hopeless.
        if units == _USUAL_EFFORT and counter_model(formula):
            return None
    with suppress(TooHard):
        if lines := any_refutation(clauses, Effort(_LONG_EFFORT), set_of_support=True):
            return lines
    raise InputError(
        Text(
            "the search found neither a refutation nor a counter-model within its limit, so there is no key",
            "在搜索上限内既没有归结出空子句，也没有找到反模型，因此给不出答案",
        )
    )
