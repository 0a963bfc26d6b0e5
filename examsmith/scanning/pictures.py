"""A page as a picture, and the cutting out of a region of it."""

import numpy as np
from numpy.typing import NDArray

from examsmith.exams.answer_sheets.geometry import Region

Picture = NDArray[np.uint8]
"""Rows of grey values, from 0 for black to 255 for white."""

Points = NDArray[np.float64]
"""Points in an array of any shape, whose last axis holds x and y."""

PIXELS_A_MM = 8
"""The resolution of a page once it is aligned, which is about 200 dpi."""


def crop(page: Picture, region: Region) -> Picture:
    """Return a region of an aligned page, as far as it lies on the page."""
    left, top = (max(0, round(edge * PIXELS_A_MM)) for edge in (region.x, region.y))
    right, bottom = (round(edge * PIXELS_A_MM) for edge in (region.x + region.width, region.y + region.height))
    return page[top:bottom, left:right]


def transformed(points: Points, matrix: NDArray[np.float64]) -> Points:
    """Return the points to which a perspective matrix takes these."""
    moved = points @ matrix[:, :2].T + matrix[:, 2]
    return moved[..., :2] / moved[..., 2:]
