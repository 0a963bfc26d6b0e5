"""What a Chinese teacher or student is told when the link with an LMS cannot do its job."""

import requests

from examsmith.lti.registering import FIELDS
from examsmith.store.tables import Link
from examsmith.web.views import lti

CHINESE = {"Accept-Language": "zh-CN"}


def in_chinese(client):
    client.environ_base["HTTP_ACCEPT_LANGUAGE"] = "zh-CN"
    return client


def test_a_platform_needs_a_client_id(unregistered):
    form = dict.fromkeys(FIELDS, unregistered.lms.url) | {"client_id": ""}
    assert "请填写客户端 ID" in in_chinese(unregistered.teacher).send("/teacher/lms", data=form).text


def test_a_platform_is_registered_once(course):
    assert "这个教学平台已经登记过了" in requests.post(course.invitation(), headers=CHINESE, timeout=30).text


def test_too_many_logins(course, monkeypatch):
    monkeypatch.setattr(lti, "LOGINS_A_MINUTE", 0)
    reply = requests.post(f"{course.address}/lti/login", course.lms.login_fields("2"), headers=CHINESE, timeout=30)
    assert "请求过于频繁" in reply.text


def test_a_roster_that_cannot_be_had(course):
    course.launch("2")
    for address, expected in [("", "教学平台未提供学生名单"), (f"{course.lms.url}/gone", "未能获取学生名单")]:
        course.change(Link, members_url=address)
        assert expected in in_chinese(course.teacher).get("/lti/course/1").text
