"""Tells a second scan of the same page from a second page with other writing on it."""

from collections.abc import Sequence

import cv2
import numpy as np
from sqlalchemy import select

from examsmith.exams.answer_sheets.geometry import Region
from examsmith.pile.pictures import from_jpeg, page_picture
from examsmith.pile.pile import Pile
from examsmith.scanning.pictures import Picture, crop
from examsmith.store.tables import Reading, ScannedPage, WrittenPart

# Ink that is firm in one scan is at least faint in another, and within half a millimetre of the same place.
_FIRM, _FAINT = 150, 220
_NEARBY = np.ones((7, 7), np.uint8)
_LARGEST_SPECK = 5
"""In pixels. A decimal point has more."""
# Comparing with every rival would take quadratic time if one sheet was photocopied for a whole class.
_MOST_RIVALS = 3


def _has_more_ink(one: Picture, other: Picture) -> bool:
    near_other_ink = cv2.dilate((other < _FAINT).astype(np.uint8), _NEARBY)
    own_ink = ((one < _FIRM) & (near_other_ink == 0)).astype(np.uint8)
    _, _, blots, _ = cv2.connectedComponentsWithStats(own_ink)
    return bool((blots[1:, cv2.CC_STAT_AREA] > _LARGEST_SPECK).any())


def show_the_same(one: Picture, other: Picture, regions: Sequence[Region]) -> bool:
    """Say whether two aligned pages have the same writing in these regions."""
    pairs = ((crop(one, region), crop(other, region)) for region in regions)
    return not any(_has_more_ink(first, second) or _has_more_ink(second, first) for first, second in pairs)


def _blanks(pile: Pile, page: ScannedPage) -> Sequence[bool]:
    """Say of each box whether it is blank. This tells pages apart whose writing is too faint to compare."""
    boxes = select(Reading.ink == "blank").join(WrittenPart).where(WrittenPart.page_id == page.id)
    return pile.db.scalars(boxes.order_by(Reading.id)).all()


def note_likeness(pile: Pile, page: ScannedPage) -> None:
    """Give a sheet the likeness of another that is the same page of the same student, if they show the same."""
    same_place = {"student": page.student, "layout": page.layout, "number": page.number, "sort": "sheet"}
    rivals = select(ScannedPage).filter_by(exam_id=pile.exam_id, **same_place).where(ScannedPage.id != page.id)
    frames = [frame for frame in pile.layouts[page.layout].frames if frame.page == page.number]
    for rival in pile.db.scalars(rivals.order_by(ScannedPage.id).limit(_MOST_RIVALS)).all():
        if _blanks(pile, page) != _blanks(pile, rival):
            continue
        if show_the_same(from_jpeg(page_picture(pile, page)), from_jpeg(page_picture(pile, rival)), frames):
            page.likeness = rival.likeness
            return
