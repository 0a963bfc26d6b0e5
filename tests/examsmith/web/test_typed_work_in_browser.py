"""What has been typed survives a change of language, and a change to the lines that a proof cites."""

import pytest
from playwright.sync_api import expect

from generator.registry import read_problem
from tests.answer_types import WHO, practised, store
from tests.examsmith.web.test_controls_in_browser import paste
from tests.examsmith.web.test_withholding import assign
from tests.fingers import Fingers
from tests.helpers import needs
from tests.web import PHONE, assert_accessible, new_tab

pytestmark = needs("chromium")
CLAUSES = "(1) Tall(wang)\n(2) Pass(li)\n(3) ~Pass(y) | Happy(y)\n(4) ~Happy(x) | ANSWER(x)"
PROOF = "(5) Happy(li)   [2, 3] {li/y2}\n(6) ANSWER(li)   [4, 5]"


@pytest.fixture
def tab(school, browser):
    """The teacher's, who may practise too. It knows the server's address."""
    with school.enrol().serving() as address, new_tab(browser) as opened:
        school.sign_in(opened, address, "teacher")
        opened.address = address
        yield opened


def switch(tab, language="zh"):
    tab.locator(f"header a[lang={language}]").click()
    expect(tab.locator("html")).to_have_attribute("lang", language)
    tab.wait_for_load_state()


def proving(school, tab):
    tab.goto(tab.address + store(school, read_problem(WHO)))
    clauses, proof = Fingers(tab, "clauses"), Fingers(tab, "proof")
    clauses.enter(CLAUSES)
    proof.enter(PROOF)
    expect(proof.answer).to_have_value(PROOF)
    return clauses, proof


def test_unchecked_answers_survive_a_change_of_language(school, tab):
    asked = []
    tab.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    clauses, proof = proving(school, tab)
    Fingers(tab, "answer").enter("li")
    switch(tab)
    expect(clauses.all(".clause").last).to_have_value("~Happy(x) | ANSWER(x)")
    expect(proof.answer).to_have_value(PROOF)
    expect(Fingers(tab, "answer").all(".plain")).to_have_value("li")
    assert not asked

    tab.goto(tab.address + store(school, practised("pooling")))
    grid = Fingers(tab, "output")
    paste(grid.all(".cell"), "1\t\r\n3\t4\r\n")
    switch(tab, "en")
    assert [cell.input_value() for cell in grid.all(".cell").all()] == ["1", "", "3", "4"]

    # A page may refill a control under her cursor.
    grid.all(".cell").last.press("End")
    grid.answer.evaluate("(one) => { one.value = '[[1, 2], [?, 4]]'; one.dispatchEvent(new Event('show')) }")
    tab.keyboard.press("5")
    expect(grid.answer).to_have_value("[[1, 2], [?, 45]]")


def test_the_solver_keeps_her_problem_and_its_solution(tab):
    tab.goto(f"{tab.address}/solve/pooling?empty=1")
    tab.fill("[name=input]", "1 2\n3 4711")
    switch(tab)
    expect(tab.locator("[name=input]")).to_have_value("1 2\n3 4711")
    tab.fill("[name=window]", "2")
    tab.get_by_role("button", name="求解").click()
    expect(tab.locator(".keys")).to_contain_text("4711")
    switch(tab, "en")
    expect(tab.locator(".keys")).to_contain_text("4711")


def test_the_teachers_forms_keep_what_she_typed_even_after_a_reply(tab):
    tab.goto(f"{tab.address}/teacher/new")
    tab.fill("[name=title]", "Week 3")
    tick = tab.locator("[name^='ask:']").first
    tick.check()
    switch(tab)
    expect(tab.locator("[name=title]")).to_have_value("Week 3")
    expect(tick).to_be_checked()
    expect(tab.locator("#total")).to_contain_text("共 1 题")

    tab.click("[value=edit]")
    text = tab.input_value("[name=text]") + "# mine"
    tab.fill("[name=text]", text)
    switch(tab, "en")
    expect(tab.locator("[name=text]")).to_have_value(text)

    tab.set_input_files("[name=file]", {"name": "b.yaml", "mimeType": "text/plain", "buffer": b"title: x"})
    tab.click("#language")
    expect(tab.locator("#language-notice")).to_contain_text("nothing on it is lost")
    assert tab.input_value("[name=file]").endswith("b.yaml")


def test_a_sitting_keeps_what_has_not_been_saved_yet(school, tab):
    assign(school, "questions: [{id: pool, kind: pooling}]")
    tab.on("dialog", lambda dialog: dialog.accept())
    school.sign_in(tab, tab.address, "001")
    tab.goto(f"{tab.address}/exams")
    tab.get_by_role("button", name="Start").first.click()
    tab.route("**/answers", lambda route: route.abort())
    cell = Fingers(tab, "pool.output").all(".cell").first
    cell.fill("4711")
    switch(tab)
    expect(cell).to_have_value("4711")


def test_citations_follow_the_lines_that_they_name(school, tab):
    clauses, proof = proving(school, tab)
    clauses.all(".remove").first.click()
    expect(proof.answer).to_have_value("(4) Happy(li)   [1, 2] {li/y2}\n(5) ANSWER(li)   [3, 4]")
    clauses.all(".up").last.click()
    expect(proof.answer).to_have_value("(4) Happy(li)   [1, 3] {li/y2}\n(5) ANSWER(li)   [2, 4]")
    paste(clauses.all(".clause").first, "A(a)\nB(b)")
    moved = "(6) Happy(li)   [1, 5] {li/y2}\n(7) ANSWER(li)   [4, 6]"
    expect(proof.answer).to_have_value(moved)
    for retyped in ("", "~Pass(y) | Happy(y)"):
        clauses.all(".clause").last.fill(retyped)
        expect(proof.answer).to_have_value(moved)

    clauses.all(".remove").last.click()
    expect(proof.answer).to_have_value("(5) Happy(li)   [1, ?] {li/y2}\n(6) ANSWER(li)   [4, 5]")
    expect(proof.all(".reading")).to_contain_text("Line (5) cites a line that was removed")
    proof.all(".remove").first.click()
    expect(proof.answer).to_have_value("(5) ANSWER(li)   [4, ?]")
    switch(tab)
    expect(proof.all(".parents")).to_have_value("4, ?")
    tab.set_viewport_size(PHONE)
    assert_accessible(tab)


def test_citations_follow_clauses_in_plain_text(school, tab):
    clauses, proof = proving(school, tab)
    for control in (clauses, proof):
        control.all(".switch").click()
    clauses.all(".plain").fill("Pass(li)\n~Pass(y) | Happy(y)\n~Happy(x) | ANSWER(x)")
    expect(proof.all(".plain")).to_have_value("(4) Happy(li)   [1, 2] {li/y2}\n(5) ANSWER(li)   [3, 4]")
    proof.all(".plain").fill("Happy(li) from 1 and 2")
    clauses.all(".plain").fill("~Pass(y) | Happy(y)\n~Happy(x) | ANSWER(x)")
    expect(proof.all(".reading")).to_contain_text("Check those that the proof cites")
