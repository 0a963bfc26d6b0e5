"""On SQLite and on PostgreSQL."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import func, select

from examsmith import InputError
from examsmith.classroom import accounts, answering, exams, limits, marking, offers
from examsmith.classroom.database_store import DatabaseStore
from examsmith.classroom.settings import server_secret
from examsmith.exams.roster import Student
from examsmith.grading.amendments import Amendments
from examsmith.grading.entries import Entry, Script
from examsmith.store.database import open_database, session
from examsmith.store.tables import Answer, Base, StoredExam, StoredSeat, User
from examsmith.workflows.exam_store import Run
from examsmith.workflows.grading_runs import grade, regrade
from tests.web import new_school

BLUEPRINT = "questions: [{id: pool, kind: pooling, marks: 4}, {id: c, kind: concept, options: {type: single}}]"


@pytest.fixture
def school(database):
    with new_school(database) as made:
        yield made.enrol()


def together(work, items):
    with ThreadPoolExecutor(len(items)) as pool:
        return list(pool.map(work, items))


def assigned(db, **settings):
    exam = exams.create_exam(db, BLUEPRINT)
    for name, value in {"assigned": True, **settings}.items():
        setattr(exam, name, value)
    db.commit()
    return exam


def key(db, seat):
    problems = exams.paper_of(db, seat.exam_id, seat.paper).posed()
    return {f"{name}.{part}": text for name, one in problems.items() for part, text in one.key("en").items()}


def test_the_migrations_make_the_tables_that_the_code_has(database):
    with open_database(database).connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Base.metadata) == []


def test_a_newer_database_is_refused_and_left_alone(database):
    with open_database(database).begin() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '99'")
    with pytest.raises(InputError, match="newer examsmith"):
        open_database(database)


@pytest.mark.parametrize(
    ("name", "message"),
    [("text.db", "not a database"), ("mysql://x/y", "SQLite file or PostgreSQL"), ("sqlite://", "SQLite file")],
)
def test_what_is_no_database_says_so(tmp_path, monkeypatch, name, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "text.db").write_text("notes " * 100)
    with pytest.raises(InputError, match=message):
        open_database(name)


def test_any_text_is_kept_and_only_hashes_of_secrets(school):
    text = "'); DROP TABLE answers; -- 😀\n%s \\"
    with school.db() as db:
        seat = offers.begin(db, assigned(db), accounts.students(db)[0], 1)
        answering.save(db, seat, {"pool.output": text, "c.answer": "a\0b\ud800"})
        assert answering.answers_of(db, seat) == {"pool.output": text, "c.answer": "a\ufffdb?"}
        assert accounts.identify(db, "001", school.secrets["001"].lower().replace("-", " ")).name == "林晓"
        assert accounts.identify(db, "001\0", school.secrets["002"]) is None
        stored = " ".join(db.scalars(select(User.secret))) + server_secret(db)
        assert not any(secret in stored or secret.replace("-", "") in stored for secret in school.secrets.values())


def test_students_who_start_together_get_one_paper_each(school):
    school.enrol([Student(str(number)) for number in range(10, 14)])
    with school.db() as db:
        exam_id, users = assigned(db).id, [user.id for user in accounts.students(db)]

    def begin(user_id):
        with school.db() as db:
            seat = offers.begin(db, db.get(StoredExam, exam_id), db.get(User, user_id), 1)
            return user_id, seat.paper, str(exams.paper_of(db, exam_id, seat.paper).problems[0])

    seats = set(together(begin, users * 2))
    assert [len(set(column)) for column in zip(*seats, strict=True)] == [len(seats)] * 3 == [7] * 3


def test_a_second_click_that_lands_before_the_first_has_locked_the_exam_makes_no_second_seat(school):
    with school.db() as db, school.db() as other:
        exam, user = assigned(db), accounts.students(db)[0]
        made = exams.take_seat(other, other.get(StoredExam, exam.id), other.get(User, user.id))
        assert exams.new_seat(db, exam, user, 1).id == made.id
        assert [seat.student for seat in exams.seats_of(other, exam)] == ["001"]


def test_counts_are_not_lost_between_connections(school, monkeypatch):
    monkeypatch.setattr(limits, "_minute", lambda: 1)

    def count_one(_):
        with school.db() as db:
            return limits.count(db, "x")

    assert sorted(together(count_one, range(8))) == list(range(1, 9))


def test_nothing_is_saved_after_handing_in_or_after_the_time(school):
    with school.db() as db, school.db() as other:
        exam, (first, second, _) = assigned(db, minutes=5), accounts.students(db)
        seat = offers.begin(db, exam, first, 1)
        stale = other.get(StoredSeat, seat.id)
        assert answering.save(db, seat, {"pool.output": "1"}, hand_in=True)
        assert not answering.save(other, stale, {"pool.output": "2"})
        assert answering.answers_of(db, seat) == {"pool.output": "1"}
        assert offers.begin(db, exam, first, 2) is None
        late = offers.begin(db, exam, second, 1)
        answering.paper_sent(db, late)
        late.started -= 6 * 60
        db.commit()
        assert not answering.save(db, late, {"pool.output": "1"})
        answering.extend(db, late, time.time() + 60)
        assert answering.save(db, late, {"pool.output": "1"})


def test_marks_are_stored_and_two_teachers_cannot_overwrite_each_other(school):
    with school.db() as db, school.db() as other:
        exam = assigned(db)
        seats = [offers.begin(db, exam, user, 1) for user in accounts.students(db)]
        for seat, answers in zip(seats[:2], (key(db, seats[0]), {}), strict=True):
            answering.save(db, seat, answers, hand_in=True)
        stale = other.get(StoredExam, exam.id)
        grade(DatabaseStore(db, exam), {}, Run("Wu"))
        regrade(DatabaseStore(db, exam), Amendments(marks={"pool": 8}), Run("Wu", "why"))
        with pytest.raises(InputError, match="someone else"):
            regrade(DatabaseStore(other, stale), Amendments(void=["pool"]), Run("Li", "why"))
        assert [result.total for result in marking.record_of(db, exam).results] == [10, 0, None]
        answering.save(db, seats[2], key(db, seats[2]), hand_in=True)
        assert marking.result_of(db, seats[2]).total == 10
        db.delete(exam)
        db.commit()
        assert db.scalar(select(func.count()).select_from(Answer)) == 0
        assert assigned(db).id != exam.id


def test_an_uploaded_answer_outlasts_her_script_and_who_never_started_is_absent(school):
    with school.db() as db:
        exam = assigned(db)
        seat = offers.begin(db, exam, accounts.students(db)[0], 1)
        right = key(db, seat)
        answering.save(db, seat, {"pool.output": "99"}, hand_in=True)
        with DatabaseStore(db, exam).editing(Run("Wu")) as editor:
            editor.enter(Entry(scripts={"001": Script({"pool.output": right["pool.output"]})}))
        answering.extend(db, seat, time.time() + 60)
        answering.save(db, seat, {"c.answer": right["c.answer"]})
        exam.assigned, exam.deadline = False, 1.0
        rows = grade(DatabaseStore(db, exam), {}, Run("Wu"))
        assert [(row["student"], row["total"]) for row in rows] == [("001", 6), ("002", None), ("003", None)]


def test_processes_that_start_together_agree_on_one_secret_and_one_teacher(database):
    engines = [open_database(database) for _ in range(3)]

    def start(engine):
        with session(engine) as db:
            return server_secret(db), accounts.create_teacher(db)

    secrets, passwords = zip(*together(start, engines), strict=True)
    assert len(set(secrets)) == len(list(filter(None, passwords))) == 1
