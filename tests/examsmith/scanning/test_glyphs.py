"""Synthetic handwriting."""

import numpy as np

from examsmith.scanning.pictures import PIXELS_A_MM
from examsmith.scanning.simulation.glyphs import Hand
from examsmith.scanning.simulation.letterforms import DIGITS, OTHERS


def hand(seed=0):
    return Hand(np.random.default_rng(seed), height=5.6)


def test_a_seed_fixes_the_writing_but_nothing_is_written_twice_alike():
    first, second = hand(), hand()
    assert np.array_equal(first.write("-0.5"), second.write("-0.5"))
    assert not np.array_equal(first.write("-0.5"), first.write("-0.5"))


def test_digits_have_the_height_that_is_asked_for():
    heights = [len(hand(seed).write(digit)) / PIXELS_A_MM for seed in range(5) for digit in DIGITS]
    assert 5.6 < np.median(heights) < 6.6


def test_every_character_leaves_ink_and_a_space_does_not():
    assert all(hand().write(character).min() < 128 for character in [*DIGITS, *OTHERS, *"-−.,解"])
    assert hand().write(" ").min() == 255
