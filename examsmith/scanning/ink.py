"""Says what ink each box of an aligned page holds. Where that is not plain, the box is left for a person."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from statistics import median
from typing import Literal

import cv2
import numpy as np

from examsmith.exams.answer_sheets.geometry import Box, Frame, SheetLayout
from examsmith.scanning.blots import Blot, Edges, PageInk, find_ink
from examsmith.scanning.pictures import PIXELS_A_MM, Picture
from examsmith.scanning.ticks import is_only_a_tail, marked_on_the_label, meanings_of, shape_of

Ink = Literal["blank", "written", "outside", "doubtful"]
"""What a box holds. "outside" is writing that runs over the border or stands beside the box.

A tick box is "blank", "written" if it is plainly chosen, or else "doubtful".
"""

# Lengths are in millimetres.
_OVER_A_SIDE, _OVER_THE_TOP, _LONGEST_TAIL = 0.8, 1.5, 3
_PIXELS_OVER_A_SIDE, _PIXELS_IN_A_TAIL = 45, 80
_SHORTEST_SIGN, _SHORTEST_DIGIT = 1.2, 2.5
_BETWEEN_CHARACTERS = 2.5
_BESIDE = 15
_MOST_COVERED = 0.5
_FEWEST_CRUMBS = 4
# In darkness, from 0 for paper to 255 for black.
_LIGHT_PENCIL, _FAINTEST_SHADE = 110, 9


def look_at(page: Picture, layout: SheetLayout, page_number: int) -> dict[Box, Ink]:
    """Return what each box on this page of the layout holds."""
    boxes = [box for box in layout.boxes if box.page == page_number]
    if not boxes:
        return {}
    frames = [frame for frame in layout.frames if frame.page == page_number]
    ink = find_ink(page, layout, page_number)
    own: dict[Box | None, list[Blot]] = defaultdict(list)
    for blot in ink.blots:
        own[blot.home].append(blot)

    shapes = {box: shape_of(page, own[box], ink.borders[box], ink.writing) for box in boxes if box.type == "tick"}
    inks: dict[Box, Ink] = {**meanings_of(shapes)}
    for box in boxes:
        if box.type == "number":
            inks[box] = _in_cell(own[box], box, ink.borders[box])
        elif box.type == "area":
            is_written = box in ink.full_areas or any(blot.length >= _SHORTEST_SIGN for blot in own[box])
            inks[box] = "written" if is_written else "blank"

    inks |= dict.fromkeys(_perhaps_faded(page, ink, [box for box in boxes if inks[box] == "blank"]), "doubtful")
    beside = [box for blot in own[None] for box in _beside(blot, frames, inks)]
    beside += marked_on_the_label(page, shapes, [region for region in layout.printed if region.page == page_number])
    for box in (*_overrun(ink), *_run_together(boxes, own), *beside):
        inks[box] = "doubtful" if box.type == "tick" else "outside"
    return {box: inks[box] for box in boxes}


def _in_cell(blots: Sequence[Blot], cell: Box, border: Edges) -> Ink:
    """Say what a number's cell holds. A lone point or sign is doubtful, and so is a cell that is blacked out."""
    if not blots:
        return "blank"
    if not all(_keeps_to_its_cell(blot, border) for blot in blots):
        return "outside"
    height = max(blot.edges.bottom for blot in blots) - min(blot.edges.top for blot in blots)
    covered = sum(len(blot.xs) for blot in blots) / (cell.width * cell.height * PIXELS_A_MM**2)
    return "written" if height >= _SHORTEST_DIGIT * PIXELS_A_MM and covered < _MOST_COVERED else "doubtful"


def _keeps_to_its_cell(blot: Blot, border: Edges) -> bool:
    """Tell whether no more crosses the border than a digit's edge or tail. Over a side it could be a sign or a 1."""
    sideways = max(border.left - blot.edges.left, blot.edges.right - border.right) / PIXELS_A_MM
    upright = max(border.top - blot.edges.top, blot.edges.bottom - border.bottom) / PIXELS_A_MM
    if sideways > 0:
        pixels = np.count_nonzero((blot.xs < border.left) | (blot.xs >= border.right))
        if sideways > _OVER_A_SIDE or pixels > _PIXELS_OVER_A_SIDE:
            return False
    if upright <= _OVER_THE_TOP:
        return True
    pixels = np.count_nonzero((blot.ys < border.top) | (blot.ys >= border.bottom))
    return bool(upright <= _LONGEST_TAIL and pixels <= _PIXELS_IN_A_TAIL)


def _overrun(ink: PageInk) -> Iterator[Box]:
    """Yield the boxes that share a blot, unless it is plainly one box's and only its tail is in the others."""
    for blot in ink.blots:
        if len(blot.boxes) < 2:
            continue
        home, *others = blot.boxes
        if home.type == "number" and _keeps_to_its_cell(blot, ink.borders[home]):
            continue
        for other in others:
            if not (home.type == "tick" and is_only_a_tail(blot, other, ink.borders[other])):
                yield from (home, other)


def _run_together(boxes: Sequence[Box], own: Mapping[Box | None, list[Blot]]) -> Iterator[Box]:
    """Yield the neighbouring cells whose writing is so close that one number may have run on into the next."""
    cells = [box for box in boxes if box.type == "number" and own[box]]
    for cell, following in pairwise(sorted(cells, key=lambda cell: (cell.y, cell.x))):
        end = max(blot.edges.right for blot in own[cell])
        start = min(blot.edges.left for blot in own[following])
        if cell.y == following.y and start - end < _BETWEEN_CHARACTERS * PIXELS_A_MM:
            yield from (cell, following)


def _perhaps_faded(page: Picture, ink: PageInk, blanks: list[Box]) -> list[Box]:
    """Return those of the boxes with no ink from which the scan may have taken pencil."""
    crumbled = _crumbled(ink.crumbs)
    # If the writing in some boxes has crumbled, that in others may be gone altogether.
    if len(crumbled) > 1:
        return blanks
    is_light = 0 < ink.writing < _LIGHT_PENCIL
    return [box for box in blanks if box in crumbled or (is_light and _has_a_shade(page, ink.borders[box]))]


def _crumbled(crumbs: Mapping[Box, int]) -> list[Box]:
    """Return the boxes with more crumbs than the page's dirt explains, as pencil leaves in a black-and-white scan."""
    if not crumbs:
        return []
    dirt = median(count / (box.width * box.height) for box, count in crumbs.items())
    return [box for box, count in crumbs.items() if count >= _FEWEST_CRUMBS + 3 * dirt * box.width * box.height]


def _has_a_shade(page: Picture, border: Edges) -> bool:
    """Tell whether a box holds a stroke that is too faint to count as ink, as the thinnest in light pencil are."""
    shade = cv2.blur(255 - page[border.inside(PIXELS_A_MM)], (3, 3)) > _FAINTEST_SHADE
    outlines, _ = cv2.findContours(shade.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    return any(max(cv2.boundingRect(outline)[2:]) >= _SHORTEST_SIGN * PIXELS_A_MM for outline in outlines)


def _beside(stray: Blot, frames: Sequence[Frame], inks: Mapping[Box, Ink]) -> list[Box]:
    """Return the boxes that ink outside every box may be meant for."""
    if stray.length < _SHORTEST_SIGN:
        return []
    question = min(frames, key=lambda frame: stray.edges.gap_to(Edges.of(frame))).question
    gaps = {box: stray.edges.gap_to(Edges.of(box)) for box in inks if box.question == question}
    if not gaps:
        return []
    nearest = min(gaps.values())
    reach = _BETWEEN_CHARACTERS if stray.length < _SHORTEST_DIGIT else min(_BESIDE, nearest + _BETWEEN_CHARACTERS)
    meant = [box for box, gap in gaps.items() if gap <= reach]
    # Further off it is taken for working, unless a part has no answer but this.
    parts = {box.part for box, gap in gaps.items() if box.part and gap <= nearest + _BESIDE}
    unanswered = parts - {box.part for box in gaps if inks[box] != "blank"}
    return meant + [box for box in gaps if box.part in unanswered]
