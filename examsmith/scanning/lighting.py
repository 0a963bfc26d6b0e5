"""Evens out the light on a page."""

import cv2
import numpy as np

from examsmith.scanning.pictures import Picture

_WIDEST_INK = 15
"""A dark patch that is wider than so many millimetres both ways is a shadow, unless it is darker than any shadow."""
_DEEPEST_SHADOW = 0.35
_WHITE = 0.97
"""This share of the paper's brightness becomes pure white, which takes away most of the grain."""


def evenly_lit(picture: Picture, pixels_a_mm: float) -> Picture:
    """Return the picture with white paper, and with ink as dark as it was against the paper around it."""
    height, width = picture.shape
    step = max(1, round(pixels_a_mm / 2))
    small = cv2.blur(picture, (step, step))[step // 2 :: step, step // 2 :: step]
    reach = round(_WIDEST_INK * pixels_a_mm / step) | 1
    paper = cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((reach, reach), np.uint8))
    darkest = max(1, int(_DEEPEST_SHADOW * np.percentile(np.asarray(paper[::4, ::4], np.uint8), 90)))
    paper = cv2.resize(np.maximum(paper, darkest), (width, height))
    return np.asarray(cv2.divide(picture, paper, scale=255 / _WHITE), np.uint8)
