"""The whole page as a marker may see it: without the student's name, and without other markers' questions."""

from collections.abc import Collection, Sequence

import numpy as np

from examsmith.pile.pictures import HIDDEN_GREY, as_jpeg, from_jpeg, is_aligned, page_picture
from examsmith.pile.pile import Pile
from examsmith.scanning.pictures import crop
from examsmith.store.tables import ScannedPage, WrittenPart


def anonymous_page(pile: Pile, page: ScannedPage, questions: Collection[str] | None) -> bytes:
    """Return a page with the name covered. If `questions` are given, all but their frames is covered too.

    A page that was never read as an answer sheet has no known places, so it comes as it is.
    """
    data = page_picture(pile, page, hide_name=True)
    if questions is None or not is_aligned(pile, page):
        return data
    picture = from_jpeg(data)
    covered = np.full_like(picture, HIDDEN_GREY)
    for frame in pile.layouts[page.layout].frames:
        if frame.page == page.number and frame.question in questions:
            crop(covered, frame)[:] = crop(picture, frame)
    return as_jpeg(covered)


def extra_sheets(pile: Pile, part: WrittenPart) -> Sequence[ScannedPage]:
    """List the extra sheets that are attached to a part's question."""
    sheets = pile.select(ScannedPage).filter_by(state="extra", student=part.page.student, question=part.question)
    return pile.db.scalars(sheets.order_by(ScannedPage.id)).all()
