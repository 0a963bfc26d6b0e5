import base64
import csv
import html
import io
import re
import time
from datetime import UTC, datetime
from zipfile import ZipFile

import pytest
from PIL import Image
from python_calamine import CalamineWorkbook
from sqlalchemy import select

import examsmith
from examsmith.classroom import accounts, answering
from examsmith.classroom.exams import load_exam, seats_of
from examsmith.classroom.marking import record_of
from examsmith.practice.sessions import FIRST
from examsmith.store.tables import Exercise, PracticeStep, StoredExam, Upload
from examsmith.tables.writing import csv_bytes
from generator.registry import all_kinds, find_kind
from tests.helpers import needs

ESSAY = """title: <b>50% & =1+1
allow_overlap: true
questions:
  - {id: why, kind: concept, marks: 4, given: {type: short, text: Explain, answer: Because., rubric: [Why]}}
  - {id: net, kind: fnn, level: easy, marks: 6}
"""
BANK = "id,topic,type,question,answer,picture\nq,<i>own,true-false,Is it red?,true,red.png\n"
EXAM = "/teacher/exams/1"


@pytest.fixture
def teacher(school):
    return school.enrol().client("teacher")


def send_file(client, path, name, data, **more):
    return client.send(path, data={"file": (io.BytesIO(data), name), **more}, follow_redirects=True)


def said(response):
    return html.unescape(" ".join(re.findall(r'(?s)<p class="notice \w+" role="status">(.*?)</p>', response.text)))


def create(teacher, text=ESSAY, who="each", **more):
    return teacher.send("/teacher/new/blueprint", data={"text": text, "action": "create", "who": who, **more})


def answer(teacher, **answers):
    rows = [
        ["student", "question", "part", "answer"],
        *([one[1:], "why", "answer", text] for one, text in answers.items()),
    ]
    return send_file(teacher, f"{EXAM}/marks", "typed.csv", csv_bytes(rows))


def totals(school):
    with school.db() as db:
        return [one.total for one in record_of(db, db.get(StoredExam, 1)).results]


def review_form(teacher, query=""):
    """The hidden fields, and the cases' tickets."""
    text = teacher.get(f"{EXAM}/review{query}").text
    tickets = re.findall(r'name="case" value="(\w+)"', text)
    return {"case": tickets, **dict(re.findall(r'name="(was-\w+)" value="(\w+)"', text))}, tickets


def test_a_roster_gives_codes_once_and_they_sign_in(school):
    teacher = school.client("teacher")
    assert "no-account mode" in teacher.get("/teacher/class").text
    bad = send_file(teacher, "/teacher/class/roster", "../名单.csv", "学号,姓名\n1,甲\n1,乙\n".encode("gbk"))
    assert (bad.status_code, said(bad)) == (400, "名单.csv, row 3: student 1 is already in row 2")
    roster = "学号,姓名\n007,=1+1\n008,<b>乙\n".encode()
    slips = send_file(teacher, "/teacher/class/roster", "名单.csv", roster).text
    book = CalamineWorkbook.from_filelike(io.BytesIO(base64.b64decode(re.search('base64,(.*?)"', slips)[1])))
    _, first, second = book.get_sheet_by_index(0).to_python()
    assert first[:2] == ["007", "=1+1"] and first[3] in slips and "<b>" not in slips
    school.secrets |= {"007": first[3], "008": second[3]}
    student = school.client("007")
    assert first[3] not in send_file(teacher, "/teacher/class/roster", "名单.csv", roster).text
    path = re.search(r"/teacher/class/\d+/code", teacher.get("/teacher/class").text)[0]
    assert student.send(path).status_code == 403
    teacher.send(path)
    with school.db() as db:
        assert not accounts.identify(db, "007", first[3]) and accounts.identify(db, "008", second[3])
    assert teacher.send("/teacher/class/1/remove").status_code == 404


def test_every_tick_together_makes_a_blueprint_for_the_command_line(teacher, tmp_path):
    ticks = dict.fromkeys(re.findall(r'name="(ask:.*?)"', teacher.get("/teacher/new").text), "on")
    form = {"title": "No: 50% #1", "objectives": "Search\r\n007", "objectives:minimax": "1，2", "marks:minimax": "7.5"}
    text = teacher.send("/teacher/new", data={**ticks, **form, "action": "download"}).data
    (tmp_path / "b.yaml").write_bytes(text)
    exam = examsmith.generate(tmp_path / "b.yaml", tmp_path / "exam", formats="md", solutions=False, seed=1)
    assert exam["title"] == "No: 50% #1" and b"marks: 7.5" in text and b"objectives: [1, 2]" in text
    assert {one["kind"] for one in exam["papers"][0]["problems"]} == {kind.name for kind in all_kinds()}


def test_a_fault_names_the_topic_and_keeps_the_form(teacher):
    for form, cause in [
        ({}, "Tick at least one"),
        ({"ask:fnn": "on", "marks:fnn": "nan"}, "Feed-forward network: the marks"),
        ({"ask:fnn": "on", "topic:concept/:games": "on"}, "tick a type of question too"),
        (
            {"ask:fnn": "on", "ask:concept//matching": "on", "count:concept//matching": "90"},
            "Matching: this asks for more",
        ),
        ({"ask:fnn": "on", "who": "versions", "versions": "0"}, "from 1 to 500"),
    ]:
        response = teacher.send("/teacher/new", data={"title": "Kept", "action": "create", "who": "each", **form})
        assert response.status_code == 400 and cause in said(response) and 'value="Kept"' in response.text
        assert all(f'name="{name}" checked' in response.text for name in form if name.startswith("ask"))


def test_the_header_and_the_calculator_can_be_set_in_the_form(teacher):
    form = {"ask:fnn": "on", "open_book": "no", "setter": "Wang", "no_calculator": "on", "action": "download"}
    lines = teacher.send("/teacher/new", data=form).text.splitlines()
    assert {"open_book: false", "setter: Wang", "calculator: false"} <= set(lines)


def test_her_own_wording_is_previewed_with_what_it_leaves_out(teacher):
    text = "questions: [{kind: convolution, level: easy, text: 'A camera. {{data}}'}]"
    preview = teacher.send("/teacher/new/blueprint", data={"text": text, "action": "preview"}).text
    assert ">A camera.</p>" in preview and "check that your wording" in preview and "The stride is" in preview


def test_who_sits_which(school, teacher):
    for more in (
        {"group": "智能1班"},
        {"who": "ab"},
        {"who": "shared", "shared": "2"},
        {"who": "versions", "versions": "2"},
    ):
        assert create(teacher, **more).status_code == 303
    with school.db() as db:
        sat = [[(seat.student, seat.paper) for seat in seats_of(db, exam)] for exam in db.scalars(select(StoredExam))]
    assert sat == [
        [("001", "P001"), ("002", "P002")],
        [("001", "A"), ("002", "A"), ("003", "A")],
        [("001", "A"), ("002", "B"), ("003", "A")],
        [("P001", "P001"), ("P002", "P002")],
    ]
    assert "to be avoided" in said(create(teacher, avoid="1"))
    assert (
        teacher.send("/teacher/exams/4/online", data={"deadline": "2100-01-01T00:00", "offset": "0"}).status_code == 400
    )


@pytest.mark.parametrize("who", ["each", "online", "mock"])
def test_every_page_of_an_exam_opens_before_there_are_marks(teacher, who):
    create(teacher, who=who, minutes="30")
    for path in [
        "/teacher/",
        *(EXAM + end for end in ("", "/online", "/marks", "/review", "/regrade", "/report", "/log")),
    ]:
        response = teacher.get(path)
        assert response.status_code == 200 and "&lt;b&gt;50%" in response.text and "<b>" not in response.text
    for end in ("print?what=x", "paper?code=x", "script?student=x", "files/x", "files/gradebook.csv", "feedback"):
        assert teacher.get(f"{EXAM}/{end}").status_code in (400, 404)


def test_downloads_and_a_folder_that_the_command_line_grades(teacher, tmp_path):
    create(teacher, who="shared", shared="2")
    answer(teacher, s001="Because.")
    for query in ("print?what=print", "print?what=keys&code=B", "feedback?student=001"):
        assert teacher.get(f"{EXAM}/{query}").data.startswith(b"%PDF")
    assert ZipFile(io.BytesIO(teacher.get(f"{EXAM}/print?what=schemes").data)).namelist() == [
        "schemes/A.pdf",
        "schemes/B.pdf",
    ]
    assert len(ZipFile(io.BytesIO(teacher.get(f"{EXAM}/print?what=keys-by-question").data)).namelist()) == 2
    ZipFile(io.BytesIO(teacher.get(f"{EXAM}/print?what=folder").data)).extractall(folder := tmp_path / "exam")
    assert [row["status"] for row in examsmith.grade(folder)] == ["provisional", "absent", "absent"]
    assert (folder / "print.pdf").is_file() and not (folder / "earlier").exists()
    for name in ("gradebook.csv", "marks.xlsx", "coverage.xlsx"):
        assert teacher.get(f"{EXAM}/files/{name}").data == (folder / name).read_bytes()


@needs("pandoc")
def test_word(teacher):
    create(teacher)
    answer(teacher, s001="Because.")
    for query in ("print?what=papers&format=docx&code=P001", "report/file?format=docx"):
        xml = ZipFile(io.BytesIO(teacher.get(f"{EXAM}/{query}").data)).read("word/document.xml").decode()
        assert "<b>50% & =1+1" in html.unescape(re.sub("<.*?>", "", xml))


def test_like_answers_are_settled_together_and_can_be_changed(school, teacher):
    create(teacher)
    answer(teacher, s001="<i>So", s002="<i>So", s003="Other")
    form, (both, one) = review_form(teacher)
    refused = teacher.send(f"{EXAM}/review", data={**form, f"mark-{both}": "3", f"mark-{one}": "9"})
    assert "a mark from 0 to 4" in said(refused) and 'value="3"' in refused.text and "<i>" not in refused.text
    assert totals(school) == [0, 0, 0]
    teacher.send(f"{EXAM}/review", data={**form, f"mark-{both}": "3", f"comment-{both}": "Nearly"})
    assert totals(school) == [3, 3, 0] and "Nearly" in teacher.get(f"{EXAM}/script?student=002").text
    form, [settled] = review_form(teacher, "?settled=1")
    teacher.send(f"{EXAM}/review", data={**form, f"mark-{settled}": "1.5"})
    assert totals(school) == [1.5, 1.5, 0]


@pytest.mark.parametrize("in_the_browser", [False, True])
def test_an_old_page_does_not_mark_a_changed_answer(school, teacher, in_the_browser):
    create(teacher)
    answer(teacher, s001="Good", s002="Fair")
    form, tickets = review_form(teacher)
    if in_the_browser:
        with school.db() as db:
            db.get(StoredExam, 1).assigned = True
            answering.start(db, seat := seats_of(db, db.get(StoredExam, 1))[0])
            answering.save(db, seat, {"why.answer": "Bad"}, hand_in=True)
    else:
        answer(teacher, s001="Bad")
    marks = {f"mark-{ticket}": "4" for ticket in tickets}
    assert "1 not saved" in said(teacher.send(f"{EXAM}/review", data=form | marks, follow_redirects=True))
    assert totals(school) == [0, 4, None]


def test_another_markers_file_of_the_same_name_takes_no_mark_back(school, teacher):
    create(teacher)
    send_file(teacher, f"{EXAM}/marks", "marks.csv", b"student,why,net\n001,4,\n")
    send_file(teacher, f"{EXAM}/marks", "marks.csv", b"student,why,net\n001,,5\n")
    assert totals(school)[0] == 9


def test_marks_by_section_from_the_upload_to_the_students_page(school, teacher):
    sections = "".join(f"  - {{title: {name}, questions: [{{kind: pooling, count: 2, marks: 4}}]}}\n" for name in "PQ")
    create(teacher, f"layout: university\nsections:\n{sections}")
    for name, width in (("marks.xlsx", 9), ("marks-by-question.xlsx", 11)):
        form = CalamineWorkbook.from_filelike(io.BytesIO(teacher.get(f"{EXAM}/files/{name}").data))
        assert len(form.get_sheet_by_index(0).to_python()[2]) == width
    page = send_file(teacher, f"{EXAM}/marks", "marks.csv", "学号,一,二\n001,6.5,\n".encode()).text
    assert re.findall(r">(I+)</th>", page) == ["I", "II"] and ">6.5<" in page
    assert "One mark for section II. Q" in teacher.get(f"{EXAM}/review").text
    form, [ticket] = review_form(teacher)
    teacher.send(f"{EXAM}/review", data=form | {f"mark-{ticket}": "7"})
    assert totals(school)[0] == 13.5
    refused = teacher.send(f"{EXAM}/regrade", data={"change": "void", "question": "pooling"})
    assert "one mark for section I. P" in said(refused)
    assert teacher.get(f"{EXAM}/regrade").text.count('<option value="3-4">section II. Q<') == 2
    appeal = {"change": "give", "student": "001", "column": "3-4", "mark": "8", "action": "apply", "why": "appeal"}
    teacher.send(f"{EXAM}/regrade", data=appeal)
    assert totals(school)[0] == 14.5
    assert "marked together" in teacher.get(f"{EXAM}/script?student=001").text
    teacher.send(f"{EXAM}/release", data={"released": "yes"})
    assert school.client("001").get("/exams/1").text.count("marked together with it: 6.5 / 8") == 2


def test_a_regrade_is_tried_first_and_needs_a_reason(school, teacher):
    create(teacher)
    send_file(teacher, f"{EXAM}/marks", "marks.csv", b"student,why,net\n001,1,2\n")
    form = {"change": "full", "question": "net"}
    assert "+4" in teacher.send(f"{EXAM}/regrade", data=form).text
    assert "reason" in said(teacher.send(f"{EXAM}/regrade", data={**form, "action": "apply"}))
    assert totals(school)[0] == 3
    teacher.send(f"{EXAM}/regrade", data={**form, "action": "apply", "why": "not taught"})
    assert totals(school)[0] == 7 and "not taught" in teacher.get(f"{EXAM}/log").text
    book = list(csv.reader(io.StringIO(teacher.get(f"{EXAM}/files/gradebook.csv").text)))
    assert book[3][1] == "'=1+1"


def test_assigning_extending_grading_releasing_and_deleting(school, teacher):
    create(teacher, group="智能1班")
    for bad in ({"deadline": "2020-01-01T00:00", "offset": "0"}, {"deadline": "2100-01-01T00:00"}, {"minutes": "x"}):
        assert teacher.send(f"{EXAM}/online", data=bad).status_code == 400
    teacher.send(f"{EXAM}/online", data={"deadline": "2100-01-01T08:00", "offset": "-480", "minutes": "20"})
    with school.db() as db:
        exam, late = db.get(StoredExam, 1), accounts.students(db)[2]
        assert (exam.assigned, exam.deadline, exam.minutes) == (True, datetime(2100, 1, 1, tzinfo=UTC).timestamp(), 20)
        answering.start(db, seat := seats_of(db, exam)[0])
        key = load_exam(db, exam).papers[0].pose("net").key("en")
        answering.save(db, seat, {f"net.{part}": text for part, text in key.items()}, hand_in=True)
    assert "Grade the finished scripts (1)" in teacher.get(f"{EXAM}/online").text
    teacher.send(f"{EXAM}/online/seat", data={"student": late.id})
    teacher.send(f"{EXAM}/grade")
    assert totals(school) == [6, None, None]
    teacher.send(f"{EXAM}/online/extend", data={"seat": seat.id, "deadline": "2101-01-01T00:00", "offset": "0"})
    teacher.send(f"{EXAM}/release", data={"released": "yes"})
    with school.db() as db:
        seat = seats_of(db, db.get(StoredExam, 1))[0]
        assert seat.exam.released and not answering.is_over(seat) and answering.due(seat) > time.time() + 10**9
    teacher.send(f"{EXAM}/delete")
    assert teacher.get(EXAM).status_code == 200
    teacher.send(f"{EXAM}/delete", data={"sure": "on"})
    assert teacher.get(EXAM).status_code == 404


def test_her_bank_is_ticked_and_stays_while_it_is_needed(school, teacher):
    Image.new("RGB", (40, 40), "red").save(picture := io.BytesIO(), "PNG")
    assert said(send_file(teacher, "/teacher/library", "own.csv", BANK.encode())).startswith("own.csv, row 2")
    files = [(io.BytesIO(BANK.encode()), "own.csv"), (io.BytesIO(picture.getvalue()), "red.png")]
    teacher.send("/teacher/library", data={"file": files})
    teacher.send("/teacher/library/practice", data={"name": "own.csv", "offered": "yes"})
    assert "Stop offering" in teacher.get("/teacher/library").text
    form = {"ask:concept/own.csv/true-false": "on", "topic:concept/own.csv:<i>own": "on", "who": "ab"}
    preview = teacher.send("/teacher/new", data=form).text
    assert "Is it red?" in preview and "data:image/png" in preview and "<i>" not in preview
    assert "A and B would share" in said(teacher.send("/teacher/new", data={**form, "action": "create"}))
    teacher.send("/teacher/new", data={**form, "action": "create", "allow_overlap": "on"})
    assert "pictures/" in str(ZipFile(io.BytesIO(teacher.get(f"{EXAM}/print?what=folder").data)).namelist())
    for name, cause in (("own.csv", "the exam"), ("red.png", "own.csv uses it")):
        assert cause in said(teacher.send("/teacher/library/remove", data={"name": name}))
    teacher.send(f"{EXAM}/delete", data={"sure": "on"})
    for name in ("own.csv", "red.png"):
        teacher.send("/teacher/library/remove", data={"name": name})
    with school.db() as db:
        assert not db.scalars(select(Upload)).all()


def test_settings(school, teacher):
    teacher.send("/teacher/settings/solver", data={"solver": "off"})
    with school.db() as db:
        assert not answering.solver_is_on(db)
    elsewhere, new = school.client("teacher"), {"new": "a long password", "again": "a long password"}
    assert teacher.send("/teacher/settings/password", data={"old": "wrong", **new}).status_code == 400
    teacher.send("/teacher/settings/password", data={"old": school.secrets["teacher"], **new})
    assert (teacher.get("/teacher/").status_code, elsewhere.get("/teacher/").status_code) == (200, 302)
    school.secrets["teacher"] = "a long password"
    school.client("teacher")


def test_what_the_class_gets_wrong(school, teacher):
    mistake = find_kind("minimax").mistakes[0]
    with school.db() as db:
        db.add(Exercise(slug="x", topic="minimax", level="easy", problem={}))
        db.flush()
        tried = {"action": FIRST, "share": 0.25, "weight": 1, "mistake": mistake.name}
        db.add(PracticeStep(user_id=accounts.students(db)[0].id, slug="x", number=1, at=time.time(), **tried))
        db.commit()
    shown = html.unescape(teacher.get("/teacher/practice").text)
    assert "25%" in shown and mistake.advice.en in shown
    assert "25%" not in teacher.get("/teacher/practice?group=智能2班").text
