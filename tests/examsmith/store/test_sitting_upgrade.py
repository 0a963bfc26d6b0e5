"""A database from before solutions sealed a paper."""

from sqlalchemy import select

from examsmith.classroom import answering
from examsmith.store.tables import StoredSeat
from tests.examsmith.store.upgrading import upgraded

OLD = """
INSERT INTO exams
    (id, purpose, title, created, blueprint, outline, record, version, assigned, for_all, released, minutes)
    VALUES (1, 'paper', '', 0, '', '{}', '{}', 0, true, true, true, 10),
           (2, 'paper', '', 0, '', '{}', '{}', 0, true, true, false, 10);
INSERT INTO seats (id, exam_id, attempt, student, name, "group", paper, collected, started, submitted, deadline) VALUES
    (1, 1, 1, 'handed in', '', '', 'P001', false, 1000, 1200, NULL),
    (2, 1, 1, 'ran out', '', '', 'P002', false, 1000, NULL, NULL),
    (3, 1, 1, 'at work', '', '', 'P003', false, 1000, NULL, 9000000000),
    (4, 2, 1, 'saw nothing', '', '', 'P001', false, 1000, NULL, NULL);
INSERT INTO answers (seat_id, part, text, collected) VALUES (2, 'q.x', '答案', false)
"""


def test_times_and_answers_stay_and_who_could_see_the_solutions_is_not_reopened(database):
    with upgraded(database, OLD) as db:
        seats = db.scalars(select(StoredSeat).order_by(StoredSeat.id)).all()
        assert [answering.finished_at(seat) for seat in seats] == [1200, 1600, None, 1600]
        assert answering.answers_of(db, seats[1]) == {"q.x": "答案"}
        for seat in seats:
            seat.exam.minutes = None
        assert [answering.is_over(seat) for seat in seats] == [True, True, False, False]
