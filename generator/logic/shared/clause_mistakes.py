"""The mistakes of conversion to clause form, for the kinds that ask for it."""

from collections.abc import Callable
from functools import partial

from generator.first_order.cnf import Rules
from generator.kind import Mistake
from generator.text import Text

_MISTAKES = {
    "skolem-constant": (
        Rules(only_constants=True),
        Text(
            "An ∃ within the scope of a ∀ needs a Skolem function of that variable; "
            "a constant says that one object serves all.",
            "处在 ∀ 辖域内的 ∃ 要用该变元的 Skolem 函数替换；用常量就成了同一个个体适用于所有情形。",
        ),
    ),
    "existential-dropped": (
        Rules(drops_existentials=True),
        Text(
            "An ∃ was dropped, which makes its variable universal. Replace the variable with a Skolem term.",
            "直接去掉了 ∃，它的变元就成了全称的；应当用 Skolem 项替换该变元。",
        ),
    ),
    "quantifier-not-flipped": (
        Rules(keeps_quantifier=True),
        Text(
            "¬∀ becomes ∃¬, and ¬∃ becomes ∀¬. Move every ¬ inwards before you Skolemise.",
            "¬∀ 应变为 ∃¬，¬∃ 应变为 ∀¬。先把 ¬ 全部内移，再消去存在量词。",
        ),
    ),
    "de-morgan": (
        Rules(keeps_connective=True),
        Text(
            "When ¬ moves into a bracket, ∧ becomes ∨ and ∨ becomes ∧.",
            "¬ 移入括号时，∧ 要变成 ∨，∨ 要变成 ∧（德·摩根律）。",
        ),
    ),
    "wrong-side-negated": (
        Rules(negates_consequent=True),
        Text("P → Q is ¬P ∨ Q: it is the left side that is negated.", "P → Q 等价于 ¬P ∨ Q，被否定的是前件。"),
    ),
    "one-way-iff": (
        Rules(one_way=True),
        Text("P ↔ Q gives two implications, P → Q and Q → P.", "P ↔ Q 包含两个蕴涵：P → Q 和 Q → P。"),
    ),
    "skolem-name-reused": (
        Rules(one_skolem_name=True),
        Text("Each ∃ needs a Skolem symbol of its own.", "每个 ∃ 都要用一个新的 Skolem 符号。"),
    ),
    "not-distributed": (
        Rules(distributes_once=True),
        Text(
            "P ∨ (Q ∧ R) is (P ∨ Q) ∧ (P ∨ R): P goes into both clauses.",
            "P ∨ (Q ∧ R) 等价于 (P ∨ Q) ∧ (P ∨ R)，两个子句中都要有 P。",
        ),
    ),
}


def clause_mistakes(ask_for_clauses: Callable[..., object]) -> tuple[Mistake, ...]:
    """`ask_for_clauses(given, work, rules)` is the kind's solver, as far as its clauses."""
    return tuple(
        Mistake(name, partial(ask_for_clauses, rules=rules), advice) for name, (rules, advice) in _MISTAKES.items()
    )
