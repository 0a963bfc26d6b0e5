"""From registration to the gradebook, in a frame of another site's page, over plain http."""

import shutil
from urllib.parse import urlencode

import pytest
from playwright.sync_api import sync_playwright
from sqlalchemy import select

from examsmith.classroom.exams import paper_of
from examsmith.store.tables import StoredSeat
from tests.helpers import needs
from tests.web import assert_accessible, new_tab


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        flags = ["--test-third-party-cookie-phaseout"]
        yield (one := playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags))
        one.close()


def tool_in(tab, course, **who):
    tab.goto(f"{course.lms.url}/course?{urlencode(who)}")
    return tab.frame_locator("iframe")


def opened(tab, frame, same_site):
    if same_site:
        return frame
    with tab.context.expect_page() as new:
        frame.get_by_role("link", name="Open in a new tab").click()
    return new.value


@needs("chromium")
@pytest.mark.parametrize("same_site", [False, True], ids=["cookies blocked", "same site"])
def test_deep_link_launch_answer_and_the_mark_arrives(unregistered, browser, same_site):
    course = unregistered
    if same_site:
        course.address = course.address.replace("127.0.0.1", "localhost")
    with new_tab(browser) as tab:
        tab.goto(course.invitation())
        tab.get_by_role("button", name="Register").click()
        tab.get_by_role("button", name="Done").wait_for()
        frame = tool_in(tab, course, user=2)
        frame.locator("[name=title]").fill("<b>Week 1")
        frame.get_by_role("button", name="Add to the course").click()
        frame.get_by_text("Tick at least one topic.").wait_for()
        frame.locator("[name='ask:translation']").check()
        frame.get_by_role("button", name="Add to the course").click()
        frame.get_by_role("heading", name="Added").wait_for()
    assert [(item["title"], item["lineItem"]) for item in course.lms.items] == [("<b>Week 1", {"scoreMaximum": 10})]
    with new_tab(browser) as tab:
        tab.context.on("dialog", lambda dialog: dialog.accept())
        paper = opened(tab, tool_in(tab, course, user=3, item=0), same_site)
        paper.locator("#hand-in").wait_for()
        with course.school.db() as db:
            seat = db.scalars(select(StoredSeat)).one()
            (problem,) = paper_of(db, seat.exam_id, seat.paper).posed().values()
        paper.locator("#paper").get_by_role("textbox").fill(problem.key("en")["formula"])
        paper.locator("#hand-in").click()
        assert "10 / 10" in paper.locator("#total").inner_text()
    course.deliver()
    assert course.lms.gradebook() == {"3": 1}
    with new_tab(browser) as tab:
        state = opened(tab, tool_in(tab, course, user=2, item=0), same_site)
        state.get_by_text("Started: 1 of 3").wait_for()
        if not same_site:
            assert_accessible(state)
