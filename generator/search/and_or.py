"""Problem reduction: the solvable nodes of an AND-OR graph, and its cheapest solution graph."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import islice, pairwise
from random import Random
from string import ascii_uppercase
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from generator.answers.selection import Findings
from generator.errors import InputError, NotApplicable, unknown
from generator.fields import Model
from generator.figures import Figure
from generator.kind import Mistake, misread
from generator.real import MAX_DECIMALS, Real
from generator.search.shared.reduction import MAX_BRANCHES, MAX_NODES, Graph, Name, Reduction, Solution, nodes_of
from generator.search.shared.reduction_figure import reduction_figure
from generator.text import Text
from generator.work import Work

TITLE = Text("AND-OR graph", "与或图")
NAMES = {
    "solved": "solved, solvable, 可解",
    "graph": "graph, 解图, 解树",
    "cost": "cost, h, total, 代价, 总代价, 耗散值",
    "dead": "unsolvable, 不可解",
}
MAX_SOLUTIONS = 500


class Given(Model):
    reductions: tuple[Reduction, ...] = Field(min_length=1, max_length=MAX_BRANCHES)
    primitive: tuple[Name, ...] = Field(min_length=1, max_length=MAX_NODES)
    rule: Literal["sum", "max"] = "sum"

    def graph(self) -> Graph:
        return Graph(self.reductions)

    def has_shared_nodes(self) -> bool:
        children = [child for way in self.reductions for child in way.into]
        return len(set(children)) < len(children)

    @model_validator(mode="after")
    def _has_a_solution(self) -> Self:
        graph = self.graph()
        graph.check()
        for index, node in enumerate(self.primitive):
            if node not in graph.nodes:
                raise InputError(unknown("node", node, graph.nodes), "primitive", index)
            if node in graph.ways:
                raise InputError(f"{node} has a reduction, so it is not primitive", "primitive", index)
        solutions = list(islice(graph.solutions(graph.solvable(set(self.primitive))), MAX_SOLUTIONS + 1))
        if not solutions:
            raise InputError(f"these leave {graph.start} unsolvable, so there is no solution graph", "primitive")
        if len(solutions) > MAX_SOLUTIONS:
            raise InputError(f"there are more solution graphs than the limit of {MAX_SOLUTIONS}", "reductions")
        return self


class Options(Model):
    layers: tuple[Annotated[int, Field(ge=2, le=10)], ...] = Field(
        (5, 10), min_length=2, max_length=4, description="nodes in each layer under the start"
    )
    shared: int = Field(0, ge=0, le=3, description="nodes that have two parents")
    rule: Literal["sum", "max"] = Field("sum", description="how the branches of an AND are costed: sum or max")

    @model_validator(mode="after")
    def _can_be_drawn(self) -> Self:
        if sum(self.layers) >= len(ascii_uppercase):
            raise InputError(f"that makes {sum(self.layers)} nodes under the start; the limit is 25", "layers")
        if not 3 <= self.layers[0] <= 5 or any(lower > 2 * upper + 1 for upper, lower in pairwise(self.layers)):
            raise InputError("the first needs 3 to 5 nodes, and each other at most twice the last plus one", "layers")
        if self.shared > sum(size // 2 - 1 for size in self.layers[1:]):
            raise InputError("these layers have too few parents to share so many nodes", "shared")
        return self


LEVELS: dict[str, dict[str, object]] = {
    "easy": {},
    "medium": {"layers": [4, 8, 6]},
    "hard": {"layers": [4, 8, 8, 4], "shared": 2},
}


def _draw_families(rng: Random, options: Options) -> dict[str, list[str]]:
    """Each inner node's children. Only neighbours share one, so that no branches cross."""
    # Lettered in order, a neighbour's answer would earn a quarter of the marks.
    count = sum(options.layers)
    names = iter(["A", *rng.sample(ascii_uppercase[1 : count + 1], count)])
    layers = [list(islice(names, size)) for size in (1, *options.layers)]
    families = {"A": layers[1]}
    neighbours: list[tuple[str, str]] = []
    for upper, lower in pairwise(layers[1:]):
        parents = sorted(rng.sample(upper, len(lower) // 2), key=upper.index)
        families |= {parent: lower[2 * index : 2 * index + 2] for index, parent in enumerate(parents)}
        families[parents[-1]] += lower[2 * len(parents) :]
        neighbours += pairwise(parents)
    for left, right in rng.sample(neighbours, options.shared):
        families[right].insert(0, families[left][-1])
    return families


def _draw_ways(rng: Random, node: str, children: list[str], has_and: bool) -> list[Reduction]:
    groups = [[child] for child in children]
    if has_and:
        at = rng.randrange(len(children) - 1)
        groups[at : at + 2] = [children[at : at + 2]]
    return [
        Reduction.model_construct(node=node, into=tuple(group), costs=tuple(Real(rng.randint(1, 9)) for _ in group))
        for group in groups
    ]


def draw(rng: Random, options: Options) -> Given:
    families = _draw_families(rng, options)
    inner = list(families)[1:]
    ands = {"A", *rng.sample(inner, (len(inner) + 1) // 2)}
    reductions = tuple(way for node in families for way in _draw_ways(rng, node, families[node], node in ands))
    graph = Graph(reductions)
    leaves = [node for node in graph.nodes if node not in families]
    # Most choices of primitives fail, and trying another costs far less than a new graph.
    for _ in range(20):
        primitive = sorted(rng.sample(leaves, round(0.6 * len(leaves))))
        solved = graph.solvable(set(primitive))
        # With nearly half unsolvable, listing every node earns next to nothing.
        balanced = sum(node not in solved for node in inner) == round(0.42 * len(inner))
        if balanced and sum(solved.issuperset(way.into) for way in graph.ways["A"]) >= 2:
            return Given.model_construct(reductions=reductions, primitive=tuple(primitive), rule=options.rule)
    raise NotApplicable


def worth_asking(given: Given, work: Work) -> bool:
    best, cheapest = work.steps["best"], work.parts["graph"].answer
    assert isinstance(cheapest, Findings)
    # The solution has an AND, and is as large in every version, give or take a node.
    fewest = 4 + (len(work.steps["graph"].nodes) > 20)
    has_and = any(len(way.into) > 1 for way in best.values())
    return has_and and bool(cheapest.dearer) and fewest <= len(nodes_of(best)) <= fewest + 2


def _way_cost(given: Given, way: Reduction, below: Callable[[str], Real]) -> Real:
    costs = [cost + below(child) for child, cost in way.branches()]
    return max(costs) if given.rule == "max" else sum(costs, Real(0))


def _cost(given: Given, graph: Graph, solution: Solution) -> Real:
    costs: dict[str, Real] = {}
    for node in graph.bottom_up:
        if node in solution:
            costs[node] = _way_cost(given, solution[node], lambda child: costs.get(child, Real(0)))
    return costs[graph.start]


def _back_up(given: Given, graph: Graph, work: Work, greedy: bool) -> dict[str, Reduction]:
    """The best reduction of each solvable inner node."""
    h = dict.fromkeys(given.primitive, Real(0))
    best = {}
    for node in graph.bottom_up:
        costs = [
            (way, _way_cost(given, way, h.__getitem__) if h.keys() >= set(way.into) else None)
            for way in graph.ways[node]
        ]
        if usable := [(way, cost) for way, cost in costs if cost is not None]:
            best[node], h[node] = min(
                usable, key=lambda pair: _way_cost(given, pair[0], lambda child: Real(0)) if greedy else pair[1]
            )
        work.step("rows", node=node, ways=costs)
    work.note(h=h)
    return best


def _terms(nodes: Iterable[str]) -> tuple[Text, ...]:
    return tuple(Text(node, node) for node in nodes)


def solve(given: Given, work: Work, greedy: bool = False) -> None:
    graph = given.graph()
    names, start = _terms(graph.nodes), frozenset(_terms([graph.start]))
    marked = _back_up(given, graph, work, greedy)
    solved = [node for node in graph.nodes if node in marked]
    work.part("solved", Findings((_terms(solved),), names, obvious=start.union(_terms(given.primitive))), marks=2)

    solutions = list(islice(graph.solutions({*solved, *given.primitive}), MAX_SOLUTIONS))
    best = next((found for found in solutions if all(way is marked[node] for node, way in found.items())), None)
    if best is None:
        raise NotApplicable
    # Under the max rule a branch that is not the dearest has slack, so ties cannot be read off the marked reductions.
    costs: dict[tuple[Text, ...], Real] = {}
    for solution in [best] if greedy else [best, *solutions]:
        nodes, cost = _terms(nodes_of(solution)), _cost(given, graph, solution)
        costs[nodes] = min(cost, costs.get(nodes, cost))
    least = min(costs.values())
    right = tuple(nodes for nodes, cost in costs.items() if cost == least)
    dearer = tuple(nodes for nodes, cost in costs.items() if cost > least)
    chosen = work.part("graph", Findings(right, names, obvious=start, dearer=dearer, follows=True), marks=5)
    work.part("cost", costs.get(chosen.right[0], least), marks=3)
    dead = [node for node in graph.nodes if node not in graph.ways and node not in given.primitive]
    work.note(graph=graph, solved=solved, dead=dead, best=best, nodes=nodes_of(best), ties=len(right) - 1)


def _arcs_ignored(given: Given) -> dict[str, object]:
    split = (way.but(into=(child,), costs=(cost,)) for way in given.reductions for child, cost in way.branches())
    return {"reductions": tuple(split)}


def _all_joined(given: Given) -> dict[str, object]:
    joined = []
    for ways in given.graph().ways.values():
        into, costs = zip(*(branch for way in ways for branch in way.branches()), strict=True)
        joined.append(ways[0].but(into=into, costs=costs))
    return {"reductions": tuple(joined)}


def _every_leaf(given: Given) -> dict[str, object]:
    graph = given.graph()
    return {"primitive": tuple(node for node in graph.nodes if node not in graph.ways)}


MISTAKES = (
    Mistake(
        "and-as-or",
        misread(solve, _arcs_ignored),
        Text(
            "One branch of an arc was taken as enough, but all the subproblems that an arc joins must be solved.",
            "把“与”当成了“或”；圆弧连接的子问题必须全部解决。",
        ),
    ),
    Mistake(
        "or-as-and",
        misread(solve, _all_joined),
        Text(
            "Every child of a node was required, but branches that no arc joins are alternatives: one is enough.",
            "把“或”当成了“与”；没有圆弧连接的分支是不同的解法，有一种可解即可。",
        ),
    ),
    Mistake(
        "dead-end-solved",
        misread(solve, _every_leaf),
        Text(
            "Every leaf was taken as solved, but a leaf that is not a primitive problem is unsolvable.",
            "把所有端结点都当成了可解结点；不是本原问题的端结点不可解。",
        ),
    ),
    Mistake(
        "cheapest-next-branch",
        partial(solve, greedy=True),
        Text(
            "Each choice went by the next branches alone; add the cost of solving the nodes that they lead to.",
            "选择时只比较了眼前分支的代价；还应加上求解其子结点的代价。",
        ),
    ),
    Mistake(
        "other-cost-rule",
        misread(solve, lambda given: {"rule": "max" if given.rule == "sum" else "sum"}),
        Text(
            "The sum and the maximum were confused; cost the branches of an arc by the rule in the statement.",
            "混淆了和代价与最大代价；圆弧连接的分支应按题目规定的方法计算代价。",
        ),
    ),
)


def _solved_figure(given: Given, steps: Mapping[str, Any]) -> Figure:
    graph, h = steps["graph"], steps["h"]
    notes = {node: h[node].show(MAX_DECIMALS) if node in h else "∞" for node in graph.ways}
    return reduction_figure(graph, given.primitive, steps["best"], notes)


FIGURES = {"graph": lambda given, steps: reduction_figure(given.graph(), given.primitive), "solved": _solved_figure}
