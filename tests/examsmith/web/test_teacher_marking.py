"""Imports, regrades and the review queue on the teacher's pages."""

import html
import io
import re

import pytest

from examsmith.classroom.marking import record_of
from examsmith.exams.roster import Student
from examsmith.store.tables import StoredExam
from tests.helpers import needs
from tests.web import PHONE, assert_accessible, new_tab

BLUEPRINT = """
questions:
- {id: why, kind: concept, marks: 4, given: {type: short, text: Explain, answer: Because.}}
- {id: pick, kind: concept, marks: 6, options: {type: single}}
"""
EXAM = "/teacher/exams/1"


def with_exam(school, students=3):
    teacher = school.enrol([Student(f"{n + 1:03}", f"Name {n + 1}", "") for n in range(students)]).client("teacher")
    for _ in range(2):
        teacher.send("/teacher/new/blueprint", data={"text": BLUEPRINT, "action": "create", "who": "each"})
    return teacher


def upload(teacher, text, **more):
    data = {"file": (io.BytesIO(text.encode()), "<b>marks.csv"), **more}
    return teacher.send(f"{EXAM}/marks", data=data, follow_redirects=True)


def totals(school):
    with school.db() as db:
        return [result.total for result in record_of(db, db.get(StoredExam, 1)).results]


def test_an_upload_is_kept_whole_and_can_replace_or_be_taken_back(school):
    teacher, first = with_exam(school), "student,why,pick\n001,4,6\n002,1,0\n"
    upload(teacher, first)
    upload(teacher, "student,why,pick\n002,2,6\n")
    listed = teacher.get(f"{EXAM}/imports").text
    assert teacher.get(html.unescape(re.search(r'href="([^"]*/imports/file.*?)"', listed)[1])).text == first
    tried = html.unescape(teacher.get(f"{EXAM}/imports/2/replace").text)
    assert "001's mark for pick (6 → none)" in tried
    assert totals(school) == [10, 8, None]
    for step, after in (("2/replace", [None, 8, None]), ("2/undo", [10, 1, None]), ("2/redo", [None, 8, None])):
        teacher.send(f"{EXAM}/imports/{step}")
        assert totals(school) == after
    assert teacher.send(f"{EXAM}/imports/3/undo").status_code == 400
    assert school.client("001").get(f"{EXAM}/imports").status_code == 403


def test_another_exams_form_is_refused_until_she_vouches_for_it(school):
    teacher = with_exam(school)
    form = teacher.get("/teacher/exams/2/files/responses.csv").text.replace("P001,,", "P001,Because,", 1)
    assert 'name="anyway"' not in teacher.get(f"{EXAM}/marks").text
    refused = upload(teacher, form)
    assert (refused.status_code, totals(school)) == (400, [])
    assert 'name="anyway"' in refused.text
    assert upload(teacher, form, anyway="on").status_code == 200


@needs("chromium")
def test_a_bank_item_is_chosen_by_its_text_and_tried_in_per_cent(school, browser):
    upload(with_exam(school), "student,why,pick\n001,4,0\n002,4,0\n003,4,0\n")
    with school.serving() as address, new_tab(browser, PHONE) as tab:
        school.sign_in(tab, address, "teacher")
        tab.goto(f"{address}{EXAM}/regrade")
        tab.select_option("[name=question]", index=1)
        tab.fill("[name=why]", "not taught")
        tab.click("[value=try]")
        assert re.search(r"4 / 10 \(40%\)\s+4 / 4 \(100%\)\s+\+60%\s+now passes", tab.inner_text("[data-tried]"))
        assert_accessible(tab)
        tab.click("[value=apply]")
        assert "(100%)" in tab.inner_text("main")
        assert "(40%)" in tab.inner_text("main")
        for path in ("imports", "imports/1/undo"):
            tab.goto(f"{address}{EXAM}/{path}")
            assert_accessible(tab)


@needs("chromium")
def test_turning_the_page_of_the_review_saves_it_and_skips_nothing(school, browser):
    rows = "".join(f"{n + 1:03},why,answer,reason {n + 1}\n{n + 1:03},pick,answer,blank\n" for n in range(20))
    upload(with_exam(school, students=20), f"student,question,part,answer\n{rows}")
    with school.serving() as address, new_tab(browser) as tab:
        school.sign_in(tab, address, "teacher")
        tab.goto(f"{address}{EXAM}/review")
        for number in (0, 1):
            tab.locator("[name^=mark-]").nth(number).fill("3")
        with tab.expect_navigation():
            tab.locator("nav[aria-label=Pages]").get_by_text("2", exact=True).click()
        assert totals(school)[:3] == [3, 3, 0]
        assert tab.locator(".answer").first.inner_text() == "reason 16"
        tab.locator("[name^=mark-]").first.fill("4")
        asked = []
        tab.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.dismiss()))
        tab.click("nav.tabs >> text=Log", no_wait_after=True)
        with tab.expect_navigation():
            tab.locator("[name^=mark-]").first.press("Enter")
        assert (asked, totals(school)[15]) == (["beforeunload"], 4)
        assert "To review (17)" in tab.inner_text("[aria-current=true] >> nth=0")


@pytest.mark.parametrize("status", ["deferred", "disqualified"])
def test_a_status_is_set_by_a_regrade(school, status):
    teacher = with_exam(school)
    upload(teacher, "student,why,pick\n001,4,6\n")
    change = {"change": "status", "student": "001", "status": status, "why": "the office says", "action": "apply"}
    assert f'class="status {status}"' in teacher.send(f"{EXAM}/regrade", data=change, follow_redirects=True).text
