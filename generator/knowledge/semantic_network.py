"""The kind `semantic-network`: find values by inheritance, with exceptions, in a semantic network or in frames.

Each node is an instance or a class, and may fill some slots. To find a value, search the node and then the classes
above it, its *lineage*, and take the first value that is met. Most mistakes search some other list of nodes.
"""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from graphlib import CycleError, TopologicalSorter
from random import Random
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from generator.answers.selection import Terms
from generator.banks import built_in_bank
from generator.errors import InputError, NotApplicable, unknown
from generator.fields import Model, TextField
from generator.figures import Figure
from generator.graph_figure import Edge
from generator.kind import Mistake, misread
from generator.knowledge.shared.diagrams import hierarchy_figure
from generator.knowledge.shared.vocabulary import Name, Worded
from generator.text import Language, Text
from generator.weights import marks_for
from generator.work import Work

TITLE = Text("Semantic networks and frames", "语义网络与框架")
NAMES = {
    "order": "order, 顺序",
    "value": "value, 值",
    "holders": "holders",
}
MAX_NODES = 30
MAX_STORY = 500
_MAX_ARCS_IN_FIGURE, _MAX_LEVELS_IN_FIGURE = 24, 4
# A drawn network has so many instances, and fills each of its slots at so many nodes.
_INSTANCES = 4
_OWNERS_OF_A_SLOT = 3

Style = Literal["network", "frames"]
Search = Literal["breadth-first", "depth-first"]
Parents = Annotated[
    tuple[Name, ...], Field(max_length=4), BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
]
Pair = Annotated[tuple[Name, ...], Field(min_length=2, max_length=2)]


class Node(Model):
    """An instance, whose classes are under `isa`, or a class, whose wider classes are under `ako` (a kind of)."""

    isa: Parents = ()
    ako: Parents = ()
    slots: dict[Name, Name] = Field(default_factory=dict, max_length=6)

    @property
    def parents(self) -> tuple[str, ...]:
        return self.isa or self.ako

    @property
    def link(self) -> str:
        """The label of the arcs to its parents."""
        return "ISA" if self.isa else "AKO"

    @model_validator(mode="after")
    def _check_instance_or_class(self) -> Self:
        if self.isa and self.ako:
            raise InputError(
                Text(
                    "an instance has 'isa' and a class has 'ako'; no node has both",
                    "实例用“isa”，类用“ako”，一个节点不能两者都有",
                )
            )
        return self


class Given(Worded):
    nodes: dict[Name, Node] = Field(min_length=2, max_length=MAX_NODES)
    queries: tuple[Pair, ...] = Field(min_length=1, max_length=8)
    """Each is a node and a slot, and asks for the value."""
    holders: Pair | None = None
    """A slot and a value. It asks for all the nodes that have that value."""
    search: Search = "breadth-first"
    style: Style = "network"
    story: TextField | None = None
    """A sentence that says what the network is about."""

    @property
    def slots(self) -> list[str]:
        return list(dict.fromkeys(slot for node in self.nodes.values() for slot in node.slots))

    @property
    def values(self) -> list[str]:
        return sorted({value for node in self.nodes.values() for value in node.slots.values()})

    @property
    def multiple(self) -> bool:
        """Whether there is multiple inheritance: some node has more than one parent."""
        return any(len(node.parents) > 1 for node in self.nodes.values())

    @property
    def can_be_drawn(self) -> bool:
        """Whether the network is a tree that fits the page."""
        arcs = sum(len(node.parents) + len(node.slots) for node in self.nodes.values())
        levels = max(len(self.lineage(name)) for name in self.nodes)
        return not self.multiple and arcs <= _MAX_ARCS_IN_FIGURE and levels <= _MAX_LEVELS_IN_FIGURE

    def lineage(self, name: str) -> list[str]:
        """Return the node and all the classes that it inherits from, in the order of the search."""
        explored, frontier = [], [name]
        while frontier:
            node = frontier.pop(0)
            if node not in explored:
                explored.append(node)
                parents = list(self.nodes[node].parents)
                frontier = frontier + parents if self.search == "breadth-first" else parents + frontier
        return explored

    @model_validator(mode="after")
    def _check_links_and_questions(self) -> Self:
        def check_known(what: str, name: str, known: Collection[str], *path: str | int) -> None:
            if name not in known:
                raise InputError(unknown(what, name, known), *path)

        for name, node in self.nodes.items():
            for parent in node.parents:
                check_known("node", parent, self.nodes, "nodes", name, node.link.lower())
        try:
            TopologicalSorter({name: node.parents for name, node in self.nodes.items()}).prepare()
        except CycleError as error:
            circle = " ← ".join(error.args[1])
            raise InputError(
                Text(f"the links run in a circle: {circle}", f"继承关系构成了环：{circle}"), "nodes"
            ) from None
        for index, (name, slot) in enumerate(self.queries):
            check_known("node", name, self.nodes, "queries", index)
            check_known("slot", slot, self.slots, "queries", index)
        if self.holders:
            slot, value = self.holders
            check_known("slot", slot, self.slots, "holders")
            check_known("value", value, self.values, "holders")
        if self.story and max(len(self.story.en), len(self.story.zh)) > MAX_STORY:
            raise InputError(
                Text(f"should have at most {MAX_STORY} characters", f"不能超过 {MAX_STORY} 个字符"), "story"
            )
        self.check_names(self.nodes, self.slots, self.values)
        return self


class Options(Model):
    depth: int = Field(
        2,
        ge=2,
        le=3,
        description="levels of classes above an instance, and values asked for",
        title="实例之上类的层数，也是所求属性值的个数",
    )
    multiple: bool = Field(
        False, description="whether some instances belong to a second class", title="是否有实例同时属于两个类"
    )
    search: Search = Field(
        "breadth-first",
        description="the order of search where a node has several parents",
        title="有多个父节点时的查找顺序",
    )
    style: Style = Field(
        "network",
        description="arcs or frames; a network with no second parents is drawn",
        title="network（语义网络）或 frames（框架）",
    )


LEVELS: dict[str, dict[str, object]] = {
    "easy": {},
    "medium": {"depth": 3, "style": "frames"},
    "hard": {"depth": 3, "style": "frames", "multiple": True},
}


def _random_hierarchy(
    rng: Random, theme: Mapping[str, Any], options: Options
) -> tuple[dict[str, Node], dict[str, str]]:
    """Draw the classes and instances, with no slots yet. Return them, and the Chinese for their names."""
    [root] = theme["root"]
    nodes = {root: Node()}
    chinese = theme["root"] | theme["second"] | theme["instances"]
    # The class of each instance. There are two branches, each with two instances.
    first_classes: list[str] = []
    for branch in theme["under"]:
        middle, *subclasses = branch
        chinese |= branch
        nodes[middle] = Node(ako=(root,))
        if options.depth == 3:
            nodes |= {name: Node(ako=(middle,)) for name in subclasses}
            first_classes += subclasses
        else:
            first_classes += [middle, middle]
    # With multiple inheritance, all instances but one belong to a second class too.
    second_classes: list[tuple[str, ...]] = [()] * _INSTANCES
    if options.multiple:
        role, wider_role = theme["second"]
        nodes |= {wider_role: Node(), role: Node(ako=(wider_role,))}
        second_classes[:-1] = [(role,)] * (_INSTANCES - 1)
    second_classes = rng.sample(second_classes, _INSTANCES)
    rng.shuffle(first_classes)
    for name, first, second in zip(theme["instances"], first_classes, second_classes, strict=True):
        nodes[name] = Node(isa=(first, *second))
    return nodes, chinese


def _owners_with_an_exception(rng: Random, network: Given) -> list[str]:
    """Choose the nodes that fill a slot, so that a few nodes inherit the first one's value and another overrides it."""
    lineages = [network.lineage(name) for name in network.nodes]
    holders_wanted = 2 if len(lineages) < 10 else 4
    for _ in range(200):
        owners = rng.sample(list(network.nodes), _OWNERS_OF_A_SLOT)
        # For the first owner and each node below it, the owner from which that node takes its value.
        sources = []
        for lineage in lineages:
            if owners[0] in lineage:
                sources.append(next(node for node in lineage if node in owners))
        if sources.count(owners[0]) == holders_wanted and len(set(sources)) > 1:
            return owners
    raise NotApplicable


def draw(rng: Random, options: Options) -> Given:
    theme = rng.choice(built_in_bank("knowledge/taxonomies")["themes"])
    nodes, chinese = _random_hierarchy(rng, theme, options)
    network = Given.model_construct(nodes=nodes, queries=(), search=options.search)
    bank = built_in_bank("knowledge/taxonomies")["slots"]
    *queried_slots, holders_slot = rng.sample(list(bank), options.depth + 1)
    parents_wanted = 2 if options.multiple else 1
    instances = [name for name, node in nodes.items() if len(node.isa) == parents_wanted]
    # Every version has its values at the same distances up the lineage, each but the farthest hiding another.
    nearest = options.depth - 1 if options.multiple else 1
    distances = rng.sample(range(nearest, nearest + options.depth), options.depth)
    queries = list(zip(rng.sample(instances, options.depth), queried_slots, strict=True))

    owners = {holders_slot: _owners_with_an_exception(rng, network)}
    for (name, slot), distance in zip(queries, distances, strict=True):
        lineage = network.lineage(name)
        decoys = rng.sample([other for other in nodes if other not in lineage], 2)
        owners[slot] = [*lineage[distance : distance + 2], *decoys][:_OWNERS_OF_A_SLOT]

    slots: dict[str, dict[str, str]] = {name: {} for name in nodes}
    for slot, entry in bank.items():
        if slot in owners:
            chinese |= {slot: entry["zh"], **entry["values"]}
            values = rng.sample(list(entry["values"]), _OWNERS_OF_A_SLOT)
            for owner, value in zip(owners[slot], values, strict=True):
                slots[owner][slot] = value
    names_used = list(nodes)
    for filled in slots.values():
        for slot, value in filled.items():
            names_used += [slot, value]
    first_owner = owners[holders_slot][0]
    return Given(
        nodes={name: node.but(slots=slots[name]) for name, node in nodes.items()},
        queries=tuple(queries),
        holders=(holders_slot, slots[first_owner][holders_slot]),
        search=options.search,
        style=options.style,
        story=Text(**theme["story"]),
        names={name: Text(name, chinese[name]) for name in names_used},
    )


def _look_up(given: Given, name: str, slot: str, lineage: list[str]) -> dict[str, Any]:
    """Find a node's value for a slot: the first that is met along its lineage.

    Return what a worked solution needs: the value and its `source` (both None if there is no value), the nodes that
    were `passed` on the way, and the values further up that are `hidden` by it.
    """
    found = [(node, given.nodes[node].slots[slot]) for node in lineage if slot in given.nodes[node].slots]
    source, value = found[0] if found else (None, None)
    passed = lineage[: lineage.index(source)] if source else lineage
    return {"node": name, "slot": slot, "passed": passed, "source": source, "value": value, "hidden": found[1:]}


def solve(given: Given, work: Work, lineage: Callable[[Given, str], list[str]] = Given.lineage) -> None:
    """Ask for the order of the search, each value, and the holders of a value. A mistake replaces the `lineage`."""
    first_node, _ = given.queries[0]
    order = given.words(lineage(given, first_node))
    # Whether the node itself heads the list is a matter of taste.
    orders = (order, order[1:]) if len(order) > 1 else (order,)
    marks = marks_for(len(order) - 1, about=3)
    work.part("order", Terms(orders, given.words(given.nodes), "sequence", free=1), marks, optional=not given.multiple)
    for number, (name, slot) in enumerate(given.queries, start=1):
        found = _look_up(given, name, slot, lineage(given, name))
        answer = given.words([found["value"]] if found["source"] else [])
        work.part(f"value{number}", Terms((answer,), given.words(given.values), "one"), marks=2)
        work.step("lookups", **found)
    if given.holders:
        slot, value = given.holders
        everyone = [_look_up(given, name, slot, lineage(given, name)) for name in given.nodes]
        holders = [found["node"] for found in everyone if found["value"] == value]
        work.part("holders", Terms((given.words(holders),), given.words(given.nodes)), marks=4)
        work.note(everyone=everyone, holders=holders)


def _lineage_with_descendants(given: Given, name: str) -> list[str]:
    descendants = [other for other in given.nodes if name in given.lineage(other)[1:]]
    return [name, *descendants, *given.lineage(name)[1:]]


def _with_first_parents_only(given: Given) -> dict[str, object]:
    return {"nodes": {name: node.but(isa=node.isa[:1], ako=node.ako[:1]) for name, node in given.nodes.items()}}


def _with_the_other_search(given: Given) -> dict[str, object]:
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
        title=Text("Exception ignored", "忽略了例外，用了默认值"),
    ),
    Mistake(
        "one-link-only",
        partial(solve, lineage=lambda given, name: [name, *given.nodes[name].parents]),
        Text(
            "The search stopped after one link. Inheritance goes on through every class above.",
            "只向上查了一层；继承具有传递性，应继续查找更上层的类。",
        ),
        title=Text("Stopped after one link", "只向上查了一层"),
    ),
    Mistake(
        "nothing-inherited",
        partial(solve, lineage=lambda given, name: [name]),
        Text(
            "Only values written at the node itself were counted. A node with no value of its own inherits one.",
            "只考虑了节点上直接写出的值；节点自己没有值时，要从上层继承。",
        ),
        title=Text("Nothing inherited", "漏了继承来的值"),
    ),
    Mistake(
        "inherited-upwards",
        partial(solve, lineage=_lineage_with_descendants),
        Text(
            "A class was given a value from below it. Values pass only down, to subclasses and instances.",
            "把下层节点的值给了上层的类；属性只能由类传给它的子类和实例。",
        ),
        title=Text("Value passed upwards", "继承的方向反了"),
    ),
    Mistake(
        "second-parent-ignored",
        misread(solve, _with_first_parents_only),
        Text("A node with several parents inherits from all of them.", "有多个父节点时，每个父节点的属性都可以继承。"),
        title=Text("Second parent ignored", "漏了第二个父节点"),
    ),
    Mistake(
        "other-search-order",
        misread(solve, _with_the_other_search),
        Text(
            "Breadth first looks at all the parents before any grandparent; depth first follows the first parent to "
            "the top. The problem asks for the other one.",
            "广度优先先查完所有父节点再查上一层，深度优先先沿第一个父节点查到顶；题目要求的是另一种。",
        ),
        title=Text("Breadth and depth first confused", "混淆了广度优先与深度优先"),
    ),
)


def _figure(language: Language, given: Given, steps: object) -> Figure:
    labels = {name: given.word(name)[language] for name in given.nodes}
    links, slots = [], []
    for name, node in given.nodes.items():
        links += [Edge(name, parent, node.link, directed=True, style="bold", label_at=0.33) for parent in node.parents]
        for slot, value in node.slots.items():
            # A value is drawn once for each slot that it fills.
            vertex = f"{name}:{slot}"
            labels[vertex] = given.word(value)[language]
            slots.append(Edge(name, vertex, given.word(slot)[language], directed=True, label_at=0.58))
    outline = "; ".join(f"({labels[arc.start]}, {arc.label}, {labels[arc.end]})" for arc in (*links, *slots))
    return hierarchy_figure(labels, links, slots, outline)


FIGURES = {"network-en": partial(_figure, "en"), "network-zh": partial(_figure, "zh")}
