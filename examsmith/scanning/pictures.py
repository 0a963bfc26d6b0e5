"""A page as a picture, and the cutting out of a region of it."""

import numpy as np
from numpy.typing import NDArray

from examsmith.exams.answer_sheets.geometry import Region

Picture = NDArray[np.uint8]
"""Rows of grey values, from 0 for black to 255 for white."""

PIXELS_A_MM = 8
"""The resolution of a page once it is aligned, which is about 200 dpi."""


def crop(page: Picture, region: Region) -> Picture:
    """Return a region of an aligned page, as far as it lies on the page."""
    left, top = (max(0, round(edge * PIXELS_A_MM)) for edge in (region.x, region.y))
    right, bottom = (round(edge * PIXELS_A_MM) for edge in (region.x + region.width, region.y + region.height))
    return page[top:bottom, left:right]
