"""The marking screen in Chromium, by keyboard alone."""

import pytest

from tests.helpers import needs
from tests.markers import ANN, CARL, FANG, MING, graded, office, part_id
from tests.scanned_class import scanned_class
from tests.scanned_piles import scanned
from tests.web import assert_accessible, new_tab

__all__ = ["office", "scanned", "scanned_class"]
pytestmark = [needs("chromium"), pytest.mark.filterwarnings("ignore::UserWarning")]


def test_a_question_is_marked_by_keyboard(office, browser, monkeypatch):
    def press(*keys, then):
        for key in keys:
            tab.keyboard.press(key)
        shown = " ".join(str(part_id(office, student, question, part)) for student in then)
        tab.wait_for_selector(f"#stage[data-ready][data-parts='{shown}']")

    office.hire("Wang", "explain", "sentence")
    with office.serving() as address, new_tab(browser) as tab:
        office.sign_in(tab, address, "Wang")
        question, part = "explain", "answer"
        tab.goto(f"{address}/marking/1/questions/explain")
        press(then=[ANN])
        assert_accessible(tab)
        press("0", then=[FANG])
        press("u", then=[ANN])
        press("c", *"Good", "Enter", "2", "3", "Enter", then=[FANG])
        press("ArrowRight", then=[CARL])
        press("m", "9", "Enter", then=[CARL])
        tab.wait_for_selector(".verdicts .error")
        press("Backspace", *"1.5", "Enter", then=[MING])
        press("n", *"Vague", "Tab", "Tab", "1", "Enter", then=[MING])
        key = tab.inner_text(".item:has-text('Vague') kbd").lower()
        press(key, then=[])
        assert "Skipped: 1" in tab.inner_text("#stage")
        press("ArrowLeft", then=[MING])
        press("e", "Tab", "Tab", "2", "Enter", then=[MING])
        tab.wait_for_selector("#said:has-text('Scripts marked again: 1')")

        # The sheet has no fill-in words, so its formulas stand in for them, in a window with room for two.
        monkeypatch.setattr("examsmith.pile.queues._ONE_LINE_MM", 100)
        question, part = "sentence", "formula"
        tab.goto(f"{address}/marking/1/questions/sentence")
        tab.wait_for_selector("#stage[data-ready]")
        height = tab.locator(".tile").nth(1).evaluate("tile => Math.ceil(tile.getBoundingClientRect().bottom)")
        assert_accessible(tab)
        tab.set_viewport_size({"width": 1200, "height": height + 5})
        tab.goto(f"{address}/marking/1/questions")
        tab.click("a.primary:has-text('sentence')")
        press(then=[ANN, FANG])
        press("2", "Enter", then=[CARL])
        press("Shift+Digit1", then=[CARL])
        press("m", "3", "Enter", then=[])

    parts = graded(office)
    assert [parts[student, "explain", "answer"].score for student in (ANN, FANG, CARL, MING)] == [2, None, 1.5, 2]
    assert parts[ANN, "explain", "answer"].feedback.en.endswith("Good")
    assert [parts[student, "sentence", "formula"].score for student in (ANN, FANG, CARL)] == [4, 0, 3]
