"""The kind `knowledge-graph`: read triples from a text, find a shortest path, and list the triples that rules add.

Drawn problems are about a family (problem_banks/knowledge/family.yaml). Inference is in shared/graph_rules.py.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import combinations, islice
from random import Random
from typing import Annotated, Self

from pydantic import Field, model_validator

from generator.answers.selection import Terms
from generator.answers.triples import Triple, Triples, one_way
from generator.banks import built_in_bank, fill
from generator.errors import InputError, NotApplicable, unknown
from generator.fields import Model, TextField
from generator.figures import Figure
from generator.graph_figure import Edge
from generator.kind import Mistake
from generator.knowledge.shared.diagrams import ring_figure
from generator.knowledge.shared.graph_rules import (
    Binding,
    Inference,
    RuleField,
    all_different,
    infer,
    read_rule,
    shortest_paths,
)
from generator.knowledge.shared.vocabulary import Name, Worded
from generator.text import Language, Text
from generator.weights import marks_for
from generator.work import Work

TITLE = Text("Knowledge graph", "知识图谱")
NAMES = {
    "triples": "triple, 三元组",
    "path": "path, route, 路径",
    "inferred": "triple, inferred, 三元组, 推出",
}
MAX_TRIPLES = 30
MAX_INFERRED = 40
MAX_TEXT = 2000
_MAX_EDGES_IN_FIGURE, _MAX_NODES_IN_FIGURE = 10, 9


class Given(Worded):
    triples: tuple[Annotated[tuple[Name, ...], Field(min_length=3, max_length=3)], ...] = Field(
        min_length=1, max_length=MAX_TRIPLES
    )
    text: TextField | None = None
    symmetric: tuple[Name, ...] = Field((), max_length=MAX_TRIPLES)
    rules: tuple[RuleField, ...] = Field((), max_length=8)
    path: tuple[Name, ...] | None = Field(None, min_length=2, max_length=2)

    @property
    def graph(self) -> list[Triple]:
        return [(head, relation, tail) for head, relation, tail in self.triples]

    @property
    def entities(self) -> list[str]:
        return sorted({name for head, _, tail in self.triples for name in (head, tail)})

    @property
    def relations(self) -> list[str]:
        """The relations of the triples and of the rules."""
        in_rules = [atom for rule in self.rules for atom in (*rule.premises, rule.conclusion)]
        return sorted({relation for _, relation, _ in (*self.graph, *in_rules)})

    @property
    def can_be_drawn(self) -> bool:
        """Whether a figure would be legible: the graph is small, and has no loop and no two edges between one pair."""
        pairs = {frozenset((head, tail)) for head, _, tail in self.triples if head != tail}
        is_small = len(self.triples) <= _MAX_EDGES_IN_FIGURE and len(self.entities) <= _MAX_NODES_IN_FIGURE
        return is_small and len(pairs) == len(self.triples)

    def answer(self, members: Iterable[Triple], harmless: Iterable[Triple] = ()) -> Triples:
        """Return these triples as an answer. Adding `harmless` ones, true but not asked for, costs no marks."""
        entities = {name: self.word(name) for name in self.entities}
        relations = {name: self.word(name) for name in self.relations}
        return Triples(tuple(members), entities, relations, frozenset(self.symmetric), tuple(harmless))

    @model_validator(mode="after")
    def _check_can_be_asked(self) -> Self:
        if not (self.text or self.rules or self.path):
            raise InputError(
                Text("nothing is asked: add a 'text', a 'path' or 'rules'", "题目没有设问；请加上“text”“path”或“rules”")
            )
        if self.text and not all(0 < len(text.strip()) <= MAX_TEXT for text in (self.text.en, self.text.zh)):
            raise InputError(
                Text(f"should have 1 to {MAX_TEXT} characters", f"长度应为 1 至 {MAX_TEXT} 个字符"), "text"
            )
        if in_both_roles := set(self.entities) & set(self.relations):
            cause = Text(
                f"'{min(in_both_roles)}' is both an entity and a relation; a triple is [head, relation, tail]",
                f"“{min(in_both_roles)}”既是实体又是关系；三元组应写成 [头实体, 关系, 尾实体]",
            )
            raise InputError(cause, "triples")
        self.check_names([*self.entities, *self.relations])
        triples = [one_way(triple, self.symmetric) for triple in self.graph]
        for index, triple in enumerate(triples):
            if triple in triples[:index]:
                raise InputError(Text("this triple is listed already", "这个三元组重复了"), "triples", index)
        for name in self.symmetric:
            if name not in self.relations:
                raise InputError(unknown("relation", name, self.relations), "symmetric")
        for name in self.path or ():
            if name not in self.entities:
                raise InputError(unknown("entity", name, self.entities), "path")
        if self.path and (self.path[0] == self.path[1] or not shortest_paths(self.graph, *self.path)):
            raise InputError(
                Text("should be two different entities that the triples connect", "应为两个不同的实体，且在图谱中连通"),
                "path",
            )
        if len(_apply_rules(self, self.graph)) > MAX_INFERRED:
            raise InputError(
                Text(
                    f"they add more than {MAX_INFERRED} triples, too many to work by hand",
                    f"这些规则推出的三元组超过 {MAX_INFERRED} 个，不适合手算",
                ),
                "rules",
            )
        return self


class Options(Model):
    people: int = Field(
        5, ge=5, le=8, description="entities in the family; the text states one triple fewer", title="家庭中的人数"
    )
    rules: int = Field(
        2,
        ge=2,
        le=4,
        description="rules of inference, which add one triple more than their number",
        title="推理规则的条数",
    )
    text: bool = Field(
        True,
        description="whether the triples are to be read from a text; otherwise they are given",
        title="是否从文字中抽取三元组；否则直接给出",
    )


LEVELS: dict[str, dict[str, object]] = {
    "easy": {},
    "medium": {"people": 7, "rules": 3},
    "hard": {"people": 8, "rules": 4},
}


def _random_family(rng: Random, size: int) -> tuple[dict[str, str], list[Triple]]:
    """Draw a couple with children, one of whom has a family too if there are over five people.

    Return the sex of each person, as "men" or "women", and every triple that is true of them.
    """
    bank = built_in_bank("knowledge/family")
    unused_names: dict[str, list[str]] = {sex: rng.sample(list(bank[sex]), size) for sex in ("men", "women")}
    sexes: dict[str, str] = {}
    truths: list[Triple] = []

    def new_person(sex: str) -> str:
        name = unused_names[sex].pop()
        sexes[name] = sex
        return name

    def add_household(father: str, mother: str, child_count: int) -> str:
        """Give a couple children, and return one of the children."""
        children = [new_person(rng.choice(("men", "women"))) for _ in range(child_count)]
        truths.append((father, "Couple", mother))
        for child in children:
            truths.extend([(father, "Father", child), (mother, "Mother", child)])
        truths.extend((elder, "Sibling", younger) for elder, younger in combinations(children, 2))
        return rng.choice(children)

    child_count = 3 if size == 5 else rng.randint(2, size - 4)
    child = add_household(new_person("men"), new_person("women"), child_count)
    if size > 5:
        father, mother = (child, new_person("women")) if sexes[child] == "men" else (new_person("men"), child)
        # The rest, after the first couple, their children and this spouse, are grandchildren.
        add_household(father, mother, size - 3 - child_count)
    return sexes, truths


def _spanning_tree(rng: Random, truths: list[Triple]) -> list[Triple]:
    """Choose at random just enough triples to connect everyone, as Kruskal's algorithm does."""
    tree: list[Triple] = []
    component_of = {name: {name} for head, _, tail in truths for name in (head, tail)}
    for head, relation, tail in rng.sample(truths, len(truths)):
        if tail not in component_of[head]:
            tree.append((head, relation, tail))
            merged = component_of[head] | component_of[tail]
            component_of |= dict.fromkeys(merged, merged)
    return tree


def draw(rng: Random, options: Options) -> Given:
    bank = built_in_bank("knowledge/family")
    sexes, truths = _random_family(rng, options.people)
    triples = _spanning_tree(rng, truths)
    rules = [read_rule(rule) for rule in rng.sample(bank["rules"], options.rules)]
    inferences = list(infer(triples, rules, bank["symmetric"]))
    # Every version adds as many triples, needs a second round, and leaves at most one rule idle.
    rules_used = {step.rule for step in inferences}
    if len(inferences) != len(rules) + 1 or inferences[-1].round != 2 or len(rules_used) < max(2, len(rules) - 1):
        raise NotApplicable

    people_on_path = 4 if options.people < 7 else 5
    ends = [pair for pair in combinations(sexes, 2) if len(shortest_paths(triples, *pair)[0]) == people_on_path]
    in_rules = [atom for rule in rules for atom in (*rule.premises, rule.conclusion)]
    relations_used = {relation for _, relation, _ in (*triples, *in_rules)}
    if not ends or len(relations_used) < len(bank["relations"]):
        raise NotApplicable

    chinese = bank["relations"] | {name: bank[sex][name] for name, sex in sexes.items()}
    names = {name: Text(name, zh) for name, zh in chinese.items()}
    sentences = []
    for head, relation, tail in triples:
        pattern = Text(**rng.choice(bank["sentences"][relation][sexes[head]]))
        sentences.append(fill(pattern, {"a": names[head], "b": names[tail]}))
    text = Text(" ".join(sentence.en for sentence in sentences), "".join(sentence.zh for sentence in sentences))
    return Given(
        triples=tuple(triples),
        text=text if options.text else None,
        symmetric=bank["symmetric"],
        rules=tuple(rules),
        path=tuple(rng.sample(rng.choice(ends), 2)),
        names=names,
    )


def _apply_rules(
    given: Given, graph: Iterable[Triple], allows: Callable[[Binding], bool] = all_different
) -> list[Inference]:
    """Return what the problem's rules add to a graph, stopping just past the limit."""
    return list(islice(infer(list(graph), given.rules, given.symmetric, allows), MAX_INFERRED + 1))


def solve(
    given: Given,
    work: Work,
    read: Callable[[Triple], Triple] = lambda triple: triple,
    reason: Callable[[Given, Iterable[Triple]], Iterable[Inference]] = _apply_rules,
) -> None:
    """Ask for the triples, the path and the inferences. A mistake replaces the step `read` or `reason`."""
    graph = stated = tuple(map(read, given.graph))
    if given.text:
        implied = (step.triple for step in _apply_rules(given, stated))
        graph = work.part("triples", given.answer(stated, implied), marks=marks_for(len(stated), about=5)).members
    # A student's own graph may have no path or no consequence. Those parts are then marked by the key alone.
    paths = shortest_paths(graph, *given.path) if given.path else []
    if paths:
        either_way = [*paths, *(path[::-1] for path in paths)]
        work.part(
            "path",
            Terms(tuple(map(given.words, either_way)), given.words(given.entities), "sequence", free=1, follows=True),
            marks=marks_for(len(paths[0]) - 1, about=2),
        )
        work.note(paths=paths)
    inferences = list(reason(given, graph))
    if given.rules and (inferences or graph == stated):
        work.part(
            "inferred",
            given.answer((step.triple for step in inferences), graph),
            marks=marks_for(len(inferences), about=4),
        )
    work.note(inferences=inferences)


def _apply_each_rule_once(given: Given, graph: Iterable[Triple]) -> Iterator[Inference]:
    known = list(graph)
    for rule in given.rules:
        first = next(infer(known, [rule], given.symmetric), None)
        if first:
            known.append(first.triple)
            yield first


def _apply_rules_without_symmetry(given: Given, graph: Iterable[Triple]) -> list[Inference]:
    """Match symmetric relations only as they are written, but take no stated triple's mirror image for a new one."""
    stated = list(graph)
    known = {one_way(triple, given.symmetric) for triple in stated}
    inferences = _apply_rules(given.but(symmetric=()), stated)
    return [step for step in inferences if one_way(step.triple, given.symmetric) not in known]


MISTAKES = (
    Mistake(
        "direction-reversed",
        partial(solve, read=lambda triple: triple[::-1]),
        Text(
            "Head and tail are swapped. A relation has a direction: (x, R, y) says that x is the R of y.",
            "头实体和尾实体写反了。关系是有方向的：(x, R, y) 表示 x 是 y 的 R。",
        ),
        title=Text("Head and tail swapped", "头、尾实体写反了"),
    ),
    Mistake(
        "one-round-only",
        partial(solve, reason=lambda given, graph: [step for step in _apply_rules(given, graph) if step.round == 1]),
        Text(
            "The rules were applied to the first triples only. A new triple can be a premise too.",
            "只对原有的三元组使用了规则；新推出的三元组也可以作为前提。",
        ),
        title=Text("Stopped after one round", "只推理了一轮"),
    ),
    Mistake(
        "symmetry-unused",
        partial(solve, reason=_apply_rules_without_symmetry),
        Text(
            "A symmetric relation was matched only as it is written, but it holds both ways round.",
            "对称关系只按书写的方向作了匹配，而它在两个方向上都成立。",
        ),
        title=Text("Symmetric relation used one way only", "对称关系只用了一个方向"),
    ),
    Mistake(
        "rule-used-once",
        partial(solve, reason=_apply_each_rule_once),
        Text(
            "Each rule was used at most once. Use it for every way in which its premises match.",
            "每条规则至多只用了一次；前提的每一种匹配都要用上。",
        ),
        title=Text("Each rule used only once", "每条规则只用了一次"),
    ),
    Mistake(
        "related-to-itself",
        partial(solve, reason=partial(_apply_rules, allows=lambda binding: True)),
        Text(
            "Two variables of a rule were given the same entity, but here they stand for different ones.",
            "规则中的两个变量取了同一个实体；本题规定不同的变量代表不同的实体。",
        ),
        title=Text("Two variables given one entity", "两个变量取了同一个实体"),
    ),
)


def _figure(language: Language, given: Given, steps: object) -> Figure:
    edges = [
        Edge(head, tail, given.word(relation)[language], directed=relation not in given.symmetric)
        for head, relation, tail in given.graph
    ]
    labels = {name: given.word(name)[language] for name in given.entities}
    return ring_figure(edges, labels, given.answer(given.graph).key(language))


FIGURES = {"graph-en": partial(_figure, "en"), "graph-zh": partial(_figure, "zh")}
