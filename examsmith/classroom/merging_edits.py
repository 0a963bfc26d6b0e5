"""Merges two changes to one answer, cell by cell, as its control lays the cells out."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from graders.reading.parsing import MAX_LENGTH

Cells = dict[Any, str]
"""By their place. An empty cell is left out."""

_EMPTY = "?"


class Layout(Protocol):
    """How a control writes its cells as one text."""

    def read(self, text: str) -> Cells: ...

    def write(self, cells: Cells) -> str: ...


class Grid:
    """`[[1, ?], [3, 4]]`. Where the student chooses the size, its height and width are cells too."""

    def read(self, text: str) -> Cells:
        cells: Cells = {}
        for i, row in enumerate(text.strip("[]").split("], [") if text else []):
            for j, cell in enumerate(re.split(r", (?![^()]{0,200}\))", row)):
                cells |= {"height": str(i + 1), "width": str(j + 1)}
                if cell != _EMPTY:
                    cells[i, j] = cell
        return cells

    def write(self, cells: Cells) -> str:
        places = [place for place in cells if isinstance(place, tuple)]
        if not places:
            return ""
        height = max(int(cells.get("height", 1)), *(i + 1 for i, _ in places))
        width = max(int(cells.get("width", 1)), *(j + 1 for _, j in places))
        if height * width > MAX_LENGTH:
            raise ValueError("no control makes such a grid")
        rows = ["[" + ", ".join(cells.get((i, j), _EMPTY) for j in range(width)) + "]" for i in range(height)]
        return rows[0] if height == 1 else "[" + ", ".join(rows) + "]"


@dataclass(frozen=True)
class Entries:
    """`A=3, C≤5` or `1-B, 2-A`: a value for each of some names."""

    names: list[str]

    def read(self, text: str) -> Cells:
        found = (re.match(r"(\w+)(.+)", entry) for entry in text.split(", "))
        return {match[1]: match[2] for match in found if match}

    def write(self, cells: Cells) -> str:
        return ", ".join(name + cells[name] for name in self.names if name in cells)


@dataclass(frozen=True)
class Blanks:
    """`one; two` when all are filled, and otherwise `(2) two`."""

    count: int

    def read(self, text: str) -> Cells:
        pieces = text.split("; ") if text else []
        numbered = [match for piece in pieces if (match := re.fullmatch(r"\((\d)\) (.+)", piece))]
        if numbered:
            return {int(match[1]): match[2] for match in numbered}
        return dict(enumerate(pieces, start=1))

    def write(self, cells: Cells) -> str:
        if len(cells) == self.count:
            return "; ".join(cells[number] for number in sorted(cells))
        return "; ".join(f"({number}) {cells[number]}" for number in sorted(cells))


@dataclass(frozen=True)
class Row:
    """A few boxes, written by a pattern such as `({}, {}, {})`."""

    pattern: str

    def read(self, text: str) -> Cells:
        match = re.fullmatch("([^(),;]{1,60}?)".join(map(re.escape, self.pattern.split("{}"))), text)
        return {place: cell for place, cell in enumerate(match.groups() if match else ()) if cell != _EMPTY}

    def write(self, cells: Cells) -> str:
        boxes = range(self.pattern.count("{}"))
        return self.pattern.format(*(cells.get(place, _EMPTY) for place in boxes)) if cells else ""


def _choose(base: str, winner: str, other: str) -> str:
    return other if winner == base else winner


def _by_cell(layout: Layout, base: str, winner: str, other: str) -> str:
    """Text that was typed freely, and is not as the control writes it, counts as one cell."""
    texts = (base, winner, other)
    old, first, second = map(layout.read, texts)
    try:
        if tuple(map(layout.write, (old, first, second))) != texts:
            return _choose(*texts)
        merged = {
            place: _choose(old.get(place, ""), first.get(place, ""), second.get(place, "")) for place in first | second
        }
        return layout.write({place: cell for place, cell in merged.items() if cell})
    except ValueError:
        return _choose(*texts)


def _splice(old: list[str], new: list[str]) -> tuple[int, int, list[str]]:
    """Return the stretch of `old` that has changed, and what stands in its place."""
    start, end, new_end = 0, len(old), len(new)
    while start < min(end, new_end) and old[start] == new[start]:
        start += 1
    while start < min(end, new_end) and old[end - 1] == new[new_end - 1]:
        end, new_end = end - 1, new_end - 1
    return start, end, new[start:new_end]


def _by_line(base: list[str], winner: list[str], other: list[str], merge_line: Callable[..., str]) -> list[str]:
    """Lines have no fixed place once one is added or removed, so the two changes must then lie apart."""
    if len(base) == len(winner) == len(other):
        return list(map(merge_line, base, winner, other))
    (start, end, lines), (next_start, next_end, next_lines) = sorted([_splice(base, winner), _splice(base, other)])
    if start == next_start or end > next_start:
        return winner
    return [*base[:start], *lines, *base[end:next_start], *next_lines, *base[next_end:]]


def _by_row(row: Row, joint: str, *texts: str) -> str:
    """A row of a table ends in a bracket. With no joint there is one row."""
    base, winner, other = (re.split(rf"(?<=\)){re.escape(joint)}", text) if joint else [text] for text in texts)
    return joint.join(filter(None, _by_line(base, winner, other, lambda *rows: _by_cell(row, *rows))))


@dataclass(frozen=True)
class Merger:
    """For the answers of one control. Ticks are one cell: two sets of them together are what nobody chose."""

    widget: str
    settings: Mapping[str, Any]

    def __call__(self, base: str, winner: str, other: str) -> str:
        """Return `base` with the changes of both. Where both have changed a cell, it is as in `winner`."""
        if base in (winner, other) or winner == other:
            return _choose(base, winner, other)
        merged = self._merge(base, winner, other)
        return merged if len(merged) <= MAX_LENGTH else winner

    def _merge(self, *texts: str) -> str:
        settings = self.settings
        match self.widget:
            case "grid":
                return _by_cell(Grid(), *texts)
            case "labels":
                return _by_cell(Entries(settings["nodes"]), *texts)
            case "selects":
                return _by_cell(Entries(settings["entries"]), *texts)
            case "blanks":
                return _by_cell(Blanks(settings["count"]), *texts)
            case "rows":
                return _by_row(Row(settings["pattern"]), settings["joint"] or "", *texts)
        base, winner, other = (text.split("\n") for text in texts)
        return "\n".join(_by_line(base, winner, other, _choose))
