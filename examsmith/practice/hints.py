"""Hints in steps: the method, then the traps, then a start. None is the whole key."""

from functools import lru_cache

from examsmith.practice.exercises import Task
from examsmith.practice.feedback import by_answer_type
from examsmith.practice.starts import start
from generator.banks import built_in_bank
from generator.kind import Mistake, attempt, seen_by_grader
from generator.problem import Problem
from generator.text import Text, literal
from graders.judgement import sentences

_TRAPS = Text("Common slips here:", "这一问常见的错误：")
_MOST_TRAPS = 3


def spoilt_by(mistake: Mistake, problem: Problem) -> list[str]:
    """The parts on which it shows."""
    wrong = attempt(mistake.solve, problem.given)
    return [name for name, key in problem.answers.items() if name in wrong and key.apart(wrong[name])]


def _method(problem: Problem, part: str) -> Text:
    """A kind's entry is under the part's name less its number, or else under `any`."""
    methods = built_in_bank("hints")["kinds"].get(problem.kind.name, {})
    names = (part.rstrip("0123456789"), part.rpartition("-")[2], "any")
    own = next((Text(**methods[name]) for name in names if name in methods), None)
    return own or by_answer_type("methods", problem.answers[part])


def _traps(problem: Problem, part: str) -> Text | None:
    key, mistakes = problem.answers[part], problem.kind.mistakes
    # Which mistakes show would tell one of a few possible answers.
    if key.guessable:
        return None
    spoilt = {mistake: parts for mistake in mistakes if part in (parts := spoilt_by(mistake, problem))}
    traps = [mistake for mistake, parts in spoilt.items() if parts[0] == part]
    if key.replayed:
        traps += [mistake for mistake in mistakes if mistake.solve is seen_by_grader]
    advice = list(dict.fromkeys(mistake.advice for mistake in traps))[:_MOST_TRAPS]
    return _as_markdown(sentences(_TRAPS, *advice)) if advice else None


def _as_markdown(text: Text | None) -> Text | None:
    return text and Text(literal(text.en), literal(text.zh))


@lru_cache(maxsize=512)
def hints_for(task: Task, part: str) -> tuple[Text, ...]:
    """At least one. Each is a line of Markdown."""
    problem = task.problem
    return tuple(filter(None, [_method(problem, part), _traps(problem, part), _as_markdown(start(problem, part))]))
