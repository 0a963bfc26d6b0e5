"""After release a student sees her own script and no other, and can ask for one question to be looked at again."""

import html
import re
import shutil
import time
from fractions import Fraction
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
from pypdf import PdfReader
from sqlalchemy import select

import examsmith
from examsmith.classroom import accounts, exams, limits, markers, offers, second_looks
from examsmith.classroom.database_store import DatabaseStore
from examsmith.classroom.marking import record_of
from examsmith.pile.marks import Mark, parts_in_use, save_marks
from examsmith.pile.pages import give_pages
from examsmith.store.tables import ScannedPage, SecondLook, StoredExam, StoredSeat
from examsmith.web import result_pages
from examsmith.web.app import create_app
from examsmith.web.context import Site
from examsmith.web.marked_folder import MarkedFolder
from generator.errors import InputError
from generator.text import Text
from tests.helpers import needs, write_csv
from tests.web import PHONE, Client, assert_accessible, chromium, new_school, new_tab

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

ANN, WANG = "20240101", "20240102"
RETURNS = "/marking/1/returns"


@pytest.fixture
def school(marked, tmp_path):
    """The marked folder has been uploaded, which enrols its students. Ann has seat 1, and Wang seat 2."""
    zipped = shutil.make_archive(str(tmp_path / "exam"), "zip", marked.folder)
    with new_school(tmp_path / "school.db") as made:
        made.client("teacher").send("/teacher/upload", data={"file": (BytesIO(Path(zipped).read_bytes()), "exam.zip")})
        with made.db() as db:
            made.secrets |= {user.login: code for user, code in accounts.issue_codes(db, accounts.students(db))}
            db.commit()
            assert [seat.student for seat in db.scalars(select(StoredSeat).order_by(StoredSeat.id))][:2] == [ANN, WANG]
        yield made


def release(school, released="yes"):
    assert school.client("teacher").send("/teacher/exams/1/release", data={"released": released}).status_code == 303


def page_ids(school, student):
    with school.db() as db:
        return set(db.scalars(select(ScannedPage.id).filter_by(student=student, state="used")))


def reachable(client):
    """The pages that a client gets, of all that it could ask for through any seat."""
    tries = [(seat, page) for seat in (1, 2, 99) for page in range(16)]
    return {page for seat, page in tries if client.get(f"/exams/{seat}/pages/{page}").status_code == 200}


def ask(client, question="fnn", reason="Line 2 is right.", seat=1):
    return client.send(f"/exams/{seat}/second-look", data={"question": question, "reason": reason})


def form_of(teacher, path):
    fields = re.findall(r'<input [^>]*?name="((?:mark|was)-[^"]+|column)"[^>]*?value="([^"]*)"', teacher.get(path).text)
    return dict(fields) | {"column": [value for name, value in fields if name == "column"]}


def record(school):
    with school.db() as db:
        return record_of(db, db.get(StoredExam, 1))


def text_in(reply):
    return " ".join(page.extract_text() for page in PdfReader(BytesIO(reply.data)).pages)


def test_a_script_is_held_back_while_two_pages_claim_one_place_in_it(school):
    release(school)
    with school.db() as db:
        rival = db.get(ScannedPage, min(page_ids(school, WANG)))
        rival.student, rival.state = ANN, "repeat"
        db.commit()
    ann = school.client(ANN)
    marks = ann.get("/exams/1")
    assert marks.status_code == 200 and "/pages/" not in marks.text
    assert not reachable(ann) and ann.get("/exams/1/script.pdf").status_code == 404


def test_a_student_reaches_only_her_own_pages_and_only_after_release(school):
    ann, wang = school.client(ANN), school.client(WANG)

    def statuses(seat):
        pages = (ann.get(f"/exams/{seat}"), ann.get(f"/exams/{seat}/script.pdf"), ask(ann, seat=seat))
        return [reply.status_code for reply in pages]

    assert statuses(1) == [404] * 3 and not reachable(ann)
    release(school)
    assert 'href="/exams/1"' in ann.get("/exams").text
    shown = {int(page) for page in re.findall(r'"/exams/1/pages/(\d+)"', ann.get("/exams/1").text)}
    assert reachable(ann) == shown == page_ids(school, ANN) and len(shown) == 3
    assert reachable(wang) == page_ids(school, WANG) and not reachable(school.stranger())
    assert statuses(1) == [200, 200, 303] and statuses(2) == [404] * 3
    assert "Ann Lee" in PdfReader(BytesIO(ann.get("/exams/1/script.pdf").data)).metadata.title

    page = min(shown)
    for path in ("", "/archive", "/zip", f"/script?student={WANG}", f"/pages/{page}", "/requests/1"):
        assert ann.get(RETURNS + path).status_code == 403
    assert ann.send(f"{RETURNS}/requests/1", data={"reply": "Granted."}).status_code == 403

    # A page that turns out to be another's is no longer hers.
    with school.db() as db, DatabaseStore(db, db.get(StoredExam, 1)).pile() as pile:
        give_pages(pile, {page: WANG}, "teacher")
    assert ann.get(f"/exams/1/pages/{page}").status_code == 404
    release(school, "no")
    assert statuses(1) == [404] * 3 and not reachable(ann)


def test_the_rules_that_keep_keys_back_hold_for_a_script(school):
    release(school)
    ann, end = school.client(ANN), time.time() + 3600
    with school.db() as db:
        # Another exam, which is open now, may ask any choice question of the same bank.
        other = exams.create_exam(db, "questions: [{id: q, kind: concept, options: {type: single}}]")
        other.assigned, other.deadline = True, end
        db.commit()
    assert "question(s) 1, 2, 3" in ann.get("/exams/1").text
    assert "question(s) 1, 2, 3" in " ".join(text_in(ann.get("/exams/1/script.pdf")).split())
    first_choice = next(iter(record(school).results[0].questions))
    assert ask(ann, first_choice).status_code == 400

    with school.db() as db:
        offers.begin(db, db.get(StoredExam, 2), accounts.students(db)[0], 1)
    assert ann.get("/exams/1/script.pdf").status_code == 403 and not reachable(ann)

    wang = school.client(WANG)
    assert wang.get("/exams/2/script.pdf").status_code == 200
    with school.db() as db:
        # The same exam is opened in the browser, and the third student may still write.
        db.get(StoredExam, 1).assigned = True
        db.commit()
    assert wang.get("/exams/2/script.pdf").status_code == 404 and not reachable(wang)


def test_she_never_sees_old_marks_or_the_teachers_notices(school, monkeypatch):
    release(school)
    with school.db() as db, DatabaseStore(db, db.get(StoredExam, 1)).pile() as pile:
        part = pile.db.scalars(parts_in_use(pile, ["explain"])).first()
        save_marks(pile, {part.id: Mark(share=Fraction(3, 4), comment="<b>Nearly.")}, "Mr Li")
    ann = school.client(ANN)
    page = ann.get("/exams/1").text
    assert ">3/4</text>" in page and "&lt;b&gt;Nearly.</text>" in page and "<b>" not in page

    monkeypatch.setattr(limits, "_minute", lambda: 1)
    monkeypatch.setattr("examsmith.web.views.my_script.PDFS_A_MINUTE", 1)
    assert [ann.get("/exams/1/script.pdf").status_code for _ in range(2)] == [200, 429]

    def refuse(store, who):
        raise InputError(Text(WANG, WANG))

    monkeypatch.setattr(result_pages, "bring_up_to_date", refuse)
    reply = ann.get("/exams/1")
    assert reply.status_code == 503 and "Try again" in reply.text and WANG not in reply.text


def test_a_second_look_changes_or_keeps_the_mark(school):
    release(school)
    ann, wang, teacher = school.client(ANN), school.client(WANG), school.client("teacher")
    for question, reason, cause in [
        ("other", "Why?", "Choose a question"),
        ("explain", "It has no mark yet.", "Choose a question"),
        ("fnn", " ", "1 to 1000"),
        ("fnn", "x" * 1001, "1 to 1000"),
    ]:
        reply = ask(ann, question, reason)
        assert reply.status_code == 400 and cause in reply.text
    assert ask(ann, reason="<script>Line 2").status_code == ask(wang, "pool", seat=2).status_code == 303
    assert "already" in ask(ann, "pool").text and "not answered yet" in ann.get("/exams/1").text
    assert "await you: 2" in teacher.get("/teacher/exams/1/marks").text

    path, before = f"{RETURNS}/requests/1", record(school)
    shown, form = teacher.get(path).text, form_of(teacher, path)
    assert "&lt;script&gt;Line 2" in shown and '<use href="#page-' in shown and "Key" in shown
    assert teacher.get(re.search(r'<image href="(.*?)"', shown)[1]).mimetype == "image/jpeg"
    new = Fraction(1 if form["was-fnn.z1"] != "1" else 2)
    for change, cause in [
        ({"mark-fnn.z1": "99", "reply": "Yes."}, "99"),
        ({"mark-fnn.z1": str(new)}, "Write a reply"),
        ({"column": "pool.output", "mark-pool.output": "1", "reply": "Yes."}, "look at them again"),
    ]:
        reply = teacher.send(path, data=form | change)
        assert reply.status_code == 400 and cause in reply.text
    assert record(school).log == before.log

    assert teacher.send(path, data=form | {"mark-fnn.z1": str(new), "reply": "<i>So it is."}).location.endswith("/2")
    after = record(school)
    old, now = before.results[0].questions["fnn"], after.results[0].questions["fnn"]
    assert now.parts["z1"].score == new and now.score == old.score - old.parts["z1"].score + new
    assert {(change.student, change.why) for change in after.log[len(before.log) :]} == {
        (ANN, "second look: <i>So it is.")
    }
    page = ann.get("/exams/1").text
    assert f"changed from {float(old.score):g}/8 to {float(now.score):g}/8" in page and "&lt;i&gt;So it is." in page
    assert "answered already" in teacher.send(path, data=form | {"reply": "Again."}).text

    path = f"{RETURNS}/requests/2"
    assert teacher.send(path, data=form_of(teacher, path) | {"reply": "No."}).location == RETURNS
    page = wang.get("/exams/2").text
    assert "The mark stays" in page and "So it is" not in page and record(school).log == after.log
    assert "The mark stays" in teacher.get(RETURNS).text


def test_the_teacher_downloads_the_scripts_and_a_marker_cannot(school):
    teacher = school.client("teacher")
    with teacher.get(f"{RETURNS}/zip") as zipped, teacher.get(f"{RETURNS}/archive") as archive:
        assert ZipFile(BytesIO(zipped.data)).namelist()[1] == "20240102-王芳.pdf"
        assert len(PdfReader(BytesIO(archive.data)).outline) == 4
    assert "王芳" in PdfReader(BytesIO(teacher.get(f"{RETURNS}/script?student={WANG}").data)).metadata.title
    assert teacher.get(f"{RETURNS}/script?student=nobody").status_code == 404
    with school.db() as db:
        school.secrets["li"] = markers.add_marker(db, "li")[1]
        db.commit()
    assert {school.client("li").get(RETURNS + path).status_code for path in ("", "/archive", "/pages/1")} == {403}


def test_a_folder_has_the_same_pages_and_one_mark_for_a_range_can_be_changed(marked, tmp_path):
    examsmith.grade(marked.folder, write_csv(tmp_path / "marks.csv", [{"student": ANN, "7-8": "5"}]))
    with marked.pile() as pile:
        second_looks.ask(pile, second_looks.result_in(marked, ANN), "pool", "Please.", ())
    folder = MarkedFolder(marked.folder)
    engine = folder.open_database()
    app = create_app(Site(engine, True, None, None, folder=folder))
    teacher, path = Client(app, app.response_class, use_cookies=True), f"{RETURNS}/requests/1"
    teacher.get(f"/open/{folder.key}")
    teacher.token = html.unescape(re.search('csrf-token" content="(.*?)"', teacher.get(RETURNS).text)[1])
    assert (
        teacher.send(path, data=form_of(teacher, path) | {"mark-pool+explain": "6", "reply": "Yes."}).status_code == 303
    )
    assert "marked together: 6/8" in " ".join(text_in(teacher.get(f"{RETURNS}/script?student={ANN}")).split())
    with marked.pile() as pile:
        asked = pile.get(SecondLook, 1)
        assert (asked.marks_before, asked.marks_after) == ("5/8", "6/8")
    engine.dispose()


@needs("chromium")
def test_on_a_phone_she_sees_her_pages_and_asks(school):
    release(school)
    with school.serving() as address, chromium() as browser, new_tab(browser, PHONE) as tab:
        school.sign_in(tab, address, ANN)
        pictures = []
        tab.on("response", lambda reply: "/pages/" in reply.url and pictures.append(reply.status))
        tab.goto(f"{address}/exams/1")
        assert pictures == [200] * 3
        tab.click("#second-look summary")
        tab.select_option("[name=question]", "fnn")
        tab.fill("[name=reason]", "Line 2 is right.")
        assert_accessible(tab)
        tab.click("#second-look button")
        tab.wait_for_selector("text=has not answered yet")
        tab.context.clear_cookies()
        school.sign_in(tab, address, "teacher")
        for path in ("", "/requests/1"):
            tab.goto(address + RETURNS + path)
            assert_accessible(tab)
