"""Tells from the answers alone that a file with no stamp is another exam's."""

from collections.abc import Iterator, Mapping
from itertools import islice

from examsmith.exams.exam import Exam, ProblemCache
from examsmith.grading.automatic_marks import mark_question
from examsmith.grading.entries import Script
from examsmith.grading.stamps import ForeignFileError
from generator.answers.answer import Answer
from generator.answers.bank import Letters
from generator.answers.selection import Choice, Decision

_SAMPLE = 20
# A guess is so often right that five wrong choices say no more than one wrong number.
_WEIGHT_OF_A_CHOICE = 0.2
_ENOUGH_TO_TELL = 8
_NEXT_TO_NOTHING = 0.2


def _chance(key: Answer) -> float:
    """Give the chance that an answer to another problem is right for this one."""
    if isinstance(key, Decision):
        return 1 / 2
    if isinstance(key, Choice) or (isinstance(key, Letters) and not key.several):
        return 1 / len(key.options)
    return 0


def _tries(exam: Exam, papers: Mapping[str, str], scripts: Mapping[str, Script]) -> Iterator[tuple[bool, float]]:
    """Give whether each answer is right, with its chance. Follow-through would pay for any exam's answers."""
    solved = ProblemCache(exam)
    for student in islice(scripts, 0, None, 1 + len(scripts) // _SAMPLE):
        for question in scripts[student].questions():
            problem = solved(papers[student], question)
            for name, part in mark_question(question, problem, scripts[student]).parts.items():
                if part.status in ("correct", "partial", "wrong"):
                    yield part.status == "correct", _chance(problem.answers[name])


def check_fit(exam: Exam, papers: Mapping[str, str], scripts: Mapping[str, Script], place: str) -> None:
    """Stop if several students' answers are hardly better than guesses. `papers` goes by student."""
    if len(scripts) < 2:
        return
    tries = list(_tries(exam, papers, scripts))
    right, by_chance = sum(is_right for is_right, _ in tries), sum(chance for _, chance in tries)
    evidence = sum(_WEIGHT_OF_A_CHOICE if chance else 1 for _, chance in tries)
    if evidence >= _ENOUGH_TO_TELL and right - by_chance <= _NEXT_TO_NOTHING * (len(tries) - by_chance):
        cause = (
            f"its answers fit next to nothing ({right} right of the {len(tries)} tried), so it seems to be for "
            "another exam, or for problems that were redrawn, or its ids have slipped"
        )
        raise ForeignFileError(cause, place=place)
