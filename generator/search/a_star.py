"""A* search on a graph with costs: the order of expansion, the path found, and whether h is admissible.

The search itself is in `shared/best_first.py`.
"""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from itertools import islice, pairwise
from operator import neg
from random import Random
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import BeforeValidator, Field, model_validator

from generator.answers.search import Evaluations
from generator.answers.selection import Decision, from_the_start
from generator.errors import InputError, NotApplicable, unknown
from generator.fields import Model
from generator.figures import Figure
from generator.graph_figure import Edge
from generator.keyboard import even_out
from generator.kind import Mistake, misread
from generator.real import MAX_DECIMALS, Rational, Real
from generator.search.shared.best_first import A_STAR, MAX_STEPS, Entry, Search, SearchSteps, Ties
from generator.search.shared.route_drawing import GOAL, START, Quality, draw_graph, draw_heuristics
from generator.search.shared.route_figure import Layout, lay_out
from generator.search.shared.weighted_graph import (
    Amount,
    Name,
    Path,
    WeightedEdge,
    alphabetical,
    cheapest_paths,
    check_length,
    costs_to,
    steep_edges,
    successors_of,
)
from generator.text import Text
from generator.work import Work

TITLE = Text("A* search", "A* 搜索")
NAMES = {
    "order": "order, closed, expanded, expansion, visited, 顺序, 扩展, 访问",
    "path": "path, route, 路径, 路线",
    "cost": "cost, g, f, length, total, 代价, 总代价, 花费, 长度, 耗散值",
    "admissible": "admissible, 可采纳, 可纳",
    "consistent": "consistent, monotone, monotonic, 一致, 一致性, 单调, 单调性",
    "estimate": "h, heuristic, depth, 启发值, 深度",
}
MAX_NODES, MAX_EDGES, MAX_PATHS = 30, 60, 200


_Coordinate = Annotated[float, Field(ge=-20, le=20)]
_Place = Annotated[
    tuple[_Coordinate, _Coordinate],
    BeforeValidator(partial(check_length, length=2, complaint="a place should be [column, row]")),
]


class Given(Model):
    edges: tuple[WeightedEdge, ...] = Field(min_length=1, max_length=MAX_EDGES)
    h: dict[Name, Amount] = Field(default_factory=dict)
    start: Name
    goal: Name
    directed: bool = False
    search: Literal["graph", "tree"] = "graph"
    reopen: bool = True
    ties: Ties = "alphabetical"
    places: dict[Name, _Place] | None = None

    @model_validator(mode="after")
    def _check_graph(self) -> Self:
        joined = set()
        nodes_by_spelling: dict[str, str] = {}
        for index, (start, end, cost) in enumerate(self.edges):
            if start == end or cost == 0:
                raise InputError("an edge should join two different nodes, and cost more than 0", "edges", index)
            if (start, end) in joined or (not self.directed and (end, start) in joined):
                raise InputError(f"{start} and {end} are already joined", "edges", index)
            joined.add((start, end))
            for node in (start, end):
                other = nodes_by_spelling.setdefault(even_out(node).casefold(), node)
                if other != node:
                    raise InputError(f"an answer could not tell '{node}' from '{other}'", "edges", index)
        nodes = self.nodes()
        if len(nodes) > MAX_NODES:
            raise InputError(f"the graph has {len(nodes)} nodes; the limit is {MAX_NODES}", "edges")
        named = {"start": [self.start], "goal": [self.goal], "h": list(self.h), "places": list(self.places or ())}
        for field, names in named.items():
            for node in names:
                if node not in nodes:
                    raise InputError(unknown("node", node, nodes), field)
        for node in nodes:
            if self.places and node not in self.places:
                raise InputError(f"'{node}' has no place", "places")
        return self

    @model_validator(mode="after")
    def _check_search(self) -> Self:
        search = self.as_search()
        to_go = costs_to(self.goal, search.successors)
        if self.start == self.goal:
            raise InputError("the goal should differ from the start", "goal")
        if self.start not in to_go:
            raise InputError(f"no path leads from {self.start} to {self.goal}", "goal")
        if search.h[self.goal]:
            raise InputError("should be 0 at the goal", "h", self.goal)
        if len(list(islice(cheapest_paths(self.start, search.successors, to_go), MAX_PATHS + 1))) > MAX_PATHS:
            raise InputError(f"there are more than {MAX_PATHS} cheapest paths; vary the costs", "edges")
        try:
            search.run()
        except NotApplicable:
            raise InputError(f"the search takes more than {MAX_STEPS} nodes from OPEN, which is the limit") from None
        if self.places and not self.layout():
            raise InputError("nodes, edges or costs would overlap or leave the page; move them, or omit", "places")
        return self

    def nodes(self) -> list[str]:
        return sorted(dict.fromkeys(node for edge in self.edges for node in edge[:2]), key=alphabetical)

    def as_search(self) -> Search:
        successors = successors_of(((start, end, cost.value) for start, end, cost in self.edges), self.directed)
        h = {node: self.h[node].value if node in self.h else 0 for node in self.nodes()}
        return Search(successors, h, self.start, self.goal, self.search == "tree", self.reopen, self.ties)

    def estimates(self) -> list[tuple[str, Real]]:
        """List each node with its h, which is 0 unless the problem gives one."""
        return [(node, self.h.get(node, Real(0))) for node in self.nodes()]

    def successors_are_alphabetical(self) -> bool:
        return all(list(steps) == sorted(steps, key=alphabetical) for steps in self.as_search().successors.values())

    def layout(self) -> Layout | None:
        """Lay the graph out for a figure, or return None if it is too tangled to draw."""
        edges = [Edge(start, end, cost.show(MAX_DECIMALS), self.directed) for start, end, cost in self.edges]
        return lay_out(edges, self.start, self.goal, self.places)


class Options(Model):
    columns: tuple[Annotated[int, Field(ge=2, le=3)], ...] = Field(
        (2, 2), min_length=2, max_length=4, description="nodes in each column between the start and the goal"
    )
    steps: int = Field(5, ge=5, le=12, description="how many times a node is taken from OPEN")
    heuristic: Literal["consistent", "inconsistent", "inadmissible", "any"] = Field(
        "consistent",
        description="consistent, inconsistent (but admissible), inadmissible, or any: use that to ask which it is",
    )
    directed: bool = Field(False, description="whether edges are one-way")
    search: Literal["graph", "tree"] = Field("graph", description="graph, or tree: no check for repeated nodes")
    reopen: bool = Field(True, description="whether a cheaper path puts a CLOSED node back in OPEN")
    ties: Ties = Field("alphabetical", description="which goes first at equal f: alphabetical, fifo or lower-h")

    @model_validator(mode="after")
    def _check_steps(self) -> Self:
        reopens = self.heuristic == "inconsistent" and self.reopen
        if self.search == "graph" and reopens and self.steps < 6:
            raise InputError("a search that reopens a node needs at least 6 steps", "steps")
        most = sum(self.columns) + 1
        if self.search == "graph" and (self.heuristic == "consistent" or not self.reopen) and self.steps > most:
            raise InputError(f"these columns allow at most {most} steps, since one node is left out", "steps")
        return self


LEVELS: dict[str, dict[str, object]] = {
    "easy": {},
    "medium": {"columns": [3, 3], "steps": 6},
    "hard": {"columns": [2, 3, 2], "steps": 8, "heuristic": "inconsistent"},
}

_GREEDY = SearchSteps(f=lambda g, h: h)
_UNIFORM_COST = SearchSteps(f=lambda g, h: g)


def _expansion_order(search: Search, steps: SearchSteps = A_STAR, limit: int = MAX_STEPS) -> Path:
    """Return the nodes in the order in which they are taken from OPEN, or none if the search runs past the limit."""
    try:
        return tuple(expansion.taken.node for expansion in search.run(steps, limit))
    except NotApplicable:
        return ()


def _suits_options(search: Search, options: Options) -> bool:
    """Tell whether the search has the length asked for, leaves some node out, and needs both g and h."""
    order = _expansion_order(search, limit=options.steps)
    if len(order) != options.steps or len(set(order)) == len(search.h):
        return False
    if options.heuristic != "any" and not search.tree:
        # Every version meets a CLOSED node by a cheaper path, or none does.
        reopening = _expansion_order(replace(search, reopen=True))
        repeats_a_node = len(set(reopening)) < len(reopening)
        should_repeat = options.heuristic == "inconsistent"
        if repeats_a_node != should_repeat:
            return False
    return all(_expansion_order(search, steps, options.steps) != order for steps in (_GREEDY, _UNIFORM_COST))


def draw(rng: Random, options: Options) -> Given:
    quality: Quality = rng.choice(get_args(Quality)) if options.heuristic == "any" else options.heuristic
    edges, places = draw_graph(rng, options.columns)
    successors = successors_of(edges, options.directed)
    for h in draw_heuristics(rng, successors, quality):
        if _suits_options(
            Search(successors, h, START, GOAL, options.search == "tree", options.reopen, options.ties), options
        ):
            return Given.model_construct(
                edges=tuple((start, end, Real(cost)) for start, end, cost in edges),
                h={node: Real(value) for node, value in h.items()},
                start=START,
                goal=GOAL,
                places=places,
                **options.model_dump(include={"directed", "search", "reopen", "ties"}),
            )
    raise NotApplicable


def worth_asking(given: Given, work: Work) -> bool:
    """Tell whether the search strays from its path, improves on a path to some node, and has one cheapest path."""
    trace = work.steps["trace"]
    improves = given.search == "tree" or any(entry.change != "new" for row in trace for entry in row.entered)
    strays = any(row.taken.node not in work.steps["path"] for row in trace)
    return improves and strays and len(work.steps["cheapest"]) == 1 and given.layout() is not None


def solve(given: Given, work: Work, steps: SearchSteps = A_STAR) -> None:
    """Run the search, and read the answers off its trace. A mistake replaces one of the `steps`."""
    search = given.as_search()
    trace = search.run(steps)
    nodes = tuple(search.h)
    taken = [expansion.taken for expansion in trace]
    order, path = tuple(entry.node for entry in taken), taken[-1].path
    cost = Real(sum(search.successors[start][end] for start, end in pairwise(path)))
    to_go = costs_to(given.goal, search.successors)
    cheapest = list(islice(cheapest_paths(given.start, search.successors, to_go), MAX_PATHS))
    # Which of several cheapest paths is returned is an accident of ties, and `order` has marked those.
    paths = dict.fromkeys([path, *cheapest] if path in cheapest else [path])
    too_high = [node for node in nodes if node in to_go and search.h[node] > to_go[node]]
    steep = steep_edges(search.successors, search.h)

    work.part("order", from_the_start([order], nodes), marks=4)
    rows = tuple((entry.node, Real(entry.g), Real(entry.h), Real(entry.f)) for entry in taken)
    work.part("table", Evaluations(rows, nodes), marks=4, optional=True)
    work.part("path", from_the_start(paths, nodes), marks=2)
    work.part("cost", cost, marks=1)
    work.part("admissible", Decision(not too_high), marks=0.5, optional=True)
    work.part("consistent", Decision(not steep), marks=0.5, optional=True)
    work.note(trace=trace, order=order, path=path, cost=cost, cheapest=cheapest, too_high=too_high, steep=steep)
    work.note(h=search.h, to_go=to_go, successors=search.successors, real=Real)


def _goal_if_in_open(open_list: list[Entry], goal: str) -> Entry:
    return next((entry for entry in open_list if entry.node == goal), open_list[0])


def _never_cheaper(new_g: Rational, old_g: Rational) -> bool:
    return False


MISTAKES = (
    Mistake(
        "stopped-on-sight",
        partial(solve, steps=SearchSteps(select=_goal_if_in_open)),
        Text(
            "The search stopped as soon as the goal entered OPEN; it stops only when the goal is taken out.",
            "目标结点一进入 OPEN 表就停止了；应等到它从 OPEN 表中取出时才停止。",
        ),
    ),
    Mistake(
        "greedy",
        partial(solve, steps=_GREEDY),
        Text(
            "Nodes were chosen by h alone, which is greedy search; A* chooses by f = g + h.",
            "只按 h 选择结点，这是贪婪搜索；A* 按 f = g + h 选择。",
        ),
    ),
    Mistake(
        "h-ignored",
        partial(solve, steps=_UNIFORM_COST),
        Text(
            "Nodes were chosen by g alone, which is uniform-cost search; A* chooses by f = g + h.",
            "只按 g 选择结点，这是等代价搜索；A* 按 f = g + h 选择。",
        ),
    ),
    Mistake(
        "never-reopened",
        misread(solve, {"reopen": False}),
        Text(
            "A cheaper path to a CLOSED node was passed over, but here that node goes back into OPEN.",
            "忽略了到 CLOSED 表中结点的更优路径；本题须把该结点重新放回 OPEN 表。",
        ),
    ),
    Mistake(
        "first-path-kept",
        partial(solve, steps=SearchSteps(is_cheaper=_never_cheaper)),
        Text(
            "A node kept the first path that reached it; a cheaper path must replace its g, its f and its parent.",
            "结点一直沿用最先找到的路径；找到更优路径时，应更新它的 g、f 和父结点。",
        ),
    ),
    Mistake(
        "reopened",
        misread(solve, {"reopen": True}),
        Text(
            "A CLOSED node was put back into OPEN, but here no node is expanded twice.",
            "把 CLOSED 表中的结点放回了 OPEN 表；本题每个结点至多扩展一次。",
        ),
    ),
    Mistake(
        "repeats-dropped",
        misread(solve, {"search": "graph"}),
        Text(
            "Repeated nodes were dropped, but tree search keeps a separate entry for every path.",
            "删去了重复的结点；树搜索对每条路径都单独保留一项。",
        ),
    ),
    Mistake(
        "ties-reversed",
        partial(solve, steps=SearchSteps(tie_order=neg)),
        Text(
            "Entries with equal f were taken in the wrong order; follow the rule for ties in the question.",
            "f 值相等时取结点的次序不对；应按题目规定的次序。",
        ),
    ),
    Mistake(
        "last-edge-only",
        partial(solve, steps=SearchSteps(cost_so_far=lambda parent: 0, is_cheaper=_never_cheaper)),
        Text(
            "Only the last edge was counted in g, but g is the cost of the whole path from the start.",
            "g 只算了最后一条边；g 是从初始结点起整条路径的代价。",
        ),
    ),
    Mistake(
        "h-accumulated",
        partial(solve, steps=SearchSteps(cost_so_far=lambda parent: parent.f)),
        Text(
            "The edge’s cost was added to the parent’s f; add it to the parent’s g, so that h is counted only once.",
            "把边的代价加到了父结点的 f 上；应加到父结点的 g 上，h 不能累加。",
        ),
    ),
)


def _graph_figure(given: Given, steps: Mapping[str, Any]) -> Figure:
    """Draw the graph, with the path in bold. A statement has no steps, and so shows no path."""
    layout = given.layout()
    assert layout, "the templates list the edges where there is no layout"
    return layout.figure(steps.get("path", ()))


FIGURES = {"graph": _graph_figure, "route": _graph_figure}
