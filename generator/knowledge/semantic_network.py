"""A semantic network or a system of frames: inheritance with exceptions."""

from collections.abc import Callable
from functools import partial
from graphlib import CycleError, TopologicalSorter
from random import Random
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from generator.answers.selection import Terms
from generator.banks import built_in_bank
from generator.errors import InputError, NotApplicable, unknown
from generator.fields import Model
from generator.figures import Figure
from generator.graph_figure import Edge
from generator.kind import Mistake, misread
from generator.knowledge.shared.diagrams import hierarchy_figure
from generator.knowledge.shared.vocabulary import Name, Worded
from generator.text import Language, Text
from generator.work import Work

TITLE = Text("Semantic networks and frames", "语义网络与框架")
NAMES = {
    "order": "order, 顺序",
    "value": "value, 值",
    "holders": "holders",
}
MAX_NODES = 30

Style = Literal["network", "frames"]
Search = Literal["breadth-first", "depth-first"]
Parents = Annotated[
    tuple[Name, ...], Field(max_length=4), BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
]
Pair = Annotated[tuple[Name, ...], Field(min_length=2, max_length=2)]


class Node(Model):
    isa: Parents = ()
    ako: Parents = ()
    slots: dict[Name, Name] = Field(default_factory=dict, max_length=6)

    @property
    def parents(self) -> tuple[str, ...]:
        return self.isa or self.ako

    @property
    def link(self) -> str:
        return "ISA" if self.isa else "AKO"

    @model_validator(mode="after")
    def _instance_or_class(self) -> Self:
        if self.isa and self.ako:
            raise InputError("an instance has 'isa' and a class has 'ako'; no node has both")
        return self


class Given(Worded):
    nodes: dict[Name, Node] = Field(min_length=2, max_length=MAX_NODES)
    queries: tuple[Pair, ...] = Field(min_length=1, max_length=8)
    holders: Pair | None = None
    search: Search = "breadth-first"
    style: Style = "network"

    @property
    def slots(self) -> list[str]:
        return list(dict.fromkeys(slot for node in self.nodes.values() for slot in node.slots))

    @property
    def values(self) -> list[str]:
        return sorted({value for node in self.nodes.values() for value in node.slots.values()})

    @property
    def multiple(self) -> bool:
        return any(len(node.parents) > 1 for node in self.nodes.values())

    @property
    def can_be_drawn(self) -> bool:
        """Whether it is a tree that fits the page."""
        arcs = sum(len(node.parents) + len(node.slots) for node in self.nodes.values())
        return not self.multiple and arcs <= 24 and max(len(self.lineage(name)) for name in self.nodes) <= 4

    def lineage(self, name: str) -> list[str]:
        """The node and all that it inherits from, in the order of the search."""
        order, frontier = [], [name]
        while frontier:
            if (name := frontier.pop(0)) not in order:
                order.append(name)
                parents = list(self.nodes[name].parents)
                frontier = frontier + parents if self.search == "breadth-first" else parents + frontier
        return order

    @model_validator(mode="after")
    def _well_linked(self) -> Self:
        def check(what: str, name: str, known: Any, *path: str | int) -> None:
            if name not in known:
                raise InputError(unknown(what, name, known), *path)

        for name, node in self.nodes.items():
            for parent in node.parents:
                check("node", parent, self.nodes, "nodes", name, node.link.lower())
        try:
            TopologicalSorter({name: node.parents for name, node in self.nodes.items()}).prepare()
        except CycleError as error:
            raise InputError(f"the links run in a circle: {' ← '.join(error.args[1])}", "nodes") from None
        for index, (name, slot) in enumerate(self.queries):
            check("node", name, self.nodes, "queries", index)
            check("slot", slot, self.slots, "queries", index)
        if self.holders:
            check("slot", self.holders[0], self.slots, "holders")
            check("value", self.holders[1], self.values, "holders")
        self.check_names(self.nodes, self.slots, self.values)
        return self


class Options(Model):
    depth: int = Field(2, ge=2, le=3, description="levels of classes above an instance, and values asked for")
    multiple: bool = Field(False, description="whether some instances belong to a second class")
    search: Search = Field("breadth-first", description="the order of search where a node has several parents")
    style: Style = Field("network", description="arcs or frames; a network with no second parents is drawn")


LEVELS: dict[str, dict[str, object]] = {
    "easy": {},
    "medium": {"depth": 3, "style": "frames"},
    "hard": {"depth": 3, "style": "frames", "multiple": True},
}


def _hierarchy(rng: Random, options: Options) -> tuple[dict[str, Node], dict[str, str]]:
    """The nodes with no slots yet, and their names in Chinese."""
    bank = built_in_bank("knowledge/taxonomies")
    theme = rng.choice(bank["themes"])
    (root,), (role, wider_role) = theme["root"], theme["second"]
    nodes, chinese = {root: Node()}, theme["root"] | theme["second"] | bank["instances"]
    lowest: list[str] = []
    for branch in theme["under"]:
        middle, *subclasses = branch
        chinese |= branch
        nodes[middle] = Node(ako=(root,))
        nodes |= {name: Node(ako=(middle,)) for name in subclasses if options.depth == 3}
        lowest += subclasses if options.depth == 3 else [middle, middle]
    if options.multiple:
        nodes |= {wider_role: Node(), role: Node(ako=(wider_role,))}
    seconds = rng.sample([(role,) * options.multiple] * 3 + [()], 4)
    for name, parent, second in zip(rng.sample(list(bank["instances"]), 4), lowest, seconds, strict=True):
        nodes[name] = Node(isa=(parent, *second))
    return nodes, chinese


def _with_an_exception(rng: Random, bare: Given) -> list[str]:
    """Three nodes to fill a slot at. The first one's value is inherited by a few nodes, and overridden at another."""
    lineages = [bare.lineage(name) for name in bare.nodes]
    wanted = (2, 3) if len(lineages) < 10 else (3, 4, 5)
    for _ in range(200):
        owners = rng.sample(list(bare.nodes), 3)
        sources = [next(node for node in lineage if node in owners) for lineage in lineages if owners[0] in lineage]
        if sources.count(owners[0]) in wanted and len(set(sources)) > 1:
            return owners
    raise NotApplicable


def draw(rng: Random, options: Options) -> Given:
    nodes, chinese = _hierarchy(rng, options)
    bare, bank = (
        Given.model_construct(nodes=nodes, queries=(), search=options.search),
        built_in_bank("knowledge/taxonomies")["slots"],
    )
    *asked, last = rng.sample(list(bank), options.depth + 1)
    instances = [name for name, node in nodes.items() if len(node.isa) == 1 + options.multiple]
    # Every version has its values at the same distances, each but the farthest hiding another.
    nearest = options.depth - 1 if options.multiple else 1
    distances = rng.sample(range(nearest, nearest + options.depth), options.depth)
    queries = list(zip(rng.sample(instances, options.depth), asked, strict=True))
    owners = {last: _with_an_exception(rng, bare)}
    for (name, slot), distance in zip(queries, distances, strict=True):
        lineage = bare.lineage(name)
        decoys = rng.sample([other for other in nodes if other not in lineage], 2)
        owners[slot] = [*lineage[distance : distance + 2], *decoys][:3]
    slots: dict[str, dict[str, str]] = {name: {} for name in nodes}
    for slot in (slot for slot in bank if slot in owners):
        chinese |= {slot: bank[slot]["zh"], **bank[slot]["values"]}
        for owner, value in zip(owners[slot], rng.sample(list(bank[slot]["values"]), 3), strict=True):
            slots[owner][slot] = value
    used = [*nodes, *(name for filled in slots.values() for pair in filled.items() for name in pair)]
    return Given(
        nodes={name: node.but(slots=slots[name]) for name, node in nodes.items()},
        queries=tuple(queries),
        holders=(last, slots[owners[last][0]][last]),
        search=options.search,
        style=options.style,
        names={name: Text(name, chinese[name]) for name in used},
    )


def solve(given: Given, work: Work, lineage: Callable[[Given, str], list[str]] = Given.lineage) -> None:
    def look_up(name: str, slot: str) -> dict[str, Any]:
        order = lineage(given, name)
        found = [(node, given.nodes[node].slots[slot]) for node in order if slot in given.nodes[node].slots]
        source, value = found[0] if found else (None, None)
        passed = order[: order.index(source)] if source else order
        return {"node": name, "slot": slot, "passed": passed, "source": source, "value": value, "hidden": found[1:]}

    order = given.words(lineage(given, given.queries[0][0]))
    # Whether the node itself heads the list is a matter of taste.
    orders = (order, order[1:]) if order[1:] else (order,)
    work.part("order", Terms(orders, given.words(given.nodes), "sequence", free=1), optional=not given.multiple)
    for number, (name, slot) in enumerate(given.queries, start=1):
        found = look_up(name, slot)
        value = given.words([found["value"]] if found["source"] else [])
        work.part(f"value{number}", Terms((value,), given.words(given.values), "one"))
        work.step("lookups", **found)
    if given.holders:
        everyone = [look_up(name, given.holders[0]) for name in given.nodes]
        holders = [found["node"] for found in everyone if found["value"] == given.holders[1]]
        work.part("holders", given.set_of(holders, given.nodes), marks=3)
        work.note(everyone=everyone, holders=holders)


def _with_descendants(given: Given, name: str) -> list[str]:
    below = [other for other in given.nodes if name in given.lineage(other)[1:]]
    return [name, *below, *given.lineage(name)[1:]]


def _first_parents(given: Given) -> dict[str, object]:
    return {"nodes": {name: node.but(isa=node.isa[:1], ako=node.ako[:1]) for name, node in given.nodes.items()}}


def _other_search(given: Given) -> dict[str, object]:
    if not given.multiple:
        raise NotApplicable
    return {"search": "depth-first" if given.search == "breadth-first" else "breadth-first"}


MISTAKES = (
    Mistake(
        "exception-ignored",
        partial(solve, lineage=lambda given, name: given.lineage(name)[::-1]),
        Text(
            "A general class's default was used, but a value that is found earlier in the search overrides it.",
            "用了上层类的默认值；查找时先遇到的值（例外）会覆盖它。",
        ),
    ),
    Mistake(
        "one-link-only",
        partial(solve, lineage=lambda given, name: [name, *given.nodes[name].parents]),
        Text(
            "The search stopped after one link. Inheritance goes on through every class above.",
            "只向上查了一层；继承具有传递性，应继续查找更上层的类。",
        ),
    ),
    Mistake(
        "nothing-inherited",
        partial(solve, lineage=lambda given, name: [name]),
        Text(
            "Only values written at the node itself were counted. A node with no value of its own inherits one.",
            "只考虑了结点上直接写出的值；结点自己没有值时，要从上层继承。",
        ),
    ),
    Mistake(
        "inherited-upwards",
        partial(solve, lineage=_with_descendants),
        Text(
            "A class was given a value from below it. Values pass only down, to subclasses and instances.",
            "把下层结点的值给了上层的类；属性只能由类传给它的子类和实例。",
        ),
    ),
    Mistake(
        "second-parent-ignored",
        misread(solve, _first_parents),
        Text("A node with several parents inherits from all of them.", "有多个父结点时，每个父结点的属性都可以继承。"),
    ),
    Mistake(
        "other-search-order",
        misread(solve, _other_search),
        Text(
            "Breadth first looks at all the parents before any grandparent; depth first follows the first parent to "
            "the top. The problem asks for the other one.",
            "广度优先先查完所有父结点再查上一层，深度优先先沿第一个父结点查到顶；题目要求的是另一种。",
        ),
    ),
)


def _figure(language: Language, given: Given, steps: object) -> Figure:
    labels = {name: given.word(name)[language] for name in given.nodes}
    links, slots = [], []
    for name, node in given.nodes.items():
        links += [Edge(name, parent, node.link, directed=True, style="bold", label_at=0.33) for parent in node.parents]
        for slot, value in node.slots.items():
            labels[f"{name}:{slot}"] = given.word(value)[language]
            slots.append(Edge(name, f"{name}:{slot}", given.word(slot)[language], directed=True, label_at=0.6))
    outline = "; ".join(f"({labels[arc.start]}, {arc.label}, {labels[arc.end]})" for arc in (*links, *slots))
    return hierarchy_figure(labels, links, slots, outline)


FIGURES = {"network-en": partial(_figure, "en"), "network-zh": partial(_figure, "zh")}
