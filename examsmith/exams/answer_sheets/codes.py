"""The short digests by which a scanned page names its exam, its student and the problems that it was printed for."""

from base64 import b32encode
from hashlib import sha256

from examsmith.exams.answer_sheets.geometry import SheetLayout
from examsmith.exams.exam import Exam, Stored, imprint_of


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
    """Return a digest of what a stored problem asks."""
    return digest(imprint_of(problem), 6)


def redrawn_questions(layout: SheetLayout, exam: Exam) -> set[str]:
    """Return the questions on a sheet for which its paper now has another problem, or none."""
    paper = next((paper for paper in exam.papers if paper.code == layout.paper), None)
    now = {problem["question"]: problem_code(problem) for problem in paper.problems} if paper else {}
    return {question for question, printed in layout.problems.items() if now.get(question) != printed}
