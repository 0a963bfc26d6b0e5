"""Tells the blank back of a sheet from a page with anything written on it."""

import cv2
import numpy as np

from examsmith.scanning.lighting import evenly_lit
from examsmith.scanning.pictures import Picture

_PIXELS_A_MM = 4
_A4_LENGTH = 297
_INK = 200
"""On white paper, anything darker is ink, and not print that shows through."""
_FAINT_INK = 232
_SHARP_EDGE = 22
"""Faint pencil is this much darker than the paper beside it. What shows through paper is more blurred."""
_LARGEST_SPECK = 1.5
_EDGE_SHADOW = 12
"""Something dark that touches the picture's edge, and reaches no more millimetres in, is the scanner's."""
_DARKEST_PAPER = 100


def looks_blank(picture: Picture) -> bool:
    """Tell whether a picture has only paper, specks, shadows at its edges and what shows through. In doubt, no."""
    scale = _A4_LENGTH * _PIXELS_A_MM / max(picture.shape)
    size = max(1, round(picture.shape[1] * scale)), max(1, round(picture.shape[0] * scale))
    small = np.asarray(cv2.resize(picture, size, interpolation=cv2.INTER_AREA), np.uint8)
    if np.median(small[::8, ::8]) < _DARKEST_PAPER:
        return False
    even = evenly_lit(small, _PIXELS_A_MM)
    thin_lines = cv2.morphologyEx(even, cv2.MORPH_BLACKHAT, np.ones((3, 3), np.uint8))
    ink = (even < _INK) | ((even < _FAINT_INK) & (thin_lines > _SHARP_EDGE))

    # Growing the ink by a pixel joins the pieces of a broken stroke.
    _, pieces, stats, _ = cv2.connectedComponentsWithStats(cv2.dilate(ink.view(np.uint8), np.ones((3, 3), np.uint8)))
    lengths = np.maximum(stats[:, cv2.CC_STAT_WIDTH], stats[:, cv2.CC_STAT_HEIGHT]) - 2
    large = set(np.flatnonzero(lengths > _LARGEST_SPECK * _PIXELS_A_MM)) - {0}
    band = _EDGE_SHADOW * _PIXELS_A_MM
    at_edge = set(np.concatenate([pieces[0], pieces[-1], pieces[:, 0], pieces[:, -1]]))
    if not large <= at_edge:
        return False
    return not np.isin(pieces[band:-band, band:-band], list(large)).any()
