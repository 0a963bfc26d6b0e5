"""A refutation as a tree: parents above their resolvent, the given clauses shaded."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from generator.figures import Caption, Figure, Line, Shape, text_width
from generator.first_order import prover
from generator.first_order.printing import show_clause, show_substitution
from generator.first_order.syntax import Clause

_SIZE, _SMALL, _LEADING, _EDGE, _GAP, _PAGE = 9.5, 8, 11, 17, 12, 480


@dataclass(frozen=True)
class _Box:
    text: tuple[str, ...]
    unifier: str
    given: bool
    parents: tuple[tuple[float, "_Box"], ...] = ()
    """Each with how far right of this box it stands."""

    @property
    def width(self) -> float:
        return 8 + max(*(0.95 * text_width(line, _SIZE) for line in self.text), text_width(self.unifier, _SMALL))

    @property
    def height(self) -> float:
        return 5 + _LEADING * (len(self.text) + bool(self.unifier))

    def placed(self, x: float = 0, row: int = 0) -> Iterator[tuple["_Box", float, int]]:
        yield self, x, row
        for offset, parent in self.parents:
            yield from parent.placed(x + offset, row + 1)

    def edges(self) -> tuple[float, float]:
        sides = [x + side * box.width / 2 for box, x, _ in self.placed() for side in (-1, 1)]
        return min(sides), max(sides)

    @property
    def span(self) -> float:
        left, right = self.edges()
        return right - left


def _abreast(left: _Box, right: _Box) -> tuple[tuple[float, _Box], ...]:
    """As close together as their rows allow."""
    pairs = ((a, x, b, y) for a, x, row in left.placed() for b, y, other in right.placed() if row == other)
    apart = _GAP + max(x + a.width / 2 - y + b.width / 2 for a, x, b, y in pairs)
    return (-apart / 2, left), (apart / 2, right)


def _wrapped(text: str, width: float) -> tuple[str, ...]:
    first, *literals = text.split(" ∨ ")
    lines = [first]
    for literal in literals:
        longer = f"{lines[-1]} ∨ {literal}"
        lines[-1:] = [longer] if text_width(longer, _SIZE) <= width else [lines[-1], f"∨ {literal}"]
    return tuple(lines)


def _tree(clauses: Sequence[Clause], lines: Sequence[prover.ProofLine], box_width: float) -> _Box:
    unshown = {line.number: line for line in lines}
    every = [*clauses, *(line.clause for line in lines)]

    def box(number: int) -> _Box:
        text = _wrapped(f"({number}) {show_clause(every[number - 1])}", box_width)
        # A line that is used twice has its derivation drawn once.
        if (line := unshown.pop(number, None)) is None:
            return _Box(text, "", number <= len(clauses))
        unifier = show_substitution(line.resolvent.sigma) if line.resolvent.sigma else ""
        first, second = map(box, sorted(line.parents))
        layouts = (_Box(text, unifier, False, _abreast(*pair)) for pair in ((first, second), (second, first)))
        return min(layouts, key=lambda layout: round(layout.span))

    return box(len(every))


def _outline(box: _Box, indent: str = "") -> Iterator[str]:
    yield f"{' '.join(box.text)}  {box.unifier}".rstrip()
    for index, (_, parent) in enumerate(box.parents):
        lines = _outline(parent, indent + ("   " if index else "│  "))
        yield f"{indent}{'└─' if index else '├─'} {next(lines)}"
        yield from lines


def proof_figure(clauses: Sequence[Clause], steps: Sequence[prover.ProofLine]) -> Figure:
    trees = (_tree(clauses, steps, box_width) for box_width in (_PAGE, 190, 140))
    root = next((tree for tree in trees if tree.span <= _PAGE), None) or _tree(clauses, steps, 90)
    placed = list(root.placed(2 - root.edges()[0]))
    middles, bottom = {}, 2.0
    for row in sorted({row for _, _, row in placed}, reverse=True):
        tallest = max(box.height for box, _, other in placed if other == row)
        middles[row], bottom = bottom + tallest / 2, bottom + tallest + _EDGE
    lines, shapes, captions = [], [], []
    for box, x, row in placed:
        top = middles[row] - box.height / 2
        fill: Literal["white", "grey"] = "grey" if box.given else "white"
        shapes.append(Shape((x, middles[row]), box.width, box.height, fill=fill, style="plain" if row else "bold"))
        for index, text in enumerate(filter(None, (*box.text, box.unifier))):
            captions.append(Caption((x, top + 8 + _LEADING * index), text, _SIZE if index < len(box.text) else _SMALL))
        lines += [Line((x, top), (x + dx, middles[row + 1] + parent.height / 2)) for dx, parent in box.parents]
    outline = "\n".join(_outline(root))
    return Figure(root.span + 4, bottom - _EDGE + 2, tuple(lines), tuple(shapes), tuple(captions), outline)
