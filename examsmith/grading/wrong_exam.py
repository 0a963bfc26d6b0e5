"""Notices that a file of responses belongs to another exam, from its answers alone.

The forms that we write carry a stamp that tells. A file without one is marked on a sample, and refused if its answers
are hardly better than guesses.
"""

from collections.abc import Iterator, Mapping
from itertools import islice

from examsmith.exams.exam import Exam, ProblemCache
from examsmith.grading.automatic_marks import mark_question
from examsmith.grading.entries import Script
from examsmith.grading.stamps import ForeignFileError
from generator.text import Text

_SCRIPTS_SAMPLED = 20
# A guess is so often right that five wrong choices say no more than one wrong number.
_WEIGHT_OF_A_CHOICE = 0.2
# The fewest answers, so weighted, on which a file may be refused.
_ENOUGH_TO_TELL = 8
# A file is refused if it gets no more than this share of the way from guessing to all right.
_NEXT_TO_NOTHING = 0.2


def _tries(exam: Exam, papers: Mapping[str, str], scripts: Mapping[str, Script]) -> Iterator[tuple[bool, float]]:
    """Mark a sample of the scripts. Yield whether each answer is right, with the chance that a guess would be.

    Carried answers are left out, since follow-through would pay for any exam's answers.
    """
    solved = ProblemCache(exam)
    for student in islice(scripts, 0, None, 1 + len(scripts) // _SCRIPTS_SAMPLED):
        for question in scripts[student].questions():
            problem = solved(papers[student], question)
            for name, part in mark_question(question, problem, scripts[student]).parts.items():
                if part.status in ("correct", "partial", "wrong"):
                    yield part.status == "correct", problem.answers[name].chance_of_a_guess()


def check_fit(exam: Exam, papers: Mapping[str, str], scripts: Mapping[str, Script], place: str) -> None:
    """Raise ForeignFileError if the answers do not fit this exam. `papers` gives each student's paper."""
    if len(scripts) < 2:
        return
    tries = list(_tries(exam, papers, scripts))
    right, by_chance = sum(is_right for is_right, _ in tries), sum(chance for _, chance in tries)
    evidence = sum(_WEIGHT_OF_A_CHOICE if chance else 1 for _, chance in tries)
    is_like_guessing = right - by_chance <= _NEXT_TO_NOTHING * (len(tries) - by_chance)
    if evidence >= _ENOUGH_TO_TELL and is_like_guessing:
        cause = Text(
            f"its answers fit next to nothing ({right} right of the {len(tries)} tried), so it seems to be for "
            "another exam, or for problems that were redrawn, or its ids have slipped",
            f"其中的作答几乎全都对不上（抽查 {len(tries)} 处，只有 {right} 处正确），"
            "可能属于另一场考试、对应的是重新抽题之前的题目，或者学号错了行",
        )
        raise ForeignFileError(cause, place=place)
