"""What the minimax and α-β kinds share: a problem's data, how a tree is drawn, and two mistakes."""

from math import prod
from random import Random
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from generator.errors import InputError
from generator.fields import Model
from generator.kind import Mistake, Solver, misread
from generator.matrices import reshape
from generator.real import Real
from generator.search.shared.game_tree import Nested, Node, Tree, named_tree
from generator.text import Text

MAX_DRAWN_LEAVES = 27


class Game(Model):
    tree: Tree
    root: Literal["max", "min"] = "max"

    def top(self) -> Node:
        """Return the root node. The field `root` only says who moves there."""
        return named_tree(self.tree, self.root == "max")


class GameOptions(Model):
    branching: tuple[Annotated[int, Field(ge=2, le=5)], ...] = Field(
        (3, 3), min_length=2, max_length=4, description="children of a node at each level, the root first"
    )
    root: Literal["max", "min"] = Field("max", description="who moves first: max or min")
    ties: bool = Field(False, description="whether two leaves may hold the same value")

    @model_validator(mode="after")
    def _check_leaf_count(self) -> Self:
        if prod(self.branching) > MAX_DRAWN_LEAVES:
            raise InputError(f"that makes {prod(self.branching)} leaves; a page holds {MAX_DRAWN_LEAVES}", "branching")
        return self


def draw_tree(rng: Random, options: GameOptions, lowest: int = 2) -> Nested:
    """Draw a full tree whose leaves are whole numbers from `lowest` up."""
    leaves = prod(options.branching)
    values = range(lowest, lowest + max(19, leaves + 3))
    drawn = rng.choices(values, k=leaves) if options.ties else rng.sample(values, leaves)
    level: tuple[Any, ...] = tuple(map(Real, drawn))
    for children in reversed(options.branching[1:]):
        level = reshape(level, children)
    return level


def players_swapped(solve: Solver) -> Mistake:
    return Mistake(
        "players-swapped",
        misread(solve, lambda given: {"root": "min" if given.root == "max" else "max"}),
        Text(
            "MAX and MIN were swapped: a MAX node takes its largest child, a MIN node its smallest.",
            "MAX 与 MIN 弄反了：MAX 结点取子结点的最大值，MIN 结点取最小值。",
        ),
    )


def largest_leaf(solve: Solver) -> Mistake:
    """Return the mistake of maximising at every node, given a solver that does so."""
    return Mistake(
        "largest-leaf",
        solve,
        Text(
            "The largest value was taken at every level, but MIN picks what is worst for MAX.",
            "每一层都取了最大值；MIN 会选择对 MAX 最不利的分支。",
        ),
    )
