"""Brings the mock exams that were sat in the browser into practice, however they ended."""

from collections import defaultdict

from sqlalchemy import ColumnElement, orm, select

from examsmith.classroom import answering
from examsmith.classroom.exams import blueprint_in, paper_of
from examsmith.grading.automatic_marks import answers_to_question
from examsmith.practice.exercises import adopt
from examsmith.practice.sessions import Session
from examsmith.practice.withholding import Withholding
from examsmith.store.database import insert
from examsmith.store.tables import MockQuestion, StoredExam, StoredSeat, User


def _take_in(db: orm.Session, seat: StoredSeat, taken: set[str], withholding: Withholding) -> None:
    """Make a practice problem of each question that she answered. Doing it twice, or twice at once, adds nothing."""
    answers, paper = answering.answers_of(db, seat), paper_of(db, seat.exam_id, seat.paper)
    for slot in blueprint_in(seat.exam.blueprint).slots():
        if slot.id in taken:
            continue
        problem, slug = paper.pose(slot.id), None
        # Her mark would tell the key, so the question waits until the exam is over.
        if withholding.covers(problem):
            continue
        written = answers_to_question(slot.id, problem, answers)
        if any(text.strip() for text in written.values()):
            origin = f"{seat.exam.outline['seed']} {seat.id} {slot.id}"
            task = adopt(db, problem, slot.question.level or "medium", origin)
            work = Session(db, db.get_one(User, seat.user_id), task, at=answering.finished_at(seat))
            for part, text in written.items():
                work.answer(part, text)
            # The mock's page shows the solution.
            work.reveal()
            slug = task.slug
        db.execute(
            insert(db, MockQuestion).values(seat_id=seat.id, question=slot.id, slug=slug).on_conflict_do_nothing()
        )
        db.commit()


def take_in_mocks(db: orm.Session, which: ColumnElement[bool]) -> None:
    """Take in the finished mock exams among these seats. Whatever reads practice calls this first."""
    is_mock = StoredExam.purpose.in_(["mock", "sample"])
    begun = select(StoredSeat).join(StoredExam).where(is_mock, which, StoredSeat.started.is_not(None))
    if not (seats := db.scalars(begun.where(StoredSeat.user_id.is_not(None))).all()):
        return
    taken = defaultdict(set)
    for seat_id, question in db.execute(
        select(MockQuestion.seat_id, MockQuestion.question).join(StoredSeat).where(which)
    ):
        taken[seat_id].add(question)
    withholding = Withholding(db)
    for seat in seats:
        if answering.is_over(seat) and len(taken[seat.id]) < len(blueprint_in(seat.exam.blueprint).slots()):
            _take_in(db, seat, taken[seat.id], withholding)


def slugs_of(db: orm.Session, seat: StoredSeat) -> dict[str, str | None]:
    """Return, by question, the practice problem that holds her answers to a finished mock exam."""
    take_in_mocks(db, StoredSeat.id == seat.id)
    return {one.question: one.slug for one in db.scalars(select(MockQuestion).filter_by(seat_id=seat.id))}
