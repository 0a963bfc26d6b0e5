"""Puts the pages that have no printed name together as copies, for a person to say whose each is."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from examsmith.exams.answer_sheets.geometry import Region
from examsmith.pile.pictures import as_jpeg, from_jpeg, page_picture
from examsmith.pile.pile import Pile
from examsmith.pile.problems import pages_in
from examsmith.scanning.pictures import Picture, crop
from examsmith.store.tables import ScannedPage

_RIM = 0.5


class Copy(NamedTuple):
    """Pages that seem to be one student's. A page with no suggestion stands alone."""

    suggested: str | None
    pages: list[ScannedPage]


def nameless_copies(pile: Pile) -> list[Copy]:
    """List the copies in the order in which they were scanned. No copy has two pages with one number."""
    copies: dict[object, Copy] = {}
    earlier: Counter[tuple[str | None, str, int]] = Counter()
    for page in pages_in(pile, ["nameless"]):
        place = page.suggested, page.paper, page.number
        key = (page.suggested, page.paper, earlier[place]) if page.suggested else page.id
        earlier[place] += 1
        copies.setdefault(key, Copy(page.suggested, [])).pages.append(page)
    for copy in copies.values():
        copy.pages.sort(key=lambda page: page.number)
    return list(copies.values())


def _one_above_the_other(strips: list[Picture]) -> Picture:
    width = max(strip.shape[1] for strip in strips)
    return np.vstack([np.pad(strip, ((0, 0), (0, width - strip.shape[1])), constant_values=255) for strip in strips])


def name_picture(pile: Pile, page: ScannedPage) -> bytes:
    """Return the strip of a sheet in which the name and the id are written, arranged to be read from left to right."""
    layout, picture = pile.layouts[page.layout], from_jpeg(page_picture(pile, page))
    cells = [cell for cell in layout.id_cells if cell.page == page.number]
    strip = Region.around([*cells, *(place for place in layout.identity if place.page == page.number)])
    if strip.width > strip.height:
        return as_jpeg(crop(picture, strip))
    # Behind a sealing line the id's digits stand upright in a column, and the name runs up the margin below them.
    column = Region.around(cells)
    top = column.y + column.height
    name = np.rot90(crop(picture, replace(strip, y=top, height=strip.y + strip.height - top)), -1)
    digits = [np.transpose(crop(picture, cell.grown(_RIM))) for cell in cells]
    return as_jpeg(_one_above_the_other([name, np.transpose(_one_above_the_other(digits))]))
