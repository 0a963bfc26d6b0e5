"""The short digests by which a scanned page names its exam, its student and the problems that it was printed for."""

import json
from base64 import b32encode
from functools import lru_cache
from hashlib import sha256

from examsmith.exams.answer_sheets.geometry import SheetLayout
from examsmith.exams.exam import Exam
from generator.drawing import imprint
from generator.fields import Model
from generator.items import Item
from generator.kind import Kind
from generator.registry import find_kind


def digest(text: str, length: int = 8) -> str:
    """Return a digest in capitals and digits, which take the least room in a QR code."""
    return b32encode(sha256(text.encode(errors="replace")).digest()).decode()[:length]


def code_of_seed(seed: str) -> str:
    return digest(f"exam {seed}", 6)


def exam_code(exam: Exam) -> str:
    """Return what stands for the exam in its pages' codes. No update changes it, and its make-up has the same."""
    return code_of_seed(exam.seed)


def code_of_student(seed: str, student: str) -> str:
    return digest(f"copy {seed} {student}")


def copy_code(exam: Exam, student: str) -> str:
    """Return what stands for the student with this id on her own copy. It does not show a marker who she is."""
    return code_of_student(exam.seed, student)


def problem_code(kind: Kind, given: Model) -> str:
    """Return a digest of what a problem asks. To correct an item's key does not change it, but to shuffle it does."""
    if not isinstance(given, Item):
        return digest(imprint(kind, given), 6)
    choices = given.printed_choices() if given.type in ("single", "multiple", "matching") else ()
    texts = (given.text, *choices, *(left for left, _ in given.pairs or ()))
    return digest(json.dumps([given.type, given.picture, *((text.en, text.zh) for text in texts)]), 6)


@lru_cache(maxsize=4096)
def _code_of_stored(kind_name: str, given: str) -> str:
    kind = find_kind(kind_name)
    return problem_code(kind, kind.given.read(json.loads(given)))


def redrawn_questions(layout: SheetLayout, exam: Exam) -> set[str]:
    """Return the questions on a sheet for which its paper now has another problem, or none."""
    problems = next((paper.problems for paper in exam.papers if paper.code == layout.paper), [])
    now = {data["question"]: _code_of_stored(data["kind"], json.dumps(data["given"])) for data in problems}
    return {question for question, printed in layout.problems.items() if now.get(question) != printed}
