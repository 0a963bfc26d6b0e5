"""The make-up sitting (补考): paper B, in an exam folder of its own."""

from collections.abc import Sequence
from pathlib import Path

from examsmith.exams.blueprint import read_blueprint
from examsmith.exams.exam import Exam, read_exam
from examsmith.exams.folder import building, check_free, holding
from examsmith.exams.publishing import Order, publish
from examsmith.exams.roster import Student
from examsmith.exams.seating import seat
from examsmith.exams.style import stored_style
from examsmith.grading.record import read_results
from examsmith.grading.results import Result
from generator.errors import InputError, brief
from generator.problem import read_marks


def _owed(results: Sequence[Result], below: object) -> list[Student]:
    least = 0 if below is None else read_marks(below)
    if least > (most := max(one.max for one in results)):
        raise InputError(f"everyone is below {below}: it is a mark, and the exam is out of {float(most):g}")
    low = [one for one in results if not one.questions or (one.total or 0) < least]
    if unsettled := [one.student for one in low if one.to_review]:
        raise InputError(f"settle the review first; these may yet pass: {brief(', '.join(unsettled), 200)}")
    if not low:
        raise InputError("nobody was absent or below the mark; give --below or a --roster")
    return [Student(one.student, one.name, one.group) for one in low]


def makeup_exam(first: Path, folder: Path, students: Sequence[Student], below: object, order: Order) -> Exam:
    """With no students, for those who were absent from the `first` sitting, or `below` a mark."""
    with holding(first):
        old = read_exam(first)
        if not old.makeup:
            cause = f"no paper was kept (--ab keeps one); make a new exam with generate --avoid {first}"
            raise InputError(cause, place=str(first))
        seats = seat(students or _owed(read_results(first), below), [old.makeup])
        style, (_, source) = stored_style(first, old), read_blueprint(first / "blueprint.yaml")
    kept = next(paper for paper in old.papers if paper.code == old.makeup)
    seen = {one for paper in old.papers if paper is not kept for one in paper.imprints().values()}
    outline = old.model_copy(update={"students": seats, "makeup": "", "avoided": sorted({*old.avoided, *seen})})
    check_free(folder, replace=False)
    with building(folder, replace=False) as draft:
        return publish(draft, style, source, outline, [(kept.code, kept.posed())], order.like(first))
