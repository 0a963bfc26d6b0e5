"""Contact sheets: what they show, what they save, and how they are worked from the keyboard."""

import json
from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from examsmith.pile.readings import list_boxes
from examsmith.scanning.pictures import crop
from examsmith.scanning.support import Evidence
from examsmith.store.tables import Reading
from tests.helpers import needs
from tests.marked_folders import HOME, desk_at
from tests.scanned_class import scanned_class
from tests.scanned_piles import scanned
from tests.web import assert_accessible, new_tab

__all__ = ["scanned", "scanned_class"]

BOXES = f"{HOME}/boxes"
# The ink, the guess and the reader's probabilities, from the least certain to the most.
DOUBTS = [
    ("written", "", {}),
    ("struck-out", "16", {"16": 0.9}),
    ("written", "4.0", {"4.0": 0.5, "40": 0.4}),
    ("written", "0953", {"0953": 0.6}),
    ("outside", "7", {"7": 0.7}),
    ("written", "12", {"12": 0.8}),
]


@pytest.fixture
def desk(scanned):
    with desk_at(scanned.folder) as made:
        yield made


@pytest.fixture
def doubtful(desk):
    """The ids of a doubtful tick and of the boxes in DOUBTS, which are all that is left to confirm."""
    with desk.store.pile() as pile, pile.changing():
        for box in list_boxes(pile, limit=1000):
            box.status = "confirmed"
        [tick] = list_boxes(pile, "blank", types=["tick"], limit=1)
        tick.ink, tick.status, tick.text = "doubtful", "to-confirm", tick.value
        numbers = list_boxes(pile, "accepted", questions=["fnn"], types=["number"], limit=len(DOUBTS))
        for box, (ink, guess, chances) in zip(numbers, DOUBTS, strict=True):
            box.ink, box.guess, box.text, box.evidence = ink, guess, guess, Evidence(chances).stored()
            box.status, box.part.waits = "to-confirm", "unconfirmed"
        tick.part.waits = "unconfirmed"
        return [tick.id, *(box.id for box in numbers)]


def saved(desk, ids):
    with desk.store.pile() as pile:
        boxes = [pile.get(Reading, box) for box in ids]
        return [box.text if box.status == "confirmed" else None for box in boxes]


def test_a_sheet_has_the_least_certain_first_and_no_prefill_that_cannot_be_trusted(desk, doubtful):
    sheet = desk.teacher().send(BOXES, json={}).json
    assert [box["id"] for box in sheet["boxes"]] == doubtful and sheet["left"] == len(doubtful)
    assert [box["text"] for box in sheet["boxes"]] == [None, None, None, "4.0", "0953", "7", "12"]
    assert [box["suggestions"] for box in sheet["boxes"][1:4]] == [[], ["16"], ["4.0", "40"]]
    assert all(box.pop("picture").startswith("data:image/jpeg") for box in sheet["boxes"])
    assert not any(seat.student in json.dumps(sheet) for seat in desk.folder.exam().students)


def test_a_later_part_is_held_back_until_the_one_before_it_is_confirmed(desk, doubtful):
    with desk.store.pile() as pile, pile.changing():
        first = pile.get(Reading, doubtful[1]).part
        boxes = list_boxes(pile, "accepted", questions=["fnn"], types=["number"], limit=1000)
        later = next(box for box in boxes if box.part.page_id == first.page_id and box.part is not first)
        later.status, later.part.waits = "to-confirm", "unconfirmed"
    sheet = desk.teacher().send(BOXES, json={"showing": doubtful}).json
    assert sheet["boxes"] == [] and sheet["left"] == len(doubtful) + 1


def test_the_second_of_two_people_is_shown_the_first_ones_reading(desk, doubtful):
    teacher, marker, box = desk.teacher(), desk.marker("Bo", "fnn"), doubtful[1]
    marker.send(BOXES, json={"seen": [[box, 0, "3"]]})
    [refused] = teacher.send(BOXES, json={"seen": [[box, 0, "8"]]}).json["refused"]
    assert (refused["id"], refused["text"]) == (box, "3") and saved(desk, [box]) == ["3"]
    assert teacher.send(f"{BOXES}/undo", json={}).json == {"error": "There is nothing to undo."}
    teacher.send(BOXES, json={"seen": [[box, refused["version"], "8"]]})
    assert saved(desk, [box]) == ["8"]


def test_a_marker_gets_only_her_questions_and_never_a_name(desk, doubtful):
    marker, (tick, number, *_) = desk.marker("Bo", "fnn"), doubtful
    assert [box["id"] for box in marker.send(BOXES, json={}).json["boxes"]] == doubtful[1:]
    assert marker.send(BOXES, json={"status": "accepted", "type": "tick"}).json["boxes"] == []
    assert marker.send(BOXES, json={"question": "choice-1"}).status_code == 403
    assert marker.send(BOXES, json={"seen": [[number, 0, "1"], [tick, 0, ""]]}).status_code == 403
    assert saved(desk, [tick, number]) == [None, None]
    assert [marker.get(f"{BOXES}/{tick}/{extent}.jpg").status_code for extent in ("part", "page")] == [403, 403]
    picture = np.array(Image.open(BytesIO(marker.get(f"{BOXES}/{number}/page.jpg").data)))
    with desk.store.pile() as pile:
        page = pile.get(Reading, number).part.page
        layout = pile.layouts[page.layout]
    others = [box for box in layout.boxes if box.question != "fnn"]
    hidden = [region for region in (*layout.identity, *others) if region.page == page.number]
    assert len(hidden) > 1 and all(crop(picture, region).min() > 150 for region in hidden)


@pytest.mark.parametrize("wanted", [[], {"count": 101}, {"offset": 2**70}, {"seen": [[1, 0]]}, {"status": "x"}])
def test_a_request_that_the_page_would_never_send_is_refused(desk, wanted):
    assert desk.teacher().send(BOXES, json=wanted).status_code == 400


@needs("chromium")
def test_a_sheet_is_worked_from_the_keyboard(desk, doubtful, browser):
    def press(*keys):
        for key in keys:
            tab.keyboard.press(key)
            tab.wait_for_selector("#sheet:not([aria-busy])", state="attached")

    with desk.serving() as address, new_tab(browser) as tab:
        tab.goto(f"{address}/open/{desk.folder.key}")
        tab.goto(f"{address}{BOXES}")
        tab.wait_for_selector(".cell")
        assert_accessible(tab)
        press("Enter", "Enter")
        assert "Decide each yellow box" in tab.inner_text("#message") and saved(desk, doubtful) == [None] * 7
        # No tick; a number that is typed; the suggestion; the other suggestion; a point put in; a slip undone.
        press("Delete", "Space", "-", "3", "Enter", "Space", "ArrowRight", "Space")
        press("Tab", "Home", "ArrowRight", ".", "Tab", "Delete", "Control+z", "=")
        tab.wait_for_function("() => document.querySelector('#closer img').naturalWidth")
        press("Escape", "Tab", "5", "Enter")
        assert saved(desk, doubtful) == [None] * 7
        press("Enter")
        entered = ["", "-3", "16", "40", "0.953", "7", "5"]
        assert saved(desk, doubtful) == entered

        press("Control+z")
        assert saved(desk, doubtful) == [None] * 7
        press("Enter")
        assert saved(desk, doubtful) == entered

        tab.select_option("#sort", "accepted tick")
        tab.wait_for_selector(".tick:not([aria-busy]) .toggle")
        ticks = [int(cell.get_attribute("data-box")) for cell in tab.locator(".cell").all()[:2]]
        press("Space", "Enter")
        assert saved(desk, ticks) == ["", None]
        press("Control+z")
        assert saved(desk, ticks) == [None, None]


@needs("chromium")
def test_a_sheet_that_could_not_be_saved_comes_back_as_she_left_it(desk, doubtful, browser):
    with desk.serving() as address, new_tab(browser, {"width": 420, "height": 660}) as tab:
        tab.goto(f"{address}/open/{desk.folder.key}")
        tab.goto(f"{address}{BOXES}", wait_until="networkidle")
        assert tab.locator(".cell").count() == 2
        tab.route(f"**{BOXES}", lambda route: route.abort(), times=1)
        for key in ("Space", "9", "Enter", "Enter"):
            tab.keyboard.press(key)
        tab.wait_for_selector("#message:has-text('not saved')")
        assert tab.input_value(".cell input") == "9" and saved(desk, doubtful[:2]) == [None, None]
        tab.keyboard.press("Enter")
        tab.wait_for_selector(f"[data-box='{doubtful[2]}']")
        assert saved(desk, doubtful[1:3]) == ["9", None]
