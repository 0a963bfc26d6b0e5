"""The figure of a game tree: squares for MAX, circles for MIN, and what a search did to it."""

from collections.abc import Iterator, Mapping
from itertools import cycle, islice
from math import hypot
from typing import Literal

from generator.figures import Caption, Figure, Line, Point, Shape, TreeNode, between, text_width, with_minus_signs
from generator.real import MAX_DECIMALS
from generator.search.shared.game_tree import Node

# In points: the room for MAX and MIN on the left, the root's height, the gap between levels, and a node's side.
_MARGIN, _TOP, _LEVEL, _SIDE = 34, 11, 37, 19
_PAGE_WIDTH = 430


def _leaf_text(node: Node) -> str:
    return "" if node.utility is None else with_minus_signs(node.utility.show(MAX_DECIMALS))


def _outline(node: Node, notes: Mapping[str, str], indent: str = "") -> Iterator[str]:
    """Yield the tree as lines of text, for a terminal."""
    about = _leaf_text(node) or ("(MAX)" if node.maximises else "(MIN)")
    yield f"{node.name} {about} {notes.get(node.name, '')}".rstrip()
    for child in node.children:
        last = child is node.children[-1]
        lines = _outline(child, notes, indent + ("   " if last else "│  "))
        yield f"{indent}{'└─' if last else '├─'} {next(lines)}"
        yield from lines


def _cut_mark(start: Point, end: Point) -> list[Line]:
    """Return two short strokes across an edge."""
    length = hypot(end[0] - start[0], end[1] - start[1])
    dx, dy = 5 * (end[1] - start[1]) / length, 5 * (start[0] - end[0]) / length
    centres = [between(start, end, 0.56 + offset / length) for offset in (-1.6, 1.6)]
    return [Line((x - dx, y - dy), (x + dx, y + dy), "bold") for x, y in centres]


def _places(root: Node, leaf_gap: float) -> dict[Node, Point]:
    """Space the leaves evenly, and put every other node midway above its first and last children."""
    places: dict[Node, Point] = {}
    for index, leaf in enumerate(root.leaves()):
        places[leaf] = _MARGIN + leaf_gap * (index + 0.5), _TOP + _LEVEL * leaf.depth
    for node in reversed(list(root.walk())):
        if node.children:
            middle = (places[node.children[0]][0] + places[node.children[-1]][0]) / 2
            places[node] = middle, _TOP + _LEVEL * node.depth
    return places


def tree_figure(
    root: Node,
    labels: Mapping[str, str] | None = None,
    skipped: frozenset[str] = frozenset(),
    played: tuple[str, ...] = (),
) -> Figure:
    """Draw the tree, with `labels` beside their nodes, `skipped` nodes dashed behind a cut, and `played` ones bold."""
    labels = labels or {}
    leaves = root.leaves()
    leaf_width = max(_SIDE, 6 + max(text_width(_leaf_text(leaf)) for leaf in leaves))
    leaf_gap = max(leaf_width + 5, min(46, _PAGE_WIDTH / len(leaves)))
    places = _places(root, leaf_gap)
    lines, shapes, captions = [], [], []
    for node, (x, y) in places.items():
        is_skipped = node.name in skipped
        style: Literal["plain", "dashed"] = "dashed" if is_skipped else "plain"
        if node.children:
            # A circle must be a little larger than a square to look the same size.
            side = _SIDE if node.maximises else _SIDE + 2
            shapes.append(Shape((x, y), side, side, round=not node.maximises, style=style))
            captions.append(Caption((x, y), node.name))
        else:
            shapes.append(Shape((x, y), leaf_width, _SIDE, fill="white" if is_skipped else "grey", style=style))
            captions += [Caption((x, y), _leaf_text(node)), Caption((x, y + 18), node.name, 9)]
        if node.name in labels:
            captions.append(Caption((x + 13, y), with_minus_signs(labels[node.name]), 11, "start", "bold"))
        for child in node.children:
            start, end = (x, y + _SIDE / 2), (places[child][0], places[child][1] - _SIDE / 2)
            if child.name in skipped:
                lines.append(Line(start, end, "dashed"))
                if not is_skipped:
                    lines += _cut_mark(start, end)
            else:
                lines.append(Line(start, end, "bold" if child.name in played else "plain"))

    depth = max(leaf.depth for leaf in leaves)
    players = ("MAX", "MIN") if root.maximises else ("MIN", "MAX")
    for level, player in enumerate(islice(cycle(players), depth)):
        captions.append(Caption((0, _TOP + _LEVEL * level), player, 9, "start"))
    outline = "\n".join(_outline(root, {**dict.fromkeys(skipped, "✂"), **labels}))
    clickable = []
    for node in root.walk():
        children = tuple(child.name for child in node.children)
        clickable.append(TreeNode(node.name, children, _leaf_text(node), node.maximises))
    width, height = _MARGIN + leaf_gap * len(leaves) + 20, _TOP + _LEVEL * depth + 24
    return Figure(width, height, tuple(lines), tuple(shapes), tuple(captions), outline, tree=tuple(clickable))
