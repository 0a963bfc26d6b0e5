"""A production system: forward chaining, backward chaining, and certainty factors."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import partial
from itertools import accumulate
from random import Random
from typing import Annotated, Any, Literal, Self

from pydantic import Field, PlainSerializer, PlainValidator, model_validator

from generator.answers.selection import Terms
from generator.errors import InputError, NotApplicable, unknown
from generator.fields import Decimals, Model, write_number
from generator.kind import Mistake, Solver, misread
from generator.knowledge.shared.certainty import Opposite, certainty, combine, conclusions_in_order, propagate
from generator.knowledge.shared.chaining import BackwardChain, Strategy, forward_chain
from generator.knowledge.shared.productions import Rule, RuleField, joined, names_in, read_certainty, rewritten
from generator.knowledge.shared.vocabulary import Name
from generator.real import Real
from generator.text import Text
from generator.work import Work

TITLE = Text("Production rules", "产生式推理")
NAMES = {
    "conflict": "conflict set, 冲突集",
    "fired": "fired, fire, 触发",
    "tried": "tried",
    "proof": "proof, proved, 证明",
    "each": "CF, certainty, 可信度",
    "cf": "CF, certainty, combined, 可信度, 合成",
}
MAX_RULES = 20
MAX_FACTS = 30
# Letters that look like digits or like a rule's name are left out.
_LETTERS = "ABCDEFGHJKLMNPQSTUVW"

Method = Literal["forward", "backward", "certainty"]
Certainty = Annotated[Real, PlainValidator(read_certainty), PlainSerializer(write_number)]


class Given(Model):
    rules: tuple[RuleField, ...] = Field(min_length=1, max_length=MAX_RULES)
    method: Method = "forward"
    facts: tuple[Name, ...] = Field((), max_length=MAX_FACTS)
    goal: Name | None = None
    conflict: Strategy = "first"
    evidence: dict[Name, Certainty] = Field(default_factory=dict, max_length=MAX_FACTS)
    opposite: Opposite = "scaled"
    decimals: Decimals = 3

    @model_validator(mode="before")
    @classmethod
    def _evidence_tells_the_method(cls, data: Any) -> Any:
        return {"method": "certainty", **data} if isinstance(data, dict) and data.get("evidence") else data

    @property
    def numbered(self) -> dict[int, Rule]:
        return dict(enumerate(self.rules, start=1))

    @property
    def conclusions(self) -> list[tuple[str, list[int]]]:
        """Each with the numbers of its rules."""
        order = conclusions_in_order(self.rules)
        return [(name, [n for n, rule in self.numbered.items() if rule.conclusion == name]) for name in order]

    @property
    def starts_from_evidence(self) -> bool:
        return any(rule.conclusion in self.evidence for rule in self.rules)

    @model_validator(mode="after")
    def _fits_the_method(self) -> Self:
        uncertain = self.method == "certainty"
        for name in ("facts", "goal") if uncertain else ("evidence",):
            if getattr(self, name):
                raise InputError("chaining takes 'facts' and a 'goal'; the method 'certainty' takes 'evidence'", name)
        for index, rule in enumerate(self.rules):
            if (rule.cf is None) == uncertain:
                cause = "needs a certainty factor, such as (0.8)" if uncertain else "has a certainty factor"
                raise InputError(f"{cause}, as the method is '{self.method}'", "rules", index)
        (self._check_evidence if uncertain else self._check_facts)()
        return self

    def _check_evidence(self) -> None:
        concluded = conclusions_in_order(self.rules)
        for index, rule in enumerate(self.rules):
            for name in names_in(rule.condition):
                if name not in self.evidence and name not in concluded:
                    raise InputError(f"'{name}' is not in 'evidence', and no rule concludes it", "rules", index)
        try:
            _certainty(self, Work(self.decimals))
        except ZeroDivisionError:
            raise InputError("certainty factors of 1 and -1 for one conclusion cannot be combined", "rules") from None

    def _check_facts(self) -> None:
        concluded = [rule.conclusion for rule in self.rules]
        if not self.facts or len(set(self.facts)) < len(self.facts):
            raise InputError("should list at least one fact, and none twice", "facts")
        if self.goal in self.facts:
            raise InputError("is a fact already, which leaves nothing to work out", "goal")
        if self.goal is not None and self.goal not in concluded:
            raise InputError(unknown("conclusion", self.goal, concluded), "goal")
        if self.method == "backward" and self.goal is None:
            raise InputError("backward chaining needs a 'goal'")
        if self.method == "backward" and self.conflict == "recent":
            raise InputError("'recent' ranks rules by the facts they match, so it is for forward chaining", "conflict")


class Options(Model):
    method: Method = Field("forward", description="forward or backward chaining, or certainty factors")
    conflict: Strategy = Field("first", description="which of several rules goes first, in chaining")
    steps: int = Field(5, ge=4, le=7, description="rules fired or tried, in chaining; there are three more in all")
    opposite: Opposite = Field("scaled", description="how certainty factors of opposite signs combine")
    decimals: Decimals = 3


LEVELS: dict[str, dict[str, object]] = {
    "easy": {},
    "medium": {"method": "backward", "steps": 6},
    "hard": {"method": "certainty"},
}


def _draw_chaining(rng: Random, options: Options) -> Given:
    """A rule's conditions stand later in `letters` than its conclusion, so no argument is circular."""
    forward = options.method == "forward"
    inner = options.steps + 1 if forward else options.steps - 1
    letters = rng.sample(_LETTERS, inner + 5)
    facts, unfounded = letters[inner:-1], letters[-1]
    rules: list[Rule] = []
    for place in [*range(inner), 0, *rng.sample(range(1, inner), options.steps + 2 - inner)]:
        subgoals = letters[place + 1 : inner][:3]
        names = rng.sample(subgoals, min(len(subgoals), rng.choice([0, 1, 1] if place else [1, 2])))
        names += [unfounded] * (rng.random() < (0.1 if forward else 0.25))
        names += rng.sample(facts, max(0, rng.choice([1, 2, 2, 2, 3]) - len(names)))
        condition = joined("AND", *rng.sample(names, len(names)))
        rules.append(Rule(condition=condition, conclusion=letters[place]))
    if len({(frozenset(names_in(rule.condition)), rule.conclusion) for rule in rules}) < len(rules):
        raise NotApplicable
    rng.shuffle(rules)
    return Given(
        rules=tuple(rules),
        method=options.method,
        facts=tuple(sorted(facts)),
        goal=letters[0],
        conflict=options.conflict,
    )


def _draw_certainty(rng: Random, options: Options) -> Given:
    """Two intermediate conclusions, then four rules for H: two for it, one against, and one on doubted evidence."""

    def tenths(low: int, high: int) -> Real:
        return Real(Fraction(rng.randint(low, high), 10))

    e = [f"E{number}" for number in range(1, 9)]
    outer, inner = rng.sample(["AND", "OR"], 2)
    against, doubted = rng.sample(e[6:], 2)
    last = [("A", tenths(5, 9)), (joined("AND", "B", e[5]), tenths(5, 9))]
    last += [(against, tenths(-7, -3)), (doubted, tenths(3, 9))]
    rules = [
        Rule(condition=joined(outer, e[0], joined(inner, e[1], e[2])), conclusion="A", cf=tenths(5, 9)),
        Rule(condition=joined("OR", e[3], e[4]), conclusion="B", cf=tenths(5, 9)),
        *(Rule(condition=condition, conclusion="H", cf=cf) for condition, cf in rng.sample(last, 4)),
    ]
    values = rng.sample(range(3, 10), 3) + rng.sample(range(3, 10), 5)
    evidence = {name: Real(Fraction(-n if name == doubted else n, 10)) for name, n in zip(e, values, strict=True)}
    return Given(rules=tuple(rules), evidence=evidence, opposite=options.opposite, decimals=options.decimals)


def draw(rng: Random, options: Options) -> Given:
    if options.method == "certainty":
        return _draw_certainty(rng, options)
    if options.method == "backward" and options.conflict == "recent":
        raise InputError("'recent' is for forward chaining only", "options", "conflict")
    return _draw_chaining(rng, options)


def _rule_names(given: Given, numbers: Iterable[int], form: Literal["set", "sequence"]) -> Terms:
    names = {number: Text(f"r{number}", f"r{number}") for number in given.numbered}
    return Terms((tuple(names[number] for number in numbers),), tuple(names.values()), form)


def _forward(given: Given, work: Work, stops_at_goal: bool = True, read_on: bool = False) -> None:
    goal = given.goal if stops_at_goal else None
    cycles = list(forward_chain(given.numbered, given.facts, goal, given.conflict, read_on))
    work.part("conflict", _rule_names(given, cycles[0].conflict_set if cycles else (), "set"))
    work.part("fired", _rule_names(given, (cycle.fired for cycle in cycles), "sequence"), marks=4)
    work.note(cycles=cycles, reached=any(given.numbered[cycle.fired].conclusion == goal for cycle in cycles))


def _backward(given: Given, work: Work, lists_failures: bool = True, **habits: Any) -> None:
    search = BackwardChain(given.numbered, dict.fromkeys(given.facts, frozenset()), given.conflict, **habits)
    proof = sorted(search.prove(given.goal or "") or ())
    tried = [step.rule for step in search.steps if step.outcome == "try" and (lists_failures or step.rule in proof)]
    work.part("tried", _rule_names(given, tried, "sequence"), marks=4)
    work.part("proof", _rule_names(given, proof, "set"), marks=2)
    work.note(trace=search.steps, tried=tried, proof=proof)


def _certainty(
    given: Given,
    work: Work,
    propagate: Callable[[Real, Real], Real] = propagate,
    combine: Callable[[Real, Real, Opposite], Real] = combine,
) -> None:
    cf = dict(given.evidence)
    for place, (name, numbers) in enumerate(given.conclusions, start=1):
        rules = [given.numbered[number] for number in numbers]
        each = tuple(propagate(rule.cf or Real(0), certainty(rule.condition, cf)) for rule in rules)
        if len(rules) > 1:
            each = work.part(f"each{place}", each, marks=len(rules), within=(-1, 1))
        # A conclusion that the evidence lists starts from that factor, as if one more rule gave it.
        factors = (given.evidence[name], *each) if name in given.evidence else each
        running = list(accumulate(factors, lambda a, b: combine(a, b, given.opposite)))
        cf[name] = work.part(f"cf{place}", running[-1], marks=max(1, len(rules) - 1), within=(-1, 1))
        work.step("conclusions", name=name, numbers=numbers, each=each, factors=factors, running=running, cf=cf)


_SOLVERS: dict[Method, Callable[..., None]] = {"forward": _forward, "backward": _backward, "certainty": _certainty}


def solve(given: Given, work: Work) -> None:
    _SOLVERS[given.method](given, work)


def worth_asking(given: Given, work: Work) -> bool:
    steps = work.steps
    if given.method == "certainty":
        # A small divisor would magnify a student's rounding.
        last = steps["conclusions"][-1]
        return bool(10 * abs(last["running"][-1]) >= 1 and 2 * min(last["each"]) >= -1)
    length = len(given.rules) - 3
    if given.method == "backward":
        tried = steps["tried"]
        return len(tried) == len(set(tried)) == length and len(steps["proof"]) == length // 2
    cycles = steps["cycles"]
    fired = [cycle.fired for cycle in cycles]
    in_order = fired in (sorted(fired), sorted(fired, reverse=True))
    return steps["reached"] and len(fired) == length and len(cycles[0].conflict_set) == 3 and not in_order


def _in(method: Method, **habits: object) -> Solver:
    def solve_wrongly(given: Given, work: Work) -> None:
        if given.method != method:
            raise NotApplicable
        _SOLVERS[method](given, work, **habits)

    return solve_wrongly


def _misjoined(uncertain: bool, operators: dict[str, str], given: Given) -> dict[str, object]:
    if (given.method == "certainty") != uncertain:
        raise NotApplicable
    return {"rules": tuple(rule.but(condition=rewritten(rule.condition, operators)) for rule in given.rules)}


MISTAKES = (
    Mistake(
        "priority-ignored",
        misread(solve, lambda given: {"conflict": "first"}),
        Text(
            "The rules were taken in the order of their numbers, but the problem sets another priority.",
            "按编号顺序选用了规则，而题目规定了另一种优先次序。",
        ),
    ),
    Mistake(
        "matching-not-restarted",
        _in("forward", read_on=True),
        Text(
            "After a rule fired you read on down the list. Match all the rules again: a new fact can enable an "
            "earlier one.",
            "执行一条规则后直接往下找了。每一轮都要重新匹配全部规则：新事实可能使前面的规则变得可用。",
        ),
    ),
    Mistake(
        "past-the-goal",
        _in("forward", stops_at_goal=False),
        Text("Chaining stops as soon as the goal is in the database.", "目标一进入综合数据库，推理就应停止。"),
    ),
    Mistake(
        "and-as-or",
        misread(solve, partial(_misjoined, False, {"AND": "OR"})),
        Text(
            "A rule was used when one of its conditions held, but AND needs them all.",
            "只满足一个条件就使用了规则；用 AND 连接的条件必须全部满足。",
        ),
    ),
    Mistake(
        "failed-rules-left-out",
        _in("backward", lists_failures=False),
        Text(
            "Only the rules of the proof are listed. A rule that was tried and led nowhere counts too.",
            "只列出了证明中用到的规则；尝试过但没有用上的规则也要列出。",
        ),
    ),
    Mistake(
        "no-backtracking",
        _in("backward", backtracks=False),
        Text(
            "A goal was given up when its first rule failed. Go back and try its next rule.",
            "第一条规则失败后就放弃了该目标；应当回溯，尝试它的下一条规则。",
        ),
    ),
    Mistake(
        "on-after-failure",
        _in("backward", stops_at_failure=False),
        Text(
            "Once one condition of an AND fails, the rule fails: its other conditions are not pursued.",
            "AND 连接的条件中有一个失败，规则即告失败，不必再证其余条件。",
        ),
    ),
    Mistake(
        "min-and-max-swapped",
        misread(solve, partial(_misjoined, True, {"AND": "OR", "OR": "AND"})),
        Text("AND takes the least certainty and OR the greatest.", "合取（AND）取最小值，析取（OR）取最大值。"),
    ),
    Mistake(
        "strength-left-out",
        _in("certainty", propagate=lambda strength, evidence: propagate(Real(1), evidence)),
        Text(
            "The certainty of the condition must be multiplied by the rule's own factor.",
            "前提的可信度还要乘以规则本身的可信度因子。",
        ),
    ),
    Mistake(
        "negative-evidence-used",
        _in("certainty", propagate=lambda strength, evidence: strength * evidence),
        Text(
            "A condition with negative certainty gives 0: the rule uses max{0, CF(E)}.",
            "前提的可信度为负时，该规则给出 0：公式中用的是 max{0, CF(E)}。",
        ),
    ),
    Mistake(
        "factors-added",
        _in("certainty", combine=lambda a, b, opposite: a + b),
        Text(
            "The factors were just added. Combine them two at a time, by the formula that fits their signs.",
            "把各可信度直接相加了；应根据符号选用相应的公式，两两合成。",
        ),
    ),
    Mistake(
        "signs-ignored",
        _in("certainty", combine=lambda a, b, opposite: a + b - a * b),
        Text(
            "a + b - ab holds only when neither factor is negative.", "只有两个可信度都非负时，才能用 a + b - ab 合成。"
        ),
    ),
    Mistake(
        "divisor-left-out",
        misread(solve, lambda given: {"opposite": "sum"}),
        Text(
            "With opposite signs, the sum is divided by 1 - min{|a|, |b|}.",
            "两个可信度异号时，其和还要除以 1 - min{|a|, |b|}。",
        ),
    ),
)
