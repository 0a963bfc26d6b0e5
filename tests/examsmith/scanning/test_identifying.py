from dataclasses import replace
from random import Random

import cv2
import numpy as np
import pytest

from examsmith.exams.answer_sheets.geometry import QR_SIDE, code_corners
from examsmith.scanning import identifying
from examsmith.scanning.identifying import identify
from examsmith.scanning.simulation.degrading import WAYS, degrade
from tests.drawn_pages import CODE, draw_code, draw_page, layout_on, patch

LAYOUT = layout_on()


def paper():
    return np.full_like(draw_page(LAYOUT), 255)


def back_with_show_through():
    behind = cv2.GaussianBlur(draw_page(LAYOUT)[:, ::-1], (0, 0), 2)
    return (255 - (255 - behind) * 0.15).astype(np.uint8)


@pytest.mark.parametrize("how", WAYS)
def test_a_degraded_page_is_identified(how):
    sighting = identify(degrade(draw_page(LAYOUT), Random(1), how))
    assert (sighting.code, sighting.is_blank, sighting.other_codes) == (CODE, False, ())


def test_degrading_is_seeded_and_leaves_the_page_as_it_was():
    page = draw_page(LAYOUT)
    first, again, other = (degrade(page, Random(seed), "torn") for seed in (1, 1, 2))
    assert np.array_equal(first, again) and not np.array_equal(first, other)
    assert np.array_equal(page, draw_page(LAYOUT))


@pytest.mark.parametrize("covered", [0, 1])
def test_one_code_is_enough(covered):
    page = draw_page(LAYOUT)
    patch(page, code_corners(LAYOUT.size)[covered], QR_SIDE)[:] = 0
    assert identify(page).code == CODE


def test_codes_that_are_missed_at_first_are_found_by_the_marks(monkeypatch):
    read_codes = identifying._read_codes
    monkeypatch.setattr(
        identifying, "_read_codes", lambda picture, **how: read_codes(picture, **how) if len(picture) < 500 else []
    )
    assert identify(degrade(draw_page(LAYOUT), Random(1), "phone")).code == CODE


@pytest.mark.parametrize("other", [replace(CODE, copy="COPY0002"), CODE])
def test_two_sheets_in_one_picture_identify_nothing(other):
    sighting = identify(np.hstack([draw_page(LAYOUT), draw_page(LAYOUT, other)]))
    assert sighting.code is None and sighting.has_several_sheets


def test_a_page_whose_codes_disagree_identifies_nothing():
    page = draw_page(LAYOUT)
    draw_code(page, code_corners(LAYOUT.size)[0], replace(CODE, copy="COPY0002").text())
    assert identify(page).code is None


def test_another_code_is_reported():
    page = paper()
    draw_code(page, (170, 270), "K7Q2")
    sighting = identify(page)
    assert (sighting.code, sighting.other_codes, sighting.is_blank) == (None, ("K7Q2",), False)


@pytest.mark.parametrize("how", ["copier", "skewed", "jpeg", "black-and-white"])
def test_a_back_is_blank_despite_show_through_specks_and_a_shadow_at_its_edge(how):
    back = back_with_show_through()
    back[:, :12] = 90
    sighting = identify(degrade(back, Random(2), how))
    assert sighting.is_blank and sighting.code is None


@pytest.mark.parametrize("grey", [0, 200])
@pytest.mark.parametrize("place", [(800, 1200), (40, 2320)])
def test_a_back_with_one_small_letter_is_not_blank_even_in_faint_pencil(grey, place):
    back = back_with_show_through()
    cv2.polylines(back, [np.array([(0, 0), (10, 28), (20, 0)]) + place], False, grey, 3)
    assert not identify(degrade(back, Random(2))).is_blank


@pytest.mark.parametrize(("shape", "grey"), [((2000, 1400), 0), ((1, 1), 255), ((3, 4000), 255)])
def test_a_black_or_tiny_picture_is_neither_blank_nor_a_page(shape, grey):
    sighting = identify(np.full(shape, grey, np.uint8))
    assert sighting.code is None and not sighting.is_blank
