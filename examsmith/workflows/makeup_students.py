"""Who is owed the make-up sitting."""

from collections.abc import Sequence

from examsmith.exams.exam import Exam
from examsmith.exams.roster import Student, loose_id
from examsmith.grading.results import Result
from generator.errors import InputError, brief
from generator.problem import read_marks

_MISSED = ("absent", "deferred")
_BARRED = ("disqualified", "exempt")


def owed_a_makeup(exam: Exam, results: Sequence[Result], below: object) -> list[Student]:
    """List those who were absent or deferred, and those whose total is `below` a mark."""
    least = 0 if below is None else read_marks(below)
    if least > (most := max(one.max for one in results)):
        raise InputError(f"everyone is below {below}: it is a mark, and the exam is out of {float(most):g}")
    eligible = [one for one in results if one.status not in _BARRED]
    owed = [one for one in eligible if one.status in _MISSED or (one.total or 0) < least]
    if unsettled := [one.student for one in owed if one.status == "provisional"]:
        raise InputError(f"settle the review first; these may yet pass: {brief(', '.join(unsettled), 200)}")
    # A name or a class may have been corrected since the grading.
    seats = {seat.student: Student(seat.student, seat.name, seat.group) for seat in exam.students if seat.name}
    return [seats.get(one.student) or Student(one.student, one.name, one.group) for one in owed]


def check_none_is_barred(students: Sequence[Student], results: Sequence[Result]) -> None:
    listed = {loose_id(student.id) for student in students}
    barred = [one for one in results if one.status in _BARRED and loose_id(one.student) in listed]
    if barred:
        named = brief(", ".join(f"{one.student} is {one.status}" for one in barred), 300)
        raise InputError(f"{named}, and cannot sit the make-up; change the roster, or the remark in the first sitting")
