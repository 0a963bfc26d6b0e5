"""Puts a paper's panels into columns and pages, and records where everything then stands."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import ceil
from typing import Any

from examsmith.exams.answer_sheets.codes import problem_code
from examsmith.exams.answer_sheets.drawing import Drawing, Label, Place, Room
from examsmith.exams.answer_sheets.geometry import Box, Frame, Region, ScoreCell, SheetLayout
from examsmith.exams.answer_sheets.layouts import layout_id
from examsmith.exams.answer_sheets.panels import Panel, PanelDrawer
from examsmith.exams.answer_sheets.surround import BOTTOM, TOP, Surround
from examsmith.exams.exam import Problems
from examsmith.exams.style import Style

_BETWEEN_PANELS = 2.5
_SHARES_OF_THE_WISHES = (1, 0.75, 0.5, 0.25, 0)


@dataclass(frozen=True)
class Sheet:
    """One paper's answer sheet, without what differs from copy to copy."""

    surround: Surround
    pages: list[Drawing]
    layout: SheetLayout


def _in_columns(panels: Sequence[Panel], share: float) -> list[list[Panel]]:
    """Fill the columns in turn, and give each panel this share of the room that it wishes for."""
    columns: list[list[Panel]] = []
    room = 0.0
    for panel in panels:
        height = min(panel.height + share * panel.wish, BOTTOM - TOP)
        if height > room:
            columns.append([])
            room = BOTTOM - TOP
        columns[-1].append(panel)
        room -= height + _BETWEEN_PANELS
    return columns


def _roomiest_columns(panels: Sequence[Panel], columns_a_leaf: int) -> list[list[Panel]]:
    """Give as much room for working as takes no further leaf of paper."""
    choices = [_in_columns(panels, share) for share in _SHARES_OF_THE_WISHES]
    return min(choices, key=lambda columns: ceil(len(columns) / columns_a_leaf))


def _growths(column: Sequence[Panel]) -> list[float]:
    """Share out a column's spare room: first as the panels wish, and then by how much each can still use."""
    spare = BOTTOM - TOP - sum(panel.height for panel in column) - _BETWEEN_PANELS * (len(column) - 1)
    growths = [0.0] * len(column)
    for limits in ([panel.wish for panel in column], [panel.most_growth for panel in column]):
        wants = [max(0, limit - growth) for limit, growth in zip(limits, growths, strict=True)]
        if sum(wants) and spare > 0:
            share = min(1, spare / sum(wants))
            growths = [growth + share * want for growth, want in zip(growths, wants, strict=True)]
            spare -= share * sum(wants)
    return growths


def _pages(surround: Surround, panels: Sequence[Panel]) -> Iterator[Drawing]:
    abreast = surround.columns_a_page
    columns = _roomiest_columns(panels, 2 * abreast)
    for number, start in enumerate(range(0, len(columns), abreast), start=1):
        page = Drawing()
        for index, column in enumerate(columns[start : start + abreast]):
            y = TOP
            for panel, growth in zip(column, _growths(column), strict=True):
                page.put(panel.drawn(surround.column_width, growth), surround.column_left(number, index), y)
                y += panel.height + growth + _BETWEEN_PANELS
        yield page


def _layout_of(surround: Surround, code: str, problems: Problems, pages: Sequence[Drawing]) -> SheetLayout:
    """Record where the things on these pages stand."""
    boxes, frames, score_cells = [], [], []
    regions: defaultdict[str, list[Region]] = defaultdict(list)
    for number, page in enumerate(pages, start=1):
        margin = [placed for placed in surround.identity(number, None).things if isinstance(placed.thing, Room)]
        for thing, x, y, width, height in page.things + margin:
            at: dict[str, Any] = {"page": number, "x": round(x, 2), "y": round(y, 2)}
            at |= {"width": round(width, 2), "height": round(height, 2)}
            match thing:
                case Place(question, part, spot):
                    cell: dict[str, Any] = {"row": spot.row, "column": spot.column, "value": spot.value}
                    boxes.append(Box(**at, question=question, part=part, type=spot.type, **cell, label=spot.label))
                case Room("frame", (question,)):
                    frames.append(Frame(**at, question=question))
                case Room("score", questions):
                    score_cells.append(ScoreCell(**at, questions=questions))
                case Room(use):
                    regions[use].append(Region(**at))
                case Label():
                    regions["printed"].append(Region(**at))
    layout = SheetLayout(
        id="",
        paper=code,
        size=surround.size,
        pages=len(pages),
        problems={question: problem_code(problem.data()) for question, problem in problems.items()},
        boxes=tuple(boxes),
        frames=tuple(frames),
        printed=tuple(regions["printed"]),
        identity=tuple(regions["identity"]),
        id_cells=tuple(regions["id-cell"]),
        score_cells=tuple(score_cells),
    )
    return replace(layout, id=layout_id(layout))


def compose_sheet(style: Style, code: str, problems: Problems) -> Sheet:
    """Draw the answer sheet of the paper with this code."""
    surround = Surround(style)
    panels = [*surround.head(code, problems), *PanelDrawer(style, problems, surround.column_width).panels()]
    pages = list(_pages(surround, panels))
    return Sheet(surround, pages, _layout_of(surround, code, problems, pages))


def lay_out_sheet(style: Style, code: str, problems: Problems) -> SheetLayout:
    """Return where everything stands on the answer sheet of the paper with this code."""
    return compose_sheet(style, code, problems).layout
