"""The short digests by which a scanned page names its exam, its student and the problems that it was printed for."""

import json
from base64 import b32encode
from functools import lru_cache
from hashlib import sha256

from examsmith.exams.answer_sheets.geometry import SheetLayout
from examsmith.exams.correcting import asks_an_item
from examsmith.exams.exam import Exam, Stored, imprint_of
from generator.items import Item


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


def problem_code(problem: Stored) -> str:
    """Return a digest of what a stored problem asks. To correct an item's key does not change it."""
    if not asks_an_item(problem["kind"]):
        return digest(imprint_of(problem), 6)
    return _item_code(json.dumps(problem["given"]))


@lru_cache(maxsize=4096)
def _item_code(given: str) -> str:
    item = Item.read(json.loads(given))
    choices = item.printed_choices() if item.type in ("single", "multiple", "matching") else ()
    texts = (item.text, *choices, *(left for left, _ in item.pairs or ()))
    return digest(json.dumps([item.type, item.picture, *((text.en, text.zh) for text in texts)]), 6)


def redrawn_questions(layout: SheetLayout, exam: Exam) -> set[str]:
    """Return the questions on a sheet for which its paper now has another problem, or none."""
    paper = next((paper for paper in exam.papers if paper.code == layout.paper), None)
    now = {problem["question"]: problem_code(problem) for problem in paper.problems} if paper else {}
    return {question for question, printed in layout.problems.items() if now.get(question) != printed}
