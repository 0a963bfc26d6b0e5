"""A Chinese browser gets its errors and notices in Chinese, and other browsers are not affected."""

import html
import io
import re

import pytest

from examsmith.exams.roster import Student
from tests.english import english_in

BLUEPRINT = "title: 测验\nquestions: [{kind: pooling, id: q, level: easy}]\n"
EXAM = "/teacher/exams/1"


@pytest.fixture
def teacher(school):
    client = school.enrol([Student("001", "张三", ""), Student("002", "李四", "")]).client("teacher")
    client.environ_base["HTTP_ACCEPT_LANGUAGE"] = "zh-CN,zh;q=0.9"
    return client


def create(teacher, blueprint):
    return teacher.send("/teacher/new/blueprint", data={"text": blueprint, "action": "create", "who": "each"})


def upload(teacher, text):
    data = {"file": (io.BytesIO(text.encode()), "marks.csv")}
    return teacher.send(f"{EXAM}/marks", data=data, follow_redirects=True)


def words_on(page):
    without_sources = re.sub(r"(?s)<(script|textarea|style)\b.*?</\1>", "", page.text)
    return html.unescape(re.sub("<[^>]*>", "\n", without_sources))


def test_a_fault_in_a_blueprint_is_told_in_each_browsers_language(school, teacher):
    faulty = BLUEPRINT.replace("pooling", "poling")
    assert "组卷方案 第 2 行" in words_on(create(teacher, faulty))
    assert not english_in(words_on(create(teacher, faulty)))
    assert "the blueprint, line 2" in words_on(create(school.client("teacher"), faulty))


def test_the_errors_notices_and_log_of_grading(teacher):
    create(teacher, BLUEPRINT)
    refused, taken = upload(teacher, "student,q\n001,99\n"), upload(teacher, "student,q\n001,1\n999,1\n")
    assert (refused.status_code, taken.status_code) == (400, 200)
    assert "999" in words_on(taken)
    upload(teacher, "student,q\n001,2\n")
    pages = [refused, taken, *(teacher.get(f"{EXAM}/{name}") for name in ("imports", "imports/1/undo", "log"))]
    assert [page.status_code for page in pages[2:]] == [200] * 3
    assert not [english for page in pages for english in english_in(words_on(page))]
