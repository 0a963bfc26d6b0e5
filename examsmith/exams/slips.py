"""The answers that a problem's named mistakes give, and what each of them earns."""

from dataclasses import dataclass, replace
from fractions import Fraction

from generator.answers.answer import Answer
from generator.kind import Mistake, attempt
from generator.problem import Problem
from graders.marking import mark
from graders.verdict import Status, Verdict


@dataclass(frozen=True)
class Slip:
    """Its mark is that of a student who makes the mistake all through the problem, so a later part may be carried."""

    mistakes: tuple[Mistake, ...]
    """All that give this answer and this mark."""
    answer: Answer
    status: Status
    score: Fraction | None


def _marked(problem: Problem, mistake: Mistake, typed: dict[str, str]) -> Verdict:
    """Most of marking is the search for a mistake to name. A mark hangs only on whether one fits, so try ours first."""
    verdict = mark(replace(problem, kind=replace(problem.kind, mistakes=(mistake,))), typed)
    unexplained = (part.status in ("wrong", "review") and not part.mistake for part in verdict.parts.values())
    return mark(problem, typed) if any(unexplained) else verdict


def slips(problem: Problem) -> dict[str, list[Slip]]:
    """For each part that is asked, in the order of the kind's mistakes. An answer that is marked correct is no slip."""
    key = problem.key("en")
    found: dict[str, dict[object, Slip]] = {part: {} for part in problem.marks}
    for mistake in problem.kind.mistakes if key else ():
        wrong = attempt(mistake.solve, problem.given)
        typed = {part: answer.key("en") for part, answer in wrong.items() if part in key and answer.has_key()}
        differing = [part for part, text in typed.items() if text != key[part]]
        verdicts = _marked(problem, mistake, typed).parts if differing else {}
        for part in differing:
            status, score = verdicts[part].status, verdicts[part].score
            if status != "correct":
                outcome = (typed[part], status, score)
                slip = found[part].get(outcome, Slip((), wrong[part], status, score))
                found[part][outcome] = replace(slip, mistakes=(*slip.mistakes, mistake))
    return {part: list(by_outcome.values()) for part, by_outcome in found.items()}
