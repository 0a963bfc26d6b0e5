"""A panel: a block as wide as a column of an answer sheet, which is never broken, but which can be made taller."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from examsmith.exams.answer_sheets.drawing import Drawing, Place, Placed, Room, Stroke, stacked

PADDING = 2.6
"""Between a panel's outline and its body."""
_FROM_THE_OUTLINE = 0.5
# An area is drawn as low as will do. It should be taller by the first share, and can use the second.
_AREA_WISH, _MOST_AREA_GROWTH = 0.3, 0.7
_MOST_GROWTH_OF_WORKING = 130
_SLACK = 0.01

Growth = Mapping[float, float]
"""How many millimetres to let in at each of some heights in a panel's body, each of which is the foot of an area."""


def _part_of(box: Placed) -> tuple[str, str]:
    return (box.thing.question, box.thing.part) if isinstance(box.thing, Place) else ("", "")


@dataclass(frozen=True)
class Panel:
    body: Drawing
    is_framed: bool = False
    question: str = ""
    """The question that has the whole frame. In a run of items, each has its own share of the body."""
    heading: Drawing = field(default_factory=Drawing)
    """What stands over the frame."""
    working_wish: float | None = None
    """How much taller the area for working should be. With None it stays as it is."""

    @property
    def height(self) -> float:
        return self.heading.height + self.body.height + (2 * PADDING if self.is_framed else 0)

    @cached_property
    def _things(self) -> list[Placed]:
        return self.body.things()

    @cached_property
    def _areas(self) -> list[Placed]:
        """The areas that can grow: those beside which no cells go on further down."""
        boxes = [placed for placed in self._things if isinstance(placed.thing, Place)]
        if not any(box.is_area for box in boxes):
            return []
        spans: dict[tuple[str, str], tuple[float, float]] = {}
        for box in boxes:
            top, bottom = spans.get(_part_of(box), (box.y, box.bottom))
            spans[_part_of(box)] = min(top, box.y), max(bottom, box.bottom)
        return [
            area
            for area in boxes
            if area.is_area and not any(top < area.bottom < bottom - _SLACK for top, bottom in spans.values())
        ]

    def _growth(self, share_of_an_area: float, of_working: float) -> Growth:
        growth = {}
        for area in self._areas:
            _, part = _part_of(area)
            if part:
                growth[area.bottom] = share_of_an_area * area.height
            elif self.working_wish is not None:
                growth[area.bottom] = of_working
        return growth

    @cached_property
    def wish(self) -> Growth:
        """The growth that it should have, if that takes no more paper."""
        return self._growth(_AREA_WISH, self.working_wish or 0)

    @cached_property
    def most_growth(self) -> Growth:
        """The growth that it can use, if there is room to spare."""
        return self._growth(_MOST_AREA_GROWTH, _MOST_GROWTH_OF_WORKING)

    def drawn(self, width: float, growth: Growth) -> Drawing:
        if not self.is_framed:
            return self.body
        drawing, top = stacked([self.heading], 0), self.heading.height
        height = self.height - top + sum(growth.values())
        drawing.add(Stroke("rectangle"), 0, top, width, height)
        if self.question:
            inset = _FROM_THE_OUTLINE
            drawing.add(Room("frame", (self.question,)), inset, top + inset, width - 2 * inset, height - 2 * inset)

        if not growth:
            drawing.put(self.body, PADDING, top + PADDING)
            return drawing

        def let_in_above(y: float) -> float:
            return sum(extra for foot, extra in growth.items() if foot <= y + _SLACK)

        for placed in self._things:
            thing, x, y, thing_width, thing_height = placed
            if placed.is_area or isinstance(thing, Room):
                thing_height += let_in_above(placed.bottom) - let_in_above(y)
            drawing.add(thing, x + PADDING, top + PADDING + y + let_in_above(y), thing_width, thing_height)
        return drawing
