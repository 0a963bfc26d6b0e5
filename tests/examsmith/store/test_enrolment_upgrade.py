"""A database in which removing a student deleted her account, and ids in two cases were two students."""

import pytest
from sqlalchemy import select

from examsmith.classroom import accounts, enrolment
from examsmith.exams.roster import Student
from examsmith.store.tables import Answer, StoredSeat
from tests.examsmith.store.upgrading import upgraded

OLD = """
INSERT INTO users VALUES (11, 'student', 'S2024a', 'Lin Xiaoyu', '2', ''), (12, 'student', 'b7', 'Bo', '', ''),
    (13, 'student', 'B7', 'Bo Li', '', ''), (14, 'student', 'a', 'Ann', '', '');
INSERT INTO exams (id, purpose, title, created, blueprint, outline, record, version, assigned, for_all, released)
    VALUES (1, 'paper', '', 0, '', '{}', '{}', 0, true, true, false);
INSERT INTO seats (id, exam_id, user_id, attempt, student, name, "group", paper, collected) VALUES
    (1, 1, NULL, 1, 'S2024a', 'Lin Xiao', '1', 'P001', false),
    (2, 1, 11, 1, 'S2024a~11', 'Lin Xiaoyu', '2', 'P002', false),
    (3, 1, 12, 1, 'b7', 'Bo', '', 'P003', false), (4, 1, 13, 1, 'B7', 'Bo Li', '', 'P004', false),
    (5, 1, NULL, 1, 'gone', 'Gao', '1', 'P005', false), (6, 1, NULL, 1, 'A', '', '', 'A', false);
INSERT INTO answers (seat_id, part, text, collected) VALUES (1, 'q.x', 'first', false), (2, 'q.x', 'second', false)
"""


@pytest.fixture
def db(database):
    with upgraded(database, OLD) as opened:
        yield opened


def seats(db):
    columns = StoredSeat.student, StoredSeat.user_id, StoredSeat.attempt, StoredSeat.name
    return [tuple(row) for row in db.execute(select(*columns).order_by(StoredSeat.id))]


def test_every_account_and_seat_stays_and_lost_seats_are_hers_again(db):
    assert [user.login for user in accounts.students(db)] == ["S2024a", "b7", "B7", "a"]
    assert seats(db) == [
        ("S2024a", 11, 1, "Lin Xiaoyu"),
        ("S2024a~11", 11, 2, "Lin Xiaoyu"),
        ("b7", 12, 1, "Bo"),
        ("B7", 13, 1, "Bo Li"),
        ("gone", None, 1, "Gao"),
        ("A", None, 1, ""),
    ]
    assert db.scalars(select(Answer.text).order_by(Answer.seat_id)).all() == ["first", "second"]

    [(back, _)] = enrolment.enrol(db, [Student("GONE", "Gao Yan"), Student("b7", "Bo"), Student("B7", "Bo Li")]).codes
    assert seats(db)[2:5] == [("b7", 12, 1, "Bo"), ("B7", 13, 1, "Bo Li"), ("gone", back.id, 1, "Gao Yan")]
    for user, code in accounts.issue_codes(db, enrolment.doubles(db)[0]):
        assert accounts.identify(db, "b7", code) is user
