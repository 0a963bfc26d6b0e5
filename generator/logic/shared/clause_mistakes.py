"""The mistakes that students make in converting to clause form, for the two kinds that ask for clauses.

Each is the textbook's conversion with one of its `Rules` replaced.
"""

from collections.abc import Callable, Sequence
from functools import partial

from generator.first_order.cnf import EXISTENTIALS_DROPPED, Conjuncts, P, Q, Rules, Scope
from generator.first_order.syntax import Formula, Not, Quantified, conjoin, implies, join, new_names
from generator.kind import Mistake
from generator.text import Text


def _no_arguments(existential: Quantified, scope: Scope) -> Scope:
    return ()


def _same_name_again(letters: str, taken: set[str]) -> str:
    """Return the first name that is not in use, without taking it, so that the next ∃ gets it too."""
    return next(new_names(letters, taken))


def _distribute_over_first_only(disjuncts: Sequence[Conjuncts]) -> Formula:
    """Turn P ∨ (Q ∧ R) into (P ∨ Q) ∧ R."""
    firsts = [conjuncts[0] for conjuncts in disjuncts if conjuncts]
    others = [conjunct for conjuncts in disjuncts for conjunct in conjuncts[1:]]
    return conjoin(join("∨", firsts), *others)


# Each mistake's title, its rules and its advice.
_MISTAKES = {
    "skolem-constant": (
        Text("A constant for a Skolem function", "该用 Skolem 函数却用了常量"),
        Rules(skolem_arguments=_no_arguments),
        Text(
            "An ∃ within the scope of a ∀ needs a Skolem function of that variable; "
            "a constant says that one object serves all.",
            "处在 ∀ 辖域内的 ∃ 要用该变元的 Skolem 函数替换；用常量就成了同一个个体适用于所有情形。",
        ),
    ),
    "existential-dropped": (
        Text("∃ simply dropped", "直接去掉了 ∃"),
        EXISTENTIALS_DROPPED,
        Text(
            "An ∃ was dropped, which makes its variable universal. Replace the variable with a Skolem term.",
            "直接去掉了 ∃，它的变元就成了全称的；应当用 Skolem 项替换该变元。",
        ),
    ),
    "quantifier-not-flipped": (
        Text("Quantifier kept as ¬ moved in", "否定内移时量词没有变"),
        Rules(flipped_by_not="∧∨"),
        Text(
            "¬∀ becomes ∃¬, and ¬∃ becomes ∀¬. Move every ¬ inwards before you Skolemise.",
            "¬∀ 应变为 ∃¬，¬∃ 应变为 ∀¬。先把 ¬ 全部内移，再消去存在量词。",
        ),
    ),
    "de-morgan": (
        Text("∧ and ∨ kept as ¬ moved in", "否定内移时 ∧、∨ 没有互换"),
        Rules(flipped_by_not="∀∃"),
        Text(
            "When ¬ moves into a bracket, ∧ becomes ∨ and ∨ becomes ∧.",
            "¬ 移入括号时，∧ 要变成 ∨，∨ 要变成 ∧（德·摩根律）。",
        ),
    ),
    "wrong-side-negated": (
        Text("Wrong side of → negated", "消去 → 时否定了后件"),
        Rules(implication=join("∨", (P, Not(Q)))),
        Text("P → Q is ¬P ∨ Q: it is the left side that is negated.", "P → Q 等价于 ¬P ∨ Q，被否定的是前件。"),
    ),
    "one-way-iff": (
        Text("↔ taken one way only", "↔ 只写了一个方向"),
        Rules(biconditional=implies(P, Q)),
        Text("P ↔ Q gives two implications, P → Q and Q → P.", "P ↔ Q 包含两个蕴涵：P → Q 和 Q → P。"),
    ),
    "skolem-name-reused": (
        Text("One Skolem symbol used twice", "重复使用 Skolem 符号"),
        Rules(skolem_name=_same_name_again),
        Text("Each ∃ needs a Skolem symbol of its own.", "每个 ∃ 都要用一个新的 Skolem 符号。"),
    ),
    "not-distributed": (
        Text("∨ distributed over only one part", "分配律只用了一半"),
        Rules(distribution=_distribute_over_first_only),
        Text(
            "P ∨ (Q ∧ R) is (P ∨ Q) ∧ (P ∨ R): P goes into both clauses.",
            "P ∨ (Q ∧ R) 等价于 (P ∨ Q) ∧ (P ∨ R)，两个子句中都要有 P。",
        ),
    ),
}


def clause_mistakes(ask_for_clauses: Callable[..., object]) -> tuple[Mistake, ...]:
    """Return these mistakes for a kind. `ask_for_clauses(given, work, rules)` is its solver, as far as the clauses."""
    return tuple(
        Mistake(name, partial(ask_for_clauses, rules=rules), advice, title)
        for name, (title, rules, advice) in _MISTAKES.items()
    )
