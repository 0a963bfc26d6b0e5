"""The stored pictures of pages and boxes, as JPEG files. None of this needs the scanning libraries."""

from collections.abc import Iterable, Sequence
from io import BytesIO

import numpy as np
from PIL import Image
from sqlalchemy import select

from examsmith.exams.answer_sheets.geometry import Region
from examsmith.pile.pile import Pile
from examsmith.scanning.pictures import Picture, crop
from examsmith.store.tables import PagePicture, Reading, ReadingPicture, ScannedPage, WrittenPart

MARGIN = 4
"""How many millimetres round a box its picture shows, so that a correction beside it is seen."""
_QUALITY = 70
HIDDEN_GREY = 225


def as_jpeg(picture: Picture, quality: int = _QUALITY) -> bytes:
    file = BytesIO()
    Image.fromarray(picture).save(file, "JPEG", quality=quality)
    return file.getvalue()


def from_jpeg(data: bytes) -> Picture:
    return np.array(Image.open(BytesIO(data), formats=["JPEG"]).convert("L"))


def box_pictures(pile: Pile, reading_ids: Iterable[int]) -> dict[int, bytes]:
    """Return the picture of each of these boxes, with its margin."""
    # With the exam in the query, SQLite would go through all of its pictures.
    pictures = select(ReadingPicture.reading_id, ReadingPicture.exam_id, ReadingPicture.data)
    rows = pile.db.execute(pictures.where(ReadingPicture.reading_id.in_(reading_ids)))
    return {row.reading_id: row.data for row in rows if row.exam_id == pile.exam_id}


def is_aligned(pile: Pile, page: ScannedPage) -> bool:
    """Say whether a page has been read as a page of the answer sheet, even if it now serves as an extra sheet."""
    parts = select(WrittenPart.id).filter_by(page_id=page.id).limit(1)
    return page.sort == "sheet" or pile.db.scalar(parts) is not None


def page_picture(pile: Pile, page: ScannedPage, *, hide_name: bool = False) -> bytes:
    """Return a whole page. `hide_name` covers the places for the name, id and class, which only a sheet has."""
    data = pile.db.scalars(select(PagePicture.data).filter_by(page_id=page.id)).one()
    if not (hide_name and is_aligned(pile, page)):
        return data
    picture, layout = from_jpeg(data), pile.layouts[page.layout]
    for region in (*layout.identity, *layout.id_cells):
        if region.page == page.number:
            crop(picture, region)[:] = HIDDEN_GREY
    return as_jpeg(picture)


def region_of(readings: Sequence[Reading]) -> Region:
    """Return the region that holds these boxes, which are on one page."""
    number = readings[0].part.page.number
    return Region.around(
        [Region(page=number, x=box.x, y=box.y, width=box.width, height=box.height) for box in readings]
    )


def part_picture(pile: Pile, part: WrittenPart) -> bytes:
    """Return one picture of all of a part's boxes, with a margin."""
    readings = pile.db.scalars(select(Reading).filter_by(part_id=part.id)).all()
    if len(readings) == 1:
        return box_pictures(pile, [readings[0].id])[readings[0].id]
    return as_jpeg(crop(from_jpeg(page_picture(pile, part.page)), region_of(readings).grown(MARGIN)))
