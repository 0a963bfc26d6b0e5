from dataclasses import replace
from random import Random

import cv2
import numpy as np
import pytest

from examsmith.exams.answer_sheets.geometry import CORNER_MARK, QR_SIDE, Region, code_corners, corner_marks
from examsmith.scanning.aligning import align
from examsmith.scanning.identifying import identify
from examsmith.scanning.pictures import PIXELS_A_MM, crop
from examsmith.scanning.simulation.degrading import WAYS, degrade
from tests.drawn_pages import CODE, draw_code, draw_page, layout_on, patch

LAYOUT = layout_on()
TICK, CELL, AREA = LAYOUT.boxes[5], LAYOUT.boxes[37], LAYOUT.boxes[48]


def aligned(picture, layout=LAYOUT, page=1):
    return align(picture, identify(picture), layout, page)


def with_a_dot_in(box, layout=LAYOUT):
    page = draw_page(layout)
    patch(page, (box.x + box.width / 2 - 1, box.y + box.height / 2 - 1), 2)[:] = 0
    return page


def shift_of_dot(page, box):
    """Return how many millimetres the ink in a box lies from its middle."""
    inside = crop(page, box.grown(-1)) < 128
    return abs(np.argwhere(inside).mean(axis=0) + 0.5 - np.array(inside.shape) / 2).max() / PIXELS_A_MM


@pytest.mark.parametrize(("paper", "how"), [*(("A4", how) for how in WAYS), ("A3", "shrunk"), ("A3", "phone")])
def test_writing_ends_up_where_it_was_written_on_white_paper(paper, how):
    layout = layout_on(paper)
    page = aligned(degrade(with_a_dot_in(TICK, layout), Random(3), how), layout)
    assert page.picture.shape == draw_page(layout).shape
    assert shift_of_dot(page.picture, TICK) < 0.2
    assert crop(page.picture, CELL.grown(-1)).mean() > 250
    assert not {TICK, CELL} & page.unseen


def test_a_mirrored_page_is_turned_back():
    page = aligned(np.ascontiguousarray(with_a_dot_in(TICK)[:, ::-1]))
    assert shift_of_dot(page.picture, TICK) < 0.2


def test_a_page_aligns_with_no_code_and_two_marks_covered():
    page = with_a_dot_in(TICK)
    for corner in code_corners(LAYOUT.size):
        patch(page, corner, QR_SIDE)[:] = 255
    for corner in corner_marks(LAYOUT.size)[:4:3]:
        patch(page, corner, CORNER_MARK)[:] = 0
    assert shift_of_dot(aligned(degrade(page, Random(1), "phone")).picture, TICK) < 0.2


def test_a_page_whose_sides_are_cut_off_aligns_by_its_codes_and_middle_marks():
    page = np.ascontiguousarray(with_a_dot_in(TICK)[:, 11 * PIXELS_A_MM : -11 * PIXELS_A_MM])
    assert shift_of_dot(aligned(page).picture, TICK) < 0.2


@pytest.mark.parametrize("millimetres", [-2, 2])
def test_the_frame_around_a_box_is_not_taken_for_its_border(millimetres):
    page = draw_page(LAYOUT)
    crop(page, AREA.grown(2.75))[:] = 0
    crop(page, AREA.grown(2.25))[:] = 255
    crop(page, AREA.grown(0.125))[:] = 0
    crop(page, AREA.grown(-0.125))[:] = 255
    around = crop(page, AREA.grown(4.75))
    around[:] = np.roll(around, millimetres * PIXELS_A_MM, axis=1)
    sides = np.array([(AREA.x, 220), (AREA.x + AREA.width, 220)], float)
    assert abs(aligned(page).fit.bend_at(sides)[:, 0] - millimetres).max() < 0.2


def test_faint_pencil_and_a_blacked_out_cell_survive_the_evening_of_the_light():
    page = draw_page(LAYOUT)
    crop(page, CELL)[:] = 40
    stroke = Region(page=1, x=100, y=220, width=20, height=0.5)
    crop(page, stroke)[:] = 200
    even = aligned(degrade(page, Random(4), "phone")).picture
    assert crop(even, stroke).mean() < 225
    assert crop(even, CELL.grown(-1)).max() < 128


@pytest.mark.parametrize("lid", [255, 20])
def test_a_box_that_is_torn_into_is_unseen_and_does_not_look_blank(lid):
    page = draw_page(LAYOUT)
    cv2.fillPoly(page, [np.array([(210, 297), (170, 297), (210, 235)]) * PIXELS_A_MM], lid)
    result = aligned(page)
    assert result.unseen == {AREA}
    assert crop(result.picture, AREA).max() < 160


def test_a_covered_tick_makes_its_whole_block_unseen():
    page = draw_page(LAYOUT)
    crop(page, TICK.grown(1))[:] = 255
    assert aligned(page).unseen == {box for box in LAYOUT.boxes if box.type == "tick"}


@pytest.mark.parametrize("overshoot", [0, 1])
def test_a_tick_box_that_is_filled_in_is_seen(overshoot):
    page = draw_page(LAYOUT)
    crop(page, TICK.grown(overshoot))[:] = 70
    assert not aligned(degrade(page, Random(1))).unseen


def test_a_box_that_runs_out_of_the_photo_is_unseen():
    assert aligned(draw_page(LAYOUT)[:, : 188 * PIXELS_A_MM]).unseen == {AREA}


@pytest.mark.parametrize("axis", [0, 1])
@pytest.mark.parametrize("millimetres", [2, 3, 4, 5, 6, 8, -8, 10])
def test_boxes_that_have_slipped_are_followed_or_given_up_but_never_taken_for_their_neighbours(axis, millimetres):
    page = with_a_dot_in(TICK)
    ticks = crop(page, Region(page=1, x=15, y=35, width=60, height=90))
    ticks[:] = np.roll(ticks, millimetres * PIXELS_A_MM, axis)
    result = aligned(page)
    assert result is None or TICK in result.unseen or shift_of_dot(result.picture, TICK) < 0.5


def test_a_page_is_not_aligned_as_another_page_or_size():
    page = draw_page(LAYOUT)
    assert aligned(page, page=2) is None
    assert aligned(draw_page(LAYOUT, replace(CODE, page=2))) is None
    assert aligned(page, layout_on("A3")) is None


@pytest.mark.parametrize("columns", [slice(0, 1680), slice(1680, None), slice(0, 1760), slice(1600, None)])
def test_half_of_an_a3_sheet_is_not_aligned(columns):
    layout = layout_on("A3")
    assert aligned(np.ascontiguousarray(draw_page(layout)[:, columns]), layout) is None


def test_a_page_is_not_aligned_by_the_code_of_a_sheet_that_lies_under_it():
    page = draw_page(LAYOUT)
    for corner in code_corners(LAYOUT.size):
        patch(page, corner, QR_SIDE)[:] = 255
    photo = np.pad(page, 250, constant_values=255)
    draw_code(photo, (200, 5), CODE.text())
    assert aligned(photo) is None


def test_a_picture_with_no_marks_is_not_aligned():
    assert aligned(np.full((2376, 1680), 255, np.uint8)) is None
