"""An exam that is answered in the browser: assigning it, and who is at work on it."""

import time

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from examsmith.classroom import accounts, answering
from examsmith.classroom.exams import seats_of, take_seat
from examsmith.classroom.marking import is_waiting
from examsmith.classroom.refusals import Refusal
from examsmith.web import access
from examsmith.web.context import db, t
from examsmith.web.rendering import page
from examsmith.web.teacher_forms import deadline, done, minutes, or_again, stored_exam

views = Blueprint("teacher_online", __name__, url_prefix="/teacher/exams/<int:exam_id>/online")

_PAST = ("That time has passed already.", "这个时间已经过去了。")


@views.get("")
@access.teacher
def sitting(exam_id: int) -> str:
    seats = seats_of(db(), exam := stored_exam(exam_id))
    seated = {seat.user_id for seat in seats}
    return page(
        "teacher/online",
        exam=exam,
        seats=[(seat, answering.due(seat), answering.is_over(seat)) for seat in seats],
        waiting=sum(map(is_waiting, seats)),
        nameless=seated == {None} and not exam.for_all,
        others=[one for one in accounts.students(db()) if one.id not in seated],
    )


@views.post("")
@access.teacher
@or_again(sitting)
def assign(exam_id: int) -> ResponseReturnValue:
    exam, limit = stored_exam(exam_id), minutes()
    if exam.purpose != "mock":
        if not (exam.for_all or any(seat.user_id for seat in seats_of(db(), exam))):
            raise Refusal("No student of your class has a paper in this exam.", "这些试卷不属于名单中的学生。")
        # Once it is open, a deadline that has passed is how she closes it.
        if (end := deadline()) < time.time() and not exam.assigned:
            raise Refusal(*_PAST)
        if exam.released and exam.deadline and exam.deadline < time.time() < end:
            raise Refusal(
                "The results are released, so students may have seen the keys. To open it anyway, hide them first.",
                "成绩已公布，学生可能已看过答案。如仍要重新开放，请先隐藏成绩。",
            )
        exam.deadline = end
    exam.assigned, exam.minutes = True, limit
    db().commit()
    return done(t("Students find it under “Exams”.", "已发布，学生可在“考试”页面找到它。"), ".sitting", exam_id=exam_id)


@views.post("/withdraw")
@access.teacher
def withdraw(exam_id: int) -> ResponseReturnValue:
    stored_exam(exam_id).assigned = False
    db().commit()
    return done(t("It is withdrawn. Answers are kept.", "已撤回，已有的作答仍会保留。"), ".sitting", exam_id=exam_id)


@views.post("/extend")
@access.teacher
@or_again(sitting)
def extend(exam_id: int) -> ResponseReturnValue:
    seats = {str(seat.id): seat for seat in seats_of(db(), stored_exam(exam_id))}
    seat = seats.get(request.form.get("seat", "")) or abort(404)
    if (end := deadline()) < time.time():
        raise Refusal(*_PAST)
    if end < (answering.due(seat) or 0) and not seat.submitted:
        raise Refusal("She has longer than that already.", "该生现有的截止时间比这更晚。")
    answering.extend(db(), seat, end)
    return done(t(f"{seat.student} has more time.", f"已为 {seat.student} 延时。"), ".sitting", exam_id=exam_id)


@views.post("/seat")
@access.teacher
@or_again(sitting)
def add_student(exam_id: int) -> ResponseReturnValue:
    students = {str(one.id): one for one in accounts.students(db())}
    seat = take_seat(db(), stored_exam(exam_id), students.get(request.form.get("student", "")) or abort(404))
    said = t(f"{seat.student} has paper {seat.paper}.", f"{seat.student} 的试卷是 {seat.paper}。")
    return done(said, ".sitting", exam_id=exam_id)
