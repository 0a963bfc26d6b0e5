"""Reads a finished attempt as a script on the variants that it drew, and picks the best of a student's attempts."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from examsmith.grading.entries import Lms, Script
from examsmith.lms.downloads.answers import read_response
from examsmith.lms.downloads.attempts import Attempt, Download, Response
from examsmith.lms.downloads.variants import Variants
from examsmith.lms.pools import Variant
from generator.errors import InputError
from generator.text import Text
from graders.marking import mark

_NOT_THERE = Text("The download does not have this question.", "下载的文件中没有此题。")


@dataclass
class FinishedAttempt:
    """An attempt, with its answers matched to the exam's questions."""

    lms: Lms
    attempt: Attempt
    script: Script = field(default_factory=Script)
    variants: dict[str, Variant] = field(default_factory=dict)
    """By question. Any will do for one that is `lacking`."""
    lacking: list[str] = field(default_factory=list)
    """The exam's questions that are not in the attempt."""
    foreign: list[Response] = field(default_factory=list)
    """The responses to questions that are not the exam's."""
    worth: Fraction | None = None
    """What the exam's questions are worth in the LMS's quiz, if the download tells."""


def _drawn_variants(variants: Variants, download: Download, attempt: Attempt) -> dict[str, tuple[Variant, Response]]:
    """Find the attempt's variant of each question, with the response to it."""
    drawn: dict[str, tuple[Variant, Response]] = {}
    for response in attempt.responses:
        try:
            variant = variants.find(response.question, download.lms)
        except InputError as error:
            raise download.table.error(attempt.row, error.under(response.column).text) from None
        if variant is None:
            continue
        if variant.question in drawn:
            cause = Text(
                f"it has two variants of {variant.question}; the quiz must draw one question from each pool",
                f"这次作答含有 {variant.question} 的两个变式；测验应从每组变式中只抽一题",
            )
            raise download.table.error(attempt.row, cause)
        drawn[variant.question] = variant, response
    return drawn


def read_attempt(variants: Variants, download: Download, attempt: Attempt) -> FinishedAttempt:
    """Read an attempt's answers. A question that it lacks goes to review."""
    drawn = _drawn_variants(variants, download, attempt)
    finished = FinishedAttempt(download.lms, attempt)
    exam_responses = [response for _, response in drawn.values()]
    finished.foreign = [response for response in attempt.responses if response not in exam_responses]
    if download.lms == "canvas":
        finished.worth = sum((response.out_of for response in exam_responses), Fraction(0))
    elif not finished.foreign:
        finished.worth = download.out_of
    for question in variants.questions:
        if question in drawn:
            variant, response = drawn[question]
            answers, doubts = read_response(variant, response, download.lms)
        else:
            variant = variants.any_of(question, download.lms)
            answers, doubts = {}, dict.fromkeys(variant.problem.marks, _NOT_THERE)
            finished.lacking.append(question)
        finished.variants[question] = variant
        finished.script.answers |= {f"{question}.{part}": text for part, text in answers.items()}
        finished.script.doubts |= {f"{question}.{part}": why for part, why in doubts.items()}
    return finished


def _least_and_most(finished: FinishedAttempt) -> tuple[Fraction, Fraction]:
    """Return what an attempt earns if all that goes to review is wrong, and if all of that is right."""
    script = finished.script
    settled = in_review = Fraction(0)
    for question, variant in finished.variants.items():
        if question in finished.lacking:
            continue
        columns = {part: f"{question}.{part}" for part in variant.problem.marks}
        answers = {part: script.answers[name] for part, name in columns.items() if name in script.answers}
        doubts = {part: script.doubts[name] for part, name in columns.items() if name in script.doubts}
        for part in mark(variant.problem, answers, doubts).parts.values():
            if part.score is None:
                in_review += part.max
            else:
                settled += part.score
    return settled, settled + in_review


def best_of(attempts: Sequence[FinishedAttempt]) -> tuple[FinishedAttempt, FinishedAttempt | None]:
    """Return the attempt that can earn most, and another, if any, that may beat it once it has been reviewed.

    Moodle and Canvas both keep the highest grade by default. Of equal attempts the first is taken.
    """
    if len(attempts) == 1:
        return attempts[0], None
    ranked = []
    for finished in attempts:
        least, most = _least_and_most(finished)
        ranked.append((most, least, finished))
    ranked.sort(key=lambda entry: entry[:2], reverse=True)
    (_, least_of_best, best), *others = ranked
    return best, next((finished for most, _, finished in others if most > least_of_best), None)
