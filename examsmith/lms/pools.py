"""An exam as pools: each question's problems are its variants, of which the LMS draws one for each student.

An export and the reading of a download both start here, so they agree on what each variant asks, and how.
"""

import re
from base64 import b32encode
from dataclasses import dataclass, replace
from fractions import Fraction
from hashlib import sha256
from typing import Literal

from examsmith.exams.exam import Exam, Paper
from examsmith.lms.forms import form_of
from generator.problem import Problem
from generator.real import places_of
from generator.steps import share_out_marks
from generator.text import Language
from graders.facets.forms import Form, Number, Pick

Target = Literal["moodle", "qti12", "qti21", "chaoxing"]
TOKEN = re.compile("ES[A-Z2-7]{10}")
"""The code of a variant, such as ESK3QW7ZB2MA."""
CANVAS_PLACES = 4
"""Canvas's quiz page rounds what is typed into a numerical question to so many places, before it is saved."""


@dataclass(frozen=True)
class Variant:
    """One paper's problem for a question, as an LMS asks it."""

    question: str
    token: str
    """A code that is printed in the question's text, so that a download tells which variant a student had."""
    problem: Problem
    """The problem, with only the parts that are asked in the LMS."""
    forms: dict[str, Form] | None
    """The blanks of each part. None for a text question, which the LMS does not grade."""


def token_of(question: str, paper: Paper, language: Language) -> str:
    """Name a variant. A redraw changes the name, so that old answers are not graded by the new key.

    A corrected key does not, since the question reads as before.
    """
    stored = paper.problem(question)
    given = stored.get("first_given", stored["given"])
    digest = sha256(repr((question, language, stored["kind"], given, list(stored["parts"]))).encode(errors="replace"))
    # The result is what TOKEN matches.
    return "ES" + b32encode(digest.digest()).decode()[:10]


def pools(exam: Exam) -> dict[str, dict[str, Paper]]:
    """Return a paper that has each variant, by question and then by token. The make-up's paper stays out."""
    papers = [paper for paper in exam.papers if paper.code != exam.makeup]
    return {name: {token_of(name, paper, exam.language): paper for paper in papers} for name in exam.questions()}


def outlasts_rounding(number: Number) -> bool:
    """Tell whether a right answer is still right after Canvas has rounded it."""
    if number.tolerance:
        return number.tolerance >= Fraction(1, 10**CANVAS_PLACES)
    return places_of(Fraction(number.value)) <= CANVAS_PLACES


def _can_grade(forms: dict[str, Form], target: Target) -> bool:
    """Tell whether this LMS can grade all the blanks by itself."""
    if target in ("moodle", "qti21"):
        return True
    fields = [field for form in forms.values() for field in form.fields]
    # Elsewhere several blanks match exact text, so a tolerance or a set needs a question to itself.
    inexact = [field for field in fields if isinstance(field, Number) and field.tolerance]
    if len(fields) == 1:
        return not inexact or (target == "qti12" and outlasts_rounding(inexact[0]))
    return not inexact and not any(isinstance(field, Pick) and field.several for field in fields)


def variant(question: str, paper: Paper, target: Target, language: Language) -> Variant:
    """Decide how an LMS asks a problem: in blanks that it grades, or as a text question."""
    problem, token = paper.pose(question), token_of(question, paper, language)
    forms = {part: form for part, answer in problem.answers.items() if (form := form_of(answer, language))}
    asked = problem.marks
    # A grid of blanks gives its size away, so the size is not asked, and the other parts take over its marks.
    if any(form.shows_shape for form in forms.values()):
        sizes = [part for part, form in forms.items() if form.asks_shape]
        asked = {part: marks for part, marks in asked.items() if part not in sizes}
        forms = {part: form for part, form in forms.items() if part not in sizes}
    if len(forms) < len(asked) or not _can_grade(forms, target):
        return Variant(question, token, problem, None)
    if len(asked) < len(problem.marks):
        shares = [marks * problem.total / sum(asked.values()) for marks in asked.values()]
        if problem.step:
            shares = list(share_out_marks(problem.total, tuple(shares), problem.step))
        problem = replace(problem, marks=dict(zip(asked, shares, strict=True)))
    return Variant(question, token, problem, forms)
