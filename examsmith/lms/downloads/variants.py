"""Finds the variant whose token a question's text holds."""

import re
from typing import Any

from examsmith.exams.exam import Exam, Paper
from examsmith.grading.entries import Lms
from examsmith.grading.review_queue import digest
from examsmith.lms.pools import TOKEN, Target, Variant, pools, variant
from generator.errors import InputError

# A summary may run the token into the words beside it.
_ANYWHERE = re.compile(f"(?=({TOKEN.pattern}))")
# A token of any exam. It stands alone or has a digit, which the start of a word in capitals does not.
_ANY_TOKEN = re.compile(f"(?<![A-Z])(?:{TOKEN.pattern}(?![A-Z])|(?=ES[A-Z]{{0,9}}[2-7]){TOKEN.pattern})")


class Variants:
    def __init__(self, exam: Exam) -> None:
        self._exam, self.questions = exam, exam.questions()
        self._papers = {token: (name, paper) for name, pool in pools(exam).items() for token, paper in pool.items()}
        self._posed: dict[tuple[str, Lms], Variant] = {}
        self._names: dict[int, str] = {}
        self.stored: dict[str, dict[str, Any]] = {}
        """Those that have been named, for the record."""

    def _pose(self, token: str, lms: Lms) -> Variant:
        if (token, lms) not in self._posed:
            question, paper = self._papers[token]
            target: Target = "moodle" if lms == "moodle" else "qti12"
            self._posed[token, lms] = variant(question, paper, target, self._exam.language)
        return self._posed[token, lms]

    def find(self, text: str, lms: Lms) -> Variant | None:
        """None for a question that examsmith did not make."""
        if token := next((one for one in _ANYWHERE.findall(text) if one in self._papers), None):
            return self._pose(token, lms)
        if unknown := _ANY_TOKEN.search(text):
            raise InputError(
                f"this exam has no variant {unknown[0]}, so the download is from another exam, or from before a "
                "question was redrawn; name the folder that the quiz was exported from, as it was then"
            )
        return None

    def any_of(self, question: str, lms: Lms) -> Variant:
        return self._pose(next(token for token, (name, _) in self._papers.items() if name == question), lms)

    def name(self, one: Variant) -> str:
        if id(one) not in self._names:
            [data] = Paper.of("", {one.question: one.problem}).problems
            self._names[id(one)] = name = f"{one.token}-{digest(list(data['parts']))[:4]}"
            self.stored[name] = data
        return self._names[id(one)]
