"""What the usual wrong answers earn, for a marking scheme. Each is marked by the graders, so the two agree."""

from dataclasses import dataclass, replace
from fractions import Fraction

from generator.answers.answer import Answer
from generator.kind import Mistake
from generator.mistakes import mistaken_answers
from generator.problem import Problem
from graders.marking import mark
from graders.verdict import Status, Verdict


@dataclass(frozen=True)
class Slip:
    """A wrong answer to one part, with its mark.

    The mark is that of a student who makes the mistake all through the problem, so a later part may be carried.
    """

    mistakes: tuple[Mistake, ...]
    """All the mistakes that give this answer and this mark."""
    answer: Answer
    status: Status
    score: Fraction | None


def _mark_with(mistake: Mistake, problem: Problem, typed: dict[str, str]) -> Verdict:
    """Mark the answers that a mistake gives.

    Most of the time of marking goes into the search for a mistake to name, so this one is tried alone first.
    """
    verdict = mark(replace(problem, kind=replace(problem.kind, mistakes=(mistake,))), typed)
    unexplained = (part.status in ("wrong", "review") and not part.mistake for part in verdict.parts.values())
    return mark(problem, typed) if any(unexplained) else verdict


def slips(problem: Problem) -> dict[str, list[Slip]]:
    """List each part's wrong answers, in the order of the kind's mistakes. One that is marked correct is left out."""
    keys = problem.key("en")
    found: dict[str, dict[object, Slip]] = {part: {} for part in problem.marks}
    for mistake in problem.kind.mistakes:
        wrong = mistaken_answers(mistake, problem)
        typed = {part: answer.key("en") for part, answer in wrong.items() if part in keys and answer.has_key()}
        differing = [part for part, text in typed.items() if text != keys[part]]
        if not differing:
            continue
        verdicts = _mark_with(mistake, problem, typed).parts
        for part in differing:
            status, score = verdicts[part].status, verdicts[part].score
            if status != "correct":
                outcome = (typed[part], status, score)
                slip = found[part].get(outcome, Slip((), wrong[part], status, score))
                found[part][outcome] = replace(slip, mistakes=(*slip.mistakes, mistake))
    return {part: list(by_outcome.values()) for part, by_outcome in found.items()}
