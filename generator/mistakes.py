"""What answer does a named mistake give? Drawing, hints, marking schemes and LMS exports all ask here."""

from collections.abc import Iterator

from generator.answers.answer import Answer
from generator.kind import Mistake, attempt, in_effect
from generator.problem import Problem


def mistaken_answers(mistake: Mistake, problem: Problem) -> dict[str, Answer]:
    """Return, by part, what a student answers who makes this mistake all through the problem.

    Some of the answers may still be right. There are none if the mistake cannot be made on this problem, and only
    the first few if it leads to a dead end.
    """
    if in_effect(mistake.solve, problem.given) is problem.kind.solve:
        return {}
    answers = attempt(mistake.solve, problem.given)
    return {part: answers[part] for part in problem.marks if part in answers}


def parts_showing(mistake: Mistake, problem: Problem) -> Iterator[str]:
    """Yield the parts on which the mistake gives an answer that is clearly not the key."""
    for part, answer in mistaken_answers(mistake, problem).items():
        if problem.answers[part].apart(answer):
            yield part
