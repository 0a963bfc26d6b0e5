"""An exam as pools: each question's problems are its variants, of which the LMS draws one for each student.

An export and the reading of a download both start here, so they agree on what each variant asks, and how.
"""

import re
from base64 import b32encode
from dataclasses import dataclass
from fractions import Fraction
from hashlib import sha256
from typing import Literal

from examsmith.exams.exam import Exam, Paper
from examsmith.lms.forms import Form, Number, Pick, form_of
from generator.answers.numeric import Numbers, Size
from generator.problem import Problem
from generator.real import places_of
from generator.text import Language

Target = Literal["moodle", "qti12", "qti21", "chaoxing"]
TOKEN = re.compile("ES[A-Z2-7]{10}")
CANVAS_PLACES = 4
"""Canvas's quiz page rounds what is typed into a numerical question to so many places, before it is saved."""


@dataclass(frozen=True)
class Variant:
    question: str
    token: str
    """It is printed in the question's text, by which a download tells which variant a student had."""
    problem: Problem
    """With the parts that are asked in the LMS."""
    forms: dict[str, Form] | None
    """By part. None for a text question, which the LMS does not grade."""


def token_of(question: str, paper: Paper, language: Language) -> str:
    """Name a variant. A redraw changes the name, so that old answers are not graded by the new key.

    A corrected key does not, since the question reads as before.
    """
    stored = paper.problem(question)
    given = stored.get("first_given", stored["given"])
    digest = sha256(repr((question, language, stored["kind"], given, list(stored["parts"]))).encode(errors="replace"))
    return "ES" + b32encode(digest.digest()).decode()[:10]


def pools(exam: Exam) -> dict[str, dict[str, Paper]]:
    """By question and token, a paper that has the variant. The paper kept for the make-up stays out."""
    papers = [paper for paper in exam.papers if paper.code != exam.makeup]
    return {name: {token_of(name, paper, exam.language): paper for paper in papers} for name in exam.questions()}


def outlasts_rounding(number: Number) -> bool:
    """Tell whether a right answer is still right after Canvas has rounded it."""
    if number.tolerance:
        return number.tolerance >= Fraction(1, 10**CANVAS_PLACES)
    return places_of(Fraction(number.value)) <= CANVAS_PLACES


def _can_grade(forms: dict[str, Form], target: Target) -> bool:
    if target in ("moodle", "qti21"):
        return True
    fields = [field for form in forms.values() for field in form.fields]
    # Several blanks there match exact text, so a tolerance or a set needs a question to itself.
    inexact = [field for field in fields if isinstance(field, Number) and field.tolerance]
    if len(fields) == 1:
        return not inexact or (target == "qti12" and outlasts_rounding(inexact[0]))
    return not inexact and not any(isinstance(field, Pick) and field.several for field in fields)


def _without_size(problem: Problem) -> Problem:
    """A grid of blanks gives its size away. The other parts take over the marks."""
    answers = problem.answers
    if not any(isinstance(answer, Numbers) for answer in answers.values()):
        return problem
    kept = {part: marks for part, marks in problem.marks.items() if not isinstance(answers[part], Size)}
    scale = problem.total / sum(kept.values())
    return Problem(problem.kind, problem.given, problem.work, {part: marks * scale for part, marks in kept.items()})


def variant(question: str, paper: Paper, target: Target, language: Language) -> Variant:
    problem, token = paper.pose(question), token_of(question, paper, language)
    in_blanks = _without_size(problem)
    forms = {part: form for part, answer in in_blanks.answers.items() if (form := form_of(answer, language))}
    if len(forms) == len(in_blanks.marks) and _can_grade(forms, target):
        return Variant(question, token, in_blanks, forms)
    return Variant(question, token, problem, None)
