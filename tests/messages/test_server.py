"""Starting the server, and its forms in a Chinese browser."""

import html
import io
import json
import shutil
import socket
import sys
from pathlib import Path

import pytest

from examsmith.classroom import exams
from examsmith.practice import sessions
from examsmith.practice.catalogue import catalogue
from examsmith.practice.withholding import Withholding
from examsmith.store import database
from examsmith.web import server
from tests.examsmith.web.sittings import BLUEPRINT, Invigilator, begin
from tests.messages.teacher import refusal, run, write
from tests.web import new_school

NEW = "/teacher/new/blueprint"


def test_what_the_server_says_as_it_starts(monkeypatch, tmp_path):
    monkeypatch.setattr(server, "run", lambda listener, *_: listener.close())
    monkeypatch.setattr(database, "default_database", lambda: str(tmp_path / "class.db"))
    monkeypatch.delenv("EXAMSMITH_DATABASE")
    printed = run("serve --port 0")
    for expected in ("教师的登录名是“teacher”", "数据保存在", "网站已启动：http://", "沿用终端里的练习进度"):
        assert expected in printed


def test_a_port_that_is_taken():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "请改用其他“--port”或“--host”" in refusal(f"serve --port {taken.getsockname()[1]}")


def test_a_database_address_that_cannot_be_read():
    assert "数据库应为一个文件，或形如" in refusal("token --database ://class")


def test_postgresql_without_its_driver(monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    assert "使用 PostgreSQL 需要驱动程序" in refusal("token --database postgresql:///class?host=/nowhere")


@pytest.fixture
def school(tmp_path):
    with new_school(tmp_path / "school.db") as made:
        yield made


def in_chinese(client):
    client.environ_base["HTTP_ACCEPT_LANGUAGE"] = "zh-CN"
    return client


def refused(reply):
    """The words of a reply, which must be a refusal."""
    assert 400 <= reply.status_code < 500, reply.status
    return json.dumps(reply.json, ensure_ascii=False) if reply.is_json else html.unescape(reply.text)


def files(*names, content="学号,姓名\n"):
    return {"file": [(io.BytesIO(content.encode()), name) for name in names]}


def blueprint(text, **more):
    return {"text": text, "action": "create", "who": "online"} | more


@pytest.mark.parametrize(
    ("path", "form", "expected"),
    [
        ("/teacher/new", {"ask:pooling": "on", "count:pooling": "0"}, "题数应在 1 到"),
        (NEW, blueprint(BLUEPRINT, who="each"), "还没有学生，请先导入学生名单"),
        (NEW, blueprint(BLUEPRINT, who="mock"), "请填写模拟考试的限时"),
        (NEW, blueprint(BLUEPRINT + "templates: mine"), "自定义模板只能在命令行中使用"),
        (NEW, blueprint(BLUEPRINT + "reference_doc: a.docx"), "没有名为“a.docx”的已上传文件"),
        (NEW, blueprint("questions: [{kind: concept, bank: a.csv}]"), "没有名为“a.csv”的已上传文件"),
        (
            NEW,
            blueprint(BLUEPRINT.replace("type: short", "type: short, exam_only: true"), who="mock", minutes="9"),
            "只能用于考试，不能用于练习",
        ),
        ("/teacher/library", files("a.csv", "a.csv"), "有两个文件都叫 a.csv"),
        ("/teacher/library", files("built-in"), "“built-in”不能用作文件名"),
        ("/teacher/class/add", {"login": "1", "name": "长" * 999}, "每栏不能超过"),
        ("/solve/minimax", {"tree": "[1, x]"}, "“x”不是数"),
        ("/solve/semantic-network", {"nodes.0.isa": "Bird"}, "每一项都要有名称，且不能重名"),
    ],
)
def test_a_faulty_form(school, path, form, expected):
    assert expected in refused(in_chinese(school.client("teacher")).send(path, data=form))


def test_a_faulty_new_password(school):
    teacher = in_chinese(school.client("teacher"))
    for new, expected in [("短", "密码至少要有"), ("长" * 20, "两次输入的新密码不一致")]:
        form = {"old": school.secrets["teacher"], "new": new, "again": "别的"}
        assert expected in refused(teacher.send("/teacher/settings/password", data=form))


def with_a_paper_twice(data):
    data["papers"].append(data["papers"][0])


def with_ids_that_differ_in_case(data):
    data["students"][0]["student"], data["students"][1]["student"] = "a1", "A1"


@pytest.mark.parametrize(
    ("damage", "expected"),
    [
        (with_a_paper_twice, "有两份试卷的编号相同"),
        (with_ids_that_differ_in_case, "a1（张三）和 A1（李四）是同一个学号"),
    ],
)
def test_a_faulty_upload_of_an_exam(school, exam, damage, expected):
    data = json.loads((exam / "exam.json").read_bytes())
    damage(data)
    write({"exam/exam.json": json.dumps(data)})
    form = {"file": (io.BytesIO(Path(shutil.make_archive("exam", "zip", exam)).read_bytes()), "exam.zip")}
    assert expected in refused(in_chinese(school.client("teacher")).send("/teacher/upload", data=form))


def test_what_the_teacher_cannot_do_with_an_exam(school):
    invigilator = Invigilator(school)
    teacher = in_chinese(invigilator.client)
    begin(school)
    assert "已经过去" in refused(invigilator.extend(-5))
    assert "还没有任何成绩" in refused(teacher.send("/teacher/exams/1/regrade", data={"change": "again"}))
    teacher.send("/teacher/exams/1/marks", data=files("marks.csv", content="学号,act\n001,4\n"))
    assert "第 1 次导入没有可以替换的内容" in refused(teacher.send("/teacher/exams/1/imports/1/replace"))


def test_a_student_whose_paper_others_keep_taking(school, monkeypatch):
    Invigilator(school)
    monkeypatch.setattr(exams, "_MOST_TRIES", 2)
    monkeypatch.setattr(exams, "_take_spare", lambda *_: None)
    reply = in_chinese(school.client("001")).send("/exams/begin", data={"exam": 1, "attempt": 1})
    assert "同时开始考试的学生太多" in refused(reply)


def answer(client, text):
    return client.send("/p/pooling.easy.a/answer", json={"part": "output", "text": text})


def test_too_many_steps_in_practice(school, monkeypatch):
    monkeypatch.setattr(sessions, "MAX_STEPS", 1)
    student = in_chinese(school.client())
    answer(student, "98")
    assert "请换一道题" in refused(answer(student, "99"))


def test_practice_in_which_another_tab_is_always_first(school, monkeypatch):
    student = in_chinese(school.client())
    answer(student, "98")
    # This request never sees the step that is stored, as if the other tab had stored it a moment ago.
    monkeypatch.setattr(sessions.PracticeSession, "_load_steps", lambda _: [])
    assert "这道题正在多处同时作答" in refused(answer(student, "99"))


def test_practice_from_a_bank_that_has_been_removed(school):
    teacher = in_chinese(school.client("teacher"))
    teacher.send("/teacher/library", data=files("a.csv", content="题干,答案,知识点\n题目,对,mine\n"))
    teacher.send("/teacher/library/practice", data={"name": "a.csv", "offered": "yes"})
    with school.db() as db:
        [topic] = (topic for topic in Withholding(db).open_topics().values() if topic.name not in catalogue())
    path = f"/p/{topic.name}.medium.a"
    assert teacher.get(path).status_code == 200
    teacher.send("/teacher/library/remove", data={"name": "a.csv"})
    assert "这个知识点已不再开放练习" in refused(teacher.send(f"{path}/another"))
