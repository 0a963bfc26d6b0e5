"""Reading numbers with the shipped reader, on synthetic writing."""

import cv2
import numpy as np
import pytest

from examsmith.exams.answer_sheets.geometry import Region
from examsmith.scanning.cutting import cut_writing, is_in_pieces
from examsmith.scanning.decoding import SYMBOLS, likely_numbers
from examsmith.scanning.numbers import Readers
from examsmith.scanning.simulation.crossings_out import WAYS, crossed_out
from examsmith.scanning.simulation.glyphs import Hand, overlaid
from examsmith.scanning.support import Evidence, is_supported

CELL = Region(page=1, x=5, y=5, width=60, height=12)
LEFT, TOP, RIGHT, BOTTOM = 40, 40, 520, 136


@pytest.fixture(scope="module")
def readers():
    return Readers(download=False)


def hands(count=10):
    return [Hand(np.random.default_rng(seed)) for seed in range(count)]


def page_with(*placed):
    """Return a page with one printed cell, and these pictures at these pixels."""
    page = np.full((180, 600), 255, np.uint8)
    cv2.rectangle(page, (LEFT, TOP), (RIGHT, BOTTOM), 0, 2)
    return overlaid([(page, 0, 0), *placed])


def read(readers, picture):
    return readers.read(page_with((picture, LEFT + 20, TOP + 12)), [CELL])[0]


def blot(height, width):
    return np.zeros((height, width), np.uint8)


@pytest.mark.parametrize(
    ("text", "near_misses"),
    [("7", ["1", "-7", ".7"]), ("-12", ["12", "-1.2", "-2", "-112"]), ("3.58", ["358", "35.8", "3.53", "3.5"])],
)
def test_a_number_supports_itself_and_no_near_miss(readers, text, near_misses):
    readings = [read(readers, hand.write(text)) for hand in hands()]
    assert [reading.guess for reading in readings] == [text] * 10
    assert sum(is_supported(reading.evidence, [text]) == text for reading in readings) >= 7
    assert not any(is_supported(reading.evidence, near_misses) for reading in readings)


def test_a_decimal_comma_is_a_point(readers):
    assert {read(readers, hand.write("2,5")).guess for hand in hands()} == {"2.5"}


@pytest.mark.parametrize("way", WAYS)
def test_what_is_struck_out_is_not_accepted(readers, way):
    for hand in hands(5):
        reading = read(readers, crossed_out(hand.write("-46"), hand.rng, way))
        assert reading.is_struck_out
        assert not is_supported(reading.evidence, ["-46", "46"])


def test_a_correction_beside_a_crossing_out_is_prefilled_but_not_accepted(readers):
    for hand in hands(5):
        old = crossed_out(hand.write("46"), hand.rng, "two lines")
        reading = read(readers, overlaid([(old, 0, 0), (hand.write("35"), old.shape[1] + 15, 0)]))
        assert (reading.guess, reading.is_struck_out) == ("35", True)
        assert not is_supported(reading.evidence, ["35", "46"])


@pytest.mark.parametrize("text", ["1/2", "e/(1+e)", "1   2", "1+2", "2x", "√2", "1=2"])
def test_what_is_no_plain_number_is_not_accepted_as_a_number_in_it(readers, text):
    assert not any(is_supported(read(readers, hand.write(text)).evidence, ["1", "2", "12"]) for hand in hands())


def test_a_correction_squeezed_in_is_not_accepted(readers):
    for hand in hands():
        small = Hand(hand.rng, height=2.6).write("3")
        reading = read(readers, overlaid([(hand.write("25"), 0, 0), (small, 20, -len(small))]))
        assert not is_supported(reading.evidence, ["25", "3", "235"])


@pytest.mark.parametrize("cell", [CELL, Region(page=1, x=500, y=5, width=20, height=10)])
def test_an_empty_cell_or_one_off_the_page_supports_nothing(readers, cell):
    (reading,) = readers.read(page_with(), [cell])
    assert (reading.guess, is_supported(reading.evidence, ["", "0", "1"])) == ("", None)


def test_an_id_is_read_from_its_cells(readers):
    hand, page = hands(1)[0], np.full((130, 700), 255, np.uint8)
    cells = [Region(page=1, x=3 + 9 * place, y=3, width=9, height=10) for place in range(8)]
    for cell in cells:
        cv2.rectangle(page, (cell.x * 8, 24), (cell.x * 8 + 72, 104), 0, 2)
    page = overlaid([(page, 0, 0), *((hand.write(digit), 40 + 72 * n, 40) for n, digit in enumerate("264185"))])
    assert readers.read_digits(page, cells) == "264185"


def test_the_border_far_dust_and_a_neighbours_ink_are_cut_away():
    page = page_with((blot(40, 4), 100, 60), (blot(3, 3), 400, 100), (blot(40, 4), LEFT - 14, 60))
    assert cut_writing(page, CELL).shape == (40, 4)


@pytest.mark.parametrize("y", [BOTTOM - 8, BOTTOM - 2, BOTTOM + 4])
def test_a_point_on_or_below_the_border_is_kept(y):
    page = page_with((blot(44, 4), 100, BOTTOM - 48), (blot(5, 5), 115, y))
    assert cut_writing(page, CELL).shape[1] == 20


def test_a_one_on_the_side_of_the_cell_is_kept():
    page = page_with((blot(44, 4), LEFT, 60), (blot(44, 4), LEFT + 20, 60))
    assert cut_writing(page, CELL).shape[1] >= 24


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        ((blot(40, 4), 30, 0), False),
        ((blot(40, 4), 60, 0), True),
        ((blot(20, 4), 0, -24), True),
        ((blot(4, 20), 0, -6), False),
    ],
)
def test_a_wide_gap_or_a_character_above_another_splits_the_writing(other, expected):
    assert is_in_pieces(1 - overlaid([(blot(40, 4), 0, 0), other]) / 255) == expected


def steps(*chances):
    return np.array([[step.get(symbol, 0) for symbol in SYMBOLS] for step in chances], np.float32)


def test_every_path_to_a_number_counts():
    found = likely_numbers(steps({"1": 1}, {"1": 0.3, "_": 0.7}, {"1": 0.4, "_": 0.6}))
    assert found["1"] == pytest.approx(0.72)
    assert found["11"] == pytest.approx(0.28)


def test_the_chance_of_what_is_no_number_is_not_shared_out():
    found = likely_numbers(steps({"2": 1}, {"?": 0.6, "-": 0.3, "_": 0.1}))
    assert found == pytest.approx({"2": 0.1})


@pytest.mark.parametrize(
    ("evidence", "supported"),
    [
        (Evidence({"-.5": 0.999}), "−.5"),
        (Evidence({"-.5": 0.9}), None),
        (Evidence({"-.5": 0.9}, {"-.5": 0.99}), "−.5"),
        (Evidence({"-.5": 0.999}, {"-5": 0.999}), None),
        (Evidence({"-5": 0.999}, {"-.5": 0.999}), None),
        (Evidence({"-.5": 0.999}, {}), None),
        (Evidence({"-.5": 0.999}, {"-.5": 0.999}, doubt=0.4), None),
    ],
)
def test_every_reader_must_support_the_spelling(evidence, supported):
    assert is_supported(evidence.stored(), ["-0.5", "−.5"]) == supported
