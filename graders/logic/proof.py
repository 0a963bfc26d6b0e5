"""The answer type of a resolution proof. It is judged in `proof_marking.py`."""

from contextlib import suppress
from fractions import Fraction

from generator.answers.logic import Proof
from generator.answers.selection import Decision
from generator.first_order.printing import show_clause
from generator.first_order.syntax import FALSE
from generator.problem import Problem
from generator.text import Text
from graders.answer_type import AnswerType
from graders.facets.controls import Control, Statement, Typing
from graders.facets.rules import BY_JUDGEMENT, Rule, steps_rule
from graders.logic.clause_lines import Lines, read_lines, tidy_answer
from graders.logic.clauses import SIGNS, clauses_part, symbol_buttons, without_clauses
from graders.logic.line_check import as_line, check_lines
from graders.logic.proof_marking import RULE, judge, read
from graders.reading.brackets import count_unclosed, split_outside_brackets
from graders.reading.parsing import Undecided

_FIRST_STEP = Text("Begin by resolving {a} with {b}.", "可以先归结 {a} 与 {b}。")
_OR_A_REASON = Text("{reason} A reason in words is left for a person to read.", "{reason}用文字写的理由将由人来评阅。")


def preview(text: str, key: Proof, problem: Problem) -> str:
    basis = without_clauses(key.basis)
    lines = []
    for entry in read_lines(split_outside_brackets(tidy_answer(text, basis.vocabulary), "\n;"), basis).entries:
        label = f"({entry.label}) " if entry.label else ""
        lines.append(label + as_line(entry.formula))
    return "\n".join(lines)


def marking_rule(key: Proof, marks: Fraction) -> Rule:
    return BY_JUDGEMENT if key.steps is None else steps_rule(marks, len(key.steps), RULE)


def hint(key: Proof, problem: Problem) -> Text | None:
    # Where another part asks whether the goal follows, a first step would answer that.
    asks_whether = any(isinstance(other, Decision) for other in problem.answers.values())
    if asks_whether or not key.steps or len(key.steps) == 1:
        return None
    a, b = (show_clause(key.basis.clauses[number - 1]) for number in key.steps[0].parents)
    return _FIRST_STEP.format(a=a, b=b)


def control(key: Proof, statement: Statement) -> Control:
    # The lines go on from the given clauses. How many clauses come of formulas is part of the answer, and not shown.
    first = 1 if key.basis.formulas else len(key.basis.clauses) + 1
    settings = {"first": first, "proof": True, "own": clauses_part(statement.problem) is not None}
    return Control("proof", settings, (*SIGNS, "NIL", *symbol_buttons(key.basis.vocabulary, statement)), lines=8)


def looks_whole(text: str, key: Proof, is_last: bool) -> bool:
    """Tell whether the brackets pair up and the last line is the empty clause."""
    if not text:
        return True
    with suppress(Undecided):
        entries = read(text, key).entries
        return not count_unclosed(text) and bool(entries) and entries[-1].formula == FALSE
    return False


PROOF = AnswerType[Proof, Lines](
    key_class=Proof,
    read=read,
    judge=judge,
    preview=preview,
    marking_rule=marking_rule,
    hint=hint,
    typing=Typing(
        Text(
            "Type one derived clause a line, and NIL for the empty one. You can type ~ for ¬ and | for ∨.",
            "每行写一个归结式，空子句写 NIL；¬ 可以写成 ~，∨ 可以写成 |。",
        ),
        several_lines=True,
    ),
    control=control,
    export=None,
    unreadable=_OR_A_REASON,
    check_lines=check_lines,
    looks_whole=looks_whole,
)
