"""Minimax search with α-β pruning."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache, partial
from random import Random
from typing import Any, NamedTuple

from pydantic import Field

from generator.answers.search import Bound, Cuts, Label, Labels, Relation, label_text
from generator.answers.selection import Choice, Subset
from generator.figures import Figure
from generator.kind import Mistake, misread
from generator.real import MINUS_INFINITY, Real
from generator.search.shared.game import Game, GameOptions, draw_tree, largest_leaf, players_swapped
from generator.search.shared.game_tree import Node, by_name, minimax
from generator.search.shared.tree_figure import tree_figure
from generator.text import Text
from generator.work import Work

TITLE = Text("α-β pruning", "α-β 剪枝")
NAMES = {
    "value": "A, v, MAX, root, minimax, 根结点, 根节点, 倒推值",
    "move": "move, action, 走步, 走法",
    "pruned": "pruned, skipped, unvisited, not visited, never visited, not looked at, never looked at, "
    "not evaluated, not examined, 剪掉, 剪去, 未访问, 未被访问, 未考察, 未被考察, 没有访问",
    "children": "B, C, D",
    "kept": "kept, keep, 保留",
}


class Given(Game):
    cut_on_equal: bool = True


class Options(GameOptions):
    cut_on_equal: bool = Field(True, description="cut when a value equals the bound")


LEVELS: dict[str, dict[str, object]] = {
    "easy": {},
    "medium": {"branching": [3, 2, 2], "ties": True},
    "hard": {"branching": [2, 2, 2, 2], "ties": True},
}


def draw(rng: Random, options: Options) -> Given:
    return Given.model_construct(tree=draw_tree(rng, options), root=options.root, cut_on_equal=options.cut_on_equal)


def worth_asking(given: Given, work: Work) -> bool:
    leaves = len(work.steps["root"].leaves())
    # Every version looks at the same number of leaves, or one fewer.
    fewest = max(1, leaves // 3 - (leaves <= 12))
    return fewest <= len(work.steps["pruned"]) <= min(fewest + 1, leaves // 2) and len(work.steps["moves"]) == 1


@dataclass(frozen=True)
class Rules:
    """How the search runs. The defaults are the textbook's; each other setting is a mistake."""

    prunes: bool = True
    deep_cuts: bool = True
    left_to_right: bool = True
    counts_last_leaf: bool = False
    reverses_bounds: bool = False
    all_maximise: bool = False
    swaps_cut_names: bool = False


TEXTBOOK = Rules()


class Result(NamedTuple):
    """The value that a node returns, and the interval that its true value is now known to lie in."""

    value: Real
    low: Real
    high: Real


class Search:
    """One depth-first search. It is fail-soft: a node returns the best value that it has seen."""

    def __init__(self, cut_on_equal: bool, rules: Rules) -> None:
        self.rules = rules
        self.cut_on_equal = cut_on_equal
        self.values: dict[str, Real] = {}
        self.labels: dict[str, tuple[Label, ...]] = {}
        self.closing_leaves: list[str] = []
        self.cuts: dict[str, Bound] = {}
        self.cut_off: dict[str, str] = {}
        self.trace: list[dict[str, object]] = []

    def reaches(self, value: Real, bound: Real) -> bool:
        return value >= bound if self.cut_on_equal else value > bound

    def visit(self, node: Node, alpha: Real, beta: Real) -> Result:
        if node.utility is not None:
            self.values[node.name] = node.utility
            return Result(node.utility, node.utility, node.utility)
        maximises = node.maximises or self.rules.all_maximise
        best = max if maximises else min
        waiting = list(node.children if self.rules.left_to_right else reversed(node.children))
        results: list[Result] = []
        a, b, cut = alpha, beta, False
        while waiting and not cut:
            child = waiting.pop(0)
            inherited = (a, b) if self.rules.deep_cuts else (a, -MINUS_INFINITY) if maximises else (MINUS_INFINITY, b)
            results.append(self.visit(child, *inherited))
            v = best([result.value for result in results])
            a, b = (max(a, v), b) if maximises else (a, min(b, v))
            cut = self.rules.prunes and bool(waiting) and self.reaches(a, b)
            cut_off = [sibling.name for sibling in waiting] if cut else []
            step = {"node": node, "child": child.name, "returned": results[-1].value, "alpha": a, "beta": b}
            self.trace.append({**step, "cut": cut_off, "done": cut or not waiting, "value": v})
            if cut:
                # A cut is named after the ancestor's bound that causes it.
                self.cuts[node.name] = "β" if maximises != self.rules.swaps_cut_names else "α"
                self.cut_off |= dict.fromkeys(cut_off, node.name)
            if cut and not child.children:
                self.closing_leaves.append(child.name)
        unseen = [Result(v, MINUS_INFINITY, -MINUS_INFINITY)] if waiting else []
        result = Result(v, best(r.low for r in results + unseen), best(r.high for r in results + unseen))
        self.values[node.name] = v
        self.labels[node.name] = self.right_labels(result, alpha, beta)
        return result

    def right_labels(self, result: Result, alpha: Real, beta: Real) -> tuple[Label, ...]:
        v = result.value
        relations: list[Relation]
        if result.low == result.high:
            # A value outside the window is a bound as far as the algorithm cares, even with no child left to cut.
            relations = ["=", "≤"] if self.reaches(alpha, v) else ["=", "≥"] if self.reaches(v, beta) else ["="]
        else:
            relations = ["≤" if (result.high == v) != self.rules.reverses_bounds else "≥", "="]
        return tuple((relation, v) for relation in relations)


class Survey(NamedTuple):
    """What is true of a tree however it is searched."""

    names: tuple[str, ...]
    leaves_under: Mapping[str, tuple[str, ...]]
    utilities: Mapping[str, Real]
    moves_worth: Mapping[str, Real]


@lru_cache(maxsize=16)
def _survey(root: Node) -> Survey:
    nodes = sorted(root.walk(), key=lambda node: by_name(node.name))
    return Survey(
        tuple(node.name for node in nodes),
        {node.name: tuple(leaf.name for leaf in node.leaves()) for node in nodes},
        {leaf.name: leaf.utility for leaf in root.leaves() if leaf.utility is not None},
        {child.name: minimax(child) for child in root.children},
    )


def solve(given: Given, work: Work, rules: Rules = TEXTBOOK) -> None:
    root = given.top()
    search = Search(given.cut_on_equal, rules)
    value = search.visit(root, MINUS_INFINITY, -MINUS_INFINITY).value
    names, under, printed, true_values = _survey(root)
    worth = search.values if rules.all_maximise else true_values
    moves = tuple(child.name for child in root.children if worth[child.name] == value)
    counted = search.closing_leaves if rules.counts_last_leaf else []
    pruned = tuple(leaf for leaf in under[root.name] if leaf not in search.values or leaf in counted)
    labels = {name: search.labels[name] for name in names if name in search.labels}

    work.part("value", value, marks=2)
    work.part("move", Choice(names, moves, origin=root.name), marks=0.5)
    work.part("pruned", Subset(pruned, under), marks=4)
    answer = work.part("nodes", Labels(labels, names, printed), marks=3.5)
    work.part("cuts", Cuts(search.cuts, search.cut_off, names), marks=2, optional=True)
    work.note(root=root, trace=search.trace, value=value, moves=moves, pruned=pruned, labels=labels)
    work.note(nodes=answer.key("en"), skipped=frozenset(names) - search.values.keys(), cuts=search.cuts)


def _but(**rules: bool) -> partial[None]:
    return partial(solve, rules=Rules(**rules))


MISTAKES = (
    Mistake(
        "closing-leaf-pruned",
        _but(counts_last_leaf=True),
        Text(
            "The leaf that causes a cut was counted as pruned, but it had to be looked at; those after it are cut.",
            "把引起剪枝的叶结点也算作被剪掉了；它已被考察，被剪掉的只是它后面的分支。",
        ),
    ),
    Mistake(
        "deep-cuts-missed",
        _but(deep_cuts=False),
        Text(
            "Each node was compared only with its parent, but α and β come down from all of its ancestors.",
            "每个结点只与父结点作了比较；α 和 β 来自它的所有祖先结点。",
        ),
    ),
    Mistake(
        "no-cut-on-equal",
        misread(solve, lambda given: {"cut_on_equal": False}),
        Text(
            "The search went on when α equalled β, but here equality cuts too.",
            "α 等于 β 时没有剪枝；本题相等时也要剪枝。",
        ),
    ),
    Mistake(
        "cut-on-equal",
        misread(solve, lambda given: {"cut_on_equal": True}),
        Text(
            "A cut was made when α equalled β, but here α must exceed β.", "α 等于 β 时就剪枝了；本题须 α 严格大于 β。"
        ),
    ),
    Mistake(
        "no-pruning",
        _but(prunes=False),
        Text(
            "This is plain minimax, which looks at every leaf; α-β leaves a node as soon as α reaches β.",
            "这是考察全部叶结点的极大极小搜索；α-β 搜索在 α 达到 β 时就不再考察其余子结点。",
        ),
    ),
    Mistake(
        "bounds-reversed",
        _but(reverses_bounds=True),
        Text(
            "The bounds point the wrong way: a MIN node that was cut can only fall (≤), a MAX node only rise (≥).",
            "不等号方向写反了：被剪枝的 MIN 结点只可能更小（≤），MAX 结点只可能更大（≥）。",
        ),
    ),
    Mistake(
        "right-to-left",
        _but(left_to_right=False),
        Text(
            "The children were searched from right to left; go from left to right.",
            "按从右到左的顺序搜索了；应从左到右。",
        ),
    ),
    players_swapped(solve),
    largest_leaf(_but(all_maximise=True, prunes=False)),
    Mistake(
        "cut-names-swapped",
        _but(swaps_cut_names=True),
        Text(
            "The names are swapped: an ancestor’s α cuts at a MIN node (an α cut), and its β at a MAX node (a β cut).",
            "两种剪枝的名称写反了：MIN 结点因祖先的 α 而剪枝，是 α 剪枝；MAX 结点因祖先的 β 而剪枝，是 β 剪枝。",
        ),
    ),
)


def _searched(given: Given, steps: Mapping[str, Any]) -> Figure:
    labels = {node: label_text("", right[0]) for node, right in steps["labels"].items()}
    return tree_figure(steps["root"], labels, steps["skipped"])


FIGURES = {"tree": lambda given, steps: tree_figure(given.top()), "searched": _searched}
