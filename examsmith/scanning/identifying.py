"""Tells which page a picture shows, and finds the corner marks and codes by which it is aligned."""

from dataclasses import dataclass, field
from itertools import product
from typing import Any

import cv2
import numpy as np
import zxingcpp

from examsmith.exams.answer_sheets.geometry import (
    CORNER_MARK,
    PAGE_SIZES,
    QR_SIDE,
    PageCode,
    Size,
    code_corners,
    corner_marks,
)
from examsmith.scanning.blank_pages import looks_blank
from examsmith.scanning.pictures import Picture, Points

_MARKS = 6
_SMALLEST_PICTURE = 200
"""No page can be read in a picture with fewer pixels along a side."""
_DARKEST_SHOW_THROUGH = 0.7
"""Print on the other side of the paper leaves at least this share of its brightness."""
_AROUND_A_CODE = 5

Mark = tuple[int, Points]
"""A corner mark's number, and its corners in the picture, clockwise from the one that is printed top left."""


@dataclass(frozen=True, eq=False)
class Sighting:
    """What can be told of a picture without knowing any exam."""

    code: PageCode | None = None
    other_codes: tuple[str, ...] = ()
    """What any QR code says that is no answer sheet's, such as a question paper's own."""
    is_blank: bool = False
    has_several_sheets: bool = False
    """Such a picture has no code and cannot be aligned, since the writing might be either sheet's."""
    marks: dict[int, Points] = field(default_factory=dict)
    code_outlines: tuple[Points, ...] = ()
    """The corners of each code that was read where it stands."""


def identify(picture: Picture) -> Sighting:
    """Read a page's code and find its corner marks, however it is turned or mirrored."""
    if min(picture.shape) < _SMALLEST_PICTURE:
        return Sighting()
    read = [(text, outline) for text, outline in _read_codes(picture) if _is_printed(picture, outline)]
    own = [(code, outline) for text, outline in read if (code := PageCode.read(text))]
    other_codes = tuple(dict.fromkeys(text for text, _ in read if not PageCode.read(text)))
    if not read and looks_blank(picture):
        return Sighting(is_blank=True)

    found = _find_marks(picture)
    marks = dict(found)
    codes = {code for code, _ in own}
    # A single mark that is there twice may be a tick box that was filled in just so.
    if len(codes) > 1 or len(own) > 2 or len(found) > len(marks) + 1:
        return Sighting(other_codes=other_codes, has_several_sheets=True)
    numbers = [number for number, _ in found]
    marks = {number: corners for number, corners in found if numbers.count(number) == 1}
    codes = codes or _read_codes_by_marks(picture, marks)
    code = codes.pop() if len(codes) == 1 else None
    return Sighting(code, other_codes, marks=marks, code_outlines=tuple(outline for _, outline in own))


def square_at(corner: tuple[float, float], side: float) -> Points:
    """Return a square's corners, clockwise from this top left one."""
    x, y = corner
    return np.array([[x, y], [x + side, y], [x + side, y + side], [x, y + side]], float)


def printed_and_seen(marks: dict[int, Points], size: Size) -> tuple[Points, Points]:
    """Return the marks' corners twice: in millimetres on a page of this size, and in the picture's pixels."""
    printed = [square_at(corner_marks(size)[number], CORNER_MARK) for number in marks]
    return np.array(printed), np.array(list(marks.values()))


def _read_codes(picture: Picture, **options: Any) -> list[tuple[str, Points]]:
    found = []
    for code in zxingcpp.read_barcodes(picture, formats=zxingcpp.barcode_formats_from_str("QRCode"), **options):
        at = code.position
        corners = [(corner.x, corner.y) for corner in (at.top_left, at.top_right, at.bottom_right, at.bottom_left)]
        found.append((code.text, np.array(corners, float) - 0.5))
    return found


def _is_printed(picture: Picture, outline: Points) -> bool:
    """Tell whether a code or mark is on this side of the paper, and does not just show through from the other."""
    margin = np.ptp(outline, axis=0) / 8
    left, top = np.maximum(0, outline.min(axis=0) - margin).astype(int)
    right, bottom = (outline.max(axis=0) + margin).astype(int)
    ink, paper = np.percentile(picture[top : bottom + 1, left : right + 1], [10, 90])
    return bool(ink < _DARKEST_SHOW_THROUGH * paper)


def _mark_detector() -> cv2.aruco.ArucoDetector:
    settings = cv2.aruco.DetectorParameters()
    settings.adaptiveThreshWinSizeMin = settings.adaptiveThreshWinSizeMax = 23
    settings.adaptiveThreshConstant = 15
    settings.maxMarkerPerimeterRate = 0.25
    settings.polygonalApproxAccuracyRate = 0.05
    settings.perspectiveRemoveIgnoredMarginPerCell = 0.25
    return cv2.aruco.ArucoDetector(cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50), settings)


def _find_marks(picture: Picture) -> list[Mark]:
    """Look for the marks in a small copy, which is quick, and only if that fails at full size and in a mirror."""
    most: list[Mark] = []
    for shrinking, is_mirrored in [(2, False), (2, True), (1, False), (1, True)]:
        if is_mirrored and len(most) >= 3:
            continue
        most = max(most, _marks_in(picture, shrinking, is_mirrored), key=len)
        if len(most) >= _MARKS:
            break
    return most


def _marks_in(picture: Picture, shrinking: int, is_mirrored: bool) -> list[Mark]:
    view = cv2.resize(picture, None, fx=1 / shrinking, fy=1 / shrinking)
    outlines, numbers, _ = _mark_detector().detectMarkers(cv2.flip(view, 1) if is_mirrored else view)
    marks = []
    for outline, number in zip(outlines, np.ravel(numbers) if outlines else [], strict=True):
        corners = np.array(outline, float).reshape(4, 2)
        # The detector gives the middles of the outermost dark pixels.
        outward = corners - corners.mean(axis=0)
        corners += 0.7 * outward / np.linalg.norm(outward, axis=1, keepdims=True)
        if is_mirrored:
            corners[:, 0] = view.shape[1] - 1 - corners[:, 0]
        corners = (corners + 0.5) * shrinking - 0.5
        if number < _MARKS and _is_printed(picture, corners):
            marks.append((int(number), corners))
    return marks


def _read_codes_by_marks(picture: Picture, marks: dict[int, Points]) -> set[PageCode]:
    """Straighten and enlarge the two places where the marks say that a code stands, and try harder there."""
    codes: set[PageCode] = set()
    if len(marks) < 3:
        return codes
    for size in PAGE_SIZES.values():
        printed, seen = printed_and_seen(marks, size)
        to_picture, _ = cv2.findHomography(printed.reshape(-1, 2), seen.reshape(-1, 2))
        if to_picture is None:
            continue
        for (x, y), pixels_a_mm in product(code_corners(size), (12, 17)):
            from_patch = np.array(
                [[1 / pixels_a_mm, 0, x - _AROUND_A_CODE], [0, 1 / pixels_a_mm, y - _AROUND_A_CODE], [0, 0, 1]]
            )
            side = (QR_SIDE + 2 * _AROUND_A_CODE) * pixels_a_mm
            flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
            patch = cv2.warpPerspective(picture, to_picture @ from_patch, (side, side), flags=flags, borderValue=(255,))
            codes |= _codes_in_patch(np.asarray(patch, np.uint8))
    return codes


def _codes_in_patch(patch: Picture) -> set[PageCode]:
    """Read a code as it is, smoothed, sharpened, and with its black made thinner or thicker."""
    smooth = cv2.GaussianBlur(patch, (0, 0), 1.5)
    sharp = cv2.addWeighted(patch, 2.5, cv2.GaussianBlur(patch, (0, 0), 4), -1.5, 0)
    pen = np.ones((3, 3), np.uint8)
    for version in (patch, smooth, sharp, cv2.dilate(smooth, pen), cv2.erode(smooth, pen)):
        for binarizer in (zxingcpp.Binarizer.LocalAverage, zxingcpp.Binarizer.GlobalHistogram):
            read = _read_codes(np.asarray(version, np.uint8), binarizer=binarizer)
            if codes := {code for text, _ in read if (code := PageCode.read(text))}:
                return codes
    return set()
