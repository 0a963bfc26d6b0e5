"""Game trees: reading one that a teacher typed, naming its nodes, and finding their minimax values.

A tree is typed as nested lists whose numbers are the leaves, such as [[3, 5], [2, 9]].
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import count, product
from string import ascii_uppercase
from typing import Annotated, Any, Union

from pydantic import PlainSerializer, PlainValidator

from generator.errors import InputError
from generator.fields import read_number, write_number
from generator.real import INEXACT, Real
from generator.text import Text

MAX_DEPTH = 12
MAX_NODES = 400

Nested = Union[Real, tuple["Nested", ...]]  # noqa: UP007 (a forward reference cannot stand beside `|`)


def _read_node(item: object, depth: int, node_counter: Iterator[int]) -> Nested:
    if next(node_counter) > MAX_NODES or depth > MAX_DEPTH:
        raise InputError(
            Text(
                f"the tree is past the limit of {MAX_NODES} nodes and {MAX_DEPTH} levels",
                f"博弈树最多只能有 {MAX_NODES} 个节点、{MAX_DEPTH} 层",
            )
        )
    if not isinstance(item, list | tuple):
        leaf = read_number(item)
        if leaf.places == INEXACT:
            raise InputError(
                Text("a leaf should be a whole number or a short decimal", "叶节点的估值应为整数或位数不多的小数")
            )
        return leaf
    if not item:
        raise InputError(Text("a node needs at least one child", "节点至少要有一个子节点"))
    children = []
    for index, child in enumerate(item):
        try:
            children.append(_read_node(child, depth + 1, node_counter))
        except InputError as error:
            raise error.under(index) from None
    return tuple(children)


def _read_tree(data: object) -> Nested:
    if not isinstance(data, list | tuple):
        raise InputError(
            Text(
                "should be nested lists of numbers, such as [[3, 5], [2, 9]]",
                "应写成嵌套的数字列表，如 [[3, 5], [2, 9]]",
            )
        )
    return _read_node(data, 0, count(1))


def _write_tree(tree: Nested) -> Any:
    return write_number(tree) if isinstance(tree, Real) else [_write_tree(child) for child in tree]


Tree = Annotated[Any, PlainValidator(_read_tree), PlainSerializer(_write_tree)]


@dataclass(eq=False)
class Node:
    name: str
    depth: int
    maximises: bool
    utility: Real | None
    """What a leaf is worth to MAX. An inner node has None."""
    children: list["Node"] = field(default_factory=list)

    def walk(self) -> Iterator["Node"]:
        """Yield this node and all below it, depth first."""
        yield self
        for child in self.children:
            yield from child.walk()

    def leaves(self) -> list["Node"]:
        return [leaf for child in self.children for leaf in child.leaves()] if self.children else [self]


def by_name(name: str) -> tuple[int, str]:
    """Return a key that sorts names in the order in which they are given: A, ... Z, AA, AB."""
    return len(name), name


@lru_cache(maxsize=16)
def named_tree(tree: Nested, root_maximises: bool) -> Node:
    """Build the nodes, and name them A, B, ... Z, AA, AB, ... level by level from the left."""
    names = ("".join(letters) for length in count(1) for letters in product(ascii_uppercase, repeat=length))
    root = Node(next(names), 0, root_maximises, None)
    queue = [(root, tree)]
    for parent, below in queue:
        if isinstance(below, Real):
            continue
        for item in below:
            child = Node(next(names), parent.depth + 1, not parent.maximises, item if isinstance(item, Real) else None)
            parent.children.append(child)
            queue.append((child, item))
    return root


def minimax(node: Node) -> Real:
    if node.utility is not None:
        return node.utility
    values = [minimax(child) for child in node.children]
    return max(values) if node.maximises else min(values)
