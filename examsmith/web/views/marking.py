"""The overview of an exam's marking, which says what to do next."""

from flask import Blueprint

from examsmith.web import access
from examsmith.web.marking_context import PREFIX, marking_page, pile_of

views = Blueprint("marking", __name__)


@views.get(f"{PREFIX}/")
@access.teacher
def overview(exam_id: int) -> str:
    pile_of(exam_id)
    return marking_page("overview", exam_id)
