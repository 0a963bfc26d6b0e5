"""The page of a finished mock exam, which no person will mark."""

from dataclasses import replace

from examsmith.classroom.exams import paper_of, style_of
from examsmith.grading.results import Result
from examsmith.practice.feedback import why_unmarked
from examsmith.practice.mock_exams import slugs_of
from examsmith.practice.withholding import Withholding
from examsmith.store.tables import Json, StoredSeat
from examsmith.web.context import db, language
from examsmith.web.rendering import page
from generator import wording


def marked_mock(seat: StoredSeat, result: Result, saving: Json, standing: Json) -> str:
    """Show her marks and the solutions, less the questions that an exam ahead could ask."""
    withholding = Withholding(db())
    problems = paper_of(db(), seat.exam_id, result.paper).posed()
    shown = {name: marked for name, marked in result.questions.items() if not withholding.covers(problems[name])}
    unmarked = {
        (name, part): why_unmarked(problems[name].answers[part], one.answer)
        for name, marked in shown.items()
        for part, one in marked.parts.items()
        if one.status == "review"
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
