"""The tool against a platform that was written by others."""

import html
import re

import pytest
import requests

from tests.examsmith.lti.conftest import BLUEPRINT, field


@pytest.fixture
def edx(unregistered):
    # Django is set up only in the process that runs this test.
    from tests.open_edx_platform import PEOPLE, OpenEdx

    with OpenEdx(unregistered.address).serving() as platform:
        url, platform.people = platform.url, list(PEOPLE)
        form = {"issuer": url, "login_url": f"{url}/auth", "token_url": f"{url}/token", "keys_url": f"{url}/keys"}
        form |= {"client_id": "edx-client", "deployments": "1"}
        assert unregistered.teacher.send("/teacher/lms", data=form).status_code == 303
        yield platform


def submitted(browser, page, *names):
    """Post the page's form, as its script would."""
    to = html.unescape(re.search('action="(.*?)"', page.text)[1])
    reply = browser.post(to, {name: field(page, name) for name in names})
    assert reply.ok, reply.text
    reply.browser = browser
    return reply


def launch(edx, user, message="LtiResourceLinkRequest"):
    browser = requests.Session()
    page = browser.get(f"{edx.url}/start", params={"user": user, "message": message})
    return submitted(browser, page, "id_token", "state")


def gradebook(edx):
    return {user: (score.score_given, score.score_maximum) for user, score in edx.scores.items()}


def test_choosing_sitting_marks_and_the_roster(unregistered, edx):
    tool, (teacher, lin, _) = unregistered, edx.people
    picker = launch(edx, teacher, "LtiDeepLinkingRequest")
    form = {"ticket": field(picker, "ticket"), "source": "blueprint", "text": BLUEPRINT, "title": "测验", "attempts": 1}
    submitted(picker.browser, picker.browser.post(f"{tool.address}/lti/chosen", form), "JWT")
    assert (edx.item["title"], edx.item["lineItem"]["scoreMaximum"]) == ("测验", 8)

    tool.answer(launch(edx, lin), "2")
    assert [score.state for score in tool.deliver()] == ["sent"]
    assert gradebook(edx) == {lin: (4, 8)}

    tool.teacher.send("/teacher/exams/1/grade")
    change = {"change": "give", "student": f"lms1-{lin}", "column": "pool.output", "mark": "0"}
    tool.teacher.send("/teacher/exams/1/regrade", data={"action": "apply", "why": "fair"} | change)
    tool.deliver()
    assert gradebook(edx) == {lin: (0, 8)}

    roster = re.findall(r'<th scope="row">(.*?)</th>\s*<td>(.*?)</td>', launch(edx, teacher).text)
    assert roster == [("Bo", "not started"), ("林晓", "finished")]
