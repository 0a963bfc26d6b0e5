"""Marking by question on the server, in SQLite and in PostgreSQL."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import delete

from examsmith.classroom import markers
from examsmith.pile.progress import assign
from examsmith.store.tables import ImportedFile
from examsmith.workflows.exam_store import Run
from examsmith.workflows.grading_runs import grade
from tests.examsmith.store.test_piles import store_in, upload
from tests.markers import Person, office
from tests.scanned_class import scanned_class
from tests.scanned_piles import scanned
from tests.web import new_school

__all__ = ["office", "scanned", "scanned_class"]
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def test_a_rubric_moves_to_the_server_where_markers_share_a_question_at_once(database, office):
    first = office.teacher.take("explain", count=1)[0]
    own = office.teacher.post(f"parts/{first['id']}/item", label="Vague", marks="1").json["name"]
    office.teacher.save(first, own)
    office.teacher.take("explain", count=0)
    office.engine.dispose()

    with new_school(database) as school, school.db() as db:
        teacher = Person(school.client("teacher"))
        assert upload(teacher.client, office.store.folder).status_code == 200
        for login in ("Wang", "Li"):
            school.secrets[login] = markers.add_marker(db, login)[1]
            with store_in(db).pile() as pile:
                assign(pile, login, ["explain"])

        def mark_all(login):
            marker, marked = Person(school.client(login)), []
            while cards := marker.take("explain", count=1):
                marker.save(cards[0], own)
                marked.append(cards[0]["id"])
            return marked

        with ThreadPoolExecutor() as pool:
            marked = [part for parts in pool.map(mark_all, ["Wang", "Li"]) for part in parts]
        assert len(marked) == len(set(marked)) == 3
        assert teacher.post(f"parts/{marked[0]}/item", name=own, marks="2").json["remarked"] == 4
        assert "sample: 4" in teacher.form("second-marking", question="explain", size="4").text
        assert "Mark a second time (3)" in teacher.get("questions").text
        db.expire_all()
        grade(store_in(db), {}, Run("teacher"))
        assert [result.questions["explain"].score for result in store_in(db).read_graded()[1]] == [2] * 4


def test_a_marker_on_the_server_gets_no_questions_from_her_namesake_in_a_folder(office, tmp_path):
    office.hire("Wang", "explain")
    office.engine.dispose()
    with new_school(tmp_path / "school.db") as school, school.db() as db:
        school.secrets["Wang"] = markers.add_marker(db, "Wang")[1]
        assert upload(school.client("teacher"), office.store.folder).status_code == 200
        assert Person(school.client("Wang")).get("questions").status_code == 403


def test_the_teacher_keeps_her_page_of_marks_and_learns_why_they_cannot_be_collected(office, tmp_path):
    office.teacher.save(office.teacher.take("explain", count=1)[0], mark="1")
    office.engine.dispose()
    with new_school(tmp_path / "school.db") as school, school.db() as db:
        teacher = Person(school.client("teacher"))
        upload(teacher.client, office.store.folder)
        teacher.save(teacher.take("explain", round="marked")[0], mark="3")
        db.execute(delete(ImportedFile))
        db.commit()
        page = teacher.client.get("/teacher/exams/1/marks")
        assert page.status_code == 200 and "lacks the layout of a sheet" in page.text
