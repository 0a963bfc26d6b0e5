"""What `look_at` makes of a real answer sheet with this or that written on it."""

import cv2
import numpy as np
import pytest

from examsmith.scanning.ink import look_at
from examsmith.scanning.pictures import PIXELS_A_MM, crop
from examsmith.scanning.simulation.filling import printed_pages, put, put_inside, put_mark
from examsmith.scanning.simulation.glyphs import Hand
from examsmith.scanning.simulation.tick_marks import TICKS
from tests.scanned_class import scanned_class  # noqa: F401


class Sheet:
    """A clean answer sheet to write on. Places are in millimetres."""

    def __init__(self, pages, layout):
        self.pages, self.layout = [page.copy() for page in pages], layout
        self.hand = Hand(np.random.default_rng(0), height=5.6, pen=0.4)

    def boxes(self, question, part=None):
        return [box for box in self.layout.boxes if box.question == question and part in (None, box.part)]

    def cell(self, row, column):
        return next(box for box in self.boxes("pool", "output") if (box.row, box.column) == (row, column))

    def write(self, box, text):
        put_inside(self.pages[box.page - 1], box, self.hand.write(text), self.hand.rng)

    def write_at(self, box, text, x, y):
        put(self.pages[box.page - 1], self.hand.write(text), (box.x + x) * PIXELS_A_MM, (box.y + y) * PIXELS_A_MM)

    def draw(self, box, *points, grey=0, pixels=2):
        """Draw a line through points that are measured from the box's top left corner."""
        line = ((np.array(points) + np.array([box.x, box.y])) * PIXELS_A_MM).round().astype(np.int32)
        cv2.polylines(self.pages[box.page - 1], [line], False, grey, pixels)

    def mark(self, box, mark):
        put_mark(self.pages[box.page - 1], box, mark, self.hand)

    def inks(self):
        """Return the boxes that are not blank."""
        inks = {}
        for number, page in enumerate(self.pages, start=1):
            inks |= look_at(page, self.layout, number)
        assert inks.keys() == set(self.layout.boxes)
        return {box: ink for box, ink in inks.items() if ink != "blank"}


@pytest.fixture(scope="module")
def printed(scanned_class):  # noqa: F811
    layout = scanned_class.scripts[0].layout
    return printed_pages(scanned_class.folder / "answer-sheets" / f"{layout.paper}.pdf", layout), layout


@pytest.fixture
def sheet(printed):
    return Sheet(*printed)


def compressed(page, rng):
    return cv2.imdecode(cv2.imencode(".jpg", page, [cv2.IMWRITE_JPEG_QUALITY, 20])[1], cv2.IMREAD_GRAYSCALE)


def speckled(page, rng):
    for x, y in rng.integers(0, page.shape[::-1], (300, 2)):
        page[y : y + 2, x : x + 2] = 0
    return page


def shown_through(page, rng):
    return cv2.subtract(page, cv2.GaussianBlur(255 - page[::-1], (5, 5), 1) // 12)


def shifted(page, rng):
    return np.roll(page, (4, -4), axis=(0, 1))


@pytest.mark.parametrize("spoilt", [compressed, speckled, shown_through, shifted])
def test_a_poor_scan_leaves_empty_boxes_blank(sheet, spoilt):
    sheet.write(sheet.cell(1, 1), "42")
    sheet.pages = [spoilt(page, sheet.hand.rng) for page in sheet.pages]
    inks = sheet.inks()
    assert inks.pop(sheet.cell(1, 1)) == "written"
    # Two specks side by side look like a point.
    assert list(inks.values()) in ([], ["doubtful"] if spoilt is speckled else [])


@pytest.mark.parametrize(
    ("points", "pen", "ink"),
    [
        pytest.param([(9, 2), (9, 7.5)], {"pixels": 1}, "written", id="a thin 1"),
        pytest.param([(9, 2), (9, 7.5)], {"grey": 215}, "written", id="faint pencil"),
        pytest.param([(0.5, 2), (0.5, 7.5)], {}, "written", id="a 1 against the border"),
        pytest.param([(8, 5), (10, 5)], {}, "doubtful", id="a minus"),
        pytest.param([(8, 8), (8.15, 8)], {"pixels": 3}, "doubtful", id="a point"),
        pytest.param([(9, 5), (9, 11.5)], {}, "written", id="a tail over the border"),
        pytest.param([(5, 2), (5, 7), (-1.2, 7)], {}, "outside", id="over the side"),
    ],
)
def test_little_ink_is_not_taken_for_none(sheet, points, pen, ink):
    sheet.draw(sheet.cell(2, 2), *points, **pen)
    assert sheet.inks() == {sheet.cell(2, 2): ink}


def test_a_tail_in_the_cell_below_is_no_answer_there(sheet):
    sheet.draw(sheet.cell(1, 1), (9, 4), (9, 12.7))
    assert sheet.inks() == {sheet.cell(1, 1): "written"}


@pytest.mark.parametrize("overlap", [3, 6])
def test_a_number_that_runs_into_the_next_cell_goes_to_a_person_with_both(sheet, overlap):
    sheet.write_at(sheet.cell(1, 2), "2508", -2 - overlap, 2)
    assert sheet.inks() == {sheet.cell(1, 1): "outside", sheet.cell(1, 2): "outside"}


def test_a_correction_beside_a_cell_puts_that_cell_in_doubt(sheet):
    first, last = sheet.cell(3, 1), max(sheet.boxes("pool", "output"), key=lambda box: (box.row == 3, box.column))
    sheet.write(first, "12")
    sheet.write(last, "34")
    sheet.write_at(last, "35", last.width + 2, 2)
    inks = sheet.inks()
    assert (inks[first], inks[last]) == ("written", "outside")


def test_an_answer_wholly_beside_its_boxes_leaves_none_of_them_blank(sheet):
    ticks = sheet.boxes("tree", "move")
    sheet.write_at(ticks[-1], "C", 25, 1)
    assert [sheet.inks().get(box) for box in ticks] == ["doubtful"] * len(ticks)


def test_crumbs_of_pencil_put_the_pages_blanks_in_doubt(sheet):
    for cell in (sheet.cell(1, 1), sheet.cell(1, 2)):
        crop(sheet.pages[cell.page - 1], cell)[15:70:12, 60:62] = 0
        assert sheet.inks()[cell] == "doubtful"
        assert (sheet.cell(2, 1) in sheet.inks()) == (cell == sheet.cell(1, 2))


def test_one_short_word_in_an_area_is_found(sheet):
    (area,) = sheet.boxes("explain")
    sheet.write(area, "1")
    assert sheet.inks() == {area: "written"}


@pytest.mark.parametrize("mark", TICKS)
def test_any_usual_tick_chooses_its_box_and_no_other(sheet, mark):
    chosen = [sheet.boxes(f"choice-{number}")[number] for number in (1, 2, 3)] + sheet.boxes("tree", "pruned")[2:5]
    for box in chosen:
        sheet.mark(box, mark)
    assert sheet.inks() == dict.fromkeys(chosen, "written")


def test_a_tail_that_crosses_print_belongs_to_its_tick(sheet):
    box = sheet.boxes("choice-1")[0]
    sheet.draw(box, (0.5, 1.5), (1.8, 3.8), (12, -1.1))
    assert sheet.inks() == {box: "written"}


def test_a_line_through_two_boxes_chooses_neither(sheet):
    first, second = sheet.boxes("tree", "pruned")[:2]
    sheet.draw(first, (0.5, 0.5), (2, 2.5), (second.x - first.x + 4, 2))
    assert sheet.inks() == {first: "doubtful", second: "doubtful"}


@pytest.mark.parametrize("mark", ["filled", "scribble", "ring", "dot"])
def test_any_other_mark_goes_to_a_person(sheet, mark):
    box = sheet.boxes("choice-1")[1]
    sheet.mark(box, mark)
    inks = sheet.inks()
    assert inks[box] == "doubtful"
    assert set(inks.values()) == {"doubtful"}


def test_a_box_that_is_blacked_out_beside_a_tick_is_cancelled(sheet):
    cancelled, chosen, *_ = sheet.boxes("choice-1")
    other = sheet.boxes("choice-2")[0]
    for box, mark in ((cancelled, "filled"), (chosen, "tick"), (other, "tick")):
        sheet.mark(box, mark)
    assert sheet.inks() == {chosen: "written", other: "written"}


def test_a_heavy_cross_is_not_taken_for_cancelled(sheet):
    heavy, ticked, *_ = sheet.boxes("choice-1")
    sheet.draw(heavy, (0, 0), (4.5, 4.5), pixels=7)
    sheet.draw(heavy, (4.5, 0), (0, 4.5), pixels=7)
    for box in (ticked, sheet.boxes("choice-2")[0]):
        sheet.mark(box, "tick")
    assert sheet.inks()[heavy] == "doubtful"


def test_filled_boxes_are_chosen_only_if_she_never_ticks(sheet):
    filled = [sheet.boxes(f"choice-{number}")[0] for number in (1, 2, 3)]
    for box in filled:
        sheet.mark(box, "filled")
    assert sheet.inks() == dict.fromkeys(filled, "written")
    sheet.mark(sheet.boxes("choice-3")[2], "tick")
    assert [sheet.inks()[box] for box in filled] == ["doubtful"] * 3


def test_a_cross_among_ticks_may_say_no(sheet):
    ticked, crossed, *_ = sheet.boxes("tree", "pruned")
    sheet.mark(ticked, "tick")
    sheet.mark(crossed, "cross")
    assert sheet.inks() == {ticked: "written", crossed: "doubtful"}


def test_a_tick_that_was_rubbed_out_does_not_choose(sheet):
    rubbed_out, ticked, *_ = sheet.boxes("tree", "pruned")
    sheet.draw(rubbed_out, (0.8, 2), (2, 3.7), (4, 0.5), grey=180)
    sheet.mark(ticked, "tick")
    assert sheet.inks() == {rubbed_out: "doubtful", ticked: "written"}


def test_a_tick_on_the_letter_in_place_of_the_box_is_not_lost(sheet):
    box = sheet.boxes("choice-2")[1]
    sheet.draw(box, (-4.8, 2), (-3.4, 4), (-0.8, 0))
    assert sheet.inks()[box] == "doubtful"


def test_the_faintest_stroke_on_a_page_in_light_pencil_is_not_lost(sheet):
    sheet.draw(sheet.cell(1, 1), (9, 2), (9, 7.5), grey=200)
    sheet.draw(sheet.cell(1, 2), (9, 2), (9, 7.5), grey=238)
    assert sheet.inks() == {sheet.cell(1, 1): "written", sheet.cell(1, 2): "doubtful"}
