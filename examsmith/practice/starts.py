"""A concrete start on a part: a piece of its key, where the key has more than that piece."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from string import ascii_uppercase

from generator.answers.answer import Answer
from generator.answers.bank import Blanks, Essay, Letters, Matching
from generator.answers.logic import Claim, Clauses, Proof, Unifier
from generator.answers.numeric import Count, Numbers, Volume, plain
from generator.answers.puzzles import Plan, Successors
from generator.answers.search import Cuts, Evaluations, Labels, label_text, row_text
from generator.answers.selection import Choice, Decision, Subset, Terms
from generator.answers.triples import Triples
from generator.first_order.printing import show_clause, show_substitution
from generator.first_order.syntax import Quantified, subformulas, symbols_in
from generator.matrices import flatten
from generator.problem import Problem
from generator.text import Text, comma_separated
from graders.judgement import sentences

_FIRST_ENTRY = Text(
    "The first entry is {value}. Get that, then do the others in the same way.",
    "第一个元素是 {value}。先算出它，再用同样的方法算其余的。",
)
_BETWEEN = Text("It is at least {low}, and less than {high}.", "它不小于 {low}，且小于 {high}。")
_CHANNELS = Text("The number of channels is {count}.", "通道数是 {count}。")
_RULED_OUT = Text("{name} can be ruled out.", "可以排除 {name}。")
_ONE_OF = Text("There are {count} in all, and one of them is {one}.", "一共有 {count} 项，其中一项是 {one}。")
_ONE_RIGHT = Text("{name} is one of the right options.", "{name} 是正确选项之一。")
_JUST_ONE = Text("There is just one.", "只有一项。")
_BEGINS = Text("It begins: {start}, …", "开头是：{start}，……")
_GOES_WITH = Text("Entry 1 goes with {letter}.", "第 1 项对应 {letter}。")
_POINTS = Text("A full answer makes {count} points.", "完整的答案有 {count} 个要点。")
_BUILT_FROM = Text(
    "One right formula is built from {symbols}. Quantifiers in it: {count}.",
    "有一个正确的公式只用到 {symbols}，其中有 {count} 个量词。",
)
_FIRST_BINDING = Text("The first disagreement gives {binding}.", "第一个差异集给出 {binding}。")
_FIRST_STEP = Text("Begin by resolving {a} with {b}.", "可以先归结 {a} 与 {b}。")


def _between(value: Fraction) -> Text:
    """The bounds lie on a fixed grid, so they do not tell where between them the value is."""
    size = abs(value)
    step = Fraction(1, 4) if size < 1 and value.denominator > 1 else Fraction(5 if size < 20 else 10)
    while step * 10 < size:
        step *= 10
    low = value // step * step
    bounds = (low, low + step)
    low_text, high_text = (str(int(bound) if bound.denominator == 1 else float(bound)) for bound in bounds)
    return _BETWEEN.format(low=low_text, high=high_text)


def _one_of(members: Sequence[Text | str]) -> Text | None:
    if len(members) > 1:
        return _ONE_OF.format(count=len(members), one=members[len(members) // 2])
    return _JUST_ONE if members else None


def _ruled_out(options: Sequence[str], right: Sequence[str]) -> Text | None:
    wrong = [option for option in options if option not in right]
    return _RULED_OUT.format(name=wrong[len(right) % len(wrong)]) if len(wrong) > 1 else None


def _blank(number: int, word: Text) -> Text:
    """A word's length, and the first letter of a long one."""
    english = f"Blank {number} has {len(word.en)} characters" + f" and begins with “{word.en[0]}”" * (len(word.en) > 3)
    chinese = f"第 {number} 空有 {len(word.zh)} 个字符" + f"，以“{word.zh[0]}”开头" * (len(word.zh) > 2)
    return Text(f"{english}.", f"{chinese}。")


def _recalled(key: Answer) -> Text | None:
    match key:
        case Letters():
            one_right = _ONE_RIGHT.format(name=key.right[0]) if len(key.right) > 1 else None
            return _ruled_out(ascii_uppercase[: len(key.options)], key.right) or one_right
        case Matching() if len(key.right) > 2:
            return _GOES_WITH.format(letter=key.right[0])
        case Blanks():
            return sentences(*(_blank(number, words[0]) for number, words in enumerate(key.accepted, start=1)))
        case Essay() if len(key.rubric) > 1:
            return _POINTS.format(count=len(key.rubric))
    return None


def _logical(key: Answer, is_open: bool) -> Text | None:
    """`is_open` says that whether there is a proof is itself a question."""
    match key:
        case Claim() if key.has_key() and len(parts := list(subformulas(key.readings[0]))) > 1:
            names = comma_separated(sorted({symbol.name for symbol in symbols_in(key.readings[0])}))
            return _BUILT_FROM.format(symbols=names, count=sum(isinstance(part, Quantified) for part in parts))
        case Clauses():
            return _one_of(list(map(show_clause, key.clauses)))
        case Unifier() if key.steps and (first := key.steps[0].sigma) and first != key.mgu:
            return _FIRST_BINDING.format(binding=show_substitution(first, key.notation))
        case Proof() if key.steps and len(key.steps) > 1 and not is_open:
            a, b = (show_clause(key.basis.clauses[number - 1]) for number in key.steps[0].parents)
            return _FIRST_STEP.format(a=a, b=b)
    return None


def _listed(key: Answer) -> Text | None:
    match key:
        case Subset():
            return _one_of(key.members)
        case Terms(form="set"):
            return _one_of(key.right[0])
        case Terms(form="sequence") if len(key.right[0]) > 2:
            return _BEGINS.format(start=comma_separated(list(key.right[0][: 1 + (len(key.right[0]) > 3)])))
        case Labels():
            return _one_of([label_text(node, labels[0]) for node, labels in key.right.items()])
        case Cuts():
            return _one_of([f"{node}: {bound}" for node, bound in key.bounds.items()])
        case Evaluations():
            return _one_of(list(map(row_text, key.rows))) if len(key.rows) > 2 else None
        case Triples():
            return _one_of([Text(key.written([one], "en"), key.written([one], "zh")) for one in key.members])
        case Successors():
            return _one_of([f"({state.strip('()')})" for state in key.key("en").split("), (")])
        case Plan() if len(key.route) > 3:
            return _BEGINS.format(start=replace(key, route=key.route[:2]).key("en"))
    return None


def start(problem: Problem, part: str) -> Text | None:
    """Plain text."""
    match key := problem.answers[part]:
        case Numbers():
            first, *others = flatten(key.cells)
            if others:
                return _FIRST_ENTRY.format(value=plain(((first,),), key.decimals))
            return _between(Fraction(first.value))
        case Count():
            return _between(Fraction(key.value))
        case Volume():
            return _CHANNELS.format(count=key.channels)
        # A move's options are all the nodes, of which as few as two can be played.
        case Choice(origin=None):
            return _ruled_out(key.options, key.right)
    is_open = any(isinstance(other, Decision) for other in problem.answers.values())
    return _recalled(key) or _logical(key, is_open) or _listed(key)
