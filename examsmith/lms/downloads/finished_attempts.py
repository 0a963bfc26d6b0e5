"""One finished attempt as a script on the variants that it drew, and which of a student's attempts counts."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from examsmith.grading.entries import Lms, Script
from examsmith.lms.downloads.answers import NOT_GRADED_YET, read_response
from examsmith.lms.downloads.attempts import Attempt, Download, Response
from examsmith.lms.downloads.variants import Variants
from examsmith.lms.pools import Variant
from generator.errors import InputError
from generator.text import Text
from graders.marking import mark

_NOT_THERE = Text("The download does not have this question.", "下载的文件中没有此题。")


@dataclass
class Work:
    lms: Lms
    attempt: Attempt
    script: Script = field(default_factory=Script)
    variants: dict[str, Variant] = field(default_factory=dict)
    """By question. Any will do for one that is `lacking`."""
    lacking: list[str] = field(default_factory=list)
    foreign: list[Response] = field(default_factory=list)
    """To questions that are not the exam's."""
    worth: Fraction | None = None
    """What the exam's questions are worth in the LMS's quiz, if the download tells."""

    @property
    def other_points(self) -> Fraction:
        return sum((response.points for response in self.foreign), Fraction(0))

    @property
    def is_ungraded(self) -> bool:
        return NOT_GRADED_YET in self.script.doubts.values()


def _drawn(variants: Variants, download: Download, attempt: Attempt) -> dict[str, tuple[Variant, Response]]:
    """Find her variant of each question, with her response to it."""
    drawn: dict[str, tuple[Variant, Response]] = {}
    for response in attempt.responses:
        try:
            variant = variants.find(response.question, download.lms)
        except InputError as error:
            raise download.table.error(attempt.row, f"{response.column}: {error.cause}") from None
        if variant is None:
            continue
        if variant.question in drawn:
            cause = f"it has two variants of {variant.question}; the quiz must draw one question from each pool"
            raise download.table.error(attempt.row, cause)
        drawn[variant.question] = variant, response
    return drawn


def work_of(variants: Variants, download: Download, attempt: Attempt) -> Work:
    drawn, work = _drawn(variants, download, attempt), Work(download.lms, attempt)
    ours = [response for _, response in drawn.values()]
    work.foreign = [response for response in attempt.responses if response not in ours]
    if download.lms == "canvas":
        work.worth = sum((response.out_of for response in ours), Fraction(0))
    elif not work.foreign:
        work.worth = download.out_of
    for question in variants.questions:
        if question in drawn:
            variant, response = drawn[question]
            answers, doubts = read_response(variant, response, download.lms)
        else:
            variant = variants.any_of(question, download.lms)
            answers, doubts = {}, dict.fromkeys(variant.problem.marks, _NOT_THERE)
            work.lacking.append(question)
        work.variants[question] = variant
        work.script.answers |= {f"{question}.{part}": text for part, text in answers.items()}
        work.script.doubts |= {f"{question}.{part}": why for part, why in doubts.items()}
    return work


def _least_and_most(work: Work) -> tuple[Fraction, Fraction]:
    """Mark the work: what it earns if all that goes to review is wrong, and if all that is right."""
    settled = in_review = Fraction(0)
    for question, variant in work.variants.items():
        if question in work.lacking:
            continue
        columns = {part: f"{question}.{part}" for part in variant.problem.marks}
        answers = {part: work.script.answers[one] for part, one in columns.items() if one in work.script.answers}
        doubts = {part: work.script.doubts[one] for part, one in columns.items() if one in work.script.doubts}
        for part in mark(variant.problem, answers, doubts).parts.values():
            if part.score is None:
                in_review += part.max
            else:
                settled += part.score
    return settled, settled + in_review


def best_of(works: Sequence[Work]) -> tuple[Work, Work | None]:
    """Give the attempt that can earn most, and another that may beat it once it has been reviewed.

    Moodle and Canvas both keep the highest grade by default. Of equal attempts the first in `works` is taken.
    """
    if len(works) == 1:
        return works[0], None
    ranked = [(*_least_and_most(work), work) for work in works]
    ranked.sort(key=lambda one: (one[1], one[0]), reverse=True)
    (sure, _, best), *others = ranked
    return best, next((work for _, most, work in others if most > sure), None)
