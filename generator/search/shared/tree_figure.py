"""A game tree: squares for MAX, circles for MIN, and what a search did to it."""

from collections.abc import Iterator, Mapping
from math import hypot
from typing import Literal

from generator.figures import Caption, Figure, Line, Point, Shape, TreeNode, between, text_width, with_minus_signs
from generator.real import MAX_DECIMALS
from generator.search.shared.game_tree import Node

_MARGIN, _LEVEL, _SIDE = 34, 44, 19


def _value(node: Node) -> str:
    return "" if node.utility is None else with_minus_signs(node.utility.show(MAX_DECIMALS))


def _outline(node: Node, notes: Mapping[str, str], indent: str = "") -> Iterator[str]:
    about = _value(node) or ("(MAX)" if node.maximises else "(MIN)")
    yield f"{node.name} {about} {notes.get(node.name, '')}".rstrip()
    for child in node.children:
        last = child is node.children[-1]
        lines = _outline(child, notes, indent + ("   " if last else "│  "))
        yield f"{indent}{'└─' if last else '├─'} {next(lines)}"
        yield from lines


def _cut_mark(start: Point, end: Point) -> list[Line]:
    """Two short strokes across an edge."""
    length = hypot(end[0] - start[0], end[1] - start[1])
    dx, dy = 5 * (end[1] - start[1]) / length, 5 * (start[0] - end[0]) / length
    centres = [between(start, end, 0.56 + offset / length) for offset in (-1.6, 1.6)]
    return [Line((x - dx, y - dy), (x + dx, y + dy), "bold") for x, y in centres]


def tree_figure(
    root: Node,
    labels: Mapping[str, str] | None = None,
    skipped: frozenset[str] = frozenset(),
    played: tuple[str, ...] = (),
) -> Figure:
    """`labels` stand beside their nodes; `skipped` nodes are drawn dashed, behind a cut; the line `played` is bold."""
    labels = labels or {}
    leaves = root.leaves()
    box = max(_SIDE, 6 + max(text_width(_value(leaf)) for leaf in leaves))
    across = max(box + 5, min(46, 430 / len(leaves)))
    places: dict[Node, Point] = {
        leaf: (_MARGIN + across * (index + 0.5), 14 + _LEVEL * leaf.depth) for index, leaf in enumerate(leaves)
    }
    for node in reversed(list(root.walk())):
        if node.children:
            middle = (places[node.children[0]][0] + places[node.children[-1]][0]) / 2
            places[node] = middle, 14 + _LEVEL * node.depth
    lines, shapes, captions = [], [], []
    for node, (x, y) in places.items():
        dashed = node.name in skipped
        width = _SIDE if node.children else box
        circle = bool(node.children) and not node.maximises
        fill: Literal["white", "grey"] = "white" if node.children or dashed else "grey"
        shapes.append(
            Shape((x, y), width + 2 * circle, _SIDE + 2 * circle, circle, fill, "dashed" if dashed else "plain")
        )
        captions.append(Caption((x, y), _value(node) or node.name))
        if not node.children:
            captions.append(Caption((x, y + 18), node.name, 9))
        if node.name in labels:
            captions.append(Caption((x + 13, y), with_minus_signs(labels[node.name]), 11, "start", "bold"))
        for child in node.children:
            start, end = (x, y + _SIDE / 2), (places[child][0], places[child][1] - _SIDE / 2)
            lines.append(
                Line(start, end, "dashed" if child.name in skipped else "bold" if child.name in played else "plain")
            )
            if child.name in skipped and not dashed:
                lines += _cut_mark(start, end)
    depth = max(leaf.depth for leaf in leaves)
    for level in range(depth):
        captions.append(
            Caption((0, 14 + _LEVEL * level), "MAX" if root.maximises == (level % 2 == 0) else "MIN", 9, "start")
        )
    outline = "\n".join(_outline(root, {**dict.fromkeys(skipped, "✂"), **labels}))
    size = _MARGIN + across * len(leaves) + 20, 40 + _LEVEL * depth
    tree = tuple(
        TreeNode(node.name, tuple(child.name for child in node.children), _value(node), node.maximises)
        for node in root.walk()
    )
    return Figure(*size, tuple(lines), tuple(shapes), tuple(captions), outline, tree=tree)
