"""Finds which variant of a question a student was given.

The export writes a token, such as ESABC234DEFG, into each variant's text, and the download repeats that text.
"""

import re
from typing import Any

from examsmith.exams.exam import Exam, Paper
from examsmith.grading.entries import Lms
from examsmith.grading.review_queue import digest
from examsmith.lms.pools import TOKEN, Target, Variant, pools, variant
from generator.errors import InputError
from generator.text import Text

# The LMS may run the token into the words beside it, so overlapping matches are tried too.
_ANYWHERE = re.compile(f"(?=({TOKEN.pattern}))")
# A token of any exam. It stands alone or has a digit, which the start of a word in capitals does not.
_ANY_TOKEN = re.compile(f"(?<![A-Z])(?:{TOKEN.pattern}(?![A-Z])|(?=ES[A-Z]{{0,9}}[2-7]){TOKEN.pattern})")


class Variants:
    """An exam's variants by token. Each is solved once, however many students drew it."""

    def __init__(self, exam: Exam) -> None:
        self._exam, self.questions = exam, exam.questions()
        self._papers = {token: (name, paper) for name, pool in pools(exam).items() for token, paper in pool.items()}
        self._posed: dict[tuple[str, Lms], Variant] = {}
        self._names: dict[int, str] = {}
        self.stored: dict[str, dict[str, Any]] = {}
        """The data of each variant that `name` has named, for the record."""

    def _pose(self, token: str, lms: Lms) -> Variant:
        if (token, lms) not in self._posed:
            question, paper = self._papers[token]
            target: Target = "moodle" if lms == "moodle" else "qti12"
            self._posed[token, lms] = variant(question, paper, target, self._exam.language)
        return self._posed[token, lms]

    def find(self, text: str, lms: Lms) -> Variant | None:
        """Return the variant whose token is in a question's text, or None if examsmith did not make the question."""
        if token := next((token for token in _ANYWHERE.findall(text) if token in self._papers), None):
            return self._pose(token, lms)
        if unknown := _ANY_TOKEN.search(text):
            raise InputError(
                Text(
                    f"this exam has no variant {unknown[0]}, so the download is from another exam, or from before a "
                    "question was redrawn; name the folder that the quiz was exported from, as it was then",
                    f"本考试没有变式 {unknown[0]}，所以该文件来自另一场考试，或是在重新出题之前导出的；"
                    "请指定导出测验时所用的考试文件夹（须为当时的版本）",
                )
            )
        return None

    def any_of(self, question: str, lms: Lms) -> Variant:
        """Return some variant of a question, to stand in for one that an attempt lacks."""
        return self._pose(next(token for token, (name, _) in self._papers.items() if name == question), lms)

    def name(self, posed: Variant) -> str:
        """Return the name under which the record keeps a variant, and add it to `stored`.

        One token may be asked with different parts in different LMSs, so the name holds a hash of the parts.
        """
        if id(posed) not in self._names:
            [data] = Paper.of("", {posed.question: posed.problem}).problems
            self._names[id(posed)] = name = f"{posed.token}-{digest(list(data['parts']))[:4]}"
            self.stored[name] = data
        return self._names[id(posed)]
