"""The page on which a student sees the marks of an exam that was sat in the browser.

`saving` and `standing` are the settings of the page's script, which shows any typing that was never handed in.
"""

from dataclasses import replace

from examsmith.classroom.exams import paper_of, style_of
from examsmith.grading.results import Result
from examsmith.practice.feedback import why_unmarked
from examsmith.practice.mock_exams import slugs_of
from examsmith.practice.withholding import Withholding, asked_in_other_exams
from examsmith.store.tables import Json, StoredSeat
from examsmith.web.context import db, language
from examsmith.web.rendering import page
from generator import wording


def exam_result_page(seat: StoredSeat, result: Result, withheld: set[str], saving: Json, standing: Json) -> str:
    """Show the marks and solutions of a graded exam, less the questions that others may still be asked."""
    problems = paper_of(db(), seat.exam_id, result.paper).posed()
    return page(
        "marked",
        seat=seat,
        style=style_of(db(), seat.exam, language()),
        problems=problems,
        result=result,
        withheld=withheld | asked_in_other_exams(db(), seat.exam, problems),
        wording=wording,
        saving=saving,
        standing=standing,
    )


def mock_result_page(seat: StoredSeat, result: Result, saving: Json, standing: Json) -> str:
    """Show the marks and solutions of a mock exam, less the questions that an exam ahead could ask.

    No person will review a mock exam, so each answer that could not be marked says why.
    """
    withholding = Withholding(db())
    problems = paper_of(db(), seat.exam_id, result.paper).posed()
    shown = {
        name: marked
        for name, marked in result.questions.items()
        if name in problems and not withholding.covers(problems[name])
    }
    unmarked = {
        (name, part): why_unmarked(problems[name].answers[part], marked_part.answer)
        for name, marked in shown.items()
        for part, marked_part in marked.parts.items()
        if marked_part.status == "review"
    }
    return page(
        "mock",
        style=style_of(db(), seat.exam, language()),
        problems=problems,
        result=replace(result, questions=shown),
        unmarked=unmarked,
        slugs=slugs_of(db(), seat),
        wording=wording,
        saving=saving,
        standing=standing,
    )
