"""A knowledge graph: triples from a text, a shortest path, and the triples that rules add."""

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
from generator.knowledge.shared.graph_rules import Inference, RuleField, infer, read_rule, shortest_paths
from generator.knowledge.shared.vocabulary import Name, Worded
from generator.text import Language, Text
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
        return sorted({name for triple in self.triples for name in triple[::2]})

    @property
    def relations(self) -> list[str]:
        in_rules = [atom for rule in self.rules for atom in (*rule.premises, rule.conclusion)]
        return sorted({relation for _, relation, _ in (*self.graph, *in_rules)})

    @property
    def can_be_drawn(self) -> bool:
        """Whether the labels of the edges can be told apart."""
        pairs = {frozenset(triple[::2]) for triple in self.triples if triple[0] != triple[2]}
        return len(pairs) == len(self.triples) <= 10 and len(self.entities) <= 9

    def answer(self, members: Iterable[Triple], harmless: Iterable[Triple] = ()) -> Triples:
        entities, relations = ({name: self.word(name) for name in names} for names in (self.entities, self.relations))
        return Triples(tuple(members), entities, relations, frozenset(self.symmetric), tuple(harmless))

    @model_validator(mode="after")
    def _can_be_asked(self) -> Self:
        if not (self.text or self.rules or self.path):
            raise InputError("nothing is asked: add a 'text', a 'path' or 'rules'")
        if self.text and not all(0 < len(text.strip()) <= MAX_TEXT for text in (self.text.en, self.text.zh)):
            raise InputError(f"should have 1 to {MAX_TEXT} characters", "text")
        for name in sorted(set(self.entities) & set(self.relations)):
            raise InputError(
                f"'{name}' is both an entity and a relation; a triple is [head, relation, tail]", "triples"
            )
        self.check_names([*self.entities, *self.relations])
        forms = [one_way(triple, self.symmetric) for triple in self.graph]
        for index, form in enumerate(forms):
            if form in forms[:index]:
                raise InputError("this triple is listed already", "triples", index)
        for name in self.symmetric:
            if name not in self.relations:
                raise InputError(unknown("relation", name, self.relations), "symmetric")
        for name in self.path or ():
            if name not in self.entities:
                raise InputError(unknown("entity", name, self.entities), "path")
        if self.path and (self.path[0] == self.path[1] or not shortest_paths(self.graph, *self.path)):
            raise InputError("should be two different entities that the triples connect", "path")
        if len(_inferences(self, self.graph)) > MAX_INFERRED:
            raise InputError(f"they add more than {MAX_INFERRED} triples, too many to work by hand", "rules")
        return self


class Options(Model):
    people: int = Field(5, ge=5, le=8, description="entities in the family; the text states one triple fewer")
    rules: int = Field(2, ge=2, le=4, description="rules of inference, which add one triple more than their number")
    text: bool = Field(True, description="whether the triples are to be read from a text; otherwise they are given")


LEVELS: dict[str, dict[str, object]] = {
    "easy": {},
    "medium": {"people": 7, "rules": 3},
    "hard": {"people": 8, "rules": 4},
}


def _family(rng: Random, size: int) -> tuple[dict[str, str], list[Triple]]:
    """Everyone's sex, and all that is true of them: a couple with children, one of whom may have a family too."""
    bank = built_in_bank("knowledge/family")
    unused: dict[str, list[str]] = {sex: rng.sample(list(bank[sex]), size) for sex in ("men", "women")}
    sexes: dict[str, str] = {}
    truths: list[Triple] = []

    def person(sex: str = "") -> str:
        sex = sex or rng.choice(list(unused))
        sexes[name := unused[sex].pop()] = sex
        return name

    def household(father: str, mother: str, count: int) -> str:
        children = [person() for _ in range(count)]
        truths.append((father, "Couple", mother))
        truths.extend(t for child in children for t in ((father, "Father", child), (mother, "Mother", child)))
        truths.extend((elder, "Sibling", younger) for elder, younger in combinations(children, 2))
        return rng.choice(children)

    children = 3 if size == 5 else rng.randint(2, size - 4)
    heir = household(person("men"), person("women"), children)
    if size > 5:
        parents = (heir, person("women")) if sexes[heir] == "men" else (person("men"), heir)
        household(*parents, size - 3 - children)
    return sexes, truths


def _spanning_tree(rng: Random, truths: list[Triple]) -> list[Triple]:
    tree: list[Triple] = []
    joined = {name: {name} for triple in truths for name in triple[::2]}
    for head, relation, tail in rng.sample(truths, len(truths)):
        if tail not in joined[head]:
            tree.append((head, relation, tail))
            joined |= dict.fromkeys(group := joined[head] | joined[tail], group)
    return tree


def draw(rng: Random, options: Options) -> Given:
    bank = built_in_bank("knowledge/family")
    sexes, truths = _family(rng, options.people)
    triples, rules = _spanning_tree(rng, truths), [read_rule(rule) for rule in rng.sample(bank["rules"], options.rules)]
    new = list(infer(triples, rules, bank["symmetric"]))
    # Every version needs a second round, and leaves at most one rule idle.
    if len(new) != len(rules) + 1 or new[-1].round != 2 or len({step.rule for step in new}) < max(2, len(rules) - 1):
        raise NotApplicable
    length = 3 if options.people < 7 else 4
    ends = [pair for pair in combinations(sexes, 2) if len(shortest_paths(triples, *pair)[0]) == length + 1]
    used = {atom[1] for rule in rules for atom in (*rule.premises, rule.conclusion)} | {t[1] for t in triples}
    if not ends or len(used) < len(bank["relations"]):
        raise NotApplicable
    chinese = bank["relations"] | {name: bank[sex][name] for name, sex in sexes.items()}
    names = {name: Text(name, zh) for name, zh in chinese.items()}
    said = [
        fill(Text(**rng.choice(bank["sentences"][relation][sexes[a]])), {"a": names[a], "b": names[b]})
        for a, relation, b in triples
    ]
    return Given(
        triples=tuple(triples),
        text=Text(" ".join(text.en for text in said), "".join(text.zh for text in said)) if options.text else None,
        symmetric=bank["symmetric"],
        rules=tuple(rules),
        path=tuple(rng.sample(rng.choice(ends), 2)),
        names=names,
    )


def _inferences(given: Given, graph: Iterable[Triple], distinct: bool = True) -> list[Inference]:
    return list(islice(infer(list(graph), given.rules, given.symmetric, distinct), MAX_INFERRED + 1))


def solve(
    given: Given,
    work: Work,
    read: Callable[[Triple], Triple] = lambda triple: triple,
    reason: Callable[[Given, Iterable[Triple]], Iterable[Inference]] = _inferences,
) -> None:
    graph = stated = tuple(map(read, given.graph))
    if given.text:
        implied = (step.triple for step in _inferences(given, stated))
        graph = work.part("triples", given.answer(stated, implied), marks=4).members
    # A student's own graph may have no path or no consequence; she is then marked by the key alone.
    if given.path and (paths := shortest_paths(graph, *given.path)):
        either_way = [*paths, *(path[::-1] for path in paths)]
        work.part(
            "path",
            Terms(tuple(map(given.words, either_way)), given.words(given.entities), "sequence", free=1, follows=True),
        )
        work.note(paths=paths)
    inferences = list(reason(given, graph))
    if given.rules and (inferences or graph == stated):
        work.part("inferred", given.answer((step.triple for step in inferences), graph), marks=5)
    work.note(inferences=inferences)


def _once_a_rule(given: Given, graph: Iterable[Triple]) -> Iterator[Inference]:
    known = list(graph)
    for rule in given.rules:
        for step in islice(infer(known, [rule], given.symmetric), 1):
            known.append(step.triple)
            yield step


def _symmetry_unused(given: Given, graph: Iterable[Triple]) -> Iterator[Inference]:
    stated = list(graph)
    known = given.answer(()).as_set(stated)
    return (
        step
        for step in _inferences(given.but(symmetric=()), stated)
        if one_way(step.triple, given.symmetric) not in known
    )


MISTAKES = (
    Mistake(
        "direction-reversed",
        partial(solve, read=lambda triple: triple[::-1]),
        Text(
            "Head and tail are swapped. A relation has a direction: (x, R, y) says that x is the R of y.",
            "头实体和尾实体写反了。关系是有方向的：(x, R, y) 表示 x 是 y 的 R。",
        ),
    ),
    Mistake(
        "one-round-only",
        partial(solve, reason=lambda given, graph: [step for step in _inferences(given, graph) if step.round == 1]),
        Text(
            "The rules were applied to the first triples only. A new triple can be a premise too.",
            "只对原有的三元组使用了规则；新推出的三元组也可以作为前提。",
        ),
    ),
    Mistake(
        "symmetry-unused",
        partial(solve, reason=_symmetry_unused),
        Text(
            "A symmetric relation was matched only as it is written, but it holds both ways round.",
            "对称关系只按书写的方向作了匹配，而它在两个方向上都成立。",
        ),
    ),
    Mistake(
        "rule-used-once",
        partial(solve, reason=_once_a_rule),
        Text(
            "Each rule was used at most once. Use it for every way in which its premises match.",
            "每条规则至多只用了一次；前提的每一种匹配都要用上。",
        ),
    ),
    Mistake(
        "related-to-itself",
        partial(solve, reason=partial(_inferences, distinct=False)),
        Text(
            "Two variables of a rule were given the same entity, but here they stand for different ones.",
            "规则中的两个变量取了同一个实体；本题规定不同的变量代表不同的实体。",
        ),
    ),
)


def _figure(language: Language, given: Given, steps: object) -> Figure:
    edges = [Edge(a, b, given.word(name)[language], name not in given.symmetric) for a, name, b in given.graph]
    return ring_figure(edges, lambda name: given.word(name)[language], given.answer(given.graph).key(language))


FIGURES = {"graph-en": partial(_figure, "en"), "graph-zh": partial(_figure, "zh")}
