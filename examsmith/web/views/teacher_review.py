"""The teacher's review queue: the answers that the program has left for a person to mark, a page at a time."""

from typing import Any

from flask import Blueprint, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue

from examsmith.classroom import reviewing
from examsmith.classroom.exams import blueprint_in, load_exam
from examsmith.classroom.marking import record_of
from examsmith.classroom.reviewing import Typed
from examsmith.grading.results import is_group
from examsmith.grading.review_queue import Case, review_cases
from examsmith.grading.sections import long_name, sections_of
from examsmith.grading.sitting import as_sat
from examsmith.web import access
from examsmith.web.context import db, t
from examsmith.web.rendering import flashing, page
from examsmith.web.teacher_forms import exam_store, marker, on_bad_input_show, redirect_with_message, stored_exam
from generator import wording
from generator.text import Language
from generator.wording import Passage

views = Blueprint("teacher_review", __name__, url_prefix="/teacher/exams/<int:exam_id>/review")

_CASES_A_PAGE = 15


def _card(case: Case, language: Language) -> dict[str, object]:
    """Return what the page shows of one case. `language` is the paper's, which the student was answering."""
    problem, part = case.problem, case.column.partition(".")[2]
    keys = {name: Passage(key.markdown(language), {}) for name, key in problem.answers.items() if part in ("", name)}
    return {
        "case": case,
        "question": case.question,
        "part": part,
        "is_essay": bool(part) and not problem.answers[part].has_key(),
        "ticket": reviewing.ticket(case),
        "entry": Typed.of(case),
        "title": problem.kind.title_of(problem.given),
        "statement": wording.statement(problem, language),
        "asks": wording.asks(problem, language),
        "key": keys,
    }


@views.get("")
@access.teacher
def queue(exam_id: int) -> str:
    """Show a page of the open cases or, with ?settled, of those that have been marked."""
    exam, settled = stored_exam(exam_id), "settled" in request.args
    record = record_of(db(), exam)
    found = review_cases(as_sat(load_exam(db(), exam), record), record) if record.results else []
    chosen = [case for case in found if case.is_open != settled]
    start = max(0, request.args.get("start", 0, type=int))
    if start >= len(chosen):
        start = max(0, len(chosen) - _CASES_A_PAGE)
    blueprint = blueprint_in(exam.blueprint)
    numbers = {slot.id: slot.number for slot in blueprint.slots()}
    groups = filter(is_group, {case.column for case in chosen})
    return page(
        "teacher/review",
        exam=exam,
        cases=[_card(case, exam.outline["language"]) for case in chosen[start : start + _CASES_A_PAGE]],
        numbers=numbers,
        group_names={group: long_name(group, list(numbers), sections_of(blueprint)) for group in groups},
        open=sum(case.is_open for case in found),
        total=len(found),
        graded=bool(record.results),
        settled=settled,
        start=start,
        starts=sorted({0, *range(start % _CASES_A_PAGE, len(chosen), _CASES_A_PAGE)}),
    )


def _where_next(gone: int) -> dict[str, Any]:
    """Return the address's arguments for the page to show next. Cases that are `gone` from the list move others up."""
    settled, start = "settled" in request.args, request.form.get("start", 0, type=int)
    if "other-list" in request.form:
        return {"settled": None if settled else 1}
    wanted = request.form.get("turn-to", start, type=int)
    return {"settled": 1 if settled else None, "start": wanted - gone if wanted > start else wanted}


@views.post("")
@access.teacher
@on_bad_input_show(queue)
def settle(exam_id: int) -> ResponseReturnValue:
    """Save the cases whose boxes the teacher has changed, and turn the page."""
    store, form, entries = exam_store(exam_id), request.form, {}
    for ticket in form.getlist("case"):
        entry = Typed(*(form.get(f"{name}-{ticket}", "").replace("\r\n", "\n").strip() for name in Typed._fields))
        if entry.digest() != form.get(f"was-{ticket}"):
            entries[ticket] = entry
    with flashing():
        stale = reviewing.settle(store, marker(), entries) if entries else 0
    if stale:
        english = f"{stale} not saved: the answer or its mark has changed since you opened the page. Look again."
        flash(t(english, f"有 {stale} 项未保存：打开页面之后，作答或分数已有变动，请重新查看。"), "warning")
    saved = len(entries) - stale
    with_marks = sum(bool(entry.mark or entry.reading) for entry in entries.values())
    # A case leaves the open list when it gets a mark, and the settled list when it loses one.
    where = _where_next(gone=len(entries) - with_marks if "settled" in request.args else with_marks)
    if not entries:
        return redirect(url_for(".queue", exam_id=exam_id, **where), 303)
    return redirect_with_message(t(f"{saved} saved.", f"已保存 {saved} 项。"), ".queue", exam_id=exam_id, **where)
