import os
import re

import pytest
from playwright.sync_api import expect

from generator.registry import read_problem
from tests.answer_types import WHO, answer_types, cases, practised, store
from tests.fingers import Fingers
from tests.helpers import needs
from tests.web import DESKTOP, PHONE, assert_accessible, new_tab

pytestmark = needs("chromium")
BY_KEYBOARD = ("alpha-beta", "convolution", "a-star", "translation", "resolution", "letters-True")


def check(tab, part, keyboard=False):
    form = tab.locator(f'form[data-part="{part}"]')
    with tab.expect_response("**/answer") as reply:
        Fingers(tab, part, keyboard).press(form.locator(".check"))
    verdict = reply.value.json()["parts"][part]
    expect(form.locator(f".verdict.fresh.{verdict['status']}")).to_contain_text(verdict["feedback"])
    return verdict["status"]


def test_every_type_of_answer_has_a_case():
    assert {type(case.problem.answers[part]).__name__ for case in cases() for part in case.wrong} == answer_types()


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_each_type_is_answered_wrongly_and_then_rightly(school, browser, viewport):
    language = "en" if viewport is DESKTOP else "zh"
    with school.serving() as address, new_tab(browser, viewport, locale=language) as tab:
        for number, case in enumerate(cases()):
            problem = case.problem.asking(list(case.wrong))
            keyboard = viewport is DESKTOP and case.name in BY_KEYBOARD
            tab.goto(address + store(school, problem, number))
            for part, wrong in case.wrong.items():
                Fingers(tab, part, keyboard).enter(wrong if isinstance(wrong, str) else wrong[language])
                allowed = ("wrong", "partial") if problem.answers[part].has_key() else ("review",)
                assert check(tab, part, keyboard) in allowed, (case.name, part)
            if folder := os.environ.get("SCREENSHOTS"):
                tab.screenshot(path=f"{folder}/{language}-{case.name}.png", full_page=True)
            # Each page is looked over at one width or the other.
            if number % 2 == (viewport is DESKTOP):
                assert_accessible(tab)
            assert tab.evaluate("document.documentElement.scrollWidth <= innerWidth"), case.name
            tab.reload()
            for part, key in problem.key(language).items():
                fingers = Fingers(tab, part, keyboard)
                assert fingers.all(".plain").count() != fingers.all(".switch").count(), (case.name, part)
                fingers.enter(key)
                assert check(tab, part, keyboard) == "correct", (case.name, part)
            expect(tab.locator("#finished")).to_be_visible()


def paste(field, text):
    script = """(field, text) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text", text);
        field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }"""
    field.evaluate(script, text)


def test_a_grid_keeps_its_cells_in_place(school, browser):
    with school.serving() as address, new_tab(browser) as tab:
        tab.goto(address + store(school, practised("pooling")))
        grid = Fingers(tab, "output")
        expect(grid.all(".cell")).to_have_count(1)
        paste(grid.all(".cell"), "1\t\r\n3\t4\r\n")
        expect(grid.answer).to_have_value("[[1, ?], [3, 4]]")
        assert check(tab, "output") in ("wrong", "partial")
        tab.reload()
        assert [cell.input_value() for cell in grid.all(".cell").all()] == ["1", "", "3", "4"]
        grid.all(".cell").nth(2).press("End")
        for key in ("ArrowRight", "ArrowUp", "1", "Space", "/", "Space", "4"):
            tab.keyboard.press(key)
        expect(grid.all(".reading")).to_have_text("Read as [1, 0.25; 3, 4].")
        grid.all(".cell").first.fill("0,5")
        expect(grid.answer).to_have_value("[[0.5, (1 / 4)], [3, 4]]")

        grid.all(".switch").click()
        grid.all(".plain").fill("<b>Y = see below")
        grid.all(".switch").click()
        expect(grid.all(".reading")).to_contain_text("does not fit")
        check(tab, "output")
        tab.reload()
        expect(grid.all(".plain")).to_have_value("<b>Y = see below")


def test_nothing_changes_in_a_disabled_fieldset(school, browser):
    with school.serving() as address, new_tab(browser) as tab:
        tab.goto(address + store(school, cases()[0].problem))
        tree = Fingers(tab, "pruned")
        tree.all("[data-node=F] .node").click()
        expect(tree.answer).to_have_value("M, N")
        tree.root.evaluate("""(control) => {
            const fieldset = Object.assign(document.createElement("fieldset"), { disabled: true });
            control.before(fieldset);
            fieldset.append(control);
        }""")
        tree.all("[data-node=B]").press("Space")
        tree.all("[data-node=C]").dispatch_event("click")
        expect(tree.answer).to_have_value("M, N")


def test_a_proof_is_checked_line_by_line_on_her_own_clauses(school, browser):
    with school.serving() as address, new_tab(browser) as tab:
        tab.goto(address + store(school, read_problem(WHO)))
        Fingers(tab, "clauses").enter("(1) Pass(li)\n(2) ~Pass(y) | Happy(y)")
        proof = Fingers(tab, "proof")
        proof.all(".clause").click()
        for key in [*"Happy(wang)", "Tab", *"1,2", "Enter", *"Happy(li)"]:
            tab.keyboard.press(key)
        expect(proof.answer).to_have_value("(3) Happy(wang)   [1, 2]\n(4) Happy(li)")
        expect(proof.all(".remark")).to_have_text([re.compile(r"✗.*the resolvent is Happy\(li\)"), re.compile("✓")])
        assert_accessible(tab)


def test_hints_then_the_solution_then_another(school, browser):
    with school.serving() as address, new_tab(browser, PHONE) as tab:
        # As over plain http on a classroom's network.
        tab.add_init_script("window.board = navigator.clipboard; delete Navigator.prototype.clipboard")
        tab.context.grant_permissions(["clipboard-read"])
        tab.goto(link := f"{address}/p/alpha-beta.easy.a")
        first = tab.locator("form.part").first
        first.locator(".hint").click()
        expect(first.locator(".hints p")).to_have_count(1)
        first.locator(".plain").fill(practised("alpha-beta").key("en")["value"])
        tab.keyboard.press("Enter")
        expect(tab.locator("[data-part=move] [type=radio]").first).to_be_focused()
        tab.click("#reveal")
        expect(tab.locator("#solution")).to_be_focused()
        tab.reload()
        expect(tab.locator("#solution")).to_contain_text("Worked solution")
        expect(first.locator(".hints p")).to_have_count(1)
        assert_accessible(tab)
        tab.click("#copy")
        expect(tab.locator("#copied")).to_have_text("Copied.")
        assert tab.evaluate("board.readText()") == link
        tab.click("#another")
        expect(tab).to_have_url(re.compile(r"/p/alpha-beta\.easy\.\w{6}$"))
        expect(tab.locator("#solution")).to_be_hidden()
