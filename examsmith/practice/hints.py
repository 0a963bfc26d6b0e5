"""The hints for a part, in steps: the method, then the usual traps, then a piece of the key. Never the whole key."""

from functools import lru_cache

from examsmith.practice.exercises import Task
from generator.banks import built_in_bank
from generator.kind import seen_by_grader
from generator.mistakes import parts_showing
from generator.problem import Problem
from generator.text import Text, literal
from graders.judgement import sentences
from graders.registry import type_of

_TRAPS = Text("Common slips here:", "这一问常见的错误：")
_MOST_TRAPS = 3


def _method(problem: Problem, part: str) -> Text:
    """Say how to go about the part.

    problem_banks/hints.yaml has this by kind, under the part's name less its number, or else under `any`.
    """
    methods = built_in_bank("hints")["kinds"].get(problem.kind.name, {})
    names = (part.rstrip("0123456789"), part.rpartition("-")[2], "any")
    kinds_method = next((Text(**methods[name]) for name in names if name in methods), None)
    return kinds_method or type_of(problem.answers[part]).method


def _traps(problem: Problem, part: str) -> Text | None:
    """Warn of the mistakes that first show in this part."""
    key, mistakes = problem.answers[part], problem.kind.mistakes
    # Which mistakes show would tell one of a few possible answers.
    if key.guessable:
        return None
    traps = [mistake for mistake in mistakes if next(parts_showing(mistake, problem), None) == part]
    if key.replayed:
        traps += [mistake for mistake in mistakes if mistake.solve is seen_by_grader]
    advice = list(dict.fromkeys(mistake.advice for mistake in traps))[:_MOST_TRAPS]
    return _as_markdown(sentences(_TRAPS, *advice)) if advice else None


def _as_markdown(text: Text | None) -> Text | None:
    return text and Text(literal(text.en), literal(text.zh))


@lru_cache(maxsize=512)
def hints_for(task: Task, part: str) -> tuple[Text, ...]:
    """Return the hints in order, each as a line of Markdown. There is at least one."""
    problem = task.problem
    key = problem.answers[part]
    hint = type_of(key).hint
    piece_of_key = hint(key, problem) if hint else None
    return tuple(filter(None, [_method(problem, part), _traps(problem, part), _as_markdown(piece_of_key)]))
