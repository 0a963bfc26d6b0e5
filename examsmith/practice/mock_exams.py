"""Copies the answers of finished mock exams into practice, where they count towards the student's history.

A mock exam in the browser may end with no request, when its time runs out. So the copying is done whenever practice
is read, and not on handing in.
"""

from collections import defaultdict

from sqlalchemy import ColumnElement, orm, select

from examsmith.classroom import answering
from examsmith.classroom.exams import blueprint_in, paper_of
from examsmith.grading.automatic_marks import answers_to_question
from examsmith.practice.exercises import adopt
from examsmith.practice.sessions import PracticeSession
from examsmith.practice.withholding import Withholding
from examsmith.store.database import insert
from examsmith.store.tables import MockQuestion, StoredExam, StoredSeat, User


def _take_in_seat(db: orm.Session, seat: StoredSeat, taken: set[str], withholding: Withholding) -> None:
    """Make an exercise of each answered question that is not yet `taken`. Doing it twice adds nothing."""
    answers, paper = answering.answers_of(db, seat), paper_of(db, seat.exam_id, seat.paper)
    for slot in blueprint_in(seat.exam.blueprint).slots():
        if slot.id in taken:
            continue
        problem, slug = paper.pose(slot.id), None
        # The mark would give away the key, so the question waits until the exam is over.
        if withholding.covers(problem):
            continue
        written = answers_to_question(slot.id, problem, answers)
        if any(text.strip() for text in written.values()):
            origin = f"{seat.exam.outline['seed']} {seat.id} {slot.id}"
            task = adopt(db, problem, slot.question.level or "medium", origin)
            session = PracticeSession(db, db.get_one(User, seat.user_id), task, at=answering.finished_at(seat))
            for part, text in written.items():
                session.answer(part, text)
            # The mock's page shows the solution.
            session.reveal()
            slug = task.slug
        db.execute(
            insert(db, MockQuestion).values(seat_id=seat.id, question=slot.id, slug=slug).on_conflict_do_nothing()
        )
        db.commit()


def take_in_mocks(db: orm.Session, condition: ColumnElement[bool]) -> None:
    """Copy the finished mock exams among the seats that match a condition. Whatever reads practice calls this first."""
    is_mock = StoredExam.purpose.in_(["mock", "sample"])
    begun = select(StoredSeat).join(StoredExam).where(is_mock, condition, StoredSeat.started.is_not(None))
    if not (seats := db.scalars(begun.where(StoredSeat.user_id.is_not(None))).all()):
        return
    taken = defaultdict(set)
    copied = select(MockQuestion.seat_id, MockQuestion.question).join(StoredSeat).where(condition)
    for seat_id, question in db.execute(copied):
        taken[seat_id].add(question)
    withholding = Withholding(db)
    for seat in seats:
        if answering.is_over(seat) and len(taken[seat.id]) < len(blueprint_in(seat.exam.blueprint).slots()):
            _take_in_seat(db, seat, taken[seat.id], withholding)


def slugs_of(db: orm.Session, seat: StoredSeat) -> dict[str, str | None]:
    """Return, by question, the slug of the exercise that holds the answers to a finished mock exam."""
    take_in_mocks(db, StoredSeat.id == seat.id)
    return {row.question: row.slug for row in db.scalars(select(MockQuestion).filter_by(seat_id=seat.id))}
